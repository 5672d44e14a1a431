/* Four floats side by side, for loops that go one item at a time: usually x, y, z and a spare. Each
 * is rounded as a lone float would be, so the bits are the same on every processor. */
#ifndef MOTE_BASE_QUAD_H
#define MOTE_BASE_QUAD_H

#include <stdbool.h>
#include <string.h>

typedef float mote_quad __attribute__((vector_size(16)));
typedef int mote_quad_bits __attribute__((vector_size(16)));

/* `from` need not be aligned. */
static inline mote_quad mote_quad_load(const float *from) {
  mote_quad quad;
  memcpy(&quad, from, sizeof quad);
  return quad;
}

static inline mote_quad mote_quad_mix(mote_quad a, mote_quad b, float t) { return a + (b - a) * t; }

/* The least and greatest give `b` where either is NaN. */
#ifdef __SSE__
static inline mote_quad mote_quad_min(mote_quad a, mote_quad b) {
  return __builtin_ia32_minps(a, b);
}

static inline mote_quad mote_quad_max(mote_quad a, mote_quad b) {
  return __builtin_ia32_maxps(a, b);
}

static inline bool mote_quad_any_above(mote_quad a, mote_quad b) {
  return __builtin_ia32_movmskps((mote_quad)(a > b)) != 0;
}
#else
static inline mote_quad mote_quad_min(mote_quad a, mote_quad b) {
  mote_quad_bits less = a < b;
  return (mote_quad)(((mote_quad_bits)a & less) | ((mote_quad_bits)b & ~less));
}

static inline mote_quad mote_quad_max(mote_quad a, mote_quad b) { return -mote_quad_min(-a, -b); }

static inline bool mote_quad_any_above(mote_quad a, mote_quad b) {
  mote_quad_bits above = a > b;
  return (above[0] | above[1] | above[2] | above[3]) != 0;
}
#endif

static inline float mote_quad_least(mote_quad a) {
  a = mote_quad_min(a, (mote_quad){a[2], a[3], a[0], a[1]});
  return a[0] < a[1] ? a[0] : a[1];
}

/* Zero where `wanted` is, even in place of a NaN. */
static inline mote_quad mote_quad_keep(mote_quad a, mote_quad wanted) {
  return (mote_quad)((mote_quad_bits)a & (mote_quad_bits)(wanted != 0));
}

#endif
