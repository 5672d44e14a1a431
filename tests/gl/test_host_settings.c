/* No setting of the host's changes the picture, and each is put back, in every kind of context. */
#define EGL_NO_X11 /* and before glad, whose platform header lacks what EGL's needs */
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gl/offscreen.h"
#include "gl/renderer.h"

#include <stdlib.h>
#include <string.h>

enum { CLIP_ORIGIN = 0x935C, CLIP_DEPTH_MODE, MINUS_ONE_TO_ONE, ZERO_TO_ONE };
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };

typedef struct picture {
  uint8_t at[SIDE][SIDE][4]; /* the bottom row first */
} picture;

static struct {
  EGLDisplay display;
  EGLContext context;
  mote_gl_profile profile;
  mote_gl *renderer;
  mote_world *world;
  mote_camera camera;
  mote_gl_scene scene;
  GLuint framebuffer, buffers[3]; /* two colours, and depth */
} host;

/* The same scene with nothing set, from the first context. */
static picture usual;

static mote_gl_function find(const char *name) { return eglGetProcAddress(name); }

static int open_context(mote_gl_profile profile) {
  bool es = profile == MOTE_GL_ES;
  const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                           3,
                           EGL_CONTEXT_MINOR_VERSION,
                           es ? 0 : 3,
                           es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                           profile == MOTE_GL_CORE ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                   : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                           EGL_NONE};
  host.profile = profile;
  host.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  eglInitialize(host.display, NULL, NULL);
  eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  host.context = eglCreateContext(host.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
  eglMakeCurrent(host.display, EGL_NO_SURFACE, EGL_NO_SURFACE, host.context);
  host.renderer = mote_gl_create(find);
  if (!host.renderer || host.renderer->driver.profile != profile) {
    return -1;
  }
  glGenFramebuffers(1, &host.framebuffer);
  glGenRenderbuffers(3, host.buffers);
  return 0;
}

static int open_core(void **state) { return (void)state, open_context(MOTE_GL_CORE); }
static int open_old(void **state) { return (void)state, open_context(MOTE_GL_COMPATIBILITY); }
static int open_es(void **state) { return (void)state, open_context(MOTE_GL_ES); }

static int close_context(void **state) {
  (void)state;
  mote_world_destroy(host.world);
  host.world = NULL;
  mote_gl_destroy(host.renderer);
  eglMakeCurrent(host.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(host.display, host.context);
  return 0;
}

static void play(const char *json) {
  mote_world_destroy(host.world);
  host.world = mote_world_create(NULL);
  mote_effect *effect = offscreen_load(json);
  mote_instance_seek(host.world, mote_instance_create(host.world, effect, NULL), 0.5);
  mote_effect_release(effect);
  host.scene = mote_gl_default_scene();
  host.camera = mote_default_camera();
  mote_camera_look_at(&host.camera, (mote_vec3){0, 0, 5}, (mote_vec3){0, 0, 0});
  mote_camera_perspective(&host.camera, 22.62f, 1, 1, 9); /* 2 m across, at the origin */
}

/* Each thing that a setting could spoil. There is a wall at z = 0. */
#define EVERYTHING                                                                                 \
  "{'emitters': {'soft': {" SQUARE "'size': 1, 'color': '#f00', 'softness': 1, 'position': [0, "   \
  "0, 0.25]}, 'hidden': {" SQUARE "'size': 0.4, 'position': [-0.7, 0.7, -0.05]},"                  \
  "'glow': {" ONE "'size': 0.5, 'blend': 'additive', 'near_fade': 6, 'position': [0.6, 0.6, 1]},"  \
  "'ball': {" ONE "'size': 0.5, 'mesh': 'builtin:sphere', 'lit': 1, 'position': [-0.6, -0.6, "     \
  "0.5]}, 'band': {" SQUARE "'size': 0.4, 'position': [0.6, -0.6, 0.01], 'material': {'color': "   \
  "{'by': 'v', 'keys': ['#0f0', '#000']}}}, 'haze': {" ONE "'size': 1.5, 'texture': "              \
  "'builtin:ring', 'distortion': 1, 'position': [0, 0, 2]}}}"

static void attach(GLenum color, GLenum depth, int samples) {
  bool packed = depth == GL_DEPTH24_STENCIL8 || depth == GL_DEPTH32F_STENCIL8;
  const GLenum places[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                           packed ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT};
  glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
  for (int i = 0; i < 3; i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, host.buffers[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i < 2 ? color : depth, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, places[i], GL_RENDERBUFFER, host.buffers[i]);
  }
  glViewport(0, 0, SIDE, SIDE);
}

static void clear(float wall) {
  glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 1, 1});
  glClearBufferfv(GL_COLOR, 1, (const GLfloat[]){0, 0, 1, 1});
  glClearBufferfv(GL_DEPTH, 0, &wall);
  glDrawBuffers(1, (const GLenum[]){GL_COLOR_ATTACHMENT0});
  glReadBuffer(GL_COLOR_ATTACHMENT0);
}

