/* The host's plays, stops, clears and bursts. An instance remembers the latest, since an effect
 * that replaces its own can only show the same instant by going through them too. */
#include "base/hash.h"
#include "base/maths.h"
#include "sim/release.h"

#include <string.h>

/* How many are remembered, and how many of those are repeated however old they are. */
enum { MOST_KEPT = 1024, FEWEST_REPEATED = 8 };
enum { LONGEST_REPEAT = 120 }; /* seconds */

typedef enum control_kind { PLAY, STOP, CLEAR, BURST } control_kind;

/* What the controls so far have made of an instance. */
typedef struct play_state {
  int64_t origin, stopped_at;
  uint32_t plays;
  bool revived;
} play_state;

typedef struct control {
  int64_t time; /* the end of the step before it, in ticks; negative before the start */
  play_state before;
  control_kind kind;
  /* For a burst. A place is in the frame of a local emitter, or else as the host gave it. */
  int emitter;
  uint32_t count, number;
  bool has_place, is_local;
  mote_vec3 place, normal;
} control;

static play_state play_state_of(const mote_instance_state *instance) {
  return (play_state){instance->origin, instance->stopped_at, instance->plays, instance->revived};
}

static void remember(mote_world *world, mote_instance_state *instance, control given) {
  mote_array *kept = &instance->controls;
  if (kept->count == MOST_KEPT) {
    kept->count = MOST_KEPT / 2;
    memcpy(kept->items, (control *)kept->items + kept->count, kept->count * sizeof given);
  }
  given.time = instance->started ? instance->step_end : -1;
  given.before = play_state_of(instance);
  control *added = MOTE_PUSH(&world->recycler, kept, control, 1);
  if (added) {
    *added = given;
  } else {
    kept->count = 0; /* what is remembered must lead up to the present */
  }
}

static void play(mote_instance_state *instance) {
  instance->stopped_at = MOTE_NEVER;
  instance->reported_finish = instance->revived = false;
  if (!instance->started) {
    return;
  }
  instance->origin = mote_step_ticks(instance->step + 1, instance->effect->step_rate);
  instance->plays++;
  instance->dirty = true;
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    instance->emitters[i].stream = instance->emitters[i].path = (mote_stream){0};
    instance->emitters[i].strand++;
  }
  mote_schedule_nodes(instance);
}

static void stop(mote_instance_state *instance) {
  if (!mote_is_stopped(instance)) {
    instance->stopped_at = instance->started ? instance->step_end : -1;
  }
  instance->ending = instance->started;
  instance->revived = false;
}

static void burst(mote_world *world, mote_instance_state *instance, const control *given) {
  const mote_effect *effect = instance->effect;
  mote_emitter_state *state = &instance->emitters[given->emitter];
  uint32_t seed = instance->def.seed ^ effect->nodes[effect->emitters[given->emitter].node].seed;
  mote_spawn spawn = {.births = {.source = mote_hash_mix(~seed, given->number),
                                 .count = given->count,
                                 .is_burst = true,
                                 .thinned = true},
                      .step = instance->started ? instance->step + 1 : 0,
                      .has_place = given->has_place,
                      .place = given->place,
                      .normal = given->normal,
                      .color = {1, 1, 1, 1},
                      .size = 1};
  if (given->has_place && !given->is_local) {
    if (!state->pending.count) { /* once in a step is enough */
      mote_rebase_for_burst(instance, given->place);
    }
    spawn.place = mote_from_host(instance, given->place);
  }
  state->host_bursts = given->number + 1;
  mote_release_later(world, state, &spawn);
  instance->reported_finish = false;
  instance->revived = mote_is_stopped(instance);
}

