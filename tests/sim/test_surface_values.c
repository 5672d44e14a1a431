/* What the simulation hands to a material's shader, and where it takes shaped meshes to be. */
#include "base/memory.h"
#include "os/pool.h"
#include "sim/rig.h"

#include <string.h>

#define THREE_DAYS (3 * 24 * 3600.0)

static const float *row_of(const mote_batch *batch, size_t item) {
  require(batch && batch->values && item < batch->count);
  size_t width = batch->value_stride / sizeof(float);
  return batch->values + item * width;
}

/* Which of the last item's values is `expected`, but for whole repeats. */
static int find_value(const mote_batch *batch, double expected) {
  for (int i = 0; i < batch->material->shader->value_count; i++) {
    if (fabs(remainder(row_of(batch, batch->count - 1)[i] - expected, 1)) < 2e-5) {
      return i;
    }
  }
  test_stop(test_format("no value is %f", expected), __FILE__, __LINE__);
}

/* The rates are exact as floats, so that the phase after days is known. */
#define MOVING                                                                                     \
  "'texture': {'file': 'builtin:noise', 'scroll': [0.371826171875, 0]},"                           \
  "'material': {'alpha': 'u * fract(1.234619140625 * age)'}"
#define CIRCLING                                                                                   \
  "'step_rate': 15, 'bursts': [{'count': 2}], 'lifetime': 'forever',"                              \
  "'offset': ['1 + index', 0, 0], 'forces': [{'type': 'orbit', 'rate': 90}], "

/* The first batch has a value for the scroll and one for the age, which move evenly between steps.
 * For the first three steps the picture runs at two thirds of the pace, to gain its delay. */
static void expect_smooth(bool has_exact_age) {
  const double rates[] = {-0.371826171875, has_exact_age ? 1.234619140625 : -0.371826171875};
  double time = mote_instance_time(rig.world, rig.instance), before[2] = {0};
  rig_build();
  const int indices[] = {find_value(mote_world_batch(rig.world, 0), rates[0] * time),
                         find_value(mote_world_batch(rig.world, 0), rates[1] * time)};
  for (int frame = 0; frame < 40; frame++) {
    mote_world_update(rig.world, 1.0 / 120);
    rig_build();
    for (int i = 0; i < 2; i++) {
      double now = row_of(mote_world_batch(rig.world, 0), 0)[indices[i]];
      double pace = frame < 21 ? 2.0 / 3 : 1;
      assert_true(frame == 0 || fabs(remainder(now - before[i] - pace * rates[i] / 120, 1)) < 2e-5);
      before[i] = now;
    }
  }
}

TEST(scrolling_and_age_are_as_smooth_after_a_seek_of_three_days) {
  static const char *const surfaces[] = {MOVING, "'mesh': {'type': 'ring'}," MOVING,
                                         "'beam': {}," MOVING, "'trail': {" MOVING "}",
                                         "'ribbon': {}," MOVING};
  for (int i = 0; i < 10; i++) {
    rig_play(test_format(CIRCLING "%s", surfaces[i / 2]));
    mote_instance_seek(rig.world, rig.instance, i % 2 ? THREE_DAYS : 1);
    expect_smooth(i / 2 != 4); /* the manual excepts a ribbon's age */
  }
}

/* A beam has both clocks: it scrolls by the time, and its particle has an age. */
TEST(and_after_playing_for_three_days) {
  mote_world_def def = mote_default_world_def();
  def.max_catch_up = THREE_DAYS;
  rig_play_with(
      "'step_rate': 15, 'bursts': [{'count': 1}], 'lifetime': 'forever', 'beam': {}," MOVING, &def,
      NULL);
  mote_world_update(rig.world, THREE_DAYS);
  assert_near(mote_instance_time(rig.world, rig.instance), THREE_DAYS, 1e-6);
  expect_smooth(true);
}

TEST(a_strips_own_scroll_is_as_smooth) {
  static const char *const strips[] = {"ribbon", "beam", "trail"};
  for (int i = 0; i < 3; i++) {
    rig_play(test_format(CIRCLING "'%s': {'scroll': 0.371826171875}", strips[i]));
    for (int frame = 0; frame < 10; frame++) {
      double time = THREE_DAYS + frame / 120.0;
      mote_instance_seek(rig.world, rig.instance, time);
      rig_build();
      assert_near(remainder(rig_vertex(0, 0)->v + 0.371826171875 * time, 1), 0, 2e-5);
    }
  }
}