#define USUAL_WALL 0.9f /* 9 (5 - 1) / (5 (9 - 1)) */

static void start(GLenum color, GLenum depth, int samples) {
  attach(color, depth, samples);
  clear(USUAL_WALL);
}

typedef struct snapshot {
  GLint values[48];
} snapshot;

static snapshot take_snapshot(void) {
  static const GLenum everywhere[] = {
      GL_FRONT_FACE,     GL_DEPTH_FUNC,   GL_READ_BUFFER,
      GL_DRAW_BUFFER0,   GL_DRAW_BUFFER1, GL_BLEND_SRC_RGB,
      GL_SCISSOR_TEST,   GL_BLEND,        GL_DRAW_FRAMEBUFFER_BINDING,
      GL_DEPTH_TEST,     GL_CULL_FACE,    GL_VERTEX_ARRAY_BINDING,
      GL_DEPTH_WRITEMASK};
  snapshot s = {0};
  size_t count = 0;
  for (; count < MOTE_COUNT_OF(everywhere); count++) {
    glGetIntegerv(everywhere[count], &s.values[count]);
  }
  if (host.profile != MOTE_GL_ES) {
    s.values[count] = glIsEnabled(GL_FRAMEBUFFER_SRGB);
    glGetIntegerv(GL_POLYGON_MODE, &s.values[count + 1]);
  }
  return s;
}

static void draw(void) {
  snapshot before = take_snapshot();
  assert_true(mote_gl_draw(host.renderer, host.world, &host.camera, &host.scene) > 0);
  assert_string_equal(mote_gl_error(host.renderer), "");
  snapshot after = take_snapshot();
  assert_memory_equal(&before, &after, sizeof before);
  assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* Through a blit, which resolves samples. */
static picture read_back(GLenum attachment, GLenum format) {
  GLuint framebuffer, buffer;
  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, format, SIDE, SIDE);
  glReadBuffer(attachment);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffer);
  glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  picture p;
  glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, p.at);
  glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffer);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(1, &buffer);
  assert_int_equal(glGetError(), GL_NO_ERROR);
  return p;
}

static picture shown(void) { return read_back(GL_COLOR_ATTACHMENT0, GL_RGBA8); }

static int pixels_apart(const picture *a, const picture *b, bool upside_down) {
  int count = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    const uint8_t *x = a->at[i / SIDE][i % SIDE];
    const uint8_t *y = b->at[upside_down ? SIDE - 1 - i / SIDE : i / SIDE][i % SIDE];
    count += abs(x[0] - y[0]) > 3 || abs(x[1] - y[1]) > 3 || abs(x[2] - y[2]) > 3;
  }
  return count;
}

static void expect_usual(picture seen, const char *setting) {
  int count = pixels_apart(&seen, &usual, false);
  if (count) {
    fail_msg("%s changes %d pixels", setting, count);
  }
}

