#include "viewer/handles/gizmo.h"

/* Lengths in the picture, in points. */
#define STEM_START 13.0f
#define SQUARE_START 22.0f
#define SQUARE_END 40.0f
#define VIEW_RING 94.0f
#define ARROW_LENGTH 150.0f
#define VELOCITY_LENGTH 176.0f
#define CONE_LENGTH 126.0f
#define CLEARANCE 16.0f /* between the tip of an arrow and a knob */
#define PARKING 22.0f
#define KNOB_REACH 8.0f
#define MIDDLE_REACH 11.0f
#define LINE_REACH 6.0f

/* How much of an axis or a plane must be seen for it to be offered. */
#define LEAST_AXIS 0.2f
#define LEAST_PLANE 0.2f

typedef struct layout {
  mote_gizmo *gizmo;
  const mote_showing *showing;
  const mote_lens *lens;
  const mote_subject *subject;
  mote_handle spare; /* takes any that there is no room for */
} layout;

mote_vec3 mote_handle_round(const mote_handle *handle, float degrees) {
  float angle = degrees * (float)MOTE_PI / 180;
  return mote_v3_along(mote_v3_along(handle->origin, handle->u, cosf(angle)), handle->v,
                       sinf(angle));
}

static mote_handle *add(layout *l, mote_handle handle) {
  handle.subject = l->subject;
  bool kept =
      mote_lens_project(l->lens, handle.at, &handle.tip) && l->gizmo->count < MOTE_MOST_HANDLES;
  mote_handle *room = kept ? &l->gizmo->handles[l->gizmo->count++] : &l->spare;
  *room = handle;
  return room;
}

static void trace(const layout *l, mote_handle *handle, mote_vec3 at) {
  handle->point_count += mote_lens_project(l->lens, at, &handle->points[handle->point_count]);
}

/* The share of a direction's length that is seen. */
static float seen_share(const layout *l, mote_vec3 at, mote_vec3 direction) {
  return mote_v3_length(
      mote_v3_cross(mote_v3_unit(direction, mote_v3(0, 0, 0)), mote_lens_facing(l->lens, at)));
}

/* ---- The tools ---- */

static bool is_on_a_knob(const layout *l, mote_vec3 at) {
  mote_point point;
  mote_lens_project(l->lens, at, &point);
  for (const mote_handle *it = l->gizmo->handles; it < l->gizmo->handles + l->gizmo->count; it++) {
    if (it->key && mote_point_distance(it->tip, point) < CLEARANCE) {
      return true;
    }
  }
  for (size_t i = 0; i < l->showing->subjects->count; i++) {
    const mote_subject *it = &l->showing->subjects->items[i];
    mote_point marker;
    if (it->is_point && mote_showing_marker(l->showing, it, &marker) &&
        mote_point_distance(marker, point) < CLEARANCE) {
      return true;
    }
  }
  return false;
}

/* It reaches past any knob or point that would hide its tip. */
static void add_arrow(layout *l, mote_handle_kind kind, const mote_frame *axes, int axis) {
  mote_vec3 along = axes->axis[axis];
  float metres = mote_lens_metres(l->lens, axes->origin);
  float length = MOTE_GIZMO_SIZE;
  for (int i = 0; i < 4 && is_on_a_knob(l, mote_v3_along(axes->origin, along, length * metres));
       i++) {
    length += CLEARANCE / 2;
  }
  if (seen_share(l, axes->origin, along) > LEAST_AXIS) {
    mote_handle *handle = add(
        l, (mote_handle){kind, .axis = axis, .parts = 1u << axis, .origin = axes->origin,
                         .u = along, .at = mote_v3_along(axes->origin, along, length * metres)});
    trace(l, handle, mote_v3_along(axes->origin, along, STEM_START * metres));
    trace(l, handle, handle->at);
  }
}

