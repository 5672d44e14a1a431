#include "edit/rebind.h"

#include "base/number.h"
#include "edit/names.h"
#include "edit/values.h"
#include "project/paths.h"

#include <string.h>

enum { LONGEST_RESULT = 1 << 16 }; /* bindings that repeat a name grow at every level */

typedef struct binder {
  mote_arena *arena;
  const mote_item *own_params; /* names that are left alone */
  const mote_item *place;      /* or NULL: so are the vars and layers round it */
} binder;

static bool is_left_alone(const binder *b, const char *name) {
  bool hidden = mote_item_get(b->own_params, name);
  for (const mote_item *item = b->place; item; item = item->parent) {
    hidden |= mote_item_get(mote_item_get(item, "vars"), name) ||
              mote_item_get(mote_item_get(item, "layers"), name);
  }
  return hidden;
}

/* What a param of an extended file stands for. NULL for any other name. */
static const mote_item *value_of(const mote_scope *scope, const char *name) {
  const mote_item *param = mote_item_get(scope->params, name);
  if (!param || !scope->parent) {
    return NULL;
  }
  const mote_item *bound = mote_item_get(scope->set, name);
  if (!bound && scope->shares_params) {
    return value_of(scope->parent, name);
  }
  return bound ? bound : mote_item_get(param, "default");
}

/* Follows a vector or colour that is bound to another param's name. */
static const mote_item *resolve_binding(const mote_item *value) {
  const mote_item *next = value && value->text ? value_of(value->scope, value->text) : NULL;
  return next && (!next->text || next->scope->depth < value->scope->depth) ? resolve_binding(next)
         : next && next->text[0] == '#'                                    ? next
                                                                           : value;
}

/* The index of the part that `text` starts with, such as ".y" or ".g"; or -1. */
static int part_at(const char *text) {
  const char *letters = "xyzwrgba";
  const char *letter = *text == '.' && text[1] ? strchr(letters, text[1]) : NULL;
  return letter ? (int)(letter - letters) % 4 : -1;
}

/* A channel that is not spelled out in a list: any of a hex colour's, or an alpha that is left out.
 */
static bool read_channel(const mote_item *color, int part, double *channel) {
  double rgba[4] = {1, 1, 1, 1};
  bool known = color->text ? color->text[0] == '#' && mote_hex_color_parse(color->text + 1, rgba)
                           : color->count == 3 && part == 3;
  *channel = rgba[part];
  return known;
}

static void add_expression(const binder *b, const mote_scope *scope, const char *text,
                           mote_text *out) {
  while (*text && out->length < LONGEST_RESULT) {
    size_t length = mote_name_length(text);
    const char *name = mote_keep_format(b->arena, "%.*s", (int)length, text);
    const mote_item *value = is_left_alone(b, name) ? NULL : value_of(scope, name);
    value = length && text[length] != '(' ? resolve_binding(value) : NULL;
    length += length ? 0 : 1 + (*text == '.' ? mote_name_length(text + 1) : 0); /* and its part */
    int part = part_at(text + length);
    double channel;
    if (value && part >= 0 && read_channel(value, part, &channel)) {
      mote_text_add(out, mote_number_float((float)channel).text);
      text += length + 2;
      continue;
    }
    if (value && part >= 0 && part < value->count) {
      value = value->children[part];
      length += 2;
    }
    bool bare = value && value->text && !value->text[mote_name_length(value->text)];
    if (value && value->text && value->scope->depth < scope->depth) {
      mote_text_add(out, bare ? "" : "(");
      add_expression(&(binder){.arena = b->arena}, value->scope, value->text, out);
      mote_text_add(out, bare ? "" : ")");
    } else if (value && value->kind == MOTE_ITEM_NUMBER) {
      mote_text_add(out, value->json->valuedouble < 0 ? "(" : "");
      mote_item_json(value, out);
      mote_text_add(out, value->json->valuedouble < 0 ? ")" : "");
    } else {
      mote_text_add_bytes(out, text, length);
    }
    text += length;
  }
}

/* The item that holds exactly this text, in `item` or in what that overrides. */
static const mote_item *find_text(const mote_item *item, const char *text) {
  if (!item || (item->text && strcmp(item->text, text) == 0)) {
    return item;
  }
  const mote_item *original = NULL;
  for (int i = 0; !original && i < item->count; i++) {
    original = find_text(item->children[i], text);
  }
  return original || item->merges ? original : find_text(item->replaced, text);
}

