/* The scanner and cJSON, with the fixer, formatter and editor on whatever it accepts. */
#include "fuzz.h"

#include "json/edit.h"
#include "json/fix.h"
#include "json/format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void insist(bool condition) {
  if (!condition) {
    abort();
  }
}

static bool same_tree(const cJSON *a, const cJSON *b) {
  if (a->type != b->type || a->valuedouble != b->valuedouble ||
      (a->string && strcmp(a->string, b->string) != 0) ||
      (a->valuestring && strcmp(a->valuestring, b->valuestring) != 0)) {
    return false;
  }
  for (a = a->child, b = b->child; a && b && same_tree(a, b);) {
    a = a->next;
    b = b->next;
  }
  return !a && !b;
}

static void check_format(mote_arena *arena, const mote_json *json) {
  mote_text once = {0}, twice = {0};
  mote_json_format(json, &once);
  mote_json again = mote_json_parse(arena, "", once.data, once.length, NULL);
  /* A zero byte in a leading comment can make UTF-8 look like unmarked UTF-16. */
  if (!memchr(once.data, 0, once.length)) {
    insist(again.valid && same_tree(json->root, again.root));
    mote_json_format(&again, &twice);
    insist(strcmp(once.data, mote_text_string(&twice)) == 0);
  }
  mote_text_destroy(&once);
  mote_text_destroy(&twice);
}

static void check_edits(const uint8_t *data, size_t size, const mote_json *json,
                        const cJSON *item) {
  mote_text pointer = {0}, out = {0};
  mote_json_pointer(json, item, &pointer);
  insist(!mote_json_edit(data, size, MOTE_EDIT_SET, pointer.data, "1", &out));
  insist(!mote_json_edit(data, size, MOTE_EDIT_REMOVE, pointer.data, NULL, &out));
  insist(item->string || !mote_json_edit(data, size, MOTE_EDIT_INSERT, pointer.data, "1", &out));
  mote_text_destroy(&pointer);
  mote_text_destroy(&out);
}

static void check_report(const mote_source *source, const mote_report *report) {
  const mote_entry *entries[2 * MOTE_REPORT_LIMIT + 2];
  size_t count = mote_report_count(report);
  for (size_t i = 0; i < count; i++) {
    entries[i] = mote_report_entry(report, i);
    const char *text = entries[i]->diagnostic.text;
    insist(mote_utf8_valid(text, strlen(text)) && !strchr(text, '\x1b'));
  }
  mote_text fixed = {0};
  mote_json_fix(source, entries, count, &fixed);
  mote_text_destroy(&fixed);
}

/* Nodes nest and are in order, and each that could be read has an item of its kind and key. */
static void check_node(const mote_json *json, const mote_json_node *node) {
  static const int types[] = {
      0,           cJSON_True | cJSON_False | cJSON_NULL, cJSON_Number, cJSON_String, cJSON_Array,
      cJSON_Object};
  insist(node->start <= node->end && node->end <= json->source->length);
  if (node->item) {
    insist((node->item->type & types[node->kind]) && mote_json_node_of(json, node->item) == node);
    insist(isfinite(node->item->valuedouble));
    insist(!node->item->string || strcmp(node->item->string, node->key) == 0);
  }
  size_t reached = node->start;
  for (const mote_json_node *child = node->child; child; child = child->next) {
    insist((child->key_end ? child->key_start : child->start) >= reached &&
           child->end <= node->end);
    insist(!node->item || !child->item == (child->trust == MOTE_JSON_UNREAD));
    reached = child->end;
    check_node(json, child);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mote_arena arena = {0};
  mote_report *report = mote_report_create(NULL);
  mote_json json = mote_json_parse(&arena, "fuzz.json", data, size, report);
  insist(json.valid == (mote_report_error_count(report) == 0));
  /* That is how it would show if cJSON refused the strict text. */
  insist(!arena.failed);
  check_report(json.source, report);
  if (json.outline) {
    check_node(&json, json.outline);
    mote_json_spot spot = mote_json_at(&json, json.source->length / 2);
    insist(!spot.node == (spot.part == MOTE_JSON_OUTSIDE));
  }
  if (json.valid) {
    check_format(&arena, &json);
  }
  if (json.valid && json.root->child && !memchr(json.source->text, 0, json.source->length)) {
    check_edits(data, size, &json, json.root->child);
    check_edits(data, size, &json, json.root->child->prev);
  }
  mote_report_destroy(report);
  mote_arena_destroy(&arena);
  return 0;
}
