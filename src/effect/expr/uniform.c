/* Runs steps in double, for what is the same for every particle. */
#include "base/hash.h"
#include "base/maths.h"
#include "effect/expr/program.h"

#include <math.h>

static double mix(double a, double b, double t) { return (b - a) * t + a; }
static double smooth(double t) { return t * t * (3 - 2 * t); }
static double blend(double a, double b, double t) { return t >= 1 ? b : t > 0 ? mix(a, b, t) : a; }

static double ramp(double x, double from, double to) {
  return from == to ? x >= to : mote_value_limit((x - from) / (to - from), 0, 1);
}

static double bezier(double s, double p1, double p2) {
  return s * (s * s + 3 * (1 - s) * mix(p1, p2, s));
}

/* Halves the interval, then takes its chord. Newton's method would fail where the cubic is level.
 */
static double unbezier(double x, double p1, double p2) {
  double low = 0, width = 1;
  for (int i = 0; i < 24; i++) {
    width /= 2;
    low += bezier(low + width, p1, p2) < x ? width : 0;
  }
  return low + width * ramp(x, bezier(low, p1, p2), bezier(low + width, p1, p2));
}

static double curve_at(const mote_curve *curve, double x) {
  /* Rounding keeps order, so the search in float can only overshoot. */
  const mote_curve_key *key = mote_curve_find(curve, (float)x);
  while (key > curve->keys && x < key->time) {
    key--;
  }
  if (curve->ease == MOTE_EASE_STEP || key == &curve->keys[curve->count - 1]) {
    return key->value;
  }
  double t = ramp(x, key[0].time, key[1].time);
  return blend(key[0].value, key[1].value, curve->ease == MOTE_EASE_SMOOTH ? smooth(t) : t);
}

/* Value noise over the axes from `axis` down, at the lattice point `cell` of those above. */
static double noise(const double point[3], int axis, uint32_t cell) {
  if (axis < 0) {
    return (double)mote_random(cell, MOTE_NOISE_SALT) * 2 - 1;
  }
  double x = mote_is_finite(point[axis]) ? mote_modulo(point[axis], MOTE_NOISE_PERIOD) : 0;
  uint32_t below = (uint32_t)x, above = (below + 1) % MOTE_NOISE_PERIOD;
  double t = x - below;
  double low = noise(point, axis - 1, cell | below << (axis * MOTE_NOISE_BITS));
  if (t == 0) {
    return low;
  }
  double high = noise(point, axis - 1, cell | above << (axis * MOTE_NOISE_BITS));
  return mix(low, high, t * t * t * (t * (t * 6 - 15) + 10));
}

double mote_op_apply(mote_op op, const mote_curve *curve, double a, double b, double c) {
  switch (op) {
  case MOTE_OP_NEG: return -a;
  case MOTE_OP_ABS: return fabs(a);
  case MOTE_OP_FLOOR: return floor(a);
  case MOTE_OP_FRACT: return mote_modulo(a, 1);
  case MOTE_OP_SQRT: return sqrt(a);
  case MOTE_OP_EXP: return mote_exp(a);
  case MOTE_OP_LOG: return mote_log(a);
  case MOTE_OP_SIN: return mote_sin_degrees(a);
  case MOTE_OP_COS: return mote_cos_degrees(a);
  case MOTE_OP_SMOOTH: return smooth(a);
  case MOTE_OP_CURVE: return curve_at(curve, a);
  case MOTE_OP_ADD: return a + b;
  case MOTE_OP_SUB: return a - b;
  case MOTE_OP_MUL: return a * b;
  case MOTE_OP_DIV: return a / b;
  case MOTE_OP_MOD: return mote_modulo(a, b);
  case MOTE_OP_POW: return mote_pow(a, b);
  case MOTE_OP_MIN: return a < b ? a : b;
  case MOTE_OP_MAX: return a > b ? a : b;
  case MOTE_OP_ATAN2: return mote_atan2_degrees(a, b);
  case MOTE_OP_LT: return a < b;
  case MOTE_OP_LE: return a <= b;
  case MOTE_OP_EQ: return a == b;
  case MOTE_OP_NE: return a != b;
  case MOTE_OP_SELECT: return a != 0 ? b : c;
  case MOTE_OP_MIX: return mix(a, b, c);
  case MOTE_OP_BLEND: return blend(a, b, c);
  case MOTE_OP_RAMP: return ramp(a, b, c);
  case MOTE_OP_BEZIER: return bezier(a, b, c);
  case MOTE_OP_UNBEZIER: return unbezier(a, b, c);
  case MOTE_OP_NOISE: return noise((const double[3]){a, b, c}, 2, 0);
  default: return a;
  }
}

static double uniform_input(const mote_uniforms *uniforms, uint32_t input) {
  switch (input) {
  case MOTE_INPUT_TIME: return uniforms->time;
  case MOTE_INPUT_PROGRESS: return uniforms->progress;
  case MOTE_INPUT_LOOP_INDEX: return uniforms->loop_index;
  case MOTE_INPUT_CYCLE: return uniforms->cycle;
  default: return uniforms->loop_rand;
  }
}

static double slot_value(const double *slots, mote_operand operand) {
  return operand.kind == MOTE_OPERAND_SLOT ? slots[operand.index] : 0;
}

void mote_program_fill_slots(const mote_program *program, const mote_uniforms *uniforms,
                             double slots[MOTE_MAX_STEPS]) {
  for (int i = 0; i < program->uniform_count; i++) {
    const mote_step *step = &program->uniform[i];
    if (step->op == MOTE_OP_CONSTANT) {
      slots[i] = step->constant;
    } else if (step->op == MOTE_OP_PARAM) {
      slots[i] = uniforms->params[step->index];
    } else if (step->op == MOTE_OP_INPUT) {
      slots[i] = uniform_input(uniforms, step->index);
    } else {
      slots[i] = mote_op_apply(step->op, step->curve, slot_value(slots, step->args[0]),
                               slot_value(slots, step->args[1]), slot_value(slots, step->args[2]));
    }
  }
}

double mote_program_uniform(const mote_program *program, const mote_uniforms *uniforms) {
  double slots[MOTE_MAX_STEPS];
  double result = 0;
  if (program->varying_count == 0 && program->uniform_count > 0) {
    mote_program_fill_slots(program, uniforms, slots);
    result = slots[program->uniform_count - 1];
  }
  return mote_value_limit(result, program->low, program->high);
}
