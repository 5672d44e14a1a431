/* A row's facts in words, the same in hover text, the reference and `mote explain`. Each function
 * appends, with `code` in backticks, and may have nothing to say. */
#ifndef MOTE_MANUAL_WORDS_H
#define MOTE_MANUAL_WORDS_H

#include "base/text.h"
#include "effect/fields.h"

/* "range, in m, 0 or more" */
void mote_words_value(const mote_field *field, mote_text *out);
void mote_words_default(const mote_field *field, mote_text *out);
/* "at birth"; NULL for a key that takes no expression. */
const char *mote_words_when(const mote_field *field);
/* "`sphere`, `disc`" for a row that only some types have. */
void mote_words_types(const mote_table *table, const mote_field *field, mote_text *out);
/* The built-in files that the key may name, or NULL. */
const mote_choice *mote_builtins_of(const mote_field *field);

/* "shape.radius" */
void mote_words_path(const mote_field_path *path, mote_text *out);

/* Visits each nested table once, in the order of the rows that hold them. */
void mote_tables_visit(void (*visit)(void *user, const mote_table *table), void *user);

#endif
