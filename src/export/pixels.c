#include "export/pixels.h"

#include "os/heap.h"

#include <stdlib.h>

enum { BLEED_PIXELS = 4 };

mote_bitmap mote_bitmap_create(int width, int height) {
  return (mote_bitmap){mote_heap_array((size_t)width * (size_t)height, 4), width, height};
}

size_t mote_bitmap_bytes(const mote_bitmap *picture) {
  return (size_t)picture->width * (size_t)picture->height * 4;
}

static size_t index_of(const mote_bitmap *picture, int x, int y) {
  return (size_t)y * (size_t)picture->width + (size_t)x;
}

void mote_bitmap_shrink(const mote_bitmap *large, mote_bitmap *small) {
  int factor = large->width / small->width;
  int samples = factor * factor;
  for (int y = 0; y < small->height; y++) {
    for (int x = 0; x < small->width; x++) {
      int sums[4] = {0};
      for (int row = y * factor; row < (y + 1) * factor; row++) {
        const uint8_t *from = large->pixels + 4 * index_of(large, x * factor, row);
        for (int i = 0; i < 4 * factor; i++) {
          sums[i & 3] += from[i];
        }
      }
      uint8_t *to = small->pixels + 4 * index_of(small, x, y);
      for (int channel = 0; channel < 4; channel++) {
        to[channel] = (uint8_t)((sums[channel] + samples / 2) / samples);
      }
    }
  }
}

void mote_bitmap_mix(mote_bitmap *picture, const mote_bitmap *other, double share_of_other) {
  unsigned share = (unsigned)(share_of_other * 65536);
  size_t bytes = mote_bitmap_bytes(picture);
  for (size_t i = 0; i < bytes; i++) {
    picture->pixels[i] =
        (uint8_t)((picture->pixels[i] * (65536 - share) + other->pixels[i] * share + 32768) >> 16);
  }
}

static int from_edge(int at, int side) { return at < side - 1 - at ? at : side - 1 - at; }

void mote_bitmap_clear_edges(mote_bitmap *picture, int clear, int soft) {
  for (int y = 0; y < picture->height; y++) {
    int row_depth = from_edge(y, picture->height);
    for (int x = 0; x < picture->width; x++) {
      int depth = from_edge(x, picture->width);
      int kept = (depth < row_depth ? depth : row_depth) - clear + 1; /* of soft + 1 */
      uint8_t *pixel = picture->pixels + 4 * index_of(picture, x, y);
      for (int channel = 0; kept <= soft && channel < 4; channel++) {
        pixel[channel] = (uint8_t)(kept > 0 ? pixel[channel] * kept / (soft + 1) : 0);
      }
    }
  }
}

/* `rings` holds 1 for a visible pixel, n + 1 for one that is n away from those, else 0. */
static void bleed_into(mote_bitmap *picture, uint8_t *rings, int x, int y, int ring) {
  int sums[3] = {0};
  int count = 0;
  for (int row = y > 0 ? y - 1 : 0; row <= y + 1 && row < picture->height; row++) {
    for (int column = x > 0 ? x - 1 : 0; column <= x + 1 && column < picture->width; column++) {
      size_t neighbour = index_of(picture, column, row);
      if (rings[neighbour] == ring - 1) {
        for (size_t channel = 0; channel < 3; channel++) {
          sums[channel] += picture->pixels[4 * neighbour + channel];
        }
        count++;
      }
    }
  }
  if (count > 0) {
    size_t index = index_of(picture, x, y);
    rings[index] = (uint8_t)ring;
    for (size_t channel = 0; channel < 3; channel++) {
      picture->pixels[4 * index + channel] = (uint8_t)(sums[channel] / count);
    }
  }
}

void mote_bitmap_straighten(mote_bitmap *picture) {
  size_t count = mote_bitmap_bytes(picture) / 4;
  uint8_t *rings = mote_heap_array(count, 1);
  for (size_t i = 0; i < count; i++) {
    uint8_t *pixel = picture->pixels + 4 * i;
    int alpha = pixel[3];
    rings[i] = alpha > 0;
    for (int channel = 0; channel < 3 && alpha > 0; channel++) {
      pixel[channel] =
          (uint8_t)(pixel[channel] < alpha ? (pixel[channel] * 255 + alpha / 2) / alpha : 255);
    }
  }
  for (int ring = 2; ring < 2 + BLEED_PIXELS; ring++) {
    for (int y = 0; y < picture->height; y++) {
      for (int x = 0; x < picture->width; x++) {
        if (!rings[index_of(picture, x, y)]) {
          bleed_into(picture, rings, x, y, ring);
        }
      }
    }
  }
  free(rings);
}
