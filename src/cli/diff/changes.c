/* Walks two effects together, by the field tables, and lists what differs. */
#include "cli/diff/diff.h"

#include "base/hash.h"
#include "edit/identity.h"
#include "edit/values.h"
#include "effect/stage_def.h"
#include "os/heap.h"

#include <string.h>

enum { VALUE_COLUMN = 28, LONGEST_VALUE = 200, MOST_PAIRED = 300, PARTICLES_PLAYED = 2000 };

/* One place in both effects. An item that is NULL is not written, and an object that is NULL is not
 * stored. */
typedef struct both {
  const mote_item *items[2];
  const void *objects[2];
} both;

typedef struct walk {
  const mote_document *const *documents;
  const mote_load_options *load;
  mote_arena arena;
  mote_text *out;
  const char *heading; /* until it has been written */
} walk;

static void add_heading(walk *w) {
  if (w->heading) {
    mote_text_add_safe(w->out, w->heading, strlen(w->heading));
    mote_text_add_char(w->out, '\n');
    w->heading = NULL;
  }
}

static void add_line(walk *w, const char *path, const char *words) {
  add_heading(w);
  size_t width = mote_utf8_count(path, strlen(path));
  mote_text_add(w->out, "  ");
  mote_text_add_safe(w->out, path, strlen(path));
  mote_text_repeat(w->out, ' ', width + 2 > VALUE_COLUMN ? 2 : VALUE_COLUMN - width);
  mote_text_add_safe(w->out, words, strlen(words));
  mote_text_add_char(w->out, '\n');
}

static const char *spelt(walk *w, const mote_field *field, both at, int side) {
  mote_text text = {0};
  mote_diff_spell(field, at.items[side], at.objects[side], &text);
  return mote_keep(&w->arena, &text);
}

/* A whole object, of which the start says enough. */
static void add_whole(walk *w, const char *path, const char *verb, const mote_item *item) {
  const char *text = spelt(w, NULL, (both){.items = {item}}, 0);
  size_t length = strlen(text) > LONGEST_VALUE ? LONGEST_VALUE : strlen(text);
  while ((text[length] & 0xc0) == 0x80) {
    length--;
  }
  add_line(
      w, path,
      mote_keep_format(&w->arena, "%s %.*s%s", verb, (int)length, text, text[length] ? "..." : ""));
}

static void compare_value(walk *w, const char *path, const mote_field *field, both at) {
  if (!mote_diff_same_value(field, at.items, at.objects, w->load)) {
    const char *before = spelt(w, field, at, MOTE_OLD), *after = spelt(w, field, at, MOTE_NEW);
    const char *was = mote_diff_bindings(&w->arena, field, at.items[MOTE_OLD]);
    const char *is = mote_diff_bindings(&w->arena, field, at.items[MOTE_NEW]);
    add_line(w, path,
             strcmp(before, after) != 0 ? mote_keep_format(&w->arena, "%s -> %s", before, after)
             : strcmp(was, is) != 0
                 ? mote_keep_format(&w->arena, "%s, where %s -> %s", after,
                                    *was ? was : "the game sets it", *is ? is : "the game sets it")
                 : mote_keep_format(&w->arena, "%s, whose contents have changed", after));
  }
}

/* What the loader made of a row whose default follows other keys; or NULL for any other row. */
static const char *outcome_of(walk *w, const mote_field *field, const void *object) {
  const void *member = (const char *)object + field->offset;
  if (field->kind == MOTE_FIELD_AXES) {
    unsigned axes = ((const mote_bounds *)object)->axes;
    return mote_keep_format(&w->arena, "%s%s%s", axes & 1 ? "x" : "", axes & 2 ? "y" : "",
                            axes & 4 ? "z" : "");
  }
  if (field->flags & MOTE_FIELD_UNSTORED) {
    return NULL;
  }
  if (field->kind == MOTE_FIELD_TEXTURE) {
    const mote_texture *texture = *(const mote_texture *const *)member;
    return texture ? texture->paths[0] : "(none)";
  }
  for (unsigned i = 0; field->kind == MOTE_FIELD_ENUM && field->choices[i].name; i++) {
    if (i == *(const unsigned *)member) {
      return field->choices[i].name;
    }
  }
  return NULL;
}

/* For a row that reads the same in both. A beam, say, has another default `texture`. */
static void compare_outcomes(walk *w, const char *path, const mote_field *field, both at) {
  if (!at.objects[0] || !at.objects[1] ||
      (field->kind == MOTE_FIELD_TEXTURE && !at.items[0] == !at.items[1])) {
    return;
  }
  const char *before = outcome_of(w, field, at.objects[0]);
  const char *after = outcome_of(w, field, at.objects[1]);
  if (before && after && strcmp(before, after) != 0) {
    add_line(w, path, mote_keep_format(&w->arena, "%s -> %s", before, after));
  }
}

