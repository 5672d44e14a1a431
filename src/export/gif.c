/* One palette serves the whole clip, so that colours do not flicker. The frames wait in a
 * temporary file until it is known. */
#include "export/writer.h"
#include "os/output.h"
#include "os/terminal.h"

#include <cgif.h>
#include <libimagequant.h>
#include <stdlib.h>
#include <string.h>

/* Index 0 is transparent, or is left for cgif to mark unchanged pixels with. */
enum { COLORS = 255, MAX_SURVEYED_FRAMES = 48 };

typedef struct gif_state {
  mote_output output;
  FILE *spool;
  liq_attr *quantiser;
  liq_histogram *histogram;
  liq_result *colors;
  mote_bitmap picture;
  uint8_t *indices;
} gif_state;

static int begin(void *context, const mote_bake_def *def) {
  gif_state *state = context;
  state->quantiser = liq_attr_create();
  state->histogram = state->quantiser ? liq_histogram_create(state->quantiser) : NULL;
  if (!state->histogram) {
    mote_heap_exhausted();
  }
  liq_set_max_colors(state->quantiser, COLORS);
  state->picture = mote_bitmap_create(def->clip.width, def->clip.height);
  state->indices = mote_heap_array(mote_bitmap_bytes(&state->picture) / 4, 1);
  if (!mote_output_open(&state->output, def->path)) {
    return mote_fail_to_write(def->path);
  }
  state->spool = tmpfile();
  return state->spool ? MOTE_EXIT_OK : mote_fail_to_write("a temporary file");
}

static liq_image *wrap_picture(const gif_state *state) {
  liq_image *image = liq_image_create_rgba(state->quantiser, state->picture.pixels,
                                           state->picture.width, state->picture.height, 0);
  if (!image) {
    mote_heap_exhausted();
  }
  return image;
}

/* A GIF's pixel is there or not, so partial alpha becomes an ordered pattern. */
static void dither_alpha(mote_bitmap *picture) {
  static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  uint8_t *pixel = picture->pixels;
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++, pixel += 4) {
      pixel[3] = pixel[3] > bayer[y & 3][x & 3] * 16 + 8 ? 255 : 0;
    }
  }
}

static int add(void *context, const mote_bake_def *def, int frame, const mote_bitmap *picture) {
  gif_state *state = context;
  size_t bytes = mote_bitmap_bytes(picture);
  memcpy(state->picture.pixels, picture->pixels, bytes);
  dither_alpha(&state->picture);
  int count = def->last_frame - def->first_frame + 1;
  if ((frame - def->first_frame) % (count / MAX_SURVEYED_FRAMES + 1) == 0) {
    liq_image *image = wrap_picture(state);
    liq_histogram_add_image(state->histogram, state->quantiser, image);
    liq_image_destroy(image);
  }
  bool spooled = fwrite(state->picture.pixels, 1, bytes, state->spool) == bytes;
  return spooled ? MOTE_EXIT_OK : mote_fail_to_write(def->path);
}

static int write_bytes(void *stream, const uint8_t *data, const size_t size) {
  return fwrite(data, 1, size, stream) == size ? 0 : -1;
}

static CGIF *open_gif(gif_state *state, const mote_bake_def *def) {
  if (liq_histogram_quantize(state->histogram, state->quantiser, &state->colors) != LIQ_OK) {
    mote_heap_exhausted();
  }
  /* Full error diffusion would shimmer from frame to frame. */
  liq_set_dithering_level(state->colors, mote_bake_has_alpha(def) ? 0 : 0.5F);
  const liq_palette *palette = liq_get_palette(state->colors);
  uint8_t table[COLORS + 1][3] = {{0}};
  for (unsigned i = 0; i < palette->count; i++) {
    memcpy(table[i + 1], &palette->entries[i], 3);
  }
  bool alpha = mote_bake_has_alpha(def);
  CGIF_Config config = {.pGlobalPalette = table[alpha ? 0 : 1],
                        .numGlobalPaletteEntries = (uint16_t)(palette->count + alpha),
                        .attrFlags =
                            CGIF_ATTR_IS_ANIMATED | (alpha ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
                        .width = (uint16_t)def->clip.width,
                        .height = (uint16_t)def->clip.height,
                        .numLoops = CGIF_INFINITE_LOOP,
                        .pWriteFn = write_bytes,
                        .pContext = state->output.stream};
  return cgif_newgif(&config);
}

static bool encode_frame(gif_state *state, const mote_bake_def *def, CGIF *gif, int index) {
  size_t count = mote_bitmap_bytes(&state->picture) / 4;
  if (fread(state->picture.pixels, 4, count, state->spool) != count) {
    return false;
  }
  liq_image *image = wrap_picture(state);
  liq_error error = liq_write_remapped_image(state->colors, image, state->indices, count);
  liq_image_destroy(image);
  for (size_t i = 0; i < count && mote_bake_has_alpha(def); i++) {
    state->indices[i] = state->picture.pixels[4 * i + 3] ? (uint8_t)(state->indices[i] + 1) : 0;
  }
  /* Delays are hundredths of a second; rounding the running total keeps the length right. */
  double hundredths = 100 / def->clip.fps;
  CGIF_FrameConfig frame = {
      .pImageData = state->indices,
      .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
      .delay = (uint16_t)(lround((index + 1) * hundredths) - lround(index * hundredths))};
  return error == LIQ_OK && cgif_addframe(gif, &frame) == CGIF_OK;
}

static int finish(void *context, const mote_bake_def *def) {
  gif_state *state = context;
  CGIF *gif = fseek(state->spool, 0, SEEK_SET) == 0 ? open_gif(state, def) : NULL;
  int count = def->last_frame - def->first_frame + 1;
  mote_progress progress = mote_progress_begin("encoding", (size_t)count);
  bool written = gif != NULL;
  for (int i = 0; i < count && written; i++) {
    written = encode_frame(state, def, gif, i);
    mote_bake_progress(def, &progress, (size_t)i + 1);
  }
  written = gif && cgif_close(gif) == CGIF_OK && written;
  return written && mote_output_commit(&state->output) ? MOTE_EXIT_OK
                                                       : mote_fail_to_write(def->path);
}

static void release(void *context) {
  gif_state *state = context;
  mote_output_discard(&state->output);
  if (state->spool) {
    fclose(state->spool);
  }
  if (state->colors) {
    liq_result_destroy(state->colors);
  }
  liq_histogram_destroy(state->histogram);
  liq_attr_destroy(state->quantiser);
  free(state->picture.pixels);
  free(state->indices);
}

const mote_writer mote_writer_gif = {sizeof(gif_state), begin, add, finish, release};
