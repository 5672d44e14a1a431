/* The kinds of file that a clip is baked into. Each function returns an exit code, having printed
 * the cause of a failure. */
#ifndef MOTE_EXPORT_WRITER_H
#define MOTE_EXPORT_WRITER_H

#include "export/clip.h"

typedef struct mote_writer mote_writer;

typedef struct mote_bake_def {
  mote_clip_def clip;
  const mote_writer *writer;
  const char *path;
  int first_frame, last_frame; /* of those to write */
  int columns, rows;           /* of a sheet */
  bool premultiplied;
  bool lossless; /* for WebP */
  bool quiet;    /* show no progress */
} mote_bake_def;

struct mote_writer {
  size_t state_size;                                   /* given zeroed to each function */
  int (*begin)(void *state, const mote_bake_def *def); /* may be NULL, as may the last two */
  int (*add)(void *state, const mote_bake_def *def, int frame, const mote_bitmap *picture);
  int (*finish)(void *state, const mote_bake_def *def);
  void (*release)(void *state); /* always called */
};

extern const mote_writer mote_writer_still, mote_writer_sequence, mote_writer_sheet,
    mote_writer_gif, mote_writer_webp;

int mote_bake(mote_offscreen *offscreen, const mote_bake_def *def);

static inline bool mote_bake_has_alpha(const mote_bake_def *def) {
  return def->clip.backdrop == MOTE_BACKDROP_TRANSPARENT;
}

int mote_bake_png(const mote_bake_def *def, const char *path, const mote_bitmap *picture);

/* The path of a frame, to free, or NULL unless the pattern holds exactly one %d or %04d. */
char *mote_sequence_path(const char *pattern, int frame);

#endif
