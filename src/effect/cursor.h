/* What is at a place in an effect's text, in the field table's terms. It works on a document with
 * errors too, which is what a document being typed usually is. */
#ifndef MOTE_EFFECT_CURSOR_H
#define MOTE_EFFECT_CURSOR_H

#include "effect/document.h"

/* The answer for one offset. `row` points into the cursor, so a cursor must not be copied. */
typedef struct mote_cursor {
  mote_json_spot spot; /* a key, a value or a gap; its node's `parent` leads to the top */
  /* The row of the innermost known key that the offset is on or inside, such as `radius`, whose
   * `parent` is then `shape`. NULL among the keys of an emitter, group or file. */
  const mote_field_path *row;
  /* The member on the way there whose key no row has, being misspelt or half typed; or NULL. */
  const mote_json_node *unknown;
  /* The innermost object whose keys are rows, and those rows. An emitter or group also takes the
   * rest of mote_node_field's. NULL outside the top object. */
  const mote_json_node *object;
  const mote_table *table;
  int type; /* the object's, even if it is inherited; -1 if it has none or there is no telling */
  mote_field_path rows[MOTE_JSON_DEPTH_LIMIT];
} mote_cursor;

/* `offset` is in the decoded text of the document's root file. */
void mote_document_at(const mote_document *document, size_t offset, mote_cursor *cursor);

/* As mote_document_load_memory, but from the `kept` tree, so that a file whose brackets are broken
 * still has its names. Its report may mislead. */
mote_document *mote_document_guess(const void *text, size_t size, const char *path,
                                   const mote_load_options *options);

#endif
