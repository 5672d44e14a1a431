/* JSON values and pointers as strings in an arena. Running out of memory ends the program. */
#ifndef MOTE_EDIT_VALUES_H
#define MOTE_EDIT_VALUES_H

#include "effect/item.h"
#include "json/one_line.h"

/* On one line. */
const char *mote_value_text(mote_arena *arena, const cJSON *value);
/* As in its file, comments and all, less the indentation of its first line. */
const char *mote_value_spelling(mote_arena *arena, const mote_json *json, const cJSON *value);
const cJSON *mote_value_parse(mote_arena *arena, const char *text); /* NULL if not valid */
const char *mote_quoted(mote_arena *arena, const char *string);
const char *mote_pointer_child(mote_arena *arena, const char *pointer, const char *key);
const char *mote_pointer_index(mote_arena *arena, const char *pointer, int index);
/* Paths in the merged tree; see mote_item_find. The second is for an item that is in no list. */
const char *mote_key_path(mote_arena *arena, const char *path, const char *name);
const char *mote_item_path(mote_arena *arena, const mote_item *item);
/* mote_text_finish and mote_arena_printf that never give NULL. */
const char *mote_keep(mote_arena *arena, mote_text *text);
const char *mote_keep_format(mote_arena *arena, const char *format, ...) MOTE_PRINTF(2, 3);

/* Exact: numbers by value and keys by letter case. NULL equals only NULL. */
bool mote_value_equal(const cJSON *a, const cJSON *b);

#endif
