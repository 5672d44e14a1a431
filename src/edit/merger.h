/* What the two halves of a merge share. merge_names.c first gives the three versions the same names
 * for the same things, and merge_values.c then compares them key by key. */
#ifndef MOTE_EDIT_MERGER_H
#define MOTE_EDIT_MERGER_H

#include "edit/identity.h"
#include "edit/merge.h"

typedef enum mote_side { MOTE_BASE, MOTE_MINE, MOTE_THEIRS, MOTE_SIDE_COUNT } mote_side;

/* Three versions of a file. The texts are working copies, and the result is made in theirs. */
typedef struct mote_merger {
  mote_arena arena;
  mote_text texts[MOTE_SIDE_COUNT];
  mote_json trees[MOTE_SIDE_COUNT]; /* of each text, when it was last read */
  mote_side winner;
  mote_merge result;
  bool failed;
} mote_merger;

void mote_merger_read(mote_merger *merger, mote_side side);
void mote_merger_edit(mote_merger *merger, mote_side side, mote_edit_kind kind, const char *pointer,
                      const char *value);
/* Makes the value at `pointer` equal to `value`, which is in the tree of `from`. */
void mote_merger_copy(mote_merger *merger, mote_side from, const cJSON *value, mote_side to,
                      const char *pointer);
void mote_merger_conflict(mote_merger *merger, const char *pointer, bool kept_both);

/* Afterwards the trees are those of the texts. */
void mote_merge_names(mote_merger *merger);
/* Writes what `from` changed into the text of the other side, at `pointer`. `values` has each
 * side's, or NULL where it has none. */
void mote_merge_values(mote_merger *merger, mote_side from, const char *pointer,
                       const cJSON *const values[MOTE_SIDE_COUNT]);

static inline mote_side mote_other_side(mote_side side) {
  return side == MOTE_MINE ? MOTE_THEIRS : MOTE_MINE;
}

#endif
