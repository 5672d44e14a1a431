/* Lists what is played as copies and the nodes that each copy needs, and checks that copies end. */
#include "effect/load/read.h"

#include <stdlib.h>
#include <string.h>

/* A world keeps a definition and a plan for each node of each target. */
enum { VALUES_FOR_A_COPIED_NODE = 64 };

typedef void reaction_visit(void *context, mote_reaction *reaction);

static void each_reaction(const mote_emitter *emitter, reaction_visit *visit, void *context) {
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    for (int i = 0; i < emitter->reactions[trigger].count; i++) {
      visit(context, (mote_reaction *)&emitter->reactions[trigger].items[i]);
    }
  }
}

typedef struct marking {
  mote_node *nodes;
  int plays; /* of the emitter in hand */
} marking;

static void mark_played(void *context, mote_reaction *reaction) {
  marking *m = context;
  if (reaction->played >= 0) {
    reaction->play_index = m->plays++;
    m->nodes[reaction->played].target = 0;
  }
}

/* Gives each node its `target`, and returns how many there are. */
static int number_targets(mote_loader *loader) {
  for (int e = 0; e < loader->effect->emitter_count; e++) {
    each_reaction(&loader->emitters[e], mark_played, &(marking){loader->nodes, 0});
  }
  int count = 0;
  for (int n = 1; n < loader->effect->node_count; n++) {
    mote_node *node = &loader->nodes[n];
    node->target = node->target < 0 ? loader->nodes[node->parent].target : count++;
  }
  return count;
}

/* The nodes that one target's copies need, in the order in which they were found. */
typedef struct gathering {
  const mote_effect *effect;
  int target;
  int *found, count;
  int *found_for; /* for each node, the last target that needed it, plus one */
} gathering;

static void need(gathering *g, int node) {
  for (; node >= 0 && g->found_for[node] != g->target + 1; node = g->effect->nodes[node].parent) {
    g->found_for[node] = g->target + 1;
    g->found[g->count++] = node;
  }
}

/* A copy that it plays in turn stands in that target's groups. */
static void need_for_reaction(void *context, mote_reaction *reaction) {
  gathering *g = context;
  need(g, reaction->played < 0 ? g->effect->emitters[reaction->target].node
                               : g->effect->nodes[reaction->played].parent);
}

static int by_index(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void gather_nodes(mote_loader *loader, gathering *g, mote_play_target *target) {
  const mote_node *nodes = loader->nodes;
  g->count = 0;
  need(g, nodes[target->node].parent);
  target->outer_count = g->count;
  for (int n = target->node; n < nodes[target->node].end;) {
    if (nodes[n].target == g->target) {
      need(g, n++);
    } else {
      n = nodes[n].end;
    }
  }
  for (int i = 0; i < g->count; i++) {
    if (nodes[g->found[i]].emitter >= 0) {
      const mote_emitter *emitter = &loader->emitters[nodes[g->found[i]].emitter];
      each_reaction(emitter, need_for_reaction, g);
      for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
        mote_load_spend(loader, loader->node_items[target->node],
                        4 * (size_t)emitter->reactions[trigger].count);
      }
    }
  }
  int *kept = mote_load_spend(loader, loader->node_items[target->node],
                              VALUES_FOR_A_COPIED_NODE * (size_t)g->count)
                  ? MOTE_ARENA_NEW(&loader->effect->arena, int, (size_t)g->count)
                  : NULL;
  if (kept) {
    qsort(memcpy(kept, g->found, (size_t)g->count * sizeof *kept), (size_t)g->count, sizeof *kept,
          by_index);
    target->nodes = kept;
    target->node_count = g->count;
  }
}

static void reach_outside_copies(void *emitters, mote_reaction *reaction) {
  if (reaction->played < 0) {
    ((mote_emitter *)emitters)[reaction->target].only_in_copies = false;
  }
}

static void find_only_in_copies(mote_loader *loader) {
  const mote_effect *effect = loader->effect;
  for (int e = 0; e < effect->emitter_count; e++) {
    loader->emitters[e].only_in_copies = effect->nodes[effect->emitters[e].node].target >= 0;
  }
  for (int order = 0; order < effect->emitter_count; order++) {
    const mote_emitter *emitter = &effect->emitters[effect->step_order[order]];
    if (!emitter->only_in_copies) {
      each_reaction(emitter, reach_outside_copies, loader->emitters);
    }
  }
}

typedef struct endless {
  int node;
  const char *cause, *cure; /* NULL if it ends */
} endless;

