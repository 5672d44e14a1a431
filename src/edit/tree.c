#include "edit/tree.h"

#include "base/path.h"
#include "edit/rebind.h"
#include "edit/values.h"
#include "effect/seeds.h"

#include <stdlib.h>
#include <string.h>

void mote_tree_edit_clear(mote_tree_edit *edit) {
  mote_changes_clear(&edit->changes);
  mote_strings_clear(&edit->before);
  mote_strings_clear(&edit->after);
  mote_arena_destroy(&edit->arena);
  *edit = (mote_tree_edit){0};
}

const char *mote_tree_path_after(mote_arena *arena, const mote_tree_edit *edit, const char *path) {
  for (size_t i = 0; i < edit->before.count; i++) {
    const char *before = edit->before.items[i];
    if (*before && (strcmp(before, path) == 0 || mote_node_path_from(before, path))) {
      return mote_keep_format(arena, "%s%s", edit->after.items[i], path + strlen(before));
    }
  }
  return path;
}

void mote_tree_refuse(mote_tree_edit *edit, const char *format, ...) {
  if (!edit->refused) {
    mote_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    mote_text_vprintf(&text, format, arguments);
    va_end(arguments);
    edit->message = mote_keep(&edit->arena, &text);
    edit->refused = true;
    mote_changes_clear(&edit->changes);
  }
}

static void change(mote_tree_edit *edit, mote_change_kind kind, const char *path, const char *key,
                   const char *value) {
  if (!edit->refused) {
    mote_changes_add(&edit->changes, kind, mote_node_key_path(&edit->arena, path, key), value);
  }
}

static bool is_lone(const mote_effect *effect) { return effect->nodes[0].emitter >= 0; }

/* An `extends` inside `emitters` no longer hands on these, nor shares its params. */
static void keep_inherited(mote_tree_edit *edit, const mote_document *document) {
  static const char *const keys[] = {"params", "step_rate", "budget", "stage"};
  for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
    const mote_item *item = mote_item_get(document->root, keys[i]);
    if (item && (item->replaced || mote_item_is_inherited(item))) {
      change(edit, MOTE_CHANGE_SET, "", keys[i], mote_rebind_item(&edit->arena, document, item));
    }
  }
  const mote_item *params = mote_item_get(document->root, "params");
  for (int i = 0; params && i < params->count; i++) {
    const mote_item *param = params->children[i];
    if (param->kind == MOTE_ITEM_OBJECT && (param->replaced || mote_item_is_inherited(param))) {
      change(edit, MOTE_CHANGE_SET, "main", mote_keep_format(&edit->arena, "set/%s", param->key),
             mote_quoted(&edit->arena, param->key));
    }
  }
}

void mote_tree_make_group(mote_tree_edit *edit, const mote_document *document) {
  const mote_effect *effect = document->effect;
  bool done = false;
  for (size_t i = 0; i < edit->changes.count; i++) {
    done |= edit->changes.items[i].kind == MOTE_CHANGE_GROUP;
  }
  if (is_lone(effect) && !done) {
    change(edit, MOTE_CHANGE_GROUP, "", "", NULL);
    keep_inherited(edit, document);
  }
}

static int group_of(const mote_effect *effect, int node) {
  return node > 0 ? effect->nodes[node].parent : 0;
}

const char *mote_tree_group_path(const mote_effect *effect, int group) {
  return group > 0 ? effect->nodes[group].path : "";
}

static uint32_t group_seed(const mote_effect *effect, int group) {
  return is_lone(effect) ? 0 : effect->nodes[group].seed;
}

mote_tree_gap mote_tree_gap_after(const mote_effect *effect, int node) {
  return (mote_tree_gap){group_of(effect, node), mote_node_next(effect, node)};
}

mote_tree_gap mote_tree_gap_for(const mote_effect *effect, int node) {
  return effect->nodes[node].emitter < 0 ? (mote_tree_gap){node, -1}
                                         : mote_tree_gap_after(effect, node);
}

bool mote_tree_leads(const mote_effect *effect, const bool *chosen, int node) {
  bool leads = chosen[node] && (node > 0 || is_lone(effect));
  for (int up = effect->nodes[node].parent; leads && up > 0; up = effect->nodes[up].parent) {
    leads = !chosen[up];
  }
  return leads;
}

