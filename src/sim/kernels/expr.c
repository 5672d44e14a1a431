#include "sim/kernels/expr.h"

#include "sim/kernels/expr_ops.h"

/* A column, or with a mask of zero one vector that stands for every particle. */
typedef struct source {
  const float *data;
  size_t mask;
} source;

/* One run of the varying steps, over particles `first` to `first + count`. */
typedef struct chunk {
  const double *slots;
  const mote_varyings *varyings;
  float *registers;
  size_t first, count, stride;
} chunk;

WIDE_INLINE source locate(const chunk *run, mote_operand operand, float spare[WIDE_LANES]) {
  static const float zeros[WIDE_LANES];
  if (operand.kind == MOTE_OPERAND_NONE) {
    return (source){zeros, 0};
  }
  if (operand.kind == MOTE_OPERAND_SLOT) {
    wf_store(spare, wf_set((float)run->slots[operand.index]));
    return (source){spare, 0};
  }
  if (operand.kind == MOTE_OPERAND_REGISTER) {
    return (source){run->registers + operand.index * run->stride, SIZE_MAX};
  }
  const float *const *columns =
      operand.kind == MOTE_OPERAND_INPUT ? run->varyings->input : run->varyings->vars;
  return (source){columns[operand.index] + run->first, SIZE_MAX};
}

#define ARG(from) wf_load((from).data + (i & (from).mask))
#define EACH(result)                                                                               \
  for (size_t i = 0; i < count; i += WIDE_LANES) {                                                 \
    wf_store(out + i, result);                                                                     \
  }

static void run_noise(const mote_step *step, source a, source b, source c, size_t count,
                      float *out) {
  if (step->args[1].kind == MOTE_OPERAND_NONE) {
    EACH(op_noise((const wf[3]){ARG(a)}, 1));
  } else if (step->args[2].kind == MOTE_OPERAND_NONE) {
    EACH(op_noise((const wf[3]){ARG(a), ARG(b)}, 2));
  } else {
    EACH(op_noise((const wf[3]){ARG(a), ARG(b), ARG(c)}, 3));
  }
}