TEST(the_scene_is_as_the_manual_says) {
  play(EVERYTHING);
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  draw();
  picture seen = shown();
  assert_near(seen.at[32][32][0], 63.75, 1.5); /* a quarter of its softness from the wall */
  assert_int_equal(seen.at[54][10][0], 0);     /* behind the wall */
  assert_true(seen.at[55][55][0] > 60 && seen.at[55][55][0] <= 128); /* half faded */
  assert_near(seen.at[12][9][1], 170, 20); /* the ball's sunlit front; its back would be 90 */
  usual = host.profile == MOTE_GL_CORE ? seen : usual;
  expect_usual(seen, "the kind of context");
}

TEST(switches_change_nothing) {
  static const struct {
    GLenum name;
    mote_gl_profile from;
  } switches[] = {{GL_POLYGON_OFFSET_FILL, MOTE_GL_ES},
                  {GL_RASTERIZER_DISCARD, MOTE_GL_ES},
                  {GL_SAMPLE_ALPHA_TO_COVERAGE, MOTE_GL_ES},
                  {GL_SAMPLE_COVERAGE, MOTE_GL_ES},
                  {GL_CULL_FACE, MOTE_GL_ES},
                  {GL_BLEND, MOTE_GL_ES},
                  {GL_SAMPLE_ALPHA_TO_ONE, MOTE_GL_CORE},
                  {GL_SAMPLE_MASK, MOTE_GL_CORE},
                  {GL_PRIMITIVE_RESTART, MOTE_GL_CORE},
                  {GL_COLOR_LOGIC_OP, MOTE_GL_CORE},
                  {GL_POLYGON_SMOOTH, MOTE_GL_CORE},
                  {GL_CLIP_DISTANCE0, MOTE_GL_CORE},
                  {ALPHA_TEST, MOTE_GL_COMPATIBILITY},
                  {POLYGON_STIPPLE, MOTE_GL_COMPATIBILITY}};
  glPolygonOffset(0, 4e6f);
  glSampleCoverage(0.25f, GL_FALSE);
  if (host.profile != MOTE_GL_ES) {
    glSampleMaski(0, 1);
    glLogicOp(GL_INVERT);
  }
  if (host.profile == MOTE_GL_COMPATIBILITY) {
    ((void (*)(GLenum, GLfloat))find("glAlphaFunc"))(GL_GREATER, 0.5f);
    ((void (*)(const GLubyte *))find("glPolygonStipple"))((const GLubyte[128]){0});
  }
  play(EVERYTHING);
  host.scene.copy_multisampled = true;
  start(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
  draw();
  picture plain = shown();
  assert_near(plain.at[32][32][0], 63.75, 1.5);
  assert_true(pixels_apart(&plain, &usual, false) < 400); /* only edges */
  for (size_t i = 0; i < MOTE_COUNT_OF(switches); i++) {
    if (host.profile >= switches[i].from) {
      clear(USUAL_WALL);
      glEnable(switches[i].name);
      draw();
      assert_true(glIsEnabled(switches[i].name));
      glDisable(switches[i].name);
      picture seen = shown();
      if (pixels_apart(&seen, &plain, false)) {
        fail_msg("switch 0x%x changes the picture", switches[i].name);
      }
    }
  }
}

TEST(the_front_face_and_wireframe_change_nothing) {
  play(EVERYTHING);
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  glFrontFace(GL_CW);
  if (host.profile != MOTE_GL_ES) {
    glPolygonMode(host.profile == MOTE_GL_CORE ? GL_FRONT_AND_BACK : GL_FRONT, GL_LINE);
  }
  draw();
  glFrontFace(GL_CCW);
  if (host.profile != MOTE_GL_ES) {
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  }
  expect_usual(shown(), "glFrontFace or glPolygonMode");
}

TEST(light_in_a_transparent_picture_has_the_alpha_to_carry_it) {
  play("{" SQUARE "'size': 1, 'blend': 'additive', 'color': '#804020'}");
  for (int i = 0; i < 3; i++) {
    host.scene.transparent = i > 0;
    start(GL_RGBA8, GL_DEPTH_COMPONENT24, i == 2 ? 4 : 0);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    mote_gl_draw(host.renderer, host.world, &host.camera, &host.scene);
    picture seen = shown();
    const uint8_t light[4] = {0x80, 0x40, 0x20, i ? 0x80 : 0}, nothing[4] = {0};
    assert_memory_equal(seen.at[32][32], light, 4);
    assert_memory_equal(seen.at[2][2], nothing, 4);
  }
}

TEST(any_format_of_depth_and_colour_is_read) {
  static const GLenum depths[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT32F, GL_DEPTH24_STENCIL8,
                                  GL_DEPTH32F_STENCIL8};
  static const GLenum colors[] = {GL_RGB8, GL_RGB10_A2};
  play(EVERYTHING);
  for (size_t i = 0; i < MOTE_COUNT_OF(depths); i++) {
    start(colors[i % 2], depths[i], 0);
    draw();
    expect_usual(shown(), test_format("depth format 0x%x", depths[i]));
  }
}

TEST(a_scissor_is_kept_to) {
  play(EVERYTHING);
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, SIDE, 18); /* its haze reads from beyond this */
  draw();
  glDisable(GL_SCISSOR_TEST);
  picture seen = shown();
  assert_memory_equal(seen.at[32][32], ((const uint8_t[]){0, 0, 255, 255}), 4);
  assert_near(seen.at[12][9][1], usual.at[12][9][1], 3);
}