static bool is_taken(const mote_document *document, int group, const char *name) {
  const mote_item *members = mote_item_get(document->node_items[group], "emitters");
  return members ? mote_item_index(members, name) >= 0
                 : strcmp(name, document->effect->nodes[0].name) == 0;
}

/* One that was renamed still has the draws of its old name, which a new one must not repeat. */
static bool has_draws_of(const mote_effect *effect, int group, const char *name) {
  uint32_t seed = mote_seed_by_name(group_seed(effect, group), name);
  for (int node = 0; node < effect->node_count; node++) {
    if (effect->nodes[node].seed == seed) {
      return true;
    }
  }
  return false;
}

const char *mote_tree_next_name(mote_arena *arena, const char *name) {
  const char *mark = strrchr(name, '_');
  size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
  return digits && digits < 9 && !mark[1 + digits]
             ? mote_keep_format(arena, "%.*s_%ld", (int)(mark - name), name,
                                strtol(mark + 1, NULL, 10) + 1)
             : mote_keep_format(arena, "%s_2", name);
}

static void note_path(mote_tree_edit *edit, const char *before, const char *after) {
  mote_strings_add(&edit->before, before);
  mote_strings_add(&edit->after, after);
}

const char *mote_tree_claim_name(mote_tree_edit *edit, const mote_document *document, int group,
                                 const char *name, const char *before) {
  const char *folder = mote_tree_group_path(document->effect, group);
  for (;; name = mote_tree_next_name(&edit->arena, name)) {
    const char *path = mote_node_path_join(&edit->arena, folder, name);
    bool taken = is_taken(document, group, name) ||
                 (!*before && has_draws_of(document->effect, group, name));
    for (size_t i = 0; i < edit->after.count; i++) {
      taken |= strcmp(edit->after.items[i], path) == 0;
    }
    if (!taken) {
      note_path(edit, before, path);
      return name;
    }
  }
}

/* What a group inherits comes before all that this file adds to it. */
static mote_tree_gap usable(const mote_document *document, const bool *leaving, mote_tree_gap gap) {
  while (gap.next >= 0 &&
         (!mote_node_is_own(document, gap.next) || (leaving && leaving[gap.next]))) {
    gap.next = mote_node_next(document->effect, gap.next);
  }
  return gap;
}

void mote_tree_put(mote_tree_edit *edit, const mote_document *document, mote_tree_gap gap,
                   const char *member) {
  const mote_effect *effect = document->effect;
  mote_tree_make_group(edit, document);
  gap = usable(document, NULL, gap);
  if (gap.next >= 0) {
    change(edit, MOTE_CHANGE_PUT_BEFORE, effect->nodes[gap.next].path, "", member);
  } else {
    change(edit, MOTE_CHANGE_PUT_LAST, mote_tree_group_path(effect, gap.group), "emitters", member);
  }
}

static const char *member_of(mote_tree_edit *edit, const char *name, const char *value) {
  return mote_keep_format(&edit->arena, "%s: %s", mote_quoted(&edit->arena, name), value);
}

void mote_tree_add(mote_tree_edit *edit, const mote_document *document, mote_tree_gap gap,
                   const char *name, const char *value) {
  name = mote_tree_claim_name(edit, document, gap.group, name, "");
  mote_tree_put(edit, document, gap, member_of(edit, name, value));
}

static bool check_own(mote_tree_edit *edit, const mote_document *document, int node) {
  const mote_item *first = document->node_items[node];
  while (first->replaced) {
    first = first->replaced;
  }
  if (!mote_node_is_own(document, node)) {
    mote_tree_refuse(edit,
                     "“%s” comes from %s, and keeps its name and its place. Duplicate it to get "
                     "one of your own.",
                     document->effect->nodes[node].name, mote_path_name(first->scope->path));
  }
  return !edit->refused;
}

