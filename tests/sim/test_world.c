/* Handles, memory, threads and reloading. */
#include "os/pool.h"
#include "sim/inspect.h"
#include "sim/rig.h"

#include <fenv.h>
#include <string.h>

#define EVERYTHING(rate)                                                                           \
  "'emitters': {'a': {'release_rate': " rate                                                       \
  ", 'lifetime': [0.3, 0.9], 'variance': 4, 'drag': [0, 50],"                                      \
  "'gravity': [0, -9, 0], 'size_over_life': [[0, 0], [1, [1, 2]]], 'spin_axis': 'random', "        \
  "'spin': [0, "                                                                                   \
  "99],"                                                                                           \
  "'shape': {'type': 'mesh', 'file': 'builtin:cube'}, 'forces': [{'type': 'turbulence', "          \
  "'octaves': 2}, {'type': 'orbit'},"                                                              \
  "{'type': 'sway'}, {'type': 'gusts'}], 'colliders': [{'type': 'plane', 'point': [0, -1, 0]}]},"  \
  "'b': {'variance': 2, 'lifetime': 0.4, 'trail': {}, 'on_death': [{'emit': 'c', 'count': 3}]},"   \
  "'c': {'ribbon': {}, 'variance': 1, 'shape': {'type': 'line', 'points': [[0, 0, 0], [1, 0, "     \
  "0]]}}}"

static uint64_t hash_of(mote_simd simd, int threads, double fps) {
  mote_world_def def = mote_default_world_def();
  mote_pool *pool = mote_pool_create(threads);
  def.simd = simd;
  mote_pool_attach(pool, &def);
  rig_play_with(EVERYTHING("20000"), &def, NULL);
  rig_run_at(1, fps);
  uint64_t hash = rig_hash();
  rig_end(NULL);
  mote_pool_destroy(pool);
  return hash;
}

TEST(one_hash_holds_across_widths_frame_rates_and_threads) {
  uint64_t expected = hash_of(MOTE_SIMD_SCALAR, 1, 60);
  for (mote_simd simd = MOTE_SIMD_SSE2; simd <= MOTE_SIMD_NEON; simd++) {
    assert_true(!mote_simd_available(simd) ||
                hash_of(simd, 1, simd == MOTE_SIMD_SSE2 ? 24 : 144) == expected);
  }
  assert_true(hash_of(MOTE_SIMD_BEST, 2, 24) == expected);
  assert_true(hash_of(MOTE_SIMD_BEST, 8, 144) == expected);
}

static uint64_t hash_of_sprites(mote_world *world) {
  uint64_t hash = 0;
  mote_world_build_batches(world, NULL);
  const mote_batch *batch = mote_world_batch(world, 0);
  for (size_t i = 0; i < batch->count * batch->item_stride; i++) {
    hash = hash * 31 + ((const uint8_t *)batch->items)[i];
  }
  return hash;
}

static void play_alone(void *results, int index) {
  mote_world *world = mote_world_create(NULL);
  mote_instance_create(world, rig.effect, NULL);
  for (int frame = 0; frame < 30; frame++) {
    mote_world_update(world, 1.0 / 60);
  }
  ((uint64_t *)results)[index] = hash_of_sprites(world);
  mote_world_destroy(world);
}

TEST(worlds_on_two_threads_share_an_effect_and_nothing_else) {
  uint64_t results[2] = {0};
  mote_world_def def = mote_default_world_def();
  mote_pool *pool = mote_pool_create(2);
  mote_pool_attach(pool, &def);
  rig_play_with(EVERYTHING("25000"), &def, NULL);
  rig_run(0.5);
  mote_pool_run(pool, play_alone, results, 2);
  assert_true(results[0] == hash_of_sprites(rig.world) && results[1] == results[0]);
  rig_end(NULL);
  mote_pool_destroy(pool);
}

TEST(the_hosts_rounding_mode_is_neither_used_nor_changed) {
  uint64_t expected = hash_of(MOTE_SIMD_BEST, 1, 64);
  fesetround(FE_UPWARD);
  uint64_t hash = hash_of(MOTE_SIMD_BEST, 1, 64);
  int mode = fegetround();
  fesetround(FE_TONEAREST);
  assert_true(hash == expected);
  assert_int_equal(mode, FE_UPWARD);
}

TEST(a_steady_frame_allocates_nothing) {
  test_heap heap = {0};
  mote_world_def def = mote_default_world_def();
  def.allocator = test_allocator(&heap);
  rig_play_with(EVERYTHING("3000"), &def, NULL);
  mote_effect *shot = rig_load("'bursts': [{'count': 40}], 'lifetime': [0.1, 0.3]");
  size_t warm = 0;
  for (int frame = 0; frame < 600; frame++) {
    warm = frame == 300 ? heap.allocations : warm;
    mote_world_play(rig.world, shot, mote_v3(0, 0, 0));
    mote_world_update(rig.world, 1.0 / 60);
    rig_build();
  }
  assert_int_equal(heap.allocations, warm);
  assert_in_range(mote_world_instance_count(rig.world), 10, 20);
  mote_effect_release(shot);
  rig_end(NULL);
  assert_int_equal(heap.live_bytes, 0);
}

