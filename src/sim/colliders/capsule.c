#include "sim/kernels/collider.h"
#include "sim/sweep.h"

typedef struct capsule {
  mote_value3 from, to;
  mote_value radius;
} capsule;

static const mote_field rows[] = {
    {MOTE_COLLIDER_ROW(capsule, from, VECTOR), MOTE_PLACE, .help = "The centre of one round end."},
    {MOTE_COLLIDER_ROW(capsule, to, VECTOR), MOTE_PLACE, .initial = {0, 1, 0},
     .help = "The centre of the other."},
    {MOTE_COLLIDER_ROW(capsule, radius, NUMBER), MOTE_LENGTH, .initial = {0.5},
     .help = "How far its surface is from the line between them."},
};

/* To a flat emitter it is its own outline, at whatever depth it lies. */
static mote_vec3 end_at(const mote_placing *at, const mote_value3 *value) {
  mote_vec3 point = placing_point(at, value);
  mote_vec3 flat = mote_flat_normal(at->pass);
  return mote_v3_along(point, flat, mote_v3_dot(mote_v3_sub(at->pass->frame->origin, point), flat));
}

static void place(const mote_placing *at, mote_placed_collider *placed) {
  const capsule *own = at->own;
  placed->center = end_at(at, &own->from);
  placed->axis[0] = mote_v3_sub(end_at(at, &own->to), placed->center);
  placed->axis[1] = mote_v3_unit(placed->axis[0], mote_v3(0, 1, 0));
  placed->half[0] =
      at->scale * (float)mote_value_uniform(&own->radius, at->uniforms) + placed->margin;
  placed->half[1] = mote_v3_length(placed->axis[0]);
}

/* The path must come near the endless line, and reach between the two ends. */
static inline wm may_meet(const mote_placed_collider *collider, wv from, wv to) {
  float reach = collider->half[0] * 1.001f + 1e-5f * (1 + collider->half[1]);
  wv axis = wv_set(collider->axis[1]);
  from = wv_sub(from, wv_set(collider->center));
  to = wv_sub(to, wv_set(collider->center));
  wf start = wv_dot(from, axis);
  wf end = wv_dot(to, axis);
  wf aside = squared_distance_to_path(wv_set(mote_v3(0, 0, 0)), wv_along(from, axis, wf_neg(start)),
                                      wv_along(to, axis, wf_neg(end)));
  return wm_and(wf_lt(aside, wf_set(reach * reach)),
                wm_and(wf_gt(wf_max(start, end), wf_set(-reach)),
                       wf_lt(wf_min(start, end), wf_set(collider->half[1] + reach))));
}

static void find_near(const mote_placed_collider *collider, const mote_block *block,
                      mote_scratch *scratch) {
  mark_near(collider, block, scratch, may_meet);
}

static void outline(const mote_pen *pen, const void *given) {
  const capsule *own = given;
  mote_vec3 from = mote_pen_place(pen, &own->from);
  mote_vec3 ends[2] = {from, mote_pen_place(pen, &own->to)};
  mote_frame to_round = mote_frame_inverse(&pen->round);
  mote_vec3 axis =
      mote_v3_unit(mote_frame_vector(&to_round, mote_v3_sub(ends[1], from)), mote_v3(0, 1, 0));
  mote_vec3 u = mote_v3_unit(mote_v3_cross(axis, mote_v3(0, 0, 1)), mote_v3(1, 0, 0));
  mote_vec3 across[2] = {mote_frame_vector(&pen->round, u),
                         mote_frame_vector(&pen->round, mote_v3_cross(axis, u))};
  axis = mote_frame_vector(&pen->round, axis);
  float radius = mote_pen_measure(pen, (mote_grip){MOTE_GRIP_LENGTH, &own->radius,
                                                   .from = mote_v3_mix(from, ends[1], 0.5f),
                                                   .u = across[0], .v = across[1]});
  for (int end = 0; end < 2; end++) {
    float sign = end ? 1.0f : -1.0f;
    mote_pen_arc(pen, ends[end], across[0], across[1], radius, 360);
    for (int i = 0; i < 2; i++) {
      mote_pen_arc(pen, ends[end], across[i], mote_v3_scale(axis, sign), radius, 180);
      mote_pen_line(pen, mote_v3_along(ends[0], across[i], sign * radius),
                    mote_v3_along(ends[1], across[i], sign * radius));
    }
  }
}

MOTE_COLLIDER(capsule, "A solid rod with round ends, such as a limb or a trunk.", MOTE_KEYS(rows),
              .place = place, .kernel = find_near, .meet = mote_meet_capsule, .has_creases = true,
              .cost = 1, .outline = outline);
