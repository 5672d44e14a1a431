/* The camera's shake, from the cues that have happened. */
#ifndef MOTE_VIEWER_MODEL_SHAKE_H
#define MOTE_VIEWER_MODEL_SHAKE_H

#include "base/vector.h"

enum { MOTE_MOST_SHAKES = 8 };

/* A zeroed one is still. Times are seconds on the effect's clock. */
typedef struct mote_shake {
  struct {
    double begin;
    float strength, duration;
  } jolts[MOTE_MOST_SHAKES];
} mote_shake;

/* It takes the place of the one that has least left to give. */
void mote_shake_add(mote_shake *shake, double time, const mote_cue *cue);
/* Metres to the right and up. The strongest at that time sets the size, so a volley cannot add up
 * to more than any of its cues asked for. */
mote_vec3 mote_shake_offset(const mote_shake *shake, double time);

#endif
