/* Beams, and how textures lie along strips. */
#include "sim/rig.h"

#include "sim/inspect.h"

enum { POINTS = 33 };
#define BOLT "'to': [0, 4, 0], 'points': 33, 'jitter': 0.5"

static mote_vec3 joint_at(size_t index) {
  return mote_v3_mix(rig_vertex(0, 2 * index)->position, rig_vertex(0, 2 * index + 1)->position,
                     0.5f);
}

static float width_at(size_t index) {
  return mote_v3_length(
      mote_v3_sub(rig_vertex(0, 2 * index)->position, rig_vertex(0, 2 * index + 1)->position));
}

static const mote_batch *build(const char *keys, double seconds) {
  rig_play(keys);
  rig_run(seconds);
  require(rig_build() > 0);
  return mote_world_batch(rig.world, 0);
}

typedef struct shape {
  mote_vec3 point[POINTS];
} shape;

static shape shape_now(void) {
  shape made;
  require(rig_build() == 1);
  for (size_t i = 0; i < POINTS; i++) {
    made.point[i] = joint_at(i);
  }
  return made;
}

static float apart(shape a, shape b) {
  float most = 0;
  for (size_t i = 0; i < POINTS; i++) {
    most = mote_maxf(most, mote_v3_length(mote_v3_sub(a.point[i], b.point[i])));
  }
  return most;
}

TEST(a_beam_runs_from_its_particle_along_the_emitters_axes) {
  const mote_batch *batch =
      build(ONE "'rotation': [0, 0, 90], 'scale': 2, 'offset': [1, 0, 0], 'size': 0.2,"
                "'beam': {'from': [0.5, 0, 0], 'to': ['2 * age', 1, 0], 'points': 3}",
            1);
  assert_int_equal(batch->kind, MOTE_BATCH_STRIP);
  assert_int_equal(batch->count, 6);
  assert_vector(joint_at(0), 0, 3, 0, 1e-4);
  assert_vector(joint_at(1), -1, 4.5, 0, 1e-4);
  assert_vector(joint_at(2), -2, 6, 0, 1e-4);
  assert_near(width_at(1), 0.4, 1e-4);
}

TEST(an_upright_beam_has_its_width_across_it_and_stays_upright) {
  build(ONE "'facing': 'upright', 'size': 0.2, 'beam': {'to': [0, 4, 0]}", 0.1);
  assert_near(width_at(0), 0.2, 1e-5);
  assert_near(rig_vertex(0, 0)->position.y, 0, 1e-5);
  build(ONE "'facing': 'upright', 'size': 0.2, 'offset': [0, -3, -5], 'beam': {'to': [4, 0, 0]}",
        0.1);
  assert_near(fabsf(rig_vertex(0, 0)->position.y + 3), 0.1, 1e-5);
}

TEST(a_param_aims_a_beam) {
  build(ONE "'params': {'aim': {'default': [1, 0, 0]}}, 'beam': {'to': 'aim', 'points': 2}", 0.1);
  assert_true(mote_instance_set_param(rig.world, rig.instance, "aim", (float[]){3, 2, 1}, 3));
  rig_run(0.1);
  rig_build();
  assert_vector(joint_at(1), 3, 2, 1, 1e-5);
}

TEST(sag_is_a_parabola_and_the_curves_run_along_it) {
  build(ONE "'color': '#ff8000', 'beam': {'to': [4, 0, 0], 'sag': 1, 'points': 5, 'width': 0.2,"
            "'width_over_length': [1, 3], 'color_over_length': ['#fff', '#000']}",
        0.1);
  assert_vector(joint_at(1), 1, -0.75, 0, 1e-5);
  assert_vector(joint_at(2), 2, -1, 0, 1e-5);
  assert_near(width_at(0), 0.2, 1e-5);
  assert_near(width_at(4), 0.6, 1e-5);
  assert_near(rig_vertex(0, 4)->color[0], 128, 1);
  assert_near(rig_vertex(0, 4)->color[1], 64, 1);
}

