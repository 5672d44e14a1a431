/* Writes JSON values on one line, as an artist would type them. */
#ifndef MOTE_EDIT_PRINT_H
#define MOTE_EDIT_PRINT_H

#include "json/json.h"

/* These append. */
void mote_print_number(mote_text *out, double value);
void mote_print_numbers(mote_text *out, const double *values, int count);
void mote_print_value(mote_text *out, const cJSON *value);
/* Starts a member of the object that `out` has open: any comma, and the key. */
void mote_print_key(mote_text *out, const char *key);

/* These live in the arena. The parse gives NULL for text that is not valid. */
const char *mote_value_text(mote_arena *arena, const cJSON *value);
/* As in its file, comments and all, less the indentation of its first line. */
const char *mote_value_spelling(mote_arena *arena, const cJSON *value);
const cJSON *mote_value_parse(mote_arena *arena, const char *text);
const char *mote_quoted(mote_arena *arena, const char *string);
const char *mote_pointer_child(mote_arena *arena, const char *pointer, const char *key);
const char *mote_pointer_index(mote_arena *arena, const char *pointer, int index);
/* mote_text_finish and mote_arena_printf that never give NULL. */
const char *mote_keep(mote_arena *arena, mote_text *text);
const char *mote_keep_format(mote_arena *arena, const char *format, ...) MOTE_PRINTF(2, 3);

/* Exact: numbers by value and keys by letter case. NULL equals only NULL. */
bool mote_value_equal(const cJSON *a, const cJSON *b);

#endif
