/* The code of a material, in no shading language yet.
 *
 * A material is one graph of expressions. The parts that differ from point to point of a surface
 * become the steps of a shader. Whatever those steps read of the rest is worked out on the CPU:
 * once for a batch if it reads only params ("numbers"), and else for each item ("values"). So the
 * steps hold no number that the artist wrote. */
#ifndef MOTE_EFFECT_EXPR_SHADER_H
#define MOTE_EFFECT_EXPR_SHADER_H

#include "base/vector.h"
#include "effect/expr/node.h"

enum {
  MOTE_MAX_SHADER_STEPS = 1024, /* in each function */
  MOTE_FRAME_NUMBERS = 12,      /* three rows of four */
  /* After those, the emitter's scale. It has a number of its own, so that instances that differ
   * only in their place still share a batch. */
  MOTE_FRAME_SCALE = MOTE_FRAME_NUMBERS,
  /* The strip builder writes a strip's first values itself. */
  MOTE_STRIP_ALONG = 0, /* 0 at the head and 1 at the tail */
  MOTE_STRIP_TILES = 1, /* the same, or lengths of `tile` from the head */
  MOTE_STRIP_VALUES = 2
};

/* What the renderer tells a shader about a point. */
typedef enum mote_surface_input {
  MOTE_SURFACE_U,
  MOTE_SURFACE_V,
  MOTE_SURFACE_FRESNEL,
  MOTE_SURFACE_WORLD_X,
  MOTE_SURFACE_WORLD_Y,
  MOTE_SURFACE_WORLD_Z,
  MOTE_SURFACE_SCREEN_X,
  MOTE_SURFACE_SCREEN_Y,
  MOTE_SURFACE_GAP
} mote_surface_input;

/* The index of a MOTE_OP_READ: which texture, and which of its frames. */
enum { MOTE_READ_TEXTURE = 0xff, MOTE_READ_FRAME = 1 << 8, MOTE_READ_BLENDED = 1 << 9 };

/* Step n leaves its result in slot n. A function that a material lacks has no steps. */
typedef struct mote_shader_function {
  const mote_step *steps;
  int step_count, result_count;
  uint16_t results[4];
} mote_shader_function;

typedef struct mote_shader_code {
  mote_shader shader; /* first, so that the public pointer leads here */
  mote_shader_function shape, displace, pixel;
  const mote_value *numbers, *values;
  uint32_t value_reads;
  uint32_t textures_read; /* a bit for each */
  int first_frame_number; /* or -1 */
  int scale_number;       /* or -1 */
  bool numbers_change;    /* with params or the emitter's place */
} mote_shader_code;

static inline const mote_shader_code *mote_shader_code_of(const mote_shader *shader) {
  return (const mote_shader_code *)shader;
}

/* Numbers and values are handed over in whole vectors. */
static inline int mote_shader_padded(int count) { return (count + 3) / 4 * 4; }

/* Writes a batch's numbers, padded. `to_emitter` takes the world into the emitter's frame. */
void mote_shader_read_numbers(const mote_shader_code *code, const mote_uniforms *uniforms,
                              const mote_frame *to_emitter, float scale, float *numbers);

/* Set the first three members, and for a strip the code's `value_count`; zero the rest. */
typedef struct mote_shader_compiler {
  mote_expr_builder *builder;
  mote_shader_code *code;
  mote_expr_target target;
  const mote_expr *numbers[MOTE_MAX_SHADER_NUMBERS], *values[MOTE_MAX_SHADER_VALUES];
  bool has_frame, has_scale;
} mote_shader_compiler;

const mote_expr *mote_expr_surface(mote_expr_builder *builder, mote_surface_input input);
/* The node, such that what is built on it runs in the shader. One that is used in several ways then
 * takes up one of an item's values, not several. */
const mote_expr *mote_expr_in_shader(mote_expr_builder *builder, const mote_expr *node);
/* `x >= edge`, smoothed over one pixel where x is on a surface. */
const mote_expr *mote_expr_smooth_edge(mote_expr_builder *builder, const mote_expr *edge,
                                       const mote_expr *x);

/* Compiles one function, and when all are done, the numbers and values that they read. On false,
 * the builder's `failure` says why. */
bool mote_shader_compile(mote_shader_compiler *compiler, const mote_expr *const *results, int count,
                         mote_shader_function *function);
bool mote_shader_finish(mote_shader_compiler *compiler);

/* Runs a function that reads no more of the surface than u and v. */
void mote_shader_run(const mote_shader_function *function, const float *numbers,
                     const float *values, double u, double v, double *results);

/* Bounds on a function's results anywhere on the surface, for any values within theirs. */
void mote_shader_bounds(const mote_shader_function *function, const float *numbers,
                        const float *least_values, const float *most_values, double *low,
                        double *high);

#endif
