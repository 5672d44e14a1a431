/* Poses an effect for its thumbnail: at its fullest, filling a square, and cheap to draw. No GL. */
#ifndef MOTE_VIEWER_MODEL_PORTRAIT_H
#define MOTE_VIEWER_MODEL_PORTRAIT_H

#include "stage/stage.h"

enum { MOTE_PORTRAIT_PARTICLES = 20000 }; /* a crowd of more is thinned */

/* The caller destroys the stage. NULL if `*stop` has become true meanwhile, or if even a few of its
 * particles are too much work. */
mote_stage *mote_portrait_pose(mote_effect *effect, atomic_bool *stop);

#endif
