#include "effect/item.h"

#include "base/number.h"
#include "json/one_line.h"

#include <stdlib.h>
#include <string.h>

int mote_item_type(const mote_item *object, const mote_table *table) {
  if (!table->typed) {
    return -1;
  }
  const mote_field *field = &table->fields[0];
  const mote_item *type = mote_item_get(object, field->key);
  if (!type) {
    return field->flags & MOTE_FIELD_REQUIRED ? -1 : (int)field->initial[0];
  }
  return mote_choice_find(field->choices, type->text);
}

bool mote_item_is_word(const mote_item *item, const char *word) {
  return item && item->text && strcmp(item->text, word) == 0;
}

bool mote_item_is_inherited(const mote_item *item) { return item && item->scope->parent; }

bool mote_item_lost_base(const mote_item *item) {
  while (item && !item->lost_base) {
    item = item->parent;
  }
  return item;
}

int mote_item_index(const mote_item *object, const char *key) {
  for (int i = 0; mote_item_is(object, MOTE_ITEM_OBJECT) && i < object->count; i++) {
    const char *other = object->children[i]->key;
    if (other[0] == key[0] && strcmp(other, key) == 0) {
      return i;
    }
  }
  return -1;
}

static const mote_item *child_at(const mote_item *item, long index) {
  return index >= 0 && index < item->count ? item->children[index] : NULL;
}

static const mote_item *unless_null(const mote_item *item) {
  return mote_item_is(item, MOTE_ITEM_NULL) ? NULL : item;
}

const mote_item *mote_item_get(const mote_item *object, const char *key) {
  return object ? unless_null(child_at(object, mote_item_index(object, key))) : NULL;
}

/* ---- Paths ---- */

void mote_item_path_add(mote_text *path, const char *name) {
  mote_text_add(path, path->length ? "/" : "");
  mote_text_add(path, *name ? "" : "~");
  for (; *name; name++) {
    mote_text_add(path, *name == '~' ? "~0" : *name == '/' ? "~1" : (char[]){*name, 0});
  }
}

static const char *past_empty_name(const char *step) {
  return step + (*step == '~' && (!step[1] || step[1] == '/'));
}

/* The next byte of a step's name, or 0 at its end. */
static char take_byte(const char **step) {
  const char *at = *step;
  if (*at == '~' && (at[1] == '0' || at[1] == '1')) {
    *step += 2;
    return at[1] == '0' ? '~' : '/';
  }
  if (!*at || *at == '/') {
    return 0;
  }
  return *(*step)++;
}

static const char *after_step(const char *path) {
  path += strcspn(path, "/");
  return path + (*path == '/');
}

const char *mote_item_path_take(const char *path, mote_text *name) {
  path = past_empty_name(path);
  for (char byte = take_byte(&path); byte; byte = take_byte(&path)) {
    mote_text_add_char(name, byte);
  }
  return after_step(path);
}

void mote_item_path_to_pointer(const char *path, mote_text *pointer) {
  for (; *path; path = after_step(path)) {
    const char *step = past_empty_name(path);
    mote_text_add_char(pointer, '/');
    mote_text_add_bytes(pointer, step, strcspn(step, "/"));
  }
}

static bool step_names(const char *step, const char *name) {
  while (take_byte(&step) == *name) {
    if (!*name++) {
      return true;
    }
  }
  return false;
}

const mote_item *mote_item_step(const mote_item *item, const char **path) {
  const char *step = past_empty_name(*path);
  *path = after_step(step);
  if (mote_item_is(item, MOTE_ITEM_LIST) && mote_is_digit(*step)) {
    return child_at(item, strtol(step, NULL, 10));
  }
  for (int i = 0; mote_item_is(item, MOTE_ITEM_OBJECT) && i < item->count; i++) {
    if (step_names(step, item->children[i]->key)) {
      return item->children[i];
    }
  }
  return NULL;
}

const mote_item *mote_item_find(const mote_item *item, const char *path) {
  while (item && *path) {
    item = unless_null(mote_item_step(item, &path));
  }
  return item;
}

/* ---- Values ---- */

bool mote_item_number(const mote_item *item, double *value) {
  if (mote_item_is(item, MOTE_ITEM_NUMBER)) {
    *value = item->json->valuedouble;
    return true;
  }
  if (!item || !item->text) {
    return false;
  }
  const char *text = item->text + strspn(item->text, " ");
  double number = 0;
  size_t used = mote_number_parse(text, strlen(text), &number);
  bool whole = used && !text[used + strspn(text + used, " ")];
  *value = whole ? number : *value;
  return whole;
}

static void add_children(const mote_item *item, mote_text *out) {
  bool is_list = item->kind == MOTE_ITEM_LIST;
  const char *separator = "";
  mote_text_add_char(out, is_list ? '[' : '{');
  for (int i = 0; i < item->count; i++) {
    const mote_item *child = item->children[i];
    if (is_list || child->kind != MOTE_ITEM_NULL) {
      mote_text_add(out, separator);
      separator = ", ";
      if (!is_list) {
        mote_text_add_json(out, child->key);
        mote_text_add(out, ": ");
      }
      mote_item_json(child, out);
    }
  }
  mote_text_add_char(out, is_list ? ']' : '}');
}

void mote_item_json(const mote_item *item, mote_text *out) {
  if (item->kind == MOTE_ITEM_OBJECT && item->count == 1 && item->children[0]->json == item->json) {
    item = item->children[0];
  }
  if (item->kind == MOTE_ITEM_LIST || item->kind == MOTE_ITEM_OBJECT) {
    add_children(item, out);
  } else {
    mote_print_value(out, item->json);
  }
}

void mote_item_pointer(const mote_item *item, mote_text *pointer) {
  if (!item->parent) {
    return;
  }
  mote_item_pointer(item->parent, pointer);
  if (item->key) {
    mote_json_pointer_add(pointer, item->key);
    return;
  }
  int index = 0;
  while (item->parent->children[index] != item) {
    index++;
  }
  mote_text_printf(pointer, "/%d", index);
}

mote_span mote_item_span(const mote_item *item) {
  return mote_json_span(item->scope->json, item->json);
}

mote_span mote_item_key_span(const mote_item *item) {
  return mote_json_key_span(item->scope->json, item->json);
}

void mote_item_set_pointer(const mote_item *item, mote_entry *entry) {
  mote_json_set_pointer(entry, mote_json_node_of(item->scope->json, item->json));
}

void mote_item_add_notes(const mote_item *item, mote_entry *entry) {
  for (const mote_scope *scope = item->scope; entry && scope->parent; scope = scope->parent) {
    mote_entry_note(entry, mote_json_span(scope->parent->json, scope->extends),
                    "\"%s\" is extended here", scope->extends->valuestring);
  }
}
