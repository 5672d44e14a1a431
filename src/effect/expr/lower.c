/* After a day, a float cannot tell one frame's `time` from the next. So where a function repeats,
 * each term of its argument that reads the clock is reduced by the period while still in double.
 *
 * On a surface, `age` is such a clock too, since one shield may last for days. The same terms are
 * also the ones that must come round again when a loop is baked. */
#include "effect/expr/node.h"

#include <math.h>

enum { MAX_TERMS = 64 };

typedef struct reduction {
  mote_expr_builder *builder;
  mote_expr_target target;
  const mote_expr *period;
  int terms_left; /* shared nodes could otherwise be visited exponentially often */
} reduction;

static bool is_uniform(const mote_expr *node, mote_expr_target target) {
  return !mote_expr_varies(node) &&
         !(target != MOTE_FOR_LIFE && node->reads & MOTE_READS(MOTE_INPUT_TIME));
}

static bool reads_clock(const mote_expr *node, mote_expr_target target) {
  uint32_t clocks = MOTE_READS(MOTE_INPUT_TIME) | MOTE_READS(MOTE_INPUT_LOOP_INDEX) |
                    (target == MOTE_FOR_SURFACE ? MOTE_READS(MOTE_INPUT_AGE) : 0);
  return (node->reads & clocks) != 0;
}

/* A shader has no doubles, and a blend between two reduced terms would run through the jump. */
static bool can_reduce(const reduction *r, const mote_expr *factor) {
  return factor && !mote_expr_on_surface(factor) &&
         !(r->target == MOTE_FOR_RIBBON && mote_expr_varies(factor));
}

static const mote_expr *reduce_product(const reduction *r, const mote_expr *node,
                                       const mote_expr *factor) {
  if (!node || !can_reduce(r, factor)) {
    return mote_expr_mul(r->builder, node, factor);
  }
  if (mote_expr_varies(factor) || mote_expr_varies(node)) {
    return mote_expr_op3(r->builder, MOTE_OP_PHASE, node, factor, r->period);
  }
  return mote_expr_op2(r->builder, MOTE_OP_MOD, mote_expr_mul(r->builder, node, factor), r->period);
}

#define MOST_CHANGE (1 / 2.99)

double mote_looping_rate(double rate, double cycle) {
  double periods = rate * cycle, whole = floor(periods + 0.5);
  return fabs(whole - periods) < MOST_CHANGE * fabs(periods) ? whole / cycle : rate;
}

/* The same, as nodes. */
static const mote_expr *looping_rate(const reduction *r, const mote_expr *rate) {
  mote_expr_builder *b = r->builder;
  const mote_expr *per_rate = mote_expr_div(b, mote_expr_input(b, MOTE_INPUT_CYCLE), r->period);
  const mote_expr *periods = mote_expr_mul(b, rate, per_rate);
  const mote_expr *whole = mote_expr_floor(b, mote_expr_add(b, periods, mote_expr_literal(b, 0.5)));
  const mote_expr *change = mote_expr_op1(b, MOTE_OP_ABS, mote_expr_sub(b, whole, periods));
  const mote_expr *close =
      mote_expr_less(b, mote_expr_mul(b, change, mote_expr_literal(b, 1 / MOST_CHANGE)),
                     mote_expr_op1(b, MOTE_OP_ABS, periods));
  return mote_expr_select(b, close, mote_expr_div(b, whole, per_rate), rate);
}

static const mote_expr *reduce_input(const reduction *r, const mote_expr *clock,
                                     const mote_expr *rate) {
  mote_expr_builder *builder = r->builder;
  if (r->target != MOTE_FOR_BIRTH && can_reduce(r, rate)) {
    rate = looping_rate(r, rate);
  }
  const mote_expr *reduced = reduce_product(r, clock, rate);
  if (r->target != MOTE_FOR_BIRTH && (clock->index != MOTE_INPUT_AGE || !can_reduce(r, rate))) {
    return reduced;
  }
  mote_input rest = r->target == MOTE_FOR_BIRTH ? MOTE_INPUT_BIRTH_OFFSET : MOTE_INPUT_AGE_REST;
  return mote_expr_add(builder, reduced,
                       mote_expr_mul(builder, mote_expr_input(builder, rest), rate));
}