static void redirect_events(mote_tree_edit *edit, const mote_document *document) {
  mote_arena *arena = &edit->arena;
  const mote_node *nodes = document->effect->nodes;
  mote_starts starts = mote_starts_of(arena, document);
  for (size_t i = 0; i < starts.count; i++) {
    const mote_start *start = &starts.items[i];
    const char *from = mote_tree_path_after(&edit->arena, edit, nodes[start->from].path),
               *slash = strrchr(from, '/');
    const char *group = mote_keep_format(arena, "%.*s", slash ? (int)(slash - from) : 0, from);
    const char *name =
        mote_node_path_from(group, mote_tree_path_after(&edit->arena, edit, nodes[start->to].path));
    if (!name) {
      mote_tree_refuse(
          edit, "“%s” starts “%s”, and an event cannot reach out of its group. Move them together.",
          nodes[start->from].name, nodes[start->to].name);
    } else if (strcmp(name, start->name->text) != 0) {
      change(edit, MOTE_CHANGE_SET, from,
             mote_keep_format(arena, "%s/%d/%s", start->list, start->index, start->name->key),
             mote_quoted(arena, name));
    }
  }
}

/* `by_name` is the seed that its new path would give it. Back at the old one it needs no key. */
static void keep_draws(mote_tree_edit *edit, const mote_document *document, int node,
                       uint32_t by_name) {
  const mote_node *own = &document->effect->nodes[node];
  const mote_item *key = mote_item_get(document->node_items[node], "seed");
  const char *path = mote_tree_path_after(&edit->arena, edit, own->path);
  if (!key && by_name != own->seed) {
    change(edit, MOTE_CHANGE_SET, path, "seed",
           mote_keep_format(&edit->arena, "%lu", (unsigned long)mote_seed_number(own->seed)));
  } else if (key && by_name == own->seed && !key->replaced && !mote_item_is_inherited(key)) {
    change(edit, MOTE_CHANGE_REMOVE, path, "seed", NULL);
  }
}

void mote_tree_rename(mote_tree_edit *edit, const mote_document *document, int node,
                      const char *name) {
  const mote_effect *effect = document->effect;
  const mote_node *own = &effect->nodes[node];
  int group = group_of(effect, node);
  if (strcmp(name, own->name) == 0 || !check_own(edit, document, node)) {
    return;
  }
  if (node == 0 && !is_lone(effect)) {
    mote_tree_refuse(edit, "The group at the top has no name.");
  } else if (!*name || strchr(name, '/')) {
    mote_tree_refuse(edit, "A name cannot %s.", *name ? "have a slash" : "be empty");
  } else if (is_taken(document, group, name)) {
    mote_tree_refuse(edit, "This group already has a “%s”.", name);
  } else {
    mote_tree_claim_name(edit, document, group, name, own->path);
    mote_tree_make_group(edit, document);
    change(edit, MOTE_CHANGE_RENAME, own->path, "", name);
    keep_draws(edit, document, node, mote_seed_by_name(group_seed(effect, group), name));
    redirect_events(edit, document);
  }
}

static const char *text_of(mote_tree_edit *edit, const mote_document *document, int node,
                           const char *name) {
  mote_text text = {0};
  mote_json_member_text(&document->json, document->node_items[node]->json, name, &text);
  return mote_keep(&edit->arena, &text);
}

static void cut_all(mote_tree_edit *edit, const mote_document *document, const bool *chosen) {
  for (int node = 0; node < document->effect->node_count; node++) {
    if (mote_tree_leads(document->effect, chosen, node) && check_own(edit, document, node)) {
      change(edit, MOTE_CHANGE_CUT, document->effect->nodes[node].path, "", NULL);
    }
  }
}

/* Whether they all stand just before the gap already. */
static bool stay_put(const mote_effect *effect, const bool *chosen, mote_tree_gap gap) {
  for (int node = 1; node < effect->node_count; node++) {
    int next = mote_node_next(effect, node);
    if (mote_tree_leads(effect, chosen, node) &&
        (effect->nodes[node].parent != gap.group ||
         (next != gap.next && (next < 0 || !chosen[next])))) {
      return false;
    }
  }
  return true;
}

