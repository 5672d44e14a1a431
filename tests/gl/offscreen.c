#include "gl/offscreen.h"

#include "asset/image.h"
#include "gl/api.h"
#include "os/headless.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

offscreen_state offscreen;
static mote_headless *headless;
static int complaints;

static void GLAD_API_PTR complain(GLenum source, GLenum type, GLuint id, GLenum severity,
                                  GLsizei length, const GLchar *message, const void *user) {
  (void)source, (void)id, (void)length, (void)user;
  if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && type != GL_DEBUG_TYPE_PERFORMANCE) {
    fprintf(stderr, "GL: %s\n", message);
    complaints++;
  }
}

int offscreen_open(void **state) {
  const char *error = "";
  headless = mote_headless_create(&error);
  offscreen.painter = headless ? mote_painter_create(mote_headless_loader) : NULL;
  if (!offscreen.painter || !mote_target_create(&offscreen.target, SIDE, SIDE)) {
    fprintf(stderr, "no OpenGL: %s\n", error);
    return -1;
  }
  if (glDebugMessageCallback) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(complain, NULL);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
  }
  return offscreen_tidy(state);
}

int offscreen_close(void **state) {
  (void)state;
  mote_target_destroy(&offscreen.target);
  mote_painter_destroy(offscreen.painter);
  int left = offscreen.painter ? offscreen_object_count() : 0;
  mote_headless_destroy(headless);
  if (left) {
    fprintf(stderr, "%d GL objects were left\n", left);
    exit(EXIT_FAILURE); /* cmocka does not count a group's teardown in its result */
  }
  return 0;
}

int offscreen_tidy(void **state) {
  (void)state;
  mote_stage_destroy(offscreen.stage);
  offscreen.stage = NULL;
  offscreen.options = (mote_paint_options){
      .framebuffer = offscreen.target.framebuffer, .width = SIDE, .height = SIDE};
  int found = complaints + (glGetError() != GL_NO_ERROR);
  complaints = 0;
  return found;
}

mote_effect *offscreen_try_load(const char *json, mote_report **report) {
  char *text = strdup(json);
  require(text);
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  mote_load_options options = mote_gl_load_options();
  options.load_stage = true;
  mote_effect *effect =
      mote_effect_load_memory(text, strlen(text), test_path("effect.json"), &options, report);
  free(text);
  return effect;
}

mote_effect *offscreen_load(const char *json) {
  mote_report *report = NULL;
  mote_effect *effect = offscreen_try_load(json, &report);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    fputs(mote_report_diagnostic(report, i)->text, stderr);
  }
  mote_report_destroy(report);
  require(effect);
  return effect;
}

void offscreen_stage(const char *json, double time) {
  mote_stage_destroy(offscreen.stage);
  offscreen.stage = mote_stage_create(NULL);
  mote_effect *effect = offscreen_load(json);
  require(offscreen.stage && mote_stage_set_effect(offscreen.stage, effect));
  mote_effect_release(effect);
  mote_stage_frame(offscreen.stage, 1, 0, -1);
  mote_stage_seek(offscreen.stage, time);
}

void offscreen_draw(void) {
  offscreen.stats = mote_painter_draw(offscreen.painter, offscreen.stage, &offscreen.options);
  assert_string_equal(offscreen.stats.error, "");
  mote_target_read(&offscreen.target, offscreen.pixels);
}

void offscreen_shoot(const char *json, double time) {
  offscreen_stage(json, time);
  offscreen_draw();
}

static rgba pixel_at(int column, int row) {
  require(column >= 0 && column < SIDE && row >= 0 && row < SIDE);
  const uint8_t *pixel = &offscreen.pixels[(row * SIDE + column) * 4];
  return (rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
}

rgba offscreen_at(double x, double y) {
  return pixel_at((int)((x + 1) / 2 * SIDE), (int)((1 - y) / 2 * SIDE));
}

blot offscreen_blot(void) {
  const double pixel = 2.0 / SIDE;
  blot found = {1, -1, 1, -1, 0};
  rgba corner = pixel_at(0, 0);
  for (int row = 0; row < SIDE; row++) {
    for (int column = 0; column < SIDE; column++) {
      rgba p = pixel_at(column, row);
      if (abs(p.r - corner.r) + abs(p.g - corner.g) + abs(p.b - corner.b) > 12) {
        double x = column * pixel - 1;
        double y = 1 - row * pixel;
        found = (blot){fmin(found.left, x), fmax(found.right, x + pixel),
                       fmin(found.bottom, y - pixel), fmax(found.top, y), found.count + 1};
      }
    }
  }
  return found;
}

void offscreen_write_png(const char *name, const uint8_t *pixels, int width, int height) {
  size_t size = 0;
  uint8_t *png = mote_png_encode(pixels, width, height, 4, &size);
  require(png);
  test_write_bytes(name, png, size);
  free(png);
}

int offscreen_object_count(void) {
  int count = 0;
  for (GLuint name = 1; name < 4096; name++) {
    count += glIsTexture(name) + glIsBuffer(name) + glIsProgram(name) + glIsShader(name) +
             glIsFramebuffer(name) + glIsVertexArray(name) + glIsSampler(name);
  }
  return count;
}
