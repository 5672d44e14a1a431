/* Moves things in time, as a drag in the timeline does. It plans the changes, from the document as
 * it was when the drag began. */
#ifndef MOTE_EDIT_RETIME_H
#define MOTE_EDIT_RETIME_H

#include "edit/change.h"
#include "edit/nodes.h"

typedef enum mote_mark_kind {
  MOTE_MARK_DELAY,    /* all of a group or emitter */
  MOTE_MARK_START,    /* of a stream, while its end stays */
  MOTE_MARK_DURATION, /* its end */
  MOTE_MARK_LIFETIME, /* the end of the longest life; a range keeps its proportions */
  MOTE_MARK_BURST,
  MOTE_MARK_CUE
} mote_mark_kind;

/* Something on the timeline that can be dragged. */
typedef struct mote_mark {
  mote_mark_kind kind;
  int node;
  int index;      /* of a burst or cue */
  double endless; /* seconds that count as the `duration` of an emitter that has none */
} mote_mark;

/* The path in the merged tree of the key that it stands for, and the last part of that. */
const char *mote_mark_path(mote_arena *arena, const mote_document *document, mote_mark mark);
const char *mote_mark_key(mote_mark mark);
/* Its seconds; of a range, the greater. False if it is an expression, or "forever". */
bool mote_mark_seconds(const mote_document *document, mote_mark mark, double *seconds);

/* Adds the changes that make the marks `*shift` seconds later. They keep their distances, so the
 * shift is cut short where one would pass 0. A mark that another takes along, as a group does its
 * members and an emitter what it starts, is not changed a second time.
 *
 * Returns NULL; or, having added nothing, a sentence that says which of them is no plain number. */
const char *mote_retime(mote_arena *arena, const mote_document *document, const mote_mark *marks,
                        size_t count, double *shift, mote_changes *changes);

#endif
