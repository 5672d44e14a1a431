/* Work on pictures of RGBA pixels, 8 bits a channel. */
#ifndef MOTE_EXPORT_PIXELS_H
#define MOTE_EXPORT_PIXELS_H

#include <stddef.h>
#include <stdint.h>

typedef struct mote_picture {
  uint8_t *pixels; /* top row first; release with free */
  int width, height;
} mote_picture;

mote_picture mote_picture_create(int width, int height); /* transparent */
size_t mote_picture_bytes(const mote_picture *picture);

/* These two need premultiplied pixels. `large` is a whole number of times the size of `small`. */
void mote_picture_shrink(const mote_picture *large, mote_picture *small);
void mote_picture_mix(mote_picture *picture, const mote_picture *other, double share_of_other);

/* From premultiplied to straight alpha. Empty pixels near visible ones take on their colour, so
 * that an engine which filters the picture draws no dark fringe. */
void mote_picture_straighten(mote_picture *picture);

#endif
