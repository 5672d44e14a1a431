/* From the picture to the caller's framebuffer: bloom, exposure, tone mapping and coverage. */
#include "stage/draw_context.h"

extern const char mote_glsl_bloom[], mote_glsl_finish[];

enum { LINEAR = 1 << 0, BRIGHT = 1 << 1, WIDEN = 1 << 2 };
static const char *const bloom_features[] = {"LINEAR", "BRIGHT", "WIDEN"};
static const mote_gl_shader bloom_shader = {mote_glsl_bloom, bloom_features};

enum { GRADE = 1 << 1, BLOOM = 1 << 2, TRANSPARENT = 1 << 3, HEAT = 1 << 4 };
enum { ADDITIVE = 1 << 5, CONFINED = 1 << 6 };
static const char *const finish_features[] = {"LINEAR", "GRADE",    "BLOOM",   "TRANSPARENT",
                                              "HEAT",   "ADDITIVE", "CONFINED"};
static const mote_gl_shader finish_shader = {mote_glsl_finish, finish_features};

/* Glow starts from a level of about this height, so it looks the same at any size of picture. */
enum { FINEST_GLOW = 256, COARSEST_GLOW = 4 };

bool mote_bloom_is_on(const mote_stage_def *stage, const mote_bloom_override *with) {
  if (with && !isnan(with->strength)) {
    return with->strength > 0;
  }
  return stage->bloom || (with && !(isnan(with->threshold) && isnan(with->radius)));
}

static mote_value usual_value(const char *key) {
  const mote_table *bloom = mote_table_find(&mote_stage_table, "bloom", 0)->table;
  return (mote_value){.constant = mote_table_find(bloom, key, 0)->initial[0]};
}

static mote_value overridden(mote_value value, double with) {
  return isnan(with) ? value : (mote_value){.constant = with};
}

static mote_stage_bloom choose_bloom(const mote_stage_def *stage, const mote_bloom_override *with) {
  mote_stage_bloom bloom = stage->bloom ? *stage->bloom
                                        : (mote_stage_bloom){.strength = usual_value("strength"),
                                                             .radius = usual_value("radius")};
  if (with) {
    bloom.strength = overridden(bloom.strength, with->strength);
    bloom.threshold = overridden(bloom.threshold, with->threshold);
    bloom.radius = overridden(bloom.radius, with->radius);
    bloom.has_threshold |= !isnan(with->threshold);
  }
  return bloom;
}

static int halved(int size) { return size > 1 ? size / 2 : 1; }

static mote_gl_program *begin_level(const mote_draw_context *context, const mote_framebuffer *from,
                                    unsigned features) {
  mote_gl_program *program = mote_draw_begin_fullscreen(context, &bloom_shader, features);
  mote_draw_bind_texture(context, 0, from->color);
  return program;
}

/* Halves the bright parts again and again. Returns how many levels there are. */
static int shrink(const mote_draw_context *context, const mote_stage_bloom *bloom, float exposure) {
  bool linear = context->pass.scene.linear;
  float threshold = linear ? 1 : 0.7f;
  if (bloom->has_threshold) {
    threshold = mote_stage_number(&bloom->threshold, &context->uniforms);
  }
  const mote_framebuffer *from = &context->painter->picture;
  int count = 0;
  while (count < MOTE_BLOOM_LEVELS && (!count || from->def.height / 2 >= COARSEST_GLOW)) {
    mote_framebuffer *level = &context->painter->bloom[count];
    mote_framebuffer_def shape = {
        .width = halved(from->def.width), .height = halved(from->def.height), .color = GL_RGBA16F};
    if (!mote_spares_bind(&context->painter->spares, level, shape)) {
      return 0;
    }
    mote_gl_program *program =
        begin_level(context, from, count ? 0 : BRIGHT | (linear ? LINEAR : 0u));
    if (!program) {
      return 0;
    }
    glUniform1f(mote_gl_uniform(program, "threshold"), powf(threshold, 2.2f));
    glUniform1f(mote_gl_uniform(program, "exposure"), exposure);
    mote_draw_fullscreen();
    from = level;
    count++;
  }
  return count;
}