static endless why_endless(const mote_emitter *emitter, bool releases) {
  int node = emitter->node;
  if (mote_value_is(&emitter->lifetime, INFINITY)) {
    return (endless){node, "live forever", "give it a \"lifetime\" in seconds"};
  }
  bool streams = !mote_value_is(&emitter->release_rate, 0) ||
                 !mote_value_is(&emitter->release_per_meter, 0) ||
                 !mote_value_is(&emitter->min_particles, 0);
  bool respawns = emitter->bounds && emitter->bounds->outside == MOTE_OUTSIDE_RESPAWN;
  if (!respawns && !(releases && (streams || emitter->burst_count))) {
    return (endless){0};
  }
  if (!mote_value_is(&emitter->duration, INFINITY)) {
    return emitter->loop ? (endless){node, "are released in a loop", "take out its \"loop\""}
                         : (endless){0};
  }
  if (respawns) {
    return (endless){node, "respawn without end", "give it a \"duration\""};
  }
  if (streams) {
    return (endless){node, "come in an endless stream", "give it a \"duration\" or \"bursts\""};
  }
  for (int i = 0; i < emitter->burst_count; i++) {
    const mote_burst *burst = &emitter->bursts[i];
    if ((!mote_value_is(&burst->every, 0) && mote_value_is(&burst->times, INFINITY)) ||
        (burst->time.reads | burst->every.reads | burst->times.reads) & MOTE_READS_CLOCK) {
      return (endless){node, "come in bursts without end", "give it a \"duration\""};
    }
  }
  return (endless){0};
}

static endless first_endless(const mote_effect *effect, int index) {
  const mote_play_target *target = &effect->targets[index];
  for (int i = target->outer_count, off_until = 0; i < target->node_count; i++) {
    const mote_node *node = &effect->nodes[target->nodes[i]];
    if (target->nodes[i] >= off_until && mote_value_is(&node->enabled, 0)) {
      off_until = node->end;
    }
    if (target->nodes[i] >= off_until && node->emitter >= 0) {
      const mote_emitter *emitter = &effect->emitters[node->emitter];
      if (node->cue_count && node->target == index && emitter->loop &&
          !mote_value_is(&emitter->duration, INFINITY)) {
        return (endless){emitter->node, "have cues that come in a loop", "take out its \"loop\""};
      }
      endless found = why_endless(emitter, node->target == index);
      if (found.cause) {
        return found;
      }
    }
  }
  return (endless){0};
}

static void check_ends(mote_loader *loader) {
  const mote_effect *effect = loader->effect;
  endless *found = MOTE_ARENA_NEW(loader->scratch, endless, (size_t)effect->target_count);
  for (int t = 0; found && t < effect->target_count; t++) {
    found[t] = first_endless(effect, t);
  }
  for (size_t i = 0; found && i < loader->link_count; i++) {
    const mote_link *link = &loader->links[i];
    if (link->played < 0 || link->carried || (i > 0 && link[-1].item == link->item)) {
      continue;
    }
    const endless *why = &found[effect->nodes[link->played].target];
    if (why->cause) {
      mote_load_error(loader, link->item, MOTE_CODE_ENDLESS_COPY,
                      "a copy of \"%s\" would never end: the particles of \"%s\" %s",
                      link->item->text, effect->nodes[why->node].path, why->cause);
      mote_load_help(loader, "%s, or use \"carry\", which stops it when the particle dies",
                     why->cure);
    }
  }
}

/* Parents come first in the order of steps, so one pass finds every depth. */
static void check_depth(mote_loader *loader) {
  const mote_effect *effect = loader->effect;
  int *depths = MOTE_ARENA_NEW(loader->scratch, int, (size_t)effect->emitter_count);
  size_t *first_link = MOTE_ARENA_NEW(loader->scratch, size_t, (size_t)effect->emitter_count);
  if (!depths || !first_link) {
    return;
  }
  for (size_t i = loader->link_count; i-- > 0;) {
    first_link[loader->links[i].from] = i;
  }
  for (int order = 0; order < effect->emitter_count; order++) {
    int from = effect->step_order[order];
    for (size_t i = first_link[from]; i < loader->link_count && loader->links[i].from == from;
         i++) {
      const mote_link *link = &loader->links[i];
      int depth = depths[from] + (link->played >= 0);
      if (depth > MOTE_MAX_COPY_DEPTH) {
        mote_load_error(loader, link->item, MOTE_CODE_LIMIT,
                        "copies within copies are past the limit of %d deep", MOTE_MAX_COPY_DEPTH);
        return;
      }
      depths[link->to] = depth > depths[link->to] ? depth : depths[link->to];
    }
  }
}

void mote_load_list_targets(mote_loader *loader) {
  mote_effect *effect = loader->effect;
  /* After an error, an event may have no target or be part of a cycle. */
  int count = mote_load_stopped(loader) || mote_report_error_count(loader->report)
                  ? 0
                  : number_targets(loader);
  if (!count) {
    return;
  }
  mote_play_target *targets = MOTE_ARENA_NEW(&effect->arena, mote_play_target, (size_t)count);
  gathering g = {.effect = effect,
                 .found = MOTE_ARENA_NEW(loader->scratch, int, (size_t)effect->node_count),
                 .found_for = MOTE_ARENA_NEW(loader->scratch, int, (size_t)effect->node_count)};
  if (!targets || !g.found || !g.found_for) {
    return;
  }
  for (int n = 1; g.target < count && !mote_load_stopped(loader); n++) {
    if (effect->nodes[n].target == g.target) {
      targets[g.target].node = n;
      gather_nodes(loader, &g, &targets[g.target]);
      g.target++;
    }
  }
  if (!mote_load_stopped(loader)) {
    effect->targets = targets;
    effect->target_count = count;
    find_only_in_copies(loader);
    check_ends(loader);
    check_depth(loader);
  }
}
