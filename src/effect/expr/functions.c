#include "effect/expr/functions.h"

static const mote_expr *build_plain(const mote_call *call) {
  mote_expr model = {.op = call->op};
  for (int i = 0; i < call->count; i++) {
    model.args[i] = call->args[i];
  }
  return mote_expr_make(call->builder, &model, call->count);
}

static const mote_expr *build_folded(const mote_call *call) {
  const mote_expr *result = call->args[0];
  for (int i = 1; i < call->count; i++) {
    result = mote_expr_op2(call->builder, call->op, result, call->args[i]);
  }
  return result;
}

static const mote_expr *build_clamp(const mote_call *call) {
  const mote_expr *raised = mote_expr_max(call->builder, call->args[0], call->args[1]);
  return mote_expr_min(call->builder, raised, call->args[2]);
}

static const mote_expr *build_smoothstep(const mote_call *call) {
  const mote_expr *const *args = call->args;
  const mote_expr *t = mote_expr_op3(call->builder, MOTE_OP_RAMP, args[2], args[0], args[1]);
  return mote_expr_op1(call->builder, MOTE_OP_SMOOTH, t);
}

static const mote_expr *build_tan(const mote_call *call) {
  const mote_expr *sine = mote_expr_op1(call->builder, MOTE_OP_SIN, call->args[0]);
  return mote_expr_div(call->builder, sine,
                       mote_expr_op1(call->builder, MOTE_OP_COS, call->args[0]));
}

static const mote_expr *build_ceil(const mote_call *call) {
  const mote_expr *negated = mote_expr_op1(call->builder, MOTE_OP_NEG, call->args[0]);
  return mote_expr_op1(call->builder, MOTE_OP_NEG, mote_expr_floor(call->builder, negated));
}

static const mote_expr *build_round(const mote_call *call) {
  const mote_expr *half = mote_expr_constant(call->builder, 0.5);
  return mote_expr_floor(call->builder, mote_expr_add(call->builder, call->args[0], half));
}

static const mote_expr *build_sign(const mote_call *call) {
  const mote_expr *zero = mote_expr_constant(call->builder, 0);
  const mote_expr *above = mote_expr_less(call->builder, zero, call->args[0]);
  return mote_expr_sub(call->builder, above, mote_expr_less(call->builder, call->args[0], zero));
}

static const mote_expr *build_curve(const mote_call *call) {
  mote_expr_key keys[MOTE_EXPR_MAX_KEYS];
  int count = call->count / 2;
  for (int i = 0; i < count; i++) {
    keys[i] = (mote_expr_key){call->args[2 * i + 1], call->args[2 * i + 2]};
  }
  return mote_expr_curve(call->builder, call->args[0], keys, count, MOTE_EASE_LINEAR);
}

static const mote_expr *build_rand(const mote_call *call) {
  const mote_expr *draw = mote_expr_random(call->builder, call->salt);
  return call->count ? mote_expr_mix(call->builder, call->args[0], call->args[1], draw) : draw;
}

const mote_function mote_functions[] = {
    {"abs", "abs(x)", 1, 1, 1, MOTE_OP_ABS, build_plain},
    {"atan2", "atan2(y, x)", 2, 2, 1, MOTE_OP_ATAN2, build_plain},
    {"ceil", "ceil(x)", 1, 1, 1, MOTE_OP_FLOOR, build_ceil},
    {"clamp", "clamp(x, low, high)", 3, 3, 1, MOTE_OP_MIN, build_clamp},
    {"cos", "cos(degrees)", 1, 1, 1, MOTE_OP_COS, build_plain},
    {"curve", "curve(x, x0, y0, x1, y1, ...), with up to 256 points", 3, 1 + 2 * MOTE_EXPR_MAX_KEYS,
     2, MOTE_OP_CURVE, build_curve},
    {"exp", "exp(x)", 1, 1, 1, MOTE_OP_EXP, build_plain},
    {"floor", "floor(x)", 1, 1, 1, MOTE_OP_FLOOR, build_plain},
    {"fract", "fract(x)", 1, 1, 1, MOTE_OP_FRACT, build_plain},
    {"log", "log(x)", 1, 1, 1, MOTE_OP_LOG, build_plain},
    {"max", "max(a, b, ...)", 2, MOTE_EXPR_MAX_LENGTH, 1, MOTE_OP_MAX, build_folded},
    {"min", "min(a, b, ...)", 2, MOTE_EXPR_MAX_LENGTH, 1, MOTE_OP_MIN, build_folded},
    {"mix", "mix(a, b, t)", 3, 3, 1, MOTE_OP_MIX, build_plain},
    {"noise", "noise(x), noise(x, y) or noise(x, y, z)", 1, 3, 1, MOTE_OP_NOISE, build_plain},
    {"pow", "pow(x, power)", 2, 2, 1, MOTE_OP_POW, build_folded},
    {"rand", "rand() or rand(low, high)", 0, 2, 2, MOTE_OP_RANDOM, build_rand},
    {"round", "round(x)", 1, 1, 1, MOTE_OP_FLOOR, build_round},
    {"sign", "sign(x)", 1, 1, 1, MOTE_OP_LT, build_sign},
    {"sin", "sin(degrees)", 1, 1, 1, MOTE_OP_SIN, build_plain},
    {"smoothstep", "smoothstep(from, to, x)", 3, 3, 1, MOTE_OP_SMOOTH, build_smoothstep},
    {"sqrt", "sqrt(x)", 1, 1, 1, MOTE_OP_SQRT, build_plain},
    {"step", "step(edge, x)", 2, 2, 1, MOTE_OP_LE, build_plain},
    {"tan", "tan(degrees)", 1, 1, 1, MOTE_OP_SIN, build_tan},
    {0}};

const mote_named_input mote_named_inputs[] = {{"time", MOTE_INPUT_TIME},
                                              {"progress", MOTE_INPUT_PROGRESS},
                                              {"loop_index", MOTE_INPUT_LOOP_INDEX},
                                              {"loop_rand", MOTE_INPUT_LOOP_RAND},
                                              {"index", MOTE_INPUT_INDEX},
                                              {"burst_index", MOTE_INPUT_BURST_INDEX},
                                              {"burst_count", MOTE_INPUT_BURST_COUNT},
                                              {"burst_rand", MOTE_INPUT_BURST_RAND},
                                              {"age", MOTE_INPUT_AGE},
                                              {"life", MOTE_INPUT_LIFE},
                                              {"x", MOTE_INPUT_X},
                                              {"y", MOTE_INPUT_Y},
                                              {"z", MOTE_INPUT_Z},
                                              {"vx", MOTE_INPUT_VX},
                                              {"vy", MOTE_INPUT_VY},
                                              {"vz", MOTE_INPUT_VZ},
                                              {"speed", MOTE_INPUT_SPEED},
                                              {0}};
