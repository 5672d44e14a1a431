/* All that is needed to draw with no display. */
#ifndef MOTE_EXPORT_OFFSCREEN_H
#define MOTE_EXPORT_OFFSCREEN_H

#include "os/headless.h"
#include "project/play.h"
#include "stage/painter.h"

typedef struct mote_offscreen {
  mote_headless *context;
  mote_painter *painter;
  const char *renderer; /* the driver's name for what draws, such as a GPU */
} mote_offscreen;

/* Returns NULL, or why it could not. Close it in either case. */
const char *mote_offscreen_open(mote_offscreen *offscreen);
void mote_offscreen_close(mote_offscreen *offscreen);

/* A stage that plays the effect as `play` says, at time 0 and not yet framed. */
mote_stage *mote_offscreen_stage(mote_effect *effect, const mote_play *play);

#endif
