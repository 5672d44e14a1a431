#include "viewer/handles/drag.h"

#include "viewer/handles/motion.h"

#define DEGREES (180 / MOTE_PI)
#define EDGE_ON 0.15f          /* a ring of which less is seen is dragged along its edge */
#define DOUBLING_POINTS 90.0f  /* of a drag from the middle of the scale tool */
#define FINEST_SNAP_POINTS 6.0 /* where the step suits the zoom */

static double power_of_ten_below(double value) { return pow(10, floor(log10(value))); }

static mote_vec3 in_key_space(const mote_drag *drag, mote_vec3 vector) {
  mote_frame inverse = mote_frame_inverse(&drag->handle.subject->frame);
  return mote_frame_vector(&inverse, vector);
}

/* How much of a key's lengths one point of the picture is, at the least. */
static double point_length(const mote_drag *drag) {
  const mote_vec3 *axis = drag->handle.subject->frame.axis;
  float scale = mote_maxf(mote_maxf(mote_v3_length(axis[0]), mote_v3_length(axis[1])),
                          mote_v3_length(axis[2]));
  return fmin(fmax(mote_lens_metres(&drag->lens, drag->handle.origin) / scale, 1e-6), 1e6);
}

/* ---- Reading the pointer ---- */

static bool read_line(const mote_drag *drag, mote_point point, float *along) {
  return mote_lens_on_line(&drag->lens, point, drag->handle.origin, drag->handle.u, along);
}

/* In multiples of u and v, which need not be square. */
static bool read_plane(const mote_drag *drag, mote_point point, float along[2]) {
  const mote_handle *handle = &drag->handle;
  mote_vec3 u = mote_v3_unit(handle->u, mote_v3_axis(0));
  mote_vec3 v = mote_v3_unit(handle->v, mote_v3_axis(1));
  mote_frame plane = {{u, v, mote_v3_cross(u, v)}, handle->origin};
  mote_vec3 found;
  if (!mote_lens_on_plane(&drag->lens, point, plane.origin, plane.axis[2], &found)) {
    return false;
  }
  plane = mote_frame_inverse(&plane);
  found = mote_frame_vector(&plane, mote_v3_sub(found, handle->origin));
  along[0] = found.x / mote_v3_length(handle->u);
  along[1] = found.y / mote_v3_length(handle->v);
  return isfinite(along[0] + along[1]);
}

static void follow_line(mote_drag *drag) {
  float first;
  float now;
  if (read_line(drag, drag->pressed, &first) && read_line(drag, drag->pointer, &now)) {
    drag->along[0] = now - first;
  }
}

static void follow_plane(mote_drag *drag) {
  float first[2];
  float now[2];
  if (read_plane(drag, drag->pressed, first) && read_plane(drag, drag->pointer, now)) {
    drag->along[0] = now[0] - first[0];
    drag->along[1] = now[1] - first[1];
  }
}

static bool is_edge_on(const mote_drag *drag) {
  const mote_handle *handle = &drag->handle;
  mote_vec3 normal = mote_v3_unit(mote_v3_cross(handle->u, handle->v), mote_v3_axis(2));
  return fabsf(mote_v3_dot(normal, mote_lens_facing(&drag->lens, handle->origin))) < EDGE_ON;
}

double mote_drag_first_angle(const mote_drag *drag) {
  const mote_handle *handle = &drag->handle;
  mote_vec3 facing = mote_lens_facing(&drag->lens, handle->origin);
  float along[2] = {mote_v3_dot(facing, handle->u), mote_v3_dot(facing, handle->v)};
  if (!is_edge_on(drag)) {
    read_plane(drag, drag->pressed, along);
  }
  return atan2f(along[1], along[0]) * DEGREES;
}

/* Seen from its edge, a ring is rolled: its near side goes with the pointer. */
static void follow_circle(mote_drag *drag) {
  const mote_handle *handle = &drag->handle;
  double first = mote_drag_first_angle(drag);
  float along[2];
  if (is_edge_on(drag)) {
    mote_vec3 onward = mote_v3_sub(mote_handle_round(handle, (float)first + 90), handle->origin);
    mote_point slope = mote_lens_slope(&drag->lens, handle->origin, onward);
    drag->angle = DEGREES *
                  ((drag->pointer.x - drag->pressed.x) * slope.x +
                   (drag->pointer.y - drag->pressed.y) * slope.y) /
                  fmaxf(slope.x * slope.x + slope.y * slope.y, 1);
  } else if (read_plane(drag, drag->pointer, along)) {
    drag->angle += remainder(atan2f(along[1], along[0]) * DEGREES - first - drag->angle, 360);
  }
}