static void clip_control(GLenum origin, GLenum depth) {
  const char *name = host.profile == MOTE_GL_ES ? "glClipControlEXT" : "glClipControl";
  ((void (*)(GLenum, GLenum))find(name))(origin, depth);
}

static void depth_range(float from, float to) {
  if (host.profile == MOTE_GL_ES) {
    glDepthRangef(from, to);
  } else {
    glDepthRange(from, to);
  }
}

TEST(every_depth_convention_gives_the_same_picture) {
  /* z / w is b / distance - a, and the planes are at 1 m and 9 m or infinity. */
  static const struct {
    const char *name;
    float a, b, range[2];
    bool zero_to_one;
  } conventions[] = {{"an infinite far plane", -1, -2, {0, 1}, false},
                     {"reversed depth", 1.25f, 2.25f, {0, 1}, false},
                     {"a reversed range", -1.25f, -2.25f, {1, 0}, false},
                     {"a part of the range", -1.25f, -2.25f, {0.25f, 0.75f}, false},
                     {"zero to one", -1.125f, -1.125f, {0, 1}, true},
                     {"reversed zero to one", 0.125f, 1.125f, {0, 1}, true},
                     {"reversed and infinite", 0, 1, {0, 1}, true}};
  require(host.renderer->driver.has_clip_control);
  play(EVERYTHING);
  attach(GL_RGBA8, GL_DEPTH_COMPONENT32F, 0);
  for (size_t i = 0; i < MOTE_COUNT_OF(conventions); i++) {
    const float *range = conventions[i].range;
    float z = conventions[i].b / 5 - conventions[i].a;
    host.camera.projection[10] = conventions[i].a;
    host.camera.projection[14] = conventions[i].b;
    clear(range[0] + (range[1] - range[0]) * (conventions[i].zero_to_one ? z : (z + 1) / 2));
    clip_control(GL_LOWER_LEFT, conventions[i].zero_to_one ? ZERO_TO_ONE : MINUS_ONE_TO_ONE);
    depth_range(range[0], range[1]);
    draw();
    clip_control(GL_LOWER_LEFT, MINUS_ONE_TO_ONE);
    depth_range(0, 1);
    expect_usual(shown(), conventions[i].name);
  }
}

