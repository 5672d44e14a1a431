#include "stage/draw_context.h"

extern const char mote_glsl_background[];

enum { LINEAR = 1 << 0, IMAGE = 1 << 1, SKY = 1 << 2, CHECKER = 1 << 3 };
static const char *const feature_names[] = {"LINEAR", "IMAGE", "SKY", "CHECKER"};
static const mote_gl_shader background_shader = {mote_glsl_background, feature_names};

/* Light enough for soot to show against, and dark enough for fire. */
static const mote_stage_rgba NEUTRAL = {{38 / 255.0f, 40 / 255.0f, 46 / 255.0f, 1}};
static const mote_stage_rgba DARK = {{0, 0, 0, 1}};
static const mote_stage_rgba LIGHT = {{0.82f, 0.83f, 0.85f, 1}};

typedef struct gradient {
  mote_stage_rgba top, horizon, bottom;
} gradient;

static gradient gradient_of(const mote_draw_context *context) {
  static const mote_stage_background none;
  const mote_stage_fog *fog = context->stage->fog;
  const mote_stage_background *def =
      context->stage->background ? context->stage->background : &none;
  const mote_uniforms *now = &context->uniforms;
  mote_stage_rgba rest = NEUTRAL;
  if (def->has_color) {
    rest = mote_stage_color(&def->fill.color, now);
  } else if (def->has_horizon) {
    rest = mote_stage_color(&def->horizon, now);
  } else if (def->image.path) {
    rest = (mote_stage_rgba){{1, 1, 1, 1}};
  } else if (fog && fog->has_color) {
    rest = mote_stage_color(&fog->color, now);
  }
  gradient colors = {.top = def->has_top ? mote_stage_color(&def->top, now) : rest,
                     .bottom = def->has_bottom ? mote_stage_color(&def->bottom, now) : rest};
  for (int i = 0; i < 4; i++) {
    colors.horizon.part[i] = (colors.top.part[i] + colors.bottom.part[i]) / 2;
  }
  if (def->has_horizon) {
    colors.horizon = mote_stage_color(&def->horizon, now);
  }
  return colors;
}

mote_stage_rgba mote_background_far_color(const mote_draw_context *context) {
  return gradient_of(context).horizon;
}

static void clear(const mote_draw_context *context, mote_stage_rgba color, float alpha) {
  for (int i = 0; i < 3 && context->pass.scene.linear; i++) {
    color.part[i] = powf(color.part[i], 2.2f);
  }
  glDepthMask(GL_TRUE);
  glClearColor(color.part[0], color.part[1], color.part[2], alpha);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* The image covers the picture, losing what does not fit. */
static void set_image(const mote_draw_context *context, mote_gl_program *program,
                      const mote_image *image, GLuint texture) {
  float ratio = context->aspect * (float)image->height / (float)image->width;
  glUniform2f(mote_gl_uniform(program, "crop"), mote_minf(ratio, 1), mote_minf(1 / ratio, 1));
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
  glBindSampler(
      0,
      context->painter->renderer->samplers[MOTE_FILTER_LINEAR][MOTE_WRAP_CLAMP][MOTE_WRAP_CLAMP]);
}

static void draw_stage_background(const mote_draw_context *context, unsigned features) {
  const mote_stage_background *def = context->stage->background;
  gradient colors = gradient_of(context);
  clear(context, colors.horizon, 1);
  if (!def || !(def->has_top || def->has_bottom || def->image.image)) {
    return;
  }
  const mote_image *image = def->image.image;
  const mote_upload *upload =
      image ? mote_uploads_image(&context->painter->renderer->uploads, image) : NULL;
  features |= upload ? IMAGE : 0u;
  features |= def->has_horizon && !context->view.orthographic ? SKY : 0u;
  mote_gl_program *program = mote_draw_begin_fullscreen(context, &background_shader, features);
  if (!program) {
    return;
  }
  if (upload) {
    set_image(context, program, image, upload->texture);
  }
  const mote_camera *camera = &context->pass.camera;
  glUniformMatrix4fv(mote_gl_uniform(program, "view"), 1, GL_FALSE, camera->view);
  glUniformMatrix4fv(mote_gl_uniform(program, "projection"), 1, GL_FALSE, camera->projection);
  glUniform3fv(mote_gl_uniform(program, "top"), 1, colors.top.part);
  glUniform3fv(mote_gl_uniform(program, "horizon"), 1, colors.horizon.part);
  glUniform3fv(mote_gl_uniform(program, "bottom"), 1, colors.bottom.part);
  mote_draw_fullscreen();
}

static void draw_checker(const mote_draw_context *context, unsigned features) {
  clear(context, DARK, 1);
  mote_gl_program *program =
      mote_draw_begin_fullscreen(context, &background_shader, features | CHECKER);
  if (program) {
    glUniform1f(mote_gl_uniform(program, "square"), roundf(16 * context->pixel_scale + 0.25f));
    mote_draw_fullscreen();
  }
}

void mote_draw_background(const mote_draw_context *context) {
  unsigned features = context->pass.scene.linear ? LINEAR : 0u;
  switch (context->options->backdrop) {
  case MOTE_BACKDROP_STAGE: draw_stage_background(context, features); break;
  case MOTE_BACKDROP_DARK: clear(context, DARK, 1); break;
  case MOTE_BACKDROP_LIGHT: clear(context, LIGHT, 1); break;
  case MOTE_BACKDROP_CHECKER: draw_checker(context, features); break;
  case MOTE_BACKDROP_TRANSPARENT: clear(context, DARK, 0); break;
  }
}
