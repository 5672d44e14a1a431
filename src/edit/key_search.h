/* Finds keys by their names, by other tools' words for them, and by their help. */
#ifndef MOTE_EDIT_KEY_SEARCH_H
#define MOTE_EDIT_KEY_SEARCH_H

#include "effect/item.h"

enum { MOTE_DEEPEST_KEY = 6, MOTE_MOST_KEY_HITS = 12 };

/* A later one is a better match. */
typedef enum mote_key_match {
  MOTE_MATCH_NONE,
  MOTE_MATCH_HELP,
  MOTE_MATCH_OTHER_WORD,
  MOTE_MATCH_NAME
} mote_key_match;

/* A key that was found, with the keys that lead to it: material, dissolve, edge. */
typedef struct mote_key_hit {
  const mote_field *rows[MOTE_DEEPEST_KEY];
  int types[MOTE_DEEPEST_KEY]; /* the type that each row's object must have, or -1 for any */
  int depth;
  const mote_choice *choice; /* the word or type of the last row that matched, or NULL */
  mote_key_match match;
} mote_key_hit;

/* The best are first. */
typedef struct mote_key_hits {
  mote_key_hit items[MOTE_MOST_KEY_HITS];
  int count;
} mote_key_hits;

/* Searches one row of `table`, and all that are nested in it. `item` is its value, or NULL. The
 * names that the file gives to params, vars, layers and models find the key that holds them. */
mote_key_hits mote_key_search(const mote_table *table, const mote_field *field,
                              const mote_item *item, const char *search);

#endif
