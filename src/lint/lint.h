/* Finds what is legal in an effect but probably not meant, and holds it to its budgets. Needs no
 * GL, is safe on any thread, gives the same answer every time, and its work is bounded. */
#ifndef MOTE_LINT_LINT_H
#define MOTE_LINT_LINT_H

#include "effect/document.h"
#include "lint/interruption.h"
#include "project/rules.h"

/* Adds to the document's report, takes out what the rules ignore, and sorts it. `rules` may be
 * NULL; their limits hold as well as the file's own `budget`. An effect that is over budget gets an
 * error, but still plays. */
void mote_lint(const mote_document *document, const mote_rules *rules);
/* The same, but false if it was interrupted; the report is then of no use. */
bool mote_lint_unless(const mote_document *document, const mote_rules *rules,
                      mote_interruption *interruption);

/* What an effect costs at its worst, by mote_measure. */
typedef struct mote_cost_sheet {
  double costs[MOTE_MEASURE_COUNT];  /* infinite where particles pile up for ever */
  double limits[MOTE_MEASURE_COUNT]; /* infinite where there is none */
  bool partial;                      /* it was not played out, so the costs may be too low */
} mote_cost_sheet;

/* As mote_lint, but it also measures what no budget limits, unless `sheet` is NULL. */
void mote_lint_and_measure(const mote_document *document, const mote_rules *rules,
                           mote_cost_sheet *sheet);

/* Runs only the lints that may offer a fix, none of which plays the effect. */
void mote_lint_fixable(const mote_document *document, const mote_rules *rules);

#endif
