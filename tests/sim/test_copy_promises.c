/* The format's promises, over seeded random effects with copies and events. */
#include "os/pool.h"
#include "sim/rig.h"

#include <stdlib.h>
#include <string.h>

static uint32_t seed;
static bool prewarms = true;

#define ONE_OF(...)                                                                                \
  ((const char *[]){__VA_ARGS__})[test_random(&seed, sizeof((const char *[]){__VA_ARGS__}) /       \
                                                         sizeof(const char *))]

/* Each draw has a statement to itself, since compilers differ in the order of arguments. */
static const char *random_emitter(bool releases) {
  const char *release =
      ONE_OF("'bursts': [{'count': [2, 4]}]", "'release_rate': 17, 'duration': 0.3",
             "'bursts': [{'time': 0.07, 'count': 1, 'every': 0.11, 'times': 3}], 'delay': 0.03",
             "'release_rate': '30 * progress', 'duration': 0.4",
             prewarms ? "'release_rate': 11, 'duration': 0.45, 'prewarm': 0.2" : "'duration': 0.2");
  const char *birth = ONE_OF("'speed': [1, 3], 'spread': 60", "'variance': 2, 'size': '1 + index'",
                             "'shape': {'type': 'sphere', 'even': true}, 'velocity': [0, -3, 0]",
                             "'velocity': ['time', -2, 1], 'color': ['#f00', '#00f']");
  const char *motion =
      ONE_OF("'gravity': [0, -9, 0], 'drag': 1", "'forces': [{'type': 'turbulence'}], 'trail': {}",
             "'space': 'local', 'rotation': [0, '90 * time', 10]", "'position': [1, 0, 0]");
  const char *life = ONE_OF("[0.1, 0.4]", "0.25", "[0.005, 0.2]");
  return test_format("%s%s%s, %s, 'lifetime': %s, 'colliders': [{'type': 'plane', 'point': [0, "
                     "-0.3, 0]}]",
                     releases ? release : "", releases ? ", " : "", birth, motion, life);
}

static const char *random_event(const char *how, const char *target) {
  const char *trigger = *how == 'p'
                            ? ONE_OF("on_birth", "on_death", "on_collision", "while_alive", "carry")
                            : ONE_OF("on_birth", "on_death", "on_collision", "while_alive");
  const char *extra = ONE_OF("'chance': 0.7", "'inherit': {'normal': true, 'velocity': 0.5}",
                             "'inherit': {'color': true}");
  return test_format("'%s': [{'%s': '%s', %s}]", trigger, how, target, extra);
}

/* A group that ends, with events and `depth` levels of copies. */
static const char *random_group(int depth) {
  const char *first = random_emitter(true);
  const char *emits = random_event("emit", "child");
  const char *child = random_emitter(false);
  const char *members = test_format("'first': {%s, %s}, 'child': {%s}", first, emits, child);
  if (depth) {
    const char *second = random_emitter(true);
    const char *plays = random_event("play", "inner");
    members = test_format("%s, 'second': {%s, %s}", members, second, plays);
    const char *inner = random_group(depth - 1);
    members = test_format("%s, 'inner': {%s, 'max_copies': 9999}", members, inner);
  }
  return test_format("%s, 'emitters': {%s}",
                     ONE_OF("'delay': 0.02", "'forces': [{'type': 'turbulence'}]", "'scale': 1.5"),
                     members);
}

static char *random_scene(void) {
  const char *group = random_group(1);
  const char *plays = random_event("play", "g");
  return strdup(test_format("'gravity': [0, -1, 0], 'emitters': {'source': {'release_rate': 4, "
                            "'lifetime': [0.3, 0.6], 'variance': 3, 'colliders': [{'type': "
                            "'plane', 'point': [0, -0.1, 0]}], %s}, 'g': {%s}}",
                            plays, group));
}

typedef struct snapshot {
  mote_particle *particles;
  int count;
} snapshot;

static snapshot take_snapshot(void) {
  rig_read(NULL);
  snapshot taken = {rig.particles, rig.count};
  rig.particles = NULL;
  return taken;
}

/* All from the age to the angle, which are floats. */
static bool same_state(const mote_particle *a, const mote_particle *b) {
  const float *x = &a->age, *y = &b->age;
  size_t count =
      (offsetof(mote_particle, angle) - offsetof(mote_particle, age)) / sizeof(float) + 1;
  for (size_t i = 0; i < count; i++) {
    float first, second;
    memcpy(&first, (const char *)x + i * sizeof first, sizeof first);
    memcpy(&second, (const char *)y + i * sizeof second, sizeof second);
    if (first != second) {
      return false;
    }
  }
  return true;
}

/* The rig's particles are all in the snapshot, in the same order. */
static void assert_among(snapshot all, int emitter_shift) {
  for (int i = 0, at = 0; i < rig.count; i++, at++) {
    while (at < all.count &&
           !(all.particles[at].emitter == rig.particles[i].emitter + emitter_shift &&
             same_state(&all.particles[at], &rig.particles[i]))) {
      at++;
    }
    require(at < all.count);
  }
}

