/* Copies of the framebuffer that is being drawn, for shaders that read what lies behind. */
#ifndef MOTE_GL_CAPTURE_H
#define MOTE_GL_CAPTURE_H

#include "gl/api.h"

typedef struct mote_capture {
  GLuint texture;
  GLenum format;
  GLint width, height;
} mote_capture;

/* Copies the viewport to the same place in the capture's texture, which it binds to the active
 * unit. `format` is GL_DEPTH_COMPONENT24 or a colour format. False if there is nothing that can be
 * copied. It changes the read framebuffer. */
bool mote_capture_take(mote_capture *capture, GLenum format);

#endif
