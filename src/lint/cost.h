/* What an effect costs, found by playing a thinned version with no GL. The work is bounded. */
#ifndef MOTE_LINT_COST_H
#define MOTE_LINT_COST_H

#include "effect/effect.h"

typedef struct mote_cost {
  double particles; /* most alive at once; infinite if they pile up for ever */
  /* How many times particles cover the average pixel, at the worst moment. The picture is 4:3,
   * from the stage's camera if the file places one, and otherwise framed on the effect. */
  double overdraw;
  bool exact;   /* `particles` was counted, not scaled up from a sample */
  bool partial; /* the effect is too long or heavy to play out, so both may be too low */
} mote_cost;

/* `params` has four floats for each param, as mote_instance_uniforms gives them; NULL is the
 * defaults. `emitters` is NULL, or has room for each emitter's own. False if memory ran out. */
bool mote_cost_estimate(const mote_effect *effect, const float *params, float quality,
                        mote_cost *total, mote_cost *emitters);

#endif
