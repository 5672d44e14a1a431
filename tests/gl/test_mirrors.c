/* Pictures under mirrored effects, and under cameras that are mirrored or rolled. */
#include "gl/offscreen.h"
#include "gl/renderer.h"
#include "os/headless.h"
#include "stage/framebuffer.h"

#include <stdlib.h>
#include <string.h>

#define LOOK "'texture': 'corners.png', 'offset': [0.2, 0.1, -0.1], 'lifetime': 9, "
#define ITEM "'bursts': [{'count': 1}], 'size': 0.8, 'pivot': [0.2, -0.1], 'angle': 25, " LOOK
#define FRONT_ONLY "'material': {'sides': 'front'}, "
#define RIBBON "'release_rate': 10, 'velocity': [1.2, 0.5, 0.3], 'ribbon': {}, 'size': 0.4, " LOOK

/* The first follows the camera, and the rest stand in the world. */
static const char *const looks[] = {
    ITEM FRONT_ONLY "'aspect': 0.7",
    ITEM FRONT_ONLY "'facing': 'upright'",
    ITEM "'facing': 'ground'",
    ITEM FRONT_ONLY "'velocity': [0.3, 0.2, 0.1], 'stretch': 0.5",
    ITEM FRONT_ONLY "'tilt': [-20, 30, 10]",
    ITEM "'spin_axis': [1, 2, 3], 'spin': 40, 'flip': [1, 0]",
    ITEM "'mesh': 'builtin:cube', 'thickness': 0.5, 'tilt': [20, 30, 10]",
    ITEM FRONT_ONLY "'mesh': {'type': 'tube', 'arc': 250}",
    ITEM "'mesh': {'type': 'dome'}, 'material': {'sides': 'back', 'displace': '0.2 * u'}",
    ITEM FRONT_ONLY "'beam': {'to': [-1, 0.4, 0], 'jitter': 0.1, 'width': 0.4}",
    ITEM FRONT_ONLY "'facing': 'upright', 'beam': {'to': [0.1, 0.8, 0], 'width': 0.4}",
    "'bursts': [{'count': 1}], 'size': 0, 'velocity': [1, 0.5, 0],"
    "'trail': {'texture': 'corners.png', 'width': 0.4}",
    RIBBON FRONT_ONLY "'facing': 'camera'",
    RIBBON FRONT_ONLY "'facing': 'upright'",
    RIBBON "'material': {'sides': 'back'}, 'facing': 'upright'",
    RIBBON FRONT_ONLY "'facing': 'ground'",
    RIBBON FRONT_ONLY "'facing': 'emitter', 'rotation': [10, 20, 0]"};
enum { LOOK_COUNT = sizeof looks / sizeof *looks };

static const mote_vec3 eye = {1, 3, 4};

static void write_corners(void) {
  static const uint8_t corners[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                    0,   0, 255, 255, 255, 255, 255, 255};
  offscreen_write_png("corners.png", corners, 2, 2);
}

static mote_camera camera_at(mote_vec3 place) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, place, mote_v3(0, 0, 0));
  mote_camera_perspective(&camera, 25, 1, 0.1f, 20);
  return camera;
}

static mote_gl *renderer;

static size_t shoot(const mote_camera *camera) {
  mote_framebuffer framebuffer = {0};
  renderer = renderer ? renderer : mote_gl_create(mote_headless_loader);
  require(renderer && mote_framebuffer_bind(&framebuffer,
                                            (mote_framebuffer_def){SIDE, SIDE, GL_RGBA8, true, 0}));
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0, 0, 0, 1});
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[1]){1});
  size_t calls = mote_gl_draw(renderer, mote_stage_world(offscreen.stage), camera, NULL);
  mote_framebuffer_blit(&framebuffer, offscreen.target.framebuffer, 0, 0);
  mote_target_read(&offscreen.target, offscreen.pixels);
  mote_framebuffer_destroy(&framebuffer);
  return calls;
}

static void close_renderer(void) {
  mote_gl_destroy(renderer);
  renderer = NULL;
}

enum { ACROSS = 1, DOWN = 2, TRANSPOSED = 4 };
static uint8_t plain[sizeof offscreen.pixels];

/* Returns how many pixels it covers. */
static int shoot_plain(const char *look) {
  mote_camera camera = camera_at(eye);
  offscreen_stage(test_format("{'emitters': {'main': {%s}}}", look), 0.5);
  shoot(&camera);
  memcpy(plain, offscreen.pixels, sizeof plain);
  int covered = 0;
  for (size_t i = 0; i < sizeof plain; i += 4) {
    covered += plain[i] + plain[i + 1] + plain[i + 2] > 60;
  }
  return covered;
}

