/* The built-in sprites that are light: white, with their shape in alpha. */
#include "asset/sprites.h"

static mote_ink light(float alpha) { return (mote_ink){1, alpha}; }

/* Falls to nothing, with no slope, just inside the cell. */
static float window(float radius) {
  return mote_square(mote_saturate(1 - radius * radius * 1.03f));
}

/* Light adds up as on film: it nears white without a hard shoulder. */
static mote_ink exposed(float energy) { return light(1.02f * (1 - expf(-energy))); }

static float halo(float radius, float core) {
  return window(radius) / (1 + mote_square(radius / core));
}

/* A ray along +-x that thins toward its tips. */
static float ray(float along, float across, float length, float width) {
  float left = mote_saturate(1 - fabsf(along) / length);
  return left * left * mote_bell(across, width * (0.3f + 0.7f * left * left));
}

/* Noise that goes once round the centre without a seam. */
static float around(const mote_texel *at, int features, float outward, int octaves) {
  const int period[3] = {features, 0, 0};
  float turn = atan2f(at->y, at->x) / MOTE_TURN;
  return mote_paint_fractal(mote_v3(turn * (float)features, at->radius * outward + 0.3f, 0),
                            octaves, 7, period);
}

/* A pile of these magnifies each step of 8-bit alpha, so the rim crosses the last few quickly. */
MOTE_SPRITE(soft, 256, 256) {
  float rim = 0.3f * mote_square(mote_square(at->radius)) * (0.95f - at->radius);
  return light(mote_maxf(window(at->radius) * mote_bell(at->radius, 0.85f) + rim, 0));
}

MOTE_SPRITE(glow, 128, 128) {
  return exposed(3 * mote_bell(at->radius, 0.12f) + 1.5f * halo(at->radius, 0.2f));
}

MOTE_SPRITE(spark, 128, 128) {
  enum { RAYS = 7 };
  static const float tips[RAYS][2] = {{0.1f, 0.95f}, {0.52f, 0.45f}, {0.9f, 0.02f},
                                      {0.4f, -0.6f}, {-0.2f, -0.8f}, {-0.78f, -0.42f},
                                      {-0.58f, 0.5f}};
  float energy = 5 * mote_bell(at->radius, 0.11f) + 1.1f * halo(at->radius, 0.16f);
  for (int i = 0; i < RAYS; i++) {
    float length = mote_norm2(tips[i][0], tips[i][1]);
    float along = (at->x * tips[i][0] + at->y * tips[i][1]) / length;
    float across = (at->x * tips[i][1] - at->y * tips[i][0]) / length;
    energy += 2.6f * ray(along, across, along > 0 ? length : length * 0.55f, 0.04f);
  }
  return exposed(energy);
}

MOTE_SPRITE(star, 128, 128) {
  float rising = (at->x + at->y) * 0.7071f;
  float falling = (at->x - at->y) * 0.7071f;
  return exposed(6 * (ray(at->x, at->y, 0.98f, 0.075f) + ray(at->y, at->x, 0.98f, 0.075f)) +
                 2 * (ray(rising, falling, 0.5f, 0.04f) + ray(falling, rising, 0.5f, 0.04f)) +
                 1.5f * halo(at->radius, 0.14f));
}

MOTE_SPRITE(flare, 160, 160) {
  float streaks = mote_square(mote_saturate(0.45f + around(at, 28, 0.2f, 2)));
  return exposed(
      4 * mote_bell(at->radius, 0.09f) + (1.1f + 1.3f * streaks) * halo(at->radius, 0.14f) +
      3.5f * ray(at->x, at->y, 0.99f, 0.035f) + 0.04f * mote_bell(at->radius - 0.56f, 0.035f));
}

MOTE_SPRITE(ring, 192, 192) {
  float off = at->radius - 0.84f;
  return light((0.8f * mote_bell(off, 0.028f) + 0.28f * mote_bell(off, 0.08f)) *
               mote_smooth(0.99f, 0.92f, at->radius));
}

MOTE_SPRITE(shockwave, 224, 224) {
  if (at->radius < 0.3f || at->radius > 0.99f) {
    return light(0);
  }
  float streaks = around(at, 26, 1.6f, 3);
  float behind = 0.92f - at->radius;
  float wake = expf(-mote_maxf(behind, 0) / (0.1f + 0.06f * mote_maxf(streaks, -1))) *
               (0.75f + 0.35f * streaks);
  return exposed(
      (1.1f * wake * mote_smooth(-0.05f, 0.01f, behind) + 1.5f * mote_bell(behind, 0.018f)) *
      mote_smooth(0.3f, 0.6f, at->radius));
}

MOTE_SPRITE(ripple, 128, 128) {
  float rings = mote_bell(at->radius - 0.88f, 0.035f) +
                0.5f * mote_bell(at->radius - 0.69f, 0.03f) +
                0.2f * mote_bell(at->radius - 0.52f, 0.026f);
  return light(rings > 0.002f ? rings * (0.8f + 0.3f * around(at, 5, 3, 1)) : 0);
}

MOTE_SPRITE(streak, 32, 128) {
  float strength = mote_smooth(-1, 0.75f, at->y);
  float head = mote_saturate((at->y - 0.6f) / 0.38f);
  float across = mote_norm2(at->x / (0.45f + 0.55f * strength), head);
  return light(window(across) * mote_bell(across, 0.8f) * strength * 1.2f);
}

MOTE_SPRITE(plus, 64, 64) {
  float distance = mote_minf(mote_segment_distance(at->x, at->y, -0.45f, 0, 0.45f, 0),
                             mote_segment_distance(at->x, at->y, 0, -0.45f, 0, 0.45f)) -
                   0.14f;
  float glow = 0.45f * expf(-mote_maxf(distance, 0) * 7) * mote_smooth(0.98f, 0.65f, at->radius);
  return light(mote_mixf(glow, 1, mote_texel_cover(at, distance)));
}

MOTE_SPRITE(beam, 64, 4) {
  return exposed(4 * mote_bell(at->x, 0.13f) + 1.2f * halo(fabsf(at->x), 0.3f));
}

MOTE_SPRITE(band, 64, 4) { return light(mote_smooth(0.98f, 0.25f, fabsf(at->x))); }

MOTE_SPRITE(disc, 128, 128) {
  return light(mote_texel_cover(at, at->radius - 1 + 1.5f * at->pixel));
}

MOTE_SPRITE(square, 4, 4) {
  (void)at;
  return light(1);
}

/* Each row is one level, from 255 in the first to 0 in the last. */
MOTE_SPRITE(fade, 4, 256) { return light(0.5f + at->y * 128 / 255); }
