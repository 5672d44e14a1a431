/* The same expression means something else once a param that it names is `set` otherwise. */
#include "cli/diff/diff.h"

#include "edit/values.h"
#include "os/heap.h"

#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* A param that has been listed. Each is listed once, however often it is named. */
typedef struct listed {
  const mote_scope *scope;
  const mote_item *param;
  const struct listed *next;
} listed;

typedef struct listing {
  mote_arena *arena;
  const listed *done;
  mote_text text;
} listing;

static void add_named(listing *list, const mote_item *item);

static bool is_first_mention(listing *list, const mote_scope *scope, const mote_item *param) {
  for (const listed *each = list->done; each; each = each->next) {
    if (each->scope == scope && each->param == param) {
      return false;
    }
  }
  listed *entry = MOTE_ARENA_NEW(list->arena, listed, 1);
  if (!entry) {
    mote_heap_exhausted();
  }
  *entry = (listed){scope, param, list->done};
  list->done = entry;
  return true;
}

static void add_limit(listing *list, const mote_item *param, const char *key) {
  const mote_item *limit = mote_item_get(param, key);
  if (limit) {
    mote_text_printf(&list->text, " (%s ", key);
    mote_item_json(limit, &list->text);
    mote_text_add(&list->text, ")");
  }
}

/* Follows the loader's rules, in effect/load/params.c. */
static void add_binding(listing *list, const mote_scope *scope, const char *name) {
  const mote_item *param = mote_item_get(scope->params, name);
  const mote_item *value = mote_item_get(scope->set, name);
  if (!param || (!value && !scope->parent)) {
    return;
  }
  if (!value && scope->shares_params && mote_item_get(scope->parent->params, name)) {
    add_binding(list, scope->parent, name);
    return;
  }
  value = value ? value : mote_item_get(param, "default");
  if (value && is_first_mention(list, scope, param)) {
    mote_text_printf(&list->text, "%s%s is ", list->text.length ? " and " : "", name);
    mote_item_json(value, &list->text);
    if (value->kind != MOTE_ITEM_NUMBER) { /* a plain number outside them is an error */
      add_limit(list, param, "min");
      add_limit(list, param, "max");
    }
    add_named(list, value);
  }
}

static void add_named(listing *list, const mote_item *item) {
  for (const char *at = item->text; at && *at;) {
    size_t length = strspn(at, NAME_LETTERS);
    if (length && (at == item->text || (at[-1] != '.' && at[-1] != '#'))) {
      add_binding(list, item->scope, mote_keep_format(list->arena, "%.*s", (int)length, at));
    }
    at += length ? length : 1;
  }
  for (int i = 0; i < item->count; i++) {
    add_named(list, item->children[i]);
  }
}

const char *mote_diff_bindings(mote_arena *arena, const mote_field *field, const mote_item *item) {
  listing list = {.arena = arena};
  if (item && (!field || field->kind <= MOTE_FIELD_GRADIENT || field->kind == MOTE_FIELD_POINTS)) {
    add_named(&list, item);
  }
  mote_text_add(&list.text, "");
  return mote_keep(arena, &list.text);
}
