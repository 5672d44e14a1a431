#include "sim/values.h"

#include <string.h>

enum { FIRST_INPUT = MOTE_INPUT_INDEX, INPUT_COUNT = MOTE_INPUT_COUNT - FIRST_INPUT };
enum { AGE = MOTE_INPUT_AGE - FIRST_INPUT, AGE_REST = MOTE_INPUT_AGE_REST - FIRST_INPUT };

mote_uniforms mote_drawn_uniforms(const mote_pass *pass) {
  mote_uniforms uniforms = pass->node->uniforms;
  uniforms.time -= (double)pass->lag / pass->instance->effect->step_rate;
  uniforms.cycle = pass->instance->cycle;
  return uniforms;
}

bool mote_read_numbers(const mote_pass *pass, const mote_surface *surface, float *numbers) {
  const mote_shader_code *code = mote_shader_code_of(surface->material.shader);
  if (!code || !code->numbers_change) {
    return false;
  }
  mote_frame to_emitter = mote_identity_frame;
  if (code->first_frame_number >= 0) {
    mote_pose pose = pass->placed ? *pass->placed
                                  : mote_drawn_pose(pass->world, pass->instance, pass->def->node);
    pose.frame.origin = mote_to_host(pass->instance, pose.frame.origin);
    to_emitter = mote_frame_inverse(&pose.frame);
  }
  mote_shader_read_numbers(code, &pass->node->uniforms, &to_emitter, pass->node->scale, numbers);
  return true;
}

/* A stored age coarsens over hours, and a long seek skips it. The step of the birth does neither.
 */
double mote_drawn_age(const mote_pass *pass, const mote_block *block, int i) {
  double steps = mote_basic(block, MOTE_AGE)[i];
  if (mote_keeps(pass->plan, MOTE_BIRTH_STEP)) {
    uint32_t birth = mote_integers(pass->plan, block, MOTE_BIRTH_STEP)[i];
    steps = (double)((uint32_t)pass->instance->step - birth) +
            mote_kept(pass->plan, block, MOTE_FIRST_AGE)[i];
  }
  return fmax(steps - pass->lag, 0) / pass->instance->effect->step_rate;
}

static void write_age(double age, float *whole, float *rest) {
  *whole = (float)age;
  *rest = (float)(age - *whole);
}

static void bind_exact_age(const mote_pass *pass, const mote_block *block, mote_scratch *scratch,
                           mote_varyings *varyings) {
  float *ages = scratch->temporary[1], *rests = scratch->temporary[2];
  for (int i = 0; i < block->count; i++) {
    write_age(mote_drawn_age(pass, block, i), &ages[i], &rests[i]);
  }
  varyings->input[MOTE_INPUT_AGE] = ages;
  varyings->input[MOTE_INPUT_AGE_REST] = rests;
}

const float *mote_block_value(const mote_pass *pass, const mote_block *block, int index,
                              mote_scratch *scratch) {
  const mote_value *value = &mote_shader_code_of(pass->def->surface.material.shader)->values[index];
  mote_uniforms uniforms = mote_drawn_uniforms(pass);
  mote_varyings varyings = scratch->varyings;
  varyings.input[MOTE_INPUT_AGE_REST] = scratch->zeros;
  if (value->reads & MOTE_READS(MOTE_INPUT_AGE) && mote_keeps(pass->plan, MOTE_BIRTH_STEP)) {
    bind_exact_age(pass, block, scratch, &varyings);
  }
  return pass->world->kernels->value(value, &uniforms, &varyings, block->count,
                                     scratch->temporary[0], &scratch->expr);
}

void mote_write_values(const mote_pass *pass, const mote_block *block, mote_scratch *scratch,
                       float *rows) {
  const mote_surface *surface = &pass->def->surface;
  size_t stride = mote_value_stride(surface);
  for (int index = 0; index < (int)stride; index++) {
    const float *column = index < surface->material.shader->value_count
                              ? mote_block_value(pass, block, index, scratch)
                              : scratch->zeros;
    for (size_t i = 0; i < (size_t)block->count; i++) {
      rows[i * stride + (size_t)index] = column[i];
    }
  }
}

/* Interval arithmetic gives no limit for some expressions that have one. The plain mesh then says
 * roughly where the surface is. */
static float or_else(double bound, float guess, bool *guessed) {
  *guessed |= !(fabs(bound) < 1e9);
  return fabs(bound) < 1e9 ? (float)bound : guess;
}

