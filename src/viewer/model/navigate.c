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

bool mote_navigate_project(const mote_view *view, float aspect, mote_vec3 point, float *x,
                           float *y) {
  mote_vec3 offset = mote_v3_sub(point, view->position);
  float depth = mote_v3_dot(offset, axis_of(view, 0, 0, -1));
  float half =
      view->orthographic ? view->height / 2 : depth * tanf(view->fov * (float)MOTE_PI / 360);
  if (!(half > 0)) {
    return false;
  }
  *x = mote_v3_dot(offset, axis_of(view, 1, 0, 0)) / (half * aspect);
  *y = mote_v3_dot(offset, axis_of(view, 0, 1, 0)) / half;
  return true;
}

mote_vec3 mote_navigate_unproject(const mote_view *view, float aspect, float x, float y,
                                  mote_vec3 like) {
  mote_vec3 origin;
  mote_vec3 direction;
  mote_view_ray(view, aspect, x, y, &origin, &direction);
  mote_vec3 forward = axis_of(view, 0, 0, -1);
  float distance =
      mote_v3_dot(mote_v3_sub(like, origin), forward) / mote_v3_dot(direction, forward);
  return mote_v3_along(origin, direction, distance);
}
