/* Merges two sets of changes to one file. A list item or an emitter is followed by its identity,
 * wherever it has moved and whatever it is now called. */
#ifndef MOTE_EDIT_MERGE_H
#define MOTE_EDIT_MERGE_H

#include "edit/change.h"

typedef struct mote_merge {
  bool done;       /* false if one of the three is not valid JSON */
  int conflicts;   /* places that both changed, in ways that do not fit together */
  char where[128]; /* the pointer of the first */
  bool kept_both;  /* there, one side changed an item that the other no longer has, and it stays */
} mote_merge;

/* Applies to `theirs`, in place, the changes that turned `base` into `mine`. Unless `mine_wins`, a
 * conflict leaves `theirs` as it is. Its comments and layout are kept. */
mote_merge mote_merge_texts(const mote_text *base, const mote_text *mine, bool mine_wins,
                            mote_text *theirs);

#endif
