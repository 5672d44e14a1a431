/* What the importers' fuzz targets share. */
#ifndef MOTE_TESTS_FUZZ_IMPORT_CHECKS_H
#define MOTE_TESTS_FUZZ_IMPORT_CHECKS_H

#include "fuzz.h"

#include "import/importer.h"

#include <stdlib.h>
#include <string.h>

static const mote_import_options fuzz_import_options = {.pixels_per_meter = 100,
                                                        .self_contained = true};

/* Imports text that is meant for one reader. It must end in an effect or in an error, and name only
 * plain files. */
static inline void fuzz_import(const uint8_t *data, size_t size, mote_import_format format) {
  mote_arena arena = {0};
  const mote_source *source = mote_source_create(&arena, "", data, size);
  bool suits = source && mote_import_detect(source) == format;
  mote_arena_destroy(&arena);
  if (!suits) {
    return;
  }
  mote_report *report = mote_report_create(NULL);
  mote_import_result result = mote_import("../in put.x", data, size, &fuzz_import_options, report);
  if (!result.effect != (mote_report_error_count(report) > 0)) {
    abort();
  }
  for (const mote_import_file *file = result.textures; file; file = file->next) {
    if (strpbrk(file->name, "/\\:") || *file->name == '.') {
      abort();
    }
  }
  mote_report_destroy(report);
  mote_arena_destroy(&result.arena);
}

static inline void fuzz_guarded(mote_importer *im,
                                void (*run)(mote_importer *, const char *, size_t),
                                const char *bytes, size_t size) {
  if (!setjmp(im->escape)) {
    run(im, bytes, size);
  }
}

/* Runs a part of the importer on a copy of the bytes that ends in a zero. */
static inline void fuzz_import_part(const uint8_t *data, size_t size,
                                    void (*run)(mote_importer *im, const char *bytes,
                                                size_t size)) {
  mote_arena arena = {0};
  mote_importer im = {.arena = &arena, .options = &fuzz_import_options};
  im.source = mote_source_create(&arena, "", "", 0);
  char *bytes = calloc(size + 1, 1);
  if (im.source && bytes) {
    memcpy(bytes, data, size);
    fuzz_guarded(&im, run, bytes, size);
  }
  free(bytes);
  mote_arena_destroy(&arena);
}

#endif
