/* The life of an instance's state. */
#include "sim/pass.h"
#include "sim/trail.h"

#include <string.h>

static size_t run_size(const mote_effect *effect) {
  return sizeof(mote_run) + (size_t)effect->node_count * sizeof(mote_node_state) +
         (size_t)effect->emitter_count * sizeof(mote_emitter_state) +
         (size_t)effect->param_count * (4 * sizeof(float) + sizeof(bool));
}

/* So that no step can fail for want of room for its forces and colliders. */
static bool reserve_geometry(mote_world *world, const mote_plan *plan) {
  for (int i = 0; i < plan->effect->emitter_count; i++) {
    const mote_emitter_plan *emitter = &plan->emitters[i];
    if (!mote_array_reserve(&world->recycler, &world->forces, (size_t)emitter->force_count,
                            sizeof(mote_placed_force)) ||
        !mote_array_reserve(&world->recycler, &world->colliders, (size_t)emitter->collider_count,
                            sizeof(mote_placed_collider))) {
      return false;
    }
  }
  return true;
}

mote_run *mote_run_create(mote_world *world, mote_effect *effect, const mote_instance_def *def) {
  mote_plan *plan = mote_world_plan(world, effect);
  mote_run *run = plan && reserve_geometry(world, plan)
                      ? mote_recycler_take(&world->recycler, run_size(effect))
                      : NULL;
  if (!run) {
    return NULL;
  }
  memset(run, 0, run_size(effect));
  plan->users++;
  run->effect = effect;
  run->plan = plan;
  run->emitters = (mote_emitter_state *)(run + 1);
  run->nodes = (mote_node_state *)(run->emitters + effect->emitter_count);
  run->params = (float *)(run->nodes + effect->node_count);
  run->param_was_set = (bool *)(run->params + 4 * effect->param_count);
  run->def = *def;
  run->stopped_at = MOTE_NEVER;
  for (int i = 0; i < effect->param_count; i++) {
    memcpy(run->params + 4 * i, effect->params[i].default_value, 4 * sizeof(float));
  }
  return run;
}

void mote_run_clear_emitter(mote_world *world, mote_run *run, int emitter) {
  mote_emitter_state *state = &run->emitters[emitter];
  run->live -= state->pool.count;
  mote_store_clear(&world->recycler, &run->plan->emitters[emitter], &state->pool);
  mote_store_clear(&world->recycler, &run->plan->emitters[emitter], &state->ghosts);
  mote_array_free(&world->recycler, &state->pending);
  mote_trails_clear(&world->recycler, &state->trails);
}

void mote_run_clear(mote_world *world, mote_run *run) {
  for (int i = 0; i < run->effect->emitter_count; i++) {
    mote_run_clear_emitter(world, run, i);
  }
}

void mote_run_destroy(mote_world *world, mote_run *run) {
  mote_run_clear(world, run);
  run->plan->users--;
  run->plan->idle_seconds = 0;
  world->drawing.batches.count = 0;
  mote_recycler_give(&world->recycler, run, run_size(run->effect));
}

void mote_run_rewind(mote_world *world, mote_run *run) {
  mote_run_clear(world, run);
  for (int i = 0; i < run->effect->emitter_count; i++) {
    run->emitters[i] = (mote_emitter_state){.hidden = run->emitters[i].hidden};
  }
  run->clock = run->step = run->step_end = run->draw_delay = run->origin = 0;
  run->stopped_at = MOTE_NEVER;
  run->plays = run->peak = 0;
  run->started = run->ending = run->reported_finish = false;
}

bool mote_run_finished(const mote_run *run) {
  if (run->live) {
    return false;
  }
  for (int i = 0; i < run->effect->emitter_count; i++) {
    const mote_emitter_state *state = &run->emitters[i];
    int64_t time = run->step_end - run->nodes[run->effect->emitters[i].node].begin;
    if (state->pending.count || state->trails.live || state->ghosts.count ||
        (!mote_run_stopped(run) && time < state->settings.last_release)) {
      return false;
    }
  }
  return true;
}
