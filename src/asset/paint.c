#include "asset/paint.h"

float mote_segment_distance(float x, float y, float ax, float ay, float bx, float by) {
  float dx = bx - ax;
  float dy = by - ay;
  float t = mote_saturate(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy + 1e-12f));
  return mote_norm2(x - ax - dx * t, y - ay - dy * t);
}

/* Where a point lies in the lattice, and what each axis adds to the hashes of the cells there. */
typedef struct lattice {
  float within[3];
  uint32_t keys[3][3]; /* by axis: the cell before, the point's own, the cell after */
} lattice;

static inline lattice lattice_at(mote_vec3 p, const int *period) {
  static const uint32_t primes[3] = {0x8da6b343u, 0xd8163841u, 0xcb1ab31fu};
  const float place[3] = {p.x, p.y, p.z};
  lattice result;
  for (int axis = 0; axis < 3; axis++) {
    int cell = (int)place[axis];
    cell -= (float)cell > place[axis];
    result.within[axis] = place[axis] - (float)cell;
    int repeat = period ? period[axis] : 0;
    cell = repeat ? ((cell - 1) % repeat + repeat) % repeat : cell - 1;
    for (int i = 0; i < 3; i++) {
      result.keys[axis][i] = (uint32_t)cell * primes[axis];
      cell = repeat && cell + 1 == repeat ? 0 : cell + 1;
    }
  }
  return result;
}

/* Three draws in 0..1 for a cell. */
static inline mote_vec3 cell_draws(const lattice *at, int x, int y, int z, uint32_t seed) {
  uint32_t bits =
      mote_hash(at->keys[0][x] + at->keys[1][y] + at->keys[2][z] + seed * MOTE_HASH_GOLDEN);
  return mote_v3_scale(
      mote_v3((float)(bits & 1023), (float)(bits >> 10 & 1023), (float)(bits >> 22)), 1.0f / 1023);
}

static inline float corner(const lattice *at, int x, int y, int z, uint32_t seed) {
  mote_vec3 slope =
      mote_v3_sub(cell_draws(at, x + 1, y + 1, z + 1, seed), mote_v3(0.5f, 0.5f, 0.5f));
  return mote_v3_dot(
      slope, mote_v3(at->within[0] - (float)x, at->within[1] - (float)y, at->within[2] - (float)z));
}

static inline float ease(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

static inline float layer(const lattice *at, int z, uint32_t seed) {
  float across = ease(at->within[0]);
  return mote_mixf(mote_mixf(corner(at, 0, 0, z, seed), corner(at, 1, 0, z, seed), across),
                   mote_mixf(corner(at, 0, 1, z, seed), corner(at, 1, 1, z, seed), across),
                   ease(at->within[1]));
}

float mote_paint_noise(mote_vec3 p, uint32_t seed, const int *period) {
  lattice at = lattice_at(p, period);
  float value = layer(&at, 0, seed);
  if (at.within[2] > 0) {
    value = mote_mixf(value, layer(&at, 1, seed), ease(at.within[2]));
  }
  return value * 3;
}

float mote_paint_fractal(mote_vec3 p, int octaves, uint32_t seed, const int *period) {
  int repeat[3] = {0};
  if (period) {
    memcpy(repeat, period, sizeof repeat);
  }
  float sum = 0;
  float weight = 0.7f;
  for (int octave = 0; octave < octaves; octave++) {
    sum += weight * mote_paint_noise(p, seed + 101 * (uint32_t)octave, repeat);
    /* The shift keeps the octaves' lattices from lining up. */
    p = mote_v3_along(mote_v3(0.37f, 0.61f, 0), p, 2);
    weight *= 0.5f;
    for (int axis = 0; axis < 3; axis++) {
      repeat[axis] *= 2;
    }
  }
  return sum;
}

float mote_paint_cells(mote_vec3 p, uint32_t seed, const int *period) {
  lattice at = lattice_at(p, period);
  mote_vec3 from = mote_v3(at.within[0] + 1, at.within[1] + 1, at.within[2] + 1);
  float nearest = 4;
  for (int z = 0; z < 3; z++) {
    for (int y = 0; y < 3; y++) {
      for (int x = 0; x < 3; x++) {
        mote_vec3 point =
            mote_v3_add(cell_draws(&at, x, y, z, seed), mote_v3((float)x, (float)y, (float)z));
        mote_vec3 gap = mote_v3_sub(point, from);
        nearest = mote_minf(nearest, mote_v3_dot(gap, gap));
      }
    }
  }
  return sqrtf(nearest);
}
