/* A stable radix sort by depth. */
#include "sim/drawing.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW = 48, CHAINS = 8 };

/* Keys count cells of a grid that is fixed in the world and only ever halves or doubles, so that
 * particles at nearly one depth keep their order from frame to frame. */
typedef struct grid {
  float start, cells_per_meter;
} grid;

static grid grid_for(const float *nearness, size_t count) {
  float low[CHAINS];
  float high[CHAINS];
  for (int c = 0; c < CHAINS; c++) {
    low[c] = high[c] = nearness[count - 1 - (size_t)c % count];
  }
  for (size_t i = 0; i + CHAINS <= count; i += CHAINS) {
#pragma GCC unroll 8
    for (size_t c = 0; c < CHAINS; c++) {
      low[c] = mote_minf(nearness[i + c], low[c]);
      high[c] = mote_maxf(nearness[i + c], high[c]);
    }
  }
  for (int c = 1; c < CHAINS; c++) {
    low[0] = mote_minf(low[c], low[0]);
    high[0] = mote_maxf(high[c], high[0]);
  }
  float cells_per_meter = 1 << 14;
  while ((high[0] - low[0]) * cells_per_meter > DIGITS * DIGITS - 4) {
    cells_per_meter /= 2;
  }
  return (grid){floorf(low[0] * cells_per_meter) / cells_per_meter, cells_per_meter};
}

static uint32_t key_of(grid cells, float nearness) {
  return (uint32_t)(int32_t)((nearness - cells.start) * cells.cells_per_meter);
}

static void sort_few(const float *nearness, grid cells, uint32_t count, uint32_t *order) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = key_of(cells, nearness[i]);
    uint32_t at = i;
    for (; at > 0 && key_of(cells, nearness[order[at - 1]]) > key; at--) {
      order[at] = order[at - 1];
    }
    order[at] = i;
  }
}

typedef struct keyed {
  uint32_t high_digit, index;
} keyed;

static void sort_many(const float *nearness, grid cells, uint32_t count, uint32_t *order) {
  uint32_t *low_starts = memset(order + count, 0, sizeof *order * 2 * DIGITS);
  uint32_t *high_starts = low_starts + DIGITS;
  keyed *half_sorted = (keyed *)(high_starts + DIGITS);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = order[i] = key_of(cells, nearness[i]);
    MOTE_ASSERT(key < DIGITS * DIGITS);
    low_starts[key % DIGITS]++;
    high_starts[key / DIGITS]++;
  }
  for (uint32_t digit = 0, lows = 0, highs = 0; digit < DIGITS; digit++) {
    lows += low_starts[digit];
    highs += high_starts[digit];
    low_starts[digit] = lows - low_starts[digit];
    high_starts[digit] = highs - high_starts[digit];
  }
  for (uint32_t i = 0; i < count; i++) {
    half_sorted[low_starts[order[i] % DIGITS]++] = (keyed){order[i] / DIGITS, i};
  }
  for (uint32_t i = 0; i < count; i++) {
    order[high_starts[half_sorted[i].high_digit]++] = half_sorted[i].index;
  }
}

const uint32_t *mote_sort_by_depth(mote_world *world, const float *nearness, size_t count) {
  uint32_t *order = mote_array_reserve(&world->recycler, &world->drawing.sort_keys,
                                       3 * count + 2 * DIGITS, sizeof *order);
  if (order && count) {
    (count <= FEW ? sort_few : sort_many)(nearness, grid_for(nearness, count), (uint32_t)count,
                                          order);
  }
  return order;
}
