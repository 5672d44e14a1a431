/* What the parts of the server share. */
#ifndef MOTE_LSP_STATE_H
#define MOTE_LSP_STATE_H

#include "edit/values.h"
#include "effect/cursor.h"
#include "lsp/server.h"
#include "os/json_print.h"
#include "project/project_file.h"
#include "project/watch.h"

/* What a column counts. */
typedef enum mote_lsp_units { MOTE_LSP_UTF16, MOTE_LSP_UTF8, MOTE_LSP_UTF32 } mote_lsp_units;

/* What the editor has said that it understands. */
typedef struct mote_lsp_client {
  mote_lsp_units units;
  bool snippets, markdown_hover, markdown_completion, nested_outline, versioned_edits;
  bool roles; /* our own notification, mote/role */
} mote_lsp_client;

/* As bits, so that a request can name those that it serves. */
typedef enum mote_lsp_role {
  MOTE_LSP_OTHER = 0,
  MOTE_LSP_DOUBTFUL = 1, /* it may become an effect, as {} may */
  MOTE_LSP_EFFECT = 2,
  MOTE_LSP_PROJECT = 4
} mote_lsp_role;

/* A lint's warning, which stays on show while the text round it is edited. */
typedef struct mote_lsp_lint {
  size_t start, end;
  cJSON *diagnostic;
} mote_lsp_lint;

/* A file that is open in the editor. An edit changes `text` and makes it stale. Checking it then
 * replaces all from `role` on, and its lints come once it has been left alone for a moment. */
typedef struct mote_lsp_file {
  char *uri, *path;
  char *real; /* the path with its links resolved, by which files are told apart */
  int version;
  mote_text text;
  bool on_disk;  /* its URI names a file */
  bool declared; /* the editor calls its language "mote" */
  bool stale, needs_lints;
  bool was_effect; /* so a slip while typing does not silence it */
  bool has_diagnostics;
  const char *announced; /* the role that the editor was last told, or NULL */

  mote_lsp_role role;
  mote_arena arena;
  const mote_source *source;
  mote_project *project;   /* its own, if it is one; else the one that it is in, or NULL */
  mote_document *document; /* NULL unless it is or may be an effect */
  mote_document *guess;    /* made on demand, where the JSON is broken */
  mote_document *linted;   /* once the lints have run */
  mote_strings bases;      /* the real paths of the files that it extends, however indirectly */
  mote_watch *watch;       /* on all that it needs from the disk */
  mote_lsp_lint *lints;
  size_t lint_count;
  struct mote_lsp_file *next; /* the one that was edited last is first */
} mote_lsp_file;

typedef enum mote_lsp_phase {
  MOTE_LSP_STARTING,
  MOTE_LSP_RUNNING,
  MOTE_LSP_SHUT_DOWN
} mote_lsp_phase;

struct mote_lsp {
  mote_lsp_host host;
  mote_lsp_client client;
  mote_lsp_phase phase;
  int exit_code;
  char *profile;
  mote_strings folders; /* of the workspace, as real paths */
  mote_strings notices; /* those shown, so that each is shown once */
  mote_lsp_file *files;
  double lints_due, poll_due;
};

enum {
  MOTE_LSP_PARSE_ERROR = -32700,
  MOTE_LSP_INVALID_REQUEST = -32600,
  MOTE_LSP_NO_METHOD = -32601,
  MOTE_LSP_INVALID_PARAMS = -32602,
  MOTE_LSP_NOT_INITIALIZED = -32002,
  MOTE_LSP_FAILED = -32803
};

/* One message being handled. The arena lasts until it has been answered. */
typedef struct mote_lsp_request {
  mote_lsp *server;
  const cJSON *params;
  mote_lsp_file *file;           /* the one that it is about, checked */
  const mote_document *document; /* the best reading of that, if it is an effect */
  size_t offset;                 /* of its `position` */
  mote_arena arena;
  int error;
  const char *complaint;
} mote_lsp_request;

/* Gives the result, or NULL for null. */
typedef cJSON *mote_lsp_handler(mote_lsp_request *request);

mote_lsp_handler mote_lsp_initialize, mote_lsp_change_folders;
mote_lsp_handler mote_lsp_open, mote_lsp_change, mote_lsp_close;
mote_lsp_handler mote_lsp_complete, mote_lsp_signature, mote_lsp_hover, mote_lsp_outline;
mote_lsp_handler mote_lsp_definition, mote_lsp_references, mote_lsp_highlights;
mote_lsp_handler mote_lsp_prepare_rename, mote_lsp_rename;
mote_lsp_handler mote_lsp_colors, mote_lsp_color_forms;
mote_lsp_handler mote_lsp_actions, mote_lsp_format;

/* Makes the answer an error, unless it is one already. Returns NULL. */
cJSON *mote_lsp_refuse(mote_lsp_request *request, int error, const char *format, ...)
    MOTE_PRINTF(3, 4);
/* Takes `params`. */
void mote_lsp_notify(mote_lsp *server, const char *name, cJSON *params);

/* What a message holds at a JSON Pointer, or NULL. `root` may be NULL. */
static inline const cJSON *mote_lsp_get(const cJSON *root, const char *pointer) {
  return root ? mote_json_find(root, pointer) : NULL;
}

static inline const char *mote_lsp_get_text(const cJSON *root, const char *pointer) {
  return cJSON_GetStringValue(mote_lsp_get(root, pointer));
}

#endif
