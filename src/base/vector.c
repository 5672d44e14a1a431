#include "base/vector.h"

#include "base/maths.h"

mote_quat mote_quat_unit(mote_quat q) {
  float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  if (!(length > 1e-12f && length < INFINITY)) {
    return mote_quat_identity();
  }
  return (mote_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

mote_quat mote_quat_mix(mote_quat a, mote_quat b, float t) {
  float side = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0f : 1.0f;
  return mote_quat_unit((mote_quat){mote_mixf(a.x, b.x * side, t), mote_mixf(a.y, b.y * side, t),
                                    mote_mixf(a.z, b.z * side, t), mote_mixf(a.w, b.w * side, t)});
}

static mote_quat turn(mote_vec3 axis, double degrees) {
  double sine = 0;
  double cosine = 1;
  if (degrees != 0) {
    mote_sincos_degrees(degrees / 2, &sine, &cosine);
  }
  axis = mote_v3_scale(axis, (float)sine);
  return (mote_quat){axis.x, axis.y, axis.z, (float)cosine};
}

mote_quat mote_quat_from_euler(double x, double y, double z) {
  mote_quat tilt = mote_quat_mul(turn(mote_v3(1, 0, 0), x), turn(mote_v3(0, 0, 1), z));
  return mote_quat_mul(turn(mote_v3(0, 1, 0), y), tilt);
}

mote_frame mote_frame_make(mote_vec3 position, mote_quat rotation, mote_vec3 scale) {
  return (mote_frame){{mote_quat_rotate(rotation, mote_v3(scale.x, 0, 0)),
                       mote_quat_rotate(rotation, mote_v3(0, scale.y, 0)),
                       mote_quat_rotate(rotation, mote_v3(0, 0, scale.z))},
                      position};
}

mote_frame mote_frame_mul(const mote_frame *outer, const mote_frame *inner) {
  return (mote_frame){{mote_frame_vector(outer, inner->axis[0]),
                       mote_frame_vector(outer, inner->axis[1]),
                       mote_frame_vector(outer, inner->axis[2])},
                      mote_frame_point(outer, inner->origin)};
}

mote_frame mote_frame_inverse(const mote_frame *frame) {
  mote_vec3 x = mote_v3_cross(frame->axis[1], frame->axis[2]);
  mote_vec3 y = mote_v3_cross(frame->axis[2], frame->axis[0]);
  mote_vec3 z = mote_v3_cross(frame->axis[0], frame->axis[1]);
  float volume = mote_v3_dot(frame->axis[0], x);
  mote_frame inverse = mote_frame_identity();
  if (fabsf(volume) > 1e-18f) {
    inverse.axis[0] = mote_v3_scale(mote_v3(x.x, y.x, z.x), 1 / volume);
    inverse.axis[1] = mote_v3_scale(mote_v3(x.y, y.y, z.y), 1 / volume);
    inverse.axis[2] = mote_v3_scale(mote_v3(x.z, y.z, z.z), 1 / volume);
  }
  inverse.origin = mote_v3_scale(mote_frame_vector(&inverse, frame->origin), -1);
  return inverse;
}

float mote_frame_scale(const mote_frame *frame) {
  return (mote_v3_length(frame->axis[0]) + mote_v3_length(frame->axis[1]) +
          mote_v3_length(frame->axis[2])) /
         3;
}
