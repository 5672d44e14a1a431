/* What procedural pictures are made of: easing, distances and noise. */
#ifndef MOTE_ASSET_PAINT_H
#define MOTE_ASSET_PAINT_H

#include "base/hash.h"
#include "base/vector.h"

#define MOTE_TURN 6.28318530718f

static inline float mote_saturate(float x) { return mote_clampf(x, 0, 1); }
static inline float mote_square(float x) { return x * x; }
static inline float mote_norm2(float x, float y) { return sqrtf(x * x + y * y); }

/* 0 at `from` and 1 at `to`, in either order. */
static inline float mote_smooth(float from, float to, float x) {
  float t = mote_saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/* A bell curve: 1 at 0, and 1/e at `width`. */
static inline float mote_bell(float x, float width) {
  float power = mote_square(x / width);
  return power < 20 ? expf(-power) : 0;
}

/* The draw numbered `index` of a seed, in [0, 1). */
static inline float mote_draw(uint32_t seed, int index) {
  return mote_random(mote_hash_mix(seed, (uint32_t)index), 0);
}

/* From (x, y) to the segment that joins a and b. */
float mote_segment_distance(float x, float y, float ax, float ay, float bx, float by);

/* Gradient noise in about -1..1, with features one unit apart. It repeats along each axis that has
 * a `period` above 0; `period` may be NULL. */
float mote_paint_noise(mote_vec3 p, uint32_t seed, const int *period);

/* Octaves of that noise, each twice as fine and half as strong. */
float mote_paint_fractal(mote_vec3 p, int octaves, uint32_t seed, const int *period);

/* The distance to the nearest of points scattered one to a unit cell: 0 to about 1. */
float mote_paint_cells(mote_vec3 p, uint32_t seed, const int *period);

#endif