static uint32_t seed_of_first_copy(void) {
  rig_read("g/marker");
  require(rig.count == 1);
  return rig.particles[0].copy;
}

/* An instance can be started only on a step. Between two, a `delay` stands in, though not for a
 * group that prewarms: its clock would wait at 0. */
TEST(a_played_copy_equals_the_group_played_alone_at_that_place_and_instant) {
  int compared = 0;
  for (uint32_t round = 1; round <= 100; round++) {
    bool on_a_step = prewarms = round % 2 == 0;
    seed = round;
    char *group = strdup(test_format("'g': {'emitters': {'marker': {'bursts': [{'count': 1}], "
                                     "'lifetime': 9}, 'all': {%s}}}",
                                     random_group((int)round % 3)));
    mote_instance_def def = mote_default_instance_def();
    def.transform.position = mote_v3((float)test_random(&seed, 9), (float)round / 4, -2);
    def.quality = round % 5 ? 1 : 0.6f;
    double instant = (test_random(&seed, 100) + 1) / (on_a_step ? 60.0 : 240.0);
    double until = ceil(instant * 60 + test_uniform(&seed, 1, 30)) / 60;
    rig_play_with(test_format("'emitters': {'a': {'bursts': [{'count': 1}], 'lifetime': %.17g, "
                              "'on_death': [{'play': 'g'}]}, %s}",
                              instant, group),
                  NULL, &def);
    rig_run(until);
    def.seed = seed_of_first_copy();
    snapshot played = take_snapshot();
    double delay = on_a_step ? 0 : instant;
    rig_play_with(test_format("'delay': %.17g, 'emitters': {%s}", delay, group), NULL, &def);
    assert_int_equal(rig_run(until - instant + delay), played.count);
    assert_among(played, 1);
    compared += played.count;
    free(played.particles);
    free(group);
  }
  assert_true(compared > 1000);
}

TEST(one_hash_holds_across_widths_frame_rates_seeks_and_reloads) {
  for (uint32_t round = 1; round <= 20; round++) {
    seed = 100 + round;
    char *scene = random_scene();
    mote_world_def def = mote_default_world_def();
    def.simd = MOTE_SIMD_SCALAR;
    rig_play_with(scene, &def, NULL);
    rig_run(2);
    uint64_t expected = rig_hash();
    rig_play(scene);
    rig_run_at(2, round % 2 ? 144 : 7);
    assert_true(rig_hash() == expected);
    mote_instance_seek(rig.world, rig.instance, 0.7);
    mote_instance_seek(rig.world, rig.instance, 2);
    assert_true(rig_hash() == expected);
    mote_effect *again = rig_load(scene);
    assert_int_equal(mote_world_replace_effect(rig.world, rig.effect, again), 1);
    mote_effect_release(again);
    assert_true(rig_hash() == expected);
    free(scene);
  }
}

TEST(threads_share_the_blocks_of_a_copy) {
  uint64_t hashes[2];
  for (int i = 0; i < 2; i++) {
    mote_world_def def = mote_default_world_def();
    mote_pool *pool = mote_pool_create(1 + 3 * i);
    mote_pool_attach(pool, &def);
    rig_play_with("'emitters': {'a': {'bursts': [{'count': 2}], 'variance': 3, 'carry': [{'play': "
                  "'b'}]}, 'b': {'release_rate': 1e5, 'forces': [{'type': 'turbulence'}]}}",
                  &def, NULL);
    assert_true(rig_run(0.25) > 50000);
    hashes[i] = rig_hash();
    rig_end(NULL);
    mote_pool_destroy(pool);
  }
  assert_true(hashes[0] == hashes[1]);
}

TEST(a_long_seek_skips_history_and_still_equals_play) {
  for (uint32_t round = 1; round <= 3; round++) {
    seed = 200 + round;
    char *scene = random_scene();
    rig_play(scene);
    rig_run_at(70, 4);
    uint64_t expected = rig_hash(), born = rig_stats(NULL).born;
    assert_true(rig_stats(NULL).copies > 0);
    rig_play(scene);
    mote_instance_seek(rig.world, rig.instance, 70);
    assert_true(rig_hash() == expected);
    mote_instance_seek(rig.world, rig.instance, 1e6);
    assert_true(rig_stats(NULL).born < 2 * born);
    free(scene);
  }
}

TEST(quality_only_thins_and_another_emitter_changes_nothing) {
  int all = 0, kept = 0;
  for (uint32_t round = 1; round <= 30; round++) {
    seed = 300 + round;
    char *scene = random_scene();
    rig_play(scene);
    rig_run(1.5);
    snapshot full = take_snapshot();
    rig_play(scene);
    mote_world_set_quality(rig.world, 0.7f);
    kept += rig_run(1.5);
    all += full.count;
    assert_among(full, 0);
    scene[strlen(scene) - 1] = 0;
    rig_play(test_format("%s, 'more': {'on_birth': [{'play': 'extra'}]}, 'extra': {'duration': 1}}",
                         scene));
    rig_run(1.5);
    rig.count -= (int)(rig_stats("more").live + rig_stats("extra").live);
    assert_int_equal(rig.count, full.count);
    assert_among(full, 0);
    free(full.particles);
    free(scene);
  }
  assert_in_range(kept, all / 5, all * 3 / 4);
}

