/* JSON with comments and trailing commas, as a cJSON tree in which every item knows its place.
 *
 * The items live in the caller's arena, so cJSON's global allocator and error pointer play no
 * part. Read them with cJSON's accessors; never give one to cJSON_Delete or its other mutators. */
#ifndef MOTE_JSON_JSON_H
#define MOTE_JSON_JSON_H

#include "base/report.h"

#include <cjson/cJSON.h>

enum { MOTE_JSON_DEPTH_LIMIT = 64 };

typedef struct mote_json {
  const mote_source *source;
  /* After an error this is what the author most likely meant, less the members that could not be
   * read, so that their other mistakes can be reported too. NULL if there is no telling. */
  const cJSON *root;
  bool valid; /* no error at all */
} mote_json;

/* Decodes and parses a file's bytes, which are not kept. `report` may be NULL. Keys are unique,
 * numbers finite and strings whole UTF-8. When memory runs out there is no root (nor perhaps a
 * source), and the report says so. */
mote_json mote_json_parse(mote_arena *arena, const char *path, const void *bytes, size_t size,
                          mote_report *report);

/* Constant time. NULL gives a span that is nowhere. A string's or key's span includes its quotes;
 * an item with no key gives its value's span. */
mote_span mote_json_span(const cJSON *item);
mote_span mote_json_key_span(const cJSON *item);
/* Bytes start..end of a string's value, or the whole string if escapes make that uncertain. */
mote_span mote_json_string_span(const cJSON *item, size_t start, size_t end);
const cJSON *mote_json_parent(const cJSON *item); /* in its own file; NULL for the root */

/* The member with exactly this key, or NULL; also NULL if `object` is not one. */
const cJSON *mote_json_member(const cJSON *object, const char *key);
/* "an object", "a list", "text", "a number", "true", "false" or "null", for messages. */
const char *mote_json_kind_name(const cJSON *item);

/* A copy to link into another tree, as a merge does. It shares the original's children, and keeps
 * its spans, parent and pointer. NULL when memory runs out. */
cJSON *mote_json_copy(mote_arena *arena, const cJSON *item);

/* JSON Pointers (RFC 6901). These two append. */
void mote_json_pointer(const cJSON *item, mote_text *pointer);
void mote_json_pointer_add(mote_text *pointer, const char *key);
const cJSON *mote_json_find(const cJSON *root, const char *pointer);
/* These take one part of a pointer, which ends at the next "/". */
const cJSON *mote_json_child(const cJSON *parent, const char *part);
bool mote_json_part_index(const char *part, size_t *index);

/* mote_report_add at an item's value or key, with its pointer filled in. */
mote_entry *mote_json_report(mote_report *report, mote_code code, const cJSON *item,
                             const char *format, ...) MOTE_PRINTF(4, 5);
mote_entry *mote_json_report_key(mote_report *report, mote_code code, const cJSON *item,
                                 const char *format, ...) MOTE_PRINTF(4, 5);
void mote_json_set_pointer(mote_entry *entry, const cJSON *item);

#endif
