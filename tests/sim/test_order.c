/* The order of batches, and which of them merge. tests/gl/test_merging.c compares the pictures. */
#include "sim/rig.h"

#include "base/memory.h"

#define TWO_ALPHA "'emitters': {'back': {" ONE "'size': 1}, 'front': {" ONE "'size': 0.5}}"

static mote_camera camera;

static size_t build(void) { return mote_world_build_batches(rig.world, &camera); }
static const mote_batch *batch(size_t index) { return mote_world_batch(rig.world, index); }

/* An empty world, and a camera that sees 20 m across. */
static void begin(const char *keys) {
  rig_play(keys);
  mote_instance_destroy(rig.world, rig.instance);
  camera = mote_default_camera();
  mote_camera_orthographic(&camera, 20, 1, -100, 100);
}

static mote_instance play_at(float x, float z) {
  return mote_world_play(rig.world, rig.effect, mote_v3(x, 0, z));
}

static void play_other(const char *keys, float x, float z) {
  mote_effect *other = rig_load(keys);
  mote_world_play(rig.world, other, mote_v3(x, 0, z));
  mote_effect_release(other);
}

TEST(all_of_a_far_instance_comes_before_a_near_one) {
  const char *const effects[] = {
      TWO_ALPHA, "'sort': 'depth', " TWO_ALPHA,
      "'emitters': {'a': {" ONE "'blend': 'additive'}, 'b': {" ONE "'blend': 'multiply'}}",
      "'emitters': {'a': {" ONE "'on_birth': [{'play': 'b'}]}, 'b': {" ONE "'size': 1}}"};
  for (size_t e = 0; e < 2 * MOTE_COUNT_OF(effects); e++) {
    begin(effects[e / 2]);
    camera = e % 2 ? camera : mote_default_camera();
    play_at(0, 0);
    play_at(0, -50);
    require(build() == 4);
    for (size_t i = 0; i < 4; i++) {
      assert_int_equal(batch(i)->emitter, i % 2);
      assert_near(rig_sprite(i, 0)->position.z, i < 2 ? -50 : 0, 0);
    }
  }
}

TEST(instances_of_one_emitter_go_far_to_near_however_they_sort_inside) {
  begin(ONE "'sort': 'oldest_on_top'");
  for (int i = 0; i < 40; i++) {
    play_at(0, (float)(i * 7 % 40));
  }
  require(build() == 1);
  for (size_t i = 0; i < 40; i++) {
    assert_near(rig_sprite(0, i)->position.z, (double)i, 0);
  }
}

TEST(a_crowd_at_one_depth_takes_a_batch_for_each_emitter) {
  mote_effect *other = rig_load(TWO_ALPHA);
  begin(TWO_ALPHA);
  mote_instance first = play_at(0, 0);
  for (int i = 1; i < 1000; i++) {
    mote_world_play(rig.world, i % 2 ? other : rig.effect, mote_v3((float)(i % 9), 0, 0));
  }
  mote_effect_release(other);
  for (int round = 0; round < 2; round++) {
    require(build() == 4);
    for (size_t i = 0; i < 4; i++) {
      assert_ptr_equal(batch(i)->effect, i < 2 ? rig.effect : other);
      assert_int_equal(batch(i)->emitter, i % 2);
      assert_int_equal(batch(i)->count, round && i < 2 ? 499 : 500);
    }
    camera = mote_default_camera();
    mote_instance_destroy(rig.world, first); /* the effects do not change places for that */
  }
  camera.merge = false;
  assert_int_equal(build(), 1998);
  assert_int_equal(batch(1)->emitter, 1);
}

TEST(a_replacement_keeps_its_turn_among_effects_at_one_depth) {
  begin(ONE "'size': 1");
  play_at(0, 0);
  play_other(ONE "'size': 2", 0, 0);
  mote_effect *edited = rig_load(ONE "'size': 1.5");
  assert_int_equal(mote_world_replace_effect(rig.world, rig.effect, edited), 1);
  mote_effect_release(edited);
  play_other(ONE "'size': 3", 0, 0);
  require(build() == 3);
  for (size_t i = 0; i < 3; i++) {
    assert_near(rig_sprite(i, 0)->width, i ? (double)i + 1 : 1.5, 0);
  }
}

TEST(blends_that_commute_merge_past_each_other) {
  const char *const blends[] = {"additive", "multiply", "screen", "alpha", "opaque"};
  for (int outer = 0; outer < 5; outer++) {
    for (int between = 0; between < 5; between++) {
      begin(test_format(ONE "'blend': '%s'", blends[outer]));
      play_at(0, 0);
      play_other(test_format(ONE "'blend': '%s'", blends[between]), 0, 1);
      play_at(0, 2);
      assert_int_equal(build(), outer == between && outer < 3 ? 2 : 3);
    }
  }
}

