/* bench_draw_scene FOLDER: libmote_gl's draw calls for the game's scene, and how its picture
 * differs from the one that no merging gives. FOLDER has release 1.0's files with the shipped art.
 */
#include "bench/scene.h"
#include "gl/api.h"
#include "os/headless.h"
#include "stage/framebuffer.h"
#include "support/test.h"

#include <mote/mote_gl.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, FRAMES = 600, FRAMES_A_PICTURE = 20 };

typedef struct tally {
  size_t least, most;
} tally;

static void note(tally *all, size_t count) {
  all->least = all->least && all->least < count ? all->least : count;
  all->most = all->most > count ? all->most : count;
}

static size_t draw(mote_gl *renderer, scene_player *scene, bool merge, uint8_t *pixels) {
  mote_camera camera = *scene_camera(scene);
  camera.merge = merge;
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0.1f, 0.12f, 0.15f, 1});
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
  size_t calls = mote_gl_draw(renderer, scene_world(scene), &camera, NULL);
  require(!*mote_gl_error(renderer));
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return calls;
}

int main(int argc, char **argv) {
  static uint8_t apart[WIDTH * HEIGHT * 4], merged[sizeof apart];
  const char *error = "usage: bench_draw_scene FOLDER";
  mote_headless *headless = argc == 2 ? mote_headless_create(&error) : NULL;
  if (!headless) {
    fprintf(stderr, "%s\n", error);
    return 2;
  }
  mote_gl *renderer = mote_gl_create(mote_headless_loader);
  mote_framebuffer framebuffer = {0};
  require(renderer && mote_framebuffer_bind(
                          &framebuffer, (mote_framebuffer_def){WIDTH, HEIGHT, GL_RGBA8, true, 0}));
  const mote_load_options options = mote_gl_load_options();
  const scene_variant variant = {.folder = argv[1], .options = &options};
  scene_player *scene = scene_open(&variant, NULL, false);
  tally calls = {0}, unmerged = {0}, differences = {0};
  for (int frame = 1; frame <= FRAMES; frame++) {
    scene_play(scene);
    if (frame % FRAMES_A_PICTURE == 0) {
      note(&calls, draw(renderer, scene, true, merged));
      note(&unmerged, draw(renderer, scene, false, apart));
      for (size_t i = 0; i < sizeof apart; i++) {
        note(&differences, (size_t)abs(apart[i] - merged[i]));
      }
    }
  }
  printf("the scene in libmote_gl: %zu to %zu draw calls, and %zu to %zu with no merging; "
         "the pictures differ by at most %zu in 255\n",
         calls.least, calls.most, unmerged.least, unmerged.most, differences.most);
  scene_close(scene);
  mote_framebuffer_destroy(&framebuffer);
  mote_gl_destroy(renderer);
  mote_headless_destroy(headless);
  return 0;
}
