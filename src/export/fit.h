/* A baked sprite that is cut off at its edge shows a hard line in a game. The stage's framing lets
 * wisps and strays out of the picture, so a clip looks at its pixels and makes room for them. */
#ifndef MOTE_EXPORT_FIT_H
#define MOTE_EXPORT_FIT_H

#include "stage/painter.h"
#include "stage/target.h"

typedef struct mote_fit {
  mote_target target;
  mote_view view;
  float aspect;
  int low[2], high[2]; /* the pixels that anything has covered, in x and y */
} mote_fit;

/* Starts from the stage's view. */
void mote_fit_begin(mote_fit *fit, const mote_stage *stage, float aspect);
/* Notes what the stage shows now. */
void mote_fit_look(mote_fit *fit, mote_painter *painter, mote_stage *stage);
/* A view that holds all that was seen; or the first one, if that would take too much room. */
mote_view mote_fit_end(mote_fit *fit);

#endif
