/* Goes through what a document's own file writes, with the field table's row for each value. */
#ifndef MOTE_LSP_WALK_H
#define MOTE_LSP_WALK_H

#include "effect/document.h"

/* A value that holds no further rows, or an entry under a name of the author's. */
typedef struct mote_lsp_written {
  const mote_item *item;
  const mote_field *field;   /* for an entry, that of its map */
  const mote_item *node;     /* the emitter or group that it is in; NULL for a key of the file */
  const mote_item *material; /* whose names it could read, or NULL */
  bool is_entry; /* the value of a var or a binding is visited once more, without this */
} mote_lsp_written;

typedef void mote_lsp_visitor(void *user, const mote_lsp_written *written);
void mote_lsp_walk(const mote_document *document, mote_lsp_visitor *visit, void *user);

/* The item of the merged tree at a place in the file, even one that is `null`; or NULL. */
const mote_item *mote_lsp_item_at(const mote_document *document, const mote_json_node *node);

#endif