static void add_value(const binder *b, const mote_item *old, const char *text, mote_text *out);

static void add_string(const binder *b, const mote_item *old, const char *text, mote_text *out) {
  const mote_item *original = find_text(old, text);
  /* Text that was typed over an inherited value may use the names of either file. */
  const mote_scope *scope = (original ? original : old)->scope;
  binder names = {b->arena, original ? NULL : b->own_params, old};
  const mote_item *whole =
      is_left_alone(&names, text) ? NULL : resolve_binding(value_of(scope, text));
  if (whole && (!whole->text || whole->scope->depth < scope->depth || whole->text[0] == '#')) {
    mote_text json = {0};
    mote_item_json(whole, &json);
    add_value(b, whole, mote_keep(b->arena, &json), out);
    return;
  }
  mote_text expression = {0};
  add_expression(&names, scope, text, &expression);
  mote_text_add_json(out, mote_keep(b->arena, &expression));
}

typedef struct rebinding {
  const binder *names;
  const mote_item *old;
  const mote_json *json;
} rebinding;

static void print_string(void *user, const cJSON *string, mote_text *out) {
  const rebinding *job = user;
  const char *text = string->valuestring;
  const cJSON *named = string;
  while (named && !named->string) {
    named = mote_json_parent(job->json, named);
  }
  if (mote_is_word(named ? named->string : job->old->key, text) ||
      mote_is_key_ease(job->json, string, job->old->key)) {
    mote_print_value(out, string);
  } else {
    add_string(job->names, job->old, text, out);
  }
}

static void add_value(const binder *b, const mote_item *old, const char *text, mote_text *out) {
  mote_json json = mote_json_parse(b->arena, "", text, strlen(text), NULL);
  mote_print_value_with(out, json.valid ? json.root : NULL, print_string,
                        &(rebinding){b, old, &json});
}

const char *mote_rebind(mote_arena *arena, const mote_document *document, const mote_item *old,
                        const char *json) {
  const cJSON *value = old ? mote_value_parse(arena, json) : NULL;
  if (!value) {
    return json;
  }
  mote_text out = {0};
  add_value(&(binder){arena, mote_item_get(document->root, "params"), old}, old, json, &out);
  const char *rebound = mote_keep(arena, &out);
  return mote_value_equal(value, mote_value_parse(arena, rebound)) ? json : rebound;
}

/* The `color` of the stage's background or ground may be an image. */
static bool is_backdrop_image(const mote_item *item) {
  const char *owner = item->parent->key ? item->parent->key : "";
  return (strcmp(owner, "background") == 0 || strcmp(owner, "ground") == 0) && item->key &&
         strcmp(item->key, "color") == 0 && strchr(item->text, '.');
}

/* As mote_item_json, with each path as the open file would write it. */
static void add_moved(mote_arena *arena, const char *file, const mote_item *item, const char *key,
                      mote_text *out) {
  if (item->text && mote_item_is_inherited(item) &&
      (mote_is_path(key, item->text) || is_backdrop_image(item))) {
    mote_text_add_json(out, mote_path_moved(arena, item->text, item->scope->path, file));
    return;
  }
  bool is_list = item->kind == MOTE_ITEM_LIST;
  if (!item->count || strcmp(key, "vars") == 0) {
    mote_item_json(item, out);
    return;
  }
  mote_text_add(out, is_list ? "[" : "{ ");
  for (int i = 0; i < item->count; i++) {
    const mote_item *child = item->children[i];
    mote_text_add(out, i ? ", " : "");
    if (!is_list) {
      mote_text_printf(out, "%s: ", mote_quoted(arena, child->key));
    }
    add_moved(arena, file, child, is_list ? key : child->key, out);
  }
  mote_text_add(out, is_list ? "]" : " }");
}

const char *mote_rebind_item(mote_arena *arena, const mote_document *document,
                             const mote_item *item) {
  mote_text json = {0};
  add_moved(arena, document->json.source->path, item, item->key, &json);
  return mote_rebind(arena, document, item, mote_keep(arena, &json));
}
