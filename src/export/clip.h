/* Draws an effect frame by frame, under one framing. */
#ifndef MOTE_EXPORT_CLIP_H
#define MOTE_EXPORT_CLIP_H

#include "export/offscreen.h"
#include "export/pixels.h"

typedef struct mote_clip_def {
  mote_effect *effect;
  const mote_play *play;
  int width, height; /* pixels */
  int supersample;   /* samples along each side of a pixel */
  double start;      /* frame k shows start + k / fps seconds */
  double fps;
  int frame_count;
  bool still; /* framed as the viewer would, and not for this stretch of time */
  bool loop;
  mote_paint_backdrop backdrop;
  bool grid, overdraw;
} mote_clip_def;

typedef struct mote_clip mote_clip;

/* NULL if the driver cannot draw a picture so large. */
mote_clip *mote_clip_create(mote_offscreen *offscreen, const mote_clip_def *def);
void mote_clip_destroy(mote_clip *clip); /* accepts NULL */

/* Draws premultiplied pixels into a picture of the clip's size. `frame` only grows, and its pixels
 * do not depend on which frames were drawn before. */
void mote_clip_draw(mote_clip *clip, int frame, mote_bitmap *picture);

#endif
