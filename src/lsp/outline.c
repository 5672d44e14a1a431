/* The tree of a file's emitters and keys, as far as they can be read. */
#include "lsp/positions.h"

#include <string.h>

enum {
  KIND_NAMESPACE = 3,
  KIND_CLASS = 5,
  KIND_PROPERTY = 7,
  KIND_VARIABLE = 13,
  KIND_OBJECT = 19
};
enum { LONGEST_DETAIL = 40 };

static bool has_key(const mote_json_node *node, const char *key) {
  return node->key && strcmp(node->key, key) == 0;
}

static bool is_node(const mote_json_node *node) {
  const mote_json_node *map = node->parent;
  return !map || (has_key(map, "emitters") && is_node(map->parent));
}

static int kind_of(const mote_json_node *node) {
  const mote_json_node *map = node->parent;
  if (is_node(node)) {
    return mote_json_member(node->item, "emitters") ? KIND_NAMESPACE : KIND_CLASS;
  }
  if (has_key(map, "params") || has_key(map, "vars") || has_key(map, "layers")) {
    return KIND_VARIABLE;
  }
  return node->kind == MOTE_JSON_OBJECT ? KIND_OBJECT : KIND_PROPERTY;
}

/* Its value if that is short, or what it extends. */
static const char *detail_of(mote_arena *arena, const mote_json_node *node) {
  const cJSON *value =
      node->kind == MOTE_JSON_OBJECT ? mote_json_member(node->item, "extends") : node->item;
  const char *text = value ? mote_value_text(arena, value) : "";
  return strlen(text) <= LONGEST_DETAIL ? text : "";
}

static void add_members(mote_lsp_request *request, cJSON *list, const mote_json_node *object,
                        const char *container);

static void add_symbol(mote_lsp_request *request, cJSON *list, const mote_json_node *node,
                       const char *container) {
  const mote_lsp *server = request->server;
  const mote_source *source = request->file->source;
  mote_span whole = {source, node->key_start,
                     node->end > node->key_end ? node->end : node->key_end};
  cJSON *symbol = mote_put_object(list, NULL);
  /* Editors refuse a blank name. */
  const char *name =
      node->key[strspn(node->key, " \t\r\n")] ? node->key : mote_quoted(&request->arena, node->key);
  mote_put_text(symbol, "name", name);
  mote_put_int(symbol, "kind", kind_of(node));
  if (server->client.nested_outline) {
    mote_put_text(symbol, "detail", detail_of(&request->arena, node));
    mote_lsp_put_range(server, symbol, "range", whole);
    mote_lsp_put_range(server, symbol, "selectionRange",
                       (mote_span){source, node->key_start, node->key_end});
    list = mote_put_list(symbol, "children");
  } else {
    mote_put_text(symbol, "containerName", container);
    mote_lsp_put_location(server, symbol, "location", whole);
  }
  add_members(request, list, node, name);
}

/* The members of `emitters` stand directly under their group. */
static void add_members(mote_lsp_request *request, cJSON *list, const mote_json_node *object,
                        const char *container) {
  for (const mote_json_node *node = object->child; node; node = node->next) {
    if (has_key(node, "emitters") && is_node(object)) {
      add_members(request, list, node, container);
    } else if (node->key) {
      add_symbol(request, list, node, container);
    }
  }
}

cJSON *mote_lsp_outline(mote_lsp_request *request) {
  cJSON *list = mote_put_list(NULL, NULL);
  if (request->document->json.outline) {
    add_members(request, list, request->document->json.outline, "");
  }
  return list;
}
