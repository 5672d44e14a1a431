/* Finds the files that could mention what one file declares. */
#ifndef MOTE_LSP_DEPENDENTS_H
#define MOTE_LSP_DEPENDENTS_H

#include "lsp/state.h"

typedef struct mote_dependent {
  const char *real;
  const mote_document *document; /* a guess, if its JSON is broken */
  bool is_left_out; /* neither open nor found by the search, so its other users may be missed too */
  const struct mote_dependent *next;
} mote_dependent;

/* The file at `real`, and those that extend it however indirectly. It looks among the open files,
 * and in the folders that mote_lsp_reaches accepts. All lives in the request's arena. */
const mote_dependent *mote_dependents_of(mote_lsp_request *request, const char *real);
/* Whether a file is open, or is in the workspace or in the project of the request's file. A file
 * that has neither round it has its own folder. */
bool mote_lsp_reaches(mote_lsp_request *request, const char *real);

#endif
