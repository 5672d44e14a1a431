#include "sim/kernels/collider.h"

typedef struct plane {
  mote_value3 point, normal;
} plane;

static const mote_field rows[] = {
    {MOTE_COLLIDER_ROW(plane, point, VECTOR), MOTE_PLACE, .help = "A point on the plane."},
    {MOTE_COLLIDER_ROW(plane, normal, VECTOR), .initial = {0, 1, 0}, MOTE_SLIDER(-1, 1),
     .flags = MOTE_FIELD_NONZERO, .help = "Points to the side where particles belong."},
};

/* The first axis is the normal. It goes through the inverse's transpose, for uneven scales. */
static void place(const mote_placing *at, mote_placed_collider *placed) {
  const plane *own = at->own;
  mote_frame inverse = mote_frame_inverse(&at->frame);
  mote_vec3 normal = mote_value3_uniform(&own->normal, at->uniforms);
  normal = mote_v3(mote_v3_dot(inverse.axis[0], normal), mote_v3_dot(inverse.axis[1], normal),
                   mote_v3_dot(inverse.axis[2], normal));
  placed->axis[0] = mote_v3_unit(normal, mote_v3(0, 1, 0));
  placed->center = mote_v3_along(placing_point(at, &own->point), placed->axis[0], placed->margin);
  /* Heights above it would be as coarse as the floats are at a point that is far away. */
  if (at->pass->instance->owner->has_base && mote_v3_length(placed->center) > 100) {
    placed->center = mote_v3_scale(placed->axis[0], mote_v3_dot(placed->center, placed->axis[0]));
  }
}

static inline wm may_meet(const mote_placed_collider *collider, wv from, wv to) {
  (void)from;
  return wf_lt(wv_dot(wv_sub(to, wv_set(collider->center)), wv_set(collider->axis[0])),
               wf_set(1e-5f));
}

static void find_near(const mote_placed_collider *collider, const mote_block *block,
                      mote_scratch *scratch) {
  mark_near(collider, block, scratch, may_meet);
}

static mote_contact meet(const mote_pass *pass, const mote_placed_collider *collider,
                         const mote_sweep *sweep) {
  (void)pass;
  return meet_plane(collider, sweep);
}

static void outline(const mote_pen *pen, const void *given) {
  const plane *own = given;
  mote_pen_plane(pen, mote_pen_place(pen, &own->point), &own->normal);
}

MOTE_COLLIDER(plane, "An endless floor or wall.", MOTE_KEYS(rows), .place = place,
              .kernel = find_near, .meet = meet, .cost = 1, .outline = outline);