#define SOFT_RED "{" SQUARE "'size': 1, 'color': '#f00', 'softness': 1, 'offset': [0, 0, 0.25]}"

TEST(softness_holds_for_flat_and_slanted_projections) {
  play(SOFT_RED);
  attach(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  /* Column 46 is 14.5 / 32 m to the right, and a slant adds a fifth of that to z / w. */
  host.camera.projection[2] = 1;
  clear(USUAL_WALL + (14.5f / 32) / 5 / 2);
  draw();
  assert_near(shown().at[32][46][0], 63.75, 2);

  mote_camera_orthographic(&host.camera, 2, 1, 10, 0);
  clear(0.5f);
  glDepthFunc(GL_GREATER);
  draw();
  glDepthFunc(GL_LESS);
  assert_near(shown().at[32][32][0], 63.75, 1.5);
}

TEST(the_default_camera_is_not_taken_for_reversed) {
  play("{" SQUARE "'size': 1, 'color': '#f00'}");
  attach(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  clear(1);
  host.camera = mote_default_camera();
  draw();
  assert_int_equal(shown().at[32][32][0], 255);
}

TEST(an_upper_left_origin_turns_the_picture_over) {
  play("{" ONE "'size': 2, 'texture': {'file': 'builtin:ring', 'mapping': 'screen', 'offset': [0, "
       "0.2]}, 'position': [0, 0.3, 1], 'material': {'sides': 'front'}}");
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  draw();
  picture upright = shown();
  clear(USUAL_WALL);
  clip_control(GL_UPPER_LEFT, MINUS_ONE_TO_ONE);
  draw();
  clip_control(GL_LOWER_LEFT, MINUS_ONE_TO_ONE);
  picture seen = shown();
  assert_true(pixels_apart(&seen, &upright, false) > 200);
  assert_int_equal(pixels_apart(&seen, &upright, true), 0);
}

TEST(only_the_first_draw_buffer_in_use_is_drawn_and_bent) {
  static const GLenum lists[][2] = {{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1},
                                    {GL_NONE, GL_COLOR_ATTACHMENT1},
                                    {GL_COLOR_ATTACHMENT1, GL_NONE}};
  play(EVERYTHING);
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  picture blue = shown();
  /* OpenGL ES keeps each attachment to its own place in the list. */
  for (int i = 0; i < (host.profile == MOTE_GL_ES ? 2 : 3); i++) {
    clear(USUAL_WALL);
    glDrawBuffers(2, lists[i]);
    draw();
    expect_usual(read_back(i ? GL_COLOR_ATTACHMENT1 : GL_COLOR_ATTACHMENT0, GL_RGBA8), "a buffer");
    picture other = read_back(i ? GL_COLOR_ATTACHMENT0 : GL_COLOR_ATTACHMENT1, GL_RGBA8);
    assert_int_equal(pixels_apart(&other, &blue, false), 0);
  }
}

TEST(blending_for_each_buffer_is_put_back) {
  const mote_gl_driver *driver = &host.renderer->driver;
  require(driver->is_enabled && driver->blend_function);
  play(EVERYTHING);
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  driver->enable(GL_BLEND, 1);
  driver->blend_function(1, GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_DST_ALPHA);
  driver->blend_equation(1, GL_MAX, GL_FUNC_SUBTRACT);
  draw();
  const GLint kept[][2] = {
      {GL_BLEND_SRC_RGB, GL_DST_COLOR}, {GL_BLEND_DST_RGB, GL_SRC_COLOR},
      {GL_BLEND_SRC_ALPHA, GL_ZERO},    {GL_BLEND_DST_ALPHA, GL_DST_ALPHA},
      {GL_BLEND_EQUATION_RGB, GL_MAX},  {GL_BLEND_EQUATION_ALPHA, GL_FUNC_SUBTRACT}};
  for (size_t i = 0; i < MOTE_COUNT_OF(kept); i++) {
    GLint value = -1;
    glGetIntegeri_v((GLenum)kept[i][0], 1, &value);
    assert_int_equal(value, kept[i][1]);
  }
  assert_true(driver->is_enabled(GL_BLEND, 1) && !driver->is_enabled(GL_BLEND, 0));
  glDisable(GL_BLEND);
  expect_usual(shown(), "blending");
}

#define HAZE "{" ONE "'size': 1.5, 'distortion': 1, 'position': [0, 0, 1]}"

TEST(haze_leaves_a_flat_srgb_picture_as_it_is) {
  play(HAZE);
  host.scene.linear = true;
  start(GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24, 0);
  if (host.profile != MOTE_GL_ES) {
    glEnable(GL_FRAMEBUFFER_SRGB);
  }
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0.2016f, 0.2016f, 0.2016f, 1}); /* 124 */
  draw();
  if (host.profile != MOTE_GL_ES) {
    glDisable(GL_FRAMEBUFFER_SRGB);
  }
  picture seen = read_back(GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8);
  for (int x = 0; x < SIDE; x++) {
    assert_near(seen.at[32][x][1], 124, 1);
  }
}

