/* The shapes of the eases, as nodes. docs/format.md gives the formulas. */
#include "effect/expr/node.h"

#define BACK_PULL 1.70158
#define BACK_PEAK 1.100005
#define ELASTIC_PEAK 1.3731
#define LOG_OF_2 0.6931471805599453

static const mote_expr *plus(mote_expr_builder *builder, const mote_expr *x, double number) {
  return mote_expr_add(builder, x, mote_expr_constant(builder, number));
}

static const mote_expr *times(mote_expr_builder *builder, const mote_expr *x, double number) {
  return mote_expr_mul(builder, x, mote_expr_constant(builder, number));
}

static const mote_expr *square(mote_expr_builder *builder, const mote_expr *x) {
  return mote_expr_mul(builder, x, x);
}

/* Changes no value. It tells the bounds, which could not work it out, how far the shape goes. */
static const mote_expr *up_to(mote_expr_builder *builder, const mote_expr *x, double peak) {
  x = mote_expr_max(builder, x, mote_expr_constant(builder, 0));
  return mote_expr_min(builder, x, mote_expr_constant(builder, peak));
}

static const mote_expr *back(mote_expr_builder *builder, const mote_expr *t) {
  const mote_expr *pull = plus(builder, times(builder, t, BACK_PULL + 1), -1);
  const mote_expr *past = mote_expr_mul(builder, square(builder, plus(builder, t, -1)), pull);
  return up_to(builder, plus(builder, past, 1), BACK_PEAK);
}

/* Four parabolas, each of which is the lowest during its own hop. */
static const mote_expr *bounce(mote_expr_builder *builder, const mote_expr *t) {
  static const struct {
    double middle, lowest;
  } hops[] = {{1.5, 0.75}, {2.25, 0.9375}, {2.625, 0.984375}};
  const mote_expr *u = times(builder, t, 2.75), *result = square(builder, u);
  for (int i = 0; i < 3; i++) {
    const mote_expr *hop = square(builder, plus(builder, u, -hops[i].middle));
    result = mote_expr_min(builder, result, plus(builder, hop, hops[i].lowest));
  }
  return result;
}

static const mote_expr *elastic(mote_expr_builder *builder, const mote_expr *t) {
  const mote_expr *fade = mote_expr_op1(builder, MOTE_OP_EXP, times(builder, t, -10 * LOG_OF_2));
  const mote_expr *swing = mote_expr_op1(builder, MOTE_OP_COS, times(builder, t, 1200));
  const mote_expr *left = mote_expr_mul(builder, fade, swing);
  return up_to(builder, mote_expr_sub(builder, mote_expr_constant(builder, 1), left), ELASTIC_PEAK);
}

const mote_expr *mote_expr_ease_share(mote_expr_builder *builder, const mote_expr_ease *ease,
                                      const mote_expr *t) {
  const mote_expr *const *handles = ease->handles;
  switch (ease->kind) {
  case MOTE_EASE_SMOOTH: return mote_expr_op1(builder, MOTE_OP_SMOOTH, t);
  case MOTE_EASE_IN: return square(builder, t);
  case MOTE_EASE_OUT:
    return mote_expr_mul(builder, t, mote_expr_sub(builder, mote_expr_constant(builder, 2), t));
  case MOTE_EASE_BACK: return back(builder, t);
  case MOTE_EASE_BOUNCE: return bounce(builder, t);
  case MOTE_EASE_ELASTIC: return elastic(builder, t);
  case MOTE_EASE_BEZIER:
    t = mote_expr_op3(builder, MOTE_OP_UNBEZIER, t, handles[0], handles[2]);
    return mote_expr_op3(builder, MOTE_OP_BEZIER, t, handles[1], handles[3]);
  default: return t;
  }
}
