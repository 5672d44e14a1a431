#include "stage/view.h"

#include "stage/values.h"

static const float RADIANS = (float)(MOTE_PI / 180);
static const float NEAREST = 1e-3f, FARTHEST = 1e7f;

static float distance_of(const mote_view *view) {
  float distance = mote_v3_length(mote_v3_sub(view->position, view->target));
  return mote_clampf(distance, NEAREST, FARTHEST);
}

mote_frame mote_view_frame(const mote_view *view) {
  mote_vec3 back = mote_v3_unit(mote_v3_sub(view->position, view->target), mote_v3(0, 0, 1));
  mote_vec3 right = mote_v3_unit(mote_v3(back.z, 0, -back.x), mote_v3(1, 0, 0));
  return (mote_frame){{right, mote_v3_cross(back, right), back}, view->position};
}

mote_transform mote_view_transform(const mote_view *view) {
  mote_frame frame = mote_view_frame(view);
  return mote_frame_pose(&frame);
}

mote_camera mote_view_camera(const mote_view *view, float aspect) {
  mote_camera camera = mote_default_camera();
  mote_frame frame = mote_view_frame(view);
  mote_frame inverse = mote_frame_inverse(&frame);
  mote_frame_matrix(&inverse, camera.view);
  float distance = distance_of(view);
  if (view->orthographic) {
    /* Zooming leaves the eye where it is, so what is behind it must show too. */
    float reach = distance + 20 * view->height + 100;
    mote_camera_orthographic(&camera, view->height, aspect, -reach, reach);
  } else {
    float near_plane = mote_maxf(mote_minf(distance * 0.02f, 0.1f), distance * 0.004f);
    mote_camera_perspective(&camera, view->fov, aspect, near_plane, near_plane * 50000);
  }
  return camera;
}

float mote_view_span(const mote_view *view) {
  return view->orthographic ? view->height : 2 * distance_of(view) * tanf(view->fov * RADIANS / 2);
}

void mote_view_orbit(mote_view *view, float yaw, float pitch) {
  mote_vec3 back = mote_view_frame(view).axis[2];
  float around = atan2f(back.x, back.z) + yaw * RADIANS;
  float above = asinf(mote_clampf(back.y, -1, 1)) + pitch * RADIANS;
  above = mote_clampf(above, -89 * RADIANS, 89 * RADIANS);
  back = mote_v3(sinf(around) * cosf(above), sinf(above), cosf(around) * cosf(above));
  view->position = mote_v3_along(view->target, back, distance_of(view));
}

void mote_view_zoom(mote_view *view, float factor) {
  float distance = mote_clampf(distance_of(view) * factor, 10 * NEAREST, FARTHEST);
  if (view->orthographic) {
    view->height = mote_clampf(view->height * factor, NEAREST, FARTHEST);
  } else {
    view->position = mote_v3_along(view->target, mote_view_frame(view).axis[2], distance);
  }
}

void mote_view_widen(mote_view *view, float factor) {
  if (factor != 1) {
    view->fov = atanf(tanf(view->fov * (RADIANS / 2)) * factor) / (RADIANS / 2);
    view->height *= factor;
  }
}

void mote_view_pan(mote_view *view, float right, float up) {
  mote_frame frame = mote_view_frame(view);
  float span = mote_view_span(view);
  mote_vec3 shift = mote_frame_vector(&frame, mote_v3(right * span, up * span, 0));
  view->position = mote_v3_add(view->position, shift);
  view->target = mote_v3_add(view->target, shift);
}
