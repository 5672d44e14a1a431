/* Converts other tools' particle effects. It reads images from disk, and writes nothing. */
#ifndef MOTE_IMPORT_IMPORT_H
#define MOTE_IMPORT_IMPORT_H

#include "base/report.h"

typedef enum mote_import_format {
  MOTE_IMPORT_UNKNOWN,
  MOTE_IMPORT_XML,     /* Particle Designer's plist or pex */
  MOTE_IMPORT_LITERAL, /* Particle Designer or PixiJS, as JSON or JavaScript */
  MOTE_IMPORT_LIBGDX
} mote_import_format;

typedef struct mote_import_options {
  mote_allocator allocator;
  double pixels_per_meter;
  bool pex_y_up;       /* the .pex was made for a Y-up engine and not for Starling */
  bool self_contained; /* look at no other file */
  /* Images that replace the effect's own, or atlases to search first. */
  const char *const *textures;
  size_t texture_count;
  const char *texture_folder; /* searched before the folders near the file; may be NULL */
  /* Where the result will go, so that no texture takes the name of another file; may be NULL. */
  const char *output_folder;
} mote_import_options;

typedef struct mote_import_file {
  const char *name; /* a plain file name */
  const void *data;
  size_t size;
  const struct mote_import_file *next;
} mote_import_file;

typedef struct mote_import_result {
  mote_arena arena;
  const char *effect;               /* formatted, and known to load; NULL after an error */
  const mote_import_file *textures; /* the PNGs that the output folder lacks */
  bool is_effect;                   /* it converts, or would once saved as UTF-8 */
} mote_import_result;

/* Which reader suits the text. It may yet turn out not to be an effect. */
mote_import_format mote_import_detect(const mote_source *source);

/* `path` names the bytes in diagnostics and anchors the search for textures. Free the result with
 * mote_arena_destroy(&result.arena). */
mote_import_result mote_import(const char *path, const void *bytes, size_t size,
                               const mote_import_options *options, mote_report *report);

/* Whether a file is some other tool's effect, which an import must never replace. */
bool mote_import_is_foreign(const void *bytes, size_t size);

#endif
