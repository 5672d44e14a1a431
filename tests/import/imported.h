/* Imports a source in this process, and plays the result. */
#ifndef MOTE_TESTS_IMPORT_IMPORTED_H
#define MOTE_TESTS_IMPORT_IMPORTED_H

#include "support/test.h"

#include "import/import.h"

#define SOURCES MOTE_SOURCE_DIR "/tests/import/sources/"

/* It lasts until the next import. */
typedef struct imported {
  const char *text;     /* NULL after an error */
  const char *messages; /* every diagnostic, as printed */
  mote_effect *effect;  /* loaded with its textures */
} imported;

/* Lengths come out in the source's own pixels unless `options` says otherwise. */
imported import_path(const char *path, const mote_import_options *options);
imported import_text(const char *name, const char *text);

/* The first live particle at that time. */
mote_particle first_particle(mote_effect *effect, double time);

/* One of the sources, with the first `from` in it changed to `to`. */
const char *edited_source(const char *name, const char *from, const char *to);
/* Writes a scratch PNG of one colour, and gives its path. */
const char *write_png(const char *name, int width, int height, uint32_t rgba);
const char *base64(const void *data, size_t size); /* lasts until the next call */
/* A pixel of one of the effect's first texture's images, as 0xRRGGBBAA. */
uint32_t texture_pixel(const mote_effect *effect, int image, int x, int y);

#endif
