/* A thread that works for another until it is told to stop. */
#ifndef MOTE_OS_BACKGROUND_H
#define MOTE_OS_BACKGROUND_H

#include "base/compiler.h"
#include "thread/thread.h"

#include <stdbool.h>

/* The owner keeps this in the struct that the two threads share, and `lock` guards whatever crosses
 * between them. The thread sleeps on the lock when it has nothing to do, and returns soon after
 * `stopping` becomes true. */
typedef struct mote_background {
  mote_lock lock;
  atomic_bool stopping;
  mote_thread *thread; /* NULL until it has started */
} mote_background;

void mote_background_init(mote_background *background);
bool mote_background_start(mote_background *background, void (*run)(void *context), void *context);
/* Wakes the thread, waits for it to return, and destroys the lock. It need not have started. */
void mote_background_stop(mote_background *background);

#endif