/* ---- Each kind of handle ---- */

/* Along an axis of the key, the place lands on a multiple of the step. Else the distance does. */
static void move(mote_drag *drag, mote_motion motion, double snap) {
  const mote_handle *handle = &drag->handle;
  const mote_subject *subject = handle->subject;
  const mote_subject_key *place = mote_subject_key_of(subject, MOTE_GRIP_PLACE);
  mote_vec3 start = mote_v3_add(subject->pivot, mote_v3_sub(place->grip.now, place->grip.from));
  double by[3] = {0};
  unsigned parts = 0;
  unsigned landing = 0;
  for (int i = 0; i < (handle->kind == MOTE_HANDLE_MOVE_AXIS ? 1 : 2); i++) {
    mote_vec3 way = in_key_space(drag, i ? handle->v : handle->u);
    unsigned along = mote_parts_along(way);
    bool lands = handle->kind == MOTE_HANDLE_MOVE_FREE || !(along & (along - 1));
    double amount =
        lands ? drag->along[i] : mote_snapped(drag->along[i], snap / mote_v3_length(way));
    parts |= along;
    landing |= lands ? along : 0;
    for (int part = 0; part < 3; part++) {
      by[part] += along >> part & 1 ? mote_v3_part(way, part) * amount : 0;
    }
  }
  for (int part = 0; part < 3; part++) {
    double from = mote_v3_part(start, part);
    by[part] = landing >> part & 1 ? mote_snapped(from + by[part], snap) - from : by[part];
  }
  mote_motion_shift(motion, by, parts);
  mote_vec3 gone =
      mote_frame_vector(&subject->frame, mote_v3((float)by[0], (float)by[1], (float)by[2]));
  drag->at = mote_v3_add(handle->origin, gone);
  for (size_t i = 0; i < drag->other_count; i++) {
    mote_frame inverse = mote_frame_inverse(&drag->others[i]->frame);
    mote_vec3 way = mote_frame_vector(&inverse, gone);
    motion.subject = drag->others[i];
    mote_motion_shift(motion, (const double[]){way.x, way.y, way.z},
                      mote_parts_along(mote_frame_vector(&inverse, handle->u)) |
                          mote_parts_along(mote_frame_vector(&inverse, handle->v)));
  }
}

/* From `u` toward `v`, which are in the world. Both go into the key's space, and not the axis,
 * because a mirror reverses that. */
static double turn_one(mote_motion motion, mote_vec3 u, mote_vec3 v, double degrees, double snap) {
  mote_frame square = mote_frame_squared(&motion.subject->frame);
  square = mote_frame_inverse(&square);
  u = mote_frame_vector(&square, mote_v3_unit(u, mote_v3_axis(0)));
  v = mote_frame_vector(&square, mote_v3_unit(v, mote_v3_axis(1)));
  return mote_motion_turn(motion, mote_v3_unit(mote_v3_cross(u, v), mote_v3_axis(2)), degrees,
                          snap);
}

static void turn(mote_drag *drag, mote_motion motion, mote_vec3 u, mote_vec3 v, double snap) {
  double degrees = snap > 0 ? drag->angle : mote_snapped(drag->angle, drag->fine ? 0.1 : 1);
  drag->amount = turn_one(motion, u, v, degrees, snap);
  for (size_t i = 0; i < drag->other_count; i++) {
    motion.subject = drag->others[i];
    turn_one(motion, u, v, drag->amount, 0);
  }
}

/* As if the pointer rolled a ball of the gizmo's size. */
static void tumble(mote_drag *drag, mote_motion motion, double snap) {
  mote_vec3 way = mote_v3(drag->pointer.x - drag->pressed.x, drag->pressed.y - drag->pointer.y, 0);
  drag->angle = mote_v3_length(way) / MOTE_GIZMO_SIZE * DEGREES;
  way = mote_v3_unit(way, mote_v3(1, 1, 0));
  turn(drag, motion, drag->lens.eye.axis[2], mote_frame_vector(&drag->lens.eye, way), snap);
}

static void scale(mote_drag *drag, mote_motion motion, double snap) {
  float first;
  double factor = exp2f((drag->pointer.x - drag->pressed.x + drag->pressed.y - drag->pointer.y) /
                        DOUBLING_POINTS);
  if (drag->handle.kind == MOTE_HANDLE_SCALE_AXES) {
    follow_line(drag);
    factor = read_line(drag, drag->pressed, &first) && first > 0 ? 1 + drag->along[0] / first : 1;
  }
  drag->amount = mote_motion_scale(motion, drag->handle.parts, factor, snap);
  drag->at = mote_v3_mix(drag->handle.origin, drag->handle.at, (float)drag->amount);
  for (size_t i = 0; i < drag->other_count; i++) {
    motion.subject = drag->others[i];
    mote_motion_scale(motion, drag->handle.parts, drag->amount, 0);
  }
}

