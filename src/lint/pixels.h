/* What the pixels of a texture are like. */
#ifndef MOTE_LINT_PIXELS_H
#define MOTE_LINT_PIXELS_H

#include "mote/mote.h"

typedef enum mote_border {
  MOTE_BORDER_LEFT,
  MOTE_BORDER_RIGHT,
  MOTE_BORDER_TOP,
  MOTE_BORDER_BOTTOM,
  MOTE_BORDER_COUNT
} mote_border;

/* It is found once, however many surfaces use the texture. */
typedef struct mote_pixel_facts {
  bool found;
  int filled_frames;                    /* up to the last that shows anything */
  int clipped_frame[MOTE_BORDER_COUNT]; /* the first that is cut off there, from 1; or 0 */
  bool by_brightness;                   /* its alpha comes from brightness */
  bool is_opaque;                       /* it has an alpha channel, and that is full everywhere */
  bool is_on_black;                     /* it is opaque, and shows light on a black ground */
} mote_pixel_facts;

/* The texture must have its images. */
mote_pixel_facts mote_examine_pixels(const mote_texture *texture);
/* Whether it fails to tile along u (axis 0) or v. This is slow, and few textures need to tile. */
bool mote_texture_has_seam(const mote_texture *texture, const mote_pixel_facts *facts, int axis);

#endif
