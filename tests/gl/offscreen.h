/* A headless context and a small picture, for tests that read pixels. In the JSON that these take,
 * ' stands for ". */
#ifndef MOTE_TESTS_GL_OFFSCREEN_H
#define MOTE_TESTS_GL_OFFSCREEN_H

#include "stage/painter.h"
#include "stage/target.h"
#include "support/test.h"

enum { SIDE = 64 };

/* Looks along -Z from 5 m at the square from -1 to 1, so a pixel is 1/32 m. */
#define FRONT "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'height': 2}"
/* One particle that lasts, and the same as a plain square. */
#define ONE "'bursts': [{'count': 1}], 'lifetime': 100, "
#define SQUARE ONE "'texture': 'builtin:square', "

typedef struct rgba {
  int r, g, b, a;
} rgba;

/* The pixels that differ from the top left one: their box in metres as FRONT sees it, and count. */
typedef struct blot {
  double left, right, bottom, top;
  int count;
} blot;

typedef struct offscreen_state {
  mote_painter *painter;
  mote_target target;
  mote_stage *stage;          /* the latest that was shot */
  mote_paint_options options; /* reset after each test */
  mote_paint_stats stats;
  uint8_t pixels[SIDE * SIDE * 4];
} offscreen_state;

extern offscreen_state offscreen;

/* A test that also fails on any message from GL's debug output. */
#define OFFSCREEN_TEST(name) cmocka_unit_test_teardown(name, offscreen_tidy)
int offscreen_open(void **state);
int offscreen_close(void **state);
int offscreen_tidy(void **state);

/* NULL if it has errors. `report` may be NULL. */
mote_effect *offscreen_try_load(const char *json, mote_report **report);
mote_effect *offscreen_load(const char *json);
/* Makes it the scene to draw, framed and at `time`. */
void offscreen_stage(const char *json, double time);
void offscreen_draw(void);
/* Both of those. */
void offscreen_shoot(const char *json, double time);

/* `x` and `y` run from -1 to 1, rightward and upward. */
rgba offscreen_at(double x, double y);
blot offscreen_blot(void);

/* Writes straight RGBA to a scratch PNG, which JSON can name as `name`. */
void offscreen_write_png(const char *name, const uint8_t *pixels, int width, int height);
/* How many textures, buffers, programs and the like exist. */
int offscreen_object_count(void);

#define assert_rgb(pixel, red, green, blue, tolerance)                                             \
  do {                                                                                             \
    rgba seen = (pixel);                                                                           \
    assert_near(seen.r, red, tolerance);                                                           \
    assert_near(seen.g, green, tolerance);                                                         \
    assert_near(seen.b, blue, tolerance);                                                          \
  } while (0)

#define assert_box(l, r, b, t)                                                                     \
  do {                                                                                             \
    blot seen = offscreen_blot();                                                                  \
    assert_near(seen.left, l, 0.04);                                                               \
    assert_near(seen.right, r, 0.04);                                                              \
    assert_near(seen.bottom, b, 0.04);                                                             \
    assert_near(seen.top, t, 0.04);                                                                \
  } while (0)

#endif
