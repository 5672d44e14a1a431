/* From "when and how many" to new particles. */
#ifndef MOTE_SIM_RELEASE_H
#define MOTE_SIM_RELEASE_H

#include "sim/pass.h"

/* A series of births from one source, evenly spaced in time.
 *
 * Each birth has a number, which `index`, even shapes and quality go by. An emitter counts its own
 * births. A child's comes from its parent's, so that it does not depend on which other parents
 * quality has dropped or a seek has skipped. */
typedef struct mote_births {
  uint32_t source;       /* with an ordinal, it gives a particle's seed */
  double ordinal, count; /* whole numbers */
  double span,
      spacing;     /* steps: from the first to the end of this step, and from one to the next */
  uint32_t number; /* of the first, if they are children */
  float missing;   /* parents that level of detail has left out, for each such as theirs */
  bool are_children;
  bool is_burst;
  bool thinned; /* by quality; what follows from another particle was thinned with it */
} mote_births;

/* Births that an event or the host has asked for, in the space of the emitter that makes them. */
typedef struct mote_spawn {
  mote_births births; /* their span counts to the end of `step` */
  int64_t step;
  mote_trigger trigger;
  bool has_place, has_parent;
  uint32_t parent;         /* its seed */
  mote_vec3 place, travel; /* of the first, and from one to the next */
  mote_vec3 velocity, normal;
  float color[4], size;
} mote_spawn;

/* Something that happened to one particle, in the world. */
typedef struct mote_particle_event {
  mote_trigger trigger;
  mote_vec3 place, velocity, normal;
  float left; /* steps from then to the end of this one */
} mote_particle_event;

/* Away from any surface, the "normal" is the way that the particle is going. */
static inline mote_particle_event mote_event_at(const mote_pass *pass, mote_trigger trigger,
                                                const mote_appearance *look, int i, float left) {
  mote_vec3 velocity = mote_v3_at(look->velocity, i);
  return (mote_particle_event){trigger,
                               mote_pass_place_before(pass, mote_v3_at(look->position, i), left),
                               velocity, mote_v3_unit(velocity, mote_v3(0, 1, 0)), left};
}

/* Whether it is between its beginning and its end, the rest between loops aside. */
static inline bool mote_release_active(const mote_pass *pass) {
  const mote_settings *settings = &pass->state->settings;
  int64_t time = pass->instance->step_end - pass->node->begin;
  return !mote_is_stopped(pass->instance) && pass->node->density > 0 && time >= 0 &&
         (settings->period || time <= settings->duration);
}

/* What follows is in order: a file calls only those before it. */

/* play.c */
/* Starts a copy for each of `births`, the first at the event and the rest `travel` apart. */
void mote_play_copies(const mote_pass *pass, const mote_block *block, int i,
                      const mote_reaction *reaction, const mote_particle_event *what,
                      const mote_spawn *spawn);
/* Takes the copies on a block's particles to where those have just moved. */
void mote_carry_copies(const mote_pass *pass, mote_block *block, const float *span);
/* Stops the copies on the first `count` of a block, which die after their move. */
void mote_drop_copies(const mote_pass *pass, const mote_block *block, int count);

/* events.c */
/* Leaves births for the target's next turn. False, and counted as skipped, if too many wait. */
bool mote_release_later(mote_world *world, mote_emitter_state *target, const mote_spawn *spawn);
void mote_raise(const mote_pass *pass, const mote_block *block, int i,
                const mote_particle_event *what);
/* The children that `while_alive` number `index` gives a particle that has just moved. */
void mote_emit_while_alive(const mote_pass *pass, const mote_block *block, int i, int index,
                           const mote_appearance *look, const float *span);

/* watch.c */
/* As the move kernel, with all the events and trails that follow from it. */
bool mote_move_watched(const mote_pass *pass, mote_block *block, const float *span);
/* Reports the deaths that the scratch's fates tell of. */
void mote_report_deaths(const mote_pass *pass, mote_block *block);

/* births.c. `spawn` is NULL for births at the emitter. */
void mote_queue_births(mote_pass *pass, const mote_births *births, const mote_spawn *spawn);
void mote_flush_births(mote_pass *pass);

/* release.c */
/* All that the emitter releases by itself in this step. A dry run only counts them. */
void mote_release_own(mote_pass *pass, bool dry);
/* Those left by mote_release_later that have come due. */
void mote_release_pending(mote_pass *pass);
/* Tops the emitter up to its `min_particles`. */
void mote_release_to_floor(mote_pass *pass);

#endif
