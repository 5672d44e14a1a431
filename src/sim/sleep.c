/* A sleeper takes no steps, and on waking makes up those that could show.
 *
 * A one-shot owes all the time that has passed, and is dropped unsimulated if it ends unseen. A
 * lasting instance looks as right at one moment as at another, so it owes nothing while it stands
 * still. If it is carried about, it owes the last stretch of its way, as far back as its particles
 * live. */
#include "base/maths.h"
#include "sim/copies.h"
#include "sim/detail.h"

#include <string.h>

void mote_fall_asleep(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  mote_slot_of(world, instance)->asleep = true;
  detail->has_travelled = detail->has_gap = false;
  if (!instance->started) {
    instance->from = mote_host_place(instance);
    instance->in_motion = false;
  }
}

static void get_up(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  mote_slot_of(world, instance)->asleep = false;
  detail->owed = 0;
  detail->leg_count = 0;
  detail->wander = 0;
}

static void begin_leg(mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  if (detail->leg_count == MOTE_MOST_LEGS) {
    detail->owed -= detail->legs[0].ticks;
    detail->has_gap = true;
    memmove(detail->legs, detail->legs + 1, (size_t)--detail->leg_count * sizeof(mote_leg));
  }
  detail->legs[detail->leg_count++] =
      (mote_leg){{{0, 0, 0}, instance->from.rotation, instance->from.scale}, 0};
}

/* All the legs but one last longer than its memory, which for a one-shot is its whole length. */
static void note_way(mote_instance_state *instance, int64_t ticks) {
  mote_attention *detail = instance->detail;
  if (!detail->leg_count ||
      detail->legs[detail->leg_count - 1].ticks > detail->memory / (MOTE_MOST_LEGS - 1)) {
    begin_leg(instance);
  }
  detail->legs[detail->leg_count - 1].ticks += ticks;
  detail->owed += ticks;
  if (!detail->has_travelled) {
    return;
  }
  mote_vec3 travel = mote_v3_sub(instance->position, instance->from.position);
  detail->wander = 0;
  for (mote_leg *leg = detail->legs; leg < detail->legs + detail->leg_count; leg++) {
    leg->start.position = mote_v3_sub(leg->start.position, travel);
    detail->wander = mote_maxf(mote_v3_length(leg->start.position), detail->wander);
  }
}

/* Stopped first, it releases nothing on the way to its end. */
static void end_unseen(mote_world *world, mote_instance_state *instance) {
  int64_t end = instance->clock + instance->detail->owed;
  int64_t step = mote_steps_in(end, instance->effect->step_rate);
  instance->stopped_at = instance->started ? instance->step_end : -1;
  mote_start_instance(world, instance);
  mote_clear_emitters(world, instance);
  if (step > instance->step) {
    mote_jump_to_step(world, instance, step);
  }
  instance->clock = end;
  instance->detail->course = MOTE_COURSE_UNKNOWN;
  instance->detail->disturbed = end;
  get_up(world, instance);
}

void mote_sleep_through(mote_world *world, mote_instance_state *instance, int64_t ticks) {
  mote_attention *detail = instance->detail;
  bool is_one_shot = detail->course == MOTE_COURSE_ONE_SHOT;
  ticks = mote_own_ticks(instance, ticks);
  if (is_one_shot && instance->clock + detail->owed + ticks >= detail->settled) {
    end_unseen(world, instance); /* the update that follows gives it these ticks */
    return;
  }
  if (is_one_shot || detail->unrest > 0) {
    note_way(instance, ticks);
    detail->unrest -= ticks;
  }
  instance->from = mote_host_place(instance);
  instance->in_motion = false;
}

static void put(mote_instance_state *instance, mote_transform place) {
  instance->position = place.position;
  instance->def.transform.rotation = place.rotation;
  instance->def.transform.scale = place.scale;
}

static mote_transform leg_start(const mote_leg *leg, mote_transform end) {
  return (mote_transform){mote_v3_add(end.position, leg->start.position), leg->start.rotation,
                          leg->start.scale};
}

static void cross_gap(mote_world *world, mote_instance_state *instance) {
  instance->step_place = instance->from;
  instance->arriving = true;
  mote_refresh_nodes(world, instance);
  mote_teleport_copies(world, instance);
  for (int e = 0; e < instance->effect->emitter_count; e++) {
    mote_break_strips(instance, e);
  }
}

static void advance(mote_world *world, mote_instance_state *instance, int64_t ticks) {
  mote_advance_cohort(world, world->scratch, &instance, 1, ticks);
}

/* A move that the host has asked for since the last update is left for the next. `held_back` ticks
 * of the last leg are not spent. */
static void retrace(mote_world *world, mote_instance_state *instance, int64_t held_back) {
  const mote_attention *detail = instance->detail;
  const mote_leg *last = &detail->legs[detail->leg_count - 1];
  mote_transform end = instance->from, asked = mote_host_place(instance);
  bool in_motion = instance->in_motion;
  instance->from = leg_start(detail->legs, end);
  put(instance, instance->from);
  mote_start_instance(world, instance);
  if (detail->has_gap) {
    cross_gap(world, instance);
  }
  for (const mote_leg *leg = detail->legs; leg <= last; leg++) {
    put(instance, leg < last ? leg_start(leg + 1, end) : end);
    instance->in_motion = detail->has_travelled;
    advance(world, instance, leg < last ? leg->ticks : mote_ticks_max(leg->ticks - held_back, 0));
  }
  /* An advance first drops what the one before kept only to be shown once. */
  advance(world, instance, held_back);
  put(instance, asked);
  instance->in_motion = in_motion;
}

void mote_wake(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance ? instance->detail : NULL;
  if (!detail || !mote_slot_of(world, instance)->asleep) {
    return;
  }
  if (detail->owed) {
    mote_float_mode mode = mote_float_mode_enter();
    bool retimed = instance->retimed; /* what it owes is already in its own time */
    instance->retimed = false;
    retrace(world, instance, 1);
    instance->retimed = retimed;
    mote_float_mode_leave(mode);
  }
  detail->seen = world->detail->now;
  get_up(world, instance);
}

void mote_disturb(mote_world *world, mote_instance_state *instance, bool moves_particles) {
  mote_attention *detail = instance ? instance->detail : NULL;
  if (!detail) {
    return;
  }
  mote_wake(world, instance);
  detail->course = MOTE_COURSE_UNKNOWN;
  detail->disturbed = instance->clock;
  detail->is_lesson = false;
  detail->company = 0;
  if (moves_particles) {
    detail->reach = 0;
    detail->next_measure = MOTE_NEVER;
    detail->share = 1;
  }
}

int64_t mote_time_owed(const mote_instance_state *instance) {
  return instance->detail ? instance->detail->owed : 0;
}
