/* Works out the edit of the root file that changes one resolved value. */
#include "effect/document.h"

#include <string.h>

static const char *after_step(const char *path) {
  path += strcspn(path, "/");
  return path + (*path == '/');
}

/* The child that the first step of the path names, even a `null` one; or NULL. */
static const mote_item *step_into(const mote_item *item, const char *path) {
  char step[128] = {0};
  size_t length = strcspn(path, "/");
  if (length >= sizeof step) {
    return NULL;
  }
  memcpy(step, path, length);
  int index = mote_item_index(item, step);
  return index >= 0 ? item->children[index] : mote_item_find(item, step);
}

static void add_key(const char *path, mote_text *json) {
  mote_text_printf(json, "\"%.*s\": ", (int)strcspn(path, "/"), path);
}

/* `value` inside new objects for the steps of the path. */
static void add_nested(const char *path, const char *value, mote_text *json) {
  if (!*path) {
    mote_text_add(json, value);
    return;
  }
  mote_text_add_char(json, '{');
  add_key(path, json);
  add_nested(after_step(path), value, json);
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
  const mote_item *changed = step_into(item, path);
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
      add_changed(child, after_step(path), value, false, json);
    } else {
      mote_item_json(child, json);
    }
  }
  if (!changed) {
    mote_text_add(json, separator);
    if (!is_list) {
      add_key(path, json);
    }
    add_nested(after_step(path), value, json);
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
  while (*path && !needs_rewriting(item) && step_into(item, path)) {
    item = step_into(item, path);
    path = after_step(path);
  }
  mote_item_pointer(item, pointer);
  if (*path && needs_rewriting(item)) {
    add_changed(item, path, value, item->merges, json);
    return;
  }
  mote_text_printf(pointer, "%s%s", *path ? "/" : "", path);
  mote_text_add(json, value);
}
