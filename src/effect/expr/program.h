/* The register code that a value compiles to.
 *
 * The uniform steps run first, in double, and step n leaves its result in slot n. The varying
 * steps then run in float, each over a whole column of particles. */
#ifndef MOTE_EFFECT_EXPR_PROGRAM_H
#define MOTE_EFFECT_EXPR_PROGRAM_H

#include "base/maths.h"
#include "effect/expr/expr.h"

enum {
  MOTE_MAX_STEPS = 2048, /* of each kind */
  MOTE_MAX_REGISTERS = MOTE_EXPR_COLUMNS * MOTE_BLOCK_SIZE / 8,
  MOTE_NOISE_BITS = 10,
  MOTE_NOISE_PERIOD = 1 << MOTE_NOISE_BITS,
  MOTE_MAX_LINES = 4
};

#define MOTE_NOISE_SALT 0x6d6f7465u

typedef enum mote_op {
  MOTE_OP_CONSTANT,
  MOTE_OP_PARAM,  /* params[index] */
  MOTE_OP_INPUT,  /* index is a mote_input */
  MOTE_OP_VAR,    /* vars[index] */
  MOTE_OP_RANDOM, /* index is the salt */
  MOTE_OP_COPY,
  MOTE_OP_NEG,
  MOTE_OP_ABS,
  MOTE_OP_FLOOR,
  MOTE_OP_FRACT,
  MOTE_OP_SQRT,
  MOTE_OP_EXP,
  MOTE_OP_LOG,
  MOTE_OP_SIN,
  MOTE_OP_COS,
  MOTE_OP_SMOOTH, /* eases an `a` in 0..1 */
  MOTE_OP_CURVE,
  MOTE_OP_ADD,
  MOTE_OP_SUB,
  MOTE_OP_MUL,
  MOTE_OP_DIV,
  MOTE_OP_MOD,
  MOTE_OP_POW,
  MOTE_OP_MIN,
  MOTE_OP_MAX,
  MOTE_OP_ATAN2,
  MOTE_OP_LT,
  MOTE_OP_LE,
  MOTE_OP_EQ,
  MOTE_OP_NE,
  MOTE_OP_SELECT,
  MOTE_OP_MIX,
  MOTE_OP_BLEND,    /* a mix by a `c` in 0..1 that is exact at both ends */
  MOTE_OP_RAMP,     /* how far `a` is from `b` to `c`, in 0..1 */
  MOTE_OP_BEZIER,   /* the cubic with control values 0, `b`, `c` and 1, at an `a` in 0..1 */
  MOTE_OP_UNBEZIER, /* where in 0..1 that cubic is `a`; `b` and `c` are in 0..1, so it only rises */
  MOTE_OP_NOISE,    /* of one to three arguments */
  MOTE_OP_PHASE,    /* `a` times `b`, less a multiple of uniform `c`, all in double */
  /* Only in shaders: see effect/expr/shader.h. */
  MOTE_OP_SURFACE,   /* index is a mote_surface_input */
  MOTE_OP_NUMBER,    /* the batch's numbers[index] */
  MOTE_OP_VALUE,     /* the item's values[index] */
  MOTE_OP_FRAME,     /* an entry of the matrix into the emitter's frame; it becomes a NUMBER */
  MOTE_OP_IN_SHADER, /* a copy */
  MOTE_OP_READ,      /* four channels of a texture at (a, b), where `a` may jump by `c` */
  MOTE_OP_CHANNEL,   /* one of those four */
  MOTE_OP_WIDTH      /* how much `a` changes from one pixel to the next */
} mote_op;

/* A key of a curve of constants, with the way to the next key. */
typedef struct mote_curve_key {
  double time, value;
  float start, per_span, base, rise;
} mote_curve_key;

typedef struct mote_curve {
  const mote_curve_key *keys;
  int count;
  mote_ease ease;
  float low, high;
} mote_curve;

typedef enum mote_operand_kind {
  MOTE_OPERAND_NONE,
  MOTE_OPERAND_SLOT,
  MOTE_OPERAND_REGISTER,
  MOTE_OPERAND_INPUT,
  MOTE_OPERAND_VAR
} mote_operand_kind;

typedef struct mote_operand {
  uint16_t kind, index;
} mote_operand;

typedef struct mote_step {
  uint16_t op;
  uint16_t target; /* the register of a varying step; the last one writes the result instead */
  mote_operand args[3];
  union {
    double constant;
    uint32_t index;
    const mote_curve *curve;
  };
} mote_step;

/* A short linear curve of `life` as base + slope life, line i applying from start[i]. */
typedef struct mote_lines {
  int count;
  float start[MOTE_MAX_LINES], base[MOTE_MAX_LINES], slope[MOTE_MAX_LINES];
  float low, high;
} mote_lines;

/* The slots of a key of such a curve, when its keys are known only at run time. */
typedef struct mote_slot_key {
  uint16_t time, value;
} mote_slot_key;

struct mote_program {
  const mote_step *uniform, *varying;
  int uniform_count, varying_count;
  int chunk;               /* the particles that each register has room for */
  bool clamps;             /* false when the steps cannot give NaN or leave the range */
  bool is_range;           /* the varying steps are a draw and a mix between two slots */
  const mote_lines *lines; /* or NULL; stands for all of the steps */
  mote_slot_key slot_keys[MOTE_MAX_LINES + 1]; /* likewise, of the varying steps; last key first */
  int slot_key_count;
  double low, high;
  float float_low, float_high; /* within low..high */
};

/* Any operation from MOTE_OP_COPY to MOTE_OP_NOISE. Absent arguments are 0. */
double mote_op_apply(mote_op op, const mote_curve *curve, double a, double b, double c);

void mote_program_fill_slots(const mote_program *program, const mote_uniforms *uniforms,
                             double slots[MOTE_MAX_STEPS]);

/* False when the slot keys, as they now stand, do not make lines within the range. */
bool mote_program_lines(const mote_program *program, const double *slots, mote_lines *lines);

/* The last key that starts at or before x, or else the first. */
static inline const mote_curve_key *mote_curve_find(const mote_curve *curve, float x) {
  const mote_curve_key *key = curve->keys;
  for (int count = curve->count; count > 1; count -= count / 2) {
    key += key[count / 2].start <= x ? count / 2 : 0;
  }
  return key;
}

/* What becomes of every result. */
static inline double mote_value_limit(double x, double low, double high) {
  x = mote_is_nan(x) ? 0 : x;
  return x < low ? low : x > high ? high : x;
}

#endif
