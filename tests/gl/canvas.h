/* Draws as a game does, through mote_gl_draw, into floats that are neither rounded nor clamped. On
 * the clear background, alpha blending leaves exactly a surface's premultiplied colour. */
#ifndef MOTE_TESTS_GL_CANVAS_H
#define MOTE_TESTS_GL_CANVAS_H

#include "gl/offscreen.h"
#include "gl/renderer.h"

#include <math.h>

typedef struct canvas_color {
  double r, g, b, a;
} canvas_color;

/* A pixel's middle: u and v from the top left, and x and y in metres from the centre. */
typedef struct canvas_point {
  int index;
  double u, v, x, y;
} canvas_point;

/* All but the renderer is reset after each test. */
typedef struct canvas_state {
  mote_gl *renderer;
  mote_world *world;
  mote_effect *effect;
  mote_instance instance;
  mote_camera camera;
  mote_gl_scene scene;
  canvas_color background;
  double wall; /* metres from the eye to the scenery */
  const char *keys;
} canvas_state;

extern canvas_state canvas;

#define CANVAS_TEST(name) cmocka_unit_test_teardown(name, canvas_tidy)
int canvas_open(void **state);
int canvas_close(void **state);
int canvas_tidy(void **state);

/* Sees 2 m across, with no perspective. It starts 5 m along +Z. */
void canvas_look_from(double x, double y, double z);
/* In the keys, ' stands for ", and the outer braces are left out. */
void canvas_play(const char *keys);
size_t canvas_draw(void); /* returns the draw calls */
size_t canvas_shoot(const char *keys, double time);

/* One particle that fills the picture, and lives for 4 s. */
#define SHEET "'bursts': [{'count': 1}], 'lifetime': 4, 'size': 2, "
#define WHITE_SHEET SHEET "'texture': 'builtin:square', "

canvas_point canvas_point_at(int index);
canvas_color canvas_at(canvas_point point);
#define EACH_PIXEL(p)                                                                              \
  for (canvas_point p = canvas_point_at(0); (p).index < SIDE * SIDE;                               \
       (p) = canvas_point_at((p).index + 1))

/* A driver filters with 8 bits. */
#define assert_pixel(p, expected) assert_pixel_near(p, expected, 0.015)
#define assert_pixel_near(p, expected, tolerance)                                                  \
  canvas_compare(p, expected, tolerance, __FILE__, __LINE__)
void canvas_compare(canvas_point p, canvas_color expected, double tolerance, const char *file,
                    int line);

/* Images of 4x4 pixels that the keys may name, and what the manual says that a read of them is.
 * "a.png" and "b.png" have colour and alpha, and "grey.png" is opaque. */
typedef enum canvas_image { IMAGE_A, IMAGE_B, IMAGE_GREY } canvas_image;
/* `wrap` has a letter for u and one for v: c(lamp), r(epeat) or m(irror). */
canvas_color canvas_texel(canvas_image image, double u, double v, const char *wrap);

static inline double lerp(double a, double b, double t) { return a + (b - a) * t; }
static inline double saturate(double x) { return fmin(fmax(x, 0), 1); }
static inline double sine(double degrees) { return sin(degrees * M_PI / 180); }
static inline double cosine(double degrees) { return cos(degrees * M_PI / 180); }

static inline canvas_color color_of(double r, double g, double b, double a) {
  return (canvas_color){r, g, b, a};
}
static inline canvas_color all_of(double x) { return color_of(x, x, x, x); }
static inline canvas_color product(canvas_color a, canvas_color b) {
  return color_of(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
}
static inline canvas_color scaled(canvas_color a, double x) { return product(a, all_of(x)); }
static inline canvas_color sum(canvas_color a, canvas_color b) {
  return color_of(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
}
static inline canvas_color blend(canvas_color a, canvas_color b, double t) {
  return sum(scaled(a, 1 - t), scaled(b, t));
}

#endif
