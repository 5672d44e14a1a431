/* Images in memory: guarded decoding, PNG encoding and premultiplication. All are thread-safe. */
#ifndef MOTE_ASSET_IMAGE_H
#define MOTE_ASSET_IMAGE_H

#include "asset/assets.h"

enum { MOTE_IMAGE_MAX_SIDE = 16384, MOTE_IMAGE_MAX_PIXELS = 64000000 };

/* Decodes a whole, undamaged PNG, JPEG, TGA or BMP, known by its content. Free the result with
 * mote_asset_release(&image->owner). */
bool mote_image_decode(const void *data, size_t size, mote_image *image, mote_asset_error *error);

/* Draws a built-in sprite; `name` has no "builtin:". Free it as above. */
bool mote_image_builtin(const char *name, mote_image *image, mote_asset_error *error);

/* Encodes tightly packed rows, top first, of 1 (grey), 2 (grey, alpha), 3 or 4 channels. Returns
 * memory for free(), or NULL. */
uint8_t *mote_png_encode(const uint8_t *pixels, int width, int height, int channels, size_t *size);

#endif
