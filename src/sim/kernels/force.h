/* What a force's descriptor is written with, and how the other kernels call on forces. */
#ifndef MOTE_SIM_KERNELS_FORCE_H
#define MOTE_SIM_KERNELS_FORCE_H

#include "sim/descriptors.h"
#include "sim/kernels/common.h"

/* One force at work on one block. The inputs that its values read are already bound. A kernel takes
 * this by value, so that its loops need not read it again after each store. */
struct mote_acting {
  const mote_pass *pass;
  const mote_block *block;
  mote_scratch *scratch;
  int count;
  float weight;                   /* MOTE_SHIFT: the factor on what is added */
  triple position;                /* MOTE_CARRY: what is moved. MOTE_SHIFT: what is added to */
  mote_column_term seconds, pace; /* MOTE_CARRY: their product is the time, which may be negative */
  const mote_placed_force *force;
  const void *own;
};

/* Calls those of the pass's forces that have a kernel for the phase, in order. */
WIDE_INLINE void apply_forces(mote_force_phase phase, mote_acting a) {
  uint32_t since = mote_flips_since(a.pass, a.block);
  mote_placed_force before;
  for (int f = 0; f < a.pass->force_count; f++) {
    a.force = &a.pass->forces[f];
    if (a.force->type->kernel[phase]) {
      if (since) {
        before = mote_force_before_flips(a.force, since);
        a.force = &before;
      }
      a.own = a.force->def->own;
      a.force->type->kernel[phase](a);
    }
  }
}

#define MOTE_FORCE(name, ...) MOTE_DESCRIBE(force, name, __VA_ARGS__)
#define MOTE_FORCE_ROW(owner, member, kind) MOTE_ROW_IN(mote_force, owner, member, kind)

#define MOTE_ACCELERATION MOTE_THROUGH_LIFE, MOTE_SLIDER(-20, 20), .unit = "m/s²"
#define MOTE_AXIS_CENTER_ROW(owner)                                                                \
  MOTE_FORCE_ROW(owner, center, VECTOR), MOTE_PLACE, .help = "A point on the axis."
/* The loader gives any force's `axis` its other default on a flat emitter. */
#define MOTE_AXIS_ROW(owner)                                                                       \
  MOTE_FORCE_ROW(owner, axis, VECTOR),                                                             \
      .initial = {0, 1, 0}, MOTE_SLIDER(-1, 1), .flags = MOTE_FIELD_NONZERO,                       \
      .default_note = "+Y; +Z when `flat`",                                                        \
      .help = "The direction of the axis that particles go round."

/* A number, a place and a unit axis that are read each step. The last two come out in the
 * emitter's space. */
WIDE_INLINE double force_number(const mote_acting *a, const mote_value *value) {
  return mote_value_uniform(value, a->force->uniforms);
}

WIDE_INLINE mote_vec3 force_point(const mote_acting *a, const mote_value3 *value) {
  return mote_frame_point(&a->force->frame, mote_value3_uniform(value, a->force->uniforms));
}

/* A mirror reverses it, so that what goes anticlockwise round it is the mirror image. */
WIDE_INLINE mote_vec3 force_axis(const mote_acting *a, const mote_value3 *value) {
  mote_vec3 direction = mote_value3_uniform(value, a->force->uniforms);
  direction = mote_v3_unit(mote_frame_vector(&a->force->frame, direction), mote_v3(0, 1, 0));
  return mote_v3_scale(direction, mote_sign_of_flips(a->force->flips));
}

/* A value that is read through life. Each one in use takes a different `room`, from 0 to 5. */
WIDE_INLINE mote_column_term force_term(const mote_acting *a, const mote_value *value, int room) {
  MOTE_ASSERT(room < (int)MOTE_COUNT_OF(a->scratch->temporary));
  return value_term(value, a->force->uniforms, a->count, a->scratch->temporary[room], a->scratch);
}

/* The same for a strength or speed, which scales with the frame that declares it. */
WIDE_INLINE mote_column_term force_length(const mote_acting *a, const mote_value *value, int room) {
  mote_column_term term = force_term(a, value, room);
  term.factor *= a->force->scale;
  return term;
}

/* MOTE_ACCELERATE reads time and places halfway through the move. */
WIDE_INLINE double middle_time(const mote_acting *a) {
  return a->force->uniforms->time - a->pass->dt / 2.0;
}

WIDE_INLINE wv middle_position(const mote_acting *a, int i) {
  return wv_load(a->scratch->middle, i);
}

WIDE_INLINE void add_acceleration(const mote_acting *a, int i, wv by) {
  wv_store(a->scratch->acceleration, i, wv_add(wv_load(a->scratch->acceleration, i), by));
}

/* From the nearest point of an axis to `p`. */
WIDE_INLINE wv off_axis(wv center, wv axis, wv p) {
  wv offset = wv_sub(p, center);
  return wv_along(offset, axis, wf_neg(wv_dot(offset, axis)));
}

#endif
