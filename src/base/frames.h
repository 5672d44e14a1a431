/* Images as renderers want them. mote_draw.h has the same for a texture's frames. */
#ifndef MOTE_BASE_FRAMES_H
#define MOTE_BASE_FRAMES_H

#include "mote/mote.h"

/* Writes all of an image as premultiplied RGBA, for scenery: one without alpha is opaque. */
void mote_image_premultiply(const mote_image *image, uint8_t *rgba);

#endif
