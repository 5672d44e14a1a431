/* With many small instances, waiting for memory is much of the cost. So while one emitter is worked
 * on, what the next ones need is fetched into the cache. */
#ifndef MOTE_SIM_FETCH_H
#define MOTE_SIM_FETCH_H

#include "sim/state.h"

/* GCC drops a call to a function that only prefetches, unless that is inlined. */
#define MOTE_FETCH MOTE_INLINE void

enum { MOTE_CACHE_LINE = 64 };

MOTE_FETCH mote_fetch(const void *memory, size_t size) {
  MOTE_UNROLL(8)
  for (size_t at = 0; at < size; at += MOTE_CACHE_LINE) {
    MOTE_PREFETCH((const char *)memory + at);
  }
}

/* Reads nothing. */
MOTE_FETCH mote_fetch_instance(const mote_instance_state *instance) {
  mote_fetch(instance, offsetof(mote_instance_state, from));
}

/* What drawing needs of it. Reads the instance. */
MOTE_FETCH mote_fetch_emitter(const mote_instance_state *instance, int emitter) {
  mote_fetch(&instance->emitters[emitter], 2 * MOTE_CACHE_LINE);
  mote_fetch(&instance->nodes[instance->plan->emitters[emitter].node], 2 * MOTE_CACHE_LINE);
}

/* The first 64 of them. Reads the emitter's state. */
MOTE_FETCH mote_fetch_particles(const mote_instance_state *instance, int emitter) {
  const mote_store *pool = &instance->emitters[emitter].pool;
  const size_t part = 4 * MOTE_CACHE_LINE, column = (size_t)pool->capacity * sizeof(float);
  if (pool->first) {
    size_t size = column * (size_t)instance->plan->emitters[emitter].column_count;
    MOTE_PREFETCH(pool->first);
    for (size_t at = 0; at<size; at += column> part ? column : part) {
      mote_fetch((const char *)pool->first->data + at, part);
    }
  }
}

#endif
