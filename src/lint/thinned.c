#include "lint/thinned.h"

#include "base/assert.h"
#include "lint/linter.h"

#include <string.h>

static void *copy_of(mote_arena *arena, const void *items, int count, size_t item_size) {
  void *copy = mote_arena_array(arena, (size_t)count, item_size);
  return copy && count ? memcpy(copy, items, (size_t)count * item_size) : copy;
}

static mote_value constant(double value) { return (mote_value){.constant = value}; }

static double mean_of(const mote_value *value, const float *params) {
  return (mote_lint_lowest(value, params) + mote_lint_highest(value, params)) / 2;
}

/* The simulation rounds `count` times `share`, which would turn a thinned 1 into 0. So a small
 * count is kept whole, and happens less often instead. */
static void keep_mean(mote_value *count, mote_value *chance, double share, const float *params) {
  double mean = mean_of(count, params);
  if (share < 1 && mean > 0 && mean * share < 16) {
    double whole = ceil(mean * share);
    *chance = constant(mote_lint_highest(chance, params) * mean * share / whole);
    *count = constant(whole / share);
  }
}

/* Likewise for a count that thinning has left a fraction. */
static void keep_whole(mote_value *count, mote_value *chance, bool thinned, const float *params) {
  if (thinned && count->constant > 0) {
    double whole = ceil(count->constant);
    *chance = constant(mote_lint_highest(chance, params) * count->constant / whole);
    *count = constant(whole);
  }
}

/* Repeats that come faster than steps are each work, so they are gathered into one a step. */
static void gather_repeats(mote_burst *burst, double step, const float *params) {
  double every = mote_lint_highest(&burst->every, params);
  double times = mote_lint_highest(&burst->times, params);
  if (every > 0 && every < step / 8 && times > 64) {
    double together = fmin(step / every, times);
    double mean = mean_of(&burst->count, params);
    burst->count = constant(mean * together * mote_lint_highest(&burst->chance, params));
    burst->chance = constant(1);
    burst->every = constant(step);
    burst->times = constant(round(times / together));
  }
}

static void thin(mote_arena *arena, mote_emitter *emitter, double share,
                 const mote_trial_emitter *all, const mote_trial_def *def) {
  const float *params = def->params;
  mote_burst *bursts = copy_of(arena, emitter->bursts, emitter->burst_count, sizeof *bursts);
  for (int i = 0; bursts && i < emitter->burst_count; i++) {
    gather_repeats(&bursts[i], 1.0 / def->effect->step_rate, params);
    keep_mean(&bursts[i].count, &bursts[i].chance, share, params);
  }
  emitter->bursts = bursts;
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    mote_reactions *reactions = &emitter->reactions[trigger];
    mote_reaction *items = copy_of(arena, reactions->items, reactions->count, sizeof *items);
    for (int i = 0; items && i < reactions->count; i++) {
      mote_value *amount = trigger == MOTE_WHILE_ALIVE ? &items[i].rate : &items[i].count;
      /* Each parent that is kept represents several, so it releases all their children. */
      if (share < 1) {
        *amount = constant(mean_of(amount, params) / share);
      }
      if (items[i].played >= 0) { /* a copy is played whole, and its emitters thin themselves */
        keep_whole(amount, &items[i].chance, share < 1 && trigger != MOTE_WHILE_ALIVE, params);
      } else if (trigger != MOTE_WHILE_ALIVE) {
        keep_mean(amount, &items[i].chance, all[items[i].target].share, params);
      }
    }
    reactions->items = items;
  }
}

bool mote_cap_shapes_look(const mote_emitter *emitter) {
  return emitter->when_full == MOTE_FULL_REPLACE_OLDEST ||
         mote_value_is(&emitter->lifetime, INFINITY) ||
         (emitter->max_particles.reads & MOTE_READS_CLOCK) != 0 ||
         (emitter->bounds && emitter->bounds->outside == MOTE_OUTSIDE_RESPAWN);
}

mote_effect *mote_thinned_effect_create(mote_arena *arena, const mote_trial_def *def,
                                        const mote_trial_emitter *emitters, double guard,
                                        bool *guarded) {
  const mote_effect *from = def->effect;
  mote_effect *effect = mote_effect_borrow(arena, from);
  mote_param *params = copy_of(arena, from->params, from->param_count, sizeof *params);
  mote_node *nodes = copy_of(arena, from->nodes, from->node_count, sizeof *nodes);
  mote_emitter *copies = copy_of(arena, from->emitters, from->emitter_count, sizeof *copies);
  if (!effect || !params || !nodes || !copies) {
    return NULL;
  }
  effect->params = params;
  effect->nodes = nodes;
  effect->emitters = copies;
  for (int i = 0; i < from->param_count; i++) {
    memcpy(params[i].default_value, def->params + 4 * i, sizeof params[i].default_value);
  }
  for (int i = 0; i < from->emitter_count; i++) {
    mote_emitter *emitter = &copies[i];
    double share = emitters[i].share;
    MOTE_ASSERT(share > 0 && share <= 1);
    double cap = mote_lint_highest(&emitter->max_particles, def->params) * share;
    guarded[i] = cap > guard || (def->lift_caps && !mote_cap_shapes_look(emitter));
    emitter->max_particles = constant(guarded[i] ? guard : ceil(cap));
    emitter->when_full = guarded[i] ? MOTE_FULL_SKIP : emitter->when_full;
    emitter->prewarm = constant(0);
    emitter->sort = MOTE_SORT_NONE;
    emitter->trail = def->drawn ? emitter->trail : NULL;
    nodes[emitter->node].density = constant(share);
    thin(arena, emitter, share, emitters, def);
  }
  return arena->failed ? NULL : effect;
}
