/* The words that are neither keys nor codes: names in expressions, eases and built-in files. */
#ifndef MOTE_MANUAL_EXPLAIN_NAMES_H
#define MOTE_MANUAL_EXPLAIN_NAMES_H

#include "effect/fields.h"

typedef struct mote_name {
  const char *word, *usage, *kind, *help;
} mote_name;

typedef void mote_name_visitor(void *user, const mote_name *name);
void mote_names_visit(mote_name_visitor *visit, void *user);

#endif
