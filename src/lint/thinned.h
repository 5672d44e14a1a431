/* A version of an effect that is cheap to play: it has fewer particles, a cap, and no prewarm. */
#ifndef MOTE_LINT_THINNED_H
#define MOTE_LINT_THINNED_H

#include "lint/trial.h"

/* Each emitter keeps its `share` of particles. One whose own cap is lifted, or is above `guard`,
 * gets that cap, and `guarded` says which. The result lives in the arena and borrows from the
 * original; it must not be released. NULL if memory ran out. */
mote_effect *mote_thinned_effect_create(mote_arena *arena, const mote_trial_def *def,
                                        const mote_trial_emitter *emitters, double guard,
                                        bool *guarded);

#endif
