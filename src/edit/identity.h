/* Tells which item of a list, or which named emitter, became which after an edit. JSON gives them
 * no identity, so this goes by content. Where it cannot tell, it pairs nothing. */
#ifndef MOTE_EDIT_IDENTITY_H
#define MOTE_EDIT_IDENTITY_H

#include "json/json.h"

enum { MOTE_UNPAIRED = -1 };

/* The children of a list or object, for indexing. */
typedef struct mote_children {
  const cJSON **items;
  int count;
} mote_children;

mote_children mote_children_of(mote_arena *arena, const cJSON *parent); /* which may be NULL */
/* `count` numbers that are all MOTE_UNPAIRED. */
int *mote_unpaired(mote_arena *arena, int count);

/* Whether an object's keys are names that the author chose, as those of `emitters` are. */
bool mote_holds_names(const cJSON *object);
/* As mote_value_equal, but the order of names counts too. */
bool mote_value_same(const cJSON *a, const cJSON *b);

/* These give, for each of `before`, its index in `after` or MOTE_UNPAIRED. */
int *mote_pair_by_key(mote_arena *arena, mote_children before, mote_children after);
int *mote_pair_items(mote_arena *arena, mote_children before, mote_children after);
/* For the members of an object that holds names, any of which may have been renamed. */
int *mote_pair_named(mote_arena *arena, mote_children before, mote_children after);

#endif