mote_mesh_extent mote_block_mesh_extent(const mote_pass *pass, const mote_block *block) {
  const mote_surface *surface = &pass->def->surface;
  const mote_shader_code *code = mote_shader_code_of(surface->material.shader);
  float own_numbers[MOTE_MAX_SHADER_NUMBERS], least[MOTE_MAX_SHADER_VALUES],
      most[MOTE_MAX_SHADER_VALUES];
  const float *numbers =
      mote_read_numbers(pass, surface, own_numbers) ? own_numbers : surface->material.numbers;
  for (int index = 0; index < code->shader.value_count; index++) {
    const float *column = mote_block_value(pass, block, index, pass->scratch);
    least[index] = most[index] = column[0];
    for (int i = 1; i < block->count; i++) {
      least[index] = mote_minf(column[i], least[index]);
      most[index] = mote_maxf(column[i], most[index]);
    }
  }
  double low[3] = {0}, high[3] = {0};
  float guess = 2 * pass->plan->mesh_radius;
  mote_shader_bounds(&code->shape, numbers, least, most, low, high);
  bool guessed = false;
  float ends[2][3];
  for (int i = 0; i < 3; i++) {
    ends[0][i] = or_else(low[i], -guess, &guessed);
    ends[1][i] = or_else(high[i], guess, &guessed);
  }
  low[0] = high[0] = 0;
  mote_shader_bounds(&code->displace, numbers, least, most, low, high);
  float displacement = or_else(fmax(-low[0], high[0]), guess, &guessed);
  return (mote_mesh_extent){mote_v3(ends[0][0], ends[0][1], ends[0][2]),
                            mote_v3(ends[1][0], ends[1][1], ends[1][2]), displacement, guessed};
}

int mote_kept_input_count(const mote_emitter *emitter) {
  uint32_t reads = mote_value_reads(&emitter->trail->surface) & ~MOTE_READS(MOTE_INPUT_SEED);
  /* An even number keeps the records after it aligned. */
  return reads & MOTE_READS_PARTICLE ? (INPUT_COUNT + emitter->var_count + 1) / 2 * 2 : 0;
}

void mote_keep_inputs(const mote_pass *pass, const mote_block *block, int i, float *kept) {
  const mote_varyings *varyings = &pass->scratch->varyings;
  uint32_t reads = mote_value_reads(&pass->def->trail->surface) & ~MOTE_READS(MOTE_INPUT_AGE_REST);
  for (int n = 0; n < INPUT_COUNT; n++) {
    kept[n] = reads & MOTE_READS(FIRST_INPUT + n) ? varyings->input[FIRST_INPUT + n][i] : 0;
  }
  for (int n = 0; n < pass->def->var_count; n++) {
    kept[INPUT_COUNT + n] = reads & MOTE_READS(MOTE_INPUT_VARS) ? varyings->vars[n][i] : 0;
  }
  if (mote_keeps(pass->plan, MOTE_BIRTH_STEP)) {
    write_age(mote_drawn_age(pass, block, i), &kept[AGE], &kept[AGE_REST]);
  }
}

void mote_write_trail_values(const mote_pass *pass, const float *kept, uint32_t seed, float later,
                             float *row) {
  enum { LANES = 8 }; /* kernels read whole vectors */
  const mote_surface *surface = &pass->def->trail->surface;
  const mote_shader_code *code = mote_shader_code_of(surface->material.shader);
  float inputs[INPUT_COUNT + MOTE_MAX_VARS][LANES] = {{0}}, result[LANES];
  uint32_t seeds[LANES] = {seed};
  mote_varyings varyings = {.seed = seeds};
  for (int n = 0; n < INPUT_COUNT + pass->def->var_count; n++) {
    inputs[n][0] = pass->state->trails.input_count ? kept[n] : 0;
    *(n < INPUT_COUNT ? &varyings.input[FIRST_INPUT + n] : &varyings.vars[n - INPUT_COUNT]) =
        inputs[n];
  }
  write_age(fmax((double)*inputs[AGE] + *inputs[AGE_REST] + later, 0), inputs[AGE],
            inputs[AGE_REST]);
  mote_uniforms uniforms = mote_drawn_uniforms(pass);
  memset(row, 0, mote_value_stride(surface) * sizeof *row);
  for (int index = MOTE_STRIP_VALUES; index < code->shader.value_count; index++) {
    row[index] = *pass->world->kernels->value(&code->values[index], &uniforms, &varyings, 1, result,
                                              &pass->scratch->expr);
  }
}
