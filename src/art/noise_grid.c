#include "art/noise_grid.h"

#include <stdlib.h>

enum { SIDE = MOTE_NOISE_GRID_SIDE, CELLS = SIDE * SIDE * SIDE };

/* z runs fastest, because rays do. */
static mote_vec3 cell_place(int cell, int features) {
  int x = cell / SIDE % SIDE;
  int y = cell / SIDE / SIDE;
  return mote_v3_scale(mote_v3((float)x, (float)y, (float)(cell % SIDE)), (float)features / SIDE);
}

static mote_vec3 slope(const mote_noise_grid *field, int cell, int stride) {
  int at = cell / stride % SIDE;
  const mote_vec3 *line = field->values + cell - at * stride;
  return mote_v3_sub(line[(at + 1) % SIDE * stride], line[(at + SIDE - 1) % SIDE * stride]);
}

mote_noise_grid *mote_noise_grid_flow(int features, int octaves, float roughness, uint32_t seed) {
  mote_noise_grid *potential = mote_art_array(1, sizeof *potential);
  float weight = 0.24f * SIDE / (float)features;
  for (int octave = 0; octave < octaves; octave++, features *= 2, seed += 3) {
    const int period[3] = {features, features, features};
    for (int cell = 0; cell < CELLS; cell++) {
      mote_vec3 p = cell_place(cell, features);
      mote_vec3 value =
          mote_v3(mote_paint_noise(p, seed, period),
                  mote_paint_noise(mote_v3_add(p, mote_v3(0.3f, 0.5f, 0.7f)), seed + 1, period),
                  mote_paint_noise(mote_v3_add(p, mote_v3(0.6f, 0.2f, 0.4f)), seed + 2, period));
      potential->values[cell] = mote_v3_along(potential->values[cell], value, weight);
    }
    weight *= roughness / 2;
  }
  mote_noise_grid *flow = mote_art_array(1, sizeof *flow);
  for (int cell = 0; cell < CELLS; cell++) {
    mote_vec3 dx = slope(potential, cell, SIDE);
    mote_vec3 dy = slope(potential, cell, SIDE * SIDE);
    mote_vec3 dz = slope(potential, cell, 1);
    flow->values[cell] = mote_v3(dy.z - dz.y, dz.x - dx.z, dx.y - dy.x);
  }
  free(potential);
  return flow;
}

mote_noise_grid *mote_noise_grid_billows(int features, uint32_t seed) {
  const int period[3] = {features, features, features};
  mote_noise_grid *field = mote_art_array(1, sizeof *field);
  for (int cell = 0; cell < CELLS; cell++) {
    mote_vec3 p = cell_place(cell, features);
    field->values[cell] = mote_v3(1 - mote_square(mote_paint_cells(p, seed, period)) * 1.4f,
                                  mote_paint_fractal(p, 3, seed + 1, period),
                                  mote_paint_fractal(p, 2, seed + 2, period));
  }
  return field;
}
