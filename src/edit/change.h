/* Changes one value in a file's text. Comments and layout are kept. A file's bytes are held in a
 * mote_text. */
#ifndef MOTE_EDIT_CHANGE_H
#define MOTE_EDIT_CHANGE_H

#include "json/edit.h"

typedef enum mote_change_kind {
  MOTE_CHANGE_SET,    /* rewrites only the parts of the value that differ */
  MOTE_CHANGE_REMOVE, /* `value` is ignored */
  /* Of a key. A layer or a material's var is also renamed wherever it is named; for an emitter, see
   * edit/tree.h. `value` is plain text. */
  MOTE_CHANGE_RENAME,
  MOTE_CHANGE_SWAP, /* with the member of the same object whose key is `value`, as plain text */
  /* Moves the emitter keys of a one-emitter file into an emitter called "main". */
  MOTE_CHANGE_GROUP,
  /* These take a whole member with its comments, as the MOTE_EDIT kinds of their names do. */
  MOTE_CHANGE_CUT,
  MOTE_CHANGE_PUT_BEFORE,
  MOTE_CHANGE_PUT_LAST /* makes the object if it is missing */
} mote_change_kind;

/* One edit. It names its place by a JSON Pointer and not by an offset, so that it still applies
 * after the text around it has changed. It borrows its strings. */
typedef struct mote_change {
  mote_change_kind kind;
  const char *pointer;
  const char *value; /* JSON */
} mote_change;

/* Several changes that make one edit, in the order in which they apply. It owns their strings. */
typedef struct mote_changes {
  mote_change *items;
  size_t count;
} mote_changes;

void mote_changes_add(mote_changes *changes, mote_change_kind kind, const char *pointer,
                      const char *value);
void mote_changes_assign(mote_changes *to, const mote_changes *from);
bool mote_changes_equal(const mote_changes *a, const mote_changes *b);
void mote_changes_clear(mote_changes *changes);

/* Changes `file` in place. Returns NULL, or a static sentence, leaving `file` unspecified. */
const char *mote_change_apply(const mote_change *change, mote_text *file);

void mote_bytes_assign(mote_text *to, const mote_text *from);
bool mote_bytes_equal(const mote_text *a, const mote_text *b);

#endif
