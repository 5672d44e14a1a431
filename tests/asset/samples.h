/* Small image files of each format, all of one known picture. */
#ifndef MOTE_TESTS_ASSET_SAMPLES_H
#define MOTE_TESTS_ASSET_SAMPLES_H

#include "support/test.h"

enum { SAMPLE_WIDTH = 19, SAMPLE_HEIGHT = 10 };
typedef enum sample_format {
  SAMPLE_PNG,
  SAMPLE_JPEG,
  SAMPLE_BMP,
  SAMPLE_TGA,
  SAMPLE_PLAIN_TGA,
  SAMPLE_FORMATS
} sample_format;

typedef struct sample {
  uint8_t data[4096];
  size_t size;
} sample;

/* Red grows to the right in steps two pixels wide, green grows downward, and blue is fixed. */
uint8_t sample_channel(int x, int y, int channel);
sample sample_make(sample_format format);

/* Writes a scratch PNG of one opaque grey, and returns its path. */
const char *sample_write_grey(const char *name, uint8_t grey, int side);

#endif