TEST(jitter_pins_the_ends_and_strays_exactly_as_far_as_it_says) {
  for (int flat = 0; flat < 2; flat++) {
    rig_play(test_format(ONE "'flat': %s, 'beam': {" BOLT "}", flat ? "true" : "false"));
    for (int frame = 0; frame < 20; frame++) {
      rig_run(0.1);
      shape bolt = shape_now();
      float furthest = 0, deepest = 0;
      for (size_t i = 0; i < POINTS; i++) {
        assert_near(bolt.point[i].y, (double)i / 8, 1e-5);
        furthest = mote_maxf(furthest, hypotf(bolt.point[i].x, bolt.point[i].z));
        deepest = mote_maxf(deepest, fabsf(bolt.point[i].z));
      }
      assert_near(furthest, 0.5, 1e-5);
      assert_int_equal(deepest < 1e-6f, flat);
      assert_vector(bolt.point[0], 0, 0, 0, 1e-6);
      assert_vector(bolt.point[POINTS - 1], 0, 4, 0, 1e-6);
    }
  }
}

/* Over 8 times the distance, a saw changes as much and a smooth wave 8 times as much. */
TEST(jitter_is_rough_at_every_scale) {
  double near = 0, far = 0;
  rig_play(ONE "'beam': {" BOLT "}");
  for (int frame = 0; frame < 100; frame++) {
    rig_run(0.1);
    shape bolt = shape_now();
    for (size_t i = 0; i + 8 < POINTS; i++) {
      near += fabsf(bolt.point[i + 1].x - bolt.point[i].x);
      far += fabsf(bolt.point[i + 8].x - bolt.point[i].x);
    }
  }
  assert_near(far / near, 3.5, 1.5);
}

TEST(jitter_rate_counts_shapes) {
  for (int rate = 0; rate <= 20; rate += 10) {
    build(test_format(ONE "'beam': {" BOLT ", 'jitter_rate': %d}", rate), 1.0 / 60);
    shape before = shape_now();
    int changes = 0;
    for (int frame = 0; frame < 60; frame++) {
      rig_run(1.0 / 60);
      changes += apart(before, shape_now()) > 1e-5f;
      before = shape_now();
    }
    assert_int_equal(changes, rate);
  }
}

/* In the middle of a shape, since a picture may be up to a step behind the clock. */
TEST(a_beam_is_the_same_at_any_frame_rate_and_after_a_seek) {
  const char *keys =
      "'bursts': [{'count': 1}], 'lifetime': 'forever', 'beam': {" BOLT ", 'jitter_rate': 7.3}";
  build(keys, 2);
  shape expected = shape_now();
  const double rates[] = {7, 24, 144};
  for (size_t i = 0; i < 3; i++) {
    rig_play(keys);
    rig_run_at(2, rates[i]);
    assert_near(apart(expected, shape_now()), 0, 1e-5);
  }
  rig_play(keys);
  mote_instance_seek(rig.world, rig.instance, 2);
  assert_near(apart(expected, shape_now()), 0, 1e-5);
}

TEST(a_baked_loop_holds_whole_shapes_and_whole_repeats) {
  rig_play(ONE "'beam': {" BOLT ", 'jitter_rate': 7.3, 'scroll': 2.2}");
  mote_instance_set_cycle(rig.world, rig.instance, 1.5);
  rig_run(0.4);
  shape first = shape_now();
  float v = rig_vertex(0, 0)->v;
  rig_run(0.5);
  assert_true(apart(first, shape_now()) > 0.05f);
  rig_run(1);
  assert_near(apart(first, shape_now()), 0, 1e-5);
  assert_near(rig_vertex(0, 0)->v, v, 1e-5);

  rig_play(ONE "'velocity': [1, 0, 0], 'trail': {'scroll': 2.2}");
  mote_instance_set_cycle(rig.world, rig.instance, 1.5);
  rig_run(0.2);
  rig_build();
  assert_near(rig_vertex(0, 0)->v, -0.4, 1e-5); /* 3 repeats in 1.5 s */
}

