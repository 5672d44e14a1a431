/* Shares jobs among the host's threads. Jobs are independent of each other, so who takes which
 * changes nothing.
 *
 * A job may need more memory than the recycler has, but the host's allocator may be called only on
 * the world's thread. So while that thread takes part, the others ask it. If it does not take part,
 * they leave the jobs to it. */
#include "base/maths.h"
#include "sim/pass.h"

#include <errno.h>

enum { BLOCKS_A_JOB = 8, MOST_WAITS_FOR_THE_WORLD = 100 };

/* To allocate if `memory` is NULL, and otherwise to release. */
typedef struct request {
  void *memory;
  size_t size;
} request;

typedef struct crew {
  mote_world *world;
  mote_job *job;
  void *context;
  size_t count;
  bool needs_world;        /* its jobs may call the host's allocator */
  const int *world_thread; /* see this_thread */
  atomic_size_t next, finished;
  atomic_bool world_is_here;
  mote_spinlock asking;
  _Atomic(request *) asked;
} crew;

/* Every thread has an errno of its own, so this tells them apart with no thread library. */
static const int *this_thread(void) { return &errno; }

static void carry_out(const crew *c, request *wanted) {
  if (wanted->memory) {
    mote_release(&c->world->def.allocator, wanted->memory, wanted->size);
  } else {
    wanted->memory = mote_allocate(&c->world->def.allocator, wanted->size);
  }
}

static void answer(crew *c) {
  request *wanted = c->asked;
  if (wanted) {
    carry_out(c, wanted);
    c->asked = NULL;
  }
}

static void *ask(crew *c, request wanted) {
  if (this_thread() == c->world_thread) {
    carry_out(c, &wanted);
    return wanted.memory;
  }
  mote_spinlock_acquire(&c->asking);
  c->asked = &wanted;
  for (int waits = 0; c->asked; waits++) {
    mote_spinlock_wait(waits);
  }
  mote_spinlock_release(&c->asking);
  return wanted.memory;
}

static void *ask_to_allocate(void *user, size_t size) { return ask(user, (request){NULL, size}); }

static void ask_to_release(void *user, void *memory, size_t size) {
  ask(user, (request){memory, size});
}

static bool world_arrives(const crew *c) {
  for (int waits = 0; !c->world_is_here && waits < MOST_WAITS_FOR_THE_WORLD; waits++) {
    mote_spinlock_wait(waits);
  }
  return c->world_is_here;
}

static void take_jobs(void *context, int index) {
  crew *c = context;
  MOTE_ASSERT(index >= 0 && index < c->world->def.thread_count);
  bool answers = c->needs_world && this_thread() == c->world_thread;
  if (answers) {
    c->world_is_here = true;
  } else if (c->needs_world && !world_arrives(c)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  size_t taken = 0;
  for (size_t at; (at = atomic_fetch_add(&c->next, 1)) < c->count; taken++) {
    c->job(c->context, at, &c->world->scratch[index]);
    if (answers) {
      answer(c);
    }
  }
  mote_float_mode_leave(mode);
  c->finished += taken;
  for (int waits = 0; answers && c->finished < c->count; waits++) {
    waits = c->asked ? 0 : waits;
    answer(c);
    mote_spinlock_wait(waits);
  }
}

static void share(mote_world *world, size_t count, mote_job *job, void *context, bool allocates) {
  crew c = {.world = world,
            .job = job,
            .context = context,
            .count = count,
            .needs_world = allocates && world->def.allocator.allocate,
            .world_thread = this_thread(),
            .asking = MOTE_SPINLOCK_INIT};
  MOTE_ASSERT(!world->recycler.is_shared);
  world->recycler.is_shared = true;
  if (c.needs_world) {
    world->recycler.allocator = (mote_allocator){ask_to_allocate, ask_to_release, &c};
  }
  world->def.parallel_for(world->def.user, take_jobs, &c, world->def.thread_count);
  if (c.finished < count) {
    take_jobs(&c, 0);
  }
  world->recycler.allocator = world->def.allocator;
  world->recycler.is_shared = false;
}

bool mote_shares_instances(const mote_world *world) {
  return world->def.thread_count > 1 && world->instance_count >= MOTE_FEWEST_SHARED_INSTANCES &&
         !world->def.clock && !world->overseer;
}

void mote_share_jobs(mote_world *world, size_t count, mote_job *job, void *context) {
  share(world, count, job, context, true);
}

typedef struct listed_block {
  mote_block *block;
  size_t first;
} listed_block;

typedef struct block_jobs {
  const mote_array *list;
  mote_block_work *work;
  void *context;
} block_jobs;

static void work_on_blocks(void *context, size_t index, mote_scratch *scratch) {
  const block_jobs *jobs = context;
  const listed_block *blocks = jobs->list->items;
  for (size_t i = index * BLOCKS_A_JOB; i < (index + 1) * BLOCKS_A_JOB && i < jobs->list->count;
       i++) {
    jobs->work(jobs->context, blocks[i].block, blocks[i].first, scratch);
  }
}

bool mote_share_blocks(mote_world *world, const mote_store *pool, mote_block_work *work,
                       void *context) {
  size_t first = 0;
  world->blocks.count = 0;
  for (mote_block *block = pool->first; block; block = block->next) {
    listed_block *added = MOTE_PUSH(&world->recycler, &world->blocks, listed_block, 1);
    if (!added) {
      return false;
    }
    *added = (listed_block){block, first};
    first += (size_t)block->count;
  }
  block_jobs jobs = {&world->blocks, work, context};
  share(world, (world->blocks.count + BLOCKS_A_JOB - 1) / BLOCKS_A_JOB, work_on_blocks, &jobs,
        false);
  return true;
}
