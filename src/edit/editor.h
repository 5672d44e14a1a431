/* The open effect: loads it again whenever it or a file that it needs changes, and edits it.
 * It is for one thread at a time, and every call may read or write files. */
#ifndef MOTE_EDIT_EDITOR_H
#define MOTE_EDIT_EDITOR_H

#include "edit/buffer.h"
#include "effect/document.h"
#include "effect/expr/expr.h"
#include "project/watch.h"

#define MOTE_BLANK_EFFECT "{\n  \"emitters\": {}\n}\n"

/* A loaded document with a reference count, so that several threads can read it. */
typedef struct mote_loaded {
  atomic_int references;
  mote_document *document;
  mote_effect *variant; /* or NULL: one layer of its effect alone, to be played in its place */
} mote_loaded;

static inline mote_effect *mote_loaded_to_play(const mote_loaded *loaded) {
  return loaded->variant ? loaded->variant : loaded->document->effect;
}

/* Takes the document, and has no reference yet. */
mote_loaded *mote_loaded_wrap(mote_document *document);
/* Makes `*holder` refer to `loaded`, and releases what it held. Either may be NULL. */
void mote_loaded_assign(mote_loaded **holder, mote_loaded *loaded);

/* Where in an expression the mistake was for which a change was refused. */
typedef struct mote_fault {
  unsigned count; /* of such refusals so far */
  char expression[MOTE_EXPR_MAX_LENGTH + 1];
  int start, end; /* in characters */
  char message[300];
} mote_fault;

/* Joins a buffer to the loader and the watcher. It keeps the last good load apart from the latest,
 * so that an effect can go on playing while its file is broken. Errors are held back while a save
 * may still be under way, because many editors write a file in several steps. */
typedef struct mote_editor {
  mote_load_options options;
  mote_buffer buffer;
  mote_watch *watch;
  mote_loaded *good;   /* the last load that gave an effect, or NULL */
  mote_loaded *failed; /* a later one whose errors are to be shown, or NULL */
  mote_loaded *latest; /* what the last load gave, either way */
  char *alone;         /* or NULL: the path of the layer for which each load gets a variant */
  mote_fault fault;
  bool settling; /* a save may be under way */
  /* The file was empty or missing when it was opened. Whenever it is so, it stands for
   * MOTE_BLANK_EFFECT, and is no error. */
  bool began_blank;
} mote_editor;

void mote_editor_start(mote_editor *editor, const mote_load_options *options);
void mote_editor_stop(mote_editor *editor);
void mote_editor_open(mote_editor *editor, const char *path);
/* See mote_layer_alone. NULL ends it, as does opening a file. */
void mote_editor_show_alone(mote_editor *editor, const char *path);
/* Call every MOTE_WATCH_INTERVAL. Returns whether anything above may have changed. */
bool mote_editor_poll(mote_editor *editor, double now);

/* Here a change's `pointer` is a path in the merged tree, such as "emitters/smoke/size", and a
 * value that is inherited becomes an override. A commit that would give a good file an error is
 * refused with a notice. Its `change` may be NULL, to commit the previews so far. */
void mote_editor_preview(mote_editor *editor, const mote_change *change);
void mote_editor_commit(mote_editor *editor, const mote_change *change, double now);
/* As those, for an edit of several changes. Each sees the file as the one before left it, and only
 * the end result must be free of errors. They take the place of the gesture's earlier previews. */
void mote_editor_preview_all(mote_editor *editor, const mote_changes *changes);
void mote_editor_commit_all(mote_editor *editor, const mote_changes *changes, double now);
/* Runs mote_buffer_cancel, mote_buffer_undo, mote_buffer_redo or mote_buffer_save, and loads the
 * result. */
void mote_editor_run(mote_editor *editor, void (*action)(mote_buffer *buffer), double now);

#endif