static void set_number(mote_drag *drag, double number, double step) {
  mote_rewrite_key(&drag->rewrite, drag->handle.key, (mote_wish){{number}, 1, step, false});
}

/* A parked knob gives the length at which it is seen, from the first move on. */
static void stretch(mote_drag *drag, double step, double snap, bool has_moved) {
  const mote_handle *handle = &drag->handle;
  const mote_grip *grip = &handle->key->grip;
  follow_line(drag);
  double length = grip->now.x;
  if (handle->parked && has_moved) {
    length = mote_v3_length(mote_v3_sub(handle->at, handle->origin)) / mote_v3_length(handle->u);
  }
  length = fmax(mote_snapped(length + drag->along[0], snap), grip->least);
  length = grip->most > 0 ? fmin(length, grip->most) : length;
  set_number(drag, length, step);
  drag->at = mote_v3_along(handle->origin, handle->u, (float)length);
}

static void push_face(mote_drag *drag, mote_motion motion, double snap) {
  const mote_handle *handle = &drag->handle;
  int side = mote_v3_dot(handle->u, handle->subject->frame.axis[handle->axis]) < 0 ? -1 : 1;
  follow_line(drag);
  double gone = mote_motion_face(motion, handle->key, handle->axis, side, drag->along[0], snap);
  drag->at = mote_v3_along(handle->at, handle->u, (float)gone);
}

static void open_angle(mote_drag *drag, double snap) {
  const mote_subject_key *key = drag->handle.key;
  double min;
  double max;
  mote_field_limits(key->field, &min, &max);
  follow_circle(drag);
  double degrees = fmin(fmax(mote_snapped(key->grip.now.x + drag->angle, snap), min), max);
  set_number(drag, degrees, drag->fine ? 0.1 : 1);
  drag->at = mote_handle_round(&drag->handle, (float)degrees);
}

/* The tip keeps to a ball round the arrow's foot, on the side where it began. */
static mote_vec3 arm_on_ball(const mote_drag *drag, mote_point point) {
  const mote_handle *handle = &drag->handle;
  mote_sight sight = mote_lens_sight(&drag->lens, point);
  mote_vec3 from = mote_v3_sub(sight.from, handle->origin);
  mote_vec3 nearest = mote_v3_along(from, sight.along, -mote_v3_dot(from, sight.along));
  float room = mote_v3_dot(handle->u, handle->u) - mote_v3_dot(nearest, nearest);
  bool behind = mote_v3_dot(handle->u, mote_lens_facing(&drag->lens, handle->at)) < 0;
  return mote_v3_along(nearest, sight.along, sqrtf(mote_maxf(room, 0)) * (behind ? 1.0f : -1.0f));
}

/* Its rise and its heading each land on a step. */
static mote_vec3 snapped_direction(mote_vec3 way, double snap) {
  double rise = mote_snapped(atan2f(way.y, hypotf(way.x, way.z)), snap / DEGREES);
  double heading = mote_snapped(atan2f(way.z, way.x), snap / DEGREES);
  return mote_v3((float)(cos(rise) * cos(heading)), (float)sin(rise),
                 (float)(cos(rise) * sin(heading)));
}

static void aim(mote_drag *drag, mote_motion motion, double snap, bool has_moved) {
  const mote_handle *handle = &drag->handle;
  const mote_frame *frame = &handle->subject->frame;
  mote_point point = {handle->tip.x + drag->pointer.x - drag->pressed.x,
                      handle->tip.y + drag->pointer.y - drag->pressed.y};
  mote_vec3 way = has_moved ? in_key_space(drag, arm_on_ball(drag, point)) : handle->key->grip.now;
  bool flat = handle->subject->flat;
  way.z = flat ? handle->key->grip.now.z : way.z;
  way = snapped_direction(way, snap);
  mote_motion_aim(motion, handle->key, way, flat ? 3 : 7);
  drag->at = mote_v3_along(handle->origin, mote_v3_unit(mote_frame_vector(frame, way), way),
                           mote_v3_length(handle->u));
}

