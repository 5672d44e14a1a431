/* What a collider's descriptor is written with. */
#ifndef MOTE_SIM_KERNELS_COLLIDER_H
#define MOTE_SIM_KERNELS_COLLIDER_H

#include "sim/descriptors.h"
#include "sim/kernels/common.h"

#define MOTE_COLLIDER(name, ...) MOTE_DESCRIBE(collider, name, __VA_ARGS__)
#define MOTE_COLLIDER_ROW(owner, member, kind) MOTE_ROW_IN(mote_collider, owner, member, kind)
#define MOTE_SOLID_CENTER_ROW(owner)                                                               \
  MOTE_COLLIDER_ROW(owner, center, VECTOR), MOTE_PLACE, .help = "The middle of the solid."

static inline mote_vec3 placing_point(const mote_placing *at, const mote_value3 *value) {
  return mote_frame_point(&at->frame, mote_value3_uniform(value, at->uniforms));
}

/* May say yes for a near miss, but never no for a hit. */
typedef wm near_test(const mote_placed_collider *collider, wv from, wv to);

/* The body of a collider's kernel. */
WIDE_INLINE void mark_near(const mote_placed_collider *given, const mote_block *block,
                           mote_scratch *scratch, near_test *may_meet) {
  const mote_placed_collider collider = *given; /* a copy, which the stores below cannot alias */
  triple positions = triple_in_basic(block, MOTE_X);
  uint8_t *near = scratch->near;
  int count = block->count;
  EACH_VECTOR(i, count) {
    *near++ |=
        (uint8_t)wm_bits(may_meet(&collider, wv_load(scratch->from, i), triple_load(positions, i)));
  }
}

/* For the plane through `center` whose normal is the first axis.
 * Follows the parabola, not its chord, so that a perfect bounce keeps its height. */
static inline mote_contact meet_plane(const mote_placed_collider *plane, const mote_sweep *sweep) {
  mote_vec3 normal = plane->axis[0];
  float start = mote_v3_dot(mote_v3_sub(sweep->from, plane->center), normal);
  float end = mote_v3_dot(mote_v3_sub(sweep->to, plane->center), normal);
  if (end >= 0) {
    return MOTE_MISS;
  }
  float fraction = 0;
  if (start > 0) {
    float bend = mote_v3_dot(sweep->acceleration, normal) * sweep->seconds * sweep->seconds / 2;
    float slope = end - start - bend;
    float root = sqrtf(mote_maxf(slope * slope - 4 * bend * start, 0));
    fraction =
        mote_clampf(slope > 0 ? (slope + root) / (-2 * bend) : 2 * start / (root - slope), 0, 1);
  }
  mote_vec3 point = mote_v3_mix(sweep->from, sweep->to, fraction);
  return (mote_contact){plane, fraction,
                        mote_v3_along(point, normal, -mote_mixf(start, end, fraction)), normal};
}

#endif
