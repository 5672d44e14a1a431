/* A gold coin that spins, and the digits that count it. */
#include "art/art.h"

enum { COIN_FRAMES = 16 };

static const mote_rgba gold[] = {{0.42f, 0.18f, 0.02f, 1},
                                 {0.8f, 0.44f, 0.04f, 1},
                                 {1, 0.74f, 0.1f, 1},
                                 {1, 0.9f, 0.38f, 1},
                                 {1, 1, 0.88f, 1}};

/* A raised rim round a five-pointed star with sloping faces. */
static float relief(float x, float y) {
  float r = mote_norm2(x, y);
  float fifth = MOTE_TURN / 5;
  float angle = atan2f(x, y);
  angle = fabsf(angle - fifth * roundf(angle / fifth));
  float star = 0.25f - r * (0.42f * cosf(angle) + 0.91f * sinf(angle));
  return 0.07f * mote_smooth(0.72f, 0.8f, r) - 0.07f * mote_smooth(0.9f, 1, r) +
         0.55f * mote_maxf(star, 0);
}

/* Half a turn about Y, after which it looks the same again. */
static mote_rgba paint_coin(float x, float y, int frame, const void *context) {
  const float radius = 0.92f, half_thickness = 0.14f, step = 0.01f;
  (void)context;
  float turn =
      ((float)((frame + COIN_FRAMES / 2) % COIN_FRAMES) / COIN_FRAMES - 0.5f) * MOTE_TURN / 2;
  float wide = mote_maxf(cosf(turn), 1e-3f);
  float shift = half_thickness * sinf(turn);
  x /= radius;
  y /= radius;
  float u = (x - shift) / wide;
  if (mote_norm2(u, y) < 1) {
    float slope = (relief(u + step, y) - relief(u, y + step)) / step;
    float sheen = mote_bell(u - y + 3 * turn + 0.9f, 0.3f);
    float shade = 0.47f + 0.33f * slope + 1.6f * relief(u, y) - 0.14f * sinf(turn) + 0.06f * y +
                  0.28f * sheen - 0.4f * mote_smooth(0.93f, 1, mote_norm2(u, y));
    return mote_rgba_ramp(gold, MOTE_COUNT_OF(gold), mote_saturate(shade));
  }
  mote_rgba edge = mote_rgba_ramp(gold, MOTE_COUNT_OF(gold),
                                  0.24f + 0.4f * mote_bell(y - 0.4f, 0.35f) +
                                      0.07f * sinf(26 * asinf(mote_clampf(y, -1, 1))));
  edge.a = fabsf(y) < 1 && fabsf(x) < fabsf(shift) + wide * sqrtf(1 - y * y) ? 1 : 0;
  return edge;
}

/* Each digit is a line through points of a 3 x 5 grid, named as x then y from the lower left. */
static const char *const strokes[10] = {
    "0424200004",   "031410",       "042422020020", "04242212222000", "0402222420",
    "240402222000", "240400202202", "042410",       "02042420000222", "220204242000"};

static float across(char name) { return 0.32f * (float)(name - '1'); }
static float up(char name) { return 0.3f * (float)(name - '2'); }

static float distance_to_digit(float x, float y, const char *points) {
  float least = 9;
  for (; points[2]; points += 2) {
    least = mote_minf(least, mote_segment_distance(x, y, across(points[0]), up(points[1]),
                                                   across(points[2]), up(points[3])));
  }
  return least;
}

/* White, in a dark outline. */
static mote_rgba paint_digit(float x, float y, int frame, const void *context) {
  (void)context;
  float distance = distance_to_digit(0.75f * x - 0.1f * y, y, strokes[frame]);
  return mote_grey(distance < 0.16f ? 1 : 0.12f, distance < 0.27f ? 1 : 0);
}

void mote_recipe_coins(void) {
  mote_sheet coin = mote_sheet_create(4, COIN_FRAMES / 4, 96, 96);
  coin.coarseness = 4;
  mote_sheet_paint(&coin, paint_coin, NULL, 3);
  mote_sheet_save(&coin, "presets/textures/coin.png");
  mote_sheet digits = mote_sheet_create(10, 1, 48, 64);
  mote_sheet_paint(&digits, paint_digit, NULL, 4);
  mote_sheet_save(&digits, "presets/textures/digits.png");
}
