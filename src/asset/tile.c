#include "asset/tile.h"

enum { SIDE = MOTE_TILE_SIDE, AREA = MOTE_TILE_AREA, MAX_FEATURES = 64, MAX_POINTS = 12 };

/* Where a pixel lies along one axis of a lattice. */
typedef struct place {
  int cell;
  float within, eased;
} place;

static place place_of(int pixel, int features) {
  int along = pixel % SIDE * features;
  float t = (float)(along % SIDE) / SIDE;
  return (place){along / SIDE, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

typedef struct point {
  float x, y;
} point;

static point slope_of(uint32_t seed, int corner) {
  point slope = {mote_draw(seed, 2 * corner) - 0.5f, mote_draw(seed, 2 * corner + 1) - 0.5f};
  float scale = 1.6f / (mote_norm2(slope.x, slope.y) + 0.01f);
  return (point){slope.x * scale, slope.y * scale};
}

/* The noise of one row of the lattice: its value along the row, and its slope away from it. */
typedef struct noise_row {
  float value[SIDE], slope[SIDE];
} noise_row;

static void noise_row_fill(noise_row *row, int number, int across, uint32_t seed) {
  /* The shift keeps the lattices of several octaves from lining up. */
  int shift = (int)(mote_hash(seed) % SIDE);
  point slopes[MAX_FEATURES + 1] = {0};
  for (int i = 0; i <= across; i++) {
    slopes[i] = slope_of(seed, number * across + i % across);
  }
  for (int x = 0; x < SIDE; x++) {
    place at = place_of(x + shift, across);
    const point *pair = &slopes[at.cell];
    row->value[x] = mote_mixf(pair[0].x * at.within, pair[1].x * (at.within - 1), at.eased);
    row->slope[x] = mote_mixf(pair[0].y, pair[1].y, at.eased);
  }
}

void mote_tile_add_noise(mote_tile *tile, int across, int down, float weight, uint32_t seed) {
  int shift = (int)(mote_hash(~seed) % SIDE);
  noise_row above;
  noise_row below;
  noise_row_fill(&below, 0, across, seed);
  for (int y = 0; y < SIDE; y++) {
    place at = place_of(y, down);
    if (y == 0 || at.cell != place_of(y - 1, down).cell) {
      above = below;
      noise_row_fill(&below, (at.cell + 1) % down, across, seed);
    }
    float *line = &tile->values[mote_tile_index(0, y + shift)];
    for (int x = 0; x < SIDE; x++) {
      line[x] += weight * mote_mixf(above.value[x] + above.slope[x] * at.within,
                                    below.value[x] + below.slope[x] * (at.within - 1), at.eased);
    }
  }
}

void mote_tile_warp(mote_tile *to, const mote_tile *from, const mote_tile *right,
                    const mote_tile *down) {
  const float *values = from->values;
  for (int i = 0; i < AREA; i++) {
    /* A side further on, truncation rounds down. */
    int row = i / SIDE;
    float u = (float)(i % SIDE + SIDE) + right->values[i];
    float v = (float)(row + SIDE) + down->values[i];
    int x = (int)u;
    int y = (int)v;
    u -= (float)x;
    to->values[i] = mote_mixf(
        mote_mixf(values[mote_tile_index(x, y)], values[mote_tile_index(x + 1, y)], u),
        mote_mixf(values[mote_tile_index(x, y + 1)], values[mote_tile_index(x + 1, y + 1)], u),
        v - (float)y);
  }
}

/* The square of the shortest way between two places, which may be over an edge. */
static float gap_squared(float a, float b) {
  float gap = fabsf(a - b);
  return mote_square(mote_minf(gap, SIDE - gap));
}

/* Of a few random places, the one furthest from the points so far: no clumps, and no grid. */
static point open_place(const point *points, int count, uint32_t seed) {
  enum { TRIES = 10 };
  point best = {0};
  float most_room = -1;
  for (int i = count * TRIES; i < (count + 1) * TRIES; i++) {
    point tried = {SIDE * mote_draw(seed, 2 * i), SIDE * mote_draw(seed, 2 * i + 1)};
    float room = AREA;
    for (int k = 0; k < count; k++) {
      room = mote_minf(room, gap_squared(tried.x, points[k].x) + gap_squared(tried.y, points[k].y));
    }
    if (room > most_room) {
      most_room = room;
      best = tried;
    }
  }
  return best;
}

/* Sorts one point's squared distances into the three least of each pixel, out to `reach`. */
static void add_point(mote_tile nearest[3], point at, float reach) {
  float across[SIDE];
  for (int x = 0; x < SIDE; x++) {
    across[x] = gap_squared((float)x, at.x);
  }
  for (int y = 0; y < SIDE; y++) {
    float down = gap_squared((float)y, at.y);
    if (down > reach * reach) {
      continue;
    }
    for (int x = 0, i = y * SIDE; x < SIDE; x++, i++) {
      float gap = across[x] + down;
      float first = nearest[0].values[i];
      float second = nearest[1].values[i];
      nearest[0].values[i] = mote_minf(first, gap);
      nearest[1].values[i] = mote_minf(second, mote_maxf(first, gap));
      nearest[2].values[i] = mote_minf(nearest[2].values[i], mote_maxf(second, gap));
    }
  }
}

void mote_tile_scatter(mote_tile nearest[3], int side, uint32_t seed) {
  float spacing = SIDE / (float)side;
  float reach = 1.5f * spacing;
  for (int k = 0; k < 3; k++) {
    for (int i = 0; i < AREA; i++) {
      nearest[k].values[i] = reach * reach;
    }
  }
  point points[MAX_POINTS * MAX_POINTS] = {0};
  for (int i = 0; i < side * side; i++) {
    points[i] = open_place(points, i, seed);
    add_point(nearest, points[i], reach);
  }
  for (int k = 0; k < 3; k++) {
    for (int i = 0; i < AREA; i++) {
      nearest[k].values[i] = sqrtf(nearest[k].values[i]) / spacing;
    }
  }
}

/* Averages down the columns, and writes them as rows. */
static void average_and_turn(mote_tile *to, const mote_tile *from, int radius) {
  float sums[SIDE] = {0};
  float share = 1 / (float)(2 * radius + 1);
  for (int y = -radius; y < radius; y++) {
    for (int x = 0; x < SIDE; x++) {
      sums[x] += from->values[mote_tile_index(0, y) + x];
    }
  }
  for (int y = 0; y < SIDE; y++) {
    const float *entering = &from->values[mote_tile_index(0, y + radius)];
    const float *leaving = &from->values[mote_tile_index(0, y - radius)];
    for (int x = 0; x < SIDE; x++) {
      float sum = sums[x] + entering[x];
      to->values[x * SIDE + y] = sum * share;
      sums[x] = sum - leaving[x];
    }
  }
}

void mote_tile_blur(mote_tile *tile, mote_tile *scratch, int radius) {
  for (int pass = 0; pass < 2; pass++) {
    average_and_turn(scratch, tile, radius);
    average_and_turn(tile, scratch, radius);
  }
}

void mote_tile_equalise(mote_tile *tile) {
  enum { BINS = 1024 };
  float *values = tile->values;
  float low = values[0];
  float high = low;
  for (int i = 0; i < AREA; i++) {
    low = mote_minf(low, values[i]);
    high = mote_maxf(high, values[i]);
  }
  int below[BINS + 1] = {0};
  for (int i = 0; i < AREA; i++) {
    values[i] = (values[i] - low) * ((BINS - 1) / (high - low));
    below[(int)values[i] + 1]++;
  }
  for (int bin = 0; bin < BINS; bin++) {
    below[bin + 1] += below[bin];
  }
  for (int i = 0; i < AREA; i++) {
    int bin = (int)values[i];
    values[i] = mote_mixf((float)below[bin], (float)below[bin + 1], values[i] - (float)bin) / AREA;
  }
}
