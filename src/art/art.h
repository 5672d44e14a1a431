/* What a recipe works with. A recipe is a file recipe_NAME.c that defines
 * `void mote_recipe_NAME(void)`; the build finds it. Paths are from the repository's root.
 * Any failure ends the program with a message. */
#ifndef MOTE_ART_ART_H
#define MOTE_ART_ART_H

#include "asset/paint.h"
#include "base/text.h"

_Noreturn void mote_art_stop(const char *format, ...) MOTE_PRINTF(1, 2);
/* Zeroed memory, for free(). */
void *mote_art_array(size_t count, size_t item_size);
void mote_art_write(const char *path, const void *data, size_t size);

/* sRGB and straight alpha, in 0..1. */
typedef struct mote_rgba {
  float r, g, b, a;
} mote_rgba;

static inline mote_rgba mote_grey(float grey, float alpha) {
  return (mote_rgba){grey, grey, grey, alpha};
}

static inline mote_rgba mote_rgba_mix(mote_rgba a, mote_rgba b, float t) {
  return (mote_rgba){mote_mixf(a.r, b.r, t), mote_mixf(a.g, b.g, t), mote_mixf(a.b, b.b, t),
                     mote_mixf(a.a, b.a, t)};
}

/* Evenly spaced colours, at t in 0..1. */
mote_rgba mote_rgba_ramp(const mote_rgba *colors, size_t count, float t);

/* A picture in equal cells; a single picture is one cell. */
typedef struct mote_sheet {
  int columns, rows;
  int width, height; /* of a cell, in pixels */
  int coarseness;    /* rounds colours to multiples of this many 255ths, for a smaller file */
  mote_rgba *pixels;
} mote_sheet;

mote_sheet mote_sheet_create(int columns, int rows, int width, int height);
/* y runs down from the top of the cell. */
mote_rgba *mote_sheet_pixel(const mote_sheet *sheet, int frame, int x, int y);

/* x and y run from -1 to 1 across the cell, with +y up. */
typedef mote_rgba mote_art_painter(float x, float y, int frame, const void *context);
/* Paints every cell, averaging samples x samples points a pixel. */
void mote_sheet_paint(mote_sheet *sheet, mote_art_painter *paint, const void *context, int samples);
/* Fades alpha to nothing over the outer `margin` pixels of each cell. */
void mote_sheet_clear_borders(mote_sheet *sheet, float margin);
/* Writes a PNG with as few channels as hold it, and frees the sheet. One with no transparent
 * pixel has no alpha. */
void mote_sheet_save(mote_sheet *sheet, const char *path);
/* The same, into memory for free(). */
uint8_t *mote_sheet_encode(mote_sheet *sheet, size_t *size);

/* False for the frames that `--every N` leaves out of a quick preview. */
bool mote_art_wants_frame(int frame);

#endif
