/* Where particles are seen and how they seem to move: between steps, with offsets, in the world. */
#include "sim/kernels/force.h"
#include "sim/kernels/rows.h"

/* Adds the offsets of `older` steps from now, times `factor`. */
static void add_offsets(const mote_pass *pass, const mote_block *block, float older, float factor,
                        mote_lanes *sum, mote_scratch *scratch) {
  int count = block->count;
  bind_inputs(pass, block, pass->plan->offset_reads, triple_in_basic(block, MOTE_X),
              (mote_column_term){scratch->ones, older}, true, scratch);
  if (!mote_value3_is(&pass->def->offset_over_life, 0)) {
    mote_uniforms uniforms = pass->node->uniforms;
    uniforms.time += older * pass->dt;
    vector_term offset =
        value3_term(&pass->def->offset_over_life, &uniforms, count, scratch->temporary, scratch);
    mote_frame room;
    const mote_frame *frame = mote_block_frame(pass, block, &room);
    EACH_VECTOR(i, count) {
      wv added = wv_frame_vector(frame, vector_term_load(&offset, i));
      wv_store(sum, i, wv_along(wv_load(sum, i), added, wf_set(factor)));
    }
  }
  apply_forces(MOTE_SHIFT, (mote_acting){.pass = pass,
                                         .block = block,
                                         .scratch = scratch,
                                         .count = count,
                                         .weight = factor,
                                         .position = triple_of(sum)});
}

/* The velocity with all that carries a particle, into the scratch. */
static void find_drifting_velocity(const mote_pass *pass, const mote_block *block,
                                   mote_scratch *scratch) {
  const mote_emitter_plan *plan = pass->plan;
  triple positions = triple_in_basic(block, MOTE_X);
  triple velocities = triple_in_basic(block, MOTE_VX);
  mote_column_term stuck = column_term(plan, block, MOTE_STUCK_AGE, scratch);
  int count = block->count;
  bind_inputs(pass, block, plan->drift_reads, positions,
              (mote_column_term){scratch->ones, -pass->lag}, false, scratch);
  mote_column_term pace =
      value_term(&pass->def->speed_over_life, &pass->node->uniforms, count, scratch->pace, scratch);
  EACH_VECTOR(i, count) { wv_store(scratch->velocity, i, triple_load(positions, i)); }
  /* Backwards, so that the path between steps meets the last one. */
  drift_particles(pass, block, triple_of(scratch->velocity),
                  (mote_column_term){scratch->ones, -pass->dt}, pace, scratch);
  EACH_VECTOR(i, count) {
    wv carried = wv_sub(triple_load(positions, i), wv_load(scratch->velocity, i));
    wv velocity = wv_along(wv_scale(triple_load(velocities, i), term_load(pace, i)), carried,
                           wf_set(1 / pass->dt));
    wv_store(scratch->velocity, i,
             wv_select(wf_lt(term_load(stuck, i), wf_set(INFINITY)), wv_zero(), velocity));
  }
}

static void go_back(const mote_pass *pass, const mote_block *block, triple velocities,
                    mote_scratch *scratch) {
  triple positions = triple_in_basic(block, MOTE_X);
  const float *ages = mote_basic(block, MOTE_AGE);
  mote_column_term contacts = column_term(pass->plan, block, MOTE_CONTACT_AGE, scratch);
  rewinding rewind = rewinding_of(pass);
  int count = block->count;
  EACH_VECTOR(i, count) {
    wv_store(scratch->position, i,
             rewound(&rewind, triple_load(positions, i), triple_load(velocities, i),
                     wf_load(ages + i), term_load(contacts, i)));
  }
}

static triple in_scratch(triple from, int count, mote_lanes *to) {
  EACH_VECTOR(i, from.first == to[0] ? 0 : count) { wv_store(to, i, triple_load(from, i)); }
  return triple_of(to);
}

static triple in_world(triple from, int count, const mote_frame *frame, mote_lanes *to) {
  EACH_VECTOR(i, count) { wv_store(to, i, wv_frame_point(frame, triple_load(from, i))); }
  return triple_of(to);
}

