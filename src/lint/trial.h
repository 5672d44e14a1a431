/* Plays an effect to see what it does. A crowded emitter is thinned and its counts scaled up. */
#ifndef MOTE_LINT_TRIAL_H
#define MOTE_LINT_TRIAL_H

#include "effect/effect.h"
#include "lint/interruption.h"

/* Work is counted in steps of one particle. */
#define MOTE_TRIAL_BRIEF 2e6
#define MOTE_TRIAL_AMPLE 4e7
#define MOTE_TRIAL_LONGEST 600.0 /* seconds */
#define MOTE_TRIAL_SPEED 10.0    /* m/s, unless a budget says otherwise */

/* A trial is a run of the simulation with no drawing. Its cost is counted in work and not in time,
 * so that it gives the same answer on every machine. */
typedef struct mote_trial_def {
  const mote_effect *effect;
  const float *params;
  float quality;
  double allowance;   /* work past which counts are estimates; a few times as much ends the trial */
  bool lift_caps;     /* to find how many particles each emitter wants */
  bool drawn;         /* measure overdraw, draw calls and triangles */
  double speed;       /* m/s at which the instance goes round a circle, or 0 */
  bool floor;         /* `host` colliders meet one at Y = 0 */
  const bool *unseen; /* NULL, or the emitters to look at until they show */
  bool every_step;    /* look at every step, however many particles there are */
  bool until_shown;   /* stop once every emitter has shown; the counts then mean nothing */
  mote_interruption *interruption; /* or NULL; it makes the trial fail as lack of memory does */
} mote_trial_def;

typedef struct mote_trial_emitter {
  double share;      /* the fraction of its particles that were simulated */
  double peak, born; /* scaled up, and in all its copies together */
  double fullest;    /* the peak of any one copy, which is what a cap limits */
  double overdraw, triangles;
  double step_births, step_work; /* the most in one step; the work is that of the living */
  double seconds;                /* for which it has particles, from its start; may be infinite */
  double lifetime;               /* the longest */
  bool piles_up;                 /* it releases for ever, and none of its particles dies */
  bool seen;
  bool had_size, had_alpha, had_color; /* each at some time, if not together */
} mote_trial_emitter;

typedef struct mote_trial_result {
  mote_trial_emitter *emitters;
  double *skipped_copies; /* for each target, the share that its `max_copies` refused */
  double peak, overdraw, draw_calls, triangles;
  double step_births, step_work;
  double peak_error; /* by how much `peak` may be too high */
  double work;
  bool partial; /* it stopped early, so the counts may be too low */
} mote_trial_result;

/* Results live in the arena. False, with the arena failed, if memory ran out. */
bool mote_trial_run(mote_arena *arena, const mote_trial_def *def, mote_trial_result *trial);

/* 0 unless moving makes the effect release or draw trails. Else `wanted` or, for 0, the usual. */
double mote_trial_speed_for(const mote_effect *effect, double wanted);
/* Whether a node has a `host` collider. */
bool mote_trial_meets_host(const mote_effect *effect, int node);
/* Whether hitting the game's world starts anything, with no solid stage to stand in for it. */
bool mote_trial_needs_floor(const mote_effect *effect);

/* Whether `max_particles` shapes the look, and is not only a limit on memory. */
bool mote_cap_shapes_look(const mote_emitter *emitter);

#endif
