/* What a renderer is given. */
#include "sim/rig.h"

TEST(over_life_values_multiply_or_add_to_the_birth_values) {
  rig_play("'color': [1, 0.5, 1], 'emitters': {'a': {'bursts': [{'count': 1}], 'lifetime': 2, "
           "'size': 2, 'aspect': 3,"
           "'color': [1, 0.8, 0.4, 0.8], 'intensity': 4, 'angle': 10, 'spin': 20, "
           "'size_over_life': [1, 0],"
           "'aspect_over_life': [1, 3], 'alpha_over_life': [1, 0], 'color_over_life': ['#ffffff', "
           "'#00ffff'],"
           "'intensity_over_life': [1, 0], 'angle_over_life': [0, 8], 'additive_over_life': [0, "
           "1], 'erosion_over_life': [0, 0.5]}}");
  rig_run(1);
  assert_int_equal(rig_build(), 1);
  const mote_sprite *sprite = rig_sprite(0, 0);
  assert_near(sprite->width, 1, 1e-6);
  assert_near(sprite->height, 6, 1e-5);
  assert_near(sprite->angle, 34, 1e-4);
  assert_memory_equal(sprite->color, ((uint8_t[]){128, 102, 102, 102}), 4);
  assert_near(rig_extra(0, 0)->intensity, 2, 1e-6);
  assert_near(rig_extra(0, 0)->additive, 0.5, 1e-6);
  assert_near(rig_extra(0, 0)->erosion, 0.25, 1e-6);
}

/* An aspect that merely looks as if it changed takes the emitter off the one-loop path. */
TEST(the_shortcut_for_plain_emitters_draws_the_same) {
  const char *const looks[] = {
      "'size_over_life': [1, 0.25], 'color_over_life': ['#ffff80ff', '#ff6600cc', '#33000000']",
      "'size': [1, 2], 'spin': [0, 90], 'color': '#80ff40c0', 'alpha_over_life': [[0.1, 0], [0.3, "
      "1], [0.8, 0]], 'texture': 'builtin:snowflake'"};
  static mote_sprite plain[200];
  for (int i = 0; i < 8; i++) {
    rig_play(test_format("'release_rate': 99, 'lifetime': [1, 2], 'variance': 3, 'gravity': [0, "
                         "-9, 0], 'drag': 1, %s, 'aspect_over_life': %s",
                         looks[i / 4], i % 2 ? "'1 + 1e-30 * life'" : "1"));
    mote_instance_seek(rig.world, rig.instance, i & 2 ? 2.004 : 2);
    rig_build();
    for (size_t k = 0; k < mote_world_batch(rig.world, 0)->count; k++) {
      const mote_sprite *sprite = rig_sprite(0, k);
      plain[k] = i % 2 ? plain[k] : *sprite;
      assert_vector(sprite->position, plain[k].position.x, plain[k].position.y, plain[k].position.z,
                    0);
      assert_near(sprite->height, plain[k].height, 1e-5);
      assert_near(sprite->angle, plain[k].angle, 1e-4);
      assert_near(sprite->frame, plain[k].frame, 0);
      for (int c = 0; c < 4; c++) {
        assert_near(sprite->color[c], plain[k].color[c], 1);
      }
    }
  }
}

TEST(snap_holds_between_steps_and_does_not_slow_the_particle) {
  rig_play(ONE "'velocity': [1, -0.3, 0], 'snap': 0.25");
  mote_instance_seek(rig.world, rig.instance, 1.1283);
  rig_build();
  assert_vector(rig_sprite(0, 0)->position, 1.25, -0.25, 0, 0);
}

static float frame_at(const char *flipbook, double time) {
  rig_play(test_format("'bursts': [{'count': 1}], 'lifetime': 2, 'texture': {'file': "
                       "'builtin:soft', 'grid': [8, 6]}, 'flipbook': {%s}",
                       flipbook));
  mote_instance_seek(rig.world, rig.instance, time);
  rig_build();
  return rig_sprite(0, 0)->frame;
}

