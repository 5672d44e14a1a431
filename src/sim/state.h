/* What a world and its instances hold.
 *
 * An emitter simulates in its own "space": the world, or its frame when `space` is local.
 *
 * Inside an instance, places in the world are counted from its `base`, which keeps their floats
 * fine however far out it is: see rebase.c. Whatever goes to the host passes through mote_to_host,
 * and whatever comes from it through mote_from_host. */
#ifndef MOTE_SIM_STATE_H
#define MOTE_SIM_STATE_H

#include "base/assert.h"
#include "base/vector.h"
#include "sim/mirror.h"
#include "sim/store.h"
#include "sim/ticks.h"

enum { MOTE_PARTICLE_EVENTS = MOTE_EVENT_BIRTH | MOTE_EVENT_DEATH | MOTE_EVENT_COLLISION };

typedef struct mote_pose {
  mote_frame frame;
  mote_quat rotation; /* the frame's, before its flips: see mirror.h */
  uint32_t flips;     /* the lowest bits are its own, the next its group's, and so on up */
} mote_pose;

/* Applies `inner`, then `outer`, whose flips reach each of the groups that `inner` has. */
static inline mote_pose mote_pose_mul(const mote_pose *outer, const mote_pose *inner) {
  const uint32_t each_level = 0x49249249;
  mote_quat turn = mote_quat_flip(outer->rotation, inner->flips & MOTE_FLIP_ALL);
  return (mote_pose){mote_frame_mul(&outer->frame, &inner->frame),
                     mote_quat_mul(turn, inner->rotation),
                     inner->flips ^ (outer->flips & MOTE_FLIP_ALL) * each_level};
}

/* A group or emitter of one instance, as it stands at the end of the last step. What its groups
 * contribute (their places, tints, gravity and so on) is already included, so nothing that reads
 * it has to walk up the tree. */
typedef struct mote_node_state {
  mote_uniforms uniforms;
  int64_t begin; /* ticks */
  float tint[4];
  float scale;
  uint32_t seed;  /* of the instance or copy that it belongs to */
  bool animated;  /* something here or in its groups reads the clock or follows something */
  bool flickers;  /* the amounts that its emitter releases read the clock */
  double density; /* 0 when disabled */
  mote_pose pose;
  mote_frame previous; /* a step earlier */
  mote_vec3 gravity, wind;
  float rest; /* the end of the step for which it stood still and was stopped: see copies.h */
} mote_node_state;

/* How far back from `pose` to `previous` a node was, `left` steps before the end of this one. */
static inline float mote_way_back(float left, float rest) {
  return rest > 0 ? mote_maxf(left - rest, 0) / (1 - rest) : left;
}

/* Over one step, v becomes decay v + push a, and x gains push v + reach a. */
typedef struct mote_drag_step {
  float decay, push, reach;
} mote_drag_step;

/* The emitter's per-step values, read again only when something that they depend on changes. */
typedef struct mote_settings {
  mote_drag_step drag;
  mote_vec3 gravity, wind; /* in its space */
  float max_speed;
  uint32_t cap, floor;
  double rate, per_meter;
  int64_t duration, period; /* ticks; the period is 0 unless it loops */
  int64_t event_delay;
  int64_t last_release; /* ticks from its beginning; MOTE_NEVER when there is no telling */
  int64_t last_played;  /* the same for an emitter that is silent here, when it is in a copy */
} mote_settings;

/* Births that come at an even pace. Number k is born when the phase passes k. */
typedef struct mote_stream {
  double next;
  double rate, base_phase; /* the phase is base_phase + rate (active time - base_time) */
  int64_t base_time;
  uint32_t epoch;
} mote_stream;

typedef struct mote_trails {
  mote_array records;
  int point_capacity, input_count; /* what each record has room for */
  uint32_t first_free;             /* a record's number plus one */
  uint32_t live;
} mote_trails;

/* One emitter of one instance: its live particles, the births that it has been asked for, and how
 * far its own releasing has got. What is the same for every instance is in mote_emitter_plan. */
