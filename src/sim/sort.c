/* A stable radix sort by depth. */
#include "sim/drawing.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW = 48 };

/* Keys come from a grid that is fixed in the world and only ever halves or doubles, so that
 * particles at nearly one depth keep their order from frame to frame. */
static void make_keys(const mote_eye *eye, const mote_vec3 *points, size_t stride, size_t count,
                      uint32_t *keys) {
  mote_vec3 back = mote_v3_scale(eye->forward, -1);
  float low = INFINITY;
  float high = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    const mote_vec3 *point = (const void *)((const char *)points + i * stride);
    float nearness = mote_clampf(mote_v3_dot(*point, back), -1e12f, 1e12f);
    low = mote_minf(nearness, low);
    high = mote_maxf(nearness, high);
    memcpy(&keys[i], &nearness, sizeof nearness);
  }
  double cells_per_meter = 1 << 14;
  while ((double)(high - low) * cells_per_meter > DIGITS * DIGITS - 4) {
    cells_per_meter /= 2;
  }
  double first_cell = floor(low * cells_per_meter);
  for (size_t i = 0; i < count; i++) {
    float nearness;
    memcpy(&nearness, &keys[i], sizeof nearness);
    keys[i] = (uint32_t)(int32_t)(nearness * cells_per_meter - first_cell);
  }
}

static void sort_few(const uint32_t *keys, uint32_t count, uint32_t *order) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t at = i;
    for (; at > 0 && keys[order[at - 1]] > keys[i]; at--) {
      order[at] = order[at - 1];
    }
    order[at] = i;
  }
}

static void sort_many(const uint32_t *keys, uint32_t count, uint32_t *starts, uint32_t *half_sorted,
                      uint32_t *order) {
  uint32_t *low_starts = memset(starts, 0, sizeof *starts * 2 * DIGITS);
  uint32_t *high_starts = starts + DIGITS;
  for (uint32_t i = 0; i < count; i++) {
    low_starts[keys[i] % DIGITS]++;
    high_starts[keys[i] / DIGITS]++;
  }
  for (uint32_t digit = 0, lows = 0, highs = 0; digit < DIGITS; digit++) {
    lows += low_starts[digit];
    highs += high_starts[digit];
    low_starts[digit] = lows - low_starts[digit];
    high_starts[digit] = highs - high_starts[digit];
  }
  for (uint32_t i = 0; i < count; i++) {
    half_sorted[low_starts[keys[i] % DIGITS]++] = i;
  }
  for (uint32_t i = 0; i < count; i++) {
    order[high_starts[keys[half_sorted[i]] / DIGITS]++] = half_sorted[i];
  }
}

const uint32_t *mote_sort_by_depth(mote_world *world, const mote_eye *eye, const mote_vec3 *points,
                                   size_t stride, size_t count) {
  uint32_t *keys = mote_array_reserve(&world->recycler, &world->drawing.sort_keys,
                                      3 * count + 2 * DIGITS, sizeof *keys);
  if (!keys) {
    return NULL;
  }
  uint32_t *order = keys + count;
  make_keys(eye, points, stride, count, keys);
  if (count <= FEW) {
    sort_few(keys, (uint32_t)count, order);
  } else {
    sort_many(keys, (uint32_t)count, keys + 3 * count, keys + 2 * count, order);
  }
  return order;
}