/* A pixel whose centre is on an edge may fall either way. */
static void assert_plain_but(unsigned change, const char *look) {
  int wrong = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    int x = change & TRANSPOSED ? i / SIDE : i % SIDE,
        y = change & TRANSPOSED ? i % SIDE : i / SIDE;
    int from = (change & DOWN ? SIDE - 1 - y : y) * SIDE + (change & ACROSS ? SIDE - 1 - x : x);
    for (int c = 0; c < 3; c++) {
      wrong += abs(offscreen.pixels[4 * i + c] - plain[4 * from + c]) > 8;
    }
  }
  if (wrong > 12) {
    fail_msg("%d channels differ under change %u of %s", wrong, change, look);
  }
}

TEST(a_mirrored_effect_from_the_mirrored_place_is_the_mirrored_picture) {
  int covered = 0;
  write_corners();
  for (size_t i = 0; i < LOOK_COUNT; i++) {
    covered += shoot_plain(looks[i]) > 50;
    for (unsigned flips = 1; flips < 8; flips++) {
      mote_vec3 s = {flips & 1 ? -1.0f : 1.0f, flips & 2 ? -1.0f : 1.0f, flips & 4 ? -1.0f : 1.0f};
      offscreen_stage(test_format("{'scale': [%g, %g, %g], 'emitters': {'main': {%s}}}", s.x, s.y,
                                  s.z, looks[i]),
                      0.5);
      mote_camera camera = camera_at(mote_v3(eye.x * s.x, eye.y * s.y, eye.z * s.z));
      shoot(&camera);
      assert_plain_but((s.x != s.z ? ACROSS : 0u) | (s.y < 0 ? DOWN : 0u), looks[i]);
    }
  }
  assert_int_equal(covered, LOOK_COUNT - 1); /* one side of the upright ribbon is turned away */
  close_renderer();
}

TEST(what_stands_in_the_world_turns_with_a_rolled_or_mirrored_camera) {
  write_corners();
  for (size_t i = 0; i < LOOK_COUNT; i++) {
    shoot_plain(looks[i]);
    const mote_camera level = camera_at(eye);
    for (unsigned change = 1; change < 8; change++) {
      mote_camera camera = level;
      for (int column = 0; column < 16; column += 4) {
        float right = level.view[column] * (change & ACROSS ? -1.0f : 1.0f);
        float up = level.view[column + 1] * (change & DOWN ? -1.0f : 1.0f);
        camera.view[column] = change & TRANSPOSED ? -up : right;
        camera.view[column + 1] = change & TRANSPOSED ? -right : up;
      }
      shoot(&camera);
      if (i > 0) {
        assert_plain_but(change, looks[i]);
      } else {
        assert_true(offscreen_blot().count > 300);
      }
    }
    mote_camera camera = level;
    camera.projection[5] *= -1;
    shoot(&camera);
    assert_plain_but(DOWN, looks[i]);
  }
  close_renderer();
}

TEST(mirrored_and_plain_meshes_share_a_batch) {
  offscreen_shoot("{'bursts': [{'count': 1, 'every': 0.2, 'times': 2}], 'size': 0.8,"
                  "'scale': ['time < 0.1 ? 1 : -1', 1, 1], 'offset': [0.5, 0, 0],"
                  "'mesh': {'type': 'dome', 'to': 180},"
                  "'material': {'sides': 'front', 'alpha': 'pz > 0', 'intensity': '1 - index / 2'},"
                  "'stage': {'background': '#000', " FRONT "}}",
                  0.5);
  assert_int_equal(offscreen.stats.draw_calls, 2);
  assert_near(offscreen_at(0.5, 0).r, 255, 1);
  assert_near(offscreen_at(-0.5, 0).r, 127.5, 1);
}

TEST(a_mirrored_normal_is_lit_from_the_same_side) {
  const char *shapes[] = {"'mesh': 'builtin:sphere'", "'texture': 'builtin:square'"};
  for (size_t i = 0; i < 2; i++) {
    offscreen_shoot(test_format("{" ONE "%s, 'size': 1, 'lit': 1, 'scale': [-1, 1, 1], 'stage': {"
                                "'background': '#000', 'sun': {'direction': [-1, 0, 0]}, " FRONT
                                "}}",
                                shapes[i]),
                    0.5);
    assert_true(offscreen_at(0.4, 0).r > offscreen_at(-0.4, 0).r + 60);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(a_mirrored_effect_from_the_mirrored_place_is_the_mirrored_picture),
      OFFSCREEN_TEST(what_stands_in_the_world_turns_with_a_rolled_or_mirrored_camera),
      OFFSCREEN_TEST(mirrored_and_plain_meshes_share_a_batch),
      OFFSCREEN_TEST(a_mirrored_normal_is_lit_from_the_same_side),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
