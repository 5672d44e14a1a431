/* What an effect can and must cost, from its settings alone, so that most need not be played. */
#ifndef MOTE_LINT_CEILING_H
#define MOTE_LINT_CEILING_H

#include "effect/effect.h"

/* The ways in which an effect can be too heavy, each at its worst moment. */
typedef enum mote_strain {
  MOTE_STRAIN_PARTICLES,
  MOTE_STRAIN_BIRTHS, /* in one step */
  MOTE_STRAIN_TRIANGLES,
  MOTE_STRAIN_WORK, /* in one step, where a plain particle's is 1 */
  MOTE_STRAIN_OVERDRAW,
  MOTE_STRAIN_COUNT
} mote_strain;

/* Generous amounts, for as long as a trial plays. Overdraw is that of a picture of 4 by 3 metres.
 * False if memory ran out. */
bool mote_ceiling_find(mote_arena *arena, const mote_effect *effect, const float *params,
                       double most[MOTE_STRAIN_COUNT]);

/* The particles that an emitter's own rate or largest burst brings, however late that is. */
double mote_sure_particles(const mote_effect *effect, const mote_emitter *emitter,
                           const float *params, double quality);

#endif