static const char *inside(walk *w, const char *path, const char *key) {
  return mote_keep_format(&w->arena, "%s%s%s", path, *path ? "." : "", key);
}

static void compare_field(walk *w, const char *path, const mote_field *field, both at);

static void compare_rows(walk *w, const char *path, const mote_table *table, both at) {
  int type = mote_item_type(at.items[MOTE_OLD], table);
  if (type != mote_item_type(at.items[MOTE_NEW], table)) {
    compare_value(w, path, NULL, at);
    return;
  }
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const char *key = rows.field->key;
    if (strcmp(key, "extends") != 0 && strcmp(key, "$schema") != 0) {
      both row = {{mote_item_get(at.items[0], key), mote_item_get(at.items[1], key)},
                  {at.objects[0], at.objects[1]}};
      size_t length = w->out->length;
      compare_field(w, inside(w, path, key), rows.field, row);
      if (w->out->length == length) {
        compare_outcomes(w, inside(w, path, key), rows.field, row);
      }
    }
  }
}

/* The children of a list or of an object of names, less those that are null. */
typedef struct entries {
  const mote_item **items;
  mote_children json; /* the same, to be paired */
} entries;

static entries entries_of(walk *w, const mote_item *const *children, int count, const char *name) {
  entries found = {MOTE_ARENA_NEW(&w->arena, const mote_item *, (size_t)count + 1), {0}};
  if (!found.items) {
    mote_heap_exhausted();
  }
  bool named = name || (count && children[0]->key);
  mote_text text = {0};
  mote_text_add(&text, named ? "{" : "[");
  for (int i = 0, kept = 0; i < count; i++) {
    if (children[i]->kind != MOTE_ITEM_NULL) {
      found.items[kept++] = children[i];
      if (named) {
        mote_text_printf(&text, "%s:", mote_quoted(&w->arena, name ? name : children[i]->key));
      }
      mote_item_json(children[i], &text);
      mote_text_add(&text, ",");
    }
  }
  mote_text_add(&text, named ? "}" : "]");
  found.json =
      mote_children_of(&w->arena, mote_value_parse(&w->arena, mote_keep(&w->arena, &text)));
  return found;
}

static entries entries_in(walk *w, const mote_item *parent) {
  return entries_of(w, parent ? (const mote_item *const *)parent->children : NULL,
                    parent ? parent->count : 0, NULL);
}

/* For each new entry, the old one that it was, or MOTE_UNPAIRED. */
static int *trace(walk *w, const entries sides[2], bool may_be_renamed) {
  mote_children before = sides[MOTE_OLD].json, after = sides[MOTE_NEW].json;
  bool named = before.count && before.items[0]->string;
  int *was = mote_unpaired(&w->arena, after.count);
  const int *became = !named           ? (before.count + after.count > 2 * MOST_PAIRED
                                              ? NULL
                                              : mote_pair_items(&w->arena, before, after))
                      : may_be_renamed ? mote_pair_named(&w->arena, before, after)
                                       : mote_pair_by_key(&w->arena, before, after);
  for (int i = 0; i < before.count; i++) {
    int j = became ? became[i] : i;
    if (j != MOTE_UNPAIRED && j < after.count) {
      was[j] = i;
    }
  }
  return was;
}

static bool is_kept(const int *was, int count, int old) {
  for (int i = 0; i < count; i++) {
    if (was[i] == old) {
      return true;
    }
  }
  return false;
}

static const char *entry_path(walk *w, const char *path, const entries *side, int index) {
  const char *key = side->json.items[index]->string;
  return key ? inside(w, path, key) : mote_keep_format(&w->arena, "%s[%d]", path, index);
}

static void compare_order(walk *w, const char *path, const entries *after, const int *was) {
  mote_text order = {0};
  bool moved = false;
  for (int i = 0, last = -1; i < after->json.count; i++) {
    const char *key = after->json.items[i]->string;
    if (was[i] != MOTE_UNPAIRED) {
      moved |= was[i] < last;
      last = was[i];
      mote_text_add(&order, order.length ? ", " : "");
      mote_text_add(&order, key ? key : mote_keep_format(&w->arena, "the old [%d]", was[i]));
    }
  }
  if (moved) {
    add_line(w, path, mote_keep_format(&w->arena, "reordered: %s", order.data));
  }
  mote_text_destroy(&order);
}

static bool has_struct(const mote_field *field) {
  return field->table && !(field->flags & MOTE_FIELD_UNSTORED) &&
         field->kind >= MOTE_FIELD_OBJECT && field->kind <= MOTE_FIELD_MAP;
}

