/* A world's plans: one for each effect that it plays. */
#include "sim/pass.h"

enum { IDLE_PLAN_SECONDS = 10, MOST_PLACED_FOR_A_COHORT = 1024 };

/* Makes room for a cohort's placed forces and colliders now, so that no step can fail for want of
 * it. An effect with very many has smaller cohorts. */
static bool reserve_placed(mote_world *world, mote_plan *plan) {
  size_t forces = 0;
  size_t colliders = 0;
  for (int i = 0; i < plan->effect->emitter_count; i++) {
    const mote_emitter_plan *emitter = &plan->emitters[i];
    forces = (size_t)emitter->force_count > forces ? (size_t)emitter->force_count : forces;
    colliders =
        (size_t)emitter->collider_count > colliders ? (size_t)emitter->collider_count : colliders;
  }
  size_t limit = 1 + MOST_PLACED_FOR_A_COHORT / (forces + colliders + 1);
  limit = limit < MOTE_LARGEST_COHORT ? limit : MOTE_LARGEST_COHORT;
  plan->cohort_limit = (int)limit;
  for (int thread = 0; thread < world->def.thread_count; thread++) {
    mote_scratch *scratch = &world->scratch[thread];
    if (!mote_array_reserve(&world->recycler, &scratch->forces, limit * forces,
                            sizeof(mote_placed_force)) ||
        !mote_array_reserve(&world->recycler, &scratch->colliders, limit * colliders,
                            sizeof(mote_placed_collider))) {
      return false;
    }
  }
  return true;
}

mote_plan *mote_world_plan(mote_world *world, mote_effect *effect) {
  uint32_t serial = 0;
  for (mote_plan *plan = world->plans; plan; plan = plan->next) {
    if (plan->effect == effect) {
      return plan;
    }
    serial = plan->serial < serial ? serial : plan->serial + 1;
  }
  mote_world_drop_idle_plans(world, 0);
  mote_plan *plan = mote_plan_create(&world->recycler, effect);
  if (plan && !(reserve_placed(world, plan) && mote_plan_copies(plan))) {
    mote_plan_destroy(&world->recycler, plan);
    return NULL;
  }
  if (plan) {
    plan->serial = serial;
    plan->next = world->plans;
    world->plans = plan;
  }
  return plan;
}

/* A plan outlasts its instances for a while, unless the host has let go of the effect. */
void mote_world_drop_idle_plans(mote_world *world, double elapsed) {
  for (mote_plan **link = &world->plans; *link;) {
    mote_plan *plan = *link;
    plan->idle_seconds += elapsed;
    if (!plan->users &&
        (plan->idle_seconds > IDLE_PLAN_SECONDS || atomic_load(plan->effect->references) == 1)) {
      *link = plan->next;
      mote_plan_destroy(&world->recycler, plan);
    } else {
      link = &plan->next;
    }
  }
}
