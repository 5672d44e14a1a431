/* Works out what over-life expressions read. */
#include "sim/kernels/common.h"

#define READS_THREE(first) (7u * MOTE_READS(first))

static void bind_birth_inputs(const mote_pass *pass, const mote_block *block,
                              mote_scratch *scratch) {
  const mote_emitter_plan *plan = pass->plan;
  mote_varyings *varyings = &scratch->varyings;
  varyings->seed = (const uint32_t *)(void *)mote_floats(plan, block, MOTE_SEED);
  varyings->input[MOTE_INPUT_BIRTH_OFFSET] = scratch->zeros;
  varyings->input[MOTE_INPUT_INDEX] = mote_floats(plan, block, MOTE_INDEX);
  varyings->input[MOTE_INPUT_BURST_INDEX] = mote_floats(plan, block, MOTE_BURST_INDEX);
  varyings->input[MOTE_INPUT_BURST_COUNT] = mote_floats(plan, block, MOTE_BURST_COUNT);
  varyings->input[MOTE_INPUT_BURST_RAND] = mote_floats(plan, block, MOTE_BURST_RAND);
  for (int i = 0; i < pass->def->var_count; i++) {
    varyings->vars[i] = mote_floats(plan, block, MOTE_VAR + i);
  }
}

static void bind_age(const mote_pass *pass, const mote_block *block, mote_column_term older,
                     bool freeze, mote_scratch *scratch) {
  const float *ages = mote_basic(block, MOTE_AGE);
  const float *stuck = freeze ? mote_floats(pass->plan, block, MOTE_STUCK_AGE) : NULL;
  mote_column_term lifetimes = column_term(pass->plan, block, MOTE_LIFETIME, scratch);
  bool brief = pass->state->has_brief;
  int count = block->count;
  wf dt = wf_set(pass->dt);
  EACH_VECTOR(i, count) {
    wf age = wf_max(wf_add(wf_load(ages + i), term_load(older, i)), wf_set(0));
    wf lifetime = term_load(lifetimes, i);
    age = stuck ? wf_min(age, wf_load(stuck + i)) : age;
    wf life = wf_min(wf_div(age, lifetime), wf_set(1));
    if (brief) {
      /* What is over within a step is shown in its prime, not faded out. */
      life = wf_select(wf_lt(lifetime, wf_set(1)), wf_min(life, wf_set(0.5f)), life);
    }
    wf_store(scratch->age + i, wf_mul(age, dt));
    wf_store(scratch->life + i, life);
  }
  scratch->varyings.input[MOTE_INPUT_AGE] = scratch->age;
  scratch->varyings.input[MOTE_INPUT_LIFE] = scratch->life;
}

static void bind_motion(const mote_pass *pass, const mote_block *block, triple position,
                        mote_scratch *scratch) {
  mote_frame room, inverse = mote_frame_inverse(mote_block_frame(pass, block, &room));
  triple velocities = triple_in_basic(block, MOTE_VX);
  EACH_VECTOR(i, block->count) {
    wv velocity = wv_frame_vector(&inverse, triple_load(velocities, i));
    wv_store(scratch->place, i, wv_frame_point(&inverse, triple_load(position, i)));
    wv_store(scratch->motion, i, velocity);
    wf_store(scratch->speed + i, wv_length(velocity));
  }
  for (int axis = 0; axis < 3; axis++) {
    scratch->varyings.input[MOTE_INPUT_X + axis] = scratch->place[axis];
    scratch->varyings.input[MOTE_INPUT_VX + axis] = scratch->motion[axis];
  }
  scratch->varyings.input[MOTE_INPUT_SPEED] = scratch->speed;
}

void bind_inputs(const mote_pass *pass, const mote_block *block, uint32_t reads, triple position,
                 mote_column_term older, bool freeze, mote_scratch *scratch) {
  if (reads & MOTE_READS_PARTICLE & (MOTE_READS(MOTE_INPUT_AGE) - 1u)) {
    bind_birth_inputs(pass, block, scratch);
  }
  if (reads & (MOTE_READS(MOTE_INPUT_AGE) | MOTE_READS(MOTE_INPUT_LIFE))) {
    bind_age(pass, block, older, freeze, scratch);
  }
  if (reads &
      (READS_THREE(MOTE_INPUT_X) | READS_THREE(MOTE_INPUT_VX) | MOTE_READS(MOTE_INPUT_SPEED))) {
    bind_motion(pass, block, position, scratch);
  }
}
