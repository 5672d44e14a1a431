#include "asset/image.h"
#include "export/writer.h"
#include "os/output.h"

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

uint8_t *mote_bake_encode_png(const mote_bake_def *def, const mote_bitmap *picture, size_t *size) {
  uint8_t *png = mote_bake_has_alpha(def)
                     ? mote_png_encode(picture->pixels, picture->width, picture->height, 4, size)
                     : encode_opaque(picture, size);
  if (!png) {
    mote_heap_exhausted();
  }
  return png;
}

int mote_bake_png(const mote_bake_def *def, const char *path, const mote_bitmap *picture) {
  size_t size = 0;
  uint8_t *png = mote_bake_encode_png(def, picture, &size);
  int status = mote_output_write(path, png, size) ? MOTE_EXIT_OK : mote_fail_to_write(path);
  free(png);
  return status;
}

static int add(void *state, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  (void)state, (void)frame;
  return mote_bake_png(def, def->path, picture);
}

const mote_writer mote_writer_still = {.add = add};
