/* Images as renderers want them. mote_draw.h has the same for a texture's frames. */
#ifndef MOTE_BASE_FRAMES_H
#define MOTE_BASE_FRAMES_H

#include "mote/mote.h"

/* These are inline so that libmote_gl's DLL needs no second copy of frames.c's public functions. */
static inline uint8_t mote_byte_times(uint8_t a, uint8_t b) {
  return (uint8_t)((a * b + 127) / 255);
}

static inline void mote_pixel_premultiply(const uint8_t *in, mote_alpha mode, uint8_t *out) {
  uint8_t alpha = in[3];
  for (int c = 0; c < 3; c++) {
    out[c] = mode == MOTE_ALPHA_PREMULTIPLIED ? in[c] : mote_byte_times(in[c], alpha);
  }
  if (mode == MOTE_ALPHA_BRIGHTNESS) {
    /* A picture on black is already premultiplied by its brightest channel. */
    alpha = out[0] > out[1] ? out[0] : out[1];
    alpha = alpha > out[2] ? alpha : out[2];
  }
  out[3] = alpha;
}

/* Writes all of an image as premultiplied RGBA, for scenery: one without alpha is opaque. */
static inline void mote_image_premultiply(const mote_image *image, uint8_t *rgba) {
  size_t size = (size_t)image->width * (size_t)image->height * 4;
  for (size_t i = 0; i < size; i += 4) {
    mote_pixel_premultiply(image->pixels + i, MOTE_ALPHA_STRAIGHT, rgba + i);
  }
}

#endif
