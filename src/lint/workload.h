/* Roughly how much work an emitter is, so that a trial can bound its own without a clock. */
#ifndef MOTE_LINT_WORKLOAD_H
#define MOTE_LINT_WORKLOAD_H

#include "effect/effect.h"

/* In steps of one plain particle. */
typedef struct mote_workload {
  double each_step;     /* however many particles there are */
  double each_particle; /* in each step */
} mote_workload;

/* One for each emitter, in the arena; NULL if memory ran out. */
mote_workload *mote_workload_measure(mote_arena *arena, const mote_effect *effect);

#endif