/* The struct that a row's object, or one entry of its list, fills. */
static const void *struct_of(const mote_field *field, const void *owner, int index) {
  const char *member = owner && has_struct(field) ? (const char *)owner + field->offset : NULL;
  if (!member || !field->table || field->kind == MOTE_FIELD_OBJECT) {
    return member;
  }
  const char *first = *(const char *const *)(const void *)member;
  return first && field->table ? first + (size_t)index * field->table->size : NULL;
}

static void compare_entries(walk *w, const char *path, const mote_field *field, both at) {
  entries sides[] = {entries_in(w, at.items[0]), entries_in(w, at.items[1])};
  const int *was = trace(w, sides, false);
  for (int i = 0; i < sides[MOTE_OLD].json.count; i++) {
    if (!is_kept(was, sides[MOTE_NEW].json.count, i)) {
      add_whole(w, entry_path(w, path, &sides[MOTE_OLD], i), "removed", sides[MOTE_OLD].items[i]);
    }
  }
  for (int i = 0; i < sides[MOTE_NEW].json.count; i++) {
    const char *place = entry_path(w, path, &sides[MOTE_NEW], i);
    const mote_item *item = sides[MOTE_NEW].items[i];
    if (was[i] == MOTE_UNPAIRED) {
      add_whole(w, place, "added", item);
      continue;
    }
    both entry = {{sides[MOTE_OLD].items[was[i]], item},
                  {struct_of(field, at.objects[0], was[i]), struct_of(field, at.objects[1], i)}};
    if (field->table && item->kind == MOTE_ITEM_OBJECT &&
        entry.items[0]->kind == MOTE_ITEM_OBJECT) {
      compare_rows(w, place, field->table, entry);
    } else {
      compare_value(w, place, NULL, entry);
    }
  }
  if (field->kind == MOTE_FIELD_LIST || strcmp(field->key, "layers") == 0) {
    compare_order(w, path, &sides[MOTE_NEW], was);
  }
}

static void compare_field(walk *w, const char *path, const mote_field *field, both at) {
  if (field->kind == MOTE_FIELD_EMITTERS || field->kind == MOTE_FIELD_BINDINGS) {
    return;
  }
  if (field->kind == MOTE_FIELD_LIST || field->kind == MOTE_FIELD_MAP ||
      field->kind == MOTE_FIELD_PARAMS || field->kind == MOTE_FIELD_VARS) {
    compare_entries(w, path, field, at);
    return;
  }
  bool always_there = field->kind == MOTE_FIELD_OBJECT ||
                      (field->kind == MOTE_FIELD_TEXTURE && field->default_text);
  both inner = at;
  bool by_rows = field->table != NULL;
  for (int side = 0; side < 2; side++) {
    by_rows &= at.items[side] ? at.items[side]->kind == MOTE_ITEM_OBJECT : always_there;
    inner.objects[side] = field->table == &mote_stage_table ? w->documents[side]->effect->stage
                                                            : struct_of(field, at.objects[side], 0);
  }
  if (by_rows) {
    compare_rows(w, path, field->table, inner);
  } else if (field->kind == MOTE_FIELD_OPTIONAL && has_struct(field) && !inner.objects[0] &&
             !inner.objects[1]) {
    return; /* `false` is the same as nothing */
  } else {
    compare_value(w, path, field, at);
  }
}

/* What a param of an extended file is bound to, or NULL if it has none of that name. */
static const mote_item *binding_of(const mote_item *node, const char *name) {
  const mote_scope *base = node && node->base && !node->base->shares_params ? node->base : NULL;
  const mote_item *set = base ? mote_item_get(base->set, name) : NULL;
  return set || !base ? set : mote_item_get(mote_item_get(base->params, name), "default");
}

static void compare_bindings(walk *w, both at) {
  const mote_scope *base = at.items[MOTE_NEW] ? at.items[MOTE_NEW]->base : NULL;
  for (int i = 0; base && base->params && i < base->params->count; i++) {
    const char *name = base->params->children[i]->key;
    both bound = {.items = {binding_of(at.items[0], name), binding_of(at.items[1], name)}};
    if (bound.items[0] && bound.items[1]) {
      compare_value(w, inside(w, "set", name), NULL, bound);
    }
  }
}

static const mote_node *node_of(const walk *w, int side, const mote_item *item) {
  const mote_document *document = w->documents[side];
  int node = document->effect->node_count - 1;
  while (node > 0 && document->node_items[node] != item) {
    node--;
  }
  return &document->effect->nodes[node];
}

