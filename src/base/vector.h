/* Vectors, quaternions and affine frames. Only exactly rounded operations, for equal bits. */
#ifndef MOTE_BASE_VECTOR_H
#define MOTE_BASE_VECTOR_H

#include "base/compiler.h"
#include "mote/mote.h"

#include <float.h>
#include <math.h>

#define MOTE_PI 3.14159265358979323846

static inline float mote_minf(float a, float b) { return a < b ? a : b; }
static inline float mote_maxf(float a, float b) { return a > b ? a : b; }

/* NaN gives `low`. */
static inline float mote_clampf(float x, float low, float high) {
  return mote_minf(mote_maxf(x, low), high);
}

static inline float mote_mixf(float a, float b, float t) { return a + (b - a) * t; }

static inline mote_vec3 mote_v3(float x, float y, float z) { return (mote_vec3){x, y, z}; }

/* Friction and drag take a velocity down through the denormals, which processors are set to flush
 * and WebAssembly cannot be. */
static inline float mote_flush(float x) {
#ifdef MOTE_WASM
  return fabsf(x) < FLT_MIN ? x * 0 : x;
#else
  return x;
#endif
}

static inline mote_vec3 mote_v3_flushed(float x, float y, float z) {
  return mote_v3(mote_flush(x), mote_flush(y), mote_flush(z));
}

static inline mote_vec3 mote_v3_add(mote_vec3 a, mote_vec3 b) {
  return mote_v3_flushed(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline mote_vec3 mote_v3_sub(mote_vec3 a, mote_vec3 b) {
  return mote_v3_flushed(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline mote_vec3 mote_v3_scale(mote_vec3 a, float s) {
  return mote_v3_flushed(a.x * s, a.y * s, a.z * s);
}

/* a + b s */
static inline mote_vec3 mote_v3_along(mote_vec3 a, mote_vec3 b, float s) {
  return mote_v3_add(a, mote_v3_scale(b, s));
}

static inline mote_vec3 mote_v3_mix(mote_vec3 a, mote_vec3 b, float t) {
  return mote_v3_along(a, mote_v3_sub(b, a), t);
}

static inline mote_vec3 mote_v3_min(mote_vec3 a, mote_vec3 b) {
  return mote_v3(mote_minf(a.x, b.x), mote_minf(a.y, b.y), mote_minf(a.z, b.z));
}

static inline mote_vec3 mote_v3_max(mote_vec3 a, mote_vec3 b) {
  return mote_v3(mote_maxf(a.x, b.x), mote_maxf(a.y, b.y), mote_maxf(a.z, b.z));
}

static inline float mote_v3_dot(mote_vec3 a, mote_vec3 b) {
  mote_vec3 each = mote_v3_flushed(a.x * b.x, a.y * b.y, a.z * b.z);
  return mote_flush(mote_flush(each.x + each.y) + each.z);
}

static inline mote_vec3 mote_v3_cross(mote_vec3 a, mote_vec3 b) {
  return mote_v3_sub(mote_v3_flushed(a.y * b.z, a.z * b.x, a.x * b.y),
                     mote_v3_flushed(a.z * b.y, a.x * b.z, a.y * b.x));
}

static inline float mote_v3_length(mote_vec3 a) { return sqrtf(mote_v3_dot(a, a)); }

/* `fallback` stands in for a vector too short to have a direction. */
static inline mote_vec3 mote_v3_unit(mote_vec3 a, mote_vec3 fallback) {
  float length = mote_v3_length(a);
  return length > 1e-12f && length < INFINITY ? mote_v3_scale(a, 1.0f / length) : fallback;
}

static inline mote_quat mote_quat_identity(void) { return (mote_quat){0, 0, 0, 1}; }

/* Turns by b, then by a. */
static inline mote_quat mote_quat_mul(mote_quat a, mote_quat b) {
  return (mote_quat){
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline mote_vec3 mote_quat_rotate(mote_quat q, mote_vec3 v) {
  mote_vec3 axis = mote_v3(q.x, q.y, q.z);
  mote_vec3 twice = mote_v3_scale(mote_v3_cross(axis, v), 2.0f);
  return mote_v3_add(mote_v3_along(v, twice, q.w), mote_v3_cross(axis, twice));
}

mote_quat mote_quat_unit(mote_quat q);
mote_quat mote_quat_mix(mote_quat a, mote_quat b, float t);
/* The format's `rotation`: degrees about Z, then X, then Y. */
mote_quat mote_quat_from_euler(double x, double y, double z);

/* An affine map: p becomes origin + axis[0] p.x + axis[1] p.y + axis[2] p.z. */
typedef struct mote_frame {
  mote_vec3 axis[3];
  mote_vec3 origin;
} mote_frame;

static inline mote_frame mote_frame_identity(void) {
  return (mote_frame){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};
}

static inline mote_vec3 mote_frame_vector(const mote_frame *frame, mote_vec3 v) {
  mote_vec3 sum = mote_v3_along(mote_v3_scale(frame->axis[0], v.x), frame->axis[1], v.y);
  return mote_v3_along(sum, frame->axis[2], v.z);
}

static inline mote_vec3 mote_frame_point(const mote_frame *frame, mote_vec3 p) {
  return mote_v3_add(mote_frame_vector(frame, p), frame->origin);
}

mote_frame mote_frame_make(mote_vec3 position, mote_quat rotation, mote_vec3 scale);
/* Applies `inner`, then `outer`. */
mote_frame mote_frame_mul(const mote_frame *outer, const mote_frame *inner);
/* A flattened frame has no inverse: only its translation is undone. */
mote_frame mote_frame_inverse(const mote_frame *frame);
/* The mean length of the axes: the factor on sizes, radii and strengths. */
float mote_frame_scale(const mote_frame *frame);

#endif