TEST(haze_keeps_light_that_is_brighter_than_white) {
  play(HAZE);
  start(GL_RGBA16F, GL_DEPTH_COMPONENT24, 0);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){3, 3, 3, 1});
  draw();
  float pixel[4];
  glReadPixels(32, 32, 1, 1, GL_RGBA, GL_FLOAT, pixel);
  assert_near(pixel[0], 3, 0.01);
}

/* Between them, these reach every part of the shaders. */
TEST(every_look_is_the_same_in_every_context) {
  static picture first;
  play("{'position': [0, 0, 1], 'emitters': {"
       "'a': {'blend': 'multiply', 'color': '#f80', 'stretch': 0.2, 'speed': 1, 'spread': 180, "
       "'trail': {'texture': {'file': 'builtin:streaks', 'scroll': [0, 1]}}},"
       "'b': {'blend': 'screen', 'texture': {'file': 'builtin:cells', 'grid': [2, 2]}, 'flipbook': "
       "{'blend': true}, 'erosion_over_life': [0, 1], 'lit': 1, 'light': {}, 'softness': 1},"
       "'c': {" ONE "'blend': 'opaque', 'size': 0.6, 'mesh': {'type': 'dome'}, 'material': "
       "{'displace': '0.1 * noise(9 * u)', 'rim': {}, 'contact': {}, 'dissolve': {'amount': 0.1}}},"
       "'d': {" ONE "'size': 1, 'distortion': 1, 'texture': {'file': 'builtin:noise', 'mapping': "
       "'polar'}}}}");
  host.scene.linear = true;
  host.scene.fog_mode = MOTE_FOG_EXP;
  host.scene.fog_density = 0.05f;
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  picture blue = shown();
  draw();
  picture seen = shown();
  assert_true(pixels_apart(&seen, &blue, false) > 200);
  first = host.profile == MOTE_GL_CORE ? seen : first;
  assert_int_equal(pixels_apart(&seen, &first, false), 0);
}

TEST(a_busy_scene_shares_draw_calls_under_reversed_depth) {
  play(SOFT_RED);
  mote_effect *effect =
      offscreen_load("{'position': [0, 0, 1], 'emitters': {'a': {" ONE
                     "'size': 1, 'color': '#00ff0044', 'softness': "
                     "2}, 'b': {" ONE "'size': 1, 'texture': 'builtin:ring', 'color': '#ff000044', "
                     "'softness': 1, 'near_fade': 6}}}");
  for (int i = 0; i < 15; i++) {
    mote_world_play(host.world, effect, (mote_vec3){0.02f * (float)i, 0, 0.02f * (float)i});
  }
  mote_effect_release(effect);
  mote_world_update(host.world, 0.1);
  start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
  host.camera.merge = false;
  draw();
  picture apart = shown();
  host.camera.merge = true;
  host.camera.projection[10] *= -1;
  host.camera.projection[14] *= -1;
  clear(1 - USUAL_WALL);
  assert_in_range(mote_gl_draw(host.renderer, host.world, &host.camera, NULL), 1, 12);
  picture seen = shown();
  assert_int_equal(pixels_apart(&seen, &apart, false), 0);
}

