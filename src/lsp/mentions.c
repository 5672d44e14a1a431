#include "lsp/mentions.h"

#include "edit/names.h"
#include "lsp/files.h"
#include "lsp/walk.h"

#include <string.h>

typedef struct collector {
  mote_arena *arena;
  mote_mentions found;
  size_t capacity;
} collector;

static void add(collector *c, mote_mention mention) {
  mote_mentions *found = &c->found;
  found->items =
      mote_arena_grow(c->arena, found->items, found->count, &c->capacity, sizeof mention);
  if (!found->items) {
    mote_heap_exhausted();
  }
  found->items[found->count++] = mention;
}

static mote_mention part_of(const collector *c, const mote_item *item, size_t start,
                            size_t length) {
  return (mote_mention){
      .name = mote_keep_format(c->arena, "%.*s", (int)length, item->text + start),
      .item = item,
      .start = start,
      .span = mote_json_string_span(item->scope->json, item->json, start, start + length)};
}

static void add_entry(collector *c, const mote_lsp_written *at) {
  mote_mention mention = {.name = at->item->key,
                          .item = at->item,
                          .meant = at->item,
                          .is_key = true,
                          .span = mote_item_key_span(at->item)};
  switch (at->field->kind) {
  case MOTE_FIELD_EMITTERS: mention.kind = MOTE_MENTION_EMITTER; break;
  case MOTE_FIELD_PARAMS: mention.kind = MOTE_MENTION_PARAM; break;
  case MOTE_FIELD_VARS: mention.kind = MOTE_MENTION_VAR; break;
  case MOTE_FIELD_BINDINGS:
    mention.kind = MOTE_MENTION_PARAM;
    mention.meant = at->node->base ? mote_item_get(at->node->base->params, mention.name) : NULL;
    break;
  default:
    mention.kind = MOTE_MENTION_LAYER;
    mention.meant = strcmp(at->field->key, "layers") == 0 ? at->item : NULL;
  }
  if (mention.span.end >= mention.span.start + 2 &&
      mention.span.source->text[mention.span.start] == '"') {
    mention.span.start++;
    mention.span.end--;
  }
  if (mention.meant) {
    add(c, mention);
  }
}

/* An emitter's var may read only those before it. */
static const mote_item *find_var(const mote_lsp_written *at, const char *name) {
  const mote_item *vars =
      at->field->kind == MOTE_FIELD_BINDINGS ? NULL : mote_item_get(at->node, "vars");
  bool too_late = vars && at->item->parent == vars &&
                  mote_item_index(vars, name) >= mote_item_index(vars, at->item->key);
  return too_late ? NULL : mote_item_get(vars, name);
}

/* In the loader's order. */
static void resolve(const mote_lsp_written *at, mote_mention *mention) {
  bool on_surface = at->field->when == MOTE_WHEN_PIXEL || at->field->kind == MOTE_FIELD_TEXT;
  const mote_item *material = on_surface ? at->material : NULL;
  const char *name = mention->name;
  const mote_item *layer = mote_item_get(mote_item_get(material, "layers"), name);
  const mote_item *var = mote_item_get(mote_item_get(material, "vars"), name);
  var = var ? var : find_var(at, name);
  const mote_item *param = mote_item_get(at->item->scope->params, name);
  mention->meant = layer ? layer : var ? var : param;
  mention->kind = layer   ? MOTE_MENTION_LAYER
                  : var   ? MOTE_MENTION_VAR
                  : param ? MOTE_MENTION_PARAM
                          : MOTE_MENTION_BUILTIN;
}

static const char spaces[] = " \t\r\n";

/* The r of "burn.r" and the digits of "#fade" are no names. */
static bool is_name(const char *text, size_t start) {
  size_t before = start;
  while (before && strchr(spaces, text[before - 1])) {
    before--;
  }
  return !mote_is_digit(text[start]) && !(before && strchr(".#", text[before - 1]));
}

static void add_expression(collector *c, const mote_lsp_written *at, const mote_item *item) {
  const char *text = item->text;
  for (size_t start = 0, length; text[start]; start += length ? length : 1) {
    length = mote_name_length(text + start);
    if (length && is_name(text, start)) {
      const char *after = text + start + length;
      mote_mention mention = part_of(c, item, start, length);
      mention.kind = MOTE_MENTION_BUILTIN;
      if (after[strspn(after, spaces)] != '(') {
        resolve(at, &mention);
      }
      add(c, mention);
    }
  }
}

