/* The nodes of an expression. Equal nodes are one node, which finds common subexpressions. */
#ifndef MOTE_EFFECT_EXPR_NODE_H
#define MOTE_EFFECT_EXPR_NODE_H

#include "effect/expr/program.h"

/* What an expression is compiled for, which decides how it may read the clock. */
typedef enum mote_expr_target {
  MOTE_FOR_LIFE,
  MOTE_FOR_BIRTH,
  MOTE_FOR_SURFACE,
  MOTE_FOR_RIBBON, /* a surface that blends between the values of neighbouring particles */
  MOTE_TARGET_COUNT
} mote_expr_target;

/* What the compiler remembers of a node. Each part holds only during the pass that it names. */
typedef struct mote_expr_notes {
  const mote_expr *lowered[MOTE_TARGET_COUNT]; /* these last */
  const mote_program *program; /* the latest that has this node as its result; this too */
  uint32_t pass;
  int uses; /* by varying steps not yet written */
  mote_operand place;
} mote_expr_notes;

struct mote_expr {
  mote_op op;
  uint32_t index; /* as in a step; a hash of a curve's keys; not 0 in a tunable constant */
  const mote_expr *args[3];
  double constant;
  const mote_curve *curve;
  uint32_t reads, hash;
  int depth;
  mote_expr_notes *notes;
};

typedef struct mote_expr_state {
  mote_expr **table; /* open addressing */
  size_t capacity, count;
  size_t work;
  uint32_t pass, tunable_count;
} mote_expr_state;

#define MOTE_EXPR_TOO_COMPLEX "this value is too complex once its names are filled in"

/* Each records the failure; the first returns NULL. */
const mote_expr *mote_expr_fail(mote_expr_builder *builder, const char *failure);
void *mote_expr_allocate(mote_expr_builder *builder, mote_arena *arena, size_t count, size_t size);
/* Counts work against one budget for the whole effect. False once it is spent. */
bool mote_expr_spend(mote_expr_builder *builder, size_t work);

/* Folds what it can. A curve's keys are copied. */
const mote_expr *mote_expr_make(mote_expr_builder *builder, const mote_expr *model, int arg_count);
const mote_expr *mote_expr_op1(mote_expr_builder *builder, mote_op op, const mote_expr *a);
const mote_expr *mote_expr_op2(mote_expr_builder *builder, mote_op op, const mote_expr *a,
                               const mote_expr *b);
const mote_expr *mote_expr_op3(mote_expr_builder *builder, mote_op op, const mote_expr *a,
                               const mote_expr *b, const mote_expr *c);

const mote_expr *mote_expr_leaf(mote_expr_builder *builder, mote_op op, uint32_t index,
                                uint32_t reads);

/* Rewrites what reads the clock so that it stays precise in float. */
const mote_expr *mote_expr_lower(mote_expr_builder *builder, const mote_expr *node,
                                 mote_expr_target target);

/* How far a value has gone when its time has gone `t`, in 0..1, of the way. Not for a step. */
const mote_expr *mote_expr_ease_share(mote_expr_builder *builder, const mote_expr_ease *ease,
                                      const mote_expr *t);

/* The nearest rate that makes a whole number of repeats in `cycle` seconds, if that is within a
 * third of it. Else, and for a cycle of 0, the rate itself. */
double mote_looping_rate(double rate, double cycle);

/* Whether a curve of `life` can be drawn as a few lines without losing precision. */
bool mote_curve_lines(const mote_curve *curve, mote_lines *lines);

static inline bool mote_expr_varies(const mote_expr *node) {
  return (node->reads & MOTE_READS_PARTICLE) != 0;
}

static inline bool mote_expr_on_surface(const mote_expr *node) {
  return node && (node->reads & MOTE_READS_SURFACE) != 0;
}

#endif
