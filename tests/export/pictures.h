/* Runs `mote render` and reads back what it wrote. */
#ifndef MOTE_TESTS_EXPORT_PICTURES_H
#define MOTE_TESTS_EXPORT_PICTURES_H

#include "support/test.h"

enum { SIDE = 48, PIXELS = SIDE * SIDE };

typedef struct picture {
  uint8_t pixels[PIXELS][4];
} picture;

/* A stage with a fixed camera that sees from -2 to 2 in X and Y, for the end of an object. */
const char *flat_stage(const char *background);

/* Renders the effect's text at SIDE by SIDE, which must succeed. */
void render(const char *effect, const char *options);

picture read_picture(const char *name);
picture read_frame(const char *prefix, int frame); /* PREFIX%d.png */

/* Of the colour channels, in levels. */
double mean_difference(const picture *a, const picture *b);
int largest_difference(const picture *a, const picture *b);
double mean_level(const picture *image);

#endif
