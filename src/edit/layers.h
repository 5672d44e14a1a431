/* A material's layers: putting them in another order, and seeing one by itself. */
#ifndef MOTE_EDIT_LAYERS_H
#define MOTE_EDIT_LAYERS_H

#include "edit/change.h"
#include "edit/key_place.h"

/* An entry that the extended file has keeps its name and place, which that file relies on. */
bool mote_entry_is_free(const mote_item *entry);
/* The index nearest to `to` that the entry at `from` can reach, passing only free entries. */
int mote_layers_reach(const mote_item *layers, int from, int to);
/* Adds the changes that take the layer at `path`, which is at `from`, as near to `to` as it can go.
 */
void mote_layers_move(mote_changes *changes, const mote_item *layers, const char *path, int from,
                      int to);

/* Loads a variant of the document's effect, in which one surface shows only the layer or texture at
 * `path`: placed, moving and warped as it is in the material, but not tinted. The particles are the
 * same. NULL if there is no such layer. Nothing is written. */
mote_effect *mote_layer_alone(const mote_document *document, const char *path,
                              const mote_load_options *options);

#endif
