/* OpenGL 3.3 core, ES 3.0 and KHR_debug. The functions are loaded by mote_gl_create. */
#ifndef MOTE_GL_API_H
#define MOTE_GL_API_H

#include <glad/gl.h>

#include <stdbool.h>
#include <stddef.h>

static inline void mote_gl_switch(GLenum capability, bool on) {
  if (on) {
    glEnable(capability);
  } else {
    glDisable(capability);
  }
}

/* GL takes offsets into buffers as pointers. */
static inline const void *mote_gl_offset(size_t bytes) {
  return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
