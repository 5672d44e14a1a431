#include "edit/override.h"

#include "edit/rebind.h"
#include "edit/values.h"
#include "os/heap.h"

#include <string.h>

static mote_change set(mote_arena *arena, const mote_document *document, const char *path,
                       const char *value) {
  mote_text pointer = {0};
  mote_text json = {0};
  mote_document_override(document, 0, path, value, &pointer, &json);
  const char *at = mote_keep(arena, &pointer);
  const mote_item *old = mote_item_find(document->root, at + (*at == '/'));
  const char *text = mote_keep(arena, &json);
  return (mote_change){MOTE_CHANGE_SET, at, mote_rebind(arena, document, old, text)};
}

static const char *pointer_of(mote_arena *arena, const char *path) {
  mote_text pointer = {0};
  mote_item_path_to_pointer(path, &pointer);
  return mote_keep(arena, &pointer);
}

static const char *parent_without(mote_arena *arena, const mote_item *item) {
  bool is_list = item->parent->kind == MOTE_ITEM_LIST;
  mote_text text = {0};
  mote_text_add(&text, is_list ? "[" : "{");
  for (int i = 0; i < item->parent->count; i++) {
    const mote_item *sibling = item->parent->children[i];
    if (sibling == item) {
      continue;
    }
    if (is_list) {
      mote_text_add(&text, text.length > 1 ? ", " : "");
    } else {
      mote_print_key(&text, sibling->key);
    }
    mote_item_json(sibling, &text);
  }
  mote_text_add(&text, is_list ? "]" : " }");
  return mote_keep(arena, &text);
}

static bool can_be_patched(const mote_item *item) {
  return !item || (item->merges && can_be_patched(item->parent));
}

static mote_change removal(mote_arena *arena, const mote_document *document, const char *path) {
  const char *pointer = pointer_of(arena, path);
  const mote_item *item = mote_item_find(document->root, path);
  if (!item || !item->parent || mote_json_find(document->json.root, pointer)) {
    return (mote_change){MOTE_CHANGE_REMOVE, pointer, NULL};
  }
  const char *slash = strrchr(path, '/');
  const char *parent = mote_keep_format(arena, "%.*s", slash ? (int)(slash - path) : 0, path);
  if (!mote_item_is_inherited(item)) {
    return removal(arena, document, parent); /* the file has the parent's short form */
  }
  return can_be_patched(item->parent) ? set(arena, document, path, "null")
                                      : set(arena, document, parent, parent_without(arena, item));
}

mote_change mote_override_resolve(mote_arena *arena, const mote_document *document,
                                  const mote_change *change) {
  switch (change->kind) {
  case MOTE_CHANGE_SET: return set(arena, document, change->pointer, change->value);
  case MOTE_CHANGE_REMOVE: return removal(arena, document, change->pointer);
  default: return (mote_change){change->kind, pointer_of(arena, change->pointer), change->value};
  }
}

/* The text may have errors halfway through an edit, so this needs no effect from it. */
static const char *apply_one(const mote_change *change, const char *path,
                             const mote_load_options *options, mote_text *file) {
  mote_document *document = NULL;
  if (change->kind == MOTE_CHANGE_SET || change->kind == MOTE_CHANGE_REMOVE) {
    document = mote_document_load_memory(mote_text_string(file), file->length, path, options);
    if (!document) {
      mote_heap_exhausted();
    }
  }
  mote_arena arena = {0};
  mote_change resolved =
      document && !document->root ? *change : mote_override_resolve(&arena, document, change);
  const char *failure = mote_change_apply(&resolved, file);
  mote_arena_destroy(&arena);
  mote_document_destroy(document);
  return failure;
}

const char *mote_changes_apply(const mote_changes *changes, const char *path,
                               const mote_load_options *options, mote_text *file) {
  const char *failure = NULL;
  for (size_t i = 0; i < changes->count && !failure; i++) {
    failure = apply_one(&changes->items[i], path, options, file);
  }
  return failure;
}
