/* Chooses the instant of a still. */
#ifndef MOTE_EXPORT_MOMENT_H
#define MOTE_EXPORT_MOMENT_H

#include "export/clip.h"

/* When the effect shows most, through the clip's camera. The clip's own start is ignored. */
double mote_moment_choose(mote_painter *painter, const mote_clip_def *def);

#endif
