/* Noise baked into grids that repeat every unit, for recipes that sample it millions of times. */
#ifndef MOTE_ART_NOISE_GRID_H
#define MOTE_ART_NOISE_GRID_H

#include "art/art.h"

enum { MOTE_NOISE_GRID_SIDE = 64 };

typedef struct mote_noise_grid {
  mote_vec3 values[MOTE_NOISE_GRID_SIDE * MOTE_NOISE_GRID_SIDE * MOTE_NOISE_GRID_SIDE];
} mote_noise_grid;

/* A flow that neither gathers nor spreads, with `features` eddies a unit and speeds of about 1.
 * Each further octave is twice as fine, and `roughness` times as fast. For free(). */
mote_noise_grid *mote_noise_grid_flow(int features, int octaves, float roughness, uint32_t seed);

/* x: round bumps, `features` a unit, from 0 in the creases to 1 on top. y and z: fractal noise in
 * about -1..1. For free(). */
mote_noise_grid *mote_noise_grid_billows(int features, uint32_t seed);

static inline mote_vec3 mote_noise_grid_at(const mote_noise_grid *field, mote_vec3 p) {
  enum { SIDE = MOTE_NOISE_GRID_SIDE, MASK = SIDE - 1 };
  /* The shift makes truncation round down for any place in use. */
  p = mote_v3_along(mote_v3(16 * SIDE, 16 * SIDE, 16 * SIDE), p, SIDE);
  int x = (int)p.x;
  int y = (int)p.y;
  int z = (int)p.z;
  mote_vec3 rows[4];
  for (int i = 0; i < 4; i++) {
    const mote_vec3 *row =
        field->values + (((y + i % 2) & MASK) * SIDE + ((x + i / 2) & MASK)) * SIDE;
    rows[i] = mote_v3_mix(row[z & MASK], row[(z + 1) & MASK], p.z - (float)z);
  }
  return mote_v3_mix(mote_v3_mix(rows[0], rows[1], p.y - (float)y),
                     mote_v3_mix(rows[2], rows[3], p.y - (float)y), p.x - (float)x);
}

/* Where what is now at `p` was, `amount` units of travel ago, in a flow `scale` times as fine. */
static inline mote_vec3 mote_noise_grid_trace(const mote_noise_grid *flow, mote_vec3 p,
                                              mote_vec3 shift, float scale, float amount,
                                              int steps) {
  for (int i = 0; i < steps; i++) {
    p = mote_v3_along(p, mote_noise_grid_at(flow, mote_v3_along(shift, p, scale)),
                      -amount / (float)steps);
  }
  return p;
}

#endif
