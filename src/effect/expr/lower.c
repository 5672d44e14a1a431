/* After a day, a float cannot tell one frame's `time` from the next. So where a function repeats,
 * each term of its argument that reads the clock is reduced by the period while still in double. */
#include "effect/expr/node.h"

#define READS_CLOCK (MOTE_READS(MOTE_INPUT_TIME) | MOTE_READS(MOTE_INPUT_LOOP_INDEX))

enum { MAX_TERMS = 64 };

typedef struct reduction {
  mote_expr_builder *builder;
  bool at_birth;
  const mote_expr *period;
  int terms_left; /* shared nodes could otherwise be visited exponentially often */
} reduction;

static bool is_uniform(const mote_expr *node, bool at_birth) {
  return !mote_expr_varies(node) && !(at_birth && node->reads & MOTE_READS(MOTE_INPUT_TIME));
}

static bool reads_clock(const mote_expr *node) { return (node->reads & READS_CLOCK) != 0; }

static const mote_expr *reduce_uniform(const reduction *r, const mote_expr *node,
                                       const mote_expr *factor) {
  if (mote_expr_varies(factor)) {
    return mote_expr_op3(r->builder, MOTE_OP_PHASE, node, factor, r->period);
  }
  return mote_expr_op2(r->builder, MOTE_OP_MOD, mote_expr_mul(r->builder, node, factor), r->period);
}

/* node times factor, give or take whole periods. The factor is lowered already. */
static const mote_expr *reduce(reduction *r, const mote_expr *node, const mote_expr *factor) {
  mote_expr_builder *builder = r->builder;
  const mote_expr *a = node->args[0], *b = node->args[1];
  if (!factor) {
    return NULL;
  }
  if (reads_clock(node) && r->terms_left-- > 0) {
    if (is_uniform(node, r->at_birth)) {
      return reduce_uniform(r, node, factor);
    }
    if (node->op == MOTE_OP_INPUT) {
      const mote_expr *offset = mote_expr_input(builder, MOTE_INPUT_BIRTH_OFFSET);
      offset = mote_expr_mul(builder, offset, factor);
      return mote_expr_add(builder, reduce_uniform(r, node, factor), offset);
    }
    if (node->op == MOTE_OP_ADD || node->op == MOTE_OP_SUB) {
      const mote_expr *left = reduce(r, a, factor);
      return left ? mote_expr_op2(builder, node->op, left, reduce(r, b, factor)) : NULL;
    }
    if (node->op == MOTE_OP_NEG) {
      return mote_expr_op1(builder, MOTE_OP_NEG, reduce(r, a, factor));
    }
    if (node->op == MOTE_OP_MUL && !reads_clock(a)) {
      return reduce(r, b, mote_expr_mul(builder, factor, a));
    }
    if ((node->op == MOTE_OP_MUL || node->op == MOTE_OP_DIV) && !reads_clock(b)) {
      return reduce(r, a, mote_expr_op2(builder, node->op, factor, b));
    }
  }
  return mote_expr_mul(builder, mote_expr_lower(builder, node, r->at_birth), factor);
}

/* The period of a node in its nth argument, or NULL. */
static const mote_expr *period_of(mote_expr_builder *builder, const mote_expr *node, int n,
                                  bool at_birth) {
  switch (node->op) {
  case MOTE_OP_SIN:
  case MOTE_OP_COS: return mote_expr_constant(builder, 360);
  case MOTE_OP_FRACT: return mote_expr_constant(builder, 1);
  case MOTE_OP_NOISE: return mote_expr_constant(builder, MOTE_NOISE_PERIOD);
  case MOTE_OP_MOD: return n == 0 && is_uniform(node->args[1], at_birth) ? node->args[1] : NULL;
  default: return NULL;
  }
}

static const mote_expr *lower_arguments(mote_expr_builder *builder, const mote_expr *node,
                                        bool at_birth) {
  mote_expr model = *node;
  int n = 0;
  for (; n < 3 && node->args[n]; n++) {
    reduction r = {builder, at_birth, period_of(builder, node, n, at_birth), MAX_TERMS};
    model.args[n] = r.period ? reduce(&r, node->args[n], mote_expr_constant(builder, 1))
                             : mote_expr_lower(builder, node->args[n], at_birth);
    if (!model.args[n]) {
      return NULL;
    }
  }
  return mote_expr_make(builder, &model, n);
}

const mote_expr *mote_expr_lower(mote_expr_builder *builder, const mote_expr *node, bool at_birth) {
  if (!reads_clock(node) || is_uniform(node, at_birth)) {
    return node;
  }
  if (node->op == MOTE_OP_INPUT) {
    return mote_expr_add(builder, node, mote_expr_input(builder, MOTE_INPUT_BIRTH_OFFSET));
  }
  const mote_expr **lowered = &node->notes->lowered[at_birth];
  if (!*lowered && mote_expr_spend(builder, 1)) {
    *lowered = lower_arguments(builder, node, at_birth);
  }
  return *lowered;
}
