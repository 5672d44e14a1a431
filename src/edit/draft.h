/* The open file: its text, the edits to it, their history, and keeping all that in step with the
 * disk, where someone else may save at any moment. */
#ifndef MOTE_EDIT_DRAFT_H
#define MOTE_EDIT_DRAFT_H

#include "edit/change.h"

typedef struct mote_draft_step {
  mote_text before, after;
} mote_draft_step;

typedef struct mote_draft {
  char *path;
  mote_text base; /* the bytes on disk that `text` grew from */
  mote_text text; /* differs from `base` while an edit could not be saved */
  bool readable;  /* when last tried */
  /* A gesture is a run of changes, such as a drag, that is saved and undone as one. */
  bool in_gesture;
  mote_text gesture_base, gesture_text;
  mote_draft_step *steps;
  size_t step_count, steps_done;
  char obstacle[300]; /* why `text` is not saved, or "" */
  char notice[400];   /* news for the user, who empties it */
} mote_draft;

void mote_draft_open(mote_draft *draft, const char *path);
/* Unsaved edits go to a new file, beside this one or in the temporary folder. Returns its path, to
 * free, or NULL if there were none or nothing could be written. */
char *mote_draft_close(mote_draft *draft);

/* Takes in what is on disk, merging it with any unsaved edits, and tries to save those. */
void mote_draft_sync(mote_draft *draft);
/* As a sync, but writes the file again if it has gone. */
void mote_draft_save(mote_draft *draft);
bool mote_draft_unsaved(const mote_draft *draft);

/* Starts or continues a gesture, which touches no file. False, with a notice, if it cannot be done.
 */
bool mote_draft_preview(mote_draft *draft, const mote_change *change);
/* The text with the gesture so far. */
void mote_draft_shown(const mote_draft *draft, mote_text *out);
/* These end the gesture. A commit saves it as one step of the history. */
void mote_draft_commit(mote_draft *draft);
void mote_draft_cancel(mote_draft *draft);

/* These leave alone whatever was saved from outside since the step. */
void mote_draft_undo(mote_draft *draft);
void mote_draft_redo(mote_draft *draft);

#endif
