/* The host's GL state, kept while the renderer works. */
#ifndef MOTE_GL_STATE_H
#define MOTE_GL_STATE_H

#include "gl/api.h"
#include "mote/mote.h"

enum {
  MOTE_UNIT_SPRITE,
  MOTE_UNIT_DEPTH,
  MOTE_UNIT_COLOR,
  MOTE_UNIT_LAYERS,
  MOTE_UNIT_COUNT = MOTE_UNIT_LAYERS + MOTE_MAX_SHADER_SAMPLERS - 1
};
enum { MOTE_STATE_SWITCHES = 4, MOTE_STATE_UNPACKING = 6 };

typedef struct mote_gl_state {
  GLint program, vertex_array, array_buffer, unpack_buffer, read_framebuffer, active_texture;
  GLint textures[MOTE_UNIT_COUNT], samplers[MOTE_UNIT_COUNT];
  GLint blend[6];
  GLint depth_function, depth_mask, cull_face, front_face;
  GLint unpacking[MOTE_STATE_UNPACKING];
  bool switches[MOTE_STATE_SWITCHES];
} mote_gl_state;

/* Also resets pixel unpacking, and leaves MOTE_UNIT_SPRITE active. */
void mote_gl_state_save(mote_gl_state *state);
void mote_gl_state_restore(const mote_gl_state *state);

#endif