/* node times factor, give or take whole periods. The factor is lowered already. */
static const mote_expr *reduce(reduction *r, const mote_expr *node, const mote_expr *factor) {
  mote_expr_builder *builder = r->builder;
  const mote_expr *a = node->args[0], *b = node->args[1];
  if (!factor) {
    return NULL;
  }
  if (reads_clock(node, r->target) && r->terms_left-- > 0) {
    if (is_uniform(node, r->target)) {
      return reduce_product(r, node, factor);
    }
    if (node->op == MOTE_OP_INPUT) {
      return reduce_input(r, node, factor);
    }
    if (node->op == MOTE_OP_ADD || node->op == MOTE_OP_SUB) {
      const mote_expr *left = reduce(r, a, factor);
      return left ? mote_expr_op2(builder, node->op, left, reduce(r, b, factor)) : NULL;
    }
    if (node->op == MOTE_OP_NEG) {
      return mote_expr_op1(builder, MOTE_OP_NEG, reduce(r, a, factor));
    }
    if (node->op == MOTE_OP_MUL && !reads_clock(a, r->target)) {
      return reduce(r, b, mote_expr_mul(builder, factor, a));
    }
    if ((node->op == MOTE_OP_MUL || node->op == MOTE_OP_DIV) && !reads_clock(b, r->target)) {
      return reduce(r, a, mote_expr_op2(builder, node->op, factor, b));
    }
    if (r->target >= MOTE_FOR_SURFACE && !mote_expr_varies(node)) {
      return reduce_product(r, mote_expr_lower(builder, node, r->target), factor);
    }
  }
  return mote_expr_mul(builder, mote_expr_lower(builder, node, r->target), factor);
}

/* The period of a node in its nth argument, or NULL. */
static const mote_expr *period_of(mote_expr_builder *builder, const mote_expr *node, int n,
                                  mote_expr_target target) {
  switch (node->op) {
  case MOTE_OP_SIN:
  case MOTE_OP_COS: return mote_expr_literal(builder, 360);
  case MOTE_OP_FRACT: return mote_expr_literal(builder, 1);
  case MOTE_OP_NOISE: return mote_expr_literal(builder, MOTE_NOISE_PERIOD);
  case MOTE_OP_MOD: return n == 0 && is_uniform(node->args[1], target) ? node->args[1] : NULL;
  default: return NULL;
  }
}

static const mote_expr *lower_arguments(mote_expr_builder *builder, const mote_expr *node,
                                        mote_expr_target target) {
  mote_expr model = *node;
  int n = 0;
  for (; n < 3 && node->args[n]; n++) {
    reduction r = {builder, target, period_of(builder, node, n, target), MAX_TERMS};
    model.args[n] = r.period ? reduce(&r, node->args[n], mote_expr_literal(builder, 1))
                             : mote_expr_lower(builder, node->args[n], target);
    if (!model.args[n]) {
      return NULL;
    }
  }
  return mote_expr_make(builder, &model, n);
}

const mote_expr *mote_expr_lower(mote_expr_builder *builder, const mote_expr *node,
                                 mote_expr_target target) {
  if (!reads_clock(node, target) || is_uniform(node, target)) {
    return node;
  }
  if (node->op == MOTE_OP_INPUT) {
    return target == MOTE_FOR_BIRTH
               ? mote_expr_add(builder, node, mote_expr_input(builder, MOTE_INPUT_BIRTH_OFFSET))
               : node;
  }
  const mote_expr **lowered = &node->notes->lowered[target];
  if (!*lowered && mote_expr_spend(builder, 1)) {
    *lowered = lower_arguments(builder, node, target);
  }
  return *lowered;
}