TEST(a_flipbook_plays_and_never_overruns) {
  assert_near(frame_at("'blend': false, 'loop': false", 0.5), 12, 1e-3);
  assert_near(frame_at("'blend': true, 'loop': false", 1), 23.5, 1e-3);
  assert_near(frame_at("'fps': 30, 'loop': true, 'start': 10, 'frames': 40", 1.5), 15, 1e-3);
  assert_near(frame_at("'fps': 60, 'loop': false", 1.9), 47, 0);
}

TEST(a_sheet_without_a_flipbook_gives_each_particle_one_frame) {
  int seen[4] = {0};
  rig_play("'bursts': [{'count': 400}], 'texture': {'file': 'builtin:soft', 'grid': [2, 2]}");
  rig_build();
  for (size_t i = 0; i < 400; i++) {
    float frame = rig_sprite(0, i)->frame;
    require(frame == 0 || frame == 1 || frame == 2 || frame == 3);
    seen[(int)frame]++;
  }
  for (int frame = 0; frame < 4; frame++) {
    assert_near(seen[frame], 100, 35);
  }
}

static mote_vec3 turned(mote_vec3 v) {
  const float *q = rig_extra(0, 0)->orientation;
  return mote_quat_rotate((mote_quat){q[0], q[1], q[2], q[3]}, v);
}

TEST(orientations_follow_the_emitter_the_spin_or_the_velocity) {
  rig_play(ONE "'facing': 'emitter', 'rotation': [0, 90, 0], 'angle': 90");
  rig_build();
  assert_vector(turned(mote_v3(0, 0, 1)), 1, 0, 0, 1e-5);
  assert_vector(turned(mote_v3(1, 0, 0)), 0, 1, 0, 1e-5);
  rig_play(ONE "'spin_axis': [1, 0, 0], 'spin': 90");
  rig_run(1);
  rig_build();
  assert_vector(turned(mote_v3(0, 1, 0)), 0, 0, 1, 1e-5);
  rig_play(ONE "'mesh': 'builtin:cube', 'facing': 'velocity', 'velocity': [3, 0, 4]");
  rig_build();
  assert_vector(turned(mote_v3(0, 1, 0)), 0.6, 0, 0.8, 1e-5);
  rig_play(ONE "'stretch': 0.1, 'velocity': [3, 0, 0], 'offset_over_life': {'y': '2 * age'}");
  rig_build();
  assert_near(rig_extra(0, 0)->orientation[0], 3, 1e-3);
  assert_near(rig_extra(0, 0)->orientation[1], 2, 1e-3);
}

TEST(alpha_is_sorted_far_to_near_and_ties_keep_their_order) {
  const size_t counts[] = {20, 3000};
  for (int c = 0; c < 2; c++) {
    rig_play(test_format("'bursts': [{'count': %zu}], 'offset': ['index', 0, 'floor(rand(0, 9))'], "
                         "'intensity': 'index / 100'",
                         counts[c]));
    rig_build();
    for (size_t i = 1; i < counts[c]; i++) {
      mote_vec3 a = rig_sprite(0, i - 1)->position;
      mote_vec3 b = rig_sprite(0, i)->position;
      assert_true(a.z < b.z || (a.z == b.z && a.x < b.x));
      assert_near(rig_extra(0, i)->intensity, b.x / 100, 1e-4);
    }
  }
}

TEST(sorting_by_age_ignores_depth) {
  const char *const sorts[] = {"newest_on_top", "oldest_on_top"};
  for (int oldest = 0; oldest < 2; oldest++) {
    rig_play(test_format("'bursts': [{'count': 9}], 'offset': ['index', 0, [0, 5]], 'sort': '%s'",
                         sorts[oldest]));
    rig_build();
    assert_near(rig_sprite(0, 8)->position.x, oldest ? 0 : 8, 0);
  }
}

