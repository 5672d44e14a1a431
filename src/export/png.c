#include "asset/image.h"
#include "export/writer.h"
#include "os/output.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>

static uint8_t *encode_opaque(const mote_bitmap *picture, size_t *size) {
  size_t count = mote_bitmap_bytes(picture) / 4;
  uint8_t *rgb = mote_heap_array(count, 3);
  for (size_t i = 0; i < count; i++) {
    memcpy(rgb + 3 * i, picture->pixels + 4 * i, 3);
  }
  uint8_t *png = mote_png_encode(rgb, picture->width, picture->height, 3, size);
  free(rgb);
  return png;
}

int mote_bake_png(const mote_bake_def *def, const char *path, const mote_bitmap *picture) {
  size_t size = 0;
  uint8_t *png = mote_bake_has_alpha(def)
                     ? mote_png_encode(picture->pixels, picture->width, picture->height, 4, &size)
                     : encode_opaque(picture, &size);
  if (!png) {
    mote_heap_exhausted();
  }
  int status = mote_output_write(path, png, size) ? MOTE_EXIT_OK : mote_fail_to_write(path);
  free(png);
  return status;
}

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

static int add_still(void *state, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  (void)state, (void)frame;
  return mote_bake_png(def, def->path, picture);
}

static int add_numbered(void *state, const mote_bake_def *def, int frame,
                        const mote_bitmap *picture) {
  (void)state;
  char *path = mote_sequence_path(def->path, frame);
  int status = mote_bake_png(def, path, picture);
  free(path);
  return status;
}

const mote_writer mote_writer_still = {.add = add_still};
const mote_writer mote_writer_sequence = {.add = add_numbered};
