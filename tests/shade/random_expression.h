/* Seeded expressions of `u`, `v` and `age`, which are finite for any values of those. */
#ifndef MOTE_TESTS_SHADE_RANDOM_EXPRESSION_H
#define MOTE_TESTS_SHADE_RANDOM_EXPRESSION_H

#include "base/text.h"

/* So many, counted from 0, have every operator, function and ease outermost once. */
int random_expression_count(void);
/* Adds the JSON of one, with ' for ". */
void random_expression_add(mote_text *text, int number);
/* Whether it is a curve of steps, which a shader smooths over a pixel. */
bool random_expression_is_stepped(int number);

#endif