/* The tip follows the pointer across the picture, and twice the arrow is twice the speed. */
static void throw_arrow(mote_drag *drag, double snap) {
  const mote_handle *handle = &drag->handle;
  const mote_frame *frame = &handle->subject->frame;
  const mote_vec3 *plane = handle->subject->flat ? frame->axis : drag->lens.eye.axis;
  mote_vec3 now = handle->key->grip.now;
  float seconds = mote_v3_length(handle->u) / mote_v3_length(mote_frame_vector(frame, now));
  mote_vec3 normal = mote_v3_unit(mote_v3_cross(plane[0], plane[1]), mote_v3_axis(2));
  mote_vec3 first;
  mote_vec3 last;
  if (mote_lens_on_plane(&drag->lens, drag->pressed, handle->at, normal, &first) &&
      mote_lens_on_plane(&drag->lens, drag->pointer, handle->at, normal, &last)) {
    drag->at = mote_v3_add(handle->at, mote_v3_sub(last, first));
  }
  mote_vec3 wanted =
      mote_v3_along(now, in_key_space(drag, mote_v3_sub(drag->at, handle->at)), 1 / seconds);
  double step =
      power_of_ten_below(3 * point_length(drag) / seconds * (drag->fine ? MOTE_FINE_SHARE : 1));
  mote_wish wish = {.parts = mote_parts_along(in_key_space(drag, plane[0])) |
                             mote_parts_along(in_key_space(drag, plane[1])),
                    .step = snap > 0 ? fmin(step, snap / 20) : step};
  for (int part = 0; part < 3; part++) {
    wish.numbers[part] = mote_snapped(mote_v3_part(wanted, part), snap);
  }
  mote_rewrite_key(&drag->rewrite, handle->key, wish);
}

static void work_out(mote_drag *drag, mote_snap snap) {
  bool has_moved = drag->pointer.x != drag->pressed.x || drag->pointer.y != drag->pressed.y;
  snap = has_moved ? snap : (mote_snap){0};
  /* A step of up to three points: any finer would only be noise in the file. */
  double step = power_of_ten_below(3 * point_length(drag) * (drag->fine ? MOTE_FINE_SHARE : 1));
  if (snap.metres < 0) {
    snap.metres = 10 * power_of_ten_below(FINEST_SNAP_POINTS * point_length(drag));
  }
  step = snap.metres > 0 ? fmin(step, snap.metres / 20) : step;
  mote_motion motion = {&drag->rewrite, drag->handle.subject, step};
  mote_rewrite_clear(&drag->rewrite);
  switch (drag->handle.kind) {
  case MOTE_HANDLE_MOVE_AXIS: follow_line(drag), move(drag, motion, snap.metres); break;
  case MOTE_HANDLE_MOVE_PLANE:
  case MOTE_HANDLE_MOVE_FREE: follow_plane(drag), move(drag, motion, snap.metres); break;
  case MOTE_HANDLE_TURN_AXIS:
    follow_circle(drag), turn(drag, motion, drag->handle.u, drag->handle.v, snap.degrees);
    break;
  case MOTE_HANDLE_TURN_FREE: tumble(drag, motion, snap.degrees); break;
  case MOTE_HANDLE_SCALE_AXES:
  case MOTE_HANDLE_SCALE_ALL: scale(drag, motion, snap.factor); break;
  case MOTE_HANDLE_LENGTH: stretch(drag, step, snap.metres, has_moved); break;
  case MOTE_HANDLE_FACE: push_face(drag, motion, snap.metres); break;
  case MOTE_HANDLE_ANGLE: open_angle(drag, snap.degrees); break;
  case MOTE_HANDLE_DIRECTION: aim(drag, motion, snap.degrees, has_moved); break;
  case MOTE_HANDLE_VELOCITY: throw_arrow(drag, snap.metres); break;
  }
}

void mote_drag_begin(mote_drag *drag, const mote_handle *handle, const mote_lens *lens,
                     const mote_item *root, mote_point pointer) {
  *drag = (mote_drag){.handle = *handle,
                      .lens = *lens,
                      .pressed = pointer,
                      .last = pointer,
                      .pointer = pointer,
                      .rewrite = {.root = root},
                      .at = handle->at};
  work_out(drag, (mote_snap){0});
}

void mote_drag_bring(mote_drag *drag, const mote_subject *const *others, size_t count) {
  drag->others = others;
  drag->other_count = count;
  work_out(drag, (mote_snap){0});
}

void mote_drag_follow(mote_drag *drag, mote_point pointer, bool fine, mote_snap snap) {
  float share = fine ? MOTE_FINE_SHARE : 1;
  drag->pointer.x += (pointer.x - drag->last.x) * share;
  drag->pointer.y += (pointer.y - drag->last.y) * share;
  drag->last = pointer;
  drag->fine |= fine;
  work_out(drag, snap);
}

void mote_drag_end(mote_drag *drag) { mote_rewrite_clear(&drag->rewrite); }