typedef struct mote_emitter_state {
  mote_store pool;
  mote_store unshown; /* particles born and dead between two pictures, kept to be drawn once */
  bool hidden;
  bool has_brief; /* some particle has had a lifetime shorter than a step */
  float missing;  /* particles that level of detail has left out, for each that is alive */
  uint32_t peak, seed, strand, host_bursts;
  uint32_t child_ids;   /* how many of the ids went to children and respawns */
  int64_t paused_until; /* in a seek, a step up to which it only counts its births; or 0 */
  mote_array pending;   /* of mote_spawn */
  mote_settings settings;
  uint64_t next_id, born, skipped;
  mote_stream stream;
  mote_stream path;
  mote_trails trails;
  double update_seconds, build_seconds;
} mote_emitter_state;

/* What the host has set on an instance, beyond its definition and params. */
typedef struct mote_host_settings {
  double time_scale;
  float tint[4];
  mote_vec3 velocity;
  bool paused;
} mote_host_settings;

/* One playing effect: what a mote_instance handle stands for. It is a single allocation, with the
 * states of its emitters and nodes and its params after it.
 *
 * It has two times. `clock` is how much the host has let pass. The simulation goes in fixed steps
 * and has reached `step_end`, which is within a step of that.
 *
 * A copy is one of these too, with a part of the effect and no `clock`: see copies.h. */
typedef struct mote_instance_state {
  const mote_effect *effect;
  mote_plan *plan;
  mote_node_state *nodes;
  mote_emitter_state *emitters;
  float *params;
  bool *param_was_set;
  mote_instance handle;
  struct mote_instance_state *owner; /* the instance that a copy is part of; else itself */
  struct mote_copy *copy;            /* NULL unless it is one */
  struct mote_copy_list *lists;      /* the copies that it played, for each of the plan's `plays` */
  struct mote_census *census;        /* of all its copies; NULL in a copy, or without targets */
  struct mote_attention *detail;     /* NULL in a copy, or without level of detail */

  int64_t clock;                /* ticks that the host has passed */
  int64_t step;                 /* steps simulated; negative while prewarming */
  int64_t step_begin, step_end; /* ticks, of the latest step or jump */
  int64_t draw_delay;           /* how far the picture is behind the clock */
  int64_t safe_delay;           /* what that grows to, so that the picture does not pass step_end */
  int64_t origin;               /* when it was last played */
  int64_t stopped_at;           /* or MOTE_NEVER; negative if before it began */
  uint32_t plays;
  uint32_t live, peak; /* the owner keeps these two and the next for its copies as well */
  uint32_t work_left;  /* births that this step may still consider */
  bool started;
  bool dirty;     /* params or the schedule changed */
  bool animated;  /* some setting reads the clock or follows something */
  bool in_motion; /* the host moved it since the last update */
  bool arriving;  /* the host moved it since the last step */
  bool settling;  /* nodes' previous frames differ from their present ones */
  bool at_rest;   /* they differ only in nodes that are `animated` */
  bool ending;    /* the host stopped it since the last step, even if it plays again now */
  bool seeking;
  bool reported_finish;
  bool revived; /* the host has asked for a burst since it stopped it */
  bool has_base, has_velocity, retimed, tinted; /* so that most need not read what they are */
  int follower;                                 /* its first node that follows something, or -1 */

  double cycle;                  /* see mote_instance_set_cycle */
  mote_instance_def def;         /* its transform is where the host last put it, as it gave that */
  mote_transform from;           /* where it was at `clock` */
  mote_transform step_place;     /* where it was at `step_end` */
  mote_transform viewpoint;      /* the world's at `clock`; kept up only while `animated` */
  mote_transform step_viewpoint; /* likewise, at `step_end` */

  /* Only an owner has the rest. */
  mote_vec3 base;
  mote_vec3 position;         /* that of `def`, counted from the base */
  mote_vec3 posed_at, travel; /* its place for the nodes' poses, and its way in the last step */
  mote_host_settings host;
  mote_array controls; /* see controls.c */
} mote_instance_state;

/* A handle is an index into the world's slots. The generation goes up when an instance is
 * destroyed, so that old handles find nothing. */
