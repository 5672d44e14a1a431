/* Which particles are lights, how bright they are, and that none pops. */
#include "sim/rig.h"

#include <string.h>

enum { MOST = 64 };

static size_t build(void) { return mote_world_build_lights(rig.world, NULL, SIZE_MAX); }

static const mote_light *light(size_t index) {
  const mote_light *found = mote_world_light(rig.world, index);
  require(found);
  return found;
}

TEST(a_light_has_its_particles_place_and_colour_through_life) {
  rig_play("'bursts': [{'count': 1}], 'lifetime': 2, 'velocity': [1, 0, 0], 'scale': 2,"
           "'color': [1, 0.5, 0.25, 0.5], 'intensity': 3, 'alpha_over_life': [1, 0],"
           "'light': {'radius': [[0, 1], [1, 5]], 'intensity': '2 + age'}");
  rig_run(0.5);
  assert_int_equal(build(), 1);
  assert_vector(light(0)->position, 1, 0, 0, 1e-5);
  assert_near(light(0)->radius, 2 * 2, 1e-5);
  assert_near(light(0)->color[1], 0.5, 1e-6);
  assert_near(light(0)->intensity, 2.5 * 3 * 0.5 * 0.75, 1e-5);
  assert_null(mote_world_light(rig.world, 1));
  mote_instance_show_emitter(rig.world, rig.instance, 0, false);
  assert_int_equal(build(), 0);
}

TEST(the_brightest_are_chosen) {
  rig_play("'bursts': [{'count': 7}], 'offset': ['index', 0, 0], 'light': {'max': 3},"
           "'intensity': '2 ^ (index * 3 % 7)'");
  rig_run(1);
  assert_int_equal(build(), 3);
  static const double places[] = {2, 4, 6}, intensities[] = {64, 32, 16};
  for (size_t i = 0; i < 3; i++) {
    assert_near(light(i)->position.x, places[i], 0);
    assert_near(light(i)->intensity, intensities[i], 1e-3);
  }
}

TEST(a_crowd_of_equals_still_gives_most_of_its_light_from_the_first_frame) {
  for (int count = 5; count < 3000; count = count * 3 / 2) {
    rig_play(test_format("'bursts': [{'count': %d}], 'light': true", count));
    assert_int_equal(build(), 4);
    double sum = 0;
    for (size_t i = 0; i < 4; i++) {
      sum += light(i)->intensity;
    }
    assert_near(sum, 3, 1.001);
  }
}

TEST(each_copy_has_lights_of_its_own) {
  rig_play("'emitters': {'bolt': {'bursts': [{'count': 3}], 'velocity': ['index', 1, 0],"
           "  'carry': [{'play': 'lamp'}]}, 'lamp': {" ONE
           "'space': 'local', 'light': {'max': 1}}}");
  rig_run(1);
  assert_int_equal(build(), 3);
  for (size_t i = 0; i < 3; i++) {
    assert_vector(light(i)->position, i, 1, 0, 1e-4);
    assert_int_equal(light(i)->emitter, 1);
    assert_int_equal(light(i)->instance.generation, rig.instance.generation);
    assert_true(light(i)->id != light((i + 1) % 3)->id);
  }
  mote_instance_show_emitter(rig.world, rig.instance, 1, false);
  assert_int_equal(build(), 0);
}

typedef struct frame {
  mote_light lights[MOST];
  size_t count;
} frame;

static frame take_frame(const mote_camera *camera, size_t max) {
  frame taken = {.count = mote_world_build_lights(rig.world, camera, max)};
  require(taken.count <= MOST);
  for (size_t i = 0; i < taken.count; i++) {
    taken.lights[i] = *light(i);
  }
  return taken;
}

/* The most that any light of `a` differs in `b`, where one that is missing is dark. */
static double largest_change(const frame *a, const frame *b) {
  double largest = 0;
  for (size_t i = 0; i < a->count; i++) {
    double other = 0;
    for (size_t k = 0; k < b->count; k++) {
      other += b->lights[k].id == a->lights[i].id ? b->lights[k].intensity : 0;
    }
    largest = fmax(largest, fabs(a->lights[i].intensity - other));
  }
  return largest;
}

