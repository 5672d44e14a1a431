/* A framebuffer that is remade only when its size or formats change. */
#ifndef MOTE_STAGE_FRAMEBUFFER_H
#define MOTE_STAGE_FRAMEBUFFER_H

#include "gl/api.h"

typedef struct mote_framebuffer_def {
  int width, height;
  GLenum color; /* an internal format, or 0 for none */
  bool depth;
  int samples; /* 0 is not multisampled */
} mote_framebuffer_def;

typedef struct mote_framebuffer {
  mote_framebuffer_def def;
  GLuint id;
  GLuint color, depth; /* textures, or renderbuffers if it is multisampled */
} mote_framebuffer;

/* Whether it has been made, with that shape. */
bool mote_framebuffer_is(const mote_framebuffer *framebuffer, const mote_framebuffer_def *def);
/* Binds it, with a viewport over all of it. False, leaving it zeroed, if the driver refuses. */
bool mote_framebuffer_bind(mote_framebuffer *framebuffer, mote_framebuffer_def def);
void mote_framebuffer_destroy(mote_framebuffer *framebuffer);

/* Copies the colour of all of `from` to a framebuffer, with its bottom left at x, y. */
void mote_framebuffer_blit(const mote_framebuffer *from, GLuint to, int x, int y);

/* Pixels from the bottom left; `right` and `top` are just outside. */
typedef struct mote_region {
  int left, bottom, right, top;
} mote_region;

/* Resolves a region's colour and depth into the same place of a framebuffer like it, and binds
 * that. */
void mote_framebuffer_resolve(const mote_framebuffer *from, const mote_framebuffer *to,
                              mote_region region);

#endif