typedef struct mote_instance_slot {
  mote_instance_state *instance;
  const mote_effect *effect; /* repeated here, so that listing instances need not read them */
  mote_plan *plan;           /* likewise */
  int layer;                 /* likewise */
  uint32_t generation;
  uint32_t next_free; /* an index plus one */
  bool calls_host; /* its steps raise events or use hooks, so they must come in the slots' order */
  bool asleep;     /* see detail.h */
  bool finished;   /* in this update, and has yet to be reported or destroyed */
  bool waits;      /* in this update, for its share of the prewarm budget */
} mote_instance_slot;

/* The batches of the last build, and the working arrays that made them. */
typedef struct mote_drawing {
  mote_array batches;
  mote_array pieces; /* pointers to them; they and their items are in the threads' scratch */
  mote_array order, sorted_turns, stretches;
  mote_array members, member_nearness, turns; /* see members.c */
  mote_array groups, merged;                  /* see merge.c */
  bool used_footprints; /* so the next build works them out while each piece is in the cache */
} mote_drawing;

/* A set of instances that are updated and drawn together. It owns all their memory, and shares
 * nothing with other worlds but the effects, which never change. */
struct mote_world {
  mote_world_def def;
  const struct mote_kernels *kernels;
  struct mote_scratch *scratch; /* one for each thread */

  mote_plan *plans;
  mote_array slots;
  uint32_t first_free; /* an index plus one */
  size_t instance_count;
  uint32_t particle_limit, plays;
  float quality;
  double tick_remainder;
  int64_t prewarm_budget; /* ticks in an update, or 0 */
  bool has_viewpoint;
  mote_transform viewpoint;
  double first_origin[3];      /* where shifts have left the point that files call (0, 0, 0) */
  mote_array watched, reloads; /* see reload.c */
  mote_array events;
  size_t events_read;
  mote_event polled;
  mote_array cues; /* of the events that have one, in their order; each holds its effect */
  size_t cues_read;
  mote_cue polled_cue;
  uint64_t dropped_events;
  mote_array blocks;                /* that threads are sharing: see parallel.c */
  mote_array cohorts;               /* see update.c */
  mote_array aftermath;             /* seconds for each emitter: see timing.c */
  struct mote_world_detail *detail; /* NULL unless level of detail is on */
  mote_drawing drawing;
  mote_array lights;
  mote_stats stats;
  const struct mote_overseer *overseer; /* or NULL: see inspect.h */
  mote_recycler recycler;
};

/* The factor on sizes, radii and strengths. Depth has no say in a flat emitter's. */
static inline float mote_scale_of(const mote_frame *frame, bool flat) {
  return flat ? (mote_v3_length(frame->axis[0]) + mote_v3_length(frame->axis[1])) / 2
              : mote_frame_scale(frame);
}

static inline bool mote_is_stopped(const mote_instance_state *instance) {
  return instance->stopped_at != MOTE_NEVER;
}

/* Whether a node has its own releases here. One in a target has them only in that one's copies. */
static inline bool mote_runs_node(const mote_instance_state *instance, int node) {
  return node >= instance->plan->outer_count &&
         instance->effect->nodes[node].target == instance->plan->target;
}

/* Whether "forever" particles end. They do in the step after a stop, whatever has followed it. */
static inline bool mote_was_stopped(const mote_instance_state *instance) {
  return instance->ending || (mote_is_stopped(instance) && !instance->revived);
}

/* Both take an instance or a copy. */
static inline mote_vec3 mote_to_host(const mote_instance_state *instance, mote_vec3 place) {
  return instance->owner->has_base ? mote_v3_add(place, instance->owner->base) : place;
}

static inline mote_vec3 mote_from_host(const mote_instance_state *instance, mote_vec3 place) {
  return instance->owner->has_base ? mote_v3_sub(place, instance->owner->base) : place;
}

/* Where the host last put an owner, counted from its base. */
static inline mote_transform mote_host_place(const mote_instance_state *instance) {
  return (mote_transform){instance->position, instance->def.transform.rotation,
                          instance->def.transform.scale};
}

/* Its share of an update. */
static inline int64_t mote_own_ticks(const mote_instance_state *instance, int64_t ticks) {
  if (!instance->retimed) {
    return ticks;
  }
  double scaled = instance->host.paused ? 0 : (double)ticks * instance->host.time_scale;
  return (int64_t)fmin(scaled + 0.5, (double)MOTE_NEVER);
}

