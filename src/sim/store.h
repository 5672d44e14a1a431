/* An emitter's particles in birth order: a list of cache-sized blocks, each a structure of arrays.
 */
#ifndef MOTE_SIM_STORE_H
#define MOTE_SIM_STORE_H

#include "base/assert.h"
#include "sim/plan.h"

#include <stdalign.h>

/* Just short of a power of two, so that a block's columns fall in different cache sets. */
enum { MOTE_BLOCK_CAPACITY = MOTE_BLOCK_SIZE - 16 };

/* A step under gravity, wind and drag: x gains fall + push v, and v becomes gain + decay v. */
typedef struct mote_ballistic_step {
  mote_vec3 fall, gain;
  float push, decay;
} mote_ballistic_step;

/* Up to MOTE_BLOCK_CAPACITY particles, stored a column at a time: all the x, then all the y, and so
 * on. The emitter's plan says which columns there are.
 *
 * When only gravity, wind and drag act and no particle can die, a block's step is delayed until
 * something reads the block, which is usually to draw it. The particles are then fetched from
 * memory once in a frame instead of twice. */
typedef struct mote_block {
  struct mote_block *next;
  int count, capacity; /* the capacity is a multiple of 16 */
  int safe_steps;      /* in which none will die */
  bool behind;         /* `owed` has yet to be applied, so no newborn may join */
  mote_ballistic_step owed;
  uint32_t flips; /* of the pose in which all its particles were born; 0 in local space */
  alignas(64) float data[];
} mote_block;

/* A list of blocks, from the oldest particles to the newest. A zeroed one is empty. */
typedef struct mote_store {
  mote_block *first, *last;
  uint32_t count;
  int capacity; /* of the next block */
} mote_store;

/* NULL for a column that the emitter does not keep. */
static inline float *mote_floats(const mote_emitter_plan *plan, const mote_block *block,
                                 int column) {
  return plan->slot[column] < 0 ? NULL
                                : (float *)block->data + plan->slot[column] * block->capacity;
}

/* For the columns up to MOTE_AGE, which every emitter keeps. */
static inline float *mote_basic(const mote_block *block, int column) {
  MOTE_ASSERT(column <= MOTE_AGE);
  return (float *)block->data + column * block->capacity;
}

/* For a column that the emitter is known to keep. */
static inline float *mote_kept(const mote_emitter_plan *plan, const mote_block *block, int column) {
  MOTE_ASSERT(plan->slot[column] >= 0);
  return (float *)block->data + plan->slot[column] * block->capacity;
}

static inline uint32_t *mote_integers(const mote_emitter_plan *plan, const mote_block *block,
                                      int column) {
  MOTE_ASSERT(column >= MOTE_ID);
  return (uint32_t *)(void *)mote_kept(plan, block, column);
}

static inline bool mote_keeps(const mote_emitter_plan *plan, int column) {
  return plan->slot[column] >= 0;
}

static inline float mote_float_at(const mote_emitter_plan *plan, const mote_block *block,
                                  int column, int i) {
  return mote_keeps(plan, column) ? mote_kept(plan, block, column)[i] : plan->fixed[column];
}

size_t mote_block_size(int column_count, int capacity);

/* Copies `count` particles, from `first` on, to the end. Returns how many there was memory for. */
int mote_store_append(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool,
                      const mote_block *from, int first, int count);
/* After deaths: recounts, joins neighbours that fit in one block and frees empty ones. */
void mote_store_tidy(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool);
void mote_store_clear(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool);
size_t mote_store_bytes(const mote_emitter_plan *plan, const mote_store *pool);

#endif
