#include "sim/kernels/collider.h"

typedef struct box {
  mote_value3 center, size;
} box;

static const mote_field rows[] = {
    {MOTE_SOLID_CENTER_ROW(box)},
    {MOTE_COLLIDER_ROW(box, size, VECTOR), MOTE_LENGTH, .initial = {1, 1, 1},
     .flags = MOTE_FIELD_LONE, .help = "The box's full extents."},
};

static void place(const mote_placing *at, mote_placed_collider *placed) {
  const box *own = at->own;
  const mote_frame identity = mote_frame_identity();
  placed->center = placing_point(at, &own->center);
  for (int i = 0; i < 3; i++) {
    float size = (float)mote_value_uniform(&own->size.part[i], at->uniforms);
    placed->axis[i] = mote_v3_unit(at->frame.axis[i], identity.axis[i]);
    placed->half[i] = mote_v3_length(at->frame.axis[i]) * size / 2 + placed->margin;
  }
}

static inline wm may_meet(const mote_placed_collider *collider, wv from, wv to) {
  wv center = wv_set(collider->center);
  wm near = wm_not(wm_none());
  for (int axis = 0; axis < 3; axis++) {
    wf start = wv_dot(wv_sub(from, center), wv_set(collider->axis[axis]));
    wf end = wv_dot(wv_sub(to, center), wv_set(collider->axis[axis]));
    wf reach = wf_set(collider->half[axis] + 1e-5f);
    near = wm_and(
        near, wm_and(wf_lt(wf_min(start, end), reach), wf_gt(wf_max(start, end), wf_neg(reach))));
  }
  return near;
}

static void find_near(const mote_placed_collider *collider, const mote_block *block,
                      mote_scratch *scratch) {
  mark_near(collider, block, scratch, may_meet);
}

static mote_contact meet(const mote_pass *pass, const mote_placed_collider *collider,
                         const mote_sweep *sweep) {
  (void)pass;
  float enter = -INFINITY;
  float leave = INFINITY;
  float shallowest = INFINITY;
  int entry_face = 0;
  int nearest_face = 0;
  float start[3];
  float move[3];
  for (int axis = 0; axis < 3; axis++) {
    start[axis] = mote_v3_dot(mote_v3_sub(sweep->from, collider->center), collider->axis[axis]);
    move[axis] = mote_v3_dot(mote_v3_sub(sweep->to, sweep->from), collider->axis[axis]);
    float depth = collider->half[axis] - fabsf(start[axis]);
    nearest_face = depth < shallowest ? axis : nearest_face;
    shallowest = mote_minf(depth, shallowest);
    if (move[axis] == 0) {
      leave = depth < 0 ? -INFINITY : leave;
      continue;
    }
    float near = (-copysignf(collider->half[axis], move[axis]) - start[axis]) / move[axis];
    entry_face = near > enter ? axis : entry_face;
    enter = mote_maxf(near, enter);
    leave =
        mote_minf((copysignf(collider->half[axis], move[axis]) - start[axis]) / move[axis], leave);
  }
  bool inside = shallowest > 0;
  int face = inside ? nearest_face : entry_face;
  if (inside ? leave <= 1 && start[face] * move[face] > 0
             : enter > leave || enter > 1 || enter < 0) {
    return MOTE_MISS;
  }
  float fraction = inside ? 0 : enter;
  float side = (inside ? start[face] >= 0 : move[face] < 0) ? 1.0f : -1.0f;
  mote_vec3 normal = mote_v3_scale(collider->axis[face], side);
  float depth = collider->half[face] - side * (start[face] + move[face] * fraction);
  return (mote_contact){collider, fraction,
                        mote_v3_along(mote_v3_mix(sweep->from, sweep->to, fraction), normal, depth),
                        normal};
}

static void outline(const mote_pen *pen, const void *given) {
  const box *own = given;
  mote_pen_box(pen, mote_pen_place(pen, &own->center), mote_pen_vector(pen, &own->size),
               &own->size);
}

MOTE_COLLIDER(box, "A solid box.", MOTE_KEYS(rows), .place = place, .kernel = find_near,
              .meet = meet, .cost = 1, .outline = outline);
