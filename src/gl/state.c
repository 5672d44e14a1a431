#include "gl/state.h"

#include "base/memory.h"

#include <string.h>

enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };

/* Each with the first profile that has it. */
static const struct {
  GLenum name;
  mote_gl_profile from;
} switches[] = {{GL_DEPTH_TEST, MOTE_GL_ES},
                {GL_CULL_FACE, MOTE_GL_ES},
                {GL_POLYGON_OFFSET_FILL, MOTE_GL_ES},
                {GL_RASTERIZER_DISCARD, MOTE_GL_ES},
                {GL_SAMPLE_ALPHA_TO_COVERAGE, MOTE_GL_ES},
                {GL_SAMPLE_COVERAGE, MOTE_GL_ES},
                {GL_SAMPLE_ALPHA_TO_ONE, MOTE_GL_CORE},
                {GL_SAMPLE_MASK, MOTE_GL_CORE},
                {GL_PRIMITIVE_RESTART, MOTE_GL_CORE},
                {GL_COLOR_LOGIC_OP, MOTE_GL_CORE},
                {GL_POLYGON_SMOOTH, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE0, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE1, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE2, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE3, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE4, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE5, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE6, MOTE_GL_CORE},
                {GL_CLIP_DISTANCE7, MOTE_GL_CORE},
                {ALPHA_TEST, MOTE_GL_COMPATIBILITY},
                {POLYGON_STIPPLE, MOTE_GL_COMPATIBILITY}};
static const GLenum unpacking[MOTE_STATE_UNPACKING] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,   GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
static const GLenum blending[6] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static bool holds_frames(GLuint unit) { return unit != MOTE_UNIT_DEPTH && unit != MOTE_UNIT_COLOR; }

/* Our own calls set the blending of every draw buffer at once. */
static void save_blending(mote_gl_state *state) {
  const mote_gl_driver *driver = state->driver;
  state->blends[0] = glIsEnabled(GL_BLEND);
  for (int i = 0; i < 6; i++) {
    glGetIntegerv(blending[i], &state->blend[0][i]);
  }
  for (GLuint buffer = 1; buffer < driver->draw_buffers; buffer++) {
    state->blends[buffer] = driver->is_enabled && driver->is_enabled(GL_BLEND, buffer);
    for (int i = 0; driver->blend_function && i < 6; i++) {
      glGetIntegeri_v(blending[i], buffer, &state->blend[buffer][i]);
    }
  }
}

static void restore_blending(const mote_gl_state *state) {
  const mote_gl_driver *driver = state->driver;
  const GLint *b = state->blend[0];
  mote_gl_switch(GL_BLEND, state->blends[0]);
  glBlendFuncSeparate((GLenum)b[0], (GLenum)b[1], (GLenum)b[2], (GLenum)b[3]);
  glBlendEquationSeparate((GLenum)b[4], (GLenum)b[5]);
  for (GLuint buffer = 1; buffer < driver->draw_buffers; buffer++) {
    if (driver->is_enabled && state->blends[buffer] != state->blends[0]) {
      (state->blends[buffer] ? driver->enable : driver->disable)(GL_BLEND, buffer);
    }
    b = state->blend[buffer];
    if (driver->blend_function && memcmp(b, state->blend[0], sizeof state->blend[0]) != 0) {
      driver->blend_function(buffer, (GLenum)b[0], (GLenum)b[1], (GLenum)b[2], (GLenum)b[3]);
      driver->blend_equation(buffer, (GLenum)b[4], (GLenum)b[5]);
    }
  }
}

static void save_switches(mote_gl_state *state) {
  for (size_t i = 0; i < MOTE_COUNT_OF(switches); i++) {
    if (state->driver->profile >= switches[i].from && glIsEnabled(switches[i].name)) {
      state->switches |= 1u << i;
      glDisable(switches[i].name);
    }
  }
  if (state->driver->profile != MOTE_GL_ES) {
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }
}

static void restore_switches(const mote_gl_state *state) {
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  for (size_t i = 0; i < MOTE_COUNT_OF(switches); i++) {
    if (state->switches >> i & 1) {
      glEnable(switches[i].name);
    }
  }
  if (state->driver->profile != MOTE_GL_ES) {
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
  }
  if (state->driver->profile == MOTE_GL_COMPATIBILITY) {
    glPolygonMode(GL_BACK, (GLenum)state->polygon_modes[1]);
  }
}

void mote_gl_state_save(mote_gl_state *state, const mote_gl_driver *driver) {
  *state = (mote_gl_state){.driver = driver};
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
  save_blending(state);
  save_switches(state);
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
  restore_blending(state);
  restore_switches(state);
  for (int i = 0; i < MOTE_STATE_UNPACKING; i++) {
    glPixelStorei(unpacking[i], state->unpacking[i]);
  }
}