static inline double mote_world_now(const mote_world *world) {
  return world->def.clock ? world->def.clock(world->def.user) : 0;
}

/* The bytes of an instance or copy with its emitters and nodes. */
static inline size_t mote_core_size(const mote_plan *plan) {
  return sizeof(mote_instance_state) + (size_t)plan->effect->node_count * sizeof(mote_node_state) +
         (size_t)plan->effect->emitter_count * sizeof(mote_emitter_state);
}

/* NULL for a stale handle. */
static inline mote_instance_state *mote_world_find(const mote_world *world,
                                                   mote_instance instance) {
  if (!world || instance.index >= world->slots.count) {
    return NULL;
  }
  const mote_instance_slot *slot = (const mote_instance_slot *)world->slots.items + instance.index;
  return slot->generation == instance.generation ? slot->instance : NULL;
}

/* What follows is in order: a file calls only those before it. */

/* event_queue.c. A copy's event, with its own emitter and time, becomes one of its owner. */
void mote_world_report(mote_world *world, const mote_instance_state *instance, mote_event event);
void mote_forget_read_events(mote_world *world);
/* Takes a reference to the cue's effect, until the poll after the one that gives it. */
void mote_world_report_cue(mote_world *world, const mote_instance_state *instance, mote_event event,
                           const mote_cue *cue);
void mote_free_events(mote_world *world);

/* plan_cache.c */
mote_plan *mote_world_plan(mote_world *world, mote_effect *effect); /* NULL when memory runs out */
void mote_world_drop_idle_plans(mote_world *world, double elapsed);

/* rebase.c */
/* Sets where the host has put an instance, and takes the base along. */
void mote_put_instance(mote_instance_state *instance, mote_transform to);
/* Takes the base to a burst that the host asks for, if that is far from it. */
void mote_rebase_for_burst(mote_instance_state *instance, mote_vec3 position);
/* Takes the base along with what the `follower` follows. Says whether it has moved. */
bool mote_rebase_for_follower(const mote_world *world, mote_instance_state *instance);
/* Where the zero of a space other than the local one was, `left` steps before this one's end. */
mote_vec3 mote_space_origin(const mote_world *world, const mote_instance_state *instance,
                            mote_space space, float left);

/* pose.c */
bool mote_transform_clean(mote_transform *transform); /* false if it is not finite */
mote_transform mote_transform_mix(mote_transform a, mote_transform b, float t);
/* Where a copy stands in the world when it is `at` a place in the space of `anchor`, or NULL. */
mote_pose mote_copy_pose(const struct mote_copy *copy, mote_transform at, const mote_pose *anchor);
/* Reads delays and durations, which depend on params alone. */
void mote_schedule_nodes(mote_instance_state *instance);
/* What a node's values read at an instant. */
mote_uniforms mote_node_uniforms(const mote_instance_state *instance, int node, int64_t now);
/* Brings every node's clock, and if need be its pose and settings, to the end of the step. */
void mote_refresh_nodes(mote_world *world, mote_instance_state *instance);
/* Where a node is in the picture: with the host as it stands now, at the time that is drawn. */
mote_pose mote_drawn_pose(const mote_world *world, const mote_instance_state *instance, int node);
/* Steps by which the picture is behind the simulation, up to 1. It is negative for a moment after
 * the frames have become shorter, while the picture's delay grows. */
float mote_drawing_lag(const mote_instance_state *instance);
/* What must be added to a node's measured velocity, if the host has given the true one. */
mote_vec3 mote_velocity_correction(const mote_instance_state *instance, int node);

/* cues.c */
/* Reports those of the step that has just begun. */
void mote_raise_cues(mote_world *world, const mote_instance_state *instance);
/* When a node's last cue comes, in ticks: MOTE_NEVER if it loops, and -MOTE_NEVER if none does. */
int64_t mote_last_cue(const mote_instance_state *instance, int node);
bool mote_has_cues_to_come(const mote_instance_state *instance);

/* lifecycle.c */
mote_instance_state *mote_new_instance(mote_world *world, mote_effect *effect,
                                       const mote_instance_def *def);