WIDE_INLINE void run_step(const chunk *run, const mote_step *step, float *out) {
  float spare[3][WIDE_LANES];
  const size_t count = run->count;
  const source a = locate(run, step->args[0], spare[0]), b = locate(run, step->args[1], spare[1]),
               c = locate(run, step->args[2], spare[2]);
  switch (step->op) {
  case MOTE_OP_RANDOM: {
    const uint32_t *seeds = run->varyings->seed + run->first, salt = step->index;
    EACH(wf_random(wi_load(seeds + i), salt));
    break;
  }
  case MOTE_OP_CURVE: {
    const mote_curve curve = *step->curve;
    EACH(op_curve(&curve, ARG(a)));
    break;
  }
  case MOTE_OP_PHASE: {
    bool shared = step->args[0].kind == MOTE_OPERAND_SLOT;
    double clock = shared ? run->slots[step->args[0].index] : 1;
    double period = run->slots[step->args[2].index];
    EACH(op_phase(clock, shared ? wf_set(1) : ARG(a), ARG(b), period));
    break;
  }
  case MOTE_OP_NOISE: run_noise(step, a, b, c, count, out); break;
  case MOTE_OP_NEG: EACH(wf_neg(ARG(a))); break;
  case MOTE_OP_ABS: EACH(wf_abs(ARG(a))); break;
  case MOTE_OP_FLOOR: EACH(wf_floor(ARG(a))); break;
  case MOTE_OP_FRACT: EACH(op_fract(ARG(a))); break;
  case MOTE_OP_SQRT: EACH(wf_sqrt(ARG(a))); break;
  case MOTE_OP_EXP: EACH(wf_exp(ARG(a))); break;
  case MOTE_OP_LOG: EACH(wf_log(ARG(a))); break;
  case MOTE_OP_SIN: EACH(wf_sin_degrees(op_angle(ARG(a)))); break;
  case MOTE_OP_COS: EACH(op_cos(ARG(a))); break;
  case MOTE_OP_SMOOTH: EACH(op_smooth(ARG(a))); break;
  case MOTE_OP_ADD: EACH(wf_add(ARG(a), ARG(b))); break;
  case MOTE_OP_SUB: EACH(wf_sub(ARG(a), ARG(b))); break;
  case MOTE_OP_MUL: EACH(wf_mul(ARG(a), ARG(b))); break;
  case MOTE_OP_DIV: EACH(wf_div(ARG(a), ARG(b))); break;
  case MOTE_OP_MOD: EACH(op_modulo(ARG(a), ARG(b))); break;
  case MOTE_OP_POW: EACH(op_pow(ARG(a), ARG(b))); break;
  case MOTE_OP_MIN: EACH(wf_min(ARG(a), ARG(b))); break;
  case MOTE_OP_MAX: EACH(wf_max(ARG(a), ARG(b))); break;
  case MOTE_OP_ATAN2: EACH(wf_atan2_degrees(ARG(a), ARG(b))); break;
  case MOTE_OP_LT: EACH(op_truth(wf_lt(ARG(a), ARG(b)))); break;
  case MOTE_OP_LE: EACH(op_truth(wf_le(ARG(a), ARG(b)))); break;
  case MOTE_OP_EQ: EACH(op_truth(wf_eq(ARG(a), ARG(b)))); break;
  case MOTE_OP_NE: EACH(op_truth(wf_ne(ARG(a), ARG(b)))); break;
  case MOTE_OP_SELECT: EACH(wf_select(wf_ne(ARG(a), wf_set(0)), ARG(b), ARG(c))); break;
  case MOTE_OP_MIX: EACH(wf_mix(ARG(a), ARG(b), ARG(c))); break;
  case MOTE_OP_BLEND: EACH(op_blend(ARG(a), ARG(b), ARG(c))); break;
  case MOTE_OP_RAMP: EACH(op_ramp(ARG(a), ARG(b), ARG(c))); break;
  case MOTE_OP_BEZIER: EACH(op_bezier(ARG(a), ARG(b), ARG(c))); break;
  case MOTE_OP_UNBEZIER: EACH(op_unbezier(ARG(a), ARG(b), ARG(c))); break;
  default: EACH(ARG(a)); break;
  }
}

void WIDE_NAME(mote_operate)(const mote_step *step, float *columns, int stride, int count,
                             float *out) {
  static const mote_varyings none;
  mote_step on_columns = *step;
  for (int i = 0; i < 3; i++) {
    bool given = step->args[i].kind != MOTE_OPERAND_NONE;
    on_columns.args[i].kind = given ? MOTE_OPERAND_REGISTER : MOTE_OPERAND_NONE;
  }
  /* A shader has no draws or phases, which would read the rest of the chunk. */
  if (step->op != MOTE_OP_RANDOM && step->op != MOTE_OP_PHASE) {
    run_step(&(chunk){.varyings = &none,
                      .registers = columns,
                      .count = (size_t)count,
                      .stride = (size_t)stride},
             &on_columns, out);
  }
}

/* Adding zero also clears the sign of a zero, which may differ between widths. */
WIDE_INLINE wf limit(wf x, wf low, wf high) {
  return wf_clamp(wf_select(wf_eq(x, x), wf_add(x, wf_set(0)), wf_set(0)), low, high);
}

static void run_steps(const mote_program *program, chunk run, size_t count, float *out) {
  const mote_step *last = &program->varying[program->varying_count - 1];
  for (; run.first < count; run.first += run.stride) {
    run.count = count - run.first < run.stride ? count - run.first : run.stride;
    for (const mote_step *step = program->varying; step <= last; step++) {
      run_step(&run, step,
               step == last ? out + run.first : run.registers + step->target * run.stride);
    }
  }
  if (program->clamps) {
    wf low = wf_set(program->float_low), high = wf_set(program->float_high);
    EACH(limit(wf_load(out + i), low, high));
  }
}

