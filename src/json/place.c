/* From an item to its place in the text, and from a place to what is there. */
#include "json/json.h"
#include "json/links.h"
#include "json/token.h"

#include <string.h>

const mote_json_node *mote_json_node_of(const mote_json *json, const cJSON *item) {
  return mote_json_links_find(json->links, item);
}

mote_span mote_json_span(const mote_json *json, const cJSON *item) {
  const mote_json_node *node = mote_json_node_of(json, item);
  return node ? (mote_span){json->source, node->start, node->end} : (mote_span){0};
}

mote_span mote_json_key_span(const mote_json *json, const cJSON *item) {
  const mote_json_node *node = mote_json_node_of(json, item);
  return node && node->key_end ? (mote_span){json->source, node->key_start, node->key_end}
                               : mote_json_span(json, item);
}

mote_span mote_json_string_span(const mote_json *json, const cJSON *item, size_t start,
                                size_t end) {
  mote_span span = mote_json_span(json, item);
  if (!cJSON_IsString(item)) {
    return span;
  }
  size_t length = strlen(item->valuestring), first = span.start + 1;
  if (span.end - span.start == length + 2 && start <= end && start <= length) {
    span.start = first + start;
    span.end = first + (end < length ? end : length);
  }
  return span;
}

const cJSON *mote_json_parent(const mote_json *json, const cJSON *item) {
  const mote_json_node *node = mote_json_node_of(json, item);
  if (!node || !node->parent) {
    return NULL;
  }
  return node->item == item ? node->parent->item : node->parent->root_item;
}

static bool has_brackets(const mote_json_node *node) {
  return node->kind == MOTE_JSON_LIST || node->kind == MOTE_JSON_OBJECT;
}

/* An unfinished value also owns the space after it: to the next token if it has brackets, and
 * otherwise no further than its line. */
static bool reaches(const mote_source *source, const mote_json_node *node, size_t offset) {
  if (!node->unfinished) {
    return offset < node->end || (offset == node->end && !has_brackets(node));
  }
  if (has_brackets(node)) {
    return offset <= mote_json_token_next_meaningful(source, node->end).start;
  }
  return offset <= node->end + strspn(source->text + node->end, " \t");
}

static size_t first_offset(const mote_json_node *node) {
  return node->key_end ? node->key_start : node->start;
}

static const mote_json_node *child_at(const mote_source *source, const mote_json_node *node,
                                      size_t offset) {
  const mote_json_node *last = NULL;
  for (const mote_json_node *child = node->child; child && first_offset(child) <= offset;
       child = child->next) {
    last = child;
  }
  return last && reaches(source, last, offset) ? last : NULL;
}

mote_json_spot mote_json_at(const mote_json *json, size_t offset) {
  const mote_json_node *node = json->outline;
  if (!node || offset < node->start || !reaches(json->source, node, offset)) {
    return (mote_json_spot){MOTE_JSON_OUTSIDE, NULL};
  }
  for (;;) {
    if (node->key_end && offset <= node->key_end) {
      return (mote_json_spot){MOTE_JSON_IN_KEY, node};
    }
    if (!has_brackets(node) || offset <= node->start) {
      return (mote_json_spot){MOTE_JSON_IN_VALUE, node};
    }
    const mote_json_node *child = child_at(json->source, node, offset);
    if (!child) {
      return (mote_json_spot){MOTE_JSON_IN_GAP, node};
    }
    node = child;
  }
}
