/* A compiled number. Ranges, curves, colours and expressions all become one of these. */
#ifndef MOTE_EFFECT_VALUE_H
#define MOTE_EFFECT_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* What a value may read. */
typedef enum mote_input {
  /* The same for every particle. */
  MOTE_INPUT_PARAMS,
  MOTE_INPUT_TIME,
  MOTE_INPUT_PROGRESS,
  MOTE_INPUT_LOOP_INDEX,
  MOTE_INPUT_LOOP_RAND,
  MOTE_INPUT_CYCLE,
  /* Fixed at birth. */
  MOTE_INPUT_SEED,
  MOTE_INPUT_VARS,
  MOTE_INPUT_BIRTH_OFFSET, /* seconds from the step's `time` to the exact birth; zero or less */
  MOTE_INPUT_INDEX,
  MOTE_INPUT_BURST_INDEX,
  MOTE_INPUT_BURST_COUNT,
  MOTE_INPUT_BURST_RAND,
  /* Changing through life. */
  MOTE_INPUT_AGE,
  MOTE_INPUT_LIFE,
  MOTE_INPUT_X,
  MOTE_INPUT_Y,
  MOTE_INPUT_Z,
  MOTE_INPUT_VX,
  MOTE_INPUT_VY,
  MOTE_INPUT_VZ,
  MOTE_INPUT_SPEED,
  MOTE_INPUT_AGE_REST, /* what a float `age` loses of a life that lasts for hours */
  MOTE_INPUT_COUNT
} mote_input;

#define MOTE_READS(input) (1u << (unsigned)(input))
#define MOTE_READS_UNIFORM (MOTE_READS(MOTE_INPUT_SEED) - 1u)
#define MOTE_READS_CLOCK (MOTE_READS_UNIFORM & ~MOTE_READS(MOTE_INPUT_PARAMS))
#define MOTE_READS_PARTICLE (~MOTE_READS_UNIFORM)
/* An expression that differs from point to point of a surface. Only a shader can run it. */
#define MOTE_READS_SURFACE MOTE_READS(MOTE_INPUT_COUNT)

enum { MOTE_MAX_VARS = 16, MOTE_BLOCK_SIZE = 512, MOTE_EXPR_COLUMNS = 16 };

typedef struct mote_program mote_program;

typedef struct mote_value {
  double constant;             /* the value, when there is no program */
  const mote_program *program; /* its result is never NaN, and is within the key's range */
  uint32_t reads;              /* MOTE_READS bits; zero for a constant */
} mote_value;

typedef struct mote_value3 {
  mote_value part[3];
} mote_value3;

/* sRGB and alpha, each in 0..1. */
typedef struct mote_value4 {
  mote_value part[4];
} mote_value4;

typedef struct mote_uniforms {
  const float *params; /* four for each of the effect's params */
  double time;         /* seconds */
  double progress, loop_index, loop_rand;
  double cycle; /* seconds after which a baked loop repeats, or 0 */
} mote_uniforms;

/* Columns of one block of particles. Only those that the value reads need be set. */
typedef struct mote_varyings {
  const uint32_t *seed;
  const float *vars[MOTE_MAX_VARS];
  const float *input[MOTE_INPUT_COUNT];
} mote_varyings;

/* Working memory for evaluating blocks: one for each thread. It needs no setting up. */
typedef struct mote_expr_scratch {
  float registers[MOTE_EXPR_COLUMNS * MOTE_BLOCK_SIZE];
} mote_expr_scratch;

/* Runs a program that reads nothing of a particle. */
double mote_program_uniform(const mote_program *program, const mote_uniforms *uniforms);

/* Bounds that hold for every particle at every age under these params. They may be loose. */
void mote_value_bounds(const mote_value *value, const float *params, double *low, double *high);

/* Tighter, for a value that reads an emitter's vars. */
void mote_value_bounds_with_vars(const mote_value *value, const float *params,
                                 const mote_value *vars, int var_count, double *low, double *high);

static inline double mote_value_uniform(const mote_value *value, const mote_uniforms *uniforms) {
  return value->program ? mote_program_uniform(value->program, uniforms) : value->constant;
}

static inline bool mote_value_is(const mote_value *value, double constant) {
  return !value->program && value->constant == constant;
}

static inline bool mote_value_varies(const mote_value *value) {
  return (value->reads & MOTE_READS_PARTICLE) != 0;
}

static inline uint32_t mote_value3_reads(const mote_value3 *value) {
  return value->part[0].reads | value->part[1].reads | value->part[2].reads;
}

static inline bool mote_value3_is(const mote_value3 *value, double constant) {
  return mote_value_is(&value->part[0], constant) && mote_value_is(&value->part[1], constant) &&
         mote_value_is(&value->part[2], constant);
}

#endif
