#include "edit/values.h"

#include "os/heap.h"

#include <string.h>

const char *mote_keep(mote_arena *arena, mote_text *text) {
  const char *kept = mote_text_finish(text, arena);
  if (!kept) {
    mote_heap_exhausted();
  }
  return kept;
}

const char *mote_keep_format(mote_arena *arena, const char *format, ...) {
  mote_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&text, format, arguments);
  va_end(arguments);
  return mote_keep(arena, &text);
}

const char *mote_value_text(mote_arena *arena, const cJSON *value) {
  mote_text text = {0};
  mote_print_value(&text, value);
  return mote_keep(arena, &text);
}

const char *mote_value_spelling(mote_arena *arena, const mote_json *json, const cJSON *value) {
  mote_span span = mote_json_span(json, value);
  const char *text = span.source->text;
  size_t margin = strspn(text + mote_source_place(span.source, span.start).line_start, " \t");
  mote_text out = {0};
  for (size_t at = span.start; at < span.end; at++) {
    mote_text_add_char(&out, text[at]);
    if (text[at] == '\n') {
      size_t blanks = strspn(text + at + 1, " \t");
      at += blanks < margin ? blanks : margin;
    }
  }
  return mote_keep(arena, &out);
}

const cJSON *mote_value_parse(mote_arena *arena, const char *text) {
  mote_json json = mote_json_parse(arena, "", text, strlen(text), NULL);
  return json.valid ? json.root : NULL;
}

const char *mote_quoted(mote_arena *arena, const char *string) {
  mote_text text = {0};
  mote_text_add_json(&text, string);
  return mote_keep(arena, &text);
}

const char *mote_pointer_child(mote_arena *arena, const char *pointer, const char *key) {
  mote_text text = {0};
  mote_text_add(&text, pointer);
  mote_json_pointer_add(&text, key);
  return mote_keep(arena, &text);
}

const char *mote_pointer_index(mote_arena *arena, const char *pointer, int index) {
  return mote_keep_format(arena, "%s/%d", pointer, index);
}

const char *mote_key_path(mote_arena *arena, const char *path, const char *name) {
  mote_text text = {0};
  mote_text_add(&text, path);
  mote_item_path_add(&text, name);
  return mote_keep(arena, &text);
}

const char *mote_item_path(mote_arena *arena, const mote_item *item) {
  return item->parent ? mote_key_path(arena, mote_item_path(arena, item->parent), item->key) : "";
}

bool mote_value_equal(const cJSON *a, const cJSON *b) {
  if (!a || !b || (a->type & 0xff) != (b->type & 0xff)) {
    return a == b;
  }
  if (cJSON_IsNumber(a)) {
    return a->valuedouble == b->valuedouble;
  }
  if (cJSON_IsString(a)) {
    return strcmp(a->valuestring, b->valuestring) == 0;
  }
  const cJSON *other = b->child;
  for (const cJSON *item = a->child; item; item = item->next, other = other->next) {
    if (!other ||
        !mote_value_equal(item, cJSON_IsObject(a) ? mote_json_member(b, item->string) : other)) {
      return false;
    }
  }
  return !other;
}
