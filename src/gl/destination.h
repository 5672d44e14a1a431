/* The framebuffer that the host has bound, and its way of keeping depth. */
#ifndef MOTE_GL_DESTINATION_H
#define MOTE_GL_DESTINATION_H

#include "gl/driver.h"

typedef struct mote_gl_destination {
  GLuint framebuffer;
  GLenum buffers[MOTE_GL_MAX_DRAW_BUFFERS];
  GLuint output; /* the first of those that is in use, which is the one drawn to */
  bool narrowed; /* the others were turned off */
  GLenum depth_function;
  /* A stored depth times the first, plus the second, is z / w. The third is z / w at the near
   * plane. The fourth is -1 if the picture is stored upside down, and otherwise 1. */
  float terms[4];
} mote_gl_destination;

/* Reads the GL state, and leaves only one draw buffer in use: a shader would write undefined values
 * to the others. */
void mote_gl_destination_open(mote_gl_destination *destination, const mote_gl_driver *driver,
                              const float projection[16]);
void mote_gl_destination_close(const mote_gl_destination *destination,
                               const mote_gl_driver *driver);

#endif
