#include "ports/web/studio/news.h"

#include "base/hash.h"
#include "ports/web/studio/page.h"

#include <stdlib.h>
#include <string.h>

static cJSON *about_file(const char *kind, const char *path) {
  cJSON *message = mote_page_message(kind);
  mote_put_text(message, "path", path);
  return message;
}

static void send_diagnostics(const char *path, const mote_report *report) {
  cJSON *message = about_file("diagnostics", path);
  cJSON *list = mote_put_list(message, "diagnostics");
  for (size_t i = 0; i < mote_report_count(report); i++) {
    const mote_diagnostic *each = mote_report_diagnostic(report, i);
    cJSON *item = mote_put_object(list, NULL);
    mote_put_text(item, "severity", each->severity == MOTE_SEVERITY_ERROR ? "error" : "warning");
    mote_put_text(item, "code", each->code);
    mote_put_text(item, "message", each->message);
    mote_put_text(item, "help", each->help);
    mote_put_text(item, "path", each->file);
    mote_put_int(item, "line", each->line);
    mote_put_int(item, "column", each->column);
  }
  mote_page_send(message);
}

void mote_page_news_send(mote_page_news *news, const mote_app *app) {
  const char *path = app->playback.path;
  if (path && (!news->path || strcmp(path, news->path) != 0)) {
    free(news->path);
    *news = (mote_page_news){.path = mote_heap_format("%s", path)};
    mote_page_send(about_file("open", path));
  }
  const mote_report *report = path ? mote_app_report(app) : NULL;
  uint32_t hash = 1;
  for (size_t i = 0; i < mote_report_count(report); i++) {
    hash = mote_hash_text(hash, mote_report_diagnostic(report, i)->text);
  }
  if (report && hash != news->diagnostics) {
    news->diagnostics = hash;
    send_diagnostics(path, report);
  }
}
