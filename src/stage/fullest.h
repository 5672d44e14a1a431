/* Finds the instant at which an effect shows most, for a still or a thumbnail. No GL. */
#ifndef MOTE_STAGE_FULLEST_H
#define MOTE_STAGE_FULLEST_H

#include "stage/stage.h"

/* All in seconds. */
typedef struct mote_fullest {
  double time;       /* the instant that covers most of the picture */
  double begin, end; /* the stretch, of those looked at, in which anything showed */
  bool endless;      /* it releases for ever, so only its steady state was looked at */
} mote_fullest;

/* Plays a copy with the stage's seed and params, and looks at it through the stage's view, in a
 * picture of `aspect` (width / height). So frame the stage first. Its own time is left alone.
 *
 * The work is counted and not timed, so the answer is the same on every machine. It is bounded
 * whatever the effect: a crowded one is thinned, and a long one is cut short. */
mote_fullest mote_stage_fullest(const mote_stage *stage, float aspect);

#endif
