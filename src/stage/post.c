/* From the picture to the caller's framebuffer: bloom, exposure, tone mapping and coverage. */
#include "stage/canvas.h"

extern const char mote_glsl_bloom[], mote_glsl_finish[];

enum { LINEAR = 1 << 0, BRIGHT = 1 << 1, WIDEN = 1 << 2 };
static const char *const bloom_features[] = {"LINEAR", "BRIGHT", "WIDEN"};
static const mote_shader bloom_shader = {mote_glsl_bloom, bloom_features};

enum { GRADE = 1 << 1, BLOOM = 1 << 2, TRANSPARENT = 1 << 3, HEAT = 1 << 4 };
static const char *const finish_features[] = {"LINEAR", "GRADE", "BLOOM", "TRANSPARENT", "HEAT"};
static const mote_shader finish_shader = {mote_glsl_finish, finish_features};

/* Glow starts from a level of about this height, so it looks the same at any size of picture. */
enum { FINEST_GLOW = 256, COARSEST_GLOW = 4 };

static int halved(int size) { return size > 1 ? size / 2 : 1; }

static mote_gl_program *begin_level(const mote_canvas *canvas, const mote_surface *from,
                                    unsigned features) {
  mote_gl_program *program = mote_canvas_begin_cover(canvas, &bloom_shader, features);
  mote_canvas_read(canvas, 0, from->color);
  return program;
}

/* Halves the bright parts again and again. Returns how many levels there are. */
static int shrink(const mote_canvas *canvas, const mote_stage_bloom *bloom, float exposure) {
  bool linear = canvas->pass.scene.linear;
  float threshold = linear ? 1 : 0.7f;
  if (bloom->has_threshold) {
    threshold = mote_stage_number(&bloom->threshold, &canvas->uniforms);
  }
  const mote_surface *from = &canvas->painter->picture;
  int count = 0;
  while (count < MOTE_BLOOM_LEVELS && (!count || from->shape.height / 2 >= COARSEST_GLOW)) {
    mote_surface *level = &canvas->painter->bloom[count];
    mote_surface_shape shape = {.width = halved(from->shape.width),
                                .height = halved(from->shape.height),
                                .color = GL_RGBA16F};
    if (!mote_surface_bind(level, shape)) {
      return 0;
    }
    mote_gl_program *program =
        begin_level(canvas, from, count ? 0 : BRIGHT | (linear ? LINEAR : 0u));
    if (!program) {
      return 0;
    }
    glUniform1f(mote_gl_uniform(program, "threshold"), powf(threshold, 2.2f));
    glUniform1f(mote_gl_uniform(program, "exposure"), exposure);
    mote_canvas_cover();
    from = level;
    count++;
  }
  return count;
}

/* The texture of the glow, or 0. */
static GLuint make_glow(const mote_canvas *canvas, const mote_stage_bloom *bloom, float exposure) {
  mote_surface *levels = canvas->painter->bloom;
  int level = shrink(canvas, bloom, exposure) - 1;
  float radius = mote_stage_number(&bloom->radius, &canvas->uniforms);
  for (; level > 0 && begin_level(canvas, &levels[level], WIDEN); level--) {
    mote_surface *finer = &levels[level - 1];
    if (finer->shape.height > FINEST_GLOW) {
      break;
    }
    mote_surface_bind(finer, finer->shape);
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, mote_mixf(0.2f, 0.95f, radius));
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    mote_canvas_cover();
  }
  return level >= 0 ? levels[level].color : 0;
}

static mote_gl_program *begin_finish(const mote_canvas *canvas, const mote_surface *from,
                                     unsigned features) {
  const mote_paint_options *options = canvas->options;
  glBindFramebuffer(GL_FRAMEBUFFER, options->framebuffer);
  glViewport(options->x, options->y, options->width, options->height);
  mote_canvas_read(canvas, 0, from->color);
  return mote_canvas_begin_cover(canvas, &finish_shader, features);
}

static void end_finish(const mote_canvas *canvas, const mote_gl_program *program) {
  if (program) {
    mote_canvas_cover();
  }
  mote_canvas_read(canvas, 0, 0);
  mote_canvas_read(canvas, 1, 0);
}

void mote_draw_picture(const mote_canvas *canvas) {
  const mote_paint_options *options = canvas->options;
  const mote_stage_def *stage = canvas->stage;
  const mote_uniforms *now = &canvas->uniforms;
  bool post = !options->no_post;
  bool transparent = options->backdrop == MOTE_BACKDROP_TRANSPARENT;
  float exposure = post ? mote_stage_number(&stage->exposure, now) : 1;
  float vignette = post && !transparent ? mote_stage_number(&stage->vignette, now) : 0;
  float strength = post && stage->bloom ? mote_stage_number(&stage->bloom->strength, now) : 0;
  GLuint glow = stage->bloom && strength > 0 ? make_glow(canvas, stage->bloom, exposure) : 0;

  unsigned features = canvas->pass.scene.linear ? LINEAR : 0u;
  features |= glow ? BLOOM : 0u;
  features |= features || exposure != 1 || vignette > 0 ? GRADE : 0u;
  features |= transparent ? TRANSPARENT : 0u;
  if (!features) {
    mote_surface_copy(&canvas->painter->picture, options->framebuffer, options->x, options->y);
    return;
  }
  mote_gl_program *program = begin_finish(canvas, &canvas->painter->picture, features);
  if (program) {
    mote_canvas_read(canvas, 1, glow);
    glUniform1i(mote_gl_uniform(program, "glow"), 1);
    glUniform1f(mote_gl_uniform(program, "strength"), strength);
    glUniform1f(mote_gl_uniform(program, "exposure"), exposure);
    glUniform1f(mote_gl_uniform(program, "vignette"), vignette);
  }
  end_finish(canvas, program);
}

void mote_draw_heat_map(const mote_canvas *canvas) {
  end_finish(canvas, begin_finish(canvas, &canvas->painter->counts, HEAT));
}