TEST(each_allocation_can_fail) {
  mote_effect *effect = rig_load(EVERYTHING("1500"));
  for (size_t fail_at = 1;; fail_at++) {
    test_heap heap = {.fail_at = fail_at};
    mote_world_def def = mote_default_world_def();
    mote_instance_def reporting = mote_default_instance_def();
    def.allocator = test_allocator(&heap);
    reporting.event_mask = MOTE_EVENT_DEATH;
    mote_world *world = mote_world_create(&def);
    if (world) {
      mote_instance instance = mote_instance_create(world, effect, &reporting);
      mote_world_update(world, 0.25);
      mote_world_update(world, 0.25);
      mote_world_build_batches(world, NULL);
      mote_instance_timing(world, instance);
      mote_world_destroy(world);
    }
    assert_int_equal(heap.live_bytes, 0);
    if (heap.allocations < fail_at) {
      assert_true(fail_at > 20);
      break;
    }
  }
  mote_effect_release(effect);
}

TEST(the_live_limit_skips_and_counts) {
  rig_play("'emitters': {'a': {'bursts': [{'count': 700}]}, 'b': {'bursts': [{'count': 1e7}]}}");
  mote_world_set_particle_limit(rig.world, 1000);
  assert_int_equal(rig_run(0.1), 1000);
  assert_int_equal(rig_stats(NULL).skipped, 10000700 - 1000);
}

TEST(a_stale_handle_is_harmless) {
  mote_vec3 low;
  mote_vec3 high;
  rig_play("'params': {'a': {'default': 1}}");
  mote_instance handles[] = {rig.instance, {0, 0}, {99, 1}};
  mote_instance_destroy(rig.world, rig.instance);
  rig.instance = mote_instance_create(rig.world, rig.effect, NULL);
  for (int i = 0; i < 3; i++) {
    mote_instance_move(rig.world, handles[i], mote_transform_at(1, 2, 3));
    mote_instance_burst(rig.world, handles[i], 0, 5);
    mote_instance_stop(rig.world, handles[i]);
    mote_instance_seek(rig.world, handles[i], 5);
    mote_instance_destroy(rig.world, handles[i]);
    assert_false(mote_instance_set_number(rig.world, handles[i], "a", 2));
    assert_false(mote_instance_bounds(rig.world, handles[i], &low, &high));
    assert_true(mote_instance_finished(rig.world, handles[i]));
    assert_int_equal(mote_instance_stats(rig.world, handles[i], 0)->born, 0);
  }
  mote_instance_move(rig.world, rig.instance, mote_transform_at(NAN, 0, 0));
  assert_int_equal(rig_run(1), 21);
  assert_vector(rig.particles[20].position, 0, 0, 0, 0);
}

TEST(a_reload_keeps_the_instant_the_draws_and_the_params) {
  const char *keys = "'params': {'lift': {'default': 0, 'max': 3}}, 'variance': 1, 'offset': [0, "
                     "'lift', 0], 'size': %d";
  rig_play(test_format(keys, 1));
  mote_instance_set_number(rig.world, rig.instance, "lift", 9);
  int count = rig_run_at(70.007, 144);
  mote_particle before = rig.particles[7];
  mote_effect *edited = rig_load(test_format(keys, 2));
  assert_int_equal(mote_world_replace_effect(rig.world, rig.effect, edited), 1);
  mote_effect_release(edited);
  assert_int_equal(rig_read(NULL), count);
  assert_vector(rig.particles[7].position, before.position.x, before.position.y, before.position.z,
                0);
  assert_near(rig.particles[7].width, 2, 0);
}

TEST(a_definition_from_an_older_header_gets_the_newer_defaults) {
  mote_instance_def def;
  memset(&def, 0xff, sizeof def);
  mote_instance_def_init(&def, offsetof(mote_instance_def, quality));
  assert_int_equal(def.event_mask, ~0u);
  rig_play_with("", NULL, &def);
  assert_int_equal(rig_run(1), 21);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_hash_holds_across_widths_frame_rates_and_threads),
      cmocka_unit_test(worlds_on_two_threads_share_an_effect_and_nothing_else),
      cmocka_unit_test(the_hosts_rounding_mode_is_neither_used_nor_changed),
      cmocka_unit_test(a_steady_frame_allocates_nothing),
      cmocka_unit_test(each_allocation_can_fail),
      cmocka_unit_test(the_live_limit_skips_and_counts),
      cmocka_unit_test(a_stale_handle_is_harmless),
      cmocka_unit_test(a_reload_keeps_the_instant_the_draws_and_the_params),
      cmocka_unit_test(a_definition_from_an_older_header_gets_the_newer_defaults),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
