#include "gl/state.h"

static const GLenum switches[MOTE_STATE_SWITCHES] = {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE,
                                                     GL_PRIMITIVE_RESTART};
static const GLenum unpacking[MOTE_STATE_UNPACKING] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
static const GLenum blending[6] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static bool holds_frames(GLuint unit) { return unit != MOTE_UNIT_DEPTH && unit != MOTE_UNIT_COLOR; }

void mote_gl_state_save(mote_gl_state *state) {
  glGetIntegerv(GL_CURRENT_PROGRAM, &state->program);
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
  glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
  glGetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
  glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
  glGetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
  glGetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
  glGetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
  glGetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
  glGetIntegerv(GL_FRONT_FACE, &state->front_face);
  for (int i = 0; i < 6; i++) {
    glGetIntegerv(blending[i], &state->blend[i]);
  }
  for (int i = 0; i < MOTE_STATE_SWITCHES; i++) {
    state->switches[i] = glIsEnabled(switches[i]);
  }
  for (int i = 0; i < MOTE_STATE_UNPACKING; i++) {
    glGetIntegerv(unpacking[i], &state->unpacking[i]);
    glPixelStorei(unpacking[i], unpacking[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (GLuint unit = MOTE_UNIT_COUNT; unit-- > 0;) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGetIntegerv(holds_frames(unit) ? GL_TEXTURE_BINDING_2D_ARRAY : GL_TEXTURE_BINDING_2D,
                  &state->textures[unit]);
    glGetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
  }
}

void mote_gl_state_restore(const mote_gl_state *state) {
  for (GLuint unit = 0; unit < MOTE_UNIT_COUNT; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(holds_frames(unit) ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D,
                  (GLuint)state->textures[unit]);
    glBindSampler(unit, (GLuint)state->samplers[unit]);
  }
  glActiveTexture((GLenum)state->active_texture);
  /* A program that was deleted while in use went for good when ours replaced it. */
  glUseProgram(glIsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
  glBindVertexArray((GLuint)state->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
  glDepthFunc((GLenum)state->depth_function);
  glDepthMask(state->depth_mask != 0);
  glCullFace((GLenum)state->cull_face);
  glFrontFace((GLenum)state->front_face);
  const GLint *blend = state->blend;
  glBlendFuncSeparate((GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
  glBlendEquationSeparate((GLenum)blend[4], (GLenum)blend[5]);
  for (int i = 0; i < MOTE_STATE_SWITCHES; i++) {
    mote_gl_switch(switches[i], state->switches[i]);
  }
  for (int i = 0; i < MOTE_STATE_UNPACKING; i++) {
    glPixelStorei(unpacking[i], state->unpacking[i]);
  }
}
