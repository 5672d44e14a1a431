/* Reads the .fga files that an effect names, each once. */
#include "effect/load/read.h"

#include "base/builtins.h"
#include "base/file.h"
#include "effect/vector_field.h"

#include <string.h>

struct mote_field_file {
  const char *path;
  const mote_vector_field *field;
  struct mote_field_file *next;
};

static const mote_vector_field *read_field_file(mote_loader *loader, const mote_item *item,
                                                const char *path) {
  mote_file file;
  mote_asset_error error;
  if (!mote_load_read_file(loader, path, &file, &error)) {
    mote_report_unreadable(loader, item, path, &error, MOTE_CODE_UNREADABLE_FILE);
    return NULL;
  }
  mote_arena text = {.allocator = loader->options.allocator};
  const mote_source *source = mote_source_create(&text, path, file.data, file.size);
  mote_file_release(&file);
  loader->scratch->failed |= text.failed || !source;
  const mote_vector_field *field = NULL;
  if (source && mote_load_spend(loader, item, source->length / 128)) {
    field = mote_vector_field_read(&loader->effect->arena, source, loader->report);
  }
  mote_arena_destroy(&text);
  return field;
}

const mote_vector_field *mote_load_vector_field(mote_loader *loader, const mote_item *item,
                                                const char *key) {
  const char *path = mote_read_path(loader, item, key);
  if (!path) {
    return NULL;
  }
  if (mote_starts_with(path, MOTE_BUILTIN_PREFIX)) {
    mote_load_error(loader, item, MOTE_CODE_UNKNOWN_VALUE, "no vector field is built in");
    mote_load_help(loader, "give the path of an .fga file; `turbulence` swirls without one");
    return NULL;
  }
  size_t searched = 0;
  struct mote_field_file *known = loader->field_files;
  for (; known && strcmp(known->path, path) != 0; known = known->next) {
    searched++;
  }
  if (!mote_load_spend(loader, item, searched / 32)) {
    return NULL;
  }
  if (!known && (known = MOTE_ARENA_NEW(loader->scratch, struct mote_field_file, 1)) != NULL) {
    *known =
        (struct mote_field_file){path, read_field_file(loader, item, path), loader->field_files};
    loader->field_files = known;
  }
  return known ? known->field : NULL;
}
