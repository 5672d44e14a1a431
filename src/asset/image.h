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

/* Cells in the grid, times images. */
int mote_texture_frame_count(const mote_texture *texture);

/* The size of the largest frame, in pixels; at least 1 by 1. The texture must have its images. */
void mote_texture_frame_size(const mote_texture *texture, int *width, int *height);

/* Writes one frame as premultiplied RGBA, top row first, by the texture's alpha mode. `rgba`
 * holds width * height pixels; a frame of another size is resampled to that. */
void mote_texture_frame_pixels(const mote_texture *texture, int frame, int width, int height,
                               uint8_t *rgba);

/* Writes all of an image as premultiplied RGBA, for scenery: one without alpha is opaque. */
void mote_image_premultiply(const mote_image *image, uint8_t *rgba);

#endif
