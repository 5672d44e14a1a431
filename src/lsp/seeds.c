/* It works from the merged tree, since a file that has an error has no effect. */
#include "lsp/seeds.h"

#include "effect/seeds.h"
#include "json/edit.h"

typedef struct keeper {
  mote_arena *arena;
  mote_text text;
  bool changed;
} keeper;

/* False if its `seed` is a mistake, which is the author's to mend. */
static bool seed_of(const mote_item *node, uint32_t group_seed, uint32_t *seed) {
  const mote_item *key = mote_item_get(node, "seed");
  double number = 0;
  bool given = mote_item_number(key, &number) && number >= 0 && number <= UINT32_MAX;
  *seed = given          ? mote_seed_by_number((uint32_t)number)
          : node->parent ? mote_seed_by_name(group_seed, node->key)
                         : 0;
  return given || !key;
}

static void write_seed(keeper *k, const mote_item *node, uint32_t seed) {
  mote_text pointer = {0}, out = {0};
  mote_item_pointer(node, &pointer);
  mote_text_add(&pointer, "/seed");
  const char *number = mote_keep_format(k->arena, "%lu", (unsigned long)mote_seed_number(seed));
  if (mote_json_edit(k->text.data, k->text.length, MOTE_EDIT_SET, mote_keep(k->arena, &pointer),
                     number, &out)) {
    mote_text_destroy(&out);
    return;
  }
  mote_text_destroy(&k->text);
  k->text = out;
  k->changed = true;
}

static void keep_node(keeper *k, const mote_item *before, const mote_item *after,
                      uint32_t group_seed) {
  if (!mote_item_is(before, MOTE_ITEM_OBJECT) || !mote_item_is(after, MOTE_ITEM_OBJECT)) {
    return;
  }
  uint32_t seed = 0, now = 0;
  if (seed_of(before, group_seed, &seed) && seed_of(after, group_seed, &now) && seed != now) {
    write_seed(k, after, seed);
  }
  const mote_item *old = mote_item_get(before, "emitters");
  const mote_item *members = mote_item_get(after, "emitters");
  if (mote_item_is(old, MOTE_ITEM_OBJECT) && mote_item_is(members, MOTE_ITEM_OBJECT) &&
      members->count == old->count) {
    for (int i = 0; i < old->count; i++) {
      keep_node(k, old->children[i], members->children[i], seed);
    }
  }
}

const char *mote_lsp_keep_seeds(mote_arena *arena, const mote_document *before,
                                const mote_document *after) {
  keeper k = {.arena = arena};
  mote_text_add(&k.text, after->json.source->text);
  keep_node(&k, before->root, after->root, 0);
  const char *text = mote_keep(arena, &k.text);
  return k.changed ? text : NULL;
}
