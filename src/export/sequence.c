/* Numbered PNG files. Each is written as it is drawn, unless the sequence is atomic. Then they wait
 * in one temporary file, which goes away by itself however the program ends. */
#include "export/batch.h"
#include "export/writer.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

typedef struct sequence_state {
  FILE *spool;   /* or NULL */
  size_t *sizes; /* of the frames in it */
} sequence_state;

char *mote_sequence_path(const char *pattern, int frame) {
  mote_text path = {0};
  int numbers = 0;
  while (*pattern) {
    size_t digits = *pattern == '%' ? strspn(pattern + 1, "0123456789") : 0;
    if (*pattern == '%' && digits <= 2 && pattern[1 + digits] == 'd') {
      mote_text_printf(&path, "%0*d", (int)strtol(pattern + 1, NULL, 10), frame);
      pattern += digits + 2;
      numbers++;
    } else {
      mote_text_add_char(&path, *pattern);
      pattern += mote_starts_with(pattern, "%%") ? 2 : 1;
    }
  }
  char *result = numbers == 1 ? mote_heap_format("%s", mote_text_string(&path)) : NULL;
  mote_text_destroy(&path);
  return result;
}

static int begin(void *context, const mote_bake_def *def) {
  sequence_state *state = context;
  if (!def->atomic) {
    return MOTE_EXIT_OK;
  }
  state->sizes = mote_heap_array(mote_bake_frame_count(def), sizeof *state->sizes);
  state->spool = mote_temporary_file();
  return state->spool ? MOTE_EXIT_OK : mote_fail_to_write("a temporary file");
}

static int add(void *context, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  sequence_state *state = context;
  if (!state->spool) {
    char *path = mote_sequence_path(def->path, frame);
    int status = mote_bake_png(def, path, picture);
    free(path);
    return status;
  }
  size_t *size = &state->sizes[frame - def->first_frame];
  uint8_t *png = mote_bake_encode_png(def, picture, size);
  bool spooled = fwrite(png, 1, *size, state->spool) == *size && fflush(state->spool) == 0;
  int status = spooled ? MOTE_EXIT_OK : mote_fail_to_write("a temporary file");
  free(png);
  return status;
}

static int unspool(sequence_state *state, const mote_bake_def *def, int frame,
                   mote_file_batch *batch) {
  size_t size = state->sizes[frame - def->first_frame];
  uint8_t *png = mote_heap_array(size, 1);
  char *path = mote_sequence_path(def->path, frame);
  int status = fread(png, 1, size, state->spool) == size
                   ? mote_file_batch_add(batch, path, png, size)
                   : mote_fail_to_write(path);
  free(path);
  free(png);
  return status;
}

static int finish(void *context, const mote_bake_def *def) {
  sequence_state *state = context;
  if (!state->spool) {
    return MOTE_EXIT_OK;
  }
  /* There may be more files than an interrupt's handler can keep track of. */
  mote_interrupt_catch();
  mote_file_batch batch = {0};
  int status = fseek(state->spool, 0, SEEK_SET) == 0 ? MOTE_EXIT_OK : mote_fail_to_write(def->path);
  for (int frame = def->first_frame; frame <= def->last_frame && status == MOTE_EXIT_OK; frame++) {
    status = mote_interrupted() ? mote_fail(MOTE_EXIT_FAILED, "interrupted; no frame was written")
                                : unspool(state, def, frame, &batch);
  }
  if (status == MOTE_EXIT_OK) {
    status = mote_file_batch_commit(&batch);
  }
  mote_file_batch_release(&batch);
  return status;
}

static void release(void *context) {
  sequence_state *state = context;
  if (state->spool) {
    fclose(state->spool);
  }
  free(state->sizes);
}

const mote_writer mote_writer_sequence = {sizeof(sequence_state), begin, add, finish, release};