TEST(what_is_elsewhere_on_the_screen_is_no_obstacle) {
  const struct {
    const char *keys;
    size_t batches;
  } between[] = {{ONE "'size': 1", 2},
                 {ONE "'size': 10", 3},
                 {ONE "'size': 1, 'pivot': [5, 0]", 3},
                 {ONE "'size': 1, 'velocity': [10, 0, 0], 'stretch': 1", 3},
                 {ONE "'size': 1, 'distortion': 40", 3},
                 {ONE "'size': 0.1, 'beam': {'to': [-5, 0, 0]}", 3},
                 {ONE "'size': 0.1, 'beam': {'to': [-2, 0, 0]}", 2}};
  for (size_t i = 0; i < MOTE_COUNT_OF(between); i++) {
    begin(ONE "'size': 1");
    play_at(0, 0);
    play_other(between[i].keys, 5, 1);
    play_at(0, 2);
    assert_int_equal(build(), between[i].batches);
    camera.cull = false;
    assert_int_equal(build(), 3);
  }
}

TEST(haze_that_overlaps_bends_the_haze_behind_it) {
  begin(ONE "'size': 1, 'distortion': 1");
  play_at(0, 0);
  play_at(6, 1);
  assert_int_equal(build(), 1);
  play_at(0, 2);
  assert_int_equal(build(), 2);
}

TEST(solid_particles_stay_on_their_side_of_the_first_soft_ones) {
  const char *const kinds[] = {ONE "'size': 1, 'blend': 'opaque'", ONE "'size': 1, 'softness': 1"};
  begin(kinds[0]);
  play_at(-6, 0);
  play_other(kinds[1], 0, 1);
  play_at(6, 2);
  assert_int_equal(build(), 3);
  begin(kinds[1]);
  play_at(-6, 0);
  play_other(kinds[0], 0, 1);
  play_at(6, 2);
  assert_int_equal(build(), 2); /* the scene's depth has been copied by then */
}

TEST(effects_share_a_batch_only_if_the_camera_allows_it) {
  begin(ONE "'color': '#ff0000'");
  play_at(0, 0);
  play_other(ONE "'color': '#00ff00'", 0, 1);
  play_other(ONE "'texture': 'builtin:ring'", 0, 2);
  play_other(ONE "'texture': 'builtin:ring', 'lit': 1", 0, 3);
  assert_int_equal(build(), 4);
  camera.merge_emitters = true;
  require(build() == 3 && batch(0)->count == 2);
  assert_ptr_equal(batch(0)->effect, rig.effect);
  assert_int_equal(rig_sprite(0, 1)->color[1], 255);
}

TEST(layers_come_before_depth_and_never_share_a_batch) {
  begin(ONE "'blend': 'additive'");
  mote_instance_def def = mote_default_instance_def();
  def.layer = 2000000000;
  mote_instance_create(rig.world, rig.effect, &def);
  play_at(0, 2);
  mote_instance_set_layer(rig.world, play_at(0, 3), -4);
  play_at(0, 1);
  assert_int_equal(mote_world_replace_effect(rig.world, rig.effect, rig.effect), 4);
  require(build() == 3 && batch(1)->count == 2);
  assert_true(batch(0)->layer == -4 && batch(1)->layer == 0 && batch(2)->layer == MOTE_MAX_LAYER);
  assert_near(rig_sprite(0, 0)->position.z, 3, 0);
  camera.first_layer = -3;
  camera.last_layer = 0;
  require(build() == 1);
  assert_int_equal(batch(0)->count, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_of_a_far_instance_comes_before_a_near_one),
      cmocka_unit_test(instances_of_one_emitter_go_far_to_near_however_they_sort_inside),
      cmocka_unit_test(a_crowd_at_one_depth_takes_a_batch_for_each_emitter),
      cmocka_unit_test(a_replacement_keeps_its_turn_among_effects_at_one_depth),
      cmocka_unit_test(blends_that_commute_merge_past_each_other),
      cmocka_unit_test(what_is_elsewhere_on_the_screen_is_no_obstacle),
      cmocka_unit_test(haze_that_overlaps_bends_the_haze_behind_it),
      cmocka_unit_test(solid_particles_stay_on_their_side_of_the_first_soft_ones),
      cmocka_unit_test(effects_share_a_batch_only_if_the_camera_allows_it),
      cmocka_unit_test(layers_come_before_depth_and_never_share_a_batch),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
