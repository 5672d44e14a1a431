/* The settings of an effect's params that are worth trying. */
#ifndef MOTE_LINT_EXTREMES_H
#define MOTE_LINT_EXTREMES_H

#include "lint/linter.h"

enum { MOTE_MOST_SETTINGS = 20 };

typedef struct mote_setting {
  const float *params;
  const char *when; /* for a message: " when heat is 1", or "" for the defaults */
  bool promised;    /* within the params' `min` and `max`, and not a guess at an open range */
} mote_setting;

/* The defaults; every param at its `max`, and at its `min`; each alone at each; and a guess for
 * those with no range. Returns how many there are. */
int mote_lint_extremes(const mote_linter *linter, mote_setting settings[MOTE_MOST_SETTINGS]);

#endif
