/* A small pool of threads for parallel loops. */
#ifndef MOTE_OS_POOL_H
#define MOTE_OS_POOL_H

#include "mote/mote.h"

typedef struct mote_pool mote_pool;

/* `threads` counts the caller's; 0 is one for each processor. NULL when memory ran out. */
mote_pool *mote_pool_create(int threads);
void mote_pool_destroy(mote_pool *pool); /* accepts NULL */
int mote_pool_thread_count(const mote_pool *pool);

/* Runs task(context, i) for each i below count, handed out in order, and returns when all are
 * done. One loop at a time. `pool` is a mote_pool, or NULL to run them here. */
void mote_pool_run(void *pool, mote_task *task, void *context, int count);

/* Makes a world use the pool, which becomes the definition's `user`. Accepts NULL. */
void mote_pool_attach(mote_pool *pool, mote_world_def *def);

#endif
