/* mote_gl as a game meets it: its state, its framebuffers and its memory. */
#include "gl/offscreen.h"
#include "gl/renderer.h"
#include "os/headless.h"
#include "stage/framebuffer.h"

typedef struct game {
  mote_gl *renderer;
  mote_framebuffer framebuffer;
  mote_camera camera;
} game;

/* The depth buffer holds a wall at z = 0, and the colour is blue. */
static game open_game(int samples) {
  game g = {.renderer = mote_gl_create(mote_headless_loader), .camera = mote_default_camera()};
  require(g.renderer);
  mote_camera_look_at(&g.camera, mote_v3(0, 0, 5), mote_v3(0, 0, 0));
  mote_camera_orthographic(&g.camera, 2, 1, 0, 10);
  require(mote_framebuffer_bind(&g.framebuffer,
                                (mote_framebuffer_def){SIDE, SIDE, GL_RGBA8, true, samples}));
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0, 0, 1, 1});
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[1]){0.5f});
  return g;
}

static size_t draw(game *g, const mote_gl_scene *scene) {
  return mote_gl_draw(g->renderer, mote_stage_world(offscreen.stage), &g->camera, scene);
}

static void close_game(game *g) {
  mote_framebuffer_blit(&g->framebuffer, offscreen.target.framebuffer, 0, 0);
  mote_target_read(&offscreen.target, offscreen.pixels);
  mote_framebuffer_destroy(&g->framebuffer);
  mote_gl_destroy(g->renderer);
}

#define SOFT_RED "{" SQUARE "'size': 1, 'color': '#f00', 'softness': 1, 'offset': [0, 0, 0.25]}"

TEST(soft_particles_need_nothing_from_the_host) {
  offscreen_stage(SOFT_RED, 0.5);
  game g = open_game(0);
  assert_int_equal(draw(&g, NULL), 1);
  close_game(&g);
  assert_rgb(offscreen_at(0, 0), 63.75, 0, 191.25, 1.5);
}

TEST(a_multisampled_host_gets_hard_edges_or_gives_its_depth) {
  offscreen_stage(SOFT_RED, 0.5);
  game g = open_game(4);
  draw(&g, NULL);
  close_game(&g);
  assert_rgb(offscreen_at(0, 0), 255, 0, 0, 0);

  game resolved = open_game(0);
  g = open_game(4);
  mote_gl_scene scene = mote_gl_default_scene();
  scene.depth_texture = resolved.framebuffer.depth;
  draw(&g, &scene);
  close_game(&resolved);
  close_game(&g);
  assert_rgb(offscreen_at(0, 0), 63.75, 0, 191.25, 1.5);
}

TEST(haze_from_the_hosts_colour_does_not_erase_particles) {
  offscreen_stage("{'position': [0, 0, 1], 'emitters': {'fire': {" SQUARE "'color': '#f00'},"
                  "'haze': {" SQUARE "'size': 1, 'distortion': 1}}}",
                  0.5);
  game behind = open_game(0);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0, 1, 0, 1});
  game g = open_game(0);
  mote_gl_scene scene = mote_gl_default_scene();
  scene.color_texture = behind.framebuffer.color;
  assert_int_equal(draw(&g, &scene), 2);
  close_game(&behind);
  close_game(&g);
  assert_rgb(offscreen_at(0, 0), 255, 0, 0, 0);
  assert_rgb(offscreen_at(0.3, 0), 0, 255, 0, 0);
}

static const GLenum watched[] = {GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING,
                                 GL_ARRAY_BUFFER_BINDING,
                                 GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_READ_FRAMEBUFFER_BINDING,
                                 GL_DRAW_FRAMEBUFFER_BINDING,
                                 GL_ACTIVE_TEXTURE,
                                 GL_BLEND,
                                 GL_BLEND_SRC_RGB,
                                 GL_BLEND_DST_RGB,
                                 GL_BLEND_SRC_ALPHA,
                                 GL_BLEND_DST_ALPHA,
                                 GL_BLEND_EQUATION_RGB,
                                 GL_DEPTH_TEST,
                                 GL_DEPTH_FUNC,
                                 GL_DEPTH_WRITEMASK,
                                 GL_CULL_FACE,
                                 GL_CULL_FACE_MODE,
                                 GL_UNPACK_ROW_LENGTH,
                                 GL_UNPACK_ALIGNMENT};

