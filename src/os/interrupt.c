#include "os/interrupt.h"

#include "base/compiler.h"
#include "os/platform.h"

enum { MAX_UNFINISHED = 256 };

static _Atomic(const char *) unfinished[MAX_UNFINISHED];
static atomic_bool catching, interrupted, ending;

static void exchange(const char *from, const char *to) {
  for (int i = 0; i < MAX_UNFINISHED; i++) {
    const char *expected = from;
    if (atomic_compare_exchange_strong(&unfinished[i], &expected, to)) {
      break;
    }
  }
  /* A handler on another thread is reading the paths, and is about to end the program. */
  while (atomic_load(&ending)) {
    mote_clock_sleep(1);
  }
}

void mote_interrupt_remember(const char *path) { exchange(NULL, path); }
void mote_interrupt_forget(const char *path) { exchange(path, NULL); }
void mote_interrupt_catch(void) { atomic_store(&catching, true); }
bool mote_interrupted(void) { return atomic_load(&interrupted); }

bool mote_interrupt_arrive(bool may_be_caught, int (*remove_file)(const char *path)) {
  atomic_store(&interrupted, true);
  if (may_be_caught && atomic_load(&catching)) {
    return false;
  }
  atomic_store(&ending, true);
  for (int i = 0; i < MAX_UNFINISHED; i++) {
    const char *path = atomic_load(&unfinished[i]);
    if (path) {
      remove_file(path);
    }
  }
  return true;
}
