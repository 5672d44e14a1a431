/* Sprites for spells: a circle of runes, a vortex, a wispy ring and a blade's crescent. */
#include "art/art.h"

/* The share of a turn from +X, in 0..1. */
static float turn_of(float x, float y) {
  float turn = atan2f(y, x) / MOTE_TURN;
  return turn < 0 ? turn + 1 : turn;
}

/* Noise that joins up with itself after a turn. */
static float noise_around(float turn, int features, float across, int octaves, uint32_t seed) {
  const int period[3] = {features, 0, 0};
  return mote_paint_fractal(mote_v3(turn * (float)features, across, 0.37f), octaves, seed, period);
}

/* A stem with three strokes between the points of a lattice, in a cell of -1..1. */
static float rune_distance(float x, float y, int rune) {
  float nearest = mote_segment_distance(x, y, 0, -0.8f, 0, 0.8f);
  for (int stroke = rune * 3; stroke < rune * 3 + 3; stroke++) {
    float from = (floorf(mote_draw(1, stroke) * 4) - 1.5f) * 0.53f;
    float side = mote_draw(2, stroke) < 0.5f ? -0.55f : 0.55f;
    float to = from + (from > 0 ? -0.53f : 0.53f) * floorf(mote_draw(3, stroke) * 2.4f);
    nearest = mote_minf(nearest, mote_segment_distance(x, y, 0, from, side, to));
  }
  return nearest;
}

/* Two squares, with a small circle over each of their eight corners. */
static float star_distance(float radius, float turn) {
  float angle = fabsf(turn * 8 - floorf(turn * 8 + 0.5f)) * MOTE_TURN / 8;
  float x = radius * cosf(angle);
  float y = radius * sinf(angle);
  float from_corner = mote_norm2(x - 0.6f, y);
  if (from_corner < 0.09f) {
    return mote_minf(0.09f - from_corner, mote_maxf(from_corner - 0.02f, 0));
  }
  return mote_minf(from_corner - 0.09f,
                   mote_minf(mote_segment_distance(x, y, 0.6f, 0, 0, 0.6f),
                             mote_segment_distance(x, y, 0.424f, -0.424f, 0.424f, 0.424f)));
}

static mote_rgba paint_sigil(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  enum { RUNES = 28 };
  static const float circles[] = {0.9f, 0.72f, 0.69f, 0.42f, 0.24f, 0.21f};
  float radius = mote_norm2(x, y);
  float turn = turn_of(x, y);
  float place = turn * RUNES;
  float rune = rune_distance((place - floorf(place) - 0.5f) * 2.6f, (radius - 0.81f) / 0.07f,
                             (int)place % RUNES);
  float nearest = mote_minf(rune * 0.07f, star_distance(radius, turn));
  nearest = mote_minf(nearest, mote_maxf(fabsf(radius - 0.94f) - 0.005f, 0));
  for (size_t i = 0; i < sizeof circles / sizeof *circles; i++) {
    nearest = mote_minf(nearest, fabsf(radius - circles[i]));
  }
  return mote_grey(1, 0.78f * mote_smooth(0.009f, 0.003f, nearest) +
                          0.22f * mote_bell(nearest, 0.024f));
}

static mote_rgba paint_vortex(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float radius = mote_norm2(x, y);
  float depth = logf(radius + 0.04f);
  float turn = turn_of(x, y) + 0.42f * depth + 4;
  float arms = noise_around(turn, 5, depth * 1.3f, 2, 4);
  float threads = noise_around(turn + 0.03f * arms, 22, depth * 3, 3, 5);
  float light = mote_saturate(0.42f + 0.75f * arms + 0.5f * threads);
  return mote_grey(1, light * sqrtf(light) * mote_smooth(0.98f, 0.7f, radius) *
                          mote_smooth(0.02f, 0.45f, radius));
}

/* Threads of light that wander about a circle, in a torn haze. */
static mote_rgba paint_halo(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float radius = mote_norm2(x, y);
  float turn = turn_of(x, y);
  float light = mote_bell(radius - 0.75f, 0.11f) *
                mote_saturate(0.3f + 0.6f * noise_around(turn + radius, 12, radius * 16, 3, 6));
  for (uint32_t thread = 0; thread < 6; thread++) {
    float path = 0.75f + 0.13f * noise_around(turn, 5 + (int)thread, radius * 3, 3, 10 + thread);
    float strength = mote_saturate(0.4f + 1.5f * noise_around(turn, 4, 0.5f, 1, 20 + thread));
    light += 0.8f * strength * mote_bell(radius - path, 0.005f + 0.012f * strength);
  }
  return mote_grey(1, (1 - expf(-1.5f * light)) * mote_smooth(0.99f, 0.9f, radius));
}

/* Its head is at the top, and it sweeps anticlockwise. Alpha falls toward the tail, so erosion
 * eats it from there. */
static mote_rgba paint_slash(float x, float y, int frame, const void *context) {
  (void)frame;
  (void)context;
  float inward = 0.94f - mote_norm2(x, y);
  float behind = turn_of(y, x) / 0.66f;
  float width = 0.42f * mote_smooth(-0.08f, 0.3f, behind) * mote_smooth(1.2f, 0.25f, behind);
  float streaks = mote_paint_fractal(mote_v3(inward * 34, behind * 1.6f, 0.4f), 2, 7, NULL);
  float body = mote_smooth(1, 0, inward / (width + 0.001f) + 0.4f * streaks);
  float edge = mote_bell(inward - 0.012f, 0.018f);
  float alpha = mote_maxf(edge, body * (0.85f + 0.3f * streaks)) *
                mote_smooth(-0.008f, 0.004f, inward) * mote_smooth(0, 0.05f, behind) *
                mote_smooth(1, 0.15f, behind + 0.25f * streaks * (1 - edge));
  return mote_grey(1, mote_saturate(alpha) * mote_smooth(1, 0.9f, behind));
}

static void save(mote_art_painter *paint, int side, const char *path) {
  mote_sheet sheet = mote_sheet_create(1, 1, side, side);
  mote_sheet_paint(&sheet, paint, NULL, 2);
  mote_sheet_clear_borders(&sheet, 3);
  mote_sheet_save(&sheet, path);
}

void mote_recipe_magic(void) {
  save(paint_sigil, 512, "presets/textures/sigil.png");
  save(paint_vortex, 384, "presets/textures/vortex.png");
  save(paint_halo, 384, "presets/textures/halo.png");
  save(paint_slash, 384, "presets/textures/slash.png");
}