/* Four textures and every setting that one call can hold for each of its batches. */
TEST(mixed_batches_look_as_they_do_apart) {
  static const char *const looks[] = {
      "'texture': {'file': 'builtin:cells', 'grid': [2, 2]}, 'flipbook': {'blend': true, 'fps': 5}",
      "'texture': 'builtin:ring', 'blend': 'additive', 'facing': 'upright', 'near_fade': 6",
      "'texture': {'file': 'builtin:star', 'filter': 'nearest'}, 'pivot': [0.3, 0], 'spin': 9",
      "'stretch': 0.3, 'erosion_over_life': 0.2, 'intensity': 2, 'depth_offset': 0.1"};
  for (int lit = 0; lit < 2; lit++) {
    const char *emitters = "";
    for (int i = 0; i < 24; i++) {
      emitters = test_format("%s%s'e%d': {" ONE "'size': 0.7, 'variance': 1, 'color': ['rand()', "
                             "'rand()', 0, 0.7], 'lit': %d, 'light': %s, %s}",
                             emitters, i ? "," : "", i, lit, i ? "null" : "{}", looks[i % 4]);
    }
    play(test_format("{'position': [0, 0, 0.7], 'emitters': {%s}}", emitters));
    host.scene.linear = lit;
    host.scene.fog_mode = lit ? MOTE_FOG_EXP : MOTE_FOG_NONE;
    host.scene.fog_density = 0.05f;
    start(GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    picture blue = shown();
    assert_int_equal(mote_gl_draw(host.renderer, host.world, &host.camera, &host.scene), 2);
    picture mixed = shown();
    host.camera.merge = false;
    clear(USUAL_WALL);
    draw();
    picture apart = shown();
    assert_true(pixels_apart(&apart, &blue, false) > 200);
    assert_int_equal(pixels_apart(&mixed, &apart, false), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_scene_is_as_the_manual_says),
      cmocka_unit_test(the_front_face_and_wireframe_change_nothing),
      cmocka_unit_test(switches_change_nothing),
      cmocka_unit_test(any_format_of_depth_and_colour_is_read),
      cmocka_unit_test(light_in_a_transparent_picture_has_the_alpha_to_carry_it),
      cmocka_unit_test(a_scissor_is_kept_to),
      cmocka_unit_test(every_depth_convention_gives_the_same_picture),
      cmocka_unit_test(softness_holds_for_flat_and_slanted_projections),
      cmocka_unit_test(the_default_camera_is_not_taken_for_reversed),
      cmocka_unit_test(an_upper_left_origin_turns_the_picture_over),
      cmocka_unit_test(only_the_first_draw_buffer_in_use_is_drawn_and_bent),
      cmocka_unit_test(blending_for_each_buffer_is_put_back),
      cmocka_unit_test(haze_leaves_a_flat_srgb_picture_as_it_is),
      cmocka_unit_test(haze_keeps_light_that_is_brighter_than_white),
      cmocka_unit_test(every_look_is_the_same_in_every_context),
      cmocka_unit_test(a_busy_scene_shares_draw_calls_under_reversed_depth),
      cmocka_unit_test(mixed_batches_look_as_they_do_apart),
  };
  const struct CMUnitTest old[] = {tests[0], tests[1], tests[2]};
  setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
  setenv("GALLIVM_PERF", "nopt", 1); /* nearly all of the time goes on compiling shaders */
  int failed = cmocka_run_group_tests_name("core", tests, open_core, close_context);
  failed += cmocka_run_group_tests_name("compatibility", old, open_old, close_context);
  return failed + cmocka_run_group_tests_name("es", tests, open_es, close_context);
}
