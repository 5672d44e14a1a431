/* The lints and budgets, on whatever loads. */
#include "fuzz.h"

#include "lint/lint.h"

static bool read_nothing(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  (void)user;
  (void)path;
  (void)file;
  error->missing = true;
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mote_load_options options = mote_default_load_options();
  options.read_file = read_nothing;
  mote_document *document = mote_document_load_memory(data, size, "fuzz.json", &options);
  if (document) {
    mote_lint(document, NULL);
  }
  mote_document_destroy(document);
  return 0;
}
