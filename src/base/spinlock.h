/* A lock for short work that needs no setting up and no thread library. */
#ifndef MOTE_BASE_SPINLOCK_H
#define MOTE_BASE_SPINLOCK_H

#include "base/compiler.h"

typedef struct mote_spinlock {
  atomic_flag held;
} mote_spinlock;

#define MOTE_SPINLOCK_INIT                                                                         \
  { ATOMIC_FLAG_INIT }

/* One round of waiting for another thread, after `waits` earlier ones. */
void mote_spinlock_wait(int waits);
void mote_spinlock_acquire(mote_spinlock *lock);
void mote_spinlock_release(mote_spinlock *lock);

#endif
