#include "fixture.h"

const probe *probe_at(int index) {
#if defined(MOTE_X86_64)
  const probe *all[] = {&probe_scalar, &probe_sse2, mote_has_avx2() ? &probe_avx2 : NULL, NULL};
#elif defined(MOTE_ARM64)
  const probe *all[] = {&probe_scalar, &probe_neon, NULL};
#else
  const probe *all[] = {&probe_scalar, NULL};
#endif
  return all[index];
}

uint32_t bits_of(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static const char *const names[] = {"heat", "target", "tint", "phase", "bound", NULL};

static const char *name_at(void *user, int index) {
  (void)user;
  return names[index];
}

static bool resolve(void *user, const char *name, mote_expr_symbol *symbol) {
  fixture *f = user;
  static const int part_counts[] = {1, 3, 4};
  for (int param = 0; param < 3; param++) {
    if (strcmp(name, names[param]) == 0) {
      symbol->part_count = part_counts[param];
      for (int part = 0; part < symbol->part_count; part++) {
        symbol->part[part] = mote_expr_param(&f->builder, param, part);
      }
      return true;
    }
  }
  bool is_var = strcmp(name, "phase") == 0;
  *symbol = (mote_expr_symbol){{is_var ? mote_expr_var(&f->builder, 2) : f->bound}, 1, NULL};
  return is_var || strcmp(name, "bound") == 0;
}

/* Whole numbers scaled by powers of two, so that every processor makes the same particles. */
static void make_particles(fixture *f) {
  for (uint32_t i = 0; i < MOTE_BLOCK_SIZE; i++) {
    uint32_t seed = f->seed[i] = mote_hash_mix(5, i);
    for (uint32_t input = 0; input < MOTE_INPUT_COUNT; input++) {
      /* The pinned noise depends on these draws, so an input added since 1.0 takes no number. */
      float draw = mote_random(seed, mote_hash_mix(6, input - (input > MOTE_INPUT_CYCLE)));
      f->input[input][i] = input >= MOTE_INPUT_X && input <= MOTE_INPUT_VZ ? 8 * draw - 4 : draw;
    }
    f->input[MOTE_INPUT_INDEX][i] = (float)i;
    f->input[MOTE_INPUT_BIRTH_OFFSET][i] /= -64;
    f->phase[i] = 256 * mote_random(seed, 7);
  }
  f->input[MOTE_INPUT_LIFE][0] = 0;
  f->input[MOTE_INPUT_LIFE][1] = 1;
  f->input[MOTE_INPUT_LIFE][2] = 0.5f;
}

fixture *fixture_start(void) {
  static fixture f;
  mote_arena_destroy(&f.scratch);
  mote_arena_destroy(&f.output);
  f = (fixture){.builder = {.scratch = &f.scratch, .output = &f.output},
                .scope = {MOTE_ALLOW_LIFE, FIXTURE_SALT, &f, resolve, name_at},
                .params = {0.75f, 0, 0, 0, 1, 2, 3, 0, 0.125f, 0.25f, 0.5f, 1},
                .uniforms = {f.params, 2.5, 0.25, 3, 0.625, 0}};
  make_particles(&f);
  return &f;
}

const mote_expr *fixture_parse(fixture *f, const char *text) {
  return mote_expr_parse(&f->builder, text, &f->scope, &f->error);
}

mote_value fixture_compile(fixture *f, const char *text, bool at_birth) {
  const mote_expr *node = fixture_parse(f, text);
  if (!node) {
    fail_msg("%s: %s", text, f->error.message);
  }
  mote_value value;
  require(mote_expr_compile(&f->builder, node, -INFINITY, INFINITY, at_birth, &value));
  return value;
}

mote_value fixture_compile_node(fixture *f, const mote_expr *node, double low, double high) {
  mote_value value;
  require(mote_expr_compile(&f->builder, node, low, high, false, &value));
  return value;
}

const float *fixture_run(fixture *f, const mote_value *value, int count) {
  static mote_expr_scratch scratch;
  /* A column that `reads` leaves out stays NULL. */
  mote_varyings varyings = {.seed = value->reads & MOTE_READS(MOTE_INPUT_SEED) ? f->seed : NULL};
  varyings.vars[2] = value->reads & MOTE_READS(MOTE_INPUT_VARS) ? f->phase : NULL;
  for (int input = 0; input < MOTE_INPUT_COUNT; input++) {
    varyings.input[input] = value->reads & MOTE_READS(input) ? f->input[input] : NULL;
  }
  float results[3][MOTE_BLOCK_SIZE];
  mote_float_mode mode = mote_float_mode_enter();
  for (int width = 0; probe_at(width); width++) {
    probe_at(width)->block(value, &f->uniforms, &varyings, count, results[width], &scratch);
    assert_memory_equal(results[width], results[0], (size_t)count * sizeof(float));
    memcpy(f->out, results[width], (size_t)count * sizeof(float));
  }
  double low, high;
  mote_value_bounds(value, f->params, &low, &high);
  mote_float_mode_leave(mode);
  for (int i = 0; i < count; i++) {
    if (!(f->out[i] >= (float)low && f->out[i] <= (float)high)) {
      fail_msg("%.9g is outside the bounds %.9g to %.9g", f->out[i], low, high);
    }
  }
  return f->out;
}
