/* How a group or emitter gets its seed. These are part of the file format. */
#ifndef MOTE_EFFECT_SEEDS_H
#define MOTE_EFFECT_SEEDS_H

#include "base/hash.h"

/* Of one that has no `seed` key. */
static inline uint32_t mote_seed_by_name(uint32_t group_seed, const char *name) {
  return mote_hash_text(mote_hash_mix(group_seed, '/'), name);
}

/* Of one whose `seed` key is `number`. */
static inline uint32_t mote_seed_by_number(uint32_t number) {
  return mote_hash_mix(mote_hash_text(0, "seed"), number);
}

/* Undoes mote_hash: its steps backward, with the inverses of its multipliers. */
static inline uint32_t mote_unhash(uint32_t x) {
  x = (x ^ (x >> 16)) * 0x43021123u;
  x = (x ^ (x >> 15) ^ (x >> 30)) * 0x1d69e2a5u;
  return x ^ (x >> 16);
}

/* The `seed` key that gives this seed. There is exactly one. */
static inline uint32_t mote_seed_number(uint32_t seed) {
  return mote_unhash(mote_unhash(seed) ^ mote_hash_text(0, "seed")) - MOTE_HASH_GOLDEN;
}

#endif