/* Switching a light on or off would be a change of about 1. */
TEST(lights_change_hands_gradually_in_any_stream) {
  static const char *const streams[] = {"'release_rate': 6", "'release_rate': 500",
                                        "'release_rate': 40, 'alpha_over_life': [1, 0]",
                                        "'release_rate': 60, 'lifetime': [0.8, 2]"};
  for (size_t s = 0; s < sizeof streams / sizeof *streams; s++) {
    rig_play(test_format("%s, 'prewarm': 2, 'light': true", streams[s]));
    frame before = take_frame(NULL, SIZE_MAX);
    int handovers = 0;
    for (int i = 0; i < 4 * 144; i++) {
      mote_world_update(rig.world, 1.0 / 144);
      frame now = take_frame(NULL, SIZE_MAX);
      assert_int_equal(now.count, 4);
      assert_near(fmax(largest_change(&now, &before), largest_change(&before, &now)), 0, 0.25);
      handovers += now.lights[3].id != before.lights[3].id;
      before = now;
    }
    assert_true(handovers >= 3);
  }
}

TEST(a_seek_gives_the_lights_that_playing_does_and_reading_them_changes_nothing) {
  static const char keys[] = "'release_rate': 90, 'variance': 2, 'alpha_over_life': [0, 1, 0],"
                             "'light': {'intensity': [1, 2]}";
  rig_play(keys);
  for (int i = 0; i < 600; i++) {
    mote_world_update(rig.world, 1.0 / 60);
    build();
  }
  frame played = take_frame(NULL, SIZE_MAX);
  uint64_t hash = rig_hash();
  rig_play(keys);
  mote_instance_seek(rig.world, rig.instance, 10);
  assert_true(hash == rig_hash());
  frame sought = take_frame(NULL, SIZE_MAX);
  assert_int_equal(sought.count, 4);
  assert_near(largest_change(&played, &sought), 0, 0);
}

TEST(a_camera_gets_the_near_lights_in_view_and_none_pops_as_it_passes) {
  rig_play(ONE "'light': {'radius': 2}");
  for (int i = 1; i < 40; i++) {
    mote_world_play(rig.world, rig.effect, mote_v3(0, 0, -3.0f * (float)i));
  }
  assert_int_equal(build(), 40);
  mote_camera camera = mote_default_camera();
  mote_camera_perspective(&camera, 60, 1, 0.1f, 500);
  frame before = {0};
  for (int i = 0; i < 1500; i++) {
    float z = -20 - 0.02f * (float)i;
    mote_camera_look_at(&camera, mote_v3(0, 0, z), mote_v3(0, 0, -500));
    frame now = take_frame(&camera, 4);
    assert_int_equal(now.count, 4);
    for (size_t k = 0; k < now.count; k++) {
      assert_near(now.lights[k].position.z, z - 6, 10);
    }
    if (i > 0) {
      assert_near(fmax(largest_change(&now, &before), largest_change(&before, &now)), 0, 0.3);
    }
    before = now;
  }
}

/* A long seek skips the children's births, so they cannot be told apart by counting them. */
TEST(a_long_seek_gives_an_events_children_the_lights_that_playing_does) {
  static const char keys[] = "'emitters': {'a': {'on_birth': [{'emit': 'b', 'count': [1, 3]}]},"
                             "'b': {'variance': 2, 'light': true}}";
  rig_play(keys);
  rig_run(150);
  frame played = take_frame(NULL, SIZE_MAX);
  rig_play(keys);
  mote_instance_seek(rig.world, rig.instance, 150);
  frame sought = take_frame(NULL, SIZE_MAX);
  assert_int_equal(played.count, 4);
  assert_int_equal(sought.count, 4);
  for (size_t i = 0; i < 4; i++) {
    assert_true(played.lights[i].id == sought.lights[i].id);
    assert_near(played.lights[i].position.x, sought.lights[i].position.x, 0);
    assert_near(played.lights[i].intensity, sought.lights[i].intensity, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_light_has_its_particles_place_and_colour_through_life),
      cmocka_unit_test(the_brightest_are_chosen),
      cmocka_unit_test(a_crowd_of_equals_still_gives_most_of_its_light_from_the_first_frame),
      cmocka_unit_test(each_copy_has_lights_of_its_own),
      cmocka_unit_test(lights_change_hands_gradually_in_any_stream),
      cmocka_unit_test(a_seek_gives_the_lights_that_playing_does_and_reading_them_changes_nothing),
      cmocka_unit_test(a_long_seek_gives_an_events_children_the_lights_that_playing_does),
      cmocka_unit_test(a_camera_gets_the_near_lights_in_view_and_none_pops_as_it_passes),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
