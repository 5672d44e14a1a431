/* Four floats side by side, for loops that go one item at a time: usually x, y, z and a spare. Each
 * is rounded as a lone float would be, so the bits are the same on every processor. */
#ifndef MOTE_BASE_QUAD_H
#define MOTE_BASE_QUAD_H

#include <string.h>

typedef float mote_quad __attribute__((vector_size(16)));

/* `from` need not be aligned. */
static inline mote_quad mote_quad_load(const float *from) {
  mote_quad quad;
  memcpy(&quad, from, sizeof quad);
  return quad;
}

static inline mote_quad mote_quad_mix(mote_quad a, mote_quad b, float t) { return a + (b - a) * t; }

/* Zero where `wanted` is, even in place of a NaN. */
static inline mote_quad mote_quad_keep(mote_quad a, mote_quad wanted) {
  typedef int quad_bits __attribute__((vector_size(16)));
  return (mote_quad)((quad_bits)a & (quad_bits)(wanted != 0));
}

#endif
