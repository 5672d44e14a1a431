#include "os/background.h"

#include <stddef.h>

void mote_background_init(mote_background *background) {
  mote_lock_init(&background->lock);
  atomic_init(&background->stopping, false);
  background->thread = NULL;
}

bool mote_background_start(mote_background *background, void (*run)(void *context), void *context) {
  background->thread = mote_thread_start(run, context);
  return background->thread != NULL;
}

void mote_background_stop(mote_background *background) {
  mote_lock_acquire(&background->lock);
  background->stopping = true;
  mote_lock_wake_all(&background->lock);
  mote_lock_release(&background->lock);
  mote_thread_join(background->thread);
  mote_lock_destroy(&background->lock);
}
