/* A framebuffer that is remade only when its size or formats change. */
#ifndef MOTE_STAGE_SURFACE_H
#define MOTE_STAGE_SURFACE_H

#include "gl/api.h"

typedef struct mote_surface_shape {
  int width, height;
  GLenum color; /* an internal format, or 0 for none */
  bool depth;
  int samples; /* 0 is not multisampled */
} mote_surface_shape;

typedef struct mote_surface {
  mote_surface_shape shape;
  GLuint framebuffer;
  GLuint color, depth; /* textures */
} mote_surface;

/* Binds it, with a viewport over all of it. False, leaving it zeroed, if the driver refuses. */
bool mote_surface_bind(mote_surface *surface, mote_surface_shape shape);
void mote_surface_destroy(mote_surface *surface);

/* Copies the colour of all of `from` to a framebuffer, with its bottom left at x, y. */
void mote_surface_copy(const mote_surface *from, GLuint to, int x, int y);

/* Pixels from the bottom left; `right` and `top` are just outside. */
typedef struct mote_region {
  int left, bottom, right, top;
} mote_region;

/* Resolves a region's colour and depth into the same place of a surface like it, and binds that. */
void mote_surface_resolve(const mote_surface *from, const mote_surface *to, mote_region region);

#endif