static const char *title_of(walk *w, const mote_node *node) {
  return mote_keep_format(&w->arena, "%s%s%s", node->emitter < 0 ? "group" : "emitter",
                          *node->path ? " " : "", node->path);
}

static void announce(walk *w, int side, const mote_item *item, const char *what) {
  w->heading = mote_keep_format(&w->arena, "%s: %s", title_of(w, node_of(w, side, item)), what);
  add_heading(w);
}

static void compare_nodes(walk *w, const mote_item *before, const mote_item *after);

static void compare_members(walk *w, const entries sides[2]) {
  int *was = trace(w, sides, true);
  compare_order(w, "emitters", &sides[MOTE_NEW], was);
  for (int i = 0; i < sides[MOTE_NEW].json.count; i++) {
    const mote_item *item = sides[MOTE_NEW].items[i];
    bool alike = was[i] != MOTE_UNPAIRED &&
                 (node_of(w, MOTE_NEW, item)->emitter < 0) ==
                     (node_of(w, MOTE_OLD, sides[MOTE_OLD].items[was[i]])->emitter < 0);
    if (alike) {
      compare_nodes(w, sides[MOTE_OLD].items[was[i]], item);
    } else {
      was[i] = MOTE_UNPAIRED;
      announce(w, MOTE_NEW, item, "added");
    }
  }
  for (int i = 0; i < sides[MOTE_OLD].json.count; i++) {
    if (!is_kept(was, sides[MOTE_NEW].json.count, i)) {
      announce(w, MOTE_OLD, sides[MOTE_OLD].items[i], "removed");
    }
  }
}

/* If only one is a group, they are the tops of the files, and the lone emitter is taken for the
 * only member of a group that says nothing. */
static void compare_nodes(walk *w, const mote_item *before, const mote_item *after) {
  const mote_node *nodes[] = {node_of(w, MOTE_OLD, before), node_of(w, MOTE_NEW, after)};
  const mote_item *items[] = {before, after};
  bool is_group = nodes[0]->emitter < 0 || nodes[1]->emitter < 0;
  both as_nodes = {0}, as_emitters = {{before, after}, {0}};
  entries members[2];
  for (int side = 0; side < 2; side++) {
    int emitter = nodes[side]->emitter;
    bool lone = is_group && emitter >= 0;
    as_nodes.items[side] = lone ? NULL : items[side];
    as_nodes.objects[side] = lone ? NULL : nodes[side];
    as_emitters.objects[side] = emitter < 0 ? NULL : &w->documents[side]->effect->emitters[emitter];
    members[side] = lone ? entries_of(w, &items[side], 1, "main")
                         : entries_in(w, mote_item_get(items[side], "emitters"));
  }
  w->heading = title_of(w, nodes[MOTE_NEW]);
  if (!before->parent != !after->parent) {
    announce(w, MOTE_NEW, after, before->parent ? "now the only emitter" : "was the only emitter");
  } else if (before->parent && strcmp(before->key, after->key) != 0) {
    announce(w, MOTE_NEW, after, mote_keep_format(&w->arena, "renamed from %s", before->key));
  }
  compare_rows(w, "", &mote_node_table, as_nodes);
  compare_bindings(w, as_nodes);
  compare_rows(w, "", is_group ? &mote_group_table : &mote_emitter_table,
               is_group ? as_nodes : as_emitters);
  compare_members(w, members);
}

/* Its first two seconds, with few enough particles to be quick. */
static uint64_t hash_of_play(mote_effect *effect) {
  mote_world *world = mote_world_create(NULL);
  if (!world) {
    mote_heap_exhausted();
  }
  mote_world_set_particle_limit(world, PARTICLES_PLAYED);
  mote_instance_def def = mote_default_instance_def();
  mote_instance instance = mote_instance_create(world, effect, &def);
  uint64_t hash = 0;
  for (int i = 0; i < 20; i++) {
    mote_world_update(world, 0.1);
    hash = mote_hash64(hash + 1, mote_instance_hash(world, instance));
  }
  mote_world_destroy(world);
  return hash;
}

bool mote_diff_changes(const mote_document *const documents[2], const mote_load_options *load,
                       mote_text *out) {
  size_t length = out->length;
  walk w = {documents, load, .out = out, .heading = "file"};
  compare_rows(&w, "", &mote_root_table,
               (both){{documents[0]->root, documents[1]->root},
                      {documents[0]->effect, documents[1]->effect}});
  compare_nodes(&w, documents[0]->node_items[0], documents[1]->node_items[0]);
  if (out->length == length &&
      hash_of_play(documents[0]->effect) != hash_of_play(documents[1]->effect)) {
    mote_text_add(out, "the values read the same, but the particles move differently\n");
  }
  mote_arena_destroy(&w.arena);
  return out->length > length;
}
