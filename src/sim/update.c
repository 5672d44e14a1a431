/* A frame's update of a whole world.
 *
 * Instances do not affect each other, so those of one effect are gathered into cohorts. What the
 * host can see still happens in the order of the slots: an instance that raises events or calls a
 * hook goes alone in its turn, and those that have finished are reported and destroyed in theirs.
 */
#include "base/maths.h"
#include "sim/detail.h"

static mote_instance_slot *slot_at(const mote_world *world, size_t index) {
  return (mote_instance_slot *)world->slots.items + index;
}

static void notice_finish(mote_world *world, mote_instance_state *instance) {
  bool finished = mote_has_finished(instance);
  if (finished && !instance->reported_finish && instance->def.event_mask & MOTE_EVENT_FINISHED) {
    mote_world_report(world, instance,
                      (mote_event){.kind = MOTE_EVENT_FINISHED,
                                   .emitter = MOTE_ALL_EMITTERS,
                                   .time = mote_seconds(instance->clock),
                                   .position = instance->position,
                                   .normal = {0, 1, 0}});
  }
  if (finished && !instance->reported_finish && instance->detail) {
    mote_finish_lesson(instance);
  }
  instance->reported_finish = finished;
  if (finished && instance->def.auto_destroy) {
    mote_instance_destroy(world, instance->handle);
  }
}

/* Says whether any of them has finished. */
static bool advance_gathered(mote_world *world, mote_plan *plan, int64_t ticks) {
  bool any = false;
  mote_advance_cohort(world, world->scratch, plan->cohort, plan->cohort_count, ticks);
  for (int i = 0; i < plan->cohort_count; i++) {
    mote_instance_state *instance = plan->cohort[i];
    if (!instance->live && mote_has_finished(instance)) {
      slot_at(world, instance->handle.index)->finished = any = true;
    } else {
      instance->reported_finish = false;
    }
  }
  plan->cohort_count = 0;
  return any;
}

/* Says whether it has left anything to be done in turn. */
static bool advance_cohorts(mote_world *world, int64_t ticks) {
  bool left = false;
  for (size_t i = 0; i < world->slots.count; i++) {
    const mote_instance_slot *slot = slot_at(world, i);
    mote_plan *plan = slot->plan;
    if (slot->asleep) {
      continue;
    }
    if (slot->calls_host) {
      left = true;
    } else if (plan) {
      mote_prefetch_instances(NULL, slot->instance);
      plan->cohort[plan->cohort_count++] = slot->instance;
      if (plan->cohort_count == plan->cohort_limit) {
        left |= advance_gathered(world, plan, ticks);
      }
    }
  }
  for (mote_plan *plan = world->plans; plan; plan = plan->next) {
    if (plan->cohort_count) {
      left |= advance_gathered(world, plan, ticks);
    }
  }
  return left;
}

static void take_turns(mote_world *world, int64_t ticks) {
  for (size_t i = 0; i < world->slots.count; i++) {
    mote_instance_slot *slot = slot_at(world, i);
    mote_instance_state *instance = slot->instance;
    if (slot->calls_host && !slot->asleep) {
      if (i + 2 < world->slots.count) {
        mote_prefetch_instances(slot[1].instance, slot[2].instance);
      }
      mote_advance_cohort(world, world->scratch, &instance, 1, ticks);
      notice_finish(world, instance);
    } else if (slot->finished) {
      slot->finished = false;
      notice_finish(world, instance);
    }
  }
}

void mote_world_update(mote_world *world, double dt) {
  dt = dt > world->def.max_catch_up ? world->def.max_catch_up : dt;
  if (!(dt > 0)) {
    return;
  }
  mote_float_mode mode = mote_float_mode_enter();
  double exact = mote_fractional_ticks(dt) + world->tick_remainder;
  int64_t ticks = (int64_t)(exact + 0.5);
  world->tick_remainder = exact - (double)ticks;
  mote_forget_read_events(world);
  if (world->detail) {
    mote_review_detail(world, ticks);
  }
  if (advance_cohorts(world, ticks)) {
    take_turns(world, ticks);
  }
  mote_world_drop_idle_plans(world, dt);
  mote_float_mode_leave(mode);
}
