/* A stable sort by depth: by counting for a few items, and by radix for more. */
#include "sim/kernels/common.h"

#include <string.h>

enum { KEY_BITS = 22, INDEX_BITS_OF_FEW = 6, FEW = 1 << INDEX_BITS_OF_FEW };
/* Counters cost as much as items do, so a short list takes narrow digits. */
enum { SHORT_LIST = 1024, NARROW_DIGIT = 8 };

_Static_assert(MOTE_SORT_COUNTERS >= 1 << KEY_BITS / 2, "room for a digit's counters");

/* Keys count cells of a grid that is fixed in the world and only ever halves or doubles, so that
 * particles at nearly one depth keep their order from frame to frame. */
typedef struct grid {
  float start, cells_per_meter;
  uint32_t last_key;
} grid;

/* The last vector overlaps the one before, so there must be at least a whole one. */
static grid grid_for(const float *nearness, size_t count) {
  wf low = wf_load(nearness + count - WIDE_LANES), high = low;
  for (size_t i = 0; i + WIDE_LANES < count; i += WIDE_LANES) {
    low = wf_min(wf_load(nearness + i), low);
    high = wf_max(wf_load(nearness + i), high);
  }
  float least = wf_lowest(low), most = wf_highest(high);
  float cells_per_meter = 1 << 14;
  while ((most - least) * cells_per_meter > (1 << KEY_BITS) - 4) {
    cells_per_meter /= 2;
  }
  float start = floorf(least * cells_per_meter) / cells_per_meter;
  return (grid){start, cells_per_meter, (uint32_t)(int32_t)((most - start) * cells_per_meter)};
}

WIDE_INLINE wi keys_at(grid cells, const float *nearness) {
  return wi_from_float(
      wf_mul(wf_sub(wf_load(nearness), wf_set(cells.start)), wf_set(cells.cells_per_meter)));
}

/* An item's place is the number of those before it, which takes no branches to find. */
static void sort_few(const float *given, uint32_t count, uint32_t *order) {
  float nearness[FEW + WIDE_LANES];
  uint32_t keys[FEW], places[FEW];
  memcpy(nearness, given, count * sizeof *given);
  wf_store(nearness + count, wf_set(*given));
  grid cells = grid_for(nearness, count + WIDE_LANES - 1);
  for (uint32_t i = 0; i < count; i += WIDE_LANES) {
    wi_store(keys + i, wi_or(wi_shl(keys_at(cells, nearness + i), INDEX_BITS_OF_FEW),
                             wi_add(wi_iota(), wi_set(i))));
  }
  for (uint32_t i = 0; i < count; i += WIDE_LANES) {
    wi own = wi_load(keys + i), before = wi_set(0);
    MOTE_UNROLL(2)
    for (uint32_t other = 0; other < count; other++) {
      before = wi_add(before, wi_shr(wi_sub(wi_set(keys[other]), own), 31));
    }
    wi_store(places + i, before);
  }
  for (uint32_t i = 0; i < count; i++) {
    order[places[i]] = i;
  }
}

typedef struct digit {
  int shift, bits;
} digit;

WIDE_INLINE uint32_t digit_of(uint32_t entry, digit which) {
  return entry >> which.shift & ((1u << which.bits) - 1);
}

/* Where the entries with each value of the digit will begin. */
WIDE_INLINE void find_starts(const uint32_t *entries, uint32_t count, digit which,
                             uint32_t *starts) {
  memset(starts, 0, sizeof *starts << which.bits);
  MOTE_UNROLL(4)
  for (uint32_t i = 0; i < count; i++) {
    starts[digit_of(entries[i], which)]++;
  }
  MOTE_UNROLL(4)
  for (uint32_t value = 0, total = 0; value < 1u << which.bits; value++) {
    uint32_t own = starts[value];
    starts[value] = total;
    total += own;
  }
}

/* Sorts by one digit, and keeps the bits of each entry that are in `kept`. */
WIDE_INLINE void distribute(const uint32_t *from, uint32_t count, digit which, uint32_t kept,
                            uint32_t *starts, uint32_t *to) {
  find_starts(from, count, which, starts);
  MOTE_UNROLL(4)
  for (uint32_t i = 0; i < count; i++) {
    uint32_t entry = from[i];
    to[starts[digit_of(entry, which)]++] = entry & kept;
  }
}

static int bit_length(uint32_t x) { return 32 - mote_leading_zeros(x | 1); }

/* After the first digit, an entry is the rest of its key above its index. */
static const uint32_t *sort_many(const float *nearness, uint32_t count, uint32_t *room) {
  uint32_t *keys = room, *entries = room + count, *starts = entries + count;
  grid cells = grid_for(nearness, count);
  MOTE_ASSERT(cells.last_key < 1 << KEY_BITS);
  for (uint32_t i = 0; i + WIDE_LANES < count; i += WIDE_LANES) {
    wi_store(keys + i, keys_at(cells, nearness + i));
  }
  wi_store(keys + count - WIDE_LANES, keys_at(cells, nearness + count - WIDE_LANES));
  int bits = bit_length(cells.last_key), index_bits = bit_length(count - 1);
  int digits = count < SHORT_LIST && bits > 2 * NARROW_DIGIT ? 3 : 2;
  int even = (bits + digits - 1) / digits, least = bits + index_bits - 32;
  const digit first = {0, even > least ? even : least};
  const digit middle = {index_bits, digits == 3 ? even : 0};
  const digit last = {index_bits + middle.bits, bits - first.bits - middle.bits};
  const uint32_t index_mask = (1u << index_bits) - 1;
  find_starts(keys, count, first, starts);
  MOTE_UNROLL(4)
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = keys[i];
    entries[starts[digit_of(key, first)]++] = key >> first.bits << index_bits | i;
  }
  if (digits == 2) {
    distribute(entries, count, last, index_mask, starts, keys);
    return keys;
  }
  distribute(entries, count, middle, UINT32_MAX, starts, keys);
  distribute(keys, count, last, index_mask, starts, entries);
  return entries;
}

const uint32_t *sort_by_depth(const float *nearness, uint32_t count, uint32_t *room) {
  if (count > FEW) {
    return sort_many(nearness, count, room);
  }
  *room = 0;
  if (count > 1) {
    sort_few(nearness, count, room);
  }
  return room;
}

WIDE_INLINE void copy_row(uint32_t *to, const uint32_t *from) {
  MOTE_UNROLL(8)
  for (int at = 0; at < 8; at += WIDE_LANES) {
    wi_store(to + at, wi_load(from + at));
  }
}

void gather_rows(void *to, const void *from, const uint32_t *order, size_t count) {
  enum { AHEAD = 32, IN_CACHE = 1024 };
  uint32_t(*targets)[8] = to;
  const uint32_t *sources = from;
  size_t i = 0;
  for (; count > IN_CACHE && i + AHEAD < count; i++) {
    MOTE_PREFETCH(sources + 8 * (size_t)order[i + AHEAD]);
    MOTE_PREFETCH_TO_WRITE(targets[i + AHEAD]);
    copy_row(targets[i], sources + 8 * (size_t)order[i]);
  }
  for (; i < count; i++) {
    copy_row(targets[i], sources + 8 * (size_t)order[i]);
  }
}
