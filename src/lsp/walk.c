#include "lsp/walk.h"

#include <string.h>

typedef struct walker {
  mote_lsp_visitor *visit;
  void *user;
} walker;

static void walk_node(const walker *walk, const mote_item *node);
static void walk_value(const walker *walk, mote_lsp_written at);

static void walk_rows(const walker *walk, mote_lsp_written at, const mote_item *object) {
  const mote_table *table = at.field->table;
  int type = mote_item_type(object, table);
  for (int i = 0; object->kind == MOTE_ITEM_OBJECT && i < object->count; i++) {
    at.item = object->children[i];
    at.field = mote_table_find(table, at.item->key, type);
    walk_value(walk, at);
  }
}

static void walk_entries(const walker *walk, mote_lsp_written at) {
  const mote_item *all = at.item;
  if (at.field->kind != MOTE_FIELD_LIST && all->kind != MOTE_ITEM_OBJECT) {
    return; /* a list where names belong */
  }
  for (int i = 0; i < all->count; i++) {
    at.item = all->children[i];
    if (mote_item_is_inherited(at.item)) {
      continue;
    }
    if (at.field->kind != MOTE_FIELD_LIST) {
      mote_lsp_written entry = at;
      entry.is_entry = true;
      walk->visit(walk->user, &entry);
    }
    if (at.field->kind == MOTE_FIELD_EMITTERS) {
      walk_node(walk, at.item);
    } else if (at.field->table) {
      walk_rows(walk, at, at.item);
    } else {
      walk->visit(walk->user, &at);
    }
  }
}

static void walk_value(const walker *walk, mote_lsp_written at) {
  if (!at.field || mote_item_is_inherited(at.item)) {
    return;
  }
  mote_field_kind kind = at.field->kind;
  if (kind == MOTE_FIELD_LIST || kind == MOTE_FIELD_MAP || kind >= MOTE_FIELD_VARS) {
    walk_entries(walk, at);
  } else if (at.field->table && at.item->kind == MOTE_ITEM_OBJECT) {
    walk_rows(walk, at, at.item);
  } else {
    walk->visit(walk->user, &at);
  }
}

static void walk_node(const walker *walk, const mote_item *node) {
  bool is_group = mote_item_get(node, "emitters") != NULL;
  const mote_item *material = mote_item_find(node, "beam/material");
  material = material ? material : mote_item_get(node, "material");
  for (int i = 0; node->kind == MOTE_ITEM_OBJECT && i < node->count; i++) {
    const mote_item *item = node->children[i];
    bool of_file = mote_node_table_of(item->key, is_group) == &mote_root_table;
    bool is_trail = strcmp(item->key, "trail") == 0;
    walk_value(walk,
               (mote_lsp_written){item, mote_node_field(item->key, is_group), of_file ? NULL : node,
                                  is_trail ? mote_item_get(item, "material") : material, false});
  }
}

void mote_lsp_walk(const mote_document *document, mote_lsp_visitor *visit, void *user) {
  if (document->root) {
    walk_node(&(walker){visit, user}, document->root);
  }
}

const mote_item *mote_lsp_item_at(const mote_document *document, const mote_json_node *node) {
  if (!node || !node->parent) {
    return node ? document->root : NULL;
  }
  const mote_item *parent = mote_lsp_item_at(document, node->parent);
  for (int i = 0; parent && i < parent->count; i++) {
    const mote_item *child = parent->children[i];
    if (node->key ? child->key && strcmp(child->key, node->key) == 0
                  : mote_json_node_of(&document->json, child->json) == node) {
      return child;
    }
  }
  return NULL;
}
