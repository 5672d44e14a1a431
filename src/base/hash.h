/* Hashes. The 32-bit ones decide every random draw, so they are part of the file format. */
#ifndef MOTE_BASE_HASH_H
#define MOTE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MOTE_HASH_MULTIPLIER_A 0x7feb352du
#define MOTE_HASH_MULTIPLIER_B 0x846ca68bu
#define MOTE_HASH_GOLDEN 0x9e3779b9u

/* A bijection with the constants of Chris Wellons's "lowbias32". */
static inline uint32_t mote_hash(uint32_t x) {
  x = (x ^ (x >> 16)) * MOTE_HASH_MULTIPLIER_A;
  x = (x ^ (x >> 15)) * MOTE_HASH_MULTIPLIER_B;
  return x ^ (x >> 16);
}

static inline uint32_t mote_hash_mix(uint32_t seed, uint32_t value) {
  return mote_hash(seed ^ mote_hash(value + MOTE_HASH_GOLDEN));
}

static inline uint32_t mote_hash_text(uint32_t seed, const char *text) {
  for (; *text; text++) {
    seed = mote_hash_mix(seed, (unsigned char)*text);
  }
  return seed;
}

/* One draw in [0, 1). Seed and salt must both be hashes already. */
static inline float mote_random(uint32_t seed, uint32_t salt) {
  return (float)(mote_hash(seed ^ salt) >> 8) * 0x1p-24f;
}

static inline uint64_t mote_hash64(uint64_t state, uint64_t value) {
  state = (state ^ value) * 0x9e3779b97f4a7c15u + 1;
  return state ^ (state >> 29);
}

/* Identifies content within one run; it depends on byte order. */
static inline uint64_t mote_hash_bytes(uint64_t state, const void *data, size_t size) {
  const unsigned char *bytes = data;
  state = mote_hash64(state, size);
  for (; size >= 8; size -= 8, bytes += 8) {
    uint64_t word;
    memcpy(&word, bytes, 8);
    state = mote_hash64(state, word);
  }
  for (; size; size--) {
    state = mote_hash64(state, *bytes++);
  }
  return state;
}

#endif