static void add_square(layout *l, mote_handle_kind kind, const mote_frame *axes, int axis) {
  mote_vec3 u = axes->axis[(axis + 1) % 3];
  mote_vec3 v = axes->axis[(axis + 2) % 3];
  mote_vec3 facing = mote_lens_facing(l->lens, axes->origin);
  if (fabsf(mote_v3_dot(mote_v3_cross(u, v), facing)) < LEAST_PLANE) {
    return;
  }
  float metres = mote_lens_metres(l->lens, axes->origin);
  mote_vec3 diagonal = mote_v3_add(u, v);
  mote_handle *handle =
      add(l, (mote_handle){kind, .axis = axis, .parts = 7u & ~(1u << axis), .origin = axes->origin,
                           .u = kind == MOTE_HANDLE_MOVE_PLANE ? u : diagonal, .v = v,
                           .at = mote_v3_along(axes->origin, diagonal,
                                               (SQUARE_START + SQUARE_END) / 2 * metres)});
  for (int i = 0; i < 5; i++) {
    mote_vec3 corner =
        mote_v3_along(axes->origin, u, (i == 1 || i == 2 ? SQUARE_END : SQUARE_START) * metres);
    trace(l, handle,
          mote_v3_along(corner, v, (i == 2 || i == 3 ? SQUARE_END : SQUARE_START) * metres));
  }
}

/* Only its near half, unless it faces the eye. */
static void add_ring(layout *l, mote_vec3 origin, mote_vec3 u, mote_vec3 v, int axis, float size) {
  float radius = size * mote_lens_metres(l->lens, origin);
  mote_vec3 facing = mote_lens_facing(l->lens, origin);
  float x = mote_v3_dot(facing, u);
  float y = mote_v3_dot(facing, v);
  bool whole = axis < 0 || hypotf(x, y) < 0.45f;
  float nearest = whole ? 45 : atan2f(y, x) * 180 / (float)MOTE_PI;
  mote_handle ring = {MOTE_HANDLE_TURN_AXIS, .axis = axis, .origin = origin,
                      .u = mote_v3_scale(u, radius), .v = mote_v3_scale(v, radius)};
  ring.at = mote_handle_round(&ring, nearest + (whole ? 0.0f : 45.0f));
  mote_handle *handle = add(l, ring);
  for (int i = 0; i <= MOTE_RING_SIDES; i++) {
    float share = (float)i / MOTE_RING_SIDES - 0.5f;
    trace(l, handle, mote_handle_round(handle, nearest + share * (whole ? 360.0f : 190.0f)));
  }
}

static void add_middle(layout *l, mote_handle_kind kind, const mote_frame *axes) {
  const mote_frame *plane = l->subject->flat ? axes : &l->lens->eye;
  add(l, (mote_handle){kind, .axis = -1, .parts = l->subject->flat ? 3 : 7, .origin = axes->origin,
                       .u = plane->axis[0], .v = plane->axis[1], .at = axes->origin});
}

/* Rings need square axes. Arrows keep any slant that an uneven scale gives them. */
static mote_frame axes_of(const mote_subject *subject, mote_axes axes, bool square) {
  mote_frame outer = square ? mote_frame_squared(&subject->frame) : subject->frame;
  mote_quat turn = axes == MOTE_AXES_LOCAL ? mote_subject_rotation(subject) : mote_quat_identity();
  bool leaves_plane = subject->flat && fabsf(mote_frame_squared(&outer).axis[2].z) < 0.9999f;
  mote_frame frame = mote_frame_identity();
  for (int i = 0; i < 3 && (axes != MOTE_AXES_WORLD || leaves_plane); i++) {
    frame.axis[i] = mote_v3_unit(mote_frame_vector(&outer, mote_quat_rotate(turn, frame.axis[i])),
                                 frame.axis[i]);
  }
  frame.origin = mote_subject_place(subject);
  return frame;
}

static void add_arrows_and_squares(layout *l, mote_handle_kind arrow, mote_handle_kind square,
                                   const mote_frame *axes) {
  for (int axis = 0; axis < 3 && !l->subject->flat; axis++) {
    add_square(l, square, axes, axis);
  }
  for (int axis = 0; axis < (l->subject->flat ? 2 : 3); axis++) {
    add_arrow(l, arrow, axes, axis);
  }
}

