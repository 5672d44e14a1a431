/* Work on pictures of RGBA pixels, 8 bits a channel. */
#ifndef MOTE_EXPORT_PIXELS_H
#define MOTE_EXPORT_PIXELS_H

#include <stddef.h>
#include <stdint.h>

typedef struct mote_bitmap {
  uint8_t *pixels; /* top row first; release with free */
  int width, height;
} mote_bitmap;

mote_bitmap mote_bitmap_create(int width, int height); /* transparent */
size_t mote_bitmap_bytes(const mote_bitmap *picture);

/* These three need premultiplied pixels. `large` is a whole number of times the size of `small`. */
void mote_bitmap_shrink(const mote_bitmap *large, mote_bitmap *small);
void mote_bitmap_mix(mote_bitmap *picture, const mote_bitmap *other, double share_of_other);
/* Empties `clear` pixels along each edge, and fades in over the next `soft`. */
void mote_bitmap_clear_edges(mote_bitmap *picture, int clear, int soft);

/* From premultiplied to straight alpha. Empty pixels near visible ones take on their colour, so
 * that an engine which filters the picture draws no dark fringe. */
void mote_bitmap_straighten(mote_bitmap *picture);

#endif
