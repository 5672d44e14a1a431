#include "manual/open.h"

#include "asset/assets.h"
#include "os/terminal.h"

#include <string.h>

mote_document *mote_document_open(const char *path, const char *text) {
  mote_asset_cache *cache = mote_asset_cache_create(0);
  if (!cache) {
    mote_heap_exhausted();
  }
  mote_asset_cache_isolate(cache);
  mote_load_options options = mote_default_load_options();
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
