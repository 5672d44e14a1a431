/* Compares pictures with those in release_1/expected, or with their corrections. */
#ifndef MOTE_TESTS_RELEASE_PICTURES_H
#define MOTE_TESTS_RELEASE_PICTURES_H

#include "support/test.h"

typedef struct picture {
  const uint8_t *pixels; /* RGBA, top row first */
  int width, height;
} picture;

/* Both leave the picture in tests/release/actual, and print how it differs if they return false. */

/* Each value is within one level, which allows for another C library's rounding. */
bool picture_has_same_pixels(const char *name, picture actual);

/* Drivers differ in single pixels, so this compares the means of small blocks. */
bool picture_has_same_look(const char *name, picture actual);

#endif
