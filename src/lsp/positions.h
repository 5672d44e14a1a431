/* Byte offsets as the protocol's lines and columns, and changes as its edits. */
#ifndef MOTE_LSP_POSITIONS_H
#define MOTE_LSP_POSITIONS_H

#include "lsp/state.h"

/* A position past the end of its line, or of the text, is at that end. False if it is none. */
bool mote_lsp_offset(const mote_lsp *server, const mote_text *text, const cJSON *position,
                     size_t *offset);
/* The same for one among the request's params, as an offset in its file's source. If there is
 * none, the request is refused. */
bool mote_lsp_read_place(mote_lsp_request *request, const char *pointer, size_t *offset);

/* These add to a parent, as mote_put does. */
cJSON *mote_lsp_put_range(const mote_lsp *server, cJSON *parent, const char *key, mote_span span);
cJSON *mote_lsp_put_location(const mote_lsp *server, cJSON *parent, const char *key,
                             mote_span span);
cJSON *mote_lsp_put_edit(const mote_lsp *server, cJSON *parent, const char *key, mote_span span,
                         const char *text);
/* Adds a file to a workspace edit, and gives the list for its edits. */
cJSON *mote_lsp_put_edits(const mote_lsp *server, cJSON *workspace_edit, const char *path);

/* Replaces a span. */
typedef struct mote_lsp_edit {
  mote_span span;
  const char *text;
} mote_lsp_edit;

/* The least that makes the source into `text`. It splits no character and no line end. */
mote_lsp_edit mote_lsp_difference(mote_arena *arena, const mote_source *source, const char *text,
                                  size_t length);

#endif
