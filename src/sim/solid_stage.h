/* Where no game answers for a `host` collider, a solid stage stands in: its ground as a plane, and
 * each copy of its models as a mesh. */
#ifndef MOTE_SIM_SOLID_STAGE_H
#define MOTE_SIM_SOLID_STAGE_H

#include "effect/stage_def.h"
#include "sim/pass.h"

/* Fills in the stage's `solid_count` colliders, from a host collider that has been placed in the
 * first of them. */
void mote_place_stage(const mote_pass *pass, mote_placed_collider *placed);

#endif
