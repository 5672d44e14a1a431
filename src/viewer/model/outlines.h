/* Lines round the shapes, colliders, bounds and forces of an effect. */
#ifndef MOTE_VIEWER_MODEL_OUTLINES_H
#define MOTE_VIEWER_MODEL_OUTLINES_H

#include "stage/painter.h"

typedef struct mote_outlines {
  mote_line *lines; /* for free() */
  size_t count;
} mote_outlines;

/* Adds those of one node, as they stand now. `alpha` is 0..255. */
void mote_outlines_add(mote_outlines *outlines, mote_stage *stage, int node, uint8_t alpha);

#endif
