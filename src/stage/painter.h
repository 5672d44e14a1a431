/* Draws stages. Every call needs the context that was current when the painter was created. */
#ifndef MOTE_STAGE_PAINTER_H
#define MOTE_STAGE_PAINTER_H

#include "mote/mote_gl.h"
#include "stage/stage.h"

typedef struct mote_painter mote_painter;

/* Also loads the GL functions, for "gl/api.h" and mote_target. NULL below OpenGL 3.3. */
mote_painter *mote_painter_create(mote_gl_loader loader);
void mote_painter_destroy(mote_painter *painter); /* accepts NULL */

typedef enum mote_paint_backdrop {
  MOTE_BACKDROP_STAGE, /* what the file says, or a dark neutral */
  /* These three replace the background only. */
  MOTE_BACKDROP_DARK,
  MOTE_BACKDROP_LIGHT,
  MOTE_BACKDROP_CHECKER,
  /* The particles alone, premultiplied, with light counted as coverage unless the picture is
   * `additive`. Scenery is not drawn. */
  MOTE_BACKDROP_TRANSPARENT
} mote_paint_backdrop;

typedef struct mote_line {
  mote_vec3 from, to;
  uint8_t color[4]; /* sRGB and alpha */
} mote_line;

/* Numbers in place of the stage's own; NAN keeps one. Any of them turns bloom on, except a strength
 * of 0. */
typedef struct mote_bloom_override {
  double strength, threshold, radius;
} mote_bloom_override;

/* `with` may be NULL. */
bool mote_bloom_is_on(const mote_stage_def *stage, const mote_bloom_override *with);

/* Zero is a sensible value for all but the size. */
typedef struct mote_paint_options {
  unsigned framebuffer;    /* 0 is the window; it needs no depth buffer */
  int x, y, width, height; /* pixels from its bottom left; nothing outside is touched */
  float pixel_scale;       /* pixels to a point, for the width of lines and chequers; 0 is 1 */
  mote_paint_backdrop backdrop;
  bool additive; /* in a transparent picture, light brings no alpha */
  const mote_bloom_override *bloom;
  /* The share of the width and of the height, round the middle, within which glow fades out. */
  float glow_within[2];
  bool grid;              /* at Y = 0, or in XY behind a flat effect */
  bool overdraw;          /* a heat map of how many particles cover each pixel */
  bool no_post;           /* ignore `hdr`, `bloom` and `exposure` */
  bool no_antialias;      /* skip the multisampling of models */
  const mote_line *lines; /* drawn over everything */
  size_t line_count;
  mote_vec3 shake; /* metres that the camera is moved right, up and back, for this picture alone */
} mote_paint_options;

typedef struct mote_paint_stats {
  size_t draw_calls; /* for particles */
  double overdraw;   /* of a heat map: how many particles cover the average pixel */
  const char *error; /* why something was left out, or ""; it lasts until the next draw */
} mote_paint_stats;

/* A stage with no effect shows only the backdrop. It leaves `framebuffer` bound. */
mote_paint_stats mote_painter_draw(mote_painter *painter, mote_stage *stage,
                                   const mote_paint_options *options);

#endif
