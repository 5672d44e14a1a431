/* A renderer is a painter, whose mote_gl also draws plain worlds. */
#include "gl/state.h"
#include "ports/web/runtime/bridge.h"
#include "stage/draw_context.h"

/* Elements of any size share one painter. This is about two screens of 4K. */
enum { SPARE_PIXELS = 16 << 20 };

/* In place of gl/driver.c. Without EXT_clip_control, asking about it gives zeros. */
bool mote_gl_driver_load(mote_gl_driver *driver, mote_gl_loader loader) {
  (void)loader;
  GLint buffers = 0;
  glGetIntegerv(GL_MAX_DRAW_BUFFERS, &buffers);
  *driver = (mote_gl_driver){
      .profile = MOTE_GL_ES,
      .has_clip_control = true,
      .draw_buffers =
          (GLuint)(buffers < MOTE_GL_MAX_DRAW_BUFFERS ? buffers : MOTE_GL_MAX_DRAW_BUFFERS)};
  return buffers > 0;
}

static mote_gl_function nothing_to_load(const char *name) {
  (void)name;
  return NULL;
}

mote_painter *EXPORT(renderer_create)(double cache_limit) {
  mote_painter *painter = mote_painter_create(nothing_to_load);
  if (painter) {
    painter->spares.pixel_limit = SPARE_PIXELS;
    mote_gl_set_cache_limit(painter->renderer,
                            (size_t)mote_web_within(cache_limit, 0, (double)SIZE_MAX));
  }
  return painter;
}

void EXPORT(renderer_destroy)(mote_painter *painter) {
  GLint program = 0;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  mote_painter_destroy(painter);
  glUseProgram(glIsProgram((GLuint)program) ? (GLuint)program : 0);
}

static mote_gl_scene take_scene(void) {
  mote_gl_scene scene = mote_gl_default_scene();
  scene.depth_texture = (unsigned)mote_web_take_number("depthTexture", 0);
  scene.color_texture = (unsigned)mote_web_take_number("colorTexture", 0);
  scene.copy_framebuffer = mote_web_take_flag("copyFramebuffer", true);
  scene.copy_multisampled = true;
  scene.linear = mote_web_take_flag("linear", false);
  scene.transparent = mote_web_take_flag("transparent", false);
  scene.fog_mode = (mote_fog_mode)mote_web_take_number("mode", MOTE_FOG_NONE);
  mote_web_take_floats("color", scene.fog_color, 3);
  scene.fog_start = mote_web_take_float("start", scene.fog_start);
  scene.fog_end = mote_web_take_float("end", scene.fog_end);
  scene.fog_density = mote_web_take_float("density", scene.fog_density);
  scene.sun_direction = mote_web_take_vec3("sunDirection", scene.sun_direction);
  mote_web_take_floats("sunColor", scene.sun_color, 3);
  mote_web_take_floats("ambientColor", scene.ambient_color, 3);
  return scene;
}

static void put_result(size_t draw_calls, const char *error) {
  mote_web_put_number("drawCalls", (double)draw_calls);
  mote_web_put_text("error", error[0] ? error : NULL);
}

void EXPORT(renderer_prepare)(mote_painter *painter, mote_effect *effect) {
  mote_gl_scene scene = take_scene();
  mote_gl_prepare_for(painter->renderer, effect, &scene);
}

void EXPORT(renderer_draw)(mote_painter *painter, mote_world *world) {
  mote_camera camera = mote_web_take_camera();
  mote_gl_scene scene = take_scene();
  size_t calls = mote_gl_draw(painter->renderer, world, &camera, &scene);
  put_result(calls, mote_gl_error(painter->renderer));
}

static int take_pixels(const char *key) { return (int)mote_web_take_within(key, 0, -1e6, 1e6); }

/* Glow ends a pixel short of each edge. */
static float glow_share(int side) { return side > 2 ? (float)(side - 2) / (float)side : 1; }

void EXPORT(renderer_paint)(mote_painter *painter, mote_stage *stage) {
  mote_paint_options options = {.framebuffer = (unsigned)mote_web_take_number("framebuffer", 0),
                                .x = take_pixels("x"),
                                .y = take_pixels("y"),
                                .width = take_pixels("width"),
                                .height = take_pixels("height"),
                                .pixel_scale = mote_web_take_float("pixelRatio", 1),
                                .backdrop =
                                    (mote_paint_backdrop)mote_web_take_number("backdrop", 0),
                                .grid = mote_web_take_flag("grid", false),
                                .no_post = !mote_web_take_flag("post", true),
                                .no_antialias = !mote_web_take_flag("antialias", true),
                                .shake = mote_web_take_vec3("shake", (mote_vec3){0})};
  if (options.backdrop == MOTE_BACKDROP_TRANSPARENT && !mote_web_take_flag("fullBleed", false)) {
    options.glow_within[0] = glow_share(options.width);
    options.glow_within[1] = glow_share(options.height);
  }
  mote_gl_state state;
  mote_gl_state_save(&state, &painter->renderer->driver);
  glFrontFace(GL_CCW);
  glDepthMask(GL_TRUE);
  mote_paint_stats stats = mote_painter_draw(painter, stage, &options);
  mote_gl_state_restore(&state);
  put_result(stats.draw_calls, stats.error);
}