/* The grid is the world's, so it need not have a corner at the instance's base. */
static triple on_grid(const mote_pass *pass, triple from, int count, float cell, mote_lanes *to) {
  mote_vec3 origin = mote_space_origin(pass->world, pass->instance, MOTE_SPACE_WORLD, 0);
  wv corner = wv_set(mote_v3(fmodf(origin.x, cell), fmodf(origin.y, cell), fmodf(origin.z, cell)));
  EACH_VECTOR(i, count) {
    wv cells = wv_along(wv_set(mote_v3(0.5f, 0.5f, 0.5f)), wv_sub(triple_load(from, i), corner),
                        wf_set(1 / cell));
    wv_store(to, i,
             wv_along(corner, (wv){wf_floor(cells.x), wf_floor(cells.y), wf_floor(cells.z)},
                      wf_set(cell)));
  }
  return triple_of(to);
}

static triple with_speed_of_offsets(const mote_pass *pass, const mote_block *block,
                                    triple velocities, mote_scratch *scratch) {
  const float glimpse = 0.25f; /* steps over which an offset's speed is measured */
  float per_second = 1 / (glimpse * pass->dt);
  velocities = in_scratch(velocities, block->count, scratch->velocity);
  add_offsets(pass, block, glimpse - pass->lag, per_second, scratch->velocity, scratch);
  add_offsets(pass, block, -pass->lag, -per_second, scratch->velocity, scratch);
  return velocities;
}

void remember_heading(const mote_pass *pass, mote_block *block, mote_scratch *scratch) {
  triple velocities = triple_in_basic(block, MOTE_VX);
  triple headings = triple_in(pass->plan, block, MOTE_HEADING_X);
  if (pass->plan->drifts) {
    find_drifting_velocity(pass, block, scratch);
    velocities = triple_of(scratch->velocity);
  }
  if (pass->plan->has_offset) {
    velocities = with_speed_of_offsets(pass, block, velocities, scratch);
  }
  int count = block->count;
  EACH_VECTOR(i, count) {
    wv velocity = triple_load(velocities, i);
    triple_store(headings, i, wv_select(is_at_rest(velocity), triple_load(headings, i), velocity));
  }
}

void locate_particles(const mote_pass *pass, const mote_block *block, bool with_velocity,
                      mote_scratch *scratch, mote_appearance *look) {
  MOTE_ASSERT(!block->behind);
  MOTE_ASSERT(pass->lag >= -1 && pass->lag <= 1);
  triple positions = triple_in_basic(block, MOTE_X);
  triple velocities = triple_in_basic(block, MOTE_VX);
  int count = block->count;
  if (pass->plan->drifts && (with_velocity || pass->lag != 0)) {
    find_drifting_velocity(pass, block, scratch);
    velocities = triple_of(scratch->velocity);
  }
  if (pass->lag != 0) {
    go_back(pass, block, velocities, scratch);
    positions = triple_of(scratch->position);
  }
  if (pass->plan->has_offset) {
    positions = in_scratch(positions, count, scratch->position);
    add_offsets(pass, block, -pass->lag, 1, scratch->position, scratch);
  }
  if (pass->plan->has_offset && with_velocity) {
    velocities = with_speed_of_offsets(pass, block, velocities, scratch);
  }
  if (pass->placed) {
    mote_frame turn = pass->placed->frame;
    turn.origin = mote_v3(0, 0, 0);
    positions = in_world(positions, count, &pass->placed->frame, scratch->position);
    velocities = in_world(velocities, with_velocity ? count : 0, &turn, scratch->velocity);
  }
  float cell =
      (float)mote_value_uniform(&pass->def->snap, &pass->node->uniforms) * pass->node->scale;
  if (cell > 1e-6f) {
    positions = on_grid(pass, positions, count, cell, scratch->position);
  }
  for (int axis = 0; axis < 3; axis++) {
    look->position[axis] = positions.first + axis * positions.stride;
    look->velocity[axis] = velocities.first + axis * velocities.stride;
  }
}
