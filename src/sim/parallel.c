/* Shares an emitter's blocks among the host's threads. Blocks are independent of each other, so
 * who takes which changes nothing. */
#include "base/maths.h"
#include "sim/pass.h"

enum { FEWEST_PARTICLES = 16 * MOTE_BLOCK_CAPACITY, BLOCKS_AT_A_TIME = 8 };

typedef struct job {
  mote_block *block;
  size_t first;
} job;

typedef struct shared_work {
  mote_world *world;
  mote_block_work *work;
  void *context;
  atomic_size_t next;
} shared_work;

static void take_jobs(void *context, int index) {
  shared_work *shared = context;
  MOTE_ASSERT(index >= 0 && index < shared->world->def.thread_count);
  const mote_array *list = &shared->world->jobs;
  const job *jobs = list->items;
  mote_float_mode mode = mote_float_mode_enter();
  for (size_t at; (at = atomic_fetch_add(&shared->next, BLOCKS_AT_A_TIME)) < list->count;) {
    for (size_t i = at; i < at + BLOCKS_AT_A_TIME && i < list->count; i++) {
      shared->work(shared->context, jobs[i].block, jobs[i].first, &shared->world->scratch[index]);
    }
  }
  mote_float_mode_leave(mode);
}

static bool list_jobs(mote_world *world, const mote_store *pool) {
  size_t first = 0;
  world->jobs.count = 0;
  for (mote_block *block = pool->first; block; block = block->next) {
    job *added = MOTE_PUSH(&world->recycler, &world->jobs, job, 1);
    if (!added) {
      return false;
    }
    *added = (job){block, first};
    first += (size_t)block->count;
  }
  return true;
}

void mote_for_blocks(mote_world *world, const mote_store *pool, bool parallel,
                     mote_block_work *work, void *context) {
  if (parallel && pool->count >= FEWEST_PARTICLES && world->def.thread_count > 1 &&
      list_jobs(world, pool)) {
    shared_work shared = {world, work, context, 0};
    world->def.parallel_for(world->def.user, take_jobs, &shared, world->def.thread_count);
    return;
  }
  size_t first = 0;
  for (mote_block *block = pool->first; block; block = block->next) {
    size_t count = (size_t)block->count;
    work(context, block, first, world->scratch);
    first += count;
  }
}
