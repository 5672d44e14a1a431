/* The kinds of file that a clip is baked into. Each function returns an exit code, having printed
 * the cause of a failure. */
#ifndef MOTE_EXPORT_WRITER_H
#define MOTE_EXPORT_WRITER_H

#include "export/clip.h"
#include "os/terminal.h"

typedef struct mote_writer mote_writer;

typedef struct mote_bake_def {
  mote_clip_def clip;
  const mote_writer *writer;
  const char *path;
  int first_frame, last_frame; /* of those to write */
  int columns, rows;           /* of a sheet */
  bool premultiplied;
  bool lossless; /* for WebP */
  bool atomic;   /* for a sequence: no frame is put in place until all are drawn */
  bool quiet;    /* show no progress */
  bool reports;  /* print each step of progress on stdout, for a program to read */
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
/* The same, with frames that `draw` makes in place of the clip's own. */
typedef void mote_frame_source(void *source, int frame, mote_bitmap *picture);
int mote_bake_frames(const mote_bake_def *def, mote_frame_source *draw, void *source);
/* Prints the times and the camera that a bake would use, and writes no file. */
int mote_bake_describe(mote_offscreen *offscreen, const mote_bake_def *def);

/* NULL after saying why. */
mote_clip *mote_bake_clip(mote_offscreen *offscreen, const mote_bake_def *def);
void mote_bake_progress(const mote_bake_def *def, mote_progress *progress, size_t done);

static inline size_t mote_bake_frame_count(const mote_bake_def *def) {
  return (size_t)(def->last_frame - def->first_frame) + 1;
}

static inline bool mote_bake_has_alpha(const mote_bake_def *def) {
  return def->clip.backdrop == MOTE_BACKDROP_TRANSPARENT;
}

uint8_t *mote_bake_encode_png(const mote_bake_def *def, const mote_bitmap *picture, size_t *size);
int mote_bake_png(const mote_bake_def *def, const char *path, const mote_bitmap *picture);

/* Where the atlas of a sheet goes, to free; or NULL after saying why it can go nowhere. */
char *mote_sheet_atlas_path(const char *image);

/* The path of a frame, to free, or NULL unless the pattern holds exactly one %d or %04d. */
char *mote_sequence_path(const char *pattern, int frame);

#endif