void mote_tree_move(mote_tree_edit *edit, const mote_document *document, const bool *chosen,
                    mote_tree_gap gap) {
  const mote_effect *effect = document->effect;
  for (int up = gap.group; up > 0; up = effect->nodes[up].parent) {
    if (chosen[up]) {
      mote_tree_refuse(edit, "A group cannot go inside itself.");
    }
  }
  gap = usable(document, chosen, gap);
  cut_all(edit, document, chosen);
  if (edit->refused || stay_put(effect, chosen, gap)) {
    mote_changes_clear(&edit->changes);
    return;
  }
  for (int node = 1; node < effect->node_count; node++) {
    const mote_node *own = &effect->nodes[node];
    if (!mote_tree_leads(effect, chosen, node)) {
      continue;
    }
    const char *name = own->name;
    if (own->parent == gap.group) {
      note_path(edit, own->path, own->path);
    } else {
      name = mote_tree_claim_name(edit, document, gap.group, name, own->path);
    }
    mote_tree_put(edit, document, gap, text_of(edit, document, node, name));
    keep_draws(edit, document, node, mote_seed_by_name(group_seed(effect, gap.group), name));
  }
  redirect_events(edit, document);
}

void mote_tree_group(mote_tree_edit *edit, const mote_document *document, const bool *chosen) {
  const mote_effect *effect = document->effect;
  int first = 1;
  while (first < effect->node_count && !mote_tree_leads(effect, chosen, first)) {
    first++;
  }
  if (first == effect->node_count) {
    mote_tree_refuse(edit, is_lone(effect) ? "Add a second emitter first."
                                           : "Select what to group first.");
    return;
  }
  int outer = effect->nodes[first].parent;
  const char *name = mote_tree_claim_name(edit, document, outer, "group", "");
  const char *path = mote_keep_format(&edit->arena, "%s", edit->after.items[0]);
  uint32_t seed = mote_seed_by_name(group_seed(effect, outer), name);
  mote_tree_put(edit, document, (mote_tree_gap){outer, first},
                member_of(edit, name, "{\n\t\"emitters\": {}\n}"));
  cut_all(edit, document, chosen);
  for (int node = first; node < effect->node_count && !edit->refused; node++) {
    const mote_node *own = &effect->nodes[node];
    if (!mote_tree_leads(effect, chosen, node)) {
      continue;
    }
    if (own->parent != outer) {
      mote_tree_refuse(edit,
                       "Only members of one group can be grouped. Drag the others in afterwards.");
    }
    note_path(edit, own->path, mote_node_path_join(&edit->arena, path, own->name));
    change(edit, MOTE_CHANGE_PUT_LAST, path, "emitters", text_of(edit, document, node, NULL));
    keep_draws(edit, document, node, mote_seed_by_name(seed, own->name));
  }
  redirect_events(edit, document);
}

static bool goes(const mote_effect *effect, const bool *chosen, int node) {
  return node > 0 && (chosen[node] || goes(effect, chosen, effect->nodes[node].parent));
}

/* Backward, so that no removal changes the index of the next. */
static void remove_events(mote_tree_edit *edit, const mote_document *document, const bool *chosen) {
  const mote_effect *effect = document->effect;
  mote_starts starts = mote_starts_of(&edit->arena, document);
  int removed = 0, of_this_list = 0;
  for (size_t i = starts.count; i-- > 0;) {
    const mote_start *start = &starts.items[i];
    const mote_item *list = start->name->parent->parent;
    of_this_list = start->index == list->count - 1 ? 0 : of_this_list;
    if (!goes(effect, chosen, start->to) || goes(effect, chosen, start->from)) {
      continue;
    }
    bool empties = ++of_this_list == list->count && !list->replaced;
    change(edit, MOTE_CHANGE_REMOVE, effect->nodes[start->from].path,
           empties ? start->list
                   : mote_keep_format(&edit->arena, "%s/%d", start->list, start->index),
           NULL);
    edit->message =
        ++removed > 1
            ? mote_keep_format(&edit->arena, "The %d events that started it went too.", removed)
            : mote_keep_format(&edit->arena, "The `%s` of “%s” that started it went too.",
                               start->list, effect->nodes[start->from].name);
  }
}

void mote_tree_remove(mote_tree_edit *edit, const mote_document *document, const bool *chosen) {
  const mote_effect *effect = document->effect;
  remove_events(edit, document, chosen);
  for (int node = 0; node < effect->node_count; node++) {
    if (mote_tree_leads(effect, chosen, node)) {
      mote_tree_make_group(edit, document);
      bool own = mote_node_is_own(document, node);
      change(edit, own ? MOTE_CHANGE_CUT : MOTE_CHANGE_SET, effect->nodes[node].path, "", "null");
    }
  }
}
