/* Gives each target of `play` an effect and a plan of its own, cut down from the whole. */
#include "sim/plan.h"

#include "base/assert.h"

int mote_target_node(const mote_play_target *target, int node) {
  int low = 0;
  for (int high = target->node_count; low < high;) {
    int middle = (low + high) / 2;
    if (target->nodes[middle] < node) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < target->node_count && target->nodes[low] == node ? low : -1;
}

/* A target's effect while it is being put together. */
typedef struct part {
  mote_plan *plan;
  mote_node *nodes;
  mote_emitter *emitters;
  int *step_order, ordered;
} part;

/* What an `emit` names gets its index in the part. What is played keeps those of the whole. */
static void renumber_reactions(mote_plan *whole, const mote_play_target *target, const part *p,
                               mote_emitter *emitter) {
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    mote_reactions *reactions = &emitter->reactions[trigger];
    mote_reaction *items = MOTE_ARENA_NEW(&whole->arena, mote_reaction, (size_t)reactions->count);
    for (int i = 0; items && i < reactions->count; i++) {
      items[i] = reactions->items[i];
      if (items[i].played < 0) {
        int node = mote_target_node(target, whole->effect->emitters[items[i].target].node);
        items[i].target = p->nodes[node].emitter;
        items[i].target_end = items[i].target + 1;
      }
    }
    reactions->items = items;
  }
}

static void fill_part(mote_plan *whole, int index, part *p, mote_role *roles) {
  const mote_effect *from = whole->effect;
  const mote_play_target *target = &from->targets[index];
  int count = 0;
  for (int n = 0; n < target->node_count; n++) {
    mote_node *node = &p->nodes[n];
    *node = from->nodes[target->nodes[n]];
    node->end = n + 1;
    node->parent = n ? mote_target_node(target, node->parent) : -1;
    p->plan->outer_acts |= n < target->outer_count && (node->force_count || node->collider_count);
    if (node->emitter >= 0) {
      p->emitters[count] = from->emitters[node->emitter];
      p->emitters[count].node = n;
      p->plan->emitters[count] = whole->emitters[node->emitter];
      p->plan->emitters[count].node = n;
      roles[count] = (mote_role){whole->roles[node->emitter], index, count};
      whole->roles[node->emitter] = &roles[count];
      node->emitter = count++;
    }
  }
  for (int n = target->node_count - 1; n > 0; n--) {
    mote_node *parent = &p->nodes[p->nodes[n].parent];
    parent->end = p->nodes[n].end > parent->end ? p->nodes[n].end : parent->end;
  }
  for (int e = 0; e < count; e++) {
    renumber_reactions(whole, target, p, &p->emitters[e]);
  }
}

static bool make_part(mote_plan *whole, int index, part *p) {
  const mote_play_target *target = &whole->effect->targets[index];
  mote_arena *arena = &whole->arena;
  size_t count = 0;
  for (int n = 0; n < target->node_count; n++) {
    count += whole->effect->nodes[target->nodes[n]].emitter >= 0;
  }
  mote_effect *effect = mote_effect_borrow(arena, whole->effect);
  mote_role *roles = MOTE_ARENA_NEW(arena, mote_role, count);
  p->plan = mote_arena_array(arena, 1, sizeof(mote_plan) + count * sizeof(mote_emitter_plan));
  p->nodes = MOTE_ARENA_NEW(arena, mote_node, (size_t)target->node_count);
  p->emitters = MOTE_ARENA_NEW(arena, mote_emitter, count);
  p->step_order = MOTE_ARENA_NEW(arena, int, count);
  if (!effect || !roles || !p->plan || !p->nodes || !p->emitters || !p->step_order) {
    return false;
  }
  effect->nodes = p->nodes;
  effect->node_count = target->node_count;
  effect->emitters = p->emitters;
  effect->emitter_count = (int)count;
  effect->step_order = p->step_order;
  p->plan->effect = effect;
  p->plan->target = index;
  p->plan->outer_count = target->outer_count;
  p->plan->cohort_limit = whole->cohort_limit;
  fill_part(whole, index, p, roles);
  return !arena->failed;
}

/* Not one of a target inside it, which counts its own skipped copies. */
static int first_own_emitter(const mote_effect *effect, const mote_reaction *reaction) {
  for (int e = reaction->target; e < reaction->target_end; e++) {
    if (effect->nodes[effect->emitters[e].node].target == effect->nodes[reaction->played].target) {
      return e;
    }
  }
  return -1;
}

static mote_play_plan plan_play(const mote_plan *whole, const mote_plan *plan, const part *parts,
                                const mote_emitter *emitter, const mote_reaction *reaction) {
  const mote_node *played = &whole->effect->nodes[reaction->played];
  int above = plan == whole
                  ? played->parent
                  : mote_target_node(&whole->effect->targets[plan->target], played->parent);
  MOTE_ASSERT(above >= 0);
  return (mote_play_plan){.plan = parts[played->target].plan,
                          .above = above,
                          .shared = plan->effect->nodes[emitter->node].parent,
                          .anchor = emitter->space == MOTE_SPACE_LOCAL ? emitter->node : -1,
                          .first_emitter = first_own_emitter(whole->effect, reaction)};
}

/* Counts them, and fills them in once there is room. */
static void list_plays(const mote_plan *whole, mote_plan *plan, const part *parts) {
  plan->play_count = 0;
  for (int e = 0; e < plan->effect->emitter_count; e++) {
    const mote_emitter *emitter = &plan->effect->emitters[e];
    plan->emitters[e].first_play = plan->play_count;
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      for (int i = 0; i < emitter->reactions[trigger].count; i++) {
        const mote_reaction *reaction = &emitter->reactions[trigger].items[i];
        if (reaction->played >= 0 && plan->plays) {
          plan->plays[plan->play_count] = plan_play(whole, plan, parts, emitter, reaction);
        }
        plan->play_count += reaction->played >= 0;
      }
    }
  }
}

bool mote_plan_copies(mote_plan *plan) {
  const mote_effect *effect = plan->effect;
  if (!effect->target_count) {
    return true;
  }
  part *parts = MOTE_ARENA_NEW(&plan->arena, part, (size_t)effect->target_count);
  plan->roles = MOTE_ARENA_NEW(&plan->arena, const mote_role *, (size_t)effect->emitter_count);
  if (!parts || !plan->roles) {
    return false;
  }
  for (int t = effect->target_count - 1; t >= 0; t--) {
    if (!make_part(plan, t, &parts[t])) {
      return false;
    }
  }
  for (int order = 0; order < effect->emitter_count; order++) {
    for (const mote_role *role = plan->roles[effect->step_order[order]]; role; role = role->next) {
      parts[role->target].step_order[parts[role->target].ordered++] = role->emitter;
    }
  }
  for (int t = -1; t < effect->target_count; t++) {
    mote_plan *each = t < 0 ? plan : parts[t].plan;
    list_plays(plan, each, parts);
    each->plays = MOTE_ARENA_NEW(&plan->arena, mote_play_plan, (size_t)each->play_count);
    list_plays(plan, each, parts);
  }
  return !plan->arena.failed;
}
