/* The life of the state of an instance or a copy. */
#include "sim/copies.h"
#include "sim/detail.h"
#include "sim/trail.h"

#include <string.h>

static size_t census_size(const mote_effect *effect) {
  return effect->target_count
             ? sizeof(mote_census) + (size_t)effect->target_count * sizeof(mote_copy_set) +
                   (size_t)effect->emitter_count * sizeof(mote_tally)
             : 0;
}

static size_t state_size(const mote_plan *plan) {
  const mote_effect *effect = plan->effect;
  size_t own = plan->target >= 0 ? sizeof(mote_copy)
                                 : census_size(effect) + (size_t)effect->param_count *
                                                             (4 * sizeof(float) + sizeof(bool));
  return mote_core_size(plan) + (size_t)plan->play_count * sizeof(mote_copy_list) + own;
}

/* Lays out what instances and copies both have. The rest of the memory follows the lists. */
static mote_instance_state *new_state(mote_world *world, mote_plan *plan) {
  mote_instance_state *instance = mote_recycler_take(&world->recycler, state_size(plan));
  if (instance) {
    memset(instance, 0, state_size(plan));
    instance->effect = plan->effect;
    instance->plan = plan;
    instance->emitters = (mote_emitter_state *)(instance + 1);
    instance->nodes = (mote_node_state *)(instance->emitters + plan->effect->emitter_count);
    instance->lists = (mote_copy_list *)(instance->nodes + plan->effect->node_count);
    instance->stopped_at = MOTE_NEVER;
    instance->follower = -1;
  }
  return instance;
}

static void reset_census(mote_instance_state *instance) {
  mote_census *census = memset(instance->census, 0, census_size(instance->effect));
  census->tallies = (mote_tally *)(census->sets + instance->effect->target_count);
}

mote_instance_state *mote_new_instance(mote_world *world, mote_effect *effect,
                                       const mote_instance_def *def) {
  mote_plan *plan = mote_world_plan(world, effect);
  mote_instance_state *instance = plan ? new_state(world, plan) : NULL;
  if (!instance) {
    return NULL;
  }
  plan->users++;
  instance->owner = instance;
  void *rest = instance->lists + plan->play_count;
  if (effect->target_count) {
    instance->census = rest;
    reset_census(instance);
  }
  instance->params = (void *)((char *)rest + census_size(effect));
  instance->param_was_set = (bool *)(instance->params + 4 * effect->param_count);
  instance->def = *def;
  instance->host = (mote_host_settings){.time_scale = 1, .tint = {1, 1, 1, 1}};
  mote_put_instance(instance, def->transform);
  for (int n = effect->node_count - 1; n >= 0; n--) {
    instance->follower = effect->nodes[n].follow ? n : instance->follower;
  }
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
  slot->layer = instance->def.layer =
      (int)mote_clampf((float)instance->def.layer, -MOTE_MAX_LAYER, MOTE_MAX_LAYER);
  instance->def.priority = (mote_priority)mote_clampf((float)instance->def.priority,
                                                      MOTE_PRIORITY_LOW, MOTE_PRIORITY_ESSENTIAL);
  slot->calls_host = instance->def.event_mask & MOTE_PARTICLE_EVENTS || instance->def.locate ||
                     instance->plan->asks_host ||
                     (world->def.report_cues && instance->effect->has_cues);
}

void mote_clear_emitter(mote_world *world, mote_instance_state *instance, int emitter) {
  mote_emitter_state *state = &instance->emitters[emitter];
  instance->owner->live -= state->pool.count;
  mote_store_clear(&world->recycler, &instance->plan->emitters[emitter], &state->pool);
  mote_store_clear(&world->recycler, &instance->plan->emitters[emitter], &state->unshown);
  mote_array_free(&world->recycler, &state->pending);
  mote_trails_clear(&world->recycler, &state->trails);
}

void mote_clear_emitters(mote_world *world, mote_instance_state *instance) {
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    mote_clear_emitter(world, instance, i);
  }
  for (int play = 0; play < instance->plan->play_count; play++) {
    while (instance->lists[play].chain.first) {
      mote_free_copy(world, instance->lists[play].chain.first);
    }
  }
}

void mote_break_strips(mote_instance_state *instance, int emitter) {
  if (instance->effect->emitters[emitter].space == MOTE_SPACE_WORLD) {
    instance->emitters[emitter].strand++;
  } else {
    mote_trails_detach(&instance->plan->emitters[emitter], &instance->emitters[emitter].pool);
  }
}

