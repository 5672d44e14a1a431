/* One palette serves the whole clip, so that colours do not flicker. The frames wait in a
 * temporary file until it is known. */
#include "export/gif_file.h"
#include "export/writer.h"
#include "os/output.h"
#include "os/platform.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

typedef struct gif_state {
  mote_output output;
  FILE *spool;
  mote_histogram histogram;
  mote_bitmap picture;
} gif_state;

static int begin(void *context, const mote_bake_def *def) {
  gif_state *state = context;
  state->picture = mote_bitmap_create(def->clip.width, def->clip.height);
  if (!mote_output_open(&state->output, def->path)) {
    return mote_fail_to_write(def->path);
  }
  state->spool = mote_temporary_file();
  return state->spool ? MOTE_EXIT_OK : mote_fail_to_write("a temporary file");
}

static int add(void *context, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  (void)frame;
  gif_state *state = context;
  size_t bytes = mote_bitmap_bytes(picture);
  memcpy(state->picture.pixels, picture->pixels, bytes);
  mote_dither_alpha(&state->picture);
  mote_histogram_add(&state->histogram, &state->picture);
  bool spooled = fwrite(state->picture.pixels, 1, bytes, state->spool) == bytes;
  return spooled ? MOTE_EXIT_OK : mote_fail_to_write(def->path);
}

/* Rounding the running total keeps the clip's length right. */
static long hundredths_of(const mote_bake_def *def, size_t frame) {
  double each = 100 / def->clip.fps;
  return lround((double)(frame + 1) * each) - lround((double)frame * each);
}

static bool encode(gif_state *state, const mote_bake_def *def, const mote_palette *palette) {
  bool alpha = mote_bake_has_alpha(def);
  mote_bitmap *picture = &state->picture;
  size_t pixels = mote_bitmap_bytes(picture) / 4;
  uint8_t *indices = mote_heap_array(pixels, 1);
  /* A pattern of colours would clash with the pattern that stands for alpha. */
  mote_dither *dither = mote_dither_create(palette, !alpha);
  mote_gif_file *file =
      mote_gif_open(state->output.stream, picture->width, picture->height, palette, alpha);
  mote_progress progress = mote_progress_begin("encoding", mote_bake_frame_count(def));
  bool written = true;
  for (size_t i = 0; i < mote_bake_frame_count(def) && written; i++) {
    written = fread(picture->pixels, 4, pixels, state->spool) == pixels;
    mote_dither_picture(dither, picture, indices);
    written = written && mote_gif_add(file, indices, hundredths_of(def, i));
    mote_bake_progress(def, &progress, i + 1);
  }
  free(dither);
  free(indices);
  return mote_gif_close(file) && written;
}

static int finish(void *context, const mote_bake_def *def) {
  gif_state *state = context;
  mote_palette palette = mote_palette_choose(&state->histogram);
  mote_histogram_clear(&state->histogram);
  bool written = fseek(state->spool, 0, SEEK_SET) == 0 && encode(state, def, &palette) &&
                 mote_output_commit(&state->output);
  return written ? MOTE_EXIT_OK : mote_fail_to_write(def->path);
}

static void release(void *context) {
  gif_state *state = context;
  mote_output_discard(&state->output);
  if (state->spool) {
    fclose(state->spool);
  }
  mote_histogram_clear(&state->histogram);
  free(state->picture.pixels);
}

const mote_writer mote_writer_gif = {sizeof(gif_state), begin, add, finish, release};
