/* A negative scale gives the mirror image. */
#include "sim/rig.h"

#include <string.h>

enum { MOST = 256 };

static mote_vec3 times(mote_vec3 a, mote_vec3 b) {
  return mote_v3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static mote_vec3 signs_of(unsigned flips) {
  return mote_v3(flips & 1 ? -1.0f : 1.0f, flips & 2 ? -1.0f : 1.0f, flips & 4 ? -1.0f : 1.0f);
}

static const char *any_vector(uint32_t *seed, double reach) {
  double x = test_uniform(seed, -reach, reach), y = test_uniform(seed, -reach, reach);
  return test_format("[%.2f, %.2f, %.2f]", x, y, test_uniform(seed, -reach, reach));
}

#define ANY(seed, list) ((list)[test_random(seed, sizeof(list) / sizeof *(list))])

static const char *any_emitter(uint32_t *seed) {
  static const char *const forces[] = {
      "{'type': 'orbit', 'axis': [1, 2, 3], 'center': [0.3, 0, 0], 'radial_speed': 0.2}",
      "{'type': 'vortex', 'axis': [3, 1, -1], 'strength': 4}",
      "{'type': 'radial', 'tangential': 3, 'axis': [0, 1, 1]}",
      "{'type': 'turbulence', 'octaves': 2}",
      "{'type': 'gusts', 'scale': 2, 'strength': 3}",
      "{'type': 'sway'}, {'type': 'custom', 'acceleration': ['y', '-x', 1]}"};
  static const char *const looks[] = {"'mesh': 'builtin:cube', 'thickness': 2",
                                      "'mesh': 'builtin:cube', 'facing': 'velocity'",
                                      "'facing': 'velocity', 'tilt': [20, 30, 40]",
                                      "'spin_axis': [1, 2, 3]",
                                      "'spin_axis': 'random'",
                                      "'facing': 'emitter'",
                                      "'facing': 'ground', 'tilt': [[0, 40], 10, 5]",
                                      "'tilt': [10, [0, 360], 30]"};
  static const char *const spaces[] = {"world", "local"};
  static const char *const scales[] = {"1", "[-1, 1, 1]", "[1, -2, -1]", "[1, 1, -0.5]"};
  const char *force = ANY(seed, forces), *look = ANY(seed, looks), *space = ANY(seed, spaces);
  const char *scale = ANY(seed, scales), *rotation = any_vector(seed, 180);
  return test_format("'forces': [%s], %s, 'space': '%s', 'scale': %s, 'rotation': %s,"
                     "'position': %s, 'offset': [0.5, 0.2, 0.1], 'speed': 1, 'spread': 40,"
                     "'angle': [10, 80], 'spin': 50, 'aspect': 1.5, 'sort': 'none'",
                     force, look, space, scale, rotation, any_vector(seed, 1));
}

/* Where each particle is, and where its own three axes reach. */
typedef struct picture {
  size_t count;
  mote_vec3 vectors[MOST][4];
} picture;

static void take(picture *into) {
  into->count = 0;
  for (size_t b = 0, batches = rig_build(); b < batches; b++) {
    for (size_t i = 0; i < mote_world_batch(rig.world, b)->count; i++) {
      const mote_sprite *sprite = rig_sprite(b, i);
      const float *q = rig_extra(b, i)->orientation;
      mote_frame frame = mote_frame_make(sprite->position, (mote_quat){q[0], q[1], q[2], q[3]},
                                         mote_v3(sprite->width, sprite->height, 1));
      require(into->count < MOST);
      memcpy(into->vectors[into->count], frame.axis, sizeof frame.axis);
      into->vectors[into->count++][3] = frame.origin;
    }
  }
}

static void assert_mirrored(const picture *plain, const picture *mirrored, mote_vec3 signs) {
  assert_int_equal(mirrored->count, plain->count);
  for (size_t i = 0; i < 4 * plain->count; i++) {
    mote_vec3 expected = times(plain->vectors[i / 4][i % 4], signs);
    assert_vector(mirrored->vectors[i / 4][i % 4], expected.x, expected.y, expected.z, 2e-3);
  }
}

TEST(any_effect_under_any_flips_is_its_mirror_image) {
  static picture plain, mirrored;
  uint32_t seed = 12;
  for (int round = 0; round < 24; round++) {
    const char *parent = any_emitter(&seed), *child = any_emitter(&seed);
    const char *members = test_format(
        "'emitters': {'group': {'rotation': %s, 'forces': [{'type': 'vortex'}], 'emitters': {"
        "'parent': {'release_rate': 15, 'lifetime': 0.3, %s, 'on_death': [{'emit': 'child',"
        "'count': 2, 'inherit': {'normal': %s}}]}, 'child': {%s}}}}",
        any_vector(&seed, 180), parent, round % 2 ? "true" : "false", child);
    for (unsigned flips = 0; flips < 8; flips++) {
      mote_vec3 signs = signs_of(flips);
      rig_play(test_format("'scale': [%g, %g, %g], %s", signs.x, signs.y, signs.z, members));
      rig_run(0.6);
      take(flips ? &mirrored : &plain);
      assert_true(plain.count > 8);
      if (flips) {
        assert_mirrored(&plain, &mirrored, signs);
      }
    }
    mote_instance_def def = mote_default_instance_def();
    def.transform.scale = -1;
    rig_play_with(members, NULL, &def);
    rig_run(0.6);
    take(&mirrored);
    assert_mirrored(&plain, &mirrored, signs_of(7));
  }
}

#define ORBITER                                                                                    \
  "'flat': true, 'offset': [1, 0], 'angle': 30, 'size': 1, 'aspect': 2,"                           \
  "'forces': [{'type': 'orbit', 'rate': 45}], "

TEST(a_flat_sprite_is_flipped_by_x_and_y_alone) {
  for (unsigned flips = 0; flips < 8; flips++) {
    mote_vec3 s = signs_of(flips);
    rig_play(test_format(ONE ORBITER "'scale': [%g, %g, %g]", s.x, s.y, s.z));
    rig_run(1);
    assert_vector(rig.particles[0].position, s.x * sqrt(0.5), s.y * sqrt(0.5), 0, 1e-4);
    assert_near(rig.particles[0].angle, 30 * s.x * s.y, 0);
    assert_near(rig.particles[0].width, 1, 1e-6);
    rig_build();
    assert_near(rig_sprite(0, 0)->width, s.x, 1e-6);
    assert_near(rig_sprite(0, 0)->height, 2 * s.y, 1e-6);
  }
}

TEST(live_particles_in_the_world_keep_their_handedness) {
  for (int local = 0; local < 2; local++) {
    rig_play(test_format(ORBITER "'params': {'side': {'default': 1}}, 'scale': ['side', 1],"
                                 "'bursts': [{'count': 1, 'every': 1}], 'lifetime': 9,"
                                 "'offset_over_life': [0.25, 0], 'sort': 'none', 'space': '%s'",
                         local ? "local" : "world"));
    rig_run(0.5);
    mote_instance_set_number(rig.world, rig.instance, "side", -1);
    assert_int_equal(rig_run(1), 2);
    double first = local ? -1 : 1, turned = 67.5 * MOTE_PI / 180;
    assert_vector(rig.particles[0].position, first * (cos(turned) + 0.25), sin(turned), 0, 1e-4);
    assert_vector(rig.particles[1].position, -sin(turned) - 0.25, cos(turned), 0, 1e-4);
    rig_build();
    assert_near(rig_sprite(0, 0)->width, first, 1e-6);
    assert_near(rig_sprite(0, 1)->width, -1, 1e-6);
  }
}

TEST(a_groups_force_is_not_mirrored_by_its_member) {
  rig_play("'params': {'side': {'default': 1}}, 'forces': [{'type': 'orbit', 'axis': [0, 0, 1]}],"
           "'emitters': {'a': {'bursts': [{'count': 1, 'every': 1}], 'lifetime': 9,"
           "'offset': [0, 1, 0], 'scale': ['side', 1]}}");
  rig_run(0.5);
  mote_instance_set_number(rig.world, rig.instance, "side", -1);
  assert_int_equal(rig_run(1), 2);
  assert_vector(rig.particles[0].position, -sqrt(0.5), -sqrt(0.5), 0, 1e-4);
  assert_vector(rig.particles[1].position, -sqrt(0.5), sqrt(0.5), 0, 1e-4);
}

TEST(an_emitter_that_keeps_flipping_loses_no_particle) {
  rig_play(
      "'release_rate': 600, 'lifetime': [0.2, 2], 'scale': ['sin(time * 2000) < 0 ? -1 : 1', 1],"
      "'offset': [1, 0], 'sort': 'none'");
  for (int frame = 0; frame < 30; frame++) {
    int count = rig_run(0.1);
    assert_int_equal(count, rig_stats(NULL).live);
    rig_build();
    for (int i = 0; i < count; i++) {
      assert_true(i == 0 || rig.particles[i].id > rig.particles[i - 1].id);
      /* Those born as it flipped lie in between. */
      if (fabsf(rig.particles[i].position.x) == 1 && i &&
          rig.particles[i - 1].position.x == rig.particles[i].position.x) {
        assert_true(rig_sprite(0, (size_t)i)->width * rig.particles[i].position.x > 0);
      }
    }
  }
}

TEST(what_follows_something_keeps_its_groups_mirror) {
  rig_play("'scale': [-1, 1, 1], 'emitters': {'a': {" ONE "'follow': 'camera', 'space': 'local',"
           "'offset': [1, 2, 0], 'angle': 30}}");
  mote_world_set_viewpoint(rig.world, mote_transform_at(5, 0, 0));
  rig_run(0.1);
  assert_vector(rig.particles[0].position, 4, 2, 0, 1e-5);
  assert_near(rig.particles[0].angle, -30, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_effect_under_any_flips_is_its_mirror_image),
      cmocka_unit_test(a_flat_sprite_is_flipped_by_x_and_y_alone),
      cmocka_unit_test(live_particles_in_the_world_keep_their_handedness),
      cmocka_unit_test(a_groups_force_is_not_mirrored_by_its_member),
      cmocka_unit_test(an_emitter_that_keeps_flipping_loses_no_particle),
      cmocka_unit_test(what_follows_something_keeps_its_groups_mirror),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
