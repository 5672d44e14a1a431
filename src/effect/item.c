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

static int member_index(const mote_item *object, const char *key, size_t length) {
  if (!mote_item_is(object, MOTE_ITEM_OBJECT)) {
    return -1;
  }
  for (int i = 0; i < object->count; i++) {
    const char *other = object->children[i]->key;
    if ((!length || other[0] == key[0]) && strncmp(other, key, length) == 0 && !other[length]) {
      return i;
    }
  }
  return -1;
}

int mote_item_index(const mote_item *object, const char *key) {
  return member_index(object, key, strlen(key));
}

static const mote_item *child_at(const mote_item *item, long index) {
  bool present = index >= 0 && index < item->count && item->children[index]->kind != MOTE_ITEM_NULL;
  return present ? item->children[index] : NULL;
}

const mote_item *mote_item_get(const mote_item *object, const char *key) {
  return object ? child_at(object, mote_item_index(object, key)) : NULL;
}

const mote_item *mote_item_find(const mote_item *item, const char *path) {
  while (item && *path) {
    size_t length = strcspn(path, "/");
    bool indexed = item->kind == MOTE_ITEM_LIST && mote_is_digit(*path);
    item = child_at(item, indexed ? strtol(path, NULL, 10) : member_index(item, path, length));
    path += length + (path[length] == '/');
  }
  return item;
}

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