/* Puts an instance in the slot that its handle names. */
void mote_fill_slot(mote_world *world, mote_instance_state *instance);
void mote_free_instance(mote_world *world, mote_instance_state *instance);
/* Level of detail starts afresh with it, and it owes no time. */
void mote_drop_detail(mote_world *world, mote_instance_state *instance);
void mote_clear_emitter(mote_world *world, mote_instance_state *instance, int emitter);
/* Its copies go as well. */
void mote_clear_emitters(mote_world *world, mote_instance_state *instance);
/* After a jump in space, so that no ribbon or trail crosses the gap. */
void mote_break_strips(mote_instance_state *instance, int emitter);
/* A copy at the end of one of its parent's lists, not yet started. NULL when memory runs out. */
mote_instance_state *mote_new_copy(mote_world *world, mote_instance_state *parent, int play);
/* It no longer counts as playing. */
void mote_end_copy(mote_instance_state *instance);
void mote_free_copy(mote_world *world, mote_instance_state *instance);
void mote_rewind_instance(mote_world *world, mote_instance_state *instance);
/* No step has anything more to do for its own emitters. */
bool mote_is_spent(const mote_instance_state *instance);
bool mote_has_finished(const mote_instance_state *instance);

/* step.c */
/* Takes each instance of a cohort one step further. */
void mote_step_cohort(mote_world *world, struct mote_scratch *scratch,
                      mote_instance_state *const *cohort, int count);
/* Goes to a later step at once. It moves nothing, and only counts the births on the way. */
void mote_jump_to_step(mote_world *world, mote_instance_state *instance, int64_t step);

/* timing.c */
/* How much of the past a seek has to simulate. */
typedef struct mote_history {
  double memory;  /* seconds back that mortal particles can depend on */
  double lead_in; /* seconds until the "forever" particles that will ever be are all released */
  bool unbounded; /* "forever", or particles that depend on each other: so all before matters */
} mote_history;

mote_history mote_history_of(mote_world *world, const mote_instance_state *instance);
/* Seconds back that one emitter depends on. Infinite if it is tied to others or to its own count.
 */
double mote_emitter_memory(const mote_instance_state *instance, int emitter);

/* clock.c */
/* Prewarms it and brings it up to its clock, if that is still to be done. */
void mote_start_instance(mote_world *world, mote_instance_state *instance);
/* For drawing, which leaves to the updates those that the prewarm budget covers. */
void mote_start_unless_waiting(mote_world *world, mote_instance_state *instance);
/* The ticks that starting it would simulate. */
int64_t mote_ticks_to_start(mote_instance_state *instance);
/* Lets time pass, and makes the steps that come due. */
void mote_advance_cohort(mote_world *world, struct mote_scratch *scratch,
                         mote_instance_state *const *cohort, int count, int64_t ticks);
void mote_seek_instance(mote_world *world, mote_instance_state *instance, int64_t ticks);

/* controls.c */
/* Takes a new instance to the instant that an old one shows, by the same plays, stops and bursts.
 */
void mote_repeat_controls(mote_world *world, mote_instance_state *instance,
                          const mote_instance_state *old);
void mote_shift_controls(mote_instance_state *instance, mote_vec3 origin);

/* reload.c */
/* What a reload has put in an effect's place, or else itself. */
mote_effect *mote_latest_effect(const mote_world *world, const mote_effect *effect);
void mote_free_reloads(mote_world *world);

/* sleep.c: what the host's calls owe to level of detail. Without it they do nothing. */
/* Brings a sleeper up to the present. Accepts NULL, as does the next. */
void mote_wake(mote_world *world, mote_instance_state *instance);
/* Before a change: wakes it until that has played out. `moves_particles` says that they may then be
 * anywhere. */
void mote_disturb(mote_world *world, mote_instance_state *instance, bool moves_particles);
/* Ticks by which its clock is behind. */
int64_t mote_time_owed(const mote_instance_state *instance);
/* detail.c: the cameras' places no longer mean what they did. */
void mote_forget_cameras(mote_world *world);

/* Streams that read the clock start afresh this often, so that a seek need not add them up. */
enum { MOTE_EPOCH_SECONDS = 64 };

#endif