TEST(a_childs_even_place_and_index_survive_a_seek_and_a_lower_quality) {
  const char *const parents[] = {
      "'on_birth': [{'emit': 'b'}]", "'on_death': [{'emit': 'b', 'count': [1, 3]}]",
      "'while_alive': [{'emit': 'b'}]",
      ("'gravity': [0, -9, 0], 'colliders': [{'type': 'plane', 'point': [0, -0.1, 0]}], "
       "'on_collision': [{'emit': 'b'}]")};
  for (int i = 0; i < 8; i++) {
    const char *keys = test_format("'emitters': {'a': {'lifetime': 1, %s}, 'b': {'shape': {'type': "
                                   "'sphere', 'even': true}, 'size': 'index', 'release_rate': %d}}",
                                   parents[i / 2], i % 2 * 13);
    rig_play(keys);
    rig_run_at(20, 4);
    uint64_t played = rig_hash();
    snapshot full = take_snapshot();
    rig_play(keys);
    mote_instance_seek(rig.world, rig.instance, 20);
    assert_true(rig_hash() == played);
    rig_play(keys);
    mote_world_set_quality(rig.world, 0.5f);
    assert_in_range(rig_run_at(20, 4), full.count / 3, full.count * 2 / 3);
    assert_among(full, 0);
    free(full.particles);
  }
}

TEST(children_count_on_from_their_parents_index) {
  rig_play("'emitters': {'a': {'bursts': [{'count': 4}], 'on_birth': [{'emit': 'b', 'count': 3}]},"
           "'b': {'size': 'index'}}");
  assert_int_equal(rig_read("b"), 12);
  for (int i = 0; i < 12; i++) {
    assert_near(rig.particles[i].width, i, 0);
  }
}

#define BUSY                                                                                       \
  "'sort': 'depth', 'emitters': {'a': {'release_rate': 60, 'lifetime': 0.2, 'variance': 3, "       \
  "'carry': [{'play': 'tail'}], 'on_death': [{'play': 'hit'}]}, 'tail': {'release_rate': 60, "     \
  "'lifetime': 0.1, 'trail': {}}, 'hit': {'emitters': {'x': {'bursts': [{'count': 2}], "           \
  "'lifetime': 0.1, 'on_death': [{'play': 'y'}, {'emit': 'z'}]}, 'y': {'bursts': [{}], "           \
  "'lifetime': 0.001}, 'z': {'lifetime': 0.1}}}}"

TEST(copies_come_and_go_without_allocating) {
  test_heap heap = {0};
  mote_world_def def = mote_default_world_def();
  def.allocator = test_allocator(&heap);
  rig_play_with(BUSY, &def, NULL);
  size_t warm = 0;
  for (int frame = 0; frame < 240; frame++) {
    warm = frame == 120 ? heap.allocations : warm;
    mote_world_update(rig.world, 1.0 / 30);
    rig_build();
  }
  assert_int_equal(heap.allocations, warm);
  assert_true(rig_stats(NULL).copies > 20);
  rig_end(NULL);
  assert_int_equal(heap.live_bytes, 0);
}

TEST(each_allocation_for_copies_can_fail) {
  mote_effect *effect = rig_load(BUSY);
  for (size_t fail_at = 1;; fail_at++) {
    test_heap heap = {.fail_at = fail_at};
    mote_world_def def = mote_default_world_def();
    def.allocator = test_allocator(&heap);
    mote_world *world = mote_world_create(&def);
    if (world) {
      mote_instance instance = mote_instance_create(world, effect, NULL);
      for (int frame = 0; frame < 6; frame++) {
        mote_world_update(world, 0.25);
        mote_world_build_batches(world, NULL);
        if (frame == 1) {
          mote_instance_stop(world, instance);
        }
      }
      assert_true(mote_instance_finished(world, instance));
      mote_world_destroy(world);
    }
    assert_int_equal(heap.live_bytes, 0);
    if (heap.allocations < fail_at) {
      assert_true(fail_at > 50);
      break;
    }
  }
  mote_effect_release(effect);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_played_copy_equals_the_group_played_alone_at_that_place_and_instant),
      cmocka_unit_test(one_hash_holds_across_widths_frame_rates_seeks_and_reloads),
      cmocka_unit_test(threads_share_the_blocks_of_a_copy),
      cmocka_unit_test(a_long_seek_skips_history_and_still_equals_play),
      cmocka_unit_test(quality_only_thins_and_another_emitter_changes_nothing),
      cmocka_unit_test(a_childs_even_place_and_index_survive_a_seek_and_a_lower_quality),
      cmocka_unit_test(children_count_on_from_their_parents_index),
      cmocka_unit_test(copies_come_and_go_without_allocating),
      cmocka_unit_test(each_allocation_for_copies_can_fail),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
