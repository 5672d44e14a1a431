#include "sim/kernels/collider.h"

typedef struct sphere {
  mote_value3 center;
  mote_value radius;
} sphere;

static const mote_field rows[] = {
    {MOTE_SOLID_CENTER_ROW(sphere)},
    {MOTE_COLLIDER_ROW(sphere, radius, NUMBER), MOTE_LENGTH, .initial = {0.5},
     .help = "The ball's radius."},
};

/* The first of `half` is the radius. */
static void place(const mote_placing *at, mote_placed_collider *placed) {
  const sphere *own = at->own;
  placed->center = placing_point(at, &own->center);
  placed->half[0] =
      at->scale * (float)mote_value_uniform(&own->radius, at->uniforms) + placed->margin;
}

static inline wm may_meet(const mote_placed_collider *collider, wv from, wv to) {
  float reach = collider->half[0] * 1.001f;
  return wf_lt(squared_distance_to_path(wv_set(collider->center), from, to), wf_set(reach * reach));
}

static void find_near(const mote_placed_collider *collider, const mote_block *block,
                      mote_scratch *scratch) {
  mark_near(collider, block, scratch, may_meet);
}

static mote_contact meet(const mote_pass *pass, const mote_placed_collider *collider,
                         const mote_sweep *sweep) {
  (void)pass;
  float radius = collider->half[0];
  mote_vec3 offset = mote_v3_sub(sweep->from, collider->center);
  mote_vec3 path = mote_v3_sub(sweep->to, sweep->from);
  float outside = mote_v3_dot(offset, offset) - radius * radius;
  float closing = -mote_v3_dot(offset, path);
  float fraction = 0;
  if (outside > 0) {
    float discriminant = closing * closing - mote_v3_dot(path, path) * outside;
    if (closing <= 0 || discriminant < 0 ||
        (fraction = outside / (closing + sqrtf(discriminant))) > 1) {
      return MOTE_MISS;
    }
  } else if (closing <= 0 && mote_v3_length(mote_v3_add(offset, path)) >= radius) {
    return MOTE_MISS;
  }
  mote_vec3 normal = mote_v3_unit(mote_v3_along(offset, path, fraction), mote_v3(0, 1, 0));
  return (mote_contact){collider, fraction, mote_v3_along(collider->center, normal, radius),
                        normal};
}

static void outline(const mote_pen *pen, const void *given) {
  const sphere *own = given;
  mote_pen_ball(pen, mote_pen_place(pen, &own->center), &own->radius);
}

MOTE_COLLIDER(sphere, "A solid ball.", MOTE_KEYS(rows), .place = place, .kernel = find_near,
              .meet = meet, .cost = 1, .outline = outline);
