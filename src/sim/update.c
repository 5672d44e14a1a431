/* A frame's update of a whole world.
 *
 * Instances do not affect each other, so those of one effect are gathered into cohorts. What the
 * host can see still happens in the order of the slots: an instance that raises events or calls a
 * hook goes alone in its turn, and those that have finished are reported and destroyed in theirs.
 * So cohorts can be shared among threads.
 */
#include "base/maths.h"
#include "sim/detail.h"
#include "sim/fetch.h"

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

typedef struct cohort {
  const mote_plan *plan;
  mote_instance_state *members[MOTE_LARGEST_COHORT];
  int count;
  bool is_done;
} cohort;

typedef struct updating {
  mote_world *world;
  int64_t ticks;
  cohort *cohorts;
  size_t count;
  atomic_bool has_turns; /* something is left to be done in the order of the slots */
} updating;

static void advance(updating *u, cohort *c, mote_scratch *scratch) {
  mote_advance_cohort(u->world, scratch, c->members, c->count, u->ticks);
  for (int i = 0; i < c->count; i++) {
    mote_instance_state *instance = c->members[i];
    if (!instance->live && mote_has_finished(instance)) {
      slot_at(u->world, instance->handle.index)->finished = true;
      u->has_turns = true;
    } else {
      instance->reported_finish = false;
    }
  }
  c->is_done = true;
}

MOTE_FETCH fetch_cohort(const cohort *c) {
  for (int i = 0; i < c->count; i++) {
    mote_fetch(c->members[i], mote_core_size(c->plan));
  }
}

/* A large instance is left for later, when threads can share its blocks. */
static void advance_if_small(void *context, size_t index, mote_scratch *scratch) {
  updating *u = context;
  cohort *c = &u->cohorts[index];
  fetch_cohort(c);
  for (int i = 0; i < c->count; i++) {
    if (c->members[i]->live >= MOTE_FEWEST_SHARED_PARTICLES) {
      return;
    }
  }
  advance(u, c, scratch);
}

static void gather(updating *u, const mote_instance_slot *slot) {
  mote_plan *plan = slot->plan;
  cohort alone = {plan, {slot->instance}, 1, false};
  if (!u->cohorts) {
    advance(u, &alone, u->world->scratch);
  } else if (plan->open_cohort && u->cohorts[plan->open_cohort - 1].count < plan->cohort_limit) {
    cohort *open = &u->cohorts[plan->open_cohort - 1];
    open->members[open->count++] = slot->instance;
  } else {
    u->cohorts[u->count++] = alone;
    plan->open_cohort = u->count;
  }
}

/* Takes an instance's prewarm out of what is `left` of the budget, or else lets its time pass. */
static bool must_wait(const updating *u, const mote_instance_slot *slot, int64_t *left) {
  int64_t budget = u->world->prewarm_budget;
  mote_instance_state *instance = slot->instance;
  int64_t cost =
      budget && slot->plan->prewarms && !instance->started ? mote_ticks_to_start(instance) : 0;
  if (cost && cost > *left && *left < budget) {
    instance->clock = mote_ticks_add(instance->clock, mote_own_ticks(instance, u->ticks));
    return true;
  }
  *left -= cost;
  return false;
}

/* Says whether it has left anything to be done in turn. */
static bool advance_cohorts(mote_world *world, int64_t ticks) {
  updating u = {.world = world,
                .ticks = ticks,
                .cohorts = mote_array_reserve(&world->recycler, &world->cohorts,
                                              world->instance_count, sizeof(cohort))};
  bool calls_host = false;
  int64_t prewarm_left = world->prewarm_budget;
  for (mote_plan *plan = world->plans; plan; plan = plan->next) {
    plan->open_cohort = 0;
  }
  for (size_t i = 0; i < world->slots.count; i++) {
    mote_instance_slot *slot = slot_at(world, i);
    if (slot->asleep) {
      continue;
    }
    calls_host |= slot->calls_host;
    slot->waits = slot->plan && must_wait(&u, slot, &prewarm_left);
    if (slot->plan && !slot->calls_host && !slot->waits) {
      gather(&u, slot);
    }
  }
  if (u.count > 1 && mote_shares_instances(world)) {
    mote_share_jobs(world, u.count, advance_if_small, &u);
  }
  for (size_t i = 0; i < u.count; i++) {
    if (i + 1 < u.count && !u.cohorts[i + 1].is_done) {
      fetch_cohort(&u.cohorts[i + 1]);
    }
    if (!u.cohorts[i].is_done) {
      advance(&u, &u.cohorts[i], world->scratch);
    }
  }
  return calls_host || u.has_turns;
}

static void take_turns(mote_world *world, int64_t ticks) {
  for (size_t i = 0; i < world->slots.count; i++) {
    mote_instance_slot *slot = slot_at(world, i);
    mote_instance_state *instance = slot->instance;
    if (slot->calls_host && !slot->asleep && !slot->waits) {
      if (i + 1 < world->slots.count && slot[1].calls_host) {
        mote_fetch(slot[1].instance, mote_core_size(slot[1].plan));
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
