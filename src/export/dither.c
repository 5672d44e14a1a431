#include "export/dither.h"

#include "os/heap.h"

#include <math.h>
#include <stdlib.h>

enum { LEVELS = 16 };

/* How much a pattern's variance counts against it, beside the error of its mean. */
static const float grain = 0.4F;

static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

/* Of each LEVELS pixels, `share` take the index `other`. Zeroed is not yet worked out. */
typedef struct color_mix {
  uint8_t nearest, other, share;
} color_mix;

struct mote_dither {
  mote_shade shades[MOTE_PALETTE_SIZE];
  int count;
  bool mixes;
  color_mix known[MOTE_RGB_COUNT]; /* by mote_rgb_key; only the pages that are used take memory */
};

mote_dither *mote_dither_create(const mote_palette *palette, bool mixes) {
  mote_dither *dither = mote_heap_array(1, sizeof *dither);
  dither->count = palette->count;
  dither->mixes = mixes;
  for (int i = 0; i < palette->count; i++) {
    dither->shades[i] = mote_shade_of(palette->colors[i]);
  }
  return dither;
}

static color_mix find_mix(const mote_dither *dither, mote_shade wanted) {
  float misses[MOTE_PALETTE_SIZE] = {0};
  int nearest = 0;
  for (int i = 0; i < dither->count; i++) {
    misses[i] = mote_shade_distance_squared(wanted, dither->shades[i]);
    nearest = misses[i] < misses[nearest] ? i : nearest;
  }
  color_mix mix = {.nearest = (uint8_t)(nearest + 1)};
  float least = misses[nearest];
  for (int i = 0; i < dither->count && dither->mixes; i++) {
    float apart = mote_shade_distance_squared(dither->shades[nearest], dither->shades[i]);
    /* The dot product of the ways from the nearest to the wanted colour and to this one. */
    float toward = (misses[nearest] + apart - misses[i]) / 2;
    if (toward <= 0 || apart == 0) {
      continue;
    }
    float ideal = (toward / apart - grain / 2) / (1 - grain);
    long level = lroundf(ideal * LEVELS);
    float share = (float)level / LEVELS;
    float error = misses[nearest] - 2 * share * toward + share * share * apart +
                  grain * share * (1 - share) * apart;
    if (level > 0 && error < least) {
      least = error;
      mix.other = (uint8_t)(i + 1);
      mix.share = (uint8_t)level;
    }
  }
  return mix;
}

void mote_dither_picture(mote_dither *dither, const mote_bitmap *picture, uint8_t *indices) {
  const uint8_t *pixel = picture->pixels;
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++, pixel += 4, indices++) {
      if (!pixel[3]) {
        *indices = MOTE_CLEAR_INDEX;
        continue;
      }
      color_mix *mix = &dither->known[mote_rgb_key(pixel)];
      if (!mix->nearest) {
        *mix = find_mix(dither, mote_shade_of(pixel));
      }
      /* The lower index has the same places whichever is nearest, so the pattern has no seam. */
      int place = bayer[y & 3][x & 3];
      place = mix->other < mix->nearest ? place : LEVELS - 1 - place;
      *indices = place < mix->share ? mix->other : mix->nearest;
    }
  }
}

void mote_dither_alpha(mote_bitmap *picture) {
  uint8_t *pixel = picture->pixels;
  for (int y = 0; y < picture->height; y++) {
    for (int x = 0; x < picture->width; x++, pixel += 4) {
      pixel[3] = pixel[3] > bayer[y & 3][x & 3] * 16 + 8 ? 255 : 0;
    }
  }
}
