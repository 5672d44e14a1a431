/* The `neighbors` force against a sum over every pair, and what it keeps in a pile-up. */
#include "base/memory.h"
#include "os/pool.h"
#include "sim/rig.h"

#include <stdlib.h>
#include <string.h>

#define STRONG "'separation': 1e6, 'cohesion': 3e5, 'alignment': 1e5"

static mote_vec3 mean_velocity(void) {
  double sum[3] = {0};
  for (int i = 0; i < rig.count; i++) {
    sum[0] += rig.particles[i].velocity.x;
    sum[1] += rig.particles[i].velocity.y;
    sum[2] += rig.particles[i].velocity.z;
  }
  return mote_v3((float)(sum[0] / rig.count), (float)(sum[1] / rig.count),
                 (float)(sum[2] / rig.count));
}

/* The root mean square of the speeds about their mean. */
static double unrest(void) {
  mote_vec3 mean = mean_velocity();
  double sum = 0;
  for (int i = 0; i < rig.count; i++) {
    sum += pow(mote_v3_length(mote_v3_sub(rig.particles[i].velocity, mean)), 2);
  }
  return sqrt(sum / rig.count);
}

static mote_vec3 halfway(const mote_particle *particle) {
  return mote_v3_along(particle->position, particle->velocity, 1.0f / 120);
}

/* The manual's formula, for radius 1, separation 3, cohesion 2 and alignment 0.5, all scaled. */
static mote_vec3 sum_over_all(const mote_particle *all, int count, int i, float scale) {
  mote_vec3 sum = {0, 0, 0};
  for (int j = 0; j < count; j++) {
    mote_vec3 away = mote_v3_sub(halfway(&all[i]), halfway(&all[j]));
    float d = mote_v3_length(away) / scale;
    if (j != i && d < 1) {
      sum = mote_v3_along(sum, away, (1 - d) * (3 * (1 - d) - 2 * d) / d);
      sum = mote_v3_along(sum, mote_v3_sub(all[j].velocity, all[i].velocity), 0.5f * (1 - d));
    }
  }
  return sum;
}

TEST(the_grid_finds_what_a_sum_over_every_pair_does) {
  static const struct {
    const char *keys;
    int count;
    float scale;
  } crowds[] = {
      {"'shape': {'type': 'box', 'size': 1}", 2, 1},
      {"'shape': {'type': 'box', 'size': 1}", 30, 1},
      {"'shape': {'type': 'box', 'size': 4.5}", 1100, 1},
      {"'shape': {'type': 'box', 'size': [300, 0.5, 0.5]}", 600, 1},
      {"'shape': {'type': 'box', 'size': 30}", 600, 1},
      {"'shape': {'type': 'box', 'size': 5}, 'offset': ['index ? 0 : 1e8', 'index ? 0 : -1e7', "
       "'index ? 0 : 1e6']",
       600, 1},
      {"'shape': {'type': 'box', 'size': 4}, 'scale': [-2, 2, 2]", 300, 2},
      {"'shape': {'type': 'box', 'size': 4}, 'scale': 2, 'rotation': [9, 50, 0], 'space': 'local'",
       300, 2},
      {"'shape': {'type': 'disc', 'radius': 5}, 'flat': true, 'rotation': [30, 50, 0]", 300, 1}};
  for (size_t c = 0; c < MOTE_COUNT_OF(crowds); c++) {
    rig_play(test_format("'bursts': [{'count': %d}], 'variance': 1, %s, 'forces': [{'type': "
                         "'neighbors', 'radius': 1, 'separation': 3, 'cohesion': 2, "
                         "'alignment': 0.5}]",
                         crowds[c].count, crowds[c].keys));
    int count = rig_run(0);
    mote_particle *before = calloc((size_t)crowds[c].count, sizeof *before);
    require(before && count == crowds[c].count);
    memcpy(before, rig.particles, (size_t)count * sizeof *before);
    rig_run(1.0 / 60);
    for (int i = 0; i < count; i++) {
      mote_vec3 sum = sum_over_all(before, count, i, crowds[c].scale);
      mote_vec3 gain = mote_v3_sub(rig.particles[i].velocity, before[i].velocity);
      assert_vector(mote_v3_scale(gain, 60), sum.x, sum.y, sum.z, 2e-3);
    }
    free(before);
  }
}

