/* stb_image, built with only our four formats and a cap on what it may allocate. */
#include "asset/asset.h"
#include "asset/guard.h"
#include "asset/image.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* stb's allocator takes no context. The cap stops a PNG that inflates far beyond its size. */
static MOTE_THREAD_LOCAL uint64_t allocation_limit;

/* Zeroed, because a damaged JPEG can use tables and blocks that it never wrote. */
static void *capped_allocate(size_t size) {
  return size <= allocation_limit ? calloc(1, size ? size : 1) : NULL;
}

static void *capped_resize(void *memory, size_t size) {
  return size <= allocation_limit ? realloc(memory, size ? size : 1) : NULL;
}

MOTE_ZERO_LOCALS

#define STBI_MALLOC(size) capped_allocate(size)
#define STBI_REALLOC(memory, size) capped_resize(memory, size)
#define STBI_FREE(memory) free(memory)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS MOTE_IMAGE_MAX_SIDE
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

/* Paint programs write 32-bit BMP and TGA files whose alpha is only padding. */
static bool alpha_is_real(uint8_t *pixels, size_t count) {
  uint8_t any = 0;
  uint8_t all = 255;
  for (size_t i = 0; i < count; i++) {
    any |= pixels[i * 4 + 3];
    all &= pixels[i * 4 + 3];
  }
  for (size_t i = 0; !any && i < count; i++) {
    pixels[i * 4 + 3] = 255;
  }
  return any && all != 255;
}

bool mote_make_image(mote_asset *asset, const mote_asset_input *input, mote_asset_error *error) {
  mote_image_facts facts;
  if (input->size > INT_MAX / 4) {
    return mote_asset_fail(error, "the file is larger than 512 MiB");
  }
  if (!mote_image_guard(input->data, input->size, &facts, error)) {
    return false;
  }
  /* Room for 16-bit RGBA in a buffer that has doubled once, and for the packed data likewise. */
  allocation_limit = (facts.width + 32) * (facts.height + 32) * 16ull + input->size * 2 + 65536;
  int width = 0;
  int height = 0;
  int channels = 0;
  uint8_t *pixels =
      stbi_load_from_memory(input->data, (int)input->size, &width, &height, &channels, 4);
  if (!pixels) {
    const char *reason = stbi_failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0) {
      return mote_asset_fail(error, "the %s file needs more memory than there is for its size",
                             facts.format);
    }
    return mote_asset_fail(error, "the %s file is damaged: its pixels cannot be decoded",
                           facts.format);
  }
  bool has_alpha = channels == 2 || channels == 4;
  if (has_alpha && strcmp(facts.format, "PNG") != 0) {
    has_alpha = alpha_is_real(pixels, (size_t)width * (size_t)height);
  }
  mote_asset_set_pixels(asset, pixels, width, height, has_alpha);
  return true;
}