static void add_expressions(collector *c, const mote_lsp_written *at, const mote_item *item) {
  bool is_ease = item != at->item && item->key && strcmp(item->key, "ease") == 0;
  if (item->text && !is_ease && mote_choice_find(at->field->choices, item->text) < 0 &&
      !mote_is_key_ease(item->scope->json, item->json, at->field->key)) {
    add_expression(c, at, item);
  }
  for (int i = 0; i < item->count; i++) {
    add_expressions(c, at, item->children[i]);
  }
}

/* Each part of "group/emitter" is a mention. */
static void add_target(collector *c, const mote_lsp_written *at) {
  const mote_item *members = at->node ? at->node->parent : NULL;
  const char *text = at->item->text;
  for (size_t start = 0, length; members && text[start];
       start += length + (text[start + length] == '/')) {
    length = strcspn(text + start, "/");
    mote_mention mention = part_of(c, at->item, start, length);
    mention.kind = MOTE_MENTION_EMITTER;
    mention.meant = mote_item_get(members, mention.name);
    members = mote_item_get(mention.meant, "emitters");
    if (mention.meant) {
      add(c, mention);
    }
  }
}

static void collect(void *user, const mote_lsp_written *at) {
  mote_field_kind kind = at->field->kind;
  const char *key = at->field->key, *text = at->item->text;
  if (at->is_entry) {
    add_entry(user, at);
  } else if (kind == MOTE_FIELD_TEXT && text) {
    if (strcmp(key, "emit") == 0 || strcmp(key, "play") == 0) {
      add_target(user, at);
    } else if (strcmp(key, "by") == 0 || strcmp(key, "param") == 0) {
      add_expression(user, at, at->item);
    }
  } else if (kind <= MOTE_FIELD_GRADIENT || kind == MOTE_FIELD_POINTS || kind >= MOTE_FIELD_VARS ||
             (kind == MOTE_FIELD_BACKDROP && !(text && strchr(text, '.')))) {
    add_expressions(user, at, at->item);
  }
}

mote_mentions mote_mentions_of(mote_arena *arena, const mote_document *document) {
  collector c = {.arena = arena};
  mote_lsp_walk(document, collect, &c);
  return c.found;
}

const mote_mention *mote_mention_at(mote_lsp_request *request) {
  mote_mentions all = mote_mentions_of(&request->arena, request->document);
  const mote_mention *beside = NULL;
  for (size_t i = 0; i < all.count; i++) {
    const mote_mention *mention = &all.items[i];
    size_t at = request->offset;
    if (at >= mention->span.start && at < mention->span.end) {
      return mention;
    }
    bool at_quote = at + 1 == mention->span.start && !mention->start;
    beside = at == mention->span.end || at_quote ? mention : beside;
  }
  return beside;
}

const char *mote_mention_title(const mote_mention *mention) {
  static const char *const titles[] = {"emitter", "param", "var", "layer", "name"};
  bool is_group =
      mention->kind == MOTE_MENTION_EMITTER && mote_item_get(mention->meant, "emitters");
  return is_group ? "group" : titles[mention->kind];
}

const mote_item *mote_first_declared(const mote_item *entry) {
  while (entry->replaced) {
    entry = entry->replaced;
  }
  return entry;
}

mote_declaration mote_declaration_of(mote_lsp_request *request, const mote_item *entry) {
  entry = mote_first_declared(entry);
  const mote_json *json = entry->scope->json;
  mote_text pointer = {0};
  mote_json_pointer(json, mote_json_parent(json, entry->json), &pointer);
  return (mote_declaration){
      mote_lsp_real_path(request->server, &request->arena, json->source->path),
      mote_keep(&request->arena, &pointer), mote_keep_format(&request->arena, "%s", entry->key)};
}

bool mote_declaration_is(mote_lsp_request *request, mote_declaration declaration,
                         const mote_item *entry) {
  if (!entry || !entry->key || strcmp(entry->key, declaration.name) != 0) {
    return false;
  }
  mote_declaration other = mote_declaration_of(request, entry);
  return strcmp(other.real, declaration.real) == 0 && strcmp(other.within, declaration.within) == 0;
}
