/* An inherited expression names the params of the file that wrote it, which mean nothing in the
 * open file. Before one is written there, each such name gives way to what it is bound to. */
#ifndef MOTE_EDIT_REBIND_H
#define MOTE_EDIT_REBIND_H

#include "effect/document.h"

/* `json` is to take the place of `old`, which may be NULL. Returns it as the open file must say it.
 */
const char *mote_rebind(mote_arena *arena, const mote_document *document, const mote_item *old,
                        const char *json);

#endif