static void fill(float value, size_t count, float *out) {
  wf same = wf_set(value);
  EACH(same);
}

/* Declines ends that would need the clamp. A draw is below 1, so it stays between its ends. */
WIDE_INLINE bool run_range(const mote_program *program, float a, float b, const uint32_t *seeds,
                           size_t count, float *out) {
  float low = program->float_low, high = program->float_high;
  if (!(a >= low && a <= high && b >= low && b <= high && isfinite(b - a))) {
    return false;
  }
  if (a == b) {
    fill(a, count, out);
    return true;
  }
  uint32_t salt = program->varying[0].index;
  wf base = wf_set(a), rise = wf_set(b - a);
  EACH(wf_madd(rise, wf_random(wi_load(seeds + i), salt), base));
  return true;
}

/* Most ranges are two numbers, and have no steps to run first. */
MOTE_NOINLINE static bool run_fixed_range(const mote_program *program, const uint32_t *seeds,
                                          size_t count, float *out) {
  const mote_operand *ends = program->varying[1].args;
  const mote_step *a = &program->uniform[ends[0].index], *b = &program->uniform[ends[1].index];
  return a->op == MOTE_OP_CONSTANT && b->op == MOTE_OP_CONSTANT &&
         run_range(program, (float)a->constant, (float)b->constant, seeds, count, out);
}

WIDE_INLINE bool run_slot_range(const mote_program *program, const double *slots,
                                const uint32_t *seeds, size_t count, float *out) {
  const mote_operand *ends = program->varying[1].args;
  return run_range(program, (float)slots[ends[0].index], (float)slots[ends[1].index], seeds, count,
                   out);
}

/* The copy tells the compiler that `out` cannot change the lines. */
WIDE_INLINE void run_counted_lines(const mote_lines *shared, int line_count, const float *life,
                                   size_t count, float *out) {
  const mote_lines lines = *shared;
  EACH(wide_lines(&lines, line_count, wf_load(life + i)));
}

void run_lines(const mote_lines *lines, const float *life, size_t count, float *out) {
  switch (lines->count) {
  case 1: run_counted_lines(lines, 1, life, count, out); break;
  case 2: run_counted_lines(lines, 2, life, count, out); break;
  case 3: run_counted_lines(lines, 3, life, count, out); break;
  default: run_counted_lines(lines, MOTE_MAX_LINES, life, count, out); break;
  }
}

/* Kept apart, so that the quicker paths do not pay for its stack. */
MOTE_NOINLINE static void run_program(const mote_program *program, const mote_uniforms *uniforms,
                                      const mote_varyings *varyings, size_t count, float *out,
                                      mote_expr_scratch *scratch) {
  double slots[MOTE_MAX_STEPS];
  mote_lines lines;
  mote_program_fill_slots(program, uniforms, slots);
  if (program->slot_key_count && mote_program_lines(program, slots, &lines)) {
    run_lines(&lines, varyings->input[MOTE_INPUT_LIFE], count, out);
  } else if (!program->is_range || !run_slot_range(program, slots, varyings->seed, count, out)) {
    chunk run = {slots, varyings, scratch->registers, 0, 0, (size_t)program->chunk};
    run_steps(program, run, count, out);
  }
}

const float *WIDE_NAME(mote_value_block)(const mote_value *value, const mote_uniforms *uniforms,
                                         const mote_varyings *varyings, int count, float *out,
                                         mote_expr_scratch *scratch) {
  if (!mote_value_varies(value)) {
    fill((float)mote_value_uniform(value, uniforms), (size_t)count, out);
  } else if (value->program->lines) {
    run_lines(value->program->lines, varyings->input[MOTE_INPUT_LIFE], (size_t)count, out);
  } else if (!value->program->is_range ||
             !run_fixed_range(value->program, varyings->seed, (size_t)count, out)) {
    run_program(value->program, uniforms, varyings, (size_t)count, out, scratch);
  }
  return out;
}
