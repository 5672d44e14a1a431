#include "export/gif_file.h"

#include "os/heap.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

struct mote_gif_file {
  GifFileType *gif;
  FILE *stream;
  int width, height;
  bool transparent, started, failed;
  uint8_t *shown; /* what the next frame is drawn over */
  uint8_t *row;
};

typedef struct gif_window {
  int left, top, right, bottom; /* inclusive */
} gif_window;

/* giflib overlooks some failed writes, so they are noted here. */
static int write_bytes(GifFileType *gif, const GifByteType *bytes, int count) {
  mote_gif_file *file = gif->UserData;
  size_t written = fwrite(bytes, 1, (size_t)count, file->stream);
  file->failed |= written != (size_t)count;
  return (int)written;
}

static bool put_header(mote_gif_file *file, const mote_palette *palette) {
  GifColorType colors[MOTE_PALETTE_SIZE + 1] = {{0}};
  for (int i = 0; i < palette->count; i++) {
    const uint8_t *rgb = palette->colors[i];
    colors[i + 1] = (GifColorType){rgb[0], rgb[1], rgb[2]};
  }
  int bits = GifBitSize(palette->count + 1);
  ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
  static const uint8_t repeat_forever[] = {1, 0, 0};
  GifFileType *gif = file->gif;
  EGifSetGifVersion(gif, true);
  return EGifPutScreenDesc(gif, file->width, file->height, 8, MOTE_CLEAR_INDEX, &map) &&
         EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
         EGifPutExtensionBlock(gif, sizeof repeat_forever, repeat_forever) &&
         EGifPutExtensionTrailer(gif);
}

mote_gif_file *mote_gif_open(FILE *stream, int width, int height, const mote_palette *palette,
                             bool transparent) {
  mote_gif_file *file = mote_heap_array(1, sizeof *file);
  *file = (mote_gif_file){.gif = EGifOpen(file, write_bytes, NULL),
                          .stream = stream,
                          .width = width,
                          .height = height,
                          .transparent = transparent,
                          .shown = mote_heap_array((size_t)width, (size_t)height),
                          .row = mote_heap_array((size_t)width, 1)};
  if (!file->gif) {
    mote_heap_exhausted();
  }
  file->failed = !put_header(file, palette) || file->failed;
  return file;
}

/* A frame cannot be empty, so where nothing differs this is one pixel. */
static gif_window find_changes(const mote_gif_file *file, const uint8_t *indices) {
  gif_window window = {file->width, file->height, -1, -1};
  const uint8_t *shown = file->shown;
  for (int y = 0; y < file->height; y++) {
    for (int x = 0; x < file->width; x++) {
      if (*indices++ != *shown++) {
        window.left = x < window.left ? x : window.left;
        window.right = x > window.right ? x : window.right;
        window.top = y < window.top ? y : window.top;
        window.bottom = y;
      }
    }
  }
  return window.right < 0 ? (gif_window){0} : window;
}

/* An opaque frame is drawn over the one before. A transparent one is wiped after its time. */
static bool put_control(mote_gif_file *file, long hundredths) {
  bool has_holes = file->transparent || file->started;
  GraphicsControlBlock control = {
      .DisposalMode = file->transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
      .DelayTime = hundredths < UINT16_MAX ? (int)hundredths : UINT16_MAX,
      .TransparentColor = has_holes ? MOTE_CLEAR_INDEX : NO_TRANSPARENT_COLOR};
  GifByteType bytes[4];
  int size = (int)EGifGCBToExtension(&control, bytes);
  return EGifPutExtension(file->gif, GRAPHICS_EXT_FUNC_CODE, size, bytes);
}

static bool put_row(mote_gif_file *file, const uint8_t *indices, const uint8_t *shown, int width) {
  for (int x = 0; x < width; x++) {
    file->row[x] = indices[x] == shown[x] ? MOTE_CLEAR_INDEX : indices[x];
  }
  return EGifPutLine(file->gif, file->row, width);
}

bool mote_gif_add(mote_gif_file *file, const uint8_t *indices, long hundredths) {
  /* Some programs take the picture's size from the first frame. */
  gif_window window = file->started ? find_changes(file, indices)
                                    : (gif_window){0, 0, file->width - 1, file->height - 1};
  int width = window.right - window.left + 1;
  bool written = !file->failed && put_control(file, hundredths) &&
                 EGifPutImageDesc(file->gif, window.left, window.top, width,
                                  window.bottom - window.top + 1, false, NULL);
  for (int y = window.top; y <= window.bottom && written; y++) {
    size_t start = (size_t)y * (size_t)file->width + (size_t)window.left;
    written = put_row(file, indices + start, file->shown + start, width);
  }
  if (!file->transparent) {
    memcpy(file->shown, indices, (size_t)file->width * (size_t)file->height);
  }
  file->started = true;
  file->failed |= !written;
  return !file->failed;
}

bool mote_gif_close(mote_gif_file *file) {
  bool written = EGifCloseFile(file->gif, NULL) && !file->failed;
  free(file->shown);
  free(file->row);
  free(file);
  return written;
}
