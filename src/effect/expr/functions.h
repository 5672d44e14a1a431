/* The functions and inputs that an expression may name. */
#ifndef MOTE_EFFECT_EXPR_FUNCTIONS_H
#define MOTE_EFFECT_EXPR_FUNCTIONS_H

#include "effect/expr/node.h"

typedef struct mote_call {
  mote_expr_builder *builder;
  const mote_expr *const *args;
  int count;
  mote_op op;
  uint32_t salt; /* for a function that draws */
} mote_call;

typedef struct mote_function {
  const char *name, *usage;
  int fewest, most, stride; /* it takes fewest, fewest + stride, ... up to most arguments */
  mote_op op;
  const mote_expr *(*build)(const mote_call *call);
} mote_function;

typedef struct mote_named_input {
  const char *name;
  mote_input input;
} mote_named_input;

/* Each list ends with a NULL name. */
extern const mote_function mote_functions[];
extern const mote_named_input mote_named_inputs[];

#endif
