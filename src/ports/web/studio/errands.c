/* A thread for what the page asks about files: the language server, and what a file needs. */
#include "lsp/server.h"
#include "os/background.h"
#include "os/platform.h"
#include "ports/web/studio/page.h"
#include "project/load.h"
#include "project/recognise.h"

#include <emscripten/emscripten.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_WAIT 3600.0 /* seconds */

static struct {
  mote_background background;
  mote_strings inbox; /* under the lock */
} errands;

static void send_to_editor(void *user, const char *bytes, size_t size) {
  (void)user;
  char *text = mote_heap_format("%.*s", (int)size, bytes);
  cJSON *message = mote_page_message("lsp");
  mote_put_text(message, "text", text);
  mote_page_send(message);
  free(text);
}

static bool has_input(void *user) {
  (void)user;
  mote_lock_acquire(&errands.background.lock);
  bool has = errands.inbox.count > 0;
  mote_lock_release(&errands.background.lock);
  return has;
}

static void send_needs(const char *path, mote_asset_cache *cache) {
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, cache);
  options.load_stage = true;
  mote_report *report = NULL;
  if (!mote_is_plainly_other(path)) {
    mote_effect_release(mote_effect_load(path, &options, &report));
  }
  cJSON *message = mote_page_message("needs");
  cJSON *paths = mote_put_list(message, "paths");
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    if (!mote_starts_with(mote_report_path(report, i), "builtin:")) {
      mote_put_text(paths, NULL, mote_report_path(report, i));
    }
  }
  mote_report_destroy(report);
  mote_page_send(message);
}

static mote_strings await_messages(double seconds) {
  mote_lock_acquire(&errands.background.lock);
  if (!errands.inbox.count && seconds > 0) {
    mote_lock_wait_for(&errands.background.lock, fmin(seconds, LONGEST_WAIT));
  }
  mote_strings messages = errands.inbox;
  errands.inbox = (mote_strings){0};
  mote_lock_release(&errands.background.lock);
  return messages;
}

static void run(void *unused) {
  (void)unused;
  mote_asset_cache *cache = mote_load_cache_create();
  mote_lsp *server = mote_lsp_create(
      &(mote_lsp_host){.send = send_to_editor, .has_input = has_input, .cache = cache});
  for (;;) {
    mote_strings messages = await_messages(mote_lsp_work(server, mote_clock_seconds()));
    for (size_t i = 0; i < messages.count; i++) {
      cJSON *message = mote_page_parse(messages.items[i]);
      const char *text = mote_page_text(message, "text");
      if (strcmp(mote_page_text(message, "kind"), "needs") == 0) {
        send_needs(mote_page_text(message, "path"), cache);
      } else {
        mote_lsp_receive(server, text, strlen(text));
      }
      cJSON_Delete(message);
    }
    mote_strings_clear(&messages);
  }
}

/* Called by viewer.ts, on the page's thread. It takes the text, which is from malloc. */
EMSCRIPTEN_KEEPALIVE void mote_errands_post(char *text) {
  if (!errands.background.thread) {
    mote_background_init(&errands.background);
    if (!mote_background_start(&errands.background, run, NULL)) {
      mote_heap_exhausted();
    }
  }
  mote_lock_acquire(&errands.background.lock);
  mote_strings_add(&errands.inbox, text);
  mote_lock_wake_all(&errands.background.lock);
  mote_lock_release(&errands.background.lock);
  free(text);
}
