/* Loads and lints text for a test. */
#ifndef MOTE_TESTS_LINT_LINTED_H
#define MOTE_TESTS_LINT_LINTED_H

#include "lint/lint.h"
#include "support/test.h"

/* Single quotes stand for double ones. The file is in the scratch folder, and must load. */
mote_document *load(const char *text);
/* Every diagnostic as printed; "" if there is none. `rules` may be NULL. */
const char *lint(const char *text, const mote_rules *rules);
/* Rules with one limit, as from the command line. They last until the next call. */
const mote_rules *at_most(mote_measure measure, double limit);

void assert_quiet(const char *text);
/* Exactly one diagnostic, with this code and pointer, and saying this somewhere. */
void assert_lint(const char *text, const char *code, const char *pointer, const char *says);

#endif
