/* Random draws depend on the names of emitters and groups. This keeps them through a rename. */
#ifndef MOTE_LSP_SEEDS_H
#define MOTE_LSP_SEEDS_H

#include "lsp/state.h"

/* `before` and `after` are one file, and differ only in names and seeds. Gives the text of `after`
 * with a `seed` for each node that would draw differently, or NULL if none would. */
const char *mote_lsp_keep_seeds(mote_arena *arena, const mote_document *before,
                                const mote_document *after);

#endif
