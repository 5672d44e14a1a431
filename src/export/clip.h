/* Draws an effect frame by frame, under one framing. */
#ifndef MOTE_EXPORT_CLIP_H
#define MOTE_EXPORT_CLIP_H

#include "export/camera.h"
#include "export/offscreen.h"
#include "export/pixels.h"

typedef struct mote_clip_def {
  mote_effect *effect;
  const mote_play *play;
  int width, height; /* pixels */
  int padding;       /* pixels on each side, outside what the camera frames */
  int supersample;   /* samples along each side of a pixel */
  double start;      /* frame k shows start + k / fps seconds */
  double fps;
  int frame_count;
  bool still; /* framed as the viewer would, and not for this stretch of time */
  bool loop;
  bool clear_edges; /* a game will draw it on a quad, whose outline must not show */
  mote_camera_override camera;
  const mote_bloom_override *bloom; /* or NULL */
  mote_paint_backdrop backdrop;
  bool additive; /* see mote_paint_options */
  bool grid, overdraw;
} mote_clip_def;

static inline double mote_clip_seconds(const mote_clip_def *def) {
  return def->frame_count / def->fps;
}

/* Of the part inside the padding. */
static inline float mote_clip_aspect(const mote_clip_def *def) {
  return (float)(def->width - 2 * def->padding) / (float)(def->height - 2 * def->padding);
}

/* Its edges are to be kept clear. Weather fills any picture, so it never is one. */
static inline bool mote_clip_is_sprite(const mote_clip_def *def) {
  return def->clear_edges && !mote_effect_is_weather(def->effect);
}

typedef struct mote_clip mote_clip;

/* NULL if the driver cannot draw a picture so large. */
mote_clip *mote_clip_create(mote_offscreen *offscreen, const mote_clip_def *def);
void mote_clip_destroy(mote_clip *clip); /* accepts NULL */

/* What the part inside the padding shows in the first frame. */
mote_view mote_clip_view(const mote_clip *clip);

/* Draws premultiplied pixels into a picture of the clip's size. `frame` only grows, and its pixels
 * do not depend on which frames were drawn before. */
void mote_clip_draw(mote_clip *clip, int frame, mote_bitmap *picture);

#endif
