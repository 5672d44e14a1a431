/* All that is needed to draw with no display. */
#ifndef MOTE_EXPORT_STUDIO_H
#define MOTE_EXPORT_STUDIO_H

#include "os/headless.h"
#include "project/play.h"
#include "stage/painter.h"

typedef struct mote_studio {
  mote_headless *context;
  mote_painter *painter;
} mote_studio;

/* Returns NULL, or why it could not. Close it in either case. */
const char *mote_studio_open(mote_studio *studio);
void mote_studio_close(mote_studio *studio);

/* A scene that plays the effect as `play` says, at time 0 and not yet framed. */
mote_scene *mote_studio_scene(mote_effect *effect, const mote_play *play);

#endif
