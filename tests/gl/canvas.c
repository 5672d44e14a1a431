#include "gl/canvas.h"

#include "os/headless.h"
#include "stage/framebuffer.h"

#include <stdio.h>

enum { IMAGE_SIDE = 4, IMAGE_COUNT = IMAGE_GREY + 1, FAR_PLANE = 10 };

canvas_state canvas;
static mote_framebuffer framebuffer;
static float pixels[SIDE][SIDE][4];
static uint8_t images[IMAGE_COUNT][IMAGE_SIDE][IMAGE_SIDE][4];

static void write_images(void) {
  static const char *const names[] = {"a.png", "b.png", "grey.png"};
  uint32_t seed = 7;
  for (int image = 0; image < IMAGE_COUNT; image++) {
    uint8_t *bytes = (uint8_t *)images[image];
    for (size_t i = 0; i < sizeof images[0]; i++) {
      bool drawn = image != IMAGE_GREY || i % 4 == 0;
      bytes[i] = drawn ? (uint8_t)(40 + test_random(&seed, 216)) : i % 4 == 3 ? 255 : bytes[i - 1];
    }
    offscreen_write_png(names[image], bytes, IMAGE_SIDE, IMAGE_SIDE);
  }
}

int canvas_open(void **state) {
  if (offscreen_open(state)) {
    return -1;
  }
  canvas.renderer = mote_gl_create(mote_headless_loader);
  write_images();
  return canvas.renderer ? canvas_tidy(state) : -1;
}

int canvas_close(void **state) {
  mote_framebuffer_destroy(&framebuffer);
  mote_gl_destroy(canvas.renderer);
  return offscreen_close(state);
}

static void close_canvas(void) {
  mote_world_destroy(canvas.world);
  mote_effect_release(canvas.effect);
  canvas.world = NULL;
  canvas.effect = NULL;
}

int canvas_tidy(void **state) {
  close_canvas();
  canvas = (canvas_state){.renderer = canvas.renderer,
                          .camera = mote_default_camera(),
                          .scene = mote_gl_default_scene(),
                          .wall = FAR_PLANE};
  canvas_look_from(0, 0, 5);
  return offscreen_tidy(state);
}

void canvas_look_from(double x, double y, double z) {
  mote_camera_look_at(&canvas.camera, mote_v3((float)x, (float)y, (float)z), mote_v3(0, 0, 0));
  mote_camera_orthographic(&canvas.camera, 2, 1, 0, FAR_PLANE);
}

void canvas_play(const char *keys) {
  static char text[16384];
  close_canvas();
  snprintf(text, sizeof text, "{%s}", keys);
  canvas.keys = text;
  canvas.effect = offscreen_load(text);
  canvas.world = mote_world_create(NULL);
  require(canvas.world);
  canvas.instance = mote_instance_create(canvas.world, canvas.effect, NULL);
}

size_t canvas_draw(void) {
  require(
      mote_framebuffer_bind(&framebuffer, (mote_framebuffer_def){SIDE, SIDE, GL_RGBA32F, true, 0}));
  canvas_color c = canvas.background;
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){(float)c.r, (float)c.g, (float)c.b, (float)c.a});
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){(float)(canvas.wall / FAR_PLANE)});
  size_t calls = mote_gl_draw(canvas.renderer, canvas.world, &canvas.camera, &canvas.scene);
  assert_string_equal(mote_gl_error(canvas.renderer), "");
  glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, pixels);
  return calls;
}

size_t canvas_shoot(const char *keys, double time) {
  canvas_play(keys);
  mote_instance_seek(canvas.world, canvas.instance, time);
  return canvas_draw();
}

canvas_point canvas_point_at(int index) {
  int column = index % SIDE, row = index / SIDE;
  double u = (column + 0.5) / SIDE, v = (row + 0.5) / SIDE;
  return (canvas_point){index, u, v, 2 * u - 1, 1 - 2 * v};
}

canvas_color canvas_at(canvas_point point) {
  const float *pixel = pixels[SIDE - 1 - point.index / SIDE][point.index % SIDE];
  return color_of(pixel[0], pixel[1], pixel[2], pixel[3]);
}

void canvas_compare(canvas_point p, canvas_color expected, double tolerance, const char *file,
                    int line) {
  canvas_color seen = canvas_at(p), off = sum(seen, scaled(expected, -1));
  if (!(fabs(off.r) <= tolerance && fabs(off.g) <= tolerance && fabs(off.b) <= tolerance &&
        fabs(off.a) <= tolerance)) {
    test_stop(test_format("%s\nat u %g, v %g is (%g, %g, %g, %g), not (%g, %g, %g, %g)",
                          canvas.keys, p.u, p.v, seen.r, seen.g, seen.b, seen.a, expected.r,
                          expected.g, expected.b, expected.a),
              file, line);
  }
}

static int wrapped(int i, char wrap) {
  int period = wrap == 'm' ? 2 * IMAGE_SIDE : IMAGE_SIDE;
  if (wrap == 'c') {
    return i < 0 ? 0 : i < IMAGE_SIDE ? i : IMAGE_SIDE - 1;
  }
  i = (i % period + period) % period;
  return i < IMAGE_SIDE ? i : period - 1 - i;
}

canvas_color canvas_texel(canvas_image image, double u, double v, const char *wrap) {
  double x = u * IMAGE_SIDE - 0.5, y = v * IMAGE_SIDE - 0.5;
  canvas_color corners[4];
  for (int i = 0; i < 4; i++) {
    const uint8_t *c = images[image][wrapped((int)floor(y) + i / 2, wrap[1])]
                             [wrapped((int)floor(x) + i % 2, wrap[0])];
    corners[i] = scaled(color_of(c[0], c[1], c[2], 255), c[3] / (255.0 * 255));
  }
  return blend(blend(corners[0], corners[1], x - floor(x)),
               blend(corners[2], corners[3], x - floor(x)), y - floor(y));
}
