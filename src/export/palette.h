/* Chooses the few colours that best stand for the pixels of many pictures. */
#ifndef MOTE_EXPORT_PALETTE_H
#define MOTE_EXPORT_PALETTE_H

#include "export/pixels.h"

enum { MOTE_PALETTE_SIZE = 255, MOTE_RGB_COUNT = 1 << 24 };

typedef struct mote_palette {
  uint8_t colors[MOTE_PALETTE_SIZE][3];
  int count; /* at least 1 */
} mote_palette;

/* How many pixels have each colour. Zeroed is empty. */
typedef struct mote_histogram {
  uint32_t *pixels; /* by mote_rgb_key */
  uint32_t *keys;   /* of the colours that were seen */
  size_t count;
} mote_histogram;

/* Pixels whose alpha is zero are not counted. */
void mote_histogram_add(mote_histogram *histogram, const mote_bitmap *picture);
void mote_histogram_clear(mote_histogram *histogram);

/* If there are no more colours than fit, it has exactly those. */
mote_palette mote_palette_choose(const mote_histogram *histogram);

static inline uint32_t mote_rgb_key(const uint8_t rgb[3]) {
  return (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
}

/* A colour as a place in a space where distance is roughly how different colours look. It is sRGB
 * with green stretched and blue shrunk. */
typedef struct mote_shade {
  float at[3];
} mote_shade;

mote_shade mote_shade_of(const uint8_t rgb[3]);

static inline float mote_shade_distance_squared(mote_shade a, mote_shade b) {
  float red = a.at[0] - b.at[0];
  float green = a.at[1] - b.at[1];
  float blue = a.at[2] - b.at[2];
  return red * red + green * green + blue * blue;
}

#endif
