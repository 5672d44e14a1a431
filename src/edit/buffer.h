/* The open file: its text, the edits to it, their history, and keeping all that in step with the
 * disk, where someone else may save at any moment. */
#ifndef MOTE_EDIT_BUFFER_H
#define MOTE_EDIT_BUFFER_H

#include "edit/change.h"

typedef struct mote_buffer_step {
  mote_text before, after;
} mote_buffer_step;

typedef struct mote_buffer {
  char *path;
  mote_text base; /* the bytes on disk that `text` grew from */
  mote_text text; /* differs from `base` while an edit could not be saved */
  bool readable;  /* when last tried */
  /* A gesture is a run of changes, such as a drag, that is saved and undone as one. */
  bool in_gesture;
  mote_text gesture_base, gesture_text;
  mote_buffer_step *steps;
  size_t step_count, steps_done;
  char obstacle[300]; /* why `text` is not saved, or "" */
  char notice[400];   /* news for the user, who empties it */
} mote_buffer;

void mote_buffer_open(mote_buffer *buffer, const char *path);
/* Unsaved edits go to a new file, beside this one or in the temporary folder. Returns its path, to
 * free, or NULL if there were none or nothing could be written. */
char *mote_buffer_close(mote_buffer *buffer);

/* Takes in what is on disk, merging it with any unsaved edits, and tries to save those. */
void mote_buffer_sync(mote_buffer *buffer);
/* As a sync, but writes the file again if it has gone. */
void mote_buffer_save(mote_buffer *buffer);
bool mote_buffer_unsaved(const mote_buffer *buffer);

/* Starts or continues a gesture, which touches no file. False, with a notice, if it cannot be done.
 */
bool mote_buffer_preview(mote_buffer *buffer, const mote_change *change);
/* The text with the gesture so far. */
void mote_buffer_shown(const mote_buffer *buffer, mote_text *out);
/* These end the gesture. A commit saves it as one step of the history. */
void mote_buffer_commit(mote_buffer *buffer);
void mote_buffer_cancel(mote_buffer *buffer);

/* These leave alone whatever was saved from outside since the step. */
void mote_buffer_undo(mote_buffer *buffer);
void mote_buffer_redo(mote_buffer *buffer);

#endif
