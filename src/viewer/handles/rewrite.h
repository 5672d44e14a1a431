/* Gives keys new numbers, in the form that the file has them in. */
#ifndef MOTE_VIEWER_HANDLES_REWRITE_H
#define MOTE_VIEWER_HANDLES_REWRITE_H

#include "edit/change.h"
#include "effect/item.h"
#include "viewer/handles/subjects.h"

/* One edit being put together. Set `root`, and zero the rest. */
typedef struct mote_rewrite {
  const mote_item *root; /* the merged tree */
  mote_changes changes;  /* none for a key whose numbers stay as they are */
  mote_text readout;     /* a line for each of the first few keys, with its new value */
  int keys;              /* so far */
  const char *refusal;   /* or NULL: why the edit cannot be made */
  mote_arena arena;
} mote_rewrite;

/* What a handle wants of one key. A key that is a number has only the first part. */
typedef struct mote_wish {
  double numbers[3];
  unsigned parts; /* a bit for each that the handle governs, whether or not it has changed yet */
  double step;    /* they are rounded to the power of ten at or below this */
  bool even;      /* all grow alike, so one number that stands for them may go on doing so */
} mote_wish;

/* A range is kept: that of a size grows at both ends, and any other is shifted. A part that is an
 * expression, a param or a curve is never replaced. */
void mote_rewrite_key(mote_rewrite *rewrite, const mote_subject_key *key, mote_wish wish);
/* Empties it for another try. */
void mote_rewrite_clear(mote_rewrite *rewrite);

#endif
