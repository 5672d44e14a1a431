/* The open files, and loading with their unsaved text in place of what is on disk. */
#ifndef MOTE_LSP_FILES_H
#define MOTE_LSP_FILES_H

#include "lsp/state.h"

/* ---- Names. Results live in the arena, or as long as the file is open. ---- */

const char *mote_lsp_path_of(mote_arena *arena, const char *uri); /* NULL if it names no file */
/* An open file keeps the spelling that the editor gave it. */
const char *mote_lsp_uri_of(const mote_lsp *server, mote_arena *arena, const char *path);
/* The file need not exist. */
const char *mote_lsp_real_path(const mote_lsp *server, mote_arena *arena, const char *path);

/* These give NULL if it is not open. */
mote_lsp_file *mote_lsp_file_of(const mote_lsp *server, const char *uri);
mote_lsp_file *mote_lsp_file_at(const mote_lsp *server, const char *path);
void mote_lsp_forget(mote_lsp *server, mote_lsp_file *file);

/* ---- Loading ---- */

/* A file's text as it would be after an edit that is still being planned. */
typedef struct mote_lsp_draft {
  const char *real;
  const char *text;
  const struct mote_lsp_draft *next;
} mote_lsp_draft;

/* How to load. Only `server` must be set. */
typedef struct mote_lsp_loading {
  mote_lsp *server;
  const mote_lsp_draft *drafts;
  mote_strings *bases; /* gains the real path of each file that is extended */
  bool guesses;        /* see mote_document_guess */
} mote_lsp_loading;

/* From a draft, an open file or the disk, in that order. */
bool mote_lsp_read(const mote_lsp_loading *loading, const char *path, mote_file *file,
                   mote_asset_error *error);
/* NULL if the file cannot be read. */
mote_document *mote_lsp_load(mote_lsp_loading loading, const char *path);
/* The file's document or, where its JSON is broken, a guess. NULL if it is no effect. */
const mote_document *mote_lsp_best_reading(mote_lsp *server, mote_lsp_file *file);
bool mote_lsp_lists(const mote_strings *list, const char *text);

/* ---- Checking ---- */

/* Loads a stale file, and sends its diagnostics. */
void mote_lsp_check(mote_lsp *server, mote_lsp_file *file);
/* Frees all that a check made, but the lints. */
void mote_lsp_clear_check(mote_lsp_file *file);

#endif
