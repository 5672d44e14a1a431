/* The life of an instance's state. */
#include "sim/trail.h"

#include <string.h>

static size_t instance_size(const mote_effect *effect) {
  return sizeof(mote_instance_state) + (size_t)effect->node_count * sizeof(mote_node_state) +
         (size_t)effect->emitter_count * sizeof(mote_emitter_state) +
         (size_t)effect->param_count * (4 * sizeof(float) + sizeof(bool));
}

mote_instance_state *mote_new_instance(mote_world *world, mote_effect *effect,
                                       const mote_instance_def *def) {
  mote_plan *plan = mote_world_plan(world, effect);
  mote_instance_state *instance =
      plan ? mote_recycler_take(&world->recycler, instance_size(effect)) : NULL;
  if (!instance) {
    return NULL;
  }
  memset(instance, 0, instance_size(effect));
  plan->users++;
  instance->effect = effect;
  instance->plan = plan;
  instance->emitters = (mote_emitter_state *)(instance + 1);
  instance->nodes = (mote_node_state *)(instance->emitters + effect->emitter_count);
  instance->params = (float *)(instance->nodes + effect->node_count);
  instance->param_was_set = (bool *)(instance->params + 4 * effect->param_count);
  instance->def = *def;
  instance->stopped_at = MOTE_NEVER;
  for (int i = 0; i < effect->param_count; i++) {
    memcpy(instance->params + 4 * i, effect->params[i].default_value, 4 * sizeof(float));
  }
  return instance;
}

void mote_fill_slot(mote_world *world, mote_instance_state *instance) {
  mote_instance_slot *slot = (mote_instance_slot *)world->slots.items + instance->handle.index;
  MOTE_ASSERT(slot->generation == instance->handle.generation);
  slot->instance = instance;
  slot->effect = instance->effect;
  slot->plan = instance->plan;
  slot->calls_host = instance->def.event_mask & MOTE_PARTICLE_EVENTS || instance->def.locate ||
                     instance->plan->asks_host ||
                     (world->def.report_cues && instance->effect->has_cues);
}

void mote_clear_emitter(mote_world *world, mote_instance_state *instance, int emitter) {
  mote_emitter_state *state = &instance->emitters[emitter];
  instance->live -= state->pool.count;
  mote_store_clear(&world->recycler, &instance->plan->emitters[emitter], &state->pool);
  mote_store_clear(&world->recycler, &instance->plan->emitters[emitter], &state->unshown);
  mote_array_free(&world->recycler, &state->pending);
  mote_trails_clear(&world->recycler, &state->trails);
}

void mote_clear_emitters(mote_world *world, mote_instance_state *instance) {
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    mote_clear_emitter(world, instance, i);
  }
}

void mote_free_instance(mote_world *world, mote_instance_state *instance) {
  mote_clear_emitters(world, instance);
  MOTE_ASSERT(instance->live == 0 && instance->plan->users > 0);
  instance->plan->users--;
  instance->plan->idle_seconds = 0;
  world->drawing.batches.count = 0;
  mote_recycler_give(&world->recycler, instance, instance_size(instance->effect));
}

void mote_rewind_instance(mote_world *world, mote_instance_state *instance) {
  mote_clear_emitters(world, instance);
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    instance->emitters[i] = (mote_emitter_state){.hidden = instance->emitters[i].hidden};
  }
  instance->clock = instance->step = instance->step_end = instance->draw_delay = instance->origin =
      0;
  instance->stopped_at = MOTE_NEVER;
  instance->plays = instance->peak = 0;
  instance->started = instance->ending = instance->reported_finish = false;
}

bool mote_has_finished(const mote_instance_state *instance) {
  if (instance->live) {
    return false;
  }
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    const mote_emitter_state *state = &instance->emitters[i];
    int64_t time = instance->step_end - instance->nodes[instance->effect->emitters[i].node].begin;
    if (state->pending.count || state->trails.live || state->unshown.count ||
        (!mote_is_stopped(instance) && time < state->settings.last_release)) {
      return false;
    }
  }
  return !instance->effect->has_cues || !mote_has_cues_to_come(instance);
}
