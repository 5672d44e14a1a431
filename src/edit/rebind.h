/* An inherited expression names the params of the file that wrote it, which mean nothing in the
 * open file. Before one is written there, each such name is replaced by the value bound to it. */
#ifndef MOTE_EDIT_REBIND_H
#define MOTE_EDIT_REBIND_H

#include "effect/document.h"

/* `json` is to replace `old`, which may be NULL. Returns it as the open file must write it. */
const char *mote_rebind(mote_arena *arena, const mote_document *document, const mote_item *old,
                        const char *json);
/* A member of the merged tree as the open file would have to write it, paths included. */
const char *mote_rebind_item(mote_arena *arena, const mote_document *document,
                             const mote_item *item);

#endif