/* The texture of the glow, or 0. */
static GLuint make_glow(const mote_draw_context *context, const mote_stage_bloom *bloom,
                        float exposure) {
  mote_framebuffer *levels = context->painter->bloom;
  int level = shrink(context, bloom, exposure) - 1;
  float radius = mote_stage_number(&bloom->radius, &context->uniforms);
  for (; level > 0 && begin_level(context, &levels[level], WIDEN); level--) {
    mote_framebuffer *finer = &levels[level - 1];
    if (finer->def.height > FINEST_GLOW) {
      break;
    }
    mote_framebuffer_bind(finer, finer->def);
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, mote_mixf(0.2f, 0.95f, radius));
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    mote_draw_fullscreen();
  }
  return level >= 0 ? levels[level].color : 0;
}

static mote_gl_program *begin_finish(const mote_draw_context *context, const mote_framebuffer *from,
                                     unsigned features) {
  const mote_paint_options *options = context->options;
  glBindFramebuffer(GL_FRAMEBUFFER, options->framebuffer);
  glViewport(options->x, options->y, options->width, options->height);
  mote_draw_bind_texture(context, 0, from->color);
  return mote_draw_begin_fullscreen(context, &finish_shader, features);
}

static void end_finish(const mote_draw_context *context, const mote_gl_program *program) {
  if (program) {
    mote_draw_fullscreen();
  }
  mote_draw_bind_texture(context, 0, 0);
  mote_draw_bind_texture(context, 1, 0);
}

void mote_draw_picture(const mote_draw_context *context) {
  const mote_paint_options *options = context->options;
  const mote_stage_def *stage = context->stage;
  const mote_uniforms *now = &context->uniforms;
  bool post = !options->no_post;
  bool transparent = options->backdrop == MOTE_BACKDROP_TRANSPARENT;
  float exposure = post ? mote_stage_number(&stage->exposure, now) : 1;
  float vignette = post && !transparent ? mote_stage_number(&stage->vignette, now) : 0;
  float strength = 0;
  GLuint glow = 0;
  if (post && mote_bloom_is_on(stage, options->bloom)) {
    mote_stage_bloom bloom = choose_bloom(stage, options->bloom);
    strength = mote_stage_number(&bloom.strength, now);
    glow = strength > 0 ? make_glow(context, &bloom, exposure) : 0;
  }

  unsigned features = context->pass.scene.linear ? LINEAR : 0u;
  features |= glow ? BLOOM : 0u;
  features |= features || exposure != 1 || vignette > 0 ? GRADE : 0u;
  features |= transparent ? TRANSPARENT : 0u;
  features |= transparent && options->additive ? ADDITIVE : 0u;
  features |= glow && options->glow_within[0] > 0 ? CONFINED : 0u;
  if (!features) {
    mote_framebuffer_blit(&context->painter->picture, options->framebuffer, options->x, options->y);
    return;
  }
  mote_gl_program *program = begin_finish(context, &context->painter->picture, features);
  if (program) {
    mote_draw_bind_texture(context, 1, glow);
    glUniform1i(mote_gl_uniform(program, "glow"), 1);
    glUniform1f(mote_gl_uniform(program, "strength"), strength);
    glUniform2fv(mote_gl_uniform(program, "glow_within"), 1, options->glow_within);
    glUniform1f(mote_gl_uniform(program, "exposure"), exposure);
    glUniform1f(mote_gl_uniform(program, "vignette"), vignette);
  }
  end_finish(context, program);
}

void mote_draw_heat_map(const mote_draw_context *context) {
  end_finish(context, begin_finish(context, &context->painter->counts, HEAT));
}
