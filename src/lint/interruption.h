/* Lets a caller with no threads cut the lints short when it has something more urgent to do. */
#ifndef MOTE_LINT_INTERRUPTION_H
#define MOTE_LINT_INTERRUPTION_H

#include <stdbool.h>

typedef struct mote_interruption {
  bool (*is_wanted)(void *user); /* asked at each step of a trial, until it says yes */
  void *user;
  bool happened;
} mote_interruption;

/* Accepts NULL. */
static inline bool mote_is_interrupted(mote_interruption *interruption) {
  if (interruption && !interruption->happened) {
    interruption->happened = interruption->is_wanted(interruption->user);
  }
  return interruption && interruption->happened;
}

#endif
