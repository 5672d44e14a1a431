/* Each line is an expression, in which `above` is the line before. One that compiles must stay
 * within its bounds, and give the same bits in scalar code as in wide code. */
#include "base/maths.h"
#include "sim/kernels/expr.h"

#include <stdlib.h>

enum { PARTICLES = 16 };

typedef const float *block_function(const mote_value *value, const mote_uniforms *uniforms,
                                    const mote_varyings *varyings, int count, float *out,
                                    mote_expr_scratch *scratch);
block_function mote_value_block_sse2, mote_value_block_neon;

#if defined(__x86_64__)
#define WIDE_BLOCK mote_value_block_sse2
#elif defined(__aarch64__)
#define WIDE_BLOCK mote_value_block_neon
#else
#define WIDE_BLOCK mote_value_block_scalar
#endif

typedef struct names {
  mote_expr_builder *builder;
  const mote_expr *above;
} names;

static bool resolve(void *user, const char *name, mote_expr_symbol *symbol) {
  names *known = user;
  if (strcmp(name, "above") == 0 && known->above) {
    *symbol = (mote_expr_symbol){{known->above}, 1, NULL};
    return true;
  }
  symbol->part_count = strcmp(name, "heat") == 0 ? 1 : 3;
  for (int i = 0; i < symbol->part_count; i++) {
    symbol->part[i] = mote_expr_param(known->builder, 0, i);
  }
  return symbol->part_count == 1 || strcmp(name, "target") == 0;
}

static void require(bool condition) {
  if (!condition) {
    abort();
  }
}

static void run(const mote_value *value) {
  static const float params[4] = {0.5f, -3, 1e30f, 0};
  static const float unit[PARTICLES] = {0, 1, 0.5f, 0.1f, 1e-20f, 0.99999994f, 0.25f, 0.7f};
  static const float any[PARTICLES] = {1, -1, -0.0f, 1e9f, -1e9f, 90, -7.5f, 1e-20f, 3, 0.3f};
  static const uint32_t seeds[PARTICLES] = {1, 2, 3, 4, 5, 6, 7, 0xffffffffu};
  static mote_expr_scratch scratch;
  mote_uniforms uniforms = {params, 1234.5, 0.5, 2, 0.25, 0};
  mote_varyings varyings = {.seed = seeds};
  for (int i = 0; i < MOTE_INPUT_COUNT; i++) {
    varyings.input[i] = i >= MOTE_INPUT_X && i <= MOTE_INPUT_VZ ? any : unit;
  }
  float scalar[PARTICLES], wide[PARTICLES];
  double low, high;
  mote_value_block_scalar(value, &uniforms, &varyings, PARTICLES, scalar, &scratch);
  WIDE_BLOCK(value, &uniforms, &varyings, PARTICLES, wide, &scratch);
  mote_value_bounds(value, params, &low, &high);
  for (int i = 0; i < PARTICLES; i++) {
    require(wi_from_bits(scalar[i]) == wi_from_bits(wide[i]));
    require(scalar[i] >= (float)low && scalar[i] <= (float)high);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mote_float_mode mode = mote_float_mode_enter();
  mote_arena arena = {0};
  mote_expr_builder builder = {.scratch = &arena, .output = &arena};
  names known = {&builder, NULL};
  mote_expr_scope scope = {.allowed = MOTE_ALLOW_LIFE, .user = &known, .resolve = resolve};
  char *line = size ? mote_arena_text(&arena, (const char *)data, size) : NULL;
  for (char *end; line; line = end ? end + 1 : NULL) {
    end = strchr(line, '\n');
    if (end) {
      *end = 0;
    }
    mote_expr_error error;
    mote_value value;
    known.above = mote_expr_parse(&builder, line, &scope, &error);
    require(known.above || (error.message[0] && error.offset + error.length <= strlen(line)));
    if (mote_expr_compile(&builder, known.above, -1e6, INFINITY, size % 2, &value)) {
      run(&value);
    }
  }
  mote_arena_destroy(&arena);
  mote_float_mode_leave(mode);
  return 0;
}
