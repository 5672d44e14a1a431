/* The lints that need the effect to be played. Each plays only as much as it must. */
#ifndef MOTE_LINT_PLAYED_H
#define MOTE_LINT_PLAYED_H

#include "lint/extremes.h"
#include "lint/trial.h"

/* What those lints share: the settings of the params to try, and one trial that all can read. */
typedef struct mote_played {
  const mote_linter *linter;
  mote_setting settings[MOTE_MOST_SETTINGS];
  int setting_count;
  mote_trial_result first; /* with the defaults and lifted caps */
} mote_played;

/* Work after which a lint tries no further settings. */
#define MOTE_PLAYED_PATIENCE(allowance) (16 * (allowance))

void mote_lint_visibility(const mote_played *played);
/* Whether a cap, prewarm or budget can be judged only by playing the whole effect. */
bool mote_lint_needs_counts(const mote_linter *linter);
void mote_lint_pools(const mote_played *played);
void mote_lint_prewarm(const mote_played *played);
void mote_lint_budgets(const mote_played *played); /* and ruin */
/* From the file or from the rules. */
bool mote_lint_has_limit(const mote_linter *linter, mote_measure measure);

/* A count for a message, led by "about" unless it is exact. */
const char *mote_lint_count(const mote_linter *linter, double count, bool exact);

#endif