TEST(each_of_a_particles_names_reaches_its_surface_and_its_trail) {
  static const struct {
    const char *name;
    double value;
  } names[] = {{"age", 0.5},  {"life", 0.25},     {"time", 1.5},      {"progress", 0.375},
               {"index", 2},  {"burst_index", 2}, {"burst_count", 3}, {"x", 2.5},
               {"y", 2},      {"z", -1},          {"vx", 3},          {"vy", 4},
               {"1 + vz", 1}, {"speed", 5},       {"own", 7},         {"1 + loop_index", 1}};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    const char *material = test_format("'material': {'alpha': 'u * (%s)'}", names[i].name);
    rig_play(test_format("'duration': 4, 'bursts': [{'time': 1, 'count': 3}], 'lifetime': 2,"
                         "'offset': [1, 0, -1], 'direction': [3, 4, 0], 'speed': 5, 'vars':"
                         "{'own': '5 + index'}, 'position': [9, 9, 9], %s, 'trail': {%s}",
                         material, material));
    rig_run(1.5);
    assert_int_equal(rig_build(), 2);
    for (size_t n = 0; n < 2; n++) {
      const mote_batch *batch = mote_world_batch(rig.world, n);
      int last = batch->material->shader->value_count - 1;
      assert_near(row_of(batch, batch->count - 1)[last], names[i].value, 0.01);
    }
  }
}

TEST(a_trail_keeps_its_dead_particles_values_but_its_age_runs_on) {
  rig_play("'bursts': [{'count': 1}], 'lifetime': 0.5, 'speed': 2, 'direction': [1, 0, 0],"
           "'trail': {'lifetime': 1, 'material': {'alpha': 'u * x + v * age'}}");
  assert_int_equal(rig_run(0.8), 0);
  assert_int_equal(rig_build(), 1);
  const float *row = row_of(mote_world_batch(rig.world, 0), 0);
  assert_near(row[2], 1, 1e-3);
  assert_near(row[3], 0.8, 1e-3);
}

TEST(values_stay_with_their_particles_across_blocks_threads_sorts_and_instances) {
  static const char *const sorts[] = {"none", "depth", "oldest_on_top"};
  mote_pool *pool = mote_pool_create(3);
  for (int i = 0; i < 6; i++) {
    mote_world_def def = mote_default_world_def();
    mote_pool_attach(i % 2 ? pool : NULL, &def);
    rig_play_with(test_format("'bursts': [{'count': 40000}], 'max_particles': 40000, 'sort': '%s',"
                              "'lifetime': [0.01, 90], 'vars': {'own': [1, 2]}, 'size': 'own',"
                              "'variance': 3, 'material': {'alpha': 'u * own + v * z + u * age'}",
                              sorts[i / 2]),
                  &def, NULL);
    mote_world_play(rig.world, rig.effect, mote_v3(1, 0, 0));
    mote_world_update(rig.world, 0.1);
    assert_int_equal(rig_build(), 1);
    const mote_batch *batch = mote_world_batch(rig.world, 0);
    assert_true(batch->count > 79000 && batch->count < 80000);
    for (size_t n = 0; n < batch->count; n++) {
      const float *row = row_of(batch, n);
      require(row[0] == rig_sprite(0, n)->width && fabsf(row[2] - 0.1f) < 1e-5f &&
              fabsf(row[1] - rig_sprite(0, n)->position.z) < 1e-5f);
    }
    rig_end(NULL);
  }
  mote_pool_destroy(pool);
}

static size_t batches_seen_at(mote_vec3 point) {
  mote_camera camera = mote_default_camera();
  mote_camera_look_at(&camera, mote_v3_add(point, mote_v3(0, 0, 0.1f)), point);
  mote_camera_orthographic(&camera, 0.1f, 1, 0, 0.2f);
  return mote_world_build_batches(rig.world, &camera);
}

/* `far` is a point of the surface after 10 s, worked out by hand. */
TEST(bounds_and_culling_keep_a_mesh_that_reaches_far_from_its_particle) {
  static const struct {
    const char *keys;
    mote_vec3 far;
    bool has_limit;
  } cases[] = {
      {"'mesh': {'type': 'ring', 'radius': '3 * age'}", {30, 0, 0}, true},
      {"'mesh': {'type': 'tube', 'height': -9}, 'aspect': 3", {0.5f, -27, 0}, true},
      {"'mesh': {'type': 'tube', 'bulge': 'age'}", {10.5f, 0.5f, 0}, true},
      {"'mesh': {'type': 'helix', 'width': 'reach'}, 'pivot': [0, -2]", {0.5f, 22, 0}, true},
      {"'mesh': {'type': 'dome', 'radius': {'keys': [0, 100]}}, 'size': 2", {0, 20, 0}, true},
      {"'mesh': {'type': 'surface', 'z': '(2 * u - 1) ^ 2 * 4 * age'}", {0.5f, 0, 40}, true},
      {"'mesh': {'type': 'surface', 'z': '(u - 1) ^ 3 * 4 * age'}", {-0.5f, 0, -40}, true},
      {"'mesh': {'type': 'surface', 'z': 'sqrt(2 * u - 1) * 4 * age'}", {0.5f, 0, 40}, true},
      {"'mesh': {'type': 'surface', 'z': 'age / (u * u - u + 0.5)'}", {0, 0, 40}, false},
      {"'mesh': 'builtin:sphere', 'material': {'displace': 'age * v'}", {0, -10, 0}, true},
      {"'mesh': {'type': 'dome'}, 'material': {'displace': '9 * base'}", {9.5f, 0, 0}, true},
      {"'mesh': {'type': 'dome'}, 'material': {'displace': '40 * py'}", {0, 20.5f, 0}, false}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    rig_play(test_format(ONE "'params': {'reach': {'default': 1}}, %s%s", cases[i].keys,
                         strstr(cases[i].keys, "'size'") ? "" : ", 'size': 1"));
    mote_instance_set_number(rig.world, rig.instance, "reach", 40);
    mote_instance_seek(rig.world, rig.instance, 10);
    mote_vec3 low, high, far = cases[i].far;
    assert_int_equal(batches_seen_at(far), 1);
    assert_true(mote_instance_bounds(rig.world, rig.instance, &low, &high));
    if (cases[i].has_limit) {
      assert_near(mote_v3_length(mote_v3_sub(mote_v3_max(low, far), far)), 0, 1e-3);
      assert_near(mote_v3_length(mote_v3_sub(mote_v3_max(high, far), high)), 0, 1e-3);
      assert_int_equal(batches_seen_at(mote_v3(200, 0, 0)), 0);
    }
  }
}

