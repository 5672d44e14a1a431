/* Random scenes give the same pixels whether or not their batches and draw calls are merged. */
#include "gl/canvas.h"

#include "stage/framebuffer.h"

#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 240, SCENES = 32, EFFECTS = 5, INSTANCES = 30 };

/* Each has its own way of reaching over its neighbours, or of depending on what is under it. */
static const char *const looks[] = {
    "'texture': 'builtin:square'",
    "'texture': 'builtin:square', 'blend': 'additive'",
    "'texture': 'builtin:puff', 'flipbook': {'blend': true, 'fps': 7}, 'intensity': 1.5",
    "'texture': 'builtin:ring', 'blend': 'additive', 'facing': 'upright', 'near_fade': 9",
    "'texture': 'builtin:square', 'blend': 'multiply'",
    "'texture': 'builtin:square', 'blend': 'screen'",
    "'texture': 'builtin:square', 'blend': 'opaque'",
    "'texture': 'builtin:square', 'softness': 4",
    "'texture': 'builtin:square', 'pivot': [4, -2], 'depth_offset': 2",
    "'texture': 'builtin:square', 'stretch': 3, 'erosion_over_life': 0.2",
    "'texture': 'builtin:star', 'facing': 'ground', 'aspect': 4",
    "'texture': {'file': 'builtin:star', 'filter': 'nearest'}, 'lit': 0.8",
    "'texture': 'builtin:ring', 'distortion': 3",
    "'mesh': 'builtin:cube', 'thickness': 4, 'tilt': [30, 50, 0]",
    "'texture': 'builtin:square', 'trail': {'lifetime': 0.4}",
    "'texture': {'file': 'builtin:puff', 'scroll': [1, 0]}, 'beam': {'to': [1, 1, 0]}"};

/* Half the emitters have the scene's own look or the next in the list, so that each gets its turn.
 */
static mote_effect *random_effect(uint32_t *seed, uint32_t scene) {
  const char *text = "";
  for (uint32_t e = 0, count = 1 + test_random(seed, 3); e < count; e++) {
    uint32_t look = test_random(seed, 2) ? test_random(seed, 4)
                                         : (scene + test_random(seed, 2)) % MOTE_COUNT_OF(looks);
    text = test_format("%s%s'e%u': {'bursts': [{'count': 3}], 'lifetime': 9, 'variance': 1.2, "
                       "'size': [0.2, 0.7], 'angle': [0, 360], 'color': ['rand()', 'rand()', "
                       "'rand()', 0.6], %s}",
                       text, e ? ", " : "", e, looks[look]);
  }
  return offscreen_load(test_format("{'emitters': {%s}}", text));
}

static float spread(uint32_t *seed, float reach) {
  return ((float)test_random(seed, 2001) / 1000 - 1) * reach;
}

static mote_world *random_world(uint32_t *seed, uint32_t scene) {
  mote_world *world = mote_world_create(NULL);
  for (int e = 0; e < EFFECTS; e++) {
    mote_effect *effect = random_effect(seed, scene);
    for (int i = 0; i < INSTANCES / EFFECTS; i++) {
      mote_vec3 place = {spread(seed, 6), spread(seed, 4), floorf(spread(seed, 6))};
      mote_instance instance = mote_world_play(world, effect, place);
      mote_instance_set_layer(world, instance, test_random(seed, 10) == 0);
      mote_instance_seek(world, instance, 0.5);
    }
    mote_effect_release(effect);
  }
  return world;
}

static mote_camera random_camera(uint32_t *seed) {
  mote_camera camera = mote_default_camera();
  float aside = test_random(seed, 3) ? 8 : 0; /* or else many instances are at one depth */
  mote_camera_look_at(&camera, mote_v3(spread(seed, aside), spread(seed, aside), 10),
                      mote_v3(0, 0, 0));
  if (test_random(seed, 3)) {
    mote_camera_perspective(&camera, 60, (float)WIDTH / HEIGHT, 0.1f, 50);
  } else {
    mote_camera_orthographic(&camera, 10, (float)WIDTH / HEIGHT, 0, 50);
  }
  camera.merge_emitters = test_random(seed, 2);
  return camera;
}

static size_t draw(mote_world *world, const mote_camera *camera, uint8_t *pixels) {
  glDepthMask(GL_TRUE);
  glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0.2f, 0.3f, 0.4f, 1});
  glClearBufferfv(GL_DEPTH, 0, (const GLfloat[]){1});
  size_t calls = mote_gl_draw(canvas.renderer, world, camera, NULL);
  assert_string_equal(mote_gl_error(canvas.renderer), "");
  glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return calls;
}

TEST(merging_leaves_the_picture_as_it_is) {
  /* Screen and multiply round to 8 bits at each step, which their order can change. */
  const int rounding = 2;
  static uint8_t apart[WIDTH * HEIGHT * 4], merged[sizeof apart];
  size_t pieces = 0, batches = 0, calls = 0;
  mote_framebuffer framebuffer = {0};
  require(mote_framebuffer_bind(&framebuffer,
                                (mote_framebuffer_def){WIDTH, HEIGHT, GL_RGBA8, true, 0}));
  for (uint32_t scene = 1; scene <= SCENES; scene++) {
    uint32_t seed = scene;
    mote_world *world = random_world(&seed, scene);
    mote_camera camera = random_camera(&seed);
    calls += draw(world, &camera, merged);
    batches += mote_world_batch_count(world);
    camera.merge = false;
    pieces += draw(world, &camera, apart);
    mote_world_destroy(world);
    for (size_t i = 0; i < sizeof apart; i++) {
      if (abs(apart[i] - merged[i]) > rounding) {
        fail_msg("scene %u: pixel %zu, %zu has %d and not %d", scene, i / 4 % WIDTH, i / 4 / WIDTH,
                 merged[i], apart[i]);
      }
    }
  }
  mote_framebuffer_destroy(&framebuffer);
  assert_true(batches < pieces * 3 / 4 && calls < batches * 3 / 4);
}

int main(void) {
  const struct CMUnitTest tests[] = {CANVAS_TEST(merging_leaves_the_picture_as_it_is)};
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