static void lay_out_turn(layout *l, const mote_frame *axes) {
  const mote_vec3 *eye = l->lens->eye.axis;
  for (int axis = l->subject->flat ? 2 : 0; axis < 3; axis++) {
    add_ring(l, axes->origin, axes->axis[(axis + 1) % 3], axes->axis[(axis + 2) % 3], axis,
             MOTE_GIZMO_SIZE);
  }
  if (!l->subject->flat) {
    add_ring(l, axes->origin, eye[0], eye[1], -1, VIEW_RING);
    add_middle(l, MOTE_HANDLE_TURN_FREE, axes);
  }
}

static bool has(const mote_subject *subject, mote_grip_kind kind) {
  return mote_subject_key_of(subject, kind);
}

/* A shape's arrow is its emitter's `direction`, which has its own knob. */
static mote_tool tool_for(const mote_subject *subject, mote_tool tool) {
  bool spans = mote_subject_count_keys(subject, MOTE_GRIP_PLACE) > 1;
  bool points = has(subject, MOTE_GRIP_DIRECTION) && subject->kind != MOTE_SUBJECT_SHAPE;
  bool works = tool == MOTE_TOOL_TURN
                   ? spans || points || has(subject, MOTE_GRIP_ROTATION)
                   : spans || has(subject, MOTE_GRIP_SCALE) || has(subject, MOTE_GRIP_BOX) ||
                         has(subject, MOTE_GRIP_LENGTH);
  return works ? tool : MOTE_TOOL_MOVE;
}

static void lay_out_tool(layout *l, mote_tool tool, mote_axes choice) {
  const mote_subject *subject = l->subject;
  mote_frame axes =
      axes_of(subject, tool == MOTE_TOOL_SCALE ? MOTE_AXES_LOCAL : choice, tool == MOTE_TOOL_TURN);
  if (tool == MOTE_TOOL_TURN) {
    lay_out_turn(l, &axes);
  } else if (tool == MOTE_TOOL_SCALE) {
    if (!has(subject, MOTE_GRIP_LENGTH)) {
      add_arrows_and_squares(l, MOTE_HANDLE_SCALE_AXES, MOTE_HANDLE_SCALE_AXES, &axes);
    }
    add_middle(l, MOTE_HANDLE_SCALE_ALL, &axes);
  } else if (has(subject, MOTE_GRIP_PLACE)) {
    add_arrows_and_squares(l, MOTE_HANDLE_MOVE_AXIS, MOTE_HANDLE_MOVE_PLANE, &axes);
    add_middle(l, MOTE_HANDLE_MOVE_FREE, &axes);
  }
}

/* ---- The knobs ---- */

/* With its grip's place and vectors in the world. */
static mote_handle knob_for(const layout *l, mote_handle_kind kind, const mote_subject_key *key) {
  const mote_frame *frame = &l->subject->frame;
  return (mote_handle){kind,
                       .key = key,
                       .axis = -1,
                       .origin = mote_frame_point(frame, key->grip.from),
                       .u = mote_frame_vector(frame, key->grip.u),
                       .v = mote_frame_vector(frame, key->grip.v)};
}

/* A radius has its knob on the left, away from the X arrow. Each further one is a little higher, so
 * that equal radii can be told apart. */
static void add_length(layout *l, const mote_subject_key *key, int earlier) {
  mote_handle knob = knob_for(l, MOTE_HANDLE_LENGTH, key);
  if (mote_v3_length(knob.v) > 0) {
    mote_point wanted = {-cosf(0.6f * (float)earlier), -sinf(0.6f * (float)earlier)};
    mote_point u = mote_lens_slope(l->lens, knob.origin, knob.u);
    mote_point v = mote_lens_slope(l->lens, knob.origin, knob.v);
    float angle = atan2f(v.x * wanted.x + v.y * wanted.y, u.x * wanted.x + u.y * wanted.y);
    knob.u = mote_v3_along(mote_v3_scale(knob.u, cosf(angle)), knob.v, sinf(angle));
  }
  if (seen_share(l, knob.origin, knob.u) > LEAST_AXIS) {
    mote_point slope = mote_lens_slope(l->lens, knob.origin, knob.u);
    float clear = (PARKING + (earlier ? 0 : 2 * KNOB_REACH)) / hypotf(slope.x, slope.y);
    knob.parked = key->grip.now.x < clear;
    knob.at = mote_v3_along(knob.origin, knob.u, mote_maxf(key->grip.now.x, clear));
    add(l, knob);
  }
}