TEST(instances_merge_unless_another_effect_lies_between) {
  mote_effect *other = rig_load(ONE "'blend': 'additive'");
  rig_play(ONE);
  mote_world_play(rig.world, rig.effect, mote_v3(0, 0, -4));
  mote_world_play(rig.world, rig.effect, mote_v3(0, 0, 1));
  assert_int_equal(rig_build(), 1);
  assert_int_equal(mote_world_batch(rig.world, 0)->count, 3);
  mote_world_play(rig.world, other, mote_v3(0, 0, -2));
  mote_effect_release(other);
  assert_int_equal(rig_build(), 3);
  assert_near(rig_sprite(0, 0)->position.z, -4, 0);
  assert_near(rig_sprite(1, 0)->position.z, -2, 0);
  assert_near(rig_sprite(2, 1)->position.z, 1, 0);
}

static size_t batches_seen_from(float x) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3(x, 0, 10), mote_v3(x, 0, 0));
  mote_camera_perspective(&camera, 90, 1, 0.1f, 100);
  return mote_world_build_batches(rig.world, &camera);
}

TEST(culling_and_bounds_come_from_the_live_particles) {
  mote_vec3 low;
  mote_vec3 high;
  rig_play(ONE "'velocity': [100, 0, 0], 'size': 4");
  rig_run(1);
  uint64_t hash = rig_hash();
  assert_int_equal(batches_seen_from(0), 0);
  assert_int_equal(batches_seen_from(100), 1);
  assert_int_equal(batches_seen_from(111.5f), 1);
  assert_int_equal(batches_seen_from(120), 0);
  assert_true(rig_hash() == hash);
  assert_true(mote_instance_bounds(rig.world, rig.instance, &low, &high));
  assert_near(low.x, 100 - sqrt(8), 1e-3);
  assert_near(high.y, sqrt(8), 1e-3);
  mote_instance_show_emitter(rig.world, rig.instance, 0, false);
  assert_int_equal(batches_seen_from(100), 0);
}

static size_t vertex_count(void) { return mote_world_batch(rig.world, 0)->count; }

/* The longest side of any triangle that has an area. */
static float longest_edge(void) {
  float longest = 0;
  for (size_t i = 2; i < vertex_count(); i++) {
    mote_vec3 a = mote_v3_sub(rig_vertex(0, i - 2)->position, rig_vertex(0, i)->position);
    mote_vec3 b = mote_v3_sub(rig_vertex(0, i - 1)->position, rig_vertex(0, i)->position);
    if (mote_v3_length(mote_v3_cross(a, b)) > 0) {
      longest = mote_maxf(longest, mote_maxf(mote_v3_length(a), mote_v3_length(b)));
    }
  }
  return longest;
}

TEST(a_trail_is_as_long_as_its_lifetime_and_outlives_its_particle) {
  const double lifetimes[] = {0.255, 3};
  for (int i = 0; i < 2; i++) {
    rig_play(test_format(
        "'bursts': [{'count': 1}], 'lifetime': 5, 'velocity': [1, 0, 0], 'color': '#ff0000', "
        "'trail': {'lifetime': %g,"
        "'width': 0.4, 'width_over_length': [1, 0.5], 'color_over_length': ['#ffffff', '#000000']}",
        lifetimes[i]));
    mote_instance_seek(rig.world, rig.instance, 4.004);
    assert_int_equal(rig_build(), 2);
    assert_vector(rig_vertex(0, 0)->position, 4.004, copysign(0.2, rig_vertex(0, 0)->position.y), 0,
                  1e-4);
    const mote_strip_vertex *tail = rig_vertex(0, vertex_count() - 1);
    assert_vector(tail->position, 4.004 - lifetimes[i], copysign(0.1, tail->position.y), 0, 1e-4);
    assert_int_equal(rig_vertex(0, 0)->color[0], 255);
    assert_int_equal(tail->color[0], 0);
    mote_instance_seek(rig.world, rig.instance, 5.1);
    assert_int_equal(rig_build(), 1);
    assert_near(rig_vertex(0, 0)->position.x, 5, 1e-3);
  }
}

