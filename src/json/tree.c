/* Look-ups, pointers and diagnostics in a parsed tree. */
#include "json/json.h"

#include <string.h>

const cJSON *mote_json_member(const cJSON *object, const char *key) {
  return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *mote_json_kind_name(const cJSON *item) {
  switch (item ? item->type : cJSON_NULL) {
  case cJSON_Object: return "an object";
  case cJSON_Array: return "a list";
  case cJSON_String: return "text";
  case cJSON_Number: return "a number";
  case cJSON_True: return "true";
  case cJSON_False: return "false";
  default: return "null";
  }
}

void mote_json_pointer_add(mote_text *pointer, const char *key) {
  mote_text_add_char(pointer, '/');
  while (*key) {
    size_t plain = strcspn(key, "~/");
    mote_text_add_bytes(pointer, key, plain);
    key += plain;
    if (*key) {
      mote_text_add(pointer, *key++ == '~' ? "~0" : "~1");
    }
  }
}

void mote_json_node_pointer(const mote_json_node *node, mote_text *pointer) {
  if (!node || !node->parent) {
    return;
  }
  mote_json_node_pointer(node->parent, pointer);
  if (node->parent->kind == MOTE_JSON_OBJECT) {
    mote_json_pointer_add(pointer, node->key ? node->key : "");
  } else {
    mote_text_printf(pointer, "/%u", (unsigned)node->key_start);
  }
}

void mote_json_pointer(const mote_json *json, const cJSON *item, mote_text *pointer) {
  mote_json_node_pointer(mote_json_node_of(json, item), pointer);
}

static bool part_equals(const char *part, const char *key) {
  for (; *part && *part != '/'; key++) {
    char c = *part++;
    if (c == '~' && (*part == '0' || *part == '1')) {
      c = *part++ == '0' ? '~' : '/';
    }
    if (c != *key) {
      return false;
    }
  }
  return !*key;
}

bool mote_json_part_index(const char *part, size_t *index) {
  size_t digits = strspn(part, "0123456789");
  *index = 0;
  for (size_t i = 0; i < digits; i++) {
    *index = *index * 10 + (size_t)(part[i] - '0');
  }
  return digits && digits < 10 && digits == strcspn(part, "/") && (*part != '0' || digits == 1);
}

const cJSON *mote_json_child(const cJSON *parent, const char *part) {
  const cJSON *child = parent->child;
  size_t index;
  if (cJSON_IsObject(parent)) {
    while (child && !part_equals(part, child->string)) {
      child = child->next;
    }
    return child;
  }
  return mote_json_part_index(part, &index) ? cJSON_GetArrayItem(parent, (int)index) : NULL;
}

const cJSON *mote_json_find(const cJSON *root, const char *pointer) {
  while (root && *pointer == '/') {
    root = mote_json_child(root, ++pointer);
    pointer += strcspn(pointer, "/");
  }
  return *pointer ? NULL : root;
}

void mote_json_set_pointer(mote_entry *entry, const mote_json_node *node) {
  if (!entry) {
    return;
  }
  mote_text pointer = {.allocator = mote_report_allocator(entry->report)};
  mote_json_node_pointer(node, &pointer);
  if (pointer.failed) {
    mote_report_out_of_memory(entry->report);
  } else {
    mote_entry_pointer(entry, mote_text_string(&pointer));
  }
  mote_text_destroy(&pointer);
}

mote_entry *mote_json_report(mote_report *report, mote_code code, const mote_json *json,
                             const cJSON *item, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry = mote_report_vadd(report, code, mote_json_span(json, item), format, arguments);
  va_end(arguments);
  mote_json_set_pointer(entry, mote_json_node_of(json, item));
  return entry;
}

mote_entry *mote_json_report_key(mote_report *report, mote_code code, const mote_json *json,
                                 const cJSON *item, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry =
      mote_report_vadd(report, code, mote_json_key_span(json, item), format, arguments);
  va_end(arguments);
  mote_json_set_pointer(entry, mote_json_node_of(json, item));
  return entry;
}
