/* Finds what is legal in an effect but probably not meant, and holds it to its budgets. Needs no
 * GL, is safe on any thread, gives the same answer every time, and its work is bounded. */
#ifndef MOTE_LINT_LINT_H
#define MOTE_LINT_LINT_H

#include "effect/document.h"

/* Limits that hold as well as the file's own `budget`. Infinite is none. */
typedef struct mote_budget {
  double particles, overdraw;
} mote_budget;

/* Adds to the document's report, and sorts it. A document with no effect is only sorted. `budget`
 * may be NULL. An effect that is over budget gets an error, but still plays. */
void mote_lint(const mote_document *document, const mote_budget *budget);

/* Runs only the lints that may offer a fix, none of which plays the effect. */
void mote_lint_fixable(const mote_document *document);

#endif
