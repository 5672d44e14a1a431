/* What surrounds a key of the merged tree: its emitter, and the material that it belongs to. The
 * key itself need not exist yet. */
#ifndef MOTE_EDIT_KEY_PLACE_H
#define MOTE_EDIT_KEY_PLACE_H

#include "effect/document.h"

typedef struct mote_key_place {
  const mote_document *document;
  const char *path;          /* such as "emitters/smoke/trail/material/alpha" */
  const char *rest;          /* the part of it within the node: "trail/material/alpha" */
  const mote_item *node;     /* the innermost emitter or group; NULL if the document has no tree */
  const mote_item *material; /* whose names an expression here could read, or NULL */
  /* These are NULL in a group, and in a document with errors. */
  const mote_emitter *emitter;
  const mote_surface *surface; /* the trail's, or the emitter's own */
} mote_key_place;

/* It borrows both arguments. */
mote_key_place mote_key_place_at(const mote_document *document, const char *path);

/* The entry of the map `within` that the key is in or is, such as a layer of "layers"; or NULL. */
const mote_item *mote_key_place_entry(const mote_key_place *place, const mote_item *within);
/* The layer or texture that the key is in or is, as compiled. NULL if its surface has no shader. */
const mote_layer *mote_key_place_layer(const mote_key_place *place);
const mote_texture *mote_key_place_texture(const mote_key_place *place); /* or NULL */

#endif
