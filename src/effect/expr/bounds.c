/* Runs a program on intervals. */
#include "base/maths.h"
#include "effect/expr/shader.h"

#include <math.h>

typedef struct interval {
  double low, high;
  bool may_be_nan;
} interval;

static const interval anything = {-(double)INFINITY, (double)INFINITY, true};
static const interval unit = {0, 1, false};

static interval point(double x) { return mote_is_nan(x) ? anything : (interval){x, x, false}; }
static double magnitude(interval a) { return fmax(-a.low, a.high); }
static bool is_finite(interval a) { return mote_is_finite(magnitude(a)); }
static bool holds_zero(interval a) { return a.low <= 0 && a.high >= 0; }

static interval hull(interval a, interval b) {
  return (interval){fmin(a.low, b.low), fmax(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

/* Allows for the error of a function that is not exactly rounded. */
static interval widened(interval a) {
  a.low = a.low * (a.low > 0 ? 0.9999 : 1.0001) - 1e-30;
  a.high = a.high * (a.high > 0 ? 1.0001 : 0.9999) + 1e-30;
  return a;
}

static interval in_float(interval a) {
  return (interval){(float)a.low, (float)a.high, a.may_be_nan};
}

/* For an operation that is monotonic in each argument. */
static interval corners(mote_op op, interval a, interval b) {
  interval result = {(double)INFINITY, -(double)INFINITY, a.may_be_nan || b.may_be_nan};
  for (int i = 0; i < 4; i++) {
    double x = mote_op_apply(op, NULL, i & 1 ? a.high : a.low, i & 2 ? b.high : b.low, 0);
    result = hull(result, point(x));
  }
  return result;
}

static interval absolute(interval a) {
  return (interval){holds_zero(a) ? 0 : fmin(fabs(a.low), fabs(a.high)), magnitude(a),
                    a.may_be_nan};
}

static interval product(interval a, interval b) {
  interval result = corners(MOTE_OP_MUL, a, b);
  result.may_be_nan |= !is_finite(a) || !is_finite(b);
  return result;
}

/* A NaN on the left gives the right. */
static interval extreme(mote_op op, interval a, interval b) {
  interval result = a.may_be_nan ? hull(corners(op, a, b), b) : corners(op, a, b);
  result.may_be_nan = b.may_be_nan;
  return result;
}

static interval selected(interval condition, interval a, interval b) {
  if (condition.may_be_nan || (holds_zero(condition) && condition.low != condition.high)) {
    return hull(a, b);
  }
  return holds_zero(condition) ? b : a;
}

/* A mix is linear in each argument, so its extremes are at the corners, give or take rounding. */
static interval mix_corners(interval a, interval b, interval t) {
  interval result = {(double)INFINITY, -(double)INFINITY, false};
  for (int i = 0; i < 8; i++) {
    result = hull(result, point(mote_op_apply(MOTE_OP_MIX, NULL, i & 1 ? a.high : a.low,
                                              i & 2 ? b.high : b.low, i & 4 ? t.high : t.low)));
  }
  double error = 1e-6 * (magnitude(a) + magnitude(b)) * (1 + magnitude(t)) + 1e-30;
  return (interval){result.low - error, result.high + error, result.may_be_nan};
}

static interval mixed(interval a, interval b, interval t, bool varying) {
  bool inside = !t.may_be_nan && t.low >= 0 && t.high < 1;
  if (inside && magnitude(a) < 1e37 && magnitude(b) < 1e37) {
    return hull(a, b);
  }
  interval rise = corners(MOTE_OP_SUB, b, a);
  rise = product(varying ? in_float(rise) : rise, t);
  interval result = corners(MOTE_OP_ADD, a, varying ? in_float(rise) : rise);
  /* That counts the width of `a` twice, which is far too much for an overshoot from a range. */
  if ((t.low < 0 || t.high > 1) && is_finite(result) && !result.may_be_nan) {
    interval tight = mix_corners(a, b, t);
    result.low = fmax(result.low, tight.low);
    result.high = fmin(result.high, tight.high);
  }
  return result;
}

/* Its ends, and the places between them where its slope, a s^2 + 2 b s + p1, is 0. */
static interval bezier_extremes(double p1, double p2) {
  double a = 3 * (p1 - p2) + 1, b = p2 - 2 * p1;
  double q = -(b + copysign(sqrt(fmax(b * b - a * p1, 0)), b));
  const double turns[] = {a != 0 ? q / a : 0, q != 0 ? p1 / q : 0};
  interval result = unit;
  for (int i = 0; i < 2; i++) {
    double s = mote_value_limit(turns[i], 0, 1);
    result = hull(result, point(mote_op_apply(MOTE_OP_BEZIER, NULL, s, p1, p2)));
  }
  return result;
}

/* It rises with each control value. */
static interval bezier_bounds(interval p1, interval p2) {
  interval both = hull(p1, p2);
  if (both.may_be_nan || magnitude(both) > 1e30) {
    return anything;
  }
  double error = 1e-6 * (1 + magnitude(both));
  return (interval){both.low < 0 ? bezier_extremes(p1.low, p2.low).low - error : 0,
                    bezier_extremes(p1.high, p2.high).high + error, false};
}

static interval curve_bounds(const mote_curve *curve) {
  interval result = point(curve->keys[0].value);
  for (int i = 1; i < curve->count; i++) {
    result = hull(result, point(curve->keys[i].value));
  }
  return result;
}

static interval apply(const mote_step *step, const interval args[3], bool varying) {
  interval a = args[0], b = args[1], c = args[2];
  mote_op op = step->op;
  switch (op) {
  case MOTE_OP_RANDOM: return (interval){0, 1 - 0x1p-24, false};
  case MOTE_OP_COPY:
  case MOTE_OP_NEG:
  case MOTE_OP_FLOOR:
  case MOTE_OP_SQRT:
  case MOTE_OP_ADD:
  case MOTE_OP_SUB: return corners(op, a, b);
  case MOTE_OP_EXP:
  case MOTE_OP_LOG: return widened(corners(op, a, b));
  case MOTE_OP_POW:
    return a.low >= 0 && (a.low > 0 || b.low > 0) && is_finite(b) ? widened(corners(op, a, b))
                                                                  : anything;
  case MOTE_OP_ABS: return absolute(a);
  case MOTE_OP_MUL: return product(a, b);
  case MOTE_OP_DIV: return holds_zero(b) ? anything : corners(op, a, b);
  case MOTE_OP_FRACT: return (interval){0, 1, true};
  case MOTE_OP_MOD: return hull(b, (interval){0, 0, true});
  case MOTE_OP_MIN:
  case MOTE_OP_MAX: return extreme(op, a, b);
  case MOTE_OP_SIN:
  case MOTE_OP_COS:
  case MOTE_OP_NOISE: return (interval){-1, 1, false};
  case MOTE_OP_ATAN2: return (interval){-180, 180, true};
  case MOTE_OP_CURVE: return curve_bounds(step->curve);
  case MOTE_OP_SELECT: return selected(a, b, c);
  case MOTE_OP_MIX: return mixed(a, b, c, varying);
  case MOTE_OP_BLEND: return hull(b, mixed(a, b, (interval){0, 1 - 0x1p-53, false}, varying));
  case MOTE_OP_BEZIER: return bezier_bounds(b, c);
  case MOTE_OP_PHASE: return anything;
  default: return unit;
  }
}

static interval input_bounds(uint32_t input) {
  switch (input) {
  case MOTE_INPUT_PROGRESS:
  case MOTE_INPUT_LOOP_RAND:
  case MOTE_INPUT_BURST_RAND:
  case MOTE_INPUT_LIFE: return unit;
  case MOTE_INPUT_TIME:
  case MOTE_INPUT_LOOP_INDEX:
  case MOTE_INPUT_INDEX:
  case MOTE_INPUT_BURST_INDEX:
  case MOTE_INPUT_BURST_COUNT:
  case MOTE_INPUT_AGE:
  case MOTE_INPUT_SPEED: return (interval){0, 1e30, false};
  case MOTE_INPUT_CYCLE:
  case MOTE_INPUT_AGE_REST: return point(0);
  default: return (interval){-1e30, 1e30, false};
  }
}

typedef struct machine {
  interval slots[MOTE_MAX_STEPS], registers[MOTE_MAX_REGISTERS];
  const interval *vars;
  int var_count;
} machine;

static interval operand_bounds(const machine *m, mote_operand operand) {
  switch (operand.kind) {
  case MOTE_OPERAND_SLOT: return m->slots[operand.index];
  case MOTE_OPERAND_REGISTER: return m->registers[operand.index];
  case MOTE_OPERAND_INPUT: return input_bounds(operand.index);
  case MOTE_OPERAND_VAR:
    return (int)operand.index < m->var_count ? m->vars[operand.index] : anything;
  default: return point(0);
  }
}

static interval uniform_bounds(const machine *m, const mote_step *step, const float *params) {
  switch (step->op) {
  case MOTE_OP_CONSTANT: return point(step->constant);
  case MOTE_OP_PARAM: return point(params[step->index]);
  case MOTE_OP_INPUT: return input_bounds(step->index);
  default: break;
  }
  interval args[3];
  bool known = true;
  for (int i = 0; i < 3; i++) {
    args[i] = operand_bounds(m, step->args[i]);
    known = known && args[i].low == args[i].high && !args[i].may_be_nan;
  }
  return known ? point(mote_op_apply(step->op, step->curve, args[0].low, args[1].low, args[2].low))
               : apply(step, args, false);
}

static interval varying_bounds(const machine *m, const mote_step *step) {
  interval args[3];
  for (int i = 0; i < 3; i++) {
    args[i] = in_float(operand_bounds(m, step->args[i]));
  }
  return in_float(apply(step, args, true));
}

/* An input with no limit counts as 1e30, where 0 times it is still 0. */
static double unlimited(double x) { return fabs(x) < 1e15 ? x : x * (double)INFINITY; }

static void find_bounds(const mote_value *value, const float *params, const interval *vars,
                        int var_count, double *low, double *high) {
  const mote_program *program = value->program;
  if (!program) {
    *low = *high = value->constant;
    return;
  }
  machine m;
  m.vars = vars;
  m.var_count = var_count;
  interval result = anything;
  for (int i = 0; i < program->uniform_count; i++) {
    result = m.slots[i] = uniform_bounds(&m, &program->uniform[i], params);
  }
  for (int i = 0; i < program->varying_count; i++) {
    result = m.registers[program->varying[i].target] = varying_bounds(&m, &program->varying[i]);
  }
  result = result.may_be_nan ? hull(result, point(0)) : result;
  double least = program->varying_count ? program->float_low : program->low;
  double most = program->varying_count ? program->float_high : program->high;
  *low = mote_value_limit(fmin(result.low, unlimited(result.low)), least, most);
  *high = mote_value_limit(fmax(result.high, unlimited(result.high)), least, most);
}

void mote_value_bounds(const mote_value *value, const float *params, double *low, double *high) {
  find_bounds(value, params, NULL, 0, low, high);
}

void mote_value_bounds_with_vars(const mote_value *value, const float *params,
                                 const mote_value *vars, int var_count, double *low, double *high) {
  interval known[MOTE_MAX_VARS] = {0};
  for (int i = 0; i < var_count; i++) {
    find_bounds(&vars[i], params, known, i, &known[i].low, &known[i].high);
  }
  find_bounds(value, params, known, var_count, low, high);
}

/* The sine over a range of degrees. A dome's quarter turn must not count as a whole ball. */
static interval sine_bounds(interval degrees, double shift) {
  double from = degrees.low + shift, to = degrees.high + shift;
  if (!(to - from < 360) || degrees.may_be_nan) {
    return (interval){-1, 1, false};
  }
  interval result = hull(point(mote_sin_degrees(from)), point(mote_sin_degrees(to)));
  result.high = mote_modulo(90 - from, 360) <= to - from ? 1 : result.high;
  result.low = mote_modulo(270 - from, 360) <= to - from ? -1 : result.low;
  return result;
}

/* Of a base that may be negative, as in `(u - 0.5) ^ 2`. A NaN counts as 0 in the end. */
static interval power_bounds(interval base, interval exponent) {
  interval size = absolute(base);
  if (!is_finite(exponent) || (size.low == 0 && exponent.low < 0)) {
    return anything;
  }
  interval result = widened(corners(MOTE_OP_POW, size, exponent));
  bool whole = exponent.low == exponent.high && exponent.low == floor(exponent.low);
  if (base.low < 0 && !(whole && mote_modulo(exponent.low, 2) == 0)) {
    result = (interval){-result.high, result.high, result.may_be_nan || !whole};
  }
  return result;
}

static interval root_bounds(interval a) {
  return (interval){sqrt(fmax(a.low, 0)), sqrt(fmax(a.high, 0)), a.may_be_nan || a.low < 0};
}

void mote_shader_bounds(const mote_shader_function *function, const float *numbers,
                        const float *least_values, const float *most_values, double *low,
                        double *high) {
  interval slots[MOTE_MAX_SHADER_STEPS];
  for (int i = 0; i < function->step_count; i++) {
    const mote_step *step = &function->steps[i];
    interval args[3];
    for (int n = 0; n < 3; n++) {
      args[n] = step->args[n].kind == MOTE_OPERAND_SLOT ? slots[step->args[n].index] : point(0);
    }
    switch (step->op) {
    case MOTE_OP_CONSTANT: slots[i] = point(step->constant); break;
    case MOTE_OP_NUMBER: slots[i] = point(numbers[step->index]); break;
    case MOTE_OP_VALUE:
      slots[i] = (interval){least_values[step->index], most_values[step->index], false};
      break;
    case MOTE_OP_SURFACE:
      slots[i] = step->index <= MOTE_SURFACE_FRESNEL ? unit : (interval){-1e30, 1e30, false};
      break;
    case MOTE_OP_IN_SHADER: slots[i] = args[0]; break;
    case MOTE_OP_POW: slots[i] = power_bounds(args[0], args[1]); break;
    case MOTE_OP_SQRT: slots[i] = root_bounds(args[0]); break;
    case MOTE_OP_SIN: slots[i] = sine_bounds(args[0], 0); break;
    case MOTE_OP_COS: slots[i] = sine_bounds(args[0], 90); break;
    default: slots[i] = apply(step, args, false);
    }
  }
  for (int i = 0; i < function->result_count; i++) {
    interval result = slots[function->results[i]];
    result = result.may_be_nan ? hull(result, point(0)) : result;
    low[i] = unlimited(result.low);
    high[i] = unlimited(result.high);
  }
}
