/* What the tools ask of an instance beyond the public API. */
#ifndef MOTE_SIM_INSPECT_H
#define MOTE_SIM_INSPECT_H

#include "base/vector.h"
#include "effect/effect.h"

/* Lets a tool keep a world's work within bounds. Either hook may be NULL. */
typedef struct mote_overseer {
  void *user;
  /* Asked before each step of a prewarm or a seek; it may read statistics. Once it has said no it
   * must go on saying so, and the world is only fit to be destroyed. */
  bool (*allows_step)(void *user, const mote_world *world, double steps_left);
  /* Given the batches that have just been built. It may leave items out. */
  void (*built)(void *user, const mote_camera *camera, mote_batch *batches, size_t count);
} mote_overseer;

/* The world borrows it until it is given NULL. */
void mote_world_oversee(mote_world *world, const mote_overseer *overseer);
const mote_overseer *mote_world_overseer(const mote_world *world);
/* Asks its overseer, if it has one. */
bool mote_world_may_step(const mote_world *world, double steps_left);

/* Where a group or emitter stands now, local to world. The identity for a stale handle. */
mote_frame mote_instance_node_frame(mote_world *world, mote_instance instance, int node);

/* The inputs of a node's per-step values now, for mote_value_uniform. Node -1 gives the
 * instance's own clock, which the stage reads. `params` is NULL for a stale handle. */
mote_uniforms mote_instance_uniforms(mote_world *world, mote_instance instance, int node);

/* For baking a loop of this many seconds: whatever repeats in the instance's materials, such as a
 * scroll, is drawn a little faster or slower so as to come round in that time. */
void mote_instance_set_cycle(mote_world *world, mote_instance instance, double seconds);

/* The box, at size 1, around the generated meshes of an emitter's live particles as they are now.
 * False if there are none. */
bool mote_instance_generated_box(mote_world *world, mote_instance instance, int emitter,
                                 mote_vec3 *low, mote_vec3 *high);

/* How a particle stands: its picture or mesh is multiplied by `signs`, and then turned. */
typedef struct mote_stance {
  mote_quat turn; /* none unless it is MOTE_FACING_ORIENTED */
  mote_vec3 signs;
} mote_stance;

/* As mote_instance_visit. */
void mote_instance_visit_stances(mote_world *world, mote_instance instance,
                                 void (*visit)(void *user, const mote_particle *particle,
                                               const mote_stance *stance),
                                 void *user);

/* The most particles that an emitter has had at once in any one copy, or outside them. That is what
 * `max_particles` limits. */
uint32_t mote_instance_fullest_pool(mote_world *world, mote_instance instance, int emitter);

typedef struct mote_copy_counts {
  uint32_t playing, peak;
  uint64_t played, skipped;
} mote_copy_counts;

/* For one of the effect's `targets`. */
mote_copy_counts mote_instance_copy_counts(mote_world *world, mote_instance instance, int target);

typedef struct mote_emitter_span {
  double begin, end; /* seconds in which it releases; end is infinite if it is endless or loops */
  double period;     /* seconds from one loop to the next, or 0 */
  double lifetime;   /* the longest that a particle and its trail can last; may be infinite */
} mote_emitter_span;

mote_emitter_span mote_instance_emitter_span(mote_world *world, mote_instance instance,
                                             int emitter);
/* The same for an emitter in a target of `play`, on the clock of a copy. */
mote_emitter_span mote_instance_span_in_copy(mote_world *world, mote_instance instance,
                                             int emitter);

/* When a cue comes, in seconds: at `first`, and then after each `period` unless that is 0. */
typedef struct mote_cue_span {
  double first, period; /* `first` is infinite if the instance itself never raises it */
} mote_cue_span;

mote_cue_span mote_instance_cue_span(mote_world *world, mote_instance instance, int node, int cue);

typedef struct mote_timing {
  double end;    /* seconds by which a one-shot has surely finished; infinite if it never does */
  double settle; /* seconds after which an endless effect is in its steady state; finite */
} mote_timing;

mote_timing mote_instance_timing(mote_world *world, mote_instance instance);

#endif