TEST(a_pair_comes_to_rest_where_push_and_pull_balance) {
  static const char *const strengths[] = {"'separation': 30, 'cohesion': 10, 'alignment': 20",
                                          "'separation': 3e6, 'cohesion': 1e6, 'alignment': 1e6"};
  for (int i = 0; i < 4; i++) {
    rig_play(
        test_format("'step_rate': %d, 'bursts': [{'count': 2}], 'lifetime': 9, 'offset': "
                    "['1.3 * index', 0, 0], 'forces': [{'type': 'neighbors', 'radius': 2, %s}]",
                    i & 2 ? 15 : 120, strengths[i & 1]));
    rig_run(5);
    assert_near(rig.particles[0].position.x, -0.1, 1e-3);
    assert_near(rig.particles[1].position.x, 1.4, 1e-3);
  }
}

TEST(two_forces_add_up) {
  rig_play("'bursts': [{'count': 2}], 'offset': ['0.5 * index', 0, 0], 'forces': [{'type': "
           "'neighbors', 'radius': 1, 'separation': 4}, {'type': 'neighbors', 'radius': 2, "
           "'separation': 0, 'cohesion': 16}]");
  rig_run(1.0 / 60);
  assert_near(rig.particles[1].velocity.x * 60, 4 * 0.25 - 16 * 0.75 * 0.25, 1e-4);
}

TEST(momentum_is_kept_in_a_crowd_and_in_a_pile_up) {
  static const char *const crowds[] = {
      "'shape': {'type': 'sphere', 'radius': 2}, 'variance': 2, 'forces': [{'type': 'neighbors', "
      "'cohesion': 3, 'alignment': 2}]",
      "'shape': {'type': 'sphere', 'radius': 0.3}, 'variance': 2, 'forces': [{'type': "
      "'neighbors', " STRONG "}]",
      "'forces': [{'type': 'neighbors'}]"};
  for (size_t c = 0; c < MOTE_COUNT_OF(crowds); c++) {
    rig_play(test_format("'bursts': [{'count': 3000}], 'velocity': [1, 2, 3], %s", crowds[c]));
    rig_run(0);
    mote_vec3 mean = mean_velocity();
    double first = unrest();
    rig_run(0.25);
    assert_vector(mean_velocity(), mean.x, mean.y, mean.z, 1e-5);
    assert_true(fabs(unrest() - first) > 0.1);
  }
}

/* With no bound on the work, the first step here would meet 800 million pairs. */
TEST(a_pile_up_at_one_point_spreads_evenly_and_leaves_none_behind) {
  rig_play("'bursts': [{'count': 40000}], 'forces': [{'type': 'neighbors', 'separation': 50}]");
  rig_run(0.1);
  double spread[3] = {0};
  for (int i = 0; i < rig.count; i++) {
    mote_vec3 p = rig.particles[i].position;
    assert_true(mote_v3_length(p) > 0);
    spread[0] += p.x * p.x;
    spread[1] += p.y * p.y;
    spread[2] += p.z * p.z;
  }
  assert_near(sqrt(spread[0] / spread[1]), 1, 0.2);
  assert_near(sqrt(spread[0] / spread[2]), 1, 0.2);
}

TEST(a_flat_crowd_stays_in_its_plane) {
  rig_play("'flat': true, 'bursts': [{'count': 200}], 'rotation': [0, 45, 0], 'forces': [{'type': "
           "'neighbors', 'separation': 50}]");
  for (int i = rig_run(1) - 1; i >= 0; i--) {
    assert_near(rig.particles[i].position.x + rig.particles[i].position.z, 0, 1e-4);
  }
  assert_true(unrest() > 1);
}

