/* The order of drawing: layers from the lowest up, a layer's instances from far to near, and each
 * one's emitters in order. Copies take their turns with their instance. */
#include "sim/copies.h"
#include "sim/drawing.h"

#include <string.h>

enum { CROWD = 16 };

static inline void add_turn(mote_world *world, mote_turn added) {
  mote_turn *turn = MOTE_PUSH(&world->recycler, &world->drawing.turns, mote_turn, 1);
  if (turn) {
    *turn = added;
  }
}

static void add_copies(mote_world *world, mote_instance_state *instance, int emitter, bool trails) {
  if (instance->emitters[emitter].hidden) {
    return;
  }
  for (const mote_role *role = instance->plan->roles[emitter]; role; role = role->next) {
    for (mote_instance_state *copy = instance->census->sets[role->target].chain.first; copy;
         copy = copy->copy->links[MOTE_PEERS].next) {
      add_turn(world, (mote_turn){copy, role->emitter, trails, MOTE_MINGLES, 0});
    }
  }
}

/* Instances of one effect, an emitter at a time. */
static void add_instances(mote_world *world, const mote_eye *eye,
                          mote_instance_state *const *instances, size_t count) {
  const mote_effect *effect = instances[0]->effect;
  for (size_t i = 0; (effect->sorts_members || effect->target_count) && i < count; i++) {
    mote_start_unless_waiting(world, instances[i]);
  }
  if (effect->sorts_members) {
    mote_order_members(world, eye, instances, count);
    return;
  }
  for (int emitter = 0; emitter < effect->emitter_count; emitter++) {
    for (int trails = effect->emitters[emitter].trail ? 1 : 0; trails >= 0; trails--) {
      for (size_t i = 0; i < count; i++) {
        add_turn(world,
                 (mote_turn){instances[i], emitter, trails, i ? MOTE_FOLLOWS : MOTE_APART, 0});
        if (effect->target_count) {
          add_copies(world, instances[i], emitter, trails);
        }
      }
    }
  }
}

static bool all_emitters_commute(const mote_effect *effect) {
  mote_blend blend = effect->emitter_count ? effect->emitters->blend : MOTE_BLEND_ADDITIVE;
  for (int e = 0; e < effect->emitter_count; e++) {
    if (effect->emitters[e].blend != blend || !mote_value_is(&effect->emitters[e].distortion, 0)) {
      return false;
    }
  }
  return mote_blend_commutes(blend);
}

/* Whether its instances look the same drawn an emitter at a time as one after another. */
static bool may_interleave(const mote_effect *effect) {
  return all_emitters_commute(effect) ||
         (effect->emitter_count == 1 && !effect->sorts_members && !effect->emitters->trail &&
          mote_value_is(&effect->emitters->distortion, 0));
}

/* The instances to draw, with room for as many again and for a key each. */
typedef struct roster {
  mote_world *world;
  const mote_eye *eye;
  mote_instance_state **instances, **spare;
  float *keys;
  size_t count;
} roster;

static float nearness_at(const roster *r, size_t index) {
  return mote_nearness(r->eye, r->instances[index]->def.transform.position);
}

/* By `keys`, which start at `first`. Equals keep their order. */
static void sort(const roster *r, size_t first, size_t count) {
  const uint32_t *order = mote_sort_by_depth(r->world, r->keys, count);
  for (size_t i = 0; order && i < count; i++) {
    r->spare[i] = r->instances[first + order[i]];
  }
  if (order) {
    memcpy(r->instances + first, r->spare, count * sizeof(mote_instance_state *));
  }
}

static size_t end_of_tie(const roster *r, size_t first, size_t limit) {
  float nearness = nearness_at(r, first);
  size_t end = first + 1;
  while (end < limit && nearness_at(r, end) == nearness) {
    end++;
  }
  return end;
}

/* Effects go in the order in which the world first played them, which does not change as instances
 * come and go. */
static void sort_ties_by_effect(const roster *r) {
  for (size_t first = 0, end; first < r->count; first = end) {
    end = end_of_tie(r, first, r->count);
    bool sorted = true;
    for (size_t i = 0; end - first > 1 && i < end - first; i++) {
      r->keys[i] = (float)r->instances[first + i]->plan->serial;
      sorted &= !i || r->keys[i - 1] <= r->keys[i];
    }
    if (!sorted) {
      sort(r, first, end - first);
    }
  }
}

static void put_in_order(const roster *r, bool has_layers) {
  for (size_t i = 0; i < r->count; i++) {
    r->keys[i] = nearness_at(r, i);
  }
  sort(r, 0, r->count);
  sort_ties_by_effect(r);
  for (size_t i = 0; has_layers && i < r->count; i++) {
    r->keys[i] = (float)r->instances[i]->def.layer;
  }
  if (has_layers) {
    sort(r, 0, r->count);
  }
}

/* Neighbours of one effect and layer. Only a crowd goes an emitter at a time: a few instances merge
 * better as pieces of their own, each with its own place on the screen. */
static void add_neighbors(const roster *r, size_t first, size_t end) {
  if ((end - first >= CROWD || end - first == r->count) &&
      may_interleave(r->instances[first]->effect)) {
    add_instances(r->world, r->eye, r->instances + first, end - first);
    return;
  }
  while (first < end) {
    size_t tied = end - first >= CROWD ? end_of_tie(r, first, end) - first : 1;
    size_t together = tied >= CROWD ? tied : 1;
    add_instances(r->world, r->eye, r->instances + first, together);
    first += together;
  }
}

static bool are_alike(const mote_instance_state *a, const mote_instance_state *b) {
  return a->effect == b->effect && a->def.layer == b->def.layer;
}

void mote_list_turns(mote_world *world, const mote_eye *eye, const mote_camera *camera) {
  const mote_instance_slot *slots = world->slots.items, *head = NULL;
  size_t most = world->instance_count;
  roster r = {.world = world, .eye = eye};
  world->drawing.turns.count = 0;
  r.instances = mote_array_reserve(&world->recycler, &world->drawing.order, most,
                                   2 * sizeof(mote_instance_state *) + sizeof *r.keys);
  bool one_effect = true, has_layers = false;
  for (size_t i = 0; r.instances && i < world->slots.count; i++) {
    const mote_instance_slot *slot = &slots[i];
    if (slot->instance && !slot->asleep && slot->layer >= camera->first_layer &&
        slot->layer <= camera->last_layer) {
      head = head ? head : slot;
      one_effect &= slot->effect == head->effect;
      has_layers |= slot->layer != head->layer;
      r.instances[r.count++] = slot->instance;
    }
  }
  if (!head) {
    return;
  }
  r.spare = r.instances + most;
  r.keys = (float *)(r.spare + most);
  if (camera->merge && one_effect && !has_layers && all_emitters_commute(head->effect)) {
    add_instances(world, eye, r.instances, r.count);
    return;
  }
  put_in_order(&r, has_layers);
  for (size_t first = 0, end = 1; first < r.count; first = end++) {
    while (camera->merge && end < r.count && are_alike(r.instances[first], r.instances[end])) {
      end++;
    }
    add_neighbors(&r, first, end);
  }
}

void mote_instance_set_layer(mote_world *world, mote_instance instance, int layer) {
  mote_instance_state *self = mote_world_find(world, instance);
  if (self) {
    self->def.layer = layer;
    mote_fill_slot(world, self);
  }
}
