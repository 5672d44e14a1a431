/* Negative scales. A node's "flips" have a bit for each axis that its own scale and those above it
 * have reversed, an odd number of times. Turns are worked out as if there were none, and the result
 * is then reversed along those axes. */
#ifndef MOTE_SIM_MIRROR_H
#define MOTE_SIM_MIRROR_H

#include "base/vector.h"

enum { MOTE_FLIP_X = 1, MOTE_FLIP_Y = 2, MOTE_FLIP_Z = 4, MOTE_FLIP_ALL = 7, MOTE_FLIP_BITS = 3 };

static inline unsigned mote_flips_of_scale(mote_vec3 scale) {
  return (scale.x < 0 ? MOTE_FLIP_X : 0u) | (scale.y < 0 ? MOTE_FLIP_Y : 0u) |
         (scale.z < 0 ? MOTE_FLIP_Z : 0u);
}

/* Whether left and right change places. Two flips make only a half turn. */
static inline bool mote_mirrors(unsigned flips) { return (flips ^ flips >> 1 ^ flips >> 2) & 1; }

static inline float mote_sign_of_flips(unsigned flips) {
  return mote_mirrors(flips) ? -1.0f : 1.0f;
}

static inline mote_vec3 mote_v3_flip(mote_vec3 v, unsigned flips) {
  return mote_v3(flips & MOTE_FLIP_X ? -v.x : v.x, flips & MOTE_FLIP_Y ? -v.y : v.y,
                 flips & MOTE_FLIP_Z ? -v.z : v.z);
}

/* The same turn as a mirror shows it. */
static inline mote_quat mote_quat_flip(mote_quat q, unsigned flips) {
  mote_vec3 axis =
      mote_v3_flip(mote_v3(q.x, q.y, q.z), mote_mirrors(flips) ? flips ^ MOTE_FLIP_ALL : flips);
  return (mote_quat){axis.x, axis.y, axis.z, q.w};
}

/* Reverses the frame's own axes. */
static inline void mote_frame_flip(mote_frame *frame, unsigned flips) {
  for (unsigned i = 0; i < 3; i++) {
    frame->axis[i] = mote_v3_scale(frame->axis[i], flips >> i & 1 ? -1.0f : 1.0f);
  }
}

/* Any flips are this turn, after a flip of X if they mirror. */
static inline mote_quat mote_turn_of_flips(unsigned flips) {
  static const mote_quat turns[] = {{0, 0, 0, 1}, {0, 0, 1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}};
  return turns[flips >> 1 & 3];
}

#endif
