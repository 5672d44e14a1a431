/* A file's reports as the protocol's diagnostics. */
#ifndef MOTE_LSP_DIAGNOSTICS_H
#define MOTE_LSP_DIAGNOSTICS_H

#include "lsp/state.h"

/* Sends those of the last check, with the lints that are kept. Of a file that is not ours it says
 * nothing, once it has taken back what it said before. */
void mote_lsp_publish(mote_lsp *server, mote_lsp_file *file);

/* Where an entry shows in the file. One about an extended file shows at the `extends`. */
mote_span mote_lsp_entry_span(const mote_lsp_file *file, const mote_entry *entry);
cJSON *mote_lsp_diagnostic(mote_lsp *server, const mote_lsp_file *file, const mote_entry *entry);

/* Keeps what a linted report has beyond the file's own, in place of the earlier lints. */
void mote_lsp_keep_lints(mote_lsp *server, mote_lsp_file *file, const mote_report *linted);
/* Moves them to their places in a new text, and drops those whose own text has changed. */
void mote_lsp_move_lints(mote_lsp_file *file, const mote_source *source);
void mote_lsp_clear_lints(mote_lsp_file *file);

#endif
