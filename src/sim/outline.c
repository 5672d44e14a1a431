#include "sim/outline.h"

#include "base/maths.h"

enum { CIRCLE_SEGMENTS = 48, PLANE_CELLS = 4 };

#define MARK_SIZE 0.08f
#define PLANE_REACH 2.0f
#define VAST 1e6

static const mote_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

float mote_pen_number(const mote_pen *pen, const mote_value *value) {
  if (!mote_value_varies(value)) {
    return (float)mote_value_uniform(value, &pen->uniforms);
  }
  double low;
  double high;
  mote_value_bounds(value, pen->uniforms.params, &low, &high);
  return (float)high;
}

mote_vec3 mote_pen_vector(const mote_pen *pen, const mote_value3 *value) {
  return mote_v3(mote_pen_number(pen, &value->part[0]), mote_pen_number(pen, &value->part[1]),
                 mote_pen_number(pen, &value->part[2]));
}

/* Bounds that reach the limit of all numbers say nothing. */
static float middle_of(const mote_pen *pen, const mote_value *value) {
  if (!mote_value_varies(value)) {
    return mote_pen_number(pen, value);
  }
  double low;
  double high;
  mote_value_bounds(value, pen->uniforms.params, &low, &high);
  return high - low < VAST ? (float)((low + high) / 2) : 0;
}

mote_vec3 mote_pen_middle(const mote_pen *pen, const mote_value3 *value) {
  return mote_v3(middle_of(pen, &value->part[0]), middle_of(pen, &value->part[1]),
                 middle_of(pen, &value->part[2]));
}

static mote_vec3 grip_vector(const mote_pen *pen, mote_grip_kind kind, const mote_value3 *value,
                             mote_vec3 from) {
  mote_grip grip = {kind, value->part, .now = mote_pen_middle(pen, value), .from = from};
  pen->grip(pen->user, &grip);
  return grip.now;
}

mote_vec3 mote_pen_place(const mote_pen *pen, const mote_value3 *value) {
  return grip_vector(pen, MOTE_GRIP_PLACE, value, mote_pen_middle(pen, value));
}

mote_vec3 mote_pen_direction(const mote_pen *pen, const mote_value3 *value, mote_vec3 from) {
  return mote_v3_unit(grip_vector(pen, MOTE_GRIP_DIRECTION, value, from), axes[1]);
}

mote_frame mote_pen_placement(const mote_pen *pen, const mote_value3 *position,
                              const mote_value3 *rotation, const mote_value3 *scale) {
  mote_vec3 at = mote_pen_place(pen, position);
  mote_vec3 turn = grip_vector(pen, MOTE_GRIP_ROTATION, rotation, at);
  return mote_frame_make(at, mote_quat_from_euler(turn.x, turn.y, turn.z),
                         grip_vector(pen, MOTE_GRIP_SCALE, scale, at));
}

float mote_pen_measure(const mote_pen *pen, mote_grip grip) {
  grip.now.x = mote_pen_number(pen, grip.value);
  pen->grip(pen->user, &grip);
  return grip.now.x;
}

void mote_pen_arc(const mote_pen *pen, mote_vec3 center, mote_vec3 u, mote_vec3 v, float radius,
                  float degrees) {
  mote_vec3 last = mote_v3_along(center, u, radius);
  for (int i = 1; i <= CIRCLE_SEGMENTS && radius > 0; i++) {
    float angle = degrees * (float)i / CIRCLE_SEGMENTS;
    mote_vec3 next = mote_v3_along(center, u, radius * (float)mote_cos_degrees(angle));
    next = mote_v3_along(next, v, radius * (float)mote_sin_degrees(angle));
    mote_pen_line(pen, last, next);
    last = next;
  }
}

void mote_pen_ball(const mote_pen *pen, mote_vec3 center, const mote_value *radius) {
  const mote_vec3 *round = pen->round.axis;
  float length = mote_pen_measure(
      pen, (mote_grip){MOTE_GRIP_LENGTH, radius, .from = center, .u = round[0], .v = round[1]});
  for (int i = 0; i < 3; i++) {
    mote_pen_arc(pen, center, round[i], round[(i + 1) % 3], length, 360);
  }
}

void mote_pen_mark(const mote_pen *pen, mote_vec3 at) {
  for (int i = 0; i < 3; i++) {
    mote_pen_line(pen, mote_v3_along(at, axes[i], -MARK_SIZE),
                  mote_v3_along(at, axes[i], MARK_SIZE));
  }
}

static mote_vec3 corner(mote_vec3 center, mote_vec3 size, int bits) {
  return mote_v3_add(center,
                     mote_v3((bits & 1 ? 0.5f : -0.5f) * size.x, (bits & 2 ? 0.5f : -0.5f) * size.y,
                             (bits & 4 ? 0.5f : -0.5f) * size.z));
}

void mote_pen_box(const mote_pen *pen, mote_vec3 center, mote_vec3 size, const mote_value3 *key) {
  if (key) {
    pen->grip(pen->user, &(mote_grip){MOTE_GRIP_BOX, key->part, .now = size, .from = center});
  }
  for (int bits = 0; bits < 8; bits++) {
    for (int axis = 1; axis < 8; axis *= 2) {
      if (!(bits & axis)) {
        mote_pen_line(pen, corner(center, size, bits), corner(center, size, bits | axis));
      }
    }
  }
}

void mote_pen_plane(const mote_pen *pen, mote_vec3 point, const mote_value3 *normal) {
  mote_vec3 up = mote_pen_direction(pen, normal, point);
  mote_vec3 u = mote_v3_unit(mote_v3_cross(up, axes[2]), axes[0]);
  mote_vec3 sides[2] = {mote_v3_scale(u, PLANE_REACH),
                        mote_v3_scale(mote_v3_cross(u, up), PLANE_REACH)};
  for (int i = 0; i < 2 * (PLANE_CELLS + 1); i++) {
    int step = i / 2;
    mote_vec3 middle = mote_v3_along(point, sides[i % 2], 2.0f * (float)step / PLANE_CELLS - 1);
    mote_pen_line(pen, mote_v3_sub(middle, sides[1 - i % 2]),
                  mote_v3_add(middle, sides[1 - i % 2]));
  }
  mote_pen_line(pen, point, mote_v3_along(point, up, PLANE_REACH / 4));
}

void mote_pen_axis(const mote_pen *pen, mote_vec3 center, const mote_value3 *direction) {
  mote_vec3 along = mote_pen_direction(pen, direction, center);
  mote_pen_line(pen, mote_v3_sub(center, along), mote_v3_add(center, along));
}