TEST(tile_and_scroll_lay_the_texture_in_metres) {
  const char *strips[] = {"'beam': {'to': [3, 0, 0], 'jitter': 0.2",
                          "'velocity': [6, 0, 0], 'trail': {'lifetime': 0.5"};
  for (size_t i = 0; i < 2; i++) {
    const mote_batch *batch =
        build(test_format(ONE "%s, 'tile': 0.5, 'scroll': 0.25}", strips[i]), 1);
    assert_true(batch->material->repeat);
    assert_near(rig_vertex(0, 0)->v, -0.25, 1e-4);
    assert_near(rig_vertex(0, batch->count - 1)->v, 5.75, 1e-4);
    batch = build(test_format(ONE "%s}", strips[i]), 1);
    assert_false(batch->material->repeat);
    assert_near(rig_vertex(0, batch->count - 1)->v, 1, 1e-4);
  }
}

TEST(a_beam_wears_its_own_texture_or_its_emitters) {
  const char *cases[][2] = {
      {"'beam': {}", "builtin:beam"},
      {"'texture': 'builtin:band', 'beam': {}", "builtin:band"},
      {"'texture': 'builtin:band', 'beam': {'texture': 'builtin:heart'}", "builtin:heart"}};
  for (size_t i = 0; i < 3; i++) {
    const mote_batch *batch = build(test_format(ONE "%s", cases[i][0]), 0.1);
    assert_string_equal(batch->material->texture->paths[0], cases[i][1]);
  }
}

TEST(bounds_hold_a_beam_and_little_else) {
  const mote_batch *batch =
      build("'bursts': [{'count': 5}], 'size': 0.1, 'beam': {'from': [-3, [4, 5], 0],"
            "'to': [3, 6, 0], 'jitter': 0.2, 'sag': 2}",
            0.1);
  mote_vec3 low, high, least = rig_vertex(0, 0)->position, most = least;
  assert_true(mote_instance_bounds(rig.world, rig.instance, &low, &high));
  for (size_t i = 0; i < batch->count; i++) {
    least = mote_v3_min(least, rig_vertex(0, i)->position);
    most = mote_v3_max(most, rig_vertex(0, i)->position);
  }
  assert_vector(mote_v3_sub(least, low), 0.3, 0.3, 0.3, 0.3);
  assert_vector(mote_v3_sub(high, most), 0.3, 0.3, 0.3, 0.3);
}

TEST(a_beam_briefer_than_a_frame_is_drawn_once) {
  rig_play("'bursts': [{'time': 0.02, 'count': 1}], 'lifetime': 0.01, 'beam': {}");
  mote_world_update(rig.world, 0.1);
  assert_int_equal(rig_build(), 1);
  mote_world_update(rig.world, 0.1);
  assert_int_equal(rig_build(), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_beam_runs_from_its_particle_along_the_emitters_axes),
      cmocka_unit_test(an_upright_beam_has_its_width_across_it_and_stays_upright),
      cmocka_unit_test(a_param_aims_a_beam),
      cmocka_unit_test(sag_is_a_parabola_and_the_curves_run_along_it),
      cmocka_unit_test(jitter_pins_the_ends_and_strays_exactly_as_far_as_it_says),
      cmocka_unit_test(jitter_is_rough_at_every_scale),
      cmocka_unit_test(jitter_rate_counts_shapes),
      cmocka_unit_test(a_beam_is_the_same_at_any_frame_rate_and_after_a_seek),
      cmocka_unit_test(a_baked_loop_holds_whole_shapes_and_whole_repeats),
      cmocka_unit_test(tile_and_scroll_lay_the_texture_in_metres),
      cmocka_unit_test(a_beam_wears_its_own_texture_or_its_emitters),
      cmocka_unit_test(bounds_hold_a_beam_and_little_else),
      cmocka_unit_test(a_beam_briefer_than_a_frame_is_drawn_once),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
