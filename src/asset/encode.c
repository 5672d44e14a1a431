#include "asset/image.h"

#include <limits.h>

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

uint8_t *mote_png_encode(const uint8_t *pixels, int width, int height, int channels, size_t *size) {
  *size = 0;
  /* stb counts bytes in an int, and its output buffer grows by doubling. */
  if (width < 1 || height < 1 || channels < 1 || channels > 4 ||
      ((int64_t)width * channels + 1) * height > INT_MAX / 4) {
    return NULL;
  }
  int length = 0;
  uint8_t *png = stbi_write_png_to_mem(pixels, 0, width, height, channels, &length);
  *size = png ? (size_t)length : 0;
  return png;
}
