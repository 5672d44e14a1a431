/* From "when and how many" to new particles. */
#ifndef MOTE_SIM_RELEASE_H
#define MOTE_SIM_RELEASE_H

#include "sim/pass.h"

/* A series of births from one source, evenly spaced in time. */
typedef struct mote_births {
  uint32_t source;       /* with an ordinal, it gives a particle's seed */
  double ordinal, count; /* whole numbers */
  double span,
      spacing; /* steps: from the first to the end of this step, and from one to the next */
  bool is_burst;
  bool thinned; /* by quality; what follows from another particle was thinned with it */
} mote_births;

/* Births that an event or the host has asked for, in the space of the emitter that makes them. */
typedef struct mote_spawn {
  mote_births births; /* their span counts to the end of `step` */
  int64_t step;
  mote_trigger trigger;
  bool has_place;
  mote_vec3 place, travel; /* of the first, and from one to the next */
  mote_vec3 velocity, normal;
  float color[4], size;
} mote_spawn;

/* release.c: all that the emitter releases by itself after `since`, up to the end of the step. */
void mote_release_own(mote_pass *pass, int64_t since, bool dry);
/* Makes the births that have come due, then tops the emitter up. */
void mote_release_pending(mote_pass *pass);
/* False, and counted as skipped, if too many are waiting. */
bool mote_release_later(mote_world *world, mote_emitter_state *target, const mote_spawn *spawn);
/* Whether it is between its beginning and its end, the rest between loops aside. */
bool mote_release_active(const mote_pass *pass);

/* births.c. `spawn` is NULL for births at the emitter. */
void mote_queue_births(mote_pass *pass, const mote_births *births, const mote_spawn *spawn);
void mote_flush_births(mote_pass *pass);

/* Something that happened to one particle, in the world. */
typedef struct mote_particle_event {
  mote_trigger trigger;
  mote_vec3 place, velocity, normal;
  float left; /* steps from then to the end of this one */
} mote_particle_event;

/* events.c */
void mote_raise(const mote_pass *pass, const mote_block *block, int i,
                const mote_particle_event *what);
/* As the move kernel, with all the events and trails that follow from it. */
bool mote_move_watched(const mote_pass *pass, mote_block *block, const float *span);
/* Reports the deaths that the scratch's fates tell of. */
void mote_report_deaths(const mote_pass *pass, mote_block *block);

#endif
