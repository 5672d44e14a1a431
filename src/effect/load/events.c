/* Finds the targets of events, and an order that steps each emitter before its targets. */
#include "base/path.h"
#include "effect/load/finish.h"
#include "effect/load/read.h"

#include <string.h>

/* The child of a group with the name at the start of `path`, or -1. */
static int find_child(mote_loader *loader, const mote_item *emit, int group, const char *path) {
  size_t length = strcspn(path, "/");
  size_t searched = 0;
  int child = group + 1;
  for (; child < loader->nodes[group].end; child = loader->nodes[child].end, searched++) {
    const char *name = loader->nodes[child].name;
    if (strncmp(name, path, length) == 0 && !name[length]) {
      break;
    }
  }
  mote_load_spend(loader, emit, searched / 64);
  return child < loader->nodes[group].end ? child : -1;
}

/* A file's top object has no siblings, whatever another file puts beside it. */
static bool has_siblings(const mote_item *emit) {
  const cJSON *above = emit->json;
  for (int i = 0; i < 4; i++) { /* the event, its list, the emitter, and what holds that */
    above = mote_json_parent(emit->scope->json, above);
  }
  return above;
}

/* What the path starts with, looked for in the groups round `group`; or -1. */
static int find_further_out(mote_loader *loader, const mote_item *emit, int group) {
  int found = -1;
  while (found < 0 && (group = loader->nodes[group].parent) >= 0) {
    found = find_child(loader, emit, group, emit->text);
  }
  return found;
}

/* Helps with a name that stands for something, though not for what an event can reach. */
static bool help_out_of_reach(mote_loader *loader, const mote_item *emit, int group) {
  int outer = group < 0 ? -1 : find_further_out(loader, emit, group);
  if (mote_path_has_extension(emit->text, ".json")) {
    mote_load_help(loader,
                   "to use a file, add \"NAME\": {\"extends\": \"%s\"} beside this emitter in "
                   "\"emitters\", and give that name here",
                   emit->text);
  } else if (outer >= 0 && outer <= group && group < loader->nodes[outer].end &&
             !strchr(emit->text, '/')) {
    mote_load_help(loader, "that is a group round this emitter, and a group cannot play itself; "
                           "give each generation a group of its own");
  } else if (outer >= 0) {
    mote_load_help(loader,
                   "\"%s\" is further out, where an event does not reach; move it into "
                   "this group",
                   loader->nodes[outer].name);
  } else {
    return false;
  }
  return true;
}

/* The node that an `emit` or `play` names, or -1. */
static int find_target(mote_loader *loader, const mote_item *emit) {
  int node = loader->nodes[loader->node].parent;
  if (node < 0 || !has_siblings(emit)) {
    mote_load_error(loader, emit, MOTE_CODE_UNKNOWN_EMITTER, "there is no emitter \"%s\"",
                    emit->text);
    if (!help_out_of_reach(loader, emit, -1)) {
      mote_load_help(loader, "put this emitter and that one side by side in \"emitters\"");
    }
    return -1;
  }
  for (const char *rest = emit->text; rest;
       rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL) {
    int child = find_child(loader, emit, node, rest);
    if (child < 0) {
      if (!mote_item_lost_base(loader->node_items[node])) {
        mote_load_error(loader, emit, MOTE_CODE_UNKNOWN_EMITTER,
                        "there is no emitter \"%s\" in this group", emit->text);
        if (rest != emit->text || !help_out_of_reach(loader, emit, node)) {
          mote_load_suggest_member(loader, rest,
                                   mote_item_get(loader->node_items[node], "emitters"));
        }
      }
      return -1;
    }
    node = child;
  }
  return node;
}

static void add_link(mote_loader *loader, mote_link link) {
  mote_link *links = mote_arena_grow(loader->scratch, loader->links, loader->link_count,
                                     &loader->link_capacity, sizeof *links);
  if (links) {
    loader->links = links;
    links[loader->link_count++] = link;
  }
}

