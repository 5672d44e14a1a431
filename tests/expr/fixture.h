/* Compiles expressions and runs them on one block of made-up particles. */
#ifndef MOTE_TESTS_EXPR_FIXTURE_H
#define MOTE_TESTS_EXPR_FIXTURE_H

#include "base/hash.h"
#include "base/maths.h"
#include "effect/expr/expr.h"
#include "probe.h"
#include "support/test.h"

#include <math.h>

enum { FIXTURE_SALT = 1234 };

/* Names: the params `heat` (0.75), `target` (1, 2, 3) and `tint`; the var `phase`; and `bound`,
 * which stands for the node of that name. */
typedef struct fixture {
  mote_arena scratch, output;
  mote_expr_builder builder;
  mote_expr_scope scope;
  mote_expr_error error;
  const mote_expr *bound;
  float params[12];
  mote_uniforms uniforms;
  uint32_t seed[MOTE_BLOCK_SIZE];
  float phase[MOTE_BLOCK_SIZE], input[MOTE_INPUT_COUNT][MOTE_BLOCK_SIZE];
  float out[MOTE_BLOCK_SIZE];
} fixture;

/* Resets the one fixture, which forgets earlier nodes and values. */
fixture *fixture_start(void);
const mote_expr *fixture_parse(fixture *f, const char *text);
/* With no limits on the result. */
mote_value fixture_compile(fixture *f, const char *text, bool at_birth);
mote_value fixture_compile_node(fixture *f, const mote_expr *node, double low, double high);
/* Checks that every width gives the same bits, within mote_value_bounds, and returns them. */
const float *fixture_run(fixture *f, const mote_value *value, int count);

uint32_t bits_of(float x);

#endif
