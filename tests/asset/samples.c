#include "asset/samples.h"

#include "asset/image.h"

#include <stdlib.h>
#include <string.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

uint8_t sample_channel(int x, int y, int channel) {
  const int values[3] = {20 + x / 2 * 12, 30 + y * 9, 160};
  return (uint8_t)values[channel];
}

static void append(void *context, void *data, int size) {
  sample *file = context;
  require(file->size + (size_t)size <= sizeof file->data);
  memcpy(file->data + file->size, data, (size_t)size);
  file->size += (size_t)size;
}

sample sample_make(sample_format format) {
  uint8_t pixels[SAMPLE_HEIGHT * SAMPLE_WIDTH * 3];
  for (int i = 0; i < (int)sizeof pixels; i++) {
    pixels[i] = sample_channel(i / 3 % SAMPLE_WIDTH, i / 3 / SAMPLE_WIDTH, i % 3);
  }
  sample file = {0};
  stbi_write_tga_with_rle = format == SAMPLE_TGA;
  switch (format) {
  case SAMPLE_PNG:
    stbi_write_png_to_func(append, &file, SAMPLE_WIDTH, SAMPLE_HEIGHT, 3, pixels, 0);
    break;
  case SAMPLE_JPEG:
    stbi_write_jpg_to_func(append, &file, SAMPLE_WIDTH, SAMPLE_HEIGHT, 3, pixels, 98);
    break;
  case SAMPLE_BMP:
    stbi_write_bmp_to_func(append, &file, SAMPLE_WIDTH, SAMPLE_HEIGHT, 3, pixels);
    break;
  default: stbi_write_tga_to_func(append, &file, SAMPLE_WIDTH, SAMPLE_HEIGHT, 3, pixels); break;
  }
  return file;
}

const char *sample_write_grey(const char *name, uint8_t grey, int side) {
  uint8_t pixels[128 * 128];
  require(side <= 128);
  memset(pixels, grey, sizeof pixels);
  size_t size = 0;
  uint8_t *png = mote_png_encode(pixels, side, side, 1, &size);
  require(png);
  const char *path = test_write_bytes(name, png, size);
  free(png);
  return path;
}
