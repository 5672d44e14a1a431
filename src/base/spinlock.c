#define _POSIX_C_SOURCE 200809L

#include "base/spinlock.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static void yield(void) { SwitchToThread(); }

static void nap(void) { Sleep(1); }
#else
#include <sched.h>
#include <time.h>

static void yield(void) { sched_yield(); }

static void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL); }
#endif

/* A waiter gives up its core, since the holder may need it. Yielding does nothing for a holder of
 * lower priority, and keeps a core busy through a long wait, so after a while it sleeps. */
void mote_spinlock_wait(int waits) {
  if (waits < 200) {
    yield();
  } else {
    nap();
  }
}

void mote_spinlock_acquire(mote_spinlock *lock) {
  for (int waits = 0; atomic_flag_test_and_set_explicit(&lock->held, memory_order_acquire);
       waits++) {
    mote_spinlock_wait(waits);
  }
}

void mote_spinlock_release(mote_spinlock *lock) {
  atomic_flag_clear_explicit(&lock->held, memory_order_release);
}
