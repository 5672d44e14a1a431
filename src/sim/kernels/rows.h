/* What the kernels that draw share: the instant between steps, and writing rows. */
#ifndef MOTE_SIM_KERNELS_ROWS_H
#define MOTE_SIM_KERNELS_ROWS_H

#include "sim/kernels/common.h"

#include <string.h>

/* As mote_is_born. */
WIDE_INLINE wm is_unborn(wf age, wf lifetime, wf lag) {
  return wm_and(wf_lt(age, lag), wf_ge(lifetime, wf_set(2)));
}

typedef struct rewinding {
  wf lag, dt, drag;
  wv acceleration; /* zero unless it is the same for all */
} rewinding;

WIDE_INLINE rewinding rewinding_of(const mote_pass *pass) {
  bool known = pass->plan->ballistic;
  return (rewinding){wf_set(pass->lag), wf_set(-pass->dt),
                     wf_set(known ? pass->plan->fixed[MOTE_DRAG] : 0),
                     known ? wv_set(steady_acceleration(pass)) : wv_zero()};
}

/* Goes back along the path, but not to before the birth or the last contact: that could be inside
 * a collider. */
WIDE_INLINE wv rewound(const rewinding *by, wv position, wv velocity, wf age, wf contact_age) {
  wf seconds = wf_mul(wf_min(by->lag, wf_sub(age, wf_max(contact_age, wf_set(0)))), by->dt);
  wf bend = wf_mul(wf_mul(seconds, seconds), wf_set(0.5f));
  return wv_along(wv_along(position, velocity, wf_sub(seconds, wf_mul(bend, by->drag))),
                  by->acceleration, bend);
}

/* The same rows, with flags that the compiler can see, so that the usual case has its own code. */
WIDE_INLINE mote_item_rows padded_rows(mote_item_rows to) {
  to.padded = true;
  to.stream = false;
  return to;
}

WIDE_INLINE int rows_left(mote_item_rows to, int count, int i) {
  return to.padded ? WIDE_LANES : count - i;
}

/* Writes no row past `count`: those belong to another block, and maybe to another thread. */
WIDE_INLINE void put_rows(void *to, const wf columns[8], int count, bool stream) {
  if (count < WIDE_LANES) {
    float rows[WIDE_LANES][8];
    wf_store_rows(rows[0], columns);
    for (int i = 0; i < count; i++) {
      memcpy((char *)to + (size_t)i * sizeof rows[i], rows[i], sizeof rows[i]);
    }
  } else if (stream) {
    wf_stream_rows(to, columns);
  } else {
    wf_store_rows(to, columns);
  }
}

/* As mote_nearness, and likewise for no more than `count`. */
WIDE_INLINE void put_nearness(float *to, wv position, mote_vec3 forward, int count) {
  wf nearness = wf_clamp(wf_neg(wv_dot(position, wv_set(forward))), wf_set(-1e12f), wf_set(1e12f));
  if (count < WIDE_LANES) {
    float lanes[WIDE_LANES];
    wf_store(lanes, nearness);
    memcpy(to, lanes, (size_t)count * sizeof *to);
  } else {
    wf_store(to, nearness);
  }
}

#endif
