#include "sim/footing.h"

#define SAME_SURFACE 1e-6f /* the square of an angle that is too small to make a crease */

/* Zero if the two are the same surface. */
static mote_vec3 crease_of(mote_vec3 a, mote_vec3 b) {
  const mote_vec3 none = {0, 0, 0};
  mote_vec3 line = mote_v3_cross(a, b);
  return mote_v3_dot(line, line) > SAME_SURFACE ? mote_v3_unit(line, none) : none;
}

/* For a way along the surface that has just been met. */
static bool is_open(const mote_footing *footing, mote_vec3 normal, mote_vec3 way) {
  float slack = -1e-5f * mote_v3_length(way);
  for (int i = 0; i < footing->count; i++) {
    mote_vec3 gap = mote_v3_sub(footing->normals[i], normal);
    if (mote_v3_dot(way, footing->normals[i]) < slack && mote_v3_dot(gap, gap) > SAME_SURFACE) {
      return false;
    }
  }
  return true;
}

static mote_vec3 part_along(mote_vec3 v, mote_vec3 line) {
  return mote_v3_scale(line, mote_v3_dot(v, line));
}

void mote_footing_add(mote_footing *footing, mote_vec3 normal, bool slides, float dt,
                      mote_sweep *sweep) {
  if (!slides) {
    footing->count = 0;
    return;
  }
  /* A climb that would turn back within a few steps is rest; it would only jitter. */
  mote_vec3 now = mote_v3_add(sweep->start_velocity, sweep->drift);
  mote_vec3 soon = mote_v3_along(now, sweep->acceleration, 3 * dt);
  if (!is_open(footing, normal, now) || !is_open(footing, normal, soon)) {
    mote_vec3 best = {0, 0, 0};
    for (int i = 0; i < footing->count; i++) {
      mote_vec3 line = crease_of(normal, footing->normals[i]);
      if (fabsf(mote_v3_dot(soon, line)) > fabsf(mote_v3_dot(soon, best)) &&
          is_open(footing, normal, part_along(soon, line))) {
        best = line;
      }
    }
    sweep->start_velocity = part_along(sweep->start_velocity, best);
    sweep->acceleration = part_along(sweep->acceleration, best);
    sweep->drift = part_along(sweep->drift, best);
  }
  MOTE_ASSERT(footing->count < MOTE_MOST_FOOTHOLDS);
  footing->normals[footing->count++] = normal;
}
