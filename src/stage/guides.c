/* The grid and debug lines. */
#include "stage/draw_context.h"

extern const char mote_glsl_grid[], mote_glsl_line[];

static const char *const feature_names[] = {MOTE_COMMON_FEATURES};
static const mote_gl_shader grid_shader = {mote_glsl_grid, feature_names};
static const mote_gl_shader line_shader = {mote_glsl_line, feature_names};

static mote_gl_program *begin_overlay(const mote_draw_context *context,
                                      const mote_gl_shader *shader, bool linear) {
  mote_gl_pass pass = {.camera = context->pass.camera, .scene = {.linear = linear}};
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDisable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  return mote_gl_use(context->painter->renderer, &pass, shader, 0, NULL);
}

void mote_draw_grid(const mote_draw_context *context) {
  mote_gl_program *program = begin_overlay(context, &grid_shader, context->pass.scene.linear);
  if (!program) {
    return;
  }
  /* Cells are a power of ten in metres, so that they can be counted. */
  float span = mote_view_span(&context->view);
  float cell = powf(10, floorf(log10f(span / 2.5f)));
  mote_vec3 target = context->view.target;
  glUniform1f(mote_gl_uniform(program, "cell"), cell);
  glUniform1f(mote_gl_uniform(program, "radius"), span * mote_maxf(context->aspect, 1.6f));
  glUniform2f(mote_gl_uniform(program, "middle"), target.x, context->flat ? target.y : target.z);
  glUniform1i(mote_gl_uniform(program, "upright"), context->flat);
  glUniform1f(mote_gl_uniform(program, "line_width"), context->pixel_scale);
  mote_gl_switch(GL_DEPTH_TEST, !context->pass.no_depth);
  glBindVertexArray(context->painter->empty_array);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void mote_draw_lines(const mote_draw_context *context) {
  const mote_paint_options *options = context->options;
  mote_gl_program *program =
      options->line_count ? begin_overlay(context, &line_shader, false) : NULL;
  if (!program) {
    return;
  }
  glUniform2f(mote_gl_uniform(program, "half_size"), (float)options->width / 2,
              (float)options->height / 2);
  glUniform1f(mote_gl_uniform(program, "line_width"), 1.5f * context->pixel_scale);
  glBindVertexArray(context->painter->line_array);
  glBindBuffer(GL_ARRAY_BUFFER, context->painter->stream);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(options->line_count * sizeof(mote_line)),
               options->lines, GL_STREAM_DRAW);
  static const size_t offsets[] = {offsetof(mote_line, from), offsetof(mote_line, to),
                                   offsetof(mote_line, color)};
  for (GLuint i = 0; i < 3; i++) {
    bool color = i == 2;
    glVertexAttribPointer(i, color ? 4 : 3, color ? GL_UNSIGNED_BYTE : GL_FLOAT, color,
                          sizeof(mote_line), mote_gl_offset(offsets[i]));
    glVertexAttribDivisor(i, 1);
    glEnableVertexAttribArray(i);
  }
  glDisable(GL_DEPTH_TEST);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)options->line_count);
}
