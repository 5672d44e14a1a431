/* Where on the screen a piece may draw. It errs on the large side. */
#ifndef MOTE_SIM_FOOTPRINT_H
#define MOTE_SIM_FOOTPRINT_H

#include "base/quad.h"
#include "sim/drawing.h"

/* Copying more items than this would cost more than the draw call that it saves. */
enum { MOTE_LARGEST_MERGED_PIECE = 8192 };

/* A rectangle in clip space, as its least x and y and then minus its greatest. */
typedef mote_quad mote_footprint;

static inline mote_footprint mote_whole_screen(void) { return mote_quad_set(-INFINITY); }

static inline mote_footprint mote_footprint_round(mote_footprint a, mote_footprint b) {
  return mote_quad_min(a, b);
}

static inline bool mote_footprints_meet(mote_footprint a, mote_footprint b) {
  return !mote_quad_any_above(a, mote_quad_negate(mote_quad_swap_halves(b)));
}

/* For haze, it takes in what is read as well. */
mote_footprint mote_footprint_of(const mote_kernels *kernels, const mote_piece *piece,
                                 const mote_eye *eye);

#endif
