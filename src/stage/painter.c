#include "gl/state.h"
#include "stage/draw_context.h"
#include "stage/framing.h"

#include <stdio.h>
#include <stdlib.h>

enum { SCENERY_SAMPLES = 4 };
_Static_assert((int)MOTE_MAX_STAGE_LIGHTS <= (int)MOTE_GL_MAX_LIGHTS, "a light would be dropped");

mote_painter *mote_painter_create(mote_gl_loader loader) {
  mote_painter *painter = calloc(1, sizeof *painter);
  mote_gl *renderer = painter ? mote_gl_create(loader) : NULL;
  if (!renderer) {
    free(painter);
    return NULL;
  }
  /* Each draw touches all that its effect has, so whatever is left belongs to an earlier effect. */
  mote_gl_set_cache_limit(renderer, 0);
  painter->renderer = renderer;
  glGenVertexArrays(1, &painter->empty_array);
  glGenVertexArrays(1, &painter->mesh_array);
  glGenVertexArrays(1, &painter->line_array);
  glGenBuffers(1, &painter->stream);
  glGenSamplers(1, &painter->shadow_sampler);
  glSamplerParameteri(painter->shadow_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glSamplerParameteri(painter->shadow_sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(painter->shadow_sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(painter->shadow_sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  return painter;
}

void mote_painter_destroy(mote_painter *painter) {
  if (!painter) {
    return;
  }
  mote_framebuffer_destroy(&painter->picture);
  mote_framebuffer_destroy(&painter->multisampled);
  mote_framebuffer_destroy(&painter->shadow);
  mote_framebuffer_destroy(&painter->counts);
  for (int i = 0; i < MOTE_BLOOM_LEVELS; i++) {
    mote_framebuffer_destroy(&painter->bloom[i]);
  }
  mote_spares_destroy(&painter->spares);
  glDeleteVertexArrays(1, &painter->empty_array);
  glDeleteVertexArrays(1, &painter->mesh_array);
  glDeleteVertexArrays(1, &painter->line_array);
  glDeleteBuffers(1, &painter->stream);
  glDeleteSamplers(1, &painter->shadow_sampler);
  glUseProgram(0);
  mote_gl_destroy(painter->renderer);
  free(painter);
}

mote_gl_program *mote_draw_begin_fullscreen(const mote_draw_context *context,
                                            const mote_gl_shader *shader, unsigned features) {
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glBindVertexArray(context->painter->empty_array);
  return mote_gl_programs_use(&context->painter->renderer->programs, shader, features, NULL);
}

void mote_draw_fullscreen(void) { glDrawArrays(GL_TRIANGLES, 0, 3); }

void mote_draw_bind_texture(const mote_draw_context *context, GLuint unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glBindSampler(unit, context->painter->renderer->screen_sampler);
  glActiveTexture(GL_TEXTURE0);
}

static void store_rgb(float *rgb, mote_stage_rgba color, float factor) {
  for (int i = 0; i < 3; i++) {
    rgb[i] = color.part[i] * factor;
  }
}

static void read_fog(mote_draw_context *context, const mote_stage_fog *fog) {
  static const mote_fog_mode modes[] = {MOTE_FOG_LINEAR, MOTE_FOG_EXP, MOTE_FOG_EXP2};
  const mote_uniforms *now = &context->uniforms;
  mote_gl_scene *scene = &context->pass.scene;
  scene->fog_mode = modes[fog->mode];
  scene->fog_start = mote_stage_number(&fog->start, now);
  scene->fog_end = mote_stage_number(&fog->end, now);
  scene->fog_density = mote_stage_number(&fog->density, now);
  store_rgb(
      scene->fog_color,
      fog->has_color ? mote_stage_color(&fog->color, now) : mote_background_far_color(context), 1);
}

static void read_lighting(mote_draw_context *context) {
  const mote_stage_def *stage = context->stage;
  const mote_uniforms *now = &context->uniforms;
  mote_gl_pass *pass = &context->pass;
  if (stage->sun) {
    pass->scene.sun_direction = mote_stage_vector(&stage->sun->direction, now);
    store_rgb(pass->scene.sun_color, mote_stage_color(&stage->sun->color, now),
              mote_stage_number(&stage->sun->intensity, now));
    store_rgb(pass->scene.ambient_color, mote_stage_color(&stage->sun->ambient, now), 1);
  }
  pass->light_count = stage->light_count;
  for (int i = 0; i < stage->light_count; i++) {
    const mote_stage_light *light = &stage->lights[i];
    for (int axis = 0; axis < 3; axis++) {
      pass->light_places[i][axis] = mote_stage_number(&light->position.part[axis], now);
    }
    pass->light_places[i][3] = 1 / mote_stage_number(&light->radius, now);
    store_rgb(pass->light_colors[i], mote_stage_color(&light->color, now),
              mote_stage_number(&light->intensity, now));
  }
}

/* As many as its particles could ever need, of those that the stage's own lights leave. */
static int room_for_lights(const mote_effect *effect) {
  int wanted = 0;
  for (int i = 0; effect->has_lights && i < effect->emitter_count; i++) {
    const mote_light_def *light = effect->emitters[i].light;
    bool copied = effect->nodes[effect->emitters[i].node].target >= 0;
    wanted += !light ? 0 : copied ? MOTE_GL_MAX_LIGHTS : light->max;
  }
  int left = MOTE_GL_MAX_LIGHTS - effect->stage->light_count;
  return wanted < left ? wanted : left;
}

static mote_draw_context make_context(mote_painter *painter, mote_stage *stage,
                                      const mote_paint_options *options) {
  static const mote_stage_def bare = {.exposure = {.constant = 1}};
  const mote_effect *effect = mote_stage_effect(stage);
  mote_draw_context context = {.painter = painter,
                               .options = options,
                               .stage = effect ? effect->stage : &bare,
                               .view = mote_stage_view(stage),
                               .uniforms = mote_stage_uniforms(stage),
                               .aspect = (float)options->width / (float)options->height,
                               .pixel_scale = options->pixel_scale > 0 ? options->pixel_scale : 1,
                               .flat = effect && mote_effect_is_flat(effect)};
  mote_frame eye = mote_view_frame(&context.view);
  mote_vec3 shake = mote_frame_vector(&eye, options->shake);
  context.view.position = mote_v3_add(context.view.position, shake);
  context.view.target = mote_v3_add(context.view.target, shake);
  context.pass.camera = mote_view_camera(&context.view, context.aspect);
  context.pass.scene = mote_gl_default_scene();
  context.pass.scene.linear = context.stage->hdr && !options->no_post;
  if (context.stage->fog) {
    read_fog(&context, context.stage->fog);
  }
  read_lighting(&context);
  if (effect) {
    mote_gl_add_world_lights(&context.pass, mote_stage_world(stage), room_for_lights(effect));
  }
  glDisable(GL_SCISSOR_TEST);
  glActiveTexture(GL_TEXTURE0);
  glBlendEquation(GL_FUNC_ADD);
  glDepthFunc(GL_LEQUAL);
  glCullFace(GL_BACK);
  return context;
}

static bool bind_framebuffer(const mote_draw_context *context, mote_framebuffer *framebuffer,
                             GLenum color, bool depth, int samples) {
  int width = context->options->width;
  int height = context->options->height;
  bool bound = mote_spares_bind(&context->painter->spares, framebuffer,
                                (mote_framebuffer_def){width, height, color, depth, samples});
  if (!bound && !samples) {
    snprintf(context->painter->renderer->error, MOTE_GL_ERROR_SIZE,
             "the driver cannot draw a picture of %dx%d pixels", width, height);
  }
  return bound;
}

static bool has_solid_particles(const mote_effect *effect) {
  for (int i = 0; effect && i < effect->emitter_count; i++) {
    if (effect->emitters[i].blend == MOTE_BLEND_OPAQUE) {
      return true;
    }
  }
  return false;
}

static void scissor(mote_region region) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(region.left, region.bottom, region.right - region.left, region.top - region.bottom);
}

/* Multisampling is dear in software, and only the edges of models need it, so it is kept to their
 * region. Leaves the picture bound, and gives the region that was drawn: empty if none was. */
static mote_region draw_smooth_region(const mote_draw_context *context,
                                      const mote_shadows *shadows) {
  mote_painter *painter = context->painter;
  mote_region region = mote_models_region(context);
  if (region.left >= region.right || region.bottom >= region.top ||
      !bind_framebuffer(context, &painter->multisampled, painter->picture.def.color, true,
                        SCENERY_SAMPLES)) {
    glBindFramebuffer(GL_FRAMEBUFFER, painter->picture.id);
    return (mote_region){0};
  }
  scissor(region);
  mote_draw_background(context);
  mote_draw_scenery(context, shadows, true);
  glDisable(GL_SCISSOR_TEST);
  mote_framebuffer_resolve(&painter->multisampled, &painter->picture, region);
  return region;
}

/* Leaves the picture bound. */
static bool draw_setting(mote_draw_context *context, const mote_effect *effect) {
  const mote_paint_options *options = context->options;
  const mote_stage_def *stage = context->stage;
  bool shown = options->backdrop != MOTE_BACKDROP_TRANSPARENT;
  bool props = shown && (stage->model_count || stage->billboard_count);
  bool depth = props || (shown && stage->ground) || has_solid_particles(effect);
  context->pass.no_depth = !depth;

  mote_shadows shadows = props ? mote_draw_shadows(context) : (mote_shadows){0};
  if (!bind_framebuffer(context, &context->painter->picture,
                        context->pass.scene.linear ? GL_RGBA16F : GL_RGBA8, depth, 0)) {
    return false;
  }
  mote_region done =
      props && !options->no_antialias ? draw_smooth_region(context, &shadows) : (mote_region){0};
  const mote_region around[] = {{0, done.top, options->width, options->height},
                                {0, 0, options->width, done.bottom},
                                {0, done.bottom, done.left, done.top},
                                {done.right, done.bottom, options->width, done.top}};
  for (size_t i = 0; i < MOTE_COUNT_OF(around); i++) {
    if (around[i].left < around[i].right && around[i].bottom < around[i].top) {
      scissor(around[i]);
      mote_draw_background(context);
      if (shown) {
        mote_draw_scenery(context, &shadows, !done.top);
      }
    }
  }
  glDisable(GL_SCISSOR_TEST);
  if (options->grid) {
    mote_draw_grid(context);
  }
  return true;
}

/* Leaves `counts` bound, or gives false. */
static bool count_overdraw(mote_draw_context *context, mote_stage *stage, size_t *calls) {
  /* OpenGL ES need not blend or filter whole floats. Half floats count as far as 2048. */
  GLenum format = context->painter->renderer->driver.profile == MOTE_GL_ES ? GL_R16F : GL_R32F;
  if (!bind_framebuffer(context, &context->painter->counts, format, false, 0)) {
    return false;
  }
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
  mote_gl_pass pass = {.camera = context->pass.camera, .overdraw = true, .no_depth = true};
  mote_gl_prepare_pass(context->painter->renderer, &pass, mote_stage_effect(stage));
  *calls = mote_gl_draw_pass(context->painter->renderer, mote_stage_world(stage), &pass);
  return true;
}

/* Of the counts, which are bound. */
static double mean_count(int width, int height) {
  size_t pixels = (size_t)width * (size_t)height;
  float *counts = calloc(pixels, 4 * sizeof *counts);
  if (!counts) {
    return 0;
  }
  glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, counts); /* all that OpenGL ES reads */
  double total = 0;
  for (size_t i = 0; i < pixels; i++) {
    total += counts[4 * i];
  }
  free(counts);
  return total / (double)pixels;
}

/* The caller's own drawing, such as a user interface, expects textures to filter as they say. */
static void release_samplers(void) {
  for (GLuint unit = 0; unit < MOTE_UNIT_COUNT; unit++) {
    glBindSampler(unit, 0);
  }
}

mote_paint_stats mote_painter_draw(mote_painter *painter, mote_stage *stage,
                                   const mote_paint_options *options) {
  mote_gl *renderer = painter->renderer;
  mote_paint_stats stats = {.error = renderer->error};
  renderer->error[0] = '\0';
  if (options->width <= 0 || options->height <= 0) {
    return stats;
  }
  mote_draw_context context = make_context(painter, stage, options);
  if (options->overdraw) {
    if (count_overdraw(&context, stage, &stats.draw_calls)) {
      stats.overdraw = mean_count(options->width, options->height);
      mote_draw_heat_map(&context);
    }
  } else if (draw_setting(&context, mote_stage_effect(stage))) {
    mote_gl_prepare_pass(renderer, &context.pass, mote_stage_effect(stage));
    stats.draw_calls = mote_gl_draw_pass(renderer, mote_stage_world(stage), &context.pass);
    mote_draw_picture(&context);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, options->framebuffer);
  glViewport(options->x, options->y, options->width, options->height);
  mote_draw_lines(&context);
  mote_uploads_trim(&renderer->uploads);
  mote_spares_trim(&painter->spares);
  release_samplers();
  return stats;
}