static void add_faces(layout *l, const mote_subject_key *key) {
  bool is_pair = l->subject->flat || (key->field->flags & MOTE_FIELD_PAIR);
  for (int face = 0; face < (is_pair ? 4 : 6); face++) {
    mote_handle knob = knob_for(l, MOTE_HANDLE_FACE, key);
    knob.axis = face / 2;
    knob.u = mote_v3_scale(l->subject->frame.axis[knob.axis], face % 2 ? -1.0f : 1.0f);
    if (seen_share(l, knob.origin, knob.u) > LEAST_AXIS) {
      mote_point slope = mote_lens_slope(l->lens, knob.origin, knob.u);
      float half = mote_v3_part(key->grip.now, knob.axis) / 2;
      knob.at =
          mote_v3_along(knob.origin, knob.u, mote_maxf(half, PARKING / hypotf(slope.x, slope.y)));
      add(l, knob);
    }
  }
}

static void add_angle(layout *l, const mote_subject_key *key) {
  mote_handle knob = knob_for(l, MOTE_HANDLE_ANGLE, key);
  knob.at = mote_handle_round(&knob, key->grip.now.x);
  if (mote_v3_length(knob.u) > PARKING * mote_lens_metres(l->lens, knob.origin)) {
    add(l, knob);
  }
}

/* Its knob is on the left edge of the cone as the eye sees it. */
static void add_cone(layout *l, const mote_subject_key *key) {
  const mote_frame *frame = &l->subject->frame;
  mote_frame inverse = mote_frame_inverse(frame);
  mote_handle knob = knob_for(l, MOTE_HANDLE_ANGLE, key);
  mote_vec3 facing = l->subject->flat
                         ? mote_v3_axis(2)
                         : mote_frame_vector(&inverse, mote_lens_facing(l->lens, knob.origin));
  mote_vec3 side = mote_v3_unit(mote_v3_cross(facing, key->grip.u), mote_v3(0, 0, 0));
  float scale = CONE_LENGTH * mote_lens_metres(l->lens, knob.origin) / mote_v3_length(knob.u);
  knob.u = mote_v3_scale(knob.u, scale);
  knob.v = mote_v3_scale(mote_frame_vector(frame, side), scale);
  knob.at = mote_handle_round(&knob, key->grip.now.x);
  if (seen_share(l, knob.origin, knob.u) < LEAST_AXIS) {
    return;
  }
  float sine = sinf(key->grip.now.x * (float)MOTE_PI / 180);
  mote_vec3 opposite = mote_handle_round(&knob, -key->grip.now.x);
  mote_handle rim = {
      .origin = mote_v3_mix(knob.at, opposite, 0.5f),
      .u = mote_v3_scale(knob.v, sine),
      .v = mote_v3_scale(mote_frame_vector(frame, mote_v3_cross(key->grip.u, side)), scale * sine)};
  mote_handle *handle = add(l, knob);
  trace(l, handle, opposite);
  trace(l, handle, knob.origin);
  for (int i = 0; i <= MOTE_RING_SIDES; i++) {
    float share = (float)i / MOTE_RING_SIDES;
    trace(l, handle,
          l->subject->flat ? mote_handle_round(&knob, key->grip.now.x * (1 - 2 * share))
                           : mote_handle_round(&rim, 360 * share));
  }
}

static void add_pointer(layout *l, const mote_subject_key *key, mote_handle_kind kind,
                        float length) {
  mote_handle knob = knob_for(l, kind, key);
  knob.u = mote_v3_scale(
      mote_v3_unit(mote_frame_vector(&l->subject->frame, key->grip.now), mote_v3_axis(1)),
      length * mote_lens_metres(l->lens, knob.origin));
  knob.at = mote_v3_add(knob.origin, knob.u);
  /* The axis of a flat effect's vortex stands out of the picture, and should stay so. */
  if (!l->subject->flat || hypotf(key->grip.now.x, key->grip.now.y) > 0) {
    mote_handle *handle = add(l, knob);
    trace(l, handle, knob.origin);
    trace(l, handle, knob.at);
  }
}

