/* What kind of context the host has, and what it can set that OpenGL 3.3 and ES 3.0 do not name. */
#ifndef MOTE_GL_DRIVER_H
#define MOTE_GL_DRIVER_H

#include "gl/api.h"
#include "mote/mote_gl.h"

enum { MOTE_GL_MAX_DRAW_BUFFERS = 8 };

typedef enum mote_gl_profile { MOTE_GL_ES, MOTE_GL_CORE, MOTE_GL_COMPATIBILITY } mote_gl_profile;

typedef void(GLAD_API_PTR *mote_gl_blend_function)(GLuint buffer, GLenum, GLenum, GLenum, GLenum);
typedef void(GLAD_API_PTR *mote_gl_blend_equation)(GLuint buffer, GLenum, GLenum);

typedef struct mote_gl_driver {
  mote_gl_profile profile;
  bool has_clip_control;
  GLuint draw_buffers; /* how many there can be */
  /* Blending for one draw buffer. Where all buffers must have the same, `is_enabled` or
   * `blend_function` is NULL. */
  PFNGLISENABLEDIPROC is_enabled;
  PFNGLENABLEIPROC enable, disable;
  mote_gl_blend_function blend_function;
  mote_gl_blend_equation blend_equation;
} mote_gl_driver;

/* Also loads the functions of gl/api.h. False if the context is too old. */
bool mote_gl_driver_load(mote_gl_driver *driver, mote_gl_loader loader);

#endif
