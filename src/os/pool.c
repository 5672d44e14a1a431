#include "os/pool.h"

#include "base/assert.h"
#include "base/compiler.h"
#include "os/platform.h"
#include "thread/thread.h"

#include <stdlib.h>

enum { MAX_THREADS = 256 };

/* A frame's loops follow each other closely, and waking a thread takes longer than the gap. */
static const double SPIN_SECONDS = 100e-6;

/* The caller of mote_pool_run sets out one loop, and it and the workers then claim tasks from it
 * until none is left. The lock is only for sleeping and waking. */
struct mote_pool {
  mote_lock lock;
  mote_task *task;
  void *context;
  int count;
  /* Claiming a task is one atomic step, so a late thread can never act on a loop that is over. */
  atomic_int unclaimed, unfinished;
  atomic_bool stopping;
  int worker_count;
  mote_thread *workers[MAX_THREADS];
};

static bool has_work(mote_pool *pool) { return pool->unclaimed > 0 || pool->stopping; }
static bool is_done(mote_pool *pool) { return pool->unfinished == 0; }

static void await(mote_pool *pool, bool (*ready)(mote_pool *pool)) {
  double give_up = mote_clock_seconds() + SPIN_SECONDS;
  do {
    if (ready(pool)) {
      return;
    }
    mote_thread_yield();
  } while (mote_clock_seconds() < give_up);
  mote_lock_acquire(&pool->lock);
  while (!ready(pool)) {
    mote_lock_wait(&pool->lock);
  }
  mote_lock_release(&pool->lock);
}

static void wake(mote_pool *pool) {
  mote_lock_acquire(&pool->lock);
  mote_lock_wake_all(&pool->lock);
  mote_lock_release(&pool->lock);
}

static void run_unclaimed(mote_pool *pool) {
  for (int left = pool->unclaimed; left > 0; left = pool->unclaimed) {
    if (atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) {
      pool->task(pool->context, pool->count - left);
      if (atomic_fetch_sub(&pool->unfinished, 1) == 1) {
        wake(pool);
      }
    }
  }
}

static void work(void *context) {
  mote_pool *pool = context;
  while (!pool->stopping) {
    run_unclaimed(pool);
    await(pool, has_work);
  }
}

mote_pool *mote_pool_create(int threads) {
  mote_pool *pool = calloc(1, sizeof *pool);
  if (!pool) {
    return NULL;
  }
  mote_lock_init(&pool->lock);
  int wanted = threads > 0 ? threads : mote_processor_count();
  for (int i = 1; i < wanted && i < MAX_THREADS; i++) {
    mote_thread *worker = mote_thread_start(work, pool);
    if (worker) {
      pool->workers[pool->worker_count++] = worker;
    }
  }
  return pool;
}

void mote_pool_destroy(mote_pool *pool) {
  if (!pool) {
    return;
  }
  pool->stopping = true;
  wake(pool);
  for (int i = 0; i < pool->worker_count; i++) {
    mote_thread_join(pool->workers[i]);
  }
  mote_lock_destroy(&pool->lock);
  free(pool);
}

int mote_pool_thread_count(const mote_pool *pool) { return pool ? pool->worker_count + 1 : 1; }

void mote_pool_run(void *pool, mote_task *task, void *context, int count) {
  mote_pool *threads = pool;
  if (count < 2 || mote_pool_thread_count(threads) < 2) {
    for (int i = 0; i < count; i++) {
      task(context, i);
    }
    return;
  }
  MOTE_ASSERT(threads->unfinished == 0); /* one loop at a time */
  threads->task = task;
  threads->context = context;
  threads->count = count;
  threads->unfinished = count;
  threads->unclaimed = count;
  wake(threads);
  run_unclaimed(threads);
  await(threads, is_done);
}

void mote_pool_attach(mote_pool *pool, mote_world_def *def) {
  def->user = pool;
  def->parallel_for = mote_pool_run;
  def->thread_count = mote_pool_thread_count(pool);
}
