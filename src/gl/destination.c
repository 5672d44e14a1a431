#include "gl/destination.h"

enum { CLIP_ORIGIN = 0x935C, CLIP_DEPTH_MODE = 0x935D, ZERO_TO_ONE = 0x935F };

/* Whether z / w falls with distance. Without perspective that could also be a 2D game's way of
 * counting its layers, so the host's own depth test or clear value has to agree. */
static bool is_reversed(const float *projection) {
  if (projection[11] != 0) {
    return projection[14] > 0;
  }
  GLint function = GL_LESS;
  GLfloat cleared = 1;
  glGetIntegerv(GL_DEPTH_FUNC, &function);
  glGetFloatv(GL_DEPTH_CLEAR_VALUE, &cleared);
  return projection[10] > 0 && (function == GL_GREATER || function == GL_GEQUAL || cleared < 0.5f);
}

static void read_depth(mote_gl_destination *destination, const mote_gl_driver *driver,
                       const float *projection) {
  GLint mode = 0, origin = GL_LOWER_LEFT;
  if (driver->has_clip_control) {
    glGetIntegerv(CLIP_DEPTH_MODE, &mode);
    glGetIntegerv(CLIP_ORIGIN, &origin);
  }
  GLfloat range[2] = {0, 1};
  glGetFloatv(GL_DEPTH_RANGE, range);
  bool reversed = is_reversed(projection);
  float least = mode == ZERO_TO_ONE ? 0 : -1;
  float scale = range[1] != range[0] ? (1 - least) / (range[1] - range[0]) : 0;
  destination->depth_function = reversed != (range[0] > range[1]) ? GL_GEQUAL : GL_LEQUAL;
  destination->terms[0] = scale;
  destination->terms[1] = least - range[0] * scale;
  destination->terms[2] = reversed ? 1 : least;
  destination->terms[3] = origin == GL_UPPER_LEFT ? -1 : 1;
}

void mote_gl_destination_open(mote_gl_destination *destination, const mote_gl_driver *driver,
                              const float projection[16]) {
  GLint framebuffer = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  *destination = (mote_gl_destination){.framebuffer = (GLuint)framebuffer};
  int used = 0;
  for (GLuint i = framebuffer ? driver->draw_buffers : 1; i-- > 0;) {
    GLint buffer = GL_NONE;
    glGetIntegerv(GL_DRAW_BUFFER0 + i, &buffer);
    destination->buffers[i] = (GLenum)buffer;
    destination->output = buffer != GL_NONE ? i : destination->output;
    used += buffer != GL_NONE;
  }
  destination->narrowed = used > 1;
  if (destination->narrowed) {
    glDrawBuffers((GLsizei)destination->output + 1, destination->buffers);
  }
  read_depth(destination, driver, projection);
}

void mote_gl_destination_close(const mote_gl_destination *destination,
                               const mote_gl_driver *driver) {
  if (destination->narrowed) {
    glDrawBuffers((GLsizei)driver->draw_buffers, destination->buffers);
  }
}
