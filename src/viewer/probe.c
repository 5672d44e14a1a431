#include "viewer/probe.h"

#include "base/number.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

static void add_number(mote_text *text, const char *name, double value) {
  mote_text_printf(text, "%s: %s\n", name, mote_number_double(value).text);
}

static void add_words(mote_text *text, const char *name, const char *words) {
  mote_text_printf(text, "%s: ", name);
  mote_text_add_safe(text, words, strlen(words));
  mote_text_add(text, "\n");
}

void mote_probe_write(const char *path, const mote_app *app, mote_text *marks, bool idle) {
  const mote_playback *playback = &app->playback;
  const mote_status *status = &playback->status;
  const mote_diagnostic *error =
      status->failed ? mote_report_diagnostic(status->failed->document->report, 0) : NULL;
  add_number(marks, "clock", app->ui.now);
  add_number(marks, "idle", idle && !mote_playback_is_waiting(playback));
  add_number(marks, "time", playback->transport.time);
  add_number(marks, "seed", playback->settings.seed);
  add_number(marks, "quality", playback->settings.quality);
  add_number(marks, "released share", mote_thinning_share(playback->settings.thinning));
  add_number(marks, "drawn share", app->fill.share);
  add_number(marks, "loads", status->loads);
  add_number(marks, "scenes", playback->stages);
  add_number(marks, "orders", status->orders_done);
  add_number(marks, "listed", (double)app->listing.count);
  add_number(marks, "thumbnails due", mote_gallery_due(app->gallery));
  add_number(marks, "scale", app->ui.input.scale);
  add_number(marks, "pointer x", app->ui.input.pointer.x * app->ui.input.scale);
  add_number(marks, "pointer y", app->ui.input.pointer.y * app->ui.input.scale);
  add_words(marks, "file", playback->path ? playback->path : "");
  add_words(marks, "error", error ? error->code : "none");
  add_words(marks, "obstacle", status->obstacle);
  add_words(marks, "refusal", app->ui.typing.id ? app->ui.typing.refusal : "");
  add_words(marks, "toast", app->toast.text);

  char *scratch = mote_heap_format("%s.new", path);
  FILE *file = fopen(scratch, "wb");
  if (file) {
    fputs(mote_text_string(marks), file);
    fclose(file);
    mote_scratch_rename(scratch, path);
  }
  free(scratch);
  mote_text_truncate(marks, 0);
}