typedef struct snapshot {
  GLint values[MOTE_COUNT_OF(watched)];
  GLint units[4][3];
} snapshot;

static snapshot take_snapshot(void) {
  snapshot s = {0};
  for (size_t i = 0; i < MOTE_COUNT_OF(watched); i++) {
    glGetIntegerv(watched[i], &s.values[i]);
  }
  for (GLuint unit = 0; unit < 4; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &s.units[unit][0]);
    glGetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &s.units[unit][1]);
    glGetIntegerv(GL_SAMPLER_BINDING, &s.units[unit][2]);
  }
  return s;
}

TEST(odd_host_state_is_survived_and_put_back) {
  offscreen_stage("{'position': [0, 0, 2], 'emitters': {'haze': {'distortion': 1},"
                  "'rock': {'mesh': 'builtin:rock', 'position': [0.7, 0, 0]},"
                  "'soft': {" SQUARE "'color': '#f00', 'softness': 1}}}",
                  0.5);
  game g = open_game(0);
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, offscreen.target.framebuffer);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 1000);
  glBlendFunc(GL_DST_ALPHA, GL_SRC_COLOR);
  glBlendEquation(GL_MIN);
  glDepthFunc(GL_GREATER);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT_AND_BACK);
  for (GLuint unit = 0; unit < 4; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, offscreen.target.texture);
  }
  snapshot before = take_snapshot();
  assert_int_equal(draw(&g, NULL), 3);
  snapshot after = take_snapshot();
  assert_memory_equal(&before, &after, sizeof before);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glDeleteBuffers(1, &buffer);
  close_game(&g);
  assert_rgb(offscreen_at(0, 0), 255, 0, 0, 0);
}

TEST(uploads_are_shared_by_content_and_evicted_oldest_first) {
  game g = open_game(0);
  const mote_uploads *uploads = &g.renderer->uploads;
  const char *names[] = {"soft", "ring", "soft", "star", "soft", "ring"};
  const size_t made[] = {1, 2, 2, 3, 3, 4};
  for (int i = 0; i < 6; i++) {
    offscreen_stage(test_format("{'texture': 'builtin:%s', 'size': %d}", names[i], i + 1), 0.5);
    draw(&g, NULL);
    assert_int_equal(uploads->made, made[i]);
    if (i == 2) {
      /* From here on there is room for soft and one other. */
      mote_gl_set_cache_limit(g.renderer, uploads->bytes);
    }
  }
  close_game(&g);
}

TEST(an_effect_without_images_says_so) {
  game g = open_game(0);
  mote_effect *effect = mote_effect_load_memory("{}", 2, NULL, NULL, NULL);
  offscreen_stage("{}", 0.5);
  require(effect && mote_stage_set_effect(offscreen.stage, effect));
  assert_int_equal(draw(&g, NULL), 0);
  assert_contains(mote_gl_error(g.renderer), "mote_gl_load_options");
  mote_effect_release(effect);
  close_game(&g);
}

static bool load_packed(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  static const uint8_t green_tga[] = {0, 0, 2, 0, 0, 0,  0, 0, 0,   0, 0,
                                      0, 1, 0, 1, 0, 24, 0, 0, 255, 0};
  (void)user, (void)path;
  return mote_gl_decode_image(green_tga, sizeof green_tga, image, error);
}

TEST(a_game_can_supply_images_from_memory) {
  const char json[] = "{\"texture\": \"packed.tga\"}";
  mote_load_options options = mote_gl_load_options();
  options.load_image = load_packed;
  mote_effect *effect = mote_effect_load_memory(json, sizeof json - 1, NULL, &options, NULL);
  offscreen_stage("{}", 0.5);
  require(effect && mote_stage_set_effect(offscreen.stage, effect));
  mote_effect_release(effect);
  offscreen_draw();
  assert_rgb(offscreen_at(0, 0), 0, 255, 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(soft_particles_need_nothing_from_the_host),
      OFFSCREEN_TEST(a_multisampled_host_gets_hard_edges_or_gives_its_depth),
      OFFSCREEN_TEST(haze_from_the_hosts_colour_does_not_erase_particles),
      OFFSCREEN_TEST(odd_host_state_is_survived_and_put_back),
      OFFSCREEN_TEST(uploads_are_shared_by_content_and_evicted_oldest_first),
      OFFSCREEN_TEST(a_game_can_supply_images_from_memory),
      OFFSCREEN_TEST(an_effect_without_images_says_so),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
