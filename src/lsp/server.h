/* A language server for effect files. It has no streams, threads or clock: its host hands it
 * messages and the time, and delivers what it sends.
 *
 *   mote_lsp *server = mote_lsp_create(&host);
 *   while (mote_lsp_exit_code(server) < 0) {
 *     double seconds = mote_lsp_work(server, now());
 *     ... wait for up to that long, and give mote_lsp_receive every message that has come ...
 *   }
 */
#ifndef MOTE_LSP_SERVER_H
#define MOTE_LSP_SERVER_H

#include "asset/assets.h"

#include <stdbool.h>
#include <stddef.h>

#define MOTE_LSP_PAUSE 0.2 /* seconds without an edit after which the lints run */

typedef struct mote_lsp_host {
  void *user;
  /* One message, as JSON with no header. */
  void (*send)(void *user, const char *message, size_t size);
  /* Or NULL. Whether a message is waiting, for which lints are put off. It is asked often. */
  bool (*has_input)(void *user);
  mote_asset_cache *cache; /* it must outlast the server */
  const char *profile;     /* or NULL; it wins over the one in the initialization options */
  bool no_disk;            /* only the files that are open exist */
} mote_lsp_host;

typedef struct mote_lsp mote_lsp;

mote_lsp *mote_lsp_create(const mote_lsp_host *host);
void mote_lsp_destroy(mote_lsp *server);

/* Answers a request at once. An edit is only noted, so that a run of them is checked once. */
void mote_lsp_receive(mote_lsp *server, const char *message, size_t size);
/* Sends the diagnostics that are due. `now` is seconds on any steady clock. Returns the seconds
 * after which to call it again, if no message comes first. */
double mote_lsp_work(mote_lsp *server, double now);
/* -1 until the editor has told it to exit. */
int mote_lsp_exit_code(const mote_lsp *server);

#endif
