/* The order of drawing: instances far to near, and each one's emitters in order. Copies take their
 * turns with their instance. */
#include "sim/copies.h"
#include "sim/drawing.h"

static void add_turn(mote_world *world, mote_turn added) {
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
      add_turn(world, (mote_turn){copy, role->emitter, trails, MOTE_MINGLES});
    }
  }
}

/* Instances of one effect, an emitter at a time. */
static void add_instances(mote_world *world, const mote_eye *eye,
                          mote_instance_state *const *instances, size_t count) {
  const mote_effect *effect = instances[0]->effect;
  for (size_t i = 0; (effect->sorts_members || effect->target_count) && i < count; i++) {
    mote_start_instance(world, instances[i]);
  }
  if (effect->sorts_members) {
    mote_order_members(world, eye, instances, count);
    return;
  }
  for (int emitter = 0; emitter < effect->emitter_count; emitter++) {
    for (int trails = effect->emitters[emitter].trail ? 1 : 0; trails >= 0; trails--) {
      for (size_t i = 0; i < count; i++) {
        add_turn(world, (mote_turn){instances[i], emitter, trails, i ? MOTE_MINGLES : MOTE_APART});
        if (effect->target_count) {
          add_copies(world, instances[i], emitter, trails);
        }
      }
    }
  }
}

/* Far to near, unless all are of one effect and will share their batches anyway. */
static mote_instance_state **list_instances(mote_world *world, const mote_eye *eye, bool merge,
                                            bool *one_effect) {
  const mote_instance_slot *slots = world->slots.items;
  mote_instance_state **instances =
      mote_array_reserve(&world->recycler, &world->drawing.order, 2 * world->instance_count,
                         sizeof(mote_instance_state *));
  world->drawing.nearness.count = 0;
  float *nearness = mote_array_reserve(&world->recycler, &world->drawing.nearness,
                                       world->instance_count, sizeof(float));
  const mote_effect *effect = NULL;
  size_t count = 0;
  *one_effect = merge;
  if (!instances || !nearness) {
    return NULL;
  }
  for (size_t i = 0; i < world->slots.count; i++) {
    if (slots[i].instance) {
      *one_effect &= !effect || slots[i].effect == effect;
      effect = slots[i].effect;
      instances[count++] = slots[i].instance;
    }
  }
  if (*one_effect) {
    return instances;
  }
  for (size_t i = 0; i < count; i++) {
    nearness[i] = mote_nearness(eye, instances[i]->def.transform.position);
  }
  const uint32_t *order = mote_sort_by_depth(world, nearness, count);
  for (size_t i = 0; order && i < count; i++) {
    instances[count + i] = instances[order[i]];
  }
  return order ? instances + count : instances;
}

void mote_list_turns(mote_world *world, const mote_eye *eye, bool merge) {
  bool one_effect = false;
  mote_instance_state *const *instances =
      world->instance_count ? list_instances(world, eye, merge, &one_effect) : NULL;
  world->drawing.turns.count = 0;
  for (size_t first = 0, end = 1; instances && first < world->instance_count; first = end++) {
    end = one_effect ? world->instance_count : end;
    while (merge && end < world->instance_count &&
           instances[end]->effect == instances[first]->effect) {
      end++;
    }
    add_instances(world, eye, instances + first, end - first);
  }
}
