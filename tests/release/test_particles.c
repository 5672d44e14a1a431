/* Files saved with release 1.0 look the same in a game: drawn by libmote_gl, with no stage. */
#include "mote/mote_gl.h"
#include "release/context.h"
#include "release/pictures.h"
#include "release/shots.h"

/* Each instant is drawn large and scaled down, since drivers differ most on tiny sprites. */
enum { WIDTH = 64, HEIGHT = 48, SCALE = 4 };

static mote_gl *renderer;
static int differing;

static void draw(const shot *take, uint8_t (*rows)[WIDTH][4]) {
  static uint8_t large[SCALE * HEIGHT][SCALE * WIDTH][4];
  glClearColor(0.2f, 0.24f, 0.28f, 1); /* both dark smoke and faint light show on this */
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  mote_gl_draw(renderer, take->world, &take->camera, NULL);
  assert_string_equal(mote_gl_error(renderer), "");
  glReadPixels(0, 0, SCALE * WIDTH, SCALE * HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, large);
  for (size_t y = 0; y < HEIGHT; y++) {
    for (size_t x = 0; x < WIDTH; x++) {
      uint8_t *pixel = rows[HEIGHT - 1 - y][x];
      for (int c = 0; c < 3; c++) {
        int sum = SCALE * SCALE / 2;
        for (size_t i = 0; i < (size_t)SCALE * SCALE; i++) {
          sum += large[SCALE * y + i / SCALE][SCALE * x + i % SCALE][c];
        }
        pixel[c] = (uint8_t)(sum / (SCALE * SCALE));
      }
      pixel[3] = 255;
    }
  }
}

static void compare(const shot *take) {
  static uint8_t frames[SHOT_INSTANTS][HEIGHT][WIDTH][4];
  for (int i = 0; i < SHOT_INSTANTS; i++) {
    shot_advance(take, i);
    draw(take, frames[i]);
  }
  differing += !picture_has_same_look(test_format("particles/%s", take->name),
                                      (picture){(uint8_t *)frames, WIDTH, SHOT_INSTANTS * HEIGHT});
}

TEST(old_files_keep_their_look) {
  require(context_open(SCALE * WIDTH, SCALE * HEIGHT));
  renderer = mote_gl_create(eglGetProcAddress);
  require(renderer);
  shots_visit(compare);
  mote_gl_destroy(renderer);
  context_close();
  assert_int_equal(differing, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(old_files_keep_their_look)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
