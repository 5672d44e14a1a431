#include "sim/store.h"

#include <string.h>

size_t mote_block_size(int column_count, int capacity) {
  return sizeof(mote_block) + (size_t)(column_count * capacity) * sizeof(float);
}

static void free_block(mote_recycler *recycler, const mote_emitter_plan *plan, mote_block *block) {
  mote_recycler_give(recycler, block, mote_block_size(plan->column_count, block->capacity));
}

static void copy_particles(const mote_emitter_plan *plan, mote_block *to, const mote_block *from,
                           int first, int count) {
  MOTE_ASSERT(!to->behind);
  MOTE_ASSERT(to->count + count <= to->capacity && first + count <= from->count);
  float *target = to->data + to->count;
  const float *source = from->data + first;
  for (int slot = 0; slot < plan->column_count; slot++) {
    if (count == 1) {
      memcpy(target, source, sizeof(float));
    } else {
      memcpy(target, source, (size_t)count * sizeof(float));
    }
    target += to->capacity;
    source += from->capacity;
  }
  to->count += count;
  to->safe_steps = 0;
}

/* Random lifetimes make the number of blocks wander. Spares, set aside while the pool is still
 * growing, keep a new high from allocating. */
static void set_spares_aside(mote_recycler *recycler, size_t size, uint32_t particles) {
  mote_block *spares = NULL;
  for (uint32_t n = 2 + particles / MOTE_BLOCK_CAPACITY / 16; n > 0; n--) {
    mote_block *spare = mote_recycler_take(recycler, size);
    if (spare) {
      spare->next = spares;
      spares = spare;
    }
  }
  for (mote_block *next; spares; spares = next) {
    next = spares->next;
    mote_recycler_give(recycler, spares, size);
  }
}

static mote_block *new_block(mote_recycler *recycler, const mote_emitter_plan *plan,
                             const mote_store *pool) {
  size_t size = mote_block_size(plan->column_count, pool->capacity);
  mote_block *reused = mote_recycler_reuse(recycler, size);
  mote_block *block = reused ? reused : mote_recycler_take(recycler, size);
  if (!block) {
    return NULL;
  }
  if (!reused && pool->capacity == MOTE_BLOCK_CAPACITY) {
    set_spares_aside(recycler, size, pool->count);
  }
  memset(block, 0, size); /* kernels read the lanes past the last particle */
  block->capacity = pool->capacity;
  MOTE_ASSERT(block->capacity % 16 == 0);
  return block;
}

/* A small pool is one block that is replaced as it grows; only full-sized blocks are chained. */
static bool make_room(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool,
                      int wanted, uint32_t flips) {
  bool chains = pool->count >= MOTE_BLOCK_CAPACITY || (pool->last && pool->last->flips != flips);
  int needed = chains ? MOTE_BLOCK_CAPACITY : (int)pool->count + wanted;
  while (pool->capacity < needed && pool->capacity < MOTE_BLOCK_CAPACITY) {
    pool->capacity = pool->capacity ? pool->capacity * 2 : 16;
  }
  pool->capacity = pool->capacity < MOTE_BLOCK_CAPACITY ? pool->capacity : MOTE_BLOCK_CAPACITY;
  mote_block *block = new_block(recycler, plan, pool);
  if (!block) {
    return false;
  }
  block->flips = flips;
  if (pool->last && pool->last->capacity == MOTE_BLOCK_CAPACITY) {
    pool->last->next = block;
  } else {
    if (pool->last) {
      block->flips = pool->last->flips;
      copy_particles(plan, block, pool->last, 0, pool->last->count);
      free_block(recycler, plan, pool->last);
    }
    pool->first = block;
  }
  pool->last = block;
  return true;
}

int mote_store_append(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool,
                      const mote_block *from, int first, int count) {
  int done = 0;
  while (done < count) {
    while (!pool->last || pool->last->behind || pool->last->count == pool->last->capacity ||
           pool->last->flips != from->flips) {
      if (!make_room(recycler, plan, pool, count - done, from->flips)) {
        return done;
      }
    }
    int room = pool->last->capacity - pool->last->count;
    int part = count - done < room ? count - done : room;
    copy_particles(plan, pool->last, from, first + done, part);
    pool->count += (uint32_t)part;
    done += part;
  }
  return done;
}

void mote_store_tidy(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool) {
  mote_block **link = &pool->first;
  pool->last = NULL;
  pool->count = 0;
  while (*link) {
    mote_block *block = *link;
    pool->count += (uint32_t)block->count;
    if (pool->last && !pool->last->behind && !block->behind && pool->last->flips == block->flips &&
        pool->last->count + block->count <= pool->last->capacity) {
      copy_particles(plan, pool->last, block, 0, block->count);
      block->count = 0;
    }
    if (block->count == 0) {
      *link = block->next;
      free_block(recycler, plan, block);
    } else {
      pool->last = block;
      link = &block->next;
    }
  }
}

void mote_store_clear(mote_recycler *recycler, const mote_emitter_plan *plan, mote_store *pool) {
  for (mote_block *block = pool->first; block; block = block->next) {
    block->count = 0;
  }
  mote_store_tidy(recycler, plan, pool);
}

size_t mote_store_bytes(const mote_emitter_plan *plan, const mote_store *pool) {
  size_t bytes = 0;
  for (const mote_block *block = pool->first; block; block = block->next) {
    bytes += mote_recycler_cost(mote_block_size(plan->column_count, block->capacity));
  }
  return bytes;
}
