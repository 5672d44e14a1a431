/* Turns pictures into a palette's indices. What a pixel becomes depends on its own colour and place
 * alone, so the parts of a clip that stand still do not shimmer. */
#ifndef MOTE_EXPORT_DITHER_H
#define MOTE_EXPORT_DITHER_H

#include "export/palette.h"

#include <stdbool.h>

enum { MOTE_CLEAR_INDEX = 0 }; /* the palette's colours are numbered from 1 */

typedef struct mote_dither mote_dither;

/* With `mixes`, a colour that the palette lacks is a fine pattern of two that it has. Without, it
 * is the nearest. Release with free. */
mote_dither *mote_dither_create(const mote_palette *palette, bool mixes);
/* Writes an index for each pixel. Partial alpha must have been through mote_dither_alpha. */
void mote_dither_picture(mote_dither *dither, const mote_bitmap *picture, uint8_t *indices);

/* Makes partial alpha a pattern of pixels that are opaque or empty. */
void mote_dither_alpha(mote_bitmap *picture);

#endif
