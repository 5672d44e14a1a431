/* What the loader knows of words and names, for tools that offer them before they are typed. */
#ifndef MOTE_EFFECT_VOCABULARY_H
#define MOTE_EFFECT_VOCABULARY_H

#include "effect/fields.h"

/* The MOTE_READS bits that an expression may have in a key that is read then. */
uint32_t mote_when_allows(mote_when when);

/* Whether `typed` is another tool's word for our key or choice `ours`, or a long enough start of
 * one. Letter case, spaces and underscores count for nothing. */
bool mote_is_synonym_of(const char *typed, const char *ours);
/* The same for words that mean it only in one place: a table's name, or a key and "=". */
bool mote_is_advised_for(const char *typed, const char *place, const char *ours);

#endif
