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
    MOTE_PREFETCH_FOR_LATER((const char *)memory + at);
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
  if (!pool->first) {
    return;
  }
  const size_t column = (size_t)pool->capacity * sizeof(float);
  const char *start = (const char *)pool->first->data;
  const char *end = start + column * (size_t)instance->plan->emitters[emitter].column_count;
  MOTE_PREFETCH(pool->first);
  for (uint32_t first = 0; first < pool->count && first < 64; first += 16) {
    for (const char *at = start + first * sizeof(float); at < end; at += column) {
      MOTE_PREFETCH_FOR_LATER(at);
    }
  }
}

#endif
