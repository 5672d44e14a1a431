#include "project/load.h"

#include "effect/stage_def.h"
#include "os/platform.h"
#include "os/terminal.h"
#include "project/model_trial.h"

#include <errno.h>
#include <string.h>

mote_asset_cache *mote_load_cache_create(void) {
  mote_asset_cache *cache = mote_asset_cache_create((size_t)64 << 20);
  if (!cache) {
    mote_heap_exhausted();
  }
  mote_asset_cache_isolate(cache, mote_try_model);
  return cache;
}

mote_document *mote_document_open(const char *path, const char *text) {
  mote_load_options options = mote_default_load_options();
  mote_asset_cache *cache = mote_load_cache_create();
  mote_asset_hooks(&options, cache);
  mote_document *document = text ? mote_document_load_memory(text, strlen(text), path, &options)
                                 : mote_document_load(path, &options);
  mote_asset_cache_destroy(cache);
  if (!document) {
    mote_heap_exhausted();
  }
  mote_print_report(stderr, document->report);
  return document;
}

static int load_and_report(const char *path, bool with_stage, mote_effect **effect,
                           mote_strings *inputs) {
  *effect = NULL;
  mote_entry_kind kind = mote_entry_at(path).kind;
  if (kind == MOTE_ENTRY_MISSING && errno != EACCES) {
    return mote_fail(MOTE_EXIT_MISUSE, "cannot read %s: %s", path, strerror(errno));
  }
  if (kind == MOTE_ENTRY_FOLDER) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s is a folder; name one effect file", path);
  }
  mote_load_options options = mote_default_load_options();
  mote_asset_cache *cache = mote_load_cache_create();
  mote_asset_hooks(&options, cache);
  options.load_stage = with_stage;
  mote_report *report = NULL;
  *effect = mote_effect_load(path, &options, &report);
  /* A solid stage changes where particles go, so it is needed even where nothing is drawn. */
  if (*effect && (*effect)->stage->solid && !with_stage) {
    mote_effect_release(*effect);
    mote_report_destroy(report);
    options.load_stage = true;
    *effect = mote_effect_load(path, &options, &report);
  }
  mote_asset_cache_destroy(cache);
  if (!*effect && !report) {
    mote_heap_exhausted();
  }
  mote_print_report(stderr, report);
  for (size_t i = 0; inputs && i < mote_report_path_count(report); i++) {
    mote_strings_add(inputs, mote_report_path(report, i));
  }
  mote_report_destroy(report);
  return *effect ? MOTE_EXIT_OK : MOTE_EXIT_FAILED;
}

int mote_load_to_play(const char *path, bool with_stage, const mote_play *play,
                      mote_effect **effect, mote_strings *inputs) {
  int status = load_and_report(path, with_stage, effect, inputs);
  if (status == MOTE_EXIT_OK) {
    status = mote_play_check(play, *effect);
  }
  if (status != MOTE_EXIT_OK) {
    mote_effect_release(*effect);
    *effect = NULL;
  }
  return status;
}