#define SHADED "'material': {'alpha': 'u * life + heat * px'}"
#define EVERY_SURFACE                                                                              \
  "'params': {'heat': {'default': 1}}, 'emitters': {"                                              \
  "'sprites': {'release_rate': 900, 'lifetime': 1, 'speed': 1, 'sort': 'depth'," SHADED ","        \
  "'trail': {'lifetime': 0.1," SHADED "}},"                                                        \
  "'rings': {'mesh': {'type': 'ring', 'arc': '360 * life'}, 'lifetime': 1},"                       \
  "'ribbon': {'ribbon': {}, 'speed': 1, 'release_rate': 30, 'lifetime': 1," SHADED "},"            \
  "'beam': {'beam': {'jitter': 0.1}, 'lifetime': 1," SHADED "}}"

TEST(a_steady_frame_allocates_nothing) {
  static test_heap heap;
  mote_world_def def = mote_default_world_def();
  def.allocator = test_allocator(&heap);
  rig_play_with(EVERY_SURFACE, &def, NULL);
  size_t warm = 0;
  for (int frame = 0; frame < 300; frame++) {
    warm = frame == 180 ? heap.allocations : warm;
    mote_instance_set_number(rig.world, rig.instance, "heat", (float)frame);
    mote_world_update(rig.world, 1.0 / 60);
    rig_build();
  }
  assert_int_equal(rig_build(), 5);
  assert_int_equal(heap.allocations, warm);
}

/* Whatever is handed over must be whole: the sanitizers see every float of it read. */
static void read_batches(mote_world *world) {
  for (size_t i = 0, count = mote_world_build_batches(world, NULL); i < count; i++) {
    const mote_batch *batch = mote_world_batch(world, i);
    const mote_shader *shader = batch->material->shader;
    for (int n = 0; n < shader->number_count; n++) {
      require(fabsf(batch->material->numbers[n]) < 1000);
    }
    for (size_t item = 0; item < batch->count; item++) {
      for (int n = 0; n < shader->value_count; n++) {
        require(row_of(batch, item)[n] >= 0 && row_of(batch, item)[n] <= 360);
      }
    }
  }
}

TEST(each_allocation_can_fail) {
  mote_effect *effect = rig_load(EVERY_SURFACE);
  for (size_t fail_at = 1;; fail_at++) {
    test_heap heap = {.fail_at = fail_at};
    mote_world_def def = mote_default_world_def();
    def.allocator = test_allocator(&heap);
    mote_world *world = mote_world_create(&def);
    for (int i = 0; world && i < 2; i++) {
      mote_world_play(world, effect, mote_v3((float)i, 0, 0));
      mote_world_update(world, 0.25);
      read_batches(world);
    }
    mote_world_destroy(world);
    assert_int_equal(heap.live_bytes, 0);
    if (heap.allocations < fail_at) {
      break;
    }
  }
  mote_effect_release(effect);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(scrolling_and_age_are_as_smooth_after_a_seek_of_three_days),
      cmocka_unit_test(and_after_playing_for_three_days),
      cmocka_unit_test(a_strips_own_scroll_is_as_smooth),
      cmocka_unit_test(each_of_a_particles_names_reaches_its_surface_and_its_trail),
      cmocka_unit_test(a_trail_keeps_its_dead_particles_values_but_its_age_runs_on),
      cmocka_unit_test(values_stay_with_their_particles_across_blocks_threads_sorts_and_instances),
      cmocka_unit_test(bounds_and_culling_keep_a_mesh_that_reaches_far_from_its_particle),
      cmocka_unit_test(a_steady_frame_allocates_nothing),
      cmocka_unit_test(each_allocation_can_fail),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