static void apply(mote_world *world, mote_instance_state *instance, control given) {
  if (!instance || (given.kind == STOP && mote_is_stopped(instance) && !instance->revived)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  mote_disturb(world, instance, given.has_place);
  if (instance->clock > 0) {
    mote_start_instance(world, instance); /* it may have been waiting for the prewarm budget */
  }
  remember(world, instance, given);
  switch (given.kind) {
  case PLAY: play(instance); break;
  case STOP: stop(instance); break;
  case CLEAR: mote_clear_emitters(world, instance); break;
  case BURST: burst(world, instance, &given); break;
  }
  mote_float_mode_leave(mode);
}

void mote_instance_play(mote_world *world, mote_instance instance) {
  apply(world, mote_world_find(world, instance), (control){.kind = PLAY});
}

void mote_instance_stop(mote_world *world, mote_instance instance) {
  apply(world, mote_world_find(world, instance), (control){.kind = STOP});
}

void mote_instance_clear(mote_world *world, mote_instance instance) {
  apply(world, mote_world_find(world, instance), (control){.kind = CLEAR});
}

/* False if there would be nothing to release. */
static bool plan_burst(const mote_instance_state *instance, int emitter, uint32_t count,
                       control *made) {
  if (!instance || emitter < 0 || emitter >= instance->effect->emitter_count || !count) {
    return false;
  }
  *made = (control){.kind = BURST,
                    .emitter = emitter,
                    .count = count,
                    .number = instance->emitters[emitter].host_bursts,
                    .is_local = instance->effect->emitters[emitter].space == MOTE_SPACE_LOCAL};
  return true;
}

void mote_instance_burst(mote_world *world, mote_instance instance, int emitter, uint32_t count) {
  mote_instance_state *self = mote_world_find(world, instance);
  control made;
  if (plan_burst(self, emitter, count, &made)) {
    apply(world, self, made);
  }
}

void mote_instance_burst_at(mote_world *world, mote_instance instance, int emitter, uint32_t count,
                            mote_vec3 position, mote_vec3 normal) {
  mote_instance_state *self = mote_world_find(world, instance);
  mote_transform place = mote_transform_at(position.x, position.y, position.z);
  control made;
  if (!plan_burst(self, emitter, count, &made) || !mote_transform_clean(&place)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  if (made.is_local) {
    mote_wake(world, self);
    mote_start_instance(world, self);
    const mote_node_state *node = &self->nodes[self->effect->emitters[emitter].node];
    mote_frame inverse = mote_frame_inverse(&node->pose.frame);
    place.position = mote_frame_point(&inverse, mote_from_host(self, place.position));
    normal = mote_frame_vector(&inverse, normal);
  }
  made.has_place = true;
  made.normal = mote_v3_unit(normal, mote_v3(0, 0, 0));
  if (mote_transform_clean(&place)) {
    made.place = place.position;
    apply(world, self, made);
  }
  mote_float_mode_leave(mode);
}

void mote_shift_controls(mote_instance_state *instance, mote_vec3 origin) {
  control *kept = instance->controls.items;
  for (size_t i = 0; i < instance->controls.count; i++) {
    if (kept[i].has_place && !kept[i].is_local) {
      kept[i].place = mote_v3_sub(kept[i].place, origin);
    }
  }
}

/* The first that can still have left something to see. */
static size_t first_to_repeat(mote_world *world, mote_instance_state *instance,
                              const mote_instance_state *old) {
  const control *kept = old->controls.items;
  size_t first = 0;
  if (old->controls.count > FEWEST_REPEATED) {
    mote_schedule_nodes(instance);
    mote_history history = mote_history_of(world, instance);
    double memory = history.unbounded ? LONGEST_REPEAT : fmin(history.memory, LONGEST_REPEAT);
    while (old->controls.count - first > FEWEST_REPEATED &&
           mote_seconds(old->step_end - kept[first].time) > memory) {
      first++;
    }
  }
  return first;
}

static int same_emitter(const mote_effect *effect, const mote_effect *old, int emitter) {
  return mote_effect_find_emitter(effect, mote_effect_emitter_path(old, emitter));
}

/* False if the new effect has no emitter that the burst would mean the same in. */
static bool carry_over(const mote_effect *effect, const mote_effect *old, control *burst) {
  burst->emitter = same_emitter(effect, old, burst->emitter);
  return burst->emitter >= 0 &&
         (!burst->has_place ||
          burst->is_local == (effect->emitters[burst->emitter].space == MOTE_SPACE_LOCAL));
}

void mote_repeat_controls(mote_world *world, mote_instance_state *instance,
                          const mote_instance_state *old) {
  const control *kept = old->controls.items;
  size_t first = first_to_repeat(world, instance, old);
  play_state start = first < old->controls.count ? kept[first].before : play_state_of(old);
  instance->origin = start.origin;
  instance->stopped_at = start.stopped_at;
  instance->plays = start.plays;
  instance->revived = start.revived;
  int64_t shown = mote_ticks_min(old->clock - old->draw_delay, old->step_end);
  for (size_t i = first; i < old->controls.count; i++) {
    control again = kept[i];
    if (again.time >= 0) {
      mote_seek_instance(world, instance, mote_ticks_min(again.time, shown));
    }
    if (again.kind != BURST || carry_over(instance->effect, old->effect, &again)) {
      apply(world, instance, again);
    }
  }
  if (old->started) {
    mote_seek_instance(world, instance, shown);
    instance->clock = old->clock;
    instance->draw_delay = old->draw_delay;
    instance->safe_delay = old->safe_delay;
  }
  for (int e = 0; e < old->effect->emitter_count; e++) {
    int same = old->emitters[e].host_bursts ? same_emitter(instance->effect, old->effect, e) : -1;
    if (same >= 0) {
      instance->emitters[same].host_bursts = old->emitters[e].host_bursts;
    }
  }
}
