#include "base/maths.h"
#include "sim/drawing.h"

#include <limits.h>
#include <string.h>

void mote_camera_init(mote_camera *camera, size_t struct_size) {
  mote_camera defaults = {
      .cull = true, .merge = true, .first_layer = INT_MIN, .last_layer = INT_MAX};
  for (int i = 0; i < 16; i += 5) {
    defaults.view[i] = defaults.projection[i] = 1;
  }
  memset(camera, 0, struct_size);
  mote_copy_struct(camera, struct_size, &defaults, sizeof defaults);
}

void mote_camera_look_at(mote_camera *camera, mote_vec3 eye, mote_vec3 target) {
  mote_vec3 back = mote_v3_unit(mote_v3_sub(eye, target), mote_v3(0, 0, 1));
  mote_vec3 right = mote_v3_unit(mote_v3_cross(mote_v3(0, 1, 0), back), mote_v3(1, 0, 0));
  const mote_vec3 rows[3] = {right, mote_v3_cross(back, right), back};
  memset(camera->view, 0, sizeof camera->view);
  for (int row = 0; row < 3; row++) {
    camera->view[row] = rows[row].x;
    camera->view[row + 4] = rows[row].y;
    camera->view[row + 8] = rows[row].z;
    camera->view[row + 12] = -mote_v3_dot(rows[row], eye);
  }
  camera->view[15] = 1;
}

void mote_camera_perspective(mote_camera *camera, float fov, float aspect, float near_plane,
                             float far_plane) {
  float zoom = (float)(mote_cos_degrees(fov / 2.0) / mote_sin_degrees(fov / 2.0));
  float *m = memset(camera->projection, 0, sizeof camera->projection);
  m[0] = zoom / aspect;
  m[5] = zoom;
  m[10] = (far_plane + near_plane) / (near_plane - far_plane);
  m[11] = -1;
  m[14] = 2 * far_plane * near_plane / (near_plane - far_plane);
}

void mote_camera_orthographic(mote_camera *camera, float height, float aspect, float near_plane,
                              float far_plane) {
  float *m = memset(camera->projection, 0, sizeof camera->projection);
  m[0] = 2 / (height * aspect);
  m[5] = 2 / height;
  m[10] = 2 / (near_plane - far_plane);
  m[14] = (far_plane + near_plane) / (near_plane - far_plane);
  m[15] = 1;
}

mote_vec3 mote_point_2d(float x, float y, float pixels_per_metre) {
  return mote_v3(x / pixels_per_metre, -y / pixels_per_metre, 0);
}

void mote_camera_2d(mote_camera *camera, float left, float top, float width, float height,
                    float pixels_per_metre) {
  const float distance = 500;
  mote_vec3 middle = mote_point_2d(left + width / 2, top + height / 2, pixels_per_metre);
  mote_camera_look_at(camera, mote_v3(middle.x, middle.y, distance), middle);
  mote_camera_orthographic(camera, height / pixels_per_metre, width / height, 0, 2 * distance);
}

/* Only the four sides cull, so the host's depth convention does not matter. */
static void find_sides(const mote_camera *camera, mote_eye *eye) {
  for (int side = 0; side < 4; side++) {
    float plane[4] = {0};
    for (int k = 0; k < 4; k++) {
      float in_eye = camera->projection[4 * k + 3] +
                     (side & 1 ? -1.0f : 1.0f) * camera->projection[4 * k + side / 2];
      for (int column = 0; column < 4; column++) {
        plane[column] += in_eye * camera->view[4 * column + k];
      }
    }
    mote_vec3 normal = mote_v3(plane[0], plane[1], plane[2]);
    float length = mote_maxf(mote_v3_length(normal), 1e-20f);
    for (int axis = 0; axis < 3; axis++) {
      MOTE_QUAD_PART(eye->sides[axis], side) = plane[axis] * (1 / length);
    }
    MOTE_QUAD_PART(eye->sides[3], side) = plane[3] / length;
  }
}

static void find_screen(const mote_camera *camera, mote_eye *eye) {
  const float *v = camera->view, *p = camera->projection;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 4; column++) {
      for (int k = 0; k < 4; k++) {
        eye->to_clip[row][column] += p[4 * k + (row == 2 ? 3 : row)] * v[4 * column + k];
      }
    }
    eye->view_scale =
        mote_maxf(mote_v3_length(mote_v3(v[row], v[row + 4], v[row + 8])), eye->view_scale);
  }
  eye->zoom = sqrtf(p[1] * p[1] + p[5] * p[5]);
  eye->is_oblique = eye->orthographic && (p[8] != 0 || p[9] != 0);
}

mote_eye mote_eye_of(const mote_camera *camera) {
  const float *v = camera->view;
  mote_frame view = {{{v[0], v[1], v[2]}, {v[4], v[5], v[6]}, {v[8], v[9], v[10]}},
                     {v[12], v[13], v[14]}};
  mote_eye eye = {.position = mote_frame_inverse(&view).origin,
                  .forward = mote_v3_unit(mote_v3(-v[2], -v[6], -v[10]), mote_v3(0, 0, -1)),
                  .orthographic = camera->projection[11] == 0};
  for (int i = 0; i < 16; i++) {
    eye.culls |= camera->cull && camera->projection[i] != (i % 5 ? 0.0f : 1.0f);
  }
  find_sides(camera, &eye);
  find_screen(camera, &eye);
  return eye;
}

static mote_quad furthest_in(mote_quad normal, float low, float high) {
  return mote_quad_max(mote_quad_scale(normal, low), mote_quad_scale(normal, high));
}

bool mote_eye_sees(const mote_eye *eye, mote_box box) {
  mote_quad margins = furthest_in(eye->sides[0], box.low.x, box.high.x);
  margins = mote_quad_add(margins, furthest_in(eye->sides[1], box.low.y, box.high.y));
  margins = mote_quad_add(margins, furthest_in(eye->sides[2], box.low.z, box.high.z));
  margins = mote_quad_add(margins, eye->sides[3]);
  return !mote_quad_any_above(mote_quad_set(0), margins) && box.low.x <= box.high.x;
}
