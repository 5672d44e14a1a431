/* Copies of the framebuffer that is being drawn, for shaders that read what lies behind. */
#ifndef MOTE_GL_CAPTURE_H
#define MOTE_GL_CAPTURE_H

#include "gl/destination.h"

typedef struct mote_capture {
  bool is_depth; /* or else colour */
  GLuint texture, framebuffer;
  GLenum format;
  GLint width, height;
} mote_capture;

/* Copies the viewport to the same place in the capture's texture, which it binds to the active
 * unit. False if there is nothing that can be copied. It changes the read framebuffer. */
bool mote_capture_take(mote_capture *capture, const mote_gl_driver *driver,
                       const mote_gl_destination *from, const mote_gl_scene *scene);
void mote_capture_destroy(mote_capture *capture);

#endif
