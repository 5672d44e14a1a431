/* The host's GL state, kept while the renderer works. */
#ifndef MOTE_GL_STATE_H
#define MOTE_GL_STATE_H

#include "gl/driver.h"

enum {
  MOTE_UNIT_SPRITE,
  MOTE_UNIT_DEPTH,
  MOTE_UNIT_COLOR,
  MOTE_UNIT_LAYERS,
  MOTE_UNIT_COUNT = MOTE_UNIT_LAYERS + MOTE_MAX_SHADER_SAMPLERS - 1
};
enum { MOTE_STATE_UNPACKING = 6 };

typedef struct mote_gl_state {
  const mote_gl_driver *driver;
  GLint program, vertex_array, array_buffer, unpack_buffer, read_framebuffer, active_texture;
  GLint textures[MOTE_UNIT_COUNT], samplers[MOTE_UNIT_COUNT];
  GLint blend[MOTE_GL_MAX_DRAW_BUFFERS][6];
  bool blends[MOTE_GL_MAX_DRAW_BUFFERS];
  GLint depth_function, depth_mask, cull_face, front_face, polygon_modes[2];
  GLint unpacking[MOTE_STATE_UNPACKING];
  uint32_t switches; /* a bit for each that was on */
} mote_gl_state;

/* Also turns off whatever would change the picture, but for the scissor, stencil and colour masks.
 * It resets pixel unpacking, and leaves MOTE_UNIT_SPRITE active. */
void mote_gl_state_save(mote_gl_state *state, const mote_gl_driver *driver);
void mote_gl_state_restore(const mote_gl_state *state);

#endif
