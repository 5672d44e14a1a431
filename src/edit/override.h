/* Turns a change to the merged tree into a change to the open file. */
#ifndef MOTE_EDIT_OVERRIDE_H
#define MOTE_EDIT_OVERRIDE_H

#include "edit/change.h"
#include "effect/document.h"

/* `change->pointer` is a path such as "emitters/smoke/forces/0/strength". Removing what this file
 * wrote uncovers what it inherits; removing what is inherited restores the default. */
mote_change mote_override_resolve(mote_arena *arena, const mote_document *document,
                                  const mote_change *change);

/* Resolves and applies each change in turn to `file`, the text of the effect at `path`. Returns
 * NULL, or a static sentence, leaving `file` unspecified. */
const char *mote_changes_apply(const mote_changes *changes, const char *path,
                               const mote_load_options *options, mote_text *file);

#endif
