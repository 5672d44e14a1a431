/* Works out the edit of the root file that changes one resolved value. */
#include "effect/document.h"

/* Writes the first step of the path as a key, and returns the rest. */
static const char *add_key(const char *path, mote_text *json) {
  mote_text name = {0};
  path = mote_item_path_take(path, &name);
  mote_text_add_json(json, mote_text_string(&name));
  mote_text_add(json, ": ");
  json->failed |= name.failed;
  mote_text_destroy(&name);
  return path;
}

/* `value` inside new objects for the steps of the path. */
static void add_nested(const char *path, const char *value, mote_text *json) {
  if (!*path) {
    mote_text_add(json, value);
    return;
  }
  mote_text_add_char(json, '{');
  add_nested(add_key(path, json), value, json);
  mote_text_add_char(json, '}');
}

/* Writes the item with one change. With `own_only`, what it inherits is left to be merged in. */
static void add_changed(const mote_item *item, const char *path, const char *value, bool own_only,
                        mote_text *json) {
  bool is_list = item->kind == MOTE_ITEM_LIST;
  if (!*path || (!is_list && item->kind != MOTE_ITEM_OBJECT)) {
    add_nested(path, value, json);
    return;
  }
  const char *rest = path;
  const mote_item *changed = mote_item_step(item, &rest);
  const char *separator = "";
  mote_text_add_char(json, is_list ? '[' : '{');
  for (int i = 0; i < item->count; i++) {
    const mote_item *child = item->children[i];
    if (child != changed && own_only && mote_item_is_inherited(child)) {
      continue;
    }
    mote_text_add(json, separator);
    separator = ", ";
    if (!is_list) {
      mote_text_add_json(json, child->key);
      mote_text_add(json, ": ");
    }
    if (child == changed) {
      add_changed(child, rest, value, false, json);
    } else {
      mote_item_json(child, json);
    }
  }
  if (!changed) {
    mote_text_add(json, separator);
    if (!is_list) {
      add_key(path, json);
    }
    add_nested(rest, value, json);
  }
  mote_text_add_char(json, is_list ? ']' : '}');
}

/* An inherited list cannot be patched, and a short form has no object to add a key to. */
static bool needs_rewriting(const mote_item *item) {
  if (mote_item_is_inherited(item)) {
    return !item->merges && item->count;
  }
  return item->merges && item->count &&
         (!cJSON_IsObject(item->json) || item->children[0]->json == item->json);
}

void mote_document_override(const mote_document *document, int node, const char *path,
                            const char *value, mote_text *pointer, mote_text *json) {
  const mote_item *item = node ? document->node_items[node] : document->root;
  for (const char *rest = path; *path && !needs_rewriting(item); path = rest) {
    const mote_item *child = mote_item_step(item, &rest);
    if (!child) {
      break;
    }
    item = child;
  }
  mote_item_pointer(item, pointer);
  if (*path && needs_rewriting(item)) {
    add_changed(item, path, value, item->merges, json);
    return;
  }
  mote_item_path_to_pointer(path, pointer);
  mote_text_add(json, value);
}
