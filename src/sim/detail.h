/* Level of detail. None of this exists until the host turns it on.
 *
 * Each build tells the world of a camera. Before each update, every instance is reviewed against
 * the latest cameras: it is given a share of its particles, and put to sleep if none can see it.
 * A build wakes the sleepers that it could see, so no picture lacks one. */
#ifndef MOTE_SIM_DETAIL_H
#define MOTE_SIM_DETAIL_H

#include "sim/drawing.h"
#include "sim/release.h"

enum { MOTE_MOST_ONLOOKERS = 32, MOTE_MOST_LEGS = 8 };
enum { MOTE_PRIORITY_COUNT = MOTE_PRIORITY_ESSENTIAL - MOTE_PRIORITY_LOW + 1 };

/* A camera that was built for in one of the last two frames that had any. */
typedef struct mote_onlooker {
  mote_eye eye;
  int first_layer, last_layer;
  uint64_t frame;
} mote_onlooker;

typedef struct mote_world_detail {
  mote_detail_def def;
  int64_t now; /* ticks */
  uint64_t frame;
  bool was_updated; /* since the last build */
  int onlooker_count;
  mote_onlooker onlookers[MOTE_MOST_ONLOOKERS];
  float pressures[MOTE_PRIORITY_COUNT]; /* what the budget leaves of each priority's particles */
} mote_world_detail;

/* A stretch of a sleeper's way. Its position is counted from where the instance was at the last
 * update, so that a shift of the origin does not change it. */
typedef struct mote_leg {
  mote_transform start;
  int64_t ticks;
} mote_leg;

typedef enum mote_course {
  MOTE_COURSE_UNKNOWN,  /* the host has just changed it */
  MOTE_COURSE_ONE_SHOT, /* untouched since its start, and sure to be over at `settled` */
  MOTE_COURSE_LASTING   /* from `settled` on, one moment of it is as good as another */
} mote_course;

/* What level of detail knows of one instance. Times are ticks on the instance's clock. */
typedef struct mote_attention {
  /* The steps read these four. */
  float share, pressure;               /* left by its distance, and of that by the budget */
  uint32_t allowance, burst_allowance; /* live particles past which it releases next to none */

  int company; /* instances of its effect that were started or changed with it; 0 until counted */
  mote_course course;
  int64_t settled, memory;
  int64_t disturbed; /* when the host last changed it; negative if never */
  int64_t unrest;    /* how much longer its last move shows */
  int64_t next_measure;
  float reach;       /* metres from it that it draws or lights, at a scale of 1; 0 if unknown */
  uint64_t settings; /* a hash of its params */
  bool is_lesson;    /* its reach is being measured for all one-shots like it */
  bool must_wake;    /* it follows something, or has cues that only its steps can give */
  int64_t seen;      /* on the world's clock */

  /* While it sleeps. */
  int64_t owed;
  mote_leg legs[MOTE_MOST_LEGS];
  int leg_count;
  float wander; /* metres from it to the furthest of those */
  bool has_travelled, has_gap;
} mote_attention;

static inline mote_instance_slot *mote_slot_of(const mote_world *world,
                                               const mote_instance_state *instance) {
  return (mote_instance_slot *)world->slots.items + instance->handle.index;
}

/* A game that listens to single particles needs all of them. */
static inline mote_priority mote_priority_of(const mote_instance_state *instance) {
  return instance->def.event_mask & MOTE_PARTICLE_EVENTS ? MOTE_PRIORITY_ESSENTIAL
                                                         : instance->def.priority;
}

/* What follows is in order: a file calls only those before it. */

/* thinning.c */
/* The share to keep of some births, of which quality has left `count`. */
float mote_thin_births(const mote_pass *pass, const mote_births *births, double count);
/* Makes the sprites that are left of a thinned emitter stand for the rest. */
void mote_make_up_for_thinning(const mote_pass *pass, const mote_eye *eye, mote_sprite *sprites,
                               size_t count);
/* Gives each instance its `pressure` and allowances. */
void mote_share_budget(mote_world *world);

/* reach.c */
/* Keeps the `course` and `reach` of a waking instance up to date. */
void mote_survey(mote_world *world, mote_instance_state *instance);
/* When it has finished awake. */
void mote_finish_lesson(const mote_instance_state *instance);
/* Whether enough is known of it to tell when it must wake. */
bool mote_is_surveyed(const mote_instance_state *instance);

/* sleep.c */
void mote_fall_asleep(mote_world *world, mote_instance_state *instance);
/* Lets an update go by. A one-shot whose time is up is left awake and finished. */
void mote_sleep_through(mote_world *world, mote_instance_state *instance, int64_t ticks);

/* detail.c */
void mote_review_detail(mote_world *world, int64_t ticks);
/* Notes a camera, and wakes what it could see. */
void mote_look_for_sleepers(mote_world *world, const mote_camera *camera, const mote_eye *eye);

#endif
