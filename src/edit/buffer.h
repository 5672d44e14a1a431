/* The open file: its text, the edits to it, their history, and keeping all that in step with the
 * disk, where someone else may save at any moment. */
#ifndef MOTE_EDIT_BUFFER_H
#define MOTE_EDIT_BUFFER_H

#include "edit/change.h"

/* One step of the undo history: the whole file before and after it. */
typedef struct mote_buffer_step {
  mote_text before, after;
} mote_buffer_step;

/* Two versions of the file that have just been merged. Each may load while the result does not. */
typedef struct mote_buffer_merged {
  const char *action; /* "edit", "undo" or "redo"; NULL once someone has looked at the result */
  mote_text mine, theirs;
} mote_buffer_merged;

/* A file that is open for editing. `base` is what was last read from the disk or written to it, and
 * `text` is that with our edits. An edit is saved at once, so the two differ only while a save is
 * failing. Keeping both lets a save by another program be merged and not overwritten. */
typedef struct mote_buffer {
  char *path;
  mote_text base, text;
  bool readable; /* the last attempt to read the file worked */
  char *rescue;  /* while `text` is not saved: a copy of it, beside the file or in the temporary
                    folder */
  /* A gesture is a run of changes, such as a drag, that is saved and undone as one. */
  bool in_gesture;
  mote_text gesture_base, gesture_text;
  mote_buffer_merged merged;
  mote_buffer_step *steps;
  size_t step_count, steps_done; /* the steps from `steps_done` on have been undone */
  char obstacle[300];            /* why `text` is not saved, or "" */
  char notice[400];              /* a message for the user; whoever shows it empties it */
} mote_buffer;

void mote_buffer_open(mote_buffer *buffer, const char *path);
/* Returns `rescue`, to free. It is NULL if all is saved, or if nothing could be written. */
char *mote_buffer_close(mote_buffer *buffer);

/* Reads what is on disk, merging it with any unsaved edits, and tries to save those. */
void mote_buffer_sync(mote_buffer *buffer);
/* As a sync, but writes the file again if it has gone. */
void mote_buffer_save(mote_buffer *buffer);
bool mote_buffer_unsaved(const mote_buffer *buffer);

/* Starts or continues a gesture, without saving. False, with a notice, if it cannot be done. */
bool mote_buffer_preview(mote_buffer *buffer, const mote_change *change);
/* Starts a gesture, or takes the one under way back to its start. */
void mote_buffer_rewind(mote_buffer *buffer);
/* The text with the gesture so far. A save from outside shows once the gesture ends, so that what
 * is being dragged keeps its place and its name until then. */
const mote_text *mote_buffer_shown(const mote_buffer *buffer);
/* These end the gesture. A commit saves it as one step of the history. */
void mote_buffer_commit(mote_buffer *buffer);
void mote_buffer_cancel(mote_buffer *buffer);

/* These leave alone whatever was saved from outside since the step. */
void mote_buffer_undo(mote_buffer *buffer);
void mote_buffer_redo(mote_buffer *buffer);

#endif
