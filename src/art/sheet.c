#include "art/art.h"
#include "asset/asset.h"

#include <stdlib.h>
#include <zlib.h>

/* The files are committed, so they get zlib's best, which is about a third smaller than stb's. */
static unsigned char *deflate_best(unsigned char *data, int size, int *packed_size, int quality) {
  (void)quality;
  uLongf length = compressBound((uLong)size);
  unsigned char *packed = mote_art_array(length, 1);
  if (compress2(packed, &length, data, (uLong)size, 8) != Z_OK) {
    mote_art_stop("cannot compress a picture");
  }
  *packed_size = (int)length;
  return packed;
}

#define STBIW_ZLIB_COMPRESS deflate_best
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

mote_rgba mote_rgba_ramp(const mote_rgba *colors, size_t count, float t) {
  float place = mote_saturate(t) * (float)(count - 1);
  size_t index = (size_t)mote_minf(place, (float)(count - 2));
  return mote_rgba_mix(colors[index], colors[index + 1], place - (float)index);
}

static size_t pixel_count(const mote_sheet *sheet) {
  return (size_t)(sheet->columns * sheet->width) * (size_t)(sheet->rows * sheet->height);
}

mote_sheet mote_sheet_create(int columns, int rows, int width, int height) {
  mote_sheet sheet = {.columns = columns, .rows = rows, .width = width, .height = height};
  sheet.pixels = mote_art_array(pixel_count(&sheet), sizeof *sheet.pixels);
  return sheet;
}

mote_rgba *mote_sheet_pixel(const mote_sheet *sheet, int frame, int x, int y) {
  int row = frame / sheet->columns * sheet->height + y;
  return &sheet->pixels[(row * sheet->columns + frame % sheet->columns) * sheet->width + x];
}

void mote_sheet_paint(mote_sheet *sheet, mote_art_painter *paint, const void *context,
                      int samples) {
  int area = sheet->width * sheet->height;
  for (int i = 0; i < sheet->columns * sheet->rows * area; i++) {
    int x = i % sheet->width;
    int y = i % area / sheet->width;
    mote_rgba sum = {0};
    float weights = 0;
    for (int k = 0; k < samples * samples; k++) {
      int across = x * samples + k % samples;
      int down = y * samples + k / samples;
      mote_rgba ink =
          paint((float)(2 * across + 1) / (float)(sheet->width * samples) - 1,
                1 - (float)(2 * down + 1) / (float)(sheet->height * samples), i / area, context);
      float alpha = mote_saturate(ink.a);
      float weight = alpha + 1e-5f;
      sum = (mote_rgba){sum.r + ink.r * weight, sum.g + ink.g * weight, sum.b + ink.b * weight,
                        sum.a + alpha};
      weights += weight;
    }
    *mote_sheet_pixel(sheet, i / area, x, y) = (mote_rgba){
        sum.r / weights, sum.g / weights, sum.b / weights, sum.a / (float)(samples * samples)};
  }
}

static float border_fade(int at, int size, float margin) {
  return mote_smooth(0, margin, mote_minf((float)(at % size), (float)(size - 1 - at % size)));
}

void mote_sheet_clear_borders(mote_sheet *sheet, float margin) {
  mote_rgba *pixel = sheet->pixels;
  for (int y = 0; y < sheet->rows * sheet->height; y++) {
    for (int x = 0; x < sheet->columns * sheet->width; x++, pixel++) {
      pixel->a *= border_fade(x, sheet->width, margin) * border_fade(y, sheet->height, margin);
    }
  }
}

uint8_t *mote_sheet_encode(mote_sheet *sheet, size_t *size) {
  size_t count = pixel_count(sheet);
  bool colored = false;
  bool clear = false;
  for (const mote_rgba *pixel = sheet->pixels; pixel < sheet->pixels + count; pixel++) {
    colored |= pixel->r != pixel->g || pixel->r != pixel->b;
    clear |= mote_unit_byte(pixel->a) < 255;
  }
  uint8_t *bytes = mote_art_array(count, 4);
  uint8_t *out = bytes;
  float levels = 255 / (float)(sheet->coarseness > 1 ? sheet->coarseness : 1);
  for (size_t i = 0; i < count; i++) {
    const mote_rgba *pixel = &sheet->pixels[i];
    const float parts[3] = {pixel->r, pixel->g, pixel->b};
    for (int c = 0; c < (colored ? 3 : 1); c++) {
      *out++ = mote_unit_byte(roundf(parts[c] * levels) / levels);
    }
    if (clear) {
      *out++ = mote_unit_byte(pixel->a);
    }
  }
  int length = 0;
  uint8_t *png =
      stbi_write_png_to_mem(bytes, 0, sheet->columns * sheet->width, sheet->rows * sheet->height,
                            (colored ? 3 : 1) + clear, &length);
  if (!png) {
    mote_art_stop("cannot encode a picture");
  }
  *size = (size_t)length;
  free(bytes);
  free(sheet->pixels);
  sheet->pixels = NULL;
  return png;
}

void mote_sheet_save(mote_sheet *sheet, const char *path) {
  size_t size = 0;
  uint8_t *png = mote_sheet_encode(sheet, &size);
  mote_art_write(path, png, size);
  free(png);
}
