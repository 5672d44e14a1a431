/* JSON with comments and trailing commas, as a cJSON tree with the place of every item.
 *
 * Our scanner checks the text, explains its mistakes and notes where everything is. cJSON then
 * parses a strict copy. The items are cJSON's own, so any of its functions may be given them; the
 * places are in a table beside them. The arena owns the trees, and deletes them when destroyed. */
#ifndef MOTE_JSON_JSON_H
#define MOTE_JSON_JSON_H

#include "base/report.h"
#include "json/outline.h"

#include <cjson/cJSON.h>

/* One parsed file. It only points into its arena, so it may be copied. */
typedef struct mote_json {
  const mote_source *source;
  /* After an error this is what the author most likely meant, less the members that could not be
   * read, so that their other mistakes can be reported too. NULL if there is no telling. */
  const cJSON *root;
  /* All that could be read, even past a fault in the brackets. It is for helping someone who is
   * still typing, and too much of a guess to check. In a valid file it is `root`. */
  const cJSON *kept;
  const mote_json_node *outline; /* NULL if the text does not even start like JSON */
  const struct mote_json_links *links;
  bool valid; /* no error at all */
} mote_json;

/* Decodes and parses a file's bytes, which are not kept. `report` may be NULL. Keys are unique,
 * numbers finite and strings whole UTF-8. When memory runs out, ours or cJSON's, there is no tree
 * or outline (nor perhaps a source), the arena has failed, and the report says so. */
mote_json mote_json_parse(mote_arena *arena, const char *path, const void *bytes, size_t size,
                          mote_report *report);
/* The same for text that is already decoded. */
mote_json mote_json_parse_source(mote_arena *arena, const mote_source *source, mote_report *report);

/* ---- Places. These take constant time. An item that is NULL, or not from `json`, is nowhere. */

const mote_json_node *mote_json_node_of(const mote_json *json, const cJSON *item);
/* A string's or key's span includes its quotes; an item with no key gives its value's span. */
mote_span mote_json_span(const mote_json *json, const cJSON *item);
mote_span mote_json_key_span(const mote_json *json, const cJSON *item);
/* Bytes start..end of a string's value, or the whole string if escapes make that uncertain. */
mote_span mote_json_string_span(const mote_json *json, const cJSON *item, size_t start, size_t end);
const cJSON *mote_json_parent(const mote_json *json, const cJSON *item); /* NULL for the root */

typedef enum mote_json_part {
  MOTE_JSON_OUTSIDE, /* before or after the document; there is no node */
  MOTE_JSON_IN_KEY,
  MOTE_JSON_IN_VALUE, /* or where a missing one would go */
  MOTE_JSON_IN_GAP    /* inside the node's brackets, and in none of its children */
} mote_json_part;

typedef struct mote_json_spot {
  mote_json_part part;
  const mote_json_node *node; /* the innermost */
} mote_json_spot;

/* What a text cursor at `offset` touches, so the end of a key or word still counts as in it. */
mote_json_spot mote_json_at(const mote_json *json, size_t offset);

/* ---- Look-ups ---- */

/* The member with exactly this key, or NULL; also NULL if `object` is not one. */
const cJSON *mote_json_member(const cJSON *object, const char *key);
/* "an object", "a list", "text", "a number", "true", "false" or "null", for messages. */
const char *mote_json_kind_name(const cJSON *item);

/* JSON Pointers (RFC 6901). These two append. */
void mote_json_pointer(const mote_json *json, const cJSON *item, mote_text *pointer);
void mote_json_pointer_add(mote_text *pointer, const char *key);
const cJSON *mote_json_find(const cJSON *root, const char *pointer);
/* These take one part of a pointer, which ends at the next "/". */
const cJSON *mote_json_child(const cJSON *parent, const char *part);
bool mote_json_part_index(const char *part, size_t *index);

/* ---- Diagnostics ---- */

/* mote_report_add at an item's value or key, with its pointer filled in. */
mote_entry *mote_json_report(mote_report *report, mote_code code, const mote_json *json,
                             const cJSON *item, const char *format, ...) MOTE_PRINTF(5, 6);
mote_entry *mote_json_report_key(mote_report *report, mote_code code, const mote_json *json,
                                 const cJSON *item, const char *format, ...) MOTE_PRINTF(5, 6);
void mote_json_set_pointer(mote_entry *entry, const mote_json_node *node);

#endif