TEST(a_liquid_in_a_tank_settles_level_even_at_strong_settings) {
  static const char *const strengths[] = {"'separation': 150, 'alignment': 20",
                                          "'separation': 1e9, 'alignment': 1e9"};
  for (size_t s = 0; s < MOTE_COUNT_OF(strengths); s++) {
    rig_play(test_format(
        "'bursts': [{'count': 400}], 'lifetime': 99, 'shape': {'type': 'box', 'size': [0.5, 2, 1]},"
        "'offset': [-0.7, 1.1, 0], 'gravity': [0, -9.8, 0], 'forces': [{'type': 'neighbors', "
        "'radius': 0.25, %s}], 'colliders': [{'type': 'plane', 'bounce': 0, 'friction': 0.05},"
        "{'type': 'plane', 'point': [-1, 0, 0], 'normal': [1, 0, 0], 'bounce': 0},"
        "{'type': 'plane', 'point': [1, 0, 0], 'normal': [-1, 0, 0], 'bounce': 0},"
        "{'type': 'plane', 'point': [0, 0, -0.5], 'normal': [0, 0, 1], 'bounce': 0},"
        "{'type': 'plane', 'point': [0, 0, 0.5], 'normal': [0, 0, -1], 'bounce': 0}]",
        strengths[s]));
    rig_run(8);
    float top[2] = {0, 0};
    for (int i = 0; i < rig.count; i++) {
      mote_vec3 p = rig.particles[i].position;
      top[p.x > 0] = mote_maxf(top[p.x > 0], p.y);
    }
    assert_near(unrest(), 0, 0.05);
    assert_true(top[0] > 0.4);
    assert_near(top[0], top[1], 0.15);
  }
}

#define STREAM(rate)                                                                               \
  "'release_rate': " #rate ", 'lifetime': [0.4, 0.6], 'speed': 4, 'spread': 90, 'forces': "        \
  "[{'type': 'neighbors', 'radius': 0.15, 'cohesion': 2, 'alignment': 3}]"

TEST(the_bits_are_the_same_at_any_width_frame_rate_and_thread_count) {
  rig_play(STREAM(30000));
  assert_true(rig_run_at(1.0 / 3, 24) > 9000);
  uint64_t expected = rig_hash();
  mote_pool *pool = mote_pool_create(3);
  for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
    mote_world_def def = mote_default_world_def();
    def.simd = simd;
    mote_pool_attach(pool, &def);
    if (mote_simd_available(simd)) {
      rig_play_with(STREAM(30000), &def, NULL);
      rig_run_at(1.0 / 3, 144);
      assert_int_equal(rig_hash(), expected);
    }
  }
  rig_end(NULL);
  mote_pool_destroy(pool);
}

TEST(a_seek_of_a_minute_equals_play_though_lives_are_short) {
  rig_play(STREAM(60));
  rig_run(60);
  uint64_t played = rig_hash();
  rig_play(STREAM(60));
  mote_instance_seek(rig.world, rig.instance, 60);
  assert_int_equal(rig_hash(), played);
}

TEST(a_steady_frame_allocates_nothing) {
  test_heap heap = {0};
  mote_world_def def = mote_default_world_def();
  def.allocator = test_allocator(&heap);
  rig_play_with(STREAM(2000), &def, NULL);
  rig_run(1.5);
  size_t allocations = heap.allocations;
  rig_run(1.5);
  assert_int_equal(heap.allocations, allocations);
  rig_end(NULL);
  assert_int_equal(heap.live_bytes, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_grid_finds_what_a_sum_over_every_pair_does),
      cmocka_unit_test(a_pair_comes_to_rest_where_push_and_pull_balance),
      cmocka_unit_test(two_forces_add_up),
      cmocka_unit_test(momentum_is_kept_in_a_crowd_and_in_a_pile_up),
      cmocka_unit_test(a_pile_up_at_one_point_spreads_evenly_and_leaves_none_behind),
      cmocka_unit_test(a_flat_crowd_stays_in_its_plane),
      cmocka_unit_test(a_liquid_in_a_tank_settles_level_even_at_strong_settings),
      cmocka_unit_test(the_bits_are_the_same_at_any_width_frame_rate_and_thread_count),
      cmocka_unit_test(a_seek_of_a_minute_equals_play_though_lives_are_short),
      cmocka_unit_test(a_steady_frame_allocates_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