mote_instance_state *mote_new_copy(mote_world *world, mote_instance_state *parent, int play) {
  mote_plan *plan = parent->plan->plays[play].plan;
  mote_instance_state *instance = new_state(world, plan);
  if (!instance) {
    return NULL;
  }
  mote_instance_state *owner = instance->owner = parent->owner;
  instance->params = owner->params;
  instance->def = owner->def;
  instance->cycle = owner->cycle;
  instance->copy = (mote_copy *)(instance->lists + plan->play_count);
  instance->copy->parent = parent;
  instance->copy->play = &parent->plan->plays[play];
  mote_copy_list *list = instance->copy->list = &parent->lists[play];
  mote_chain_append(&list->chain, instance, MOTE_SIBLINGS);
  list->unstarted = list->unstarted ? list->unstarted : instance;
  list->rider = list->rider ? list->rider : instance;
  if (parent->copy) {
    parent->copy->playing++;
  }
  owner->census->count++;
  owner->census->playing++;
  owner->census->nodes += (uint32_t)plan->effect->node_count;
  owner->census->sets[plan->target].playing++;
  return instance;
}

void mote_end_copy(mote_instance_state *instance) {
  mote_census *census = instance->owner->census;
  mote_copy *copy = instance->copy;
  MOTE_ASSERT(copy->state != MOTE_COPY_ENDED && copy->playing == 0);
  copy->state = MOTE_COPY_ENDED;
  if (copy->parent->copy) {
    copy->parent->copy->playing--;
  }
  census->playing--;
  census->nodes -= (uint32_t)instance->effect->node_count;
  census->sets[instance->plan->target].playing--;
}

/* The owner keeps the statistics of copies that have gone. */
void mote_free_copy(mote_world *world, mote_instance_state *instance) {
  mote_instance_state *owner = instance->owner;
  mote_copy_list *list = instance->copy->list;
  mote_clear_emitters(world, instance);
  if (instance->copy->state != MOTE_COPY_ENDED) {
    mote_end_copy(instance);
  }
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    const mote_emitter_state *state = &instance->emitters[i];
    mote_emitter_state *whole = &owner->emitters[instance->plan->emitters[i].whole];
    whole->born += state->born;
    whole->skipped += state->skipped;
    whole->update_seconds += state->update_seconds;
    whole->build_seconds += state->build_seconds;
  }
  list->rider = list->rider == instance ? mote_next_sibling(instance) : list->rider;
  list->unstarted = list->unstarted == instance ? mote_next_sibling(instance) : list->unstarted;
  mote_chain_remove(&list->chain, instance, MOTE_SIBLINGS);
  if (instance->started) {
    mote_chain_remove(&owner->census->sets[instance->plan->target].chain, instance, MOTE_PEERS);
  }
  owner->census->count--;
  mote_recycler_give(&world->recycler, instance, state_size(instance->plan));
}

void mote_drop_detail(mote_world *world, mote_instance_state *instance) {
  if (!instance->detail) {
    return;
  }
  mote_slot_of(world, instance)->asleep = false;
  mote_recycler_give(&world->recycler, instance->detail, sizeof *instance->detail);
  instance->detail = NULL;
  for (mote_instance_state *each = instance; each; each = mote_next_drawn(each)) {
    for (int e = 0; e < each->effect->emitter_count; e++) {
      each->emitters[e].missing = 0;
    }
  }
}

void mote_free_instance(mote_world *world, mote_instance_state *instance) {
  mote_drop_detail(world, instance);
  mote_clear_emitters(world, instance);
  MOTE_ASSERT(instance->live == 0 && instance->plan->users > 0);
  mote_array_free(&world->recycler, &instance->controls);
  instance->plan->users--;
  instance->plan->idle_seconds = 0;
  world->drawing.batches.count = 0;
  mote_recycler_give(&world->recycler, instance, state_size(instance->plan));
}

void mote_rewind_instance(mote_world *world, mote_instance_state *instance) {
  mote_clear_emitters(world, instance);
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    instance->emitters[i] = (mote_emitter_state){.hidden = instance->emitters[i].hidden};
  }
  instance->clock = instance->step = instance->step_end = instance->origin = 0;
  instance->draw_delay = instance->safe_delay = 0;
  instance->controls.count = 0;
  if (instance->census) {
    reset_census(instance);
  }
  instance->stopped_at = MOTE_NEVER;
  instance->plays = instance->peak = 0;
  instance->started = instance->ending = instance->reported_finish = instance->revived = false;
  mote_put_instance(instance, instance->def.transform);
}

bool mote_is_spent(const mote_instance_state *instance) {
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    const mote_emitter_state *state = &instance->emitters[i];
    int64_t time = instance->step_end - instance->nodes[instance->effect->emitters[i].node].begin;
    if (state->pool.count || state->pending.count || state->trails.live ||
        (!mote_is_stopped(instance) && time < state->settings.last_release)) {
      return false;
    }
  }
  return !instance->effect->has_cues || !mote_has_cues_to_come(instance);
}

bool mote_has_finished(const mote_instance_state *instance) {
  if (instance->live || !mote_is_spent(instance)) {
    return false;
  }
  for (int i = 0; i < instance->effect->emitter_count; i++) {
    if (instance->emitters[i].unshown.count) {
      return false;
    }
  }
  for (int play = 0; play < instance->plan->play_count; play++) {
    if (instance->lists[play].chain.first) {
      return false;
    }
  }
  return true;
}
