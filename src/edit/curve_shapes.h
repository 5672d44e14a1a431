/* Ready-made curves and gradients to start from. */
#ifndef MOTE_EDIT_CURVE_SHAPES_H
#define MOTE_EDIT_CURVE_SHAPES_H

#include "edit/keyframes.h"

typedef struct mote_curve_shape {
  const char *name;
  const char *keys; /* JSON; a curve's values are shares of its highest key */
} mote_curve_shape;

/* Each list ends with a NULL name. */
extern const mote_curve_shape mote_curve_shapes[], mote_gradient_shapes[];

/* Replaces the keys and eases. Numbers are multiplied by `peak`. A gradient keeps its `by`. */
void mote_keyframes_reshape(mote_arena *arena, mote_keyframes *curve, const mote_curve_shape *shape,
                            double peak);

#endif