TEST(strips_never_join_what_is_unrelated) {
  const char *const effects[] = {
      "'release_rate': 30, 'lifetime': [0.1, 0.4], 'shape': {'type': 'box', 'size': 50}, "
      "'velocity': [1, 0, 0], 'trail': {'lifetime': 0.2}",
      ONE "'space': 'local', 'velocity': [1, 0, 0], 'trail': {'lifetime': 2}",
      ONE "'velocity': [9, 0, 0], 'bounds': {'size': 5, 'outside': 'wrap', 'space': 'world'}, "
          "'trail': {'lifetime': 0.9}",
      "'release_rate': 30, 'velocity': [1, 0, 0], 'ribbon': {}"};
  for (int i = 0; i < 4; i++) {
    rig_play(effects[i]);
    rig_run(1);
    mote_instance_teleport(rig.world, rig.instance, mote_transform_at(0, 40, 0));
    rig_run(0.5);
    rig_build();
    assert_near(longest_edge(), 0.3, 0.29);
  }
}

TEST(a_ribbon_runs_through_its_particles_and_tiles) {
  rig_play("'bursts': [{'count': 5}], 'offset': ['index * 2', 0, 0], 'size': 1, 'ribbon': {'tile': "
           "4, 'scroll': 0.25}");
  rig_run(1);
  assert_int_equal(rig_build(), 1);
  assert_int_equal(vertex_count(), 10);
  for (size_t i = 0; i < 5; i++) {
    assert_near(rig_vertex(0, 2 * i)->position.x, 8 - 2 * (double)i, 1e-5);
    assert_near(fabsf(rig_vertex(0, 2 * i)->position.y - rig_vertex(0, 2 * i + 1)->position.y), 1,
                1e-5);
    assert_near(rig_vertex(0, 2 * i)->v, 0.5 * (double)i - 0.25, 1e-5);
  }
}

TEST(the_material_carries_the_emitters_numbers) {
  rig_play(ONE "'pivot': [0.25, -0.5], 'softness': 1, 'near_fade': 2, 'depth_offset': 3, "
               "'lit': 0.5, 'distortion': 4");
  require(rig_build() == 1);
  const mote_material *material = mote_world_batch(rig.world, 0)->material;
  assert_vector(mote_v3(material->pivot[0], material->pivot[1], material->lit), 0.25, -0.5, 0.5, 0);
  assert_vector(mote_v3(material->softness, material->near_fade, material->depth_offset), 1, 2, 3,
                0);
  assert_near(material->distortion, 4, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(over_life_values_multiply_or_add_to_the_birth_values),
      cmocka_unit_test(the_shortcut_for_plain_emitters_draws_the_same),
      cmocka_unit_test(snap_holds_between_steps_and_does_not_slow_the_particle),
      cmocka_unit_test(a_flipbook_plays_and_never_overruns),
      cmocka_unit_test(a_sheet_without_a_flipbook_gives_each_particle_one_frame),
      cmocka_unit_test(orientations_follow_the_emitter_the_spin_or_the_velocity),
      cmocka_unit_test(alpha_is_sorted_far_to_near_and_ties_keep_their_order),
      cmocka_unit_test(sorting_by_age_ignores_depth),
      cmocka_unit_test(instances_merge_unless_another_effect_lies_between),
      cmocka_unit_test(culling_and_bounds_come_from_the_live_particles),
      cmocka_unit_test(a_trail_is_as_long_as_its_lifetime_and_outlives_its_particle),
      cmocka_unit_test(strips_never_join_what_is_unrelated),
      cmocka_unit_test(a_ribbon_runs_through_its_particles_and_tiles),
      cmocka_unit_test(the_material_carries_the_emitters_numbers),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