/* It is as long at any speed, so that its tip is always in reach. */
static void add_velocity(layout *l, const mote_subject_key *key) {
  if (mote_v3_length(key->grip.now) > 0) {
    add_pointer(l, key, MOTE_HANDLE_VELOCITY, VELOCITY_LENGTH);
  }
}

/* A hollow of 0, or a whole turn. */
static bool is_unused(const mote_grip *grip) {
  return grip->kind == MOTE_GRIP_ANGLE ? grip->now.x == 360 : grip->most > 0 && grip->now.x == 0;
}

static void lay_out_knobs(layout *l, bool with_unused) {
  int lengths = 0;
  for (size_t i = 0; i < l->subject->key_count; i++) {
    const mote_subject_key *key = &l->subject->keys[i];
    if (!with_unused && is_unused(&key->grip)) {
      continue;
    }
    switch (key->grip.kind) {
    case MOTE_GRIP_LENGTH: add_length(l, key, lengths++); break;
    case MOTE_GRIP_BOX: add_faces(l, key); break;
    case MOTE_GRIP_ANGLE: add_angle(l, key); break;
    case MOTE_GRIP_CONE: add_cone(l, key); break;
    case MOTE_GRIP_DIRECTION: add_pointer(l, key, MOTE_HANDLE_DIRECTION, ARROW_LENGTH); break;
    case MOTE_GRIP_VELOCITY: add_velocity(l, key); break;
    default: break;
    }
  }
}

void mote_gizmo_lay_out(mote_gizmo *gizmo, const mote_showing *showing, mote_tool tool,
                        mote_axes axes) {
  layout l = {
      .gizmo = gizmo, .showing = showing, .lens = &showing->lens, .subject = showing->selected};
  mote_point middle;
  gizmo->count = 0;
  gizmo->tool = l.subject ? tool_for(l.subject, tool) : tool;
  if (!l.subject) {
    return;
  }
  l.subject = mote_subject_knobbed(showing->selected);
  lay_out_knobs(&l, l.subject == showing->selected);
  l.subject = showing->selected;
  if (mote_lens_project(l.lens, mote_subject_place(l.subject), &middle)) {
    lay_out_tool(&l, gizmo->tool, axes);
  }
}

/* ---- The pointer ---- */

static float distance_to_line(const mote_handle *handle, mote_point point) {
  float least = INFINITY;
  int left = 0;
  for (int i = 1; i < handle->point_count; i++) {
    mote_point a = handle->points[i - 1];
    mote_point b = handle->points[i];
    least = mote_minf(least, mote_point_distance_to_line(point, a, b));
    left += (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
  }
  return mote_handle_is_square(handle) && left % 4 == 0 ? 0 : least;
}

/* Below 1 for a tip, below 2 for a line, and infinite for a miss. */
static float rank_of(const mote_handle *handle, mote_point point) {
  bool is_knob = handle->key;
  bool has_tip = handle->kind != MOTE_HANDLE_TURN_AXIS && !mote_handle_is_square(handle);
  float reach = is_knob || handle->axis >= 0 ? KNOB_REACH : MIDDLE_REACH;
  float distance = mote_point_distance(handle->tip, point);
  if (has_tip && distance < reach) {
    return distance / reach;
  }
  distance = is_knob ? INFINITY : distance_to_line(handle, point);
  return distance < LINE_REACH ? 1 + distance / LINE_REACH : INFINITY;
}

const mote_handle *mote_gizmo_hit(const mote_gizmo *gizmo, mote_point point) {
  const mote_handle *best = NULL;
  float least = INFINITY;
  for (int i = 0; i < gizmo->count; i++) {
    float rank = rank_of(&gizmo->handles[i], point);
    if (rank < least) {
      least = rank;
      best = &gizmo->handles[i];
    }
  }
  return best;
}