static void link_reaction(mote_loader *loader, const mote_item *item, mote_reaction *reaction,
                          bool carried) {
  const mote_item *emit = carried ? NULL : mote_item_get(item, "emit");
  const mote_item *name = emit ? emit : mote_item_get(item, "play");
  int node = name && name->text ? find_target(loader, name) : -1;
  reaction->played = emit ? -1 : node;
  if (node < 0) {
    return;
  }
  const mote_node *nodes = loader->nodes;
  if (emit && nodes[node].emitter < 0) {
    mote_load_error(loader, emit, MOTE_CODE_UNKNOWN_EMITTER, "\"%s\" is a group, not an emitter",
                    emit->text);
    mote_load_help(loader,
                   "start all of it with \"play\" in place of \"emit\", or name one emitter in it, "
                   "as \"%s/NAME\"",
                   emit->text);
    return;
  }
  if (!emit && !mote_load_spend(loader, name, (size_t)(nodes[node].end - node))) {
    return;
  }
  for (int n = nodes[node].end - 1; n >= node; n--) {
    if (nodes[n].emitter >= 0) {
      reaction->target = nodes[n].emitter;
      reaction->target_end = reaction->target_end ? reaction->target_end : reaction->target + 1;
      add_link(loader, (mote_link){nodes[loader->node].emitter, reaction->target, reaction->played,
                                   carried, name});
    }
  }
}

void mote_finish_event(mote_loader *loader, const mote_item *item, void *object) {
  link_reaction(loader, item, object, false);
}

void mote_finish_carry(mote_loader *loader, const mote_item *item, void *object) {
  link_reaction(loader, item, object, true);
}

typedef struct visit {
  enum { UNSEEN, OPEN, DONE } state;
  int caller;       /* the emitter whose event led here, or -1 */
  size_t next, end; /* its links that are still to follow */
} visit;

static void report_cycle(mote_loader *loader, const visit *visits, const mote_link *link) {
  enum { MOST_STEPS_NAMED = 8 };
  mote_text chain = {.allocator = loader->options.allocator};
  int emitter = link->from;
  for (int steps = 0; emitter != link->to && steps < MOST_STEPS_NAMED; steps++) {
    mote_text_printf(&chain, " <- %s", mote_effect_emitter_path(loader->effect, emitter));
    emitter = visits[emitter].caller;
  }
  const char *name = mote_effect_emitter_path(loader->effect, link->to);
  mote_load_error(loader, link->item, MOTE_CODE_CYCLE, "events go in a circle: %s%s%s <- %s", name,
                  mote_text_string(&chain), emitter == link->to ? "" : " <- ...", name);
  mote_load_help(loader, "give each generation an emitter of its own");
  mote_text_destroy(&chain);
}

/* Depth first, with no recursion, filling the order from its end. */
static void follow_links(mote_loader *loader, visit *visits, int first, int **order_end) {
  visits[first].state = OPEN;
  visits[first].caller = -1;
  for (int emitter = first; emitter >= 0;) {
    visit *here = &visits[emitter];
    if (here->next == here->end) {
      here->state = DONE;
      *--*order_end = emitter;
      emitter = here->caller;
      continue;
    }
    const mote_link *link = &loader->links[here->next++];
    if (visits[link->to].state == OPEN) {
      report_cycle(loader, visits, link);
    } else if (visits[link->to].state == UNSEEN) {
      visits[link->to].state = OPEN;
      visits[link->to].caller = emitter;
      emitter = link->to;
    }
  }
}

void mote_load_order_events(mote_loader *loader) {
  int count = loader->effect->emitter_count;
  int *order = MOTE_ARENA_NEW(&loader->effect->arena, int, (size_t)count);
  visit *visits = MOTE_ARENA_NEW(loader->scratch, visit, (size_t)count);
  if (mote_load_stopped(loader) || !order || !visits) {
    return;
  }
  for (size_t i = 0; i < loader->link_count; i++) {
    const mote_link *link = &loader->links[i];
    visit *from = &visits[link->from];
    from->next = from->end ? from->next : i;
    from->end = i + 1;
    if (link->played >= 0) {
      continue;
    }
    mote_emitter *target = &loader->emitters[link->to];
    if (!target->is_event_target &&
        !mote_item_get(loader->node_items[target->node], "release_rate")) {
      target->release_rate = (mote_value){0};
    }
    target->is_event_target = true;
  }
  int *order_end = order + count;
  for (int emitter = count - 1; emitter >= 0; emitter--) {
    if (visits[emitter].state == UNSEEN) {
      follow_links(loader, visits, emitter, &order_end);
    }
  }
  loader->effect->step_order = order;
}
