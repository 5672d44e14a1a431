#include "viewer/model/navigate.h"

static mote_vec3 axis_of(const mote_view *view, float x, float y, float z) {
  return mote_quat_rotate(mote_view_transform(view).rotation, mote_v3(x, y, z));
}

void mote_navigate_walk(mote_view *view, mote_vec3 step) {
  mote_vec3 up = mote_v3(0, 1, 0);
  mote_vec3 right = axis_of(view, 1, 0, 0);
  mote_vec3 forward = view->orthographic ? axis_of(view, 0, 1, 0) : mote_v3_cross(up, right);
  mote_vec3 move = mote_v3_along(mote_v3_scale(right, step.x), up, step.y);
  move = mote_v3_along(move, forward, step.z);
  view->position = mote_v3_add(view->position, move);
  view->target = mote_v3_add(view->target, move);
}

void mote_navigate_look(mote_view *view, float yaw, float pitch) {
  mote_vec3 eye = view->position;
  mote_view_orbit(view, yaw, -pitch);
  view->target = mote_v3_add(eye, mote_v3_sub(view->target, view->position));
  view->position = eye;
}
