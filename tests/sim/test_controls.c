/* The host's controls in awkward orders. */
#include "sim/rig.h"

static int count_events(void) {
  int count = 0;
  while (mote_world_poll_event(rig.world)) {
    count++;
  }
  return count;
}

static void reload(void) {
  assert_int_equal(mote_world_replace_effect(rig.world, rig.effect, rig.effect), 1);
}

TEST(each_finish_is_reported_once) {
  mote_instance_def def = mote_default_instance_def();
  def.event_mask = MOTE_EVENT_FINISHED;
  rig_play_with("'bursts': [{'count': 1}], 'lifetime': 0.05", NULL, &def);
  rig_run_at(1, 5);
  assert_int_equal(count_events(), 1);
  mote_instance_play(rig.world, rig.instance);
  rig_run_at(1, 5);
  assert_int_equal(count_events(), 1);
  mote_instance_burst(rig.world, rig.instance, 0, 1);
  rig_run_at(1, 5);
  assert_int_equal(count_events(), 1);
  reload();
  rig_run_at(1, 5);
  assert_int_equal(count_events(), 0);
}

TEST(what_was_stopped_before_it_began_stays_empty_through_a_reload) {
  rig_play("'bursts': [{'count': 5}], 'lifetime': 9");
  mote_instance_stop(rig.world, rig.instance);
  assert_int_equal(rig_run(1), 0);
  reload();
  assert_int_equal(rig_run(1), 0);
}

TEST(a_forever_emitter_does_not_spoil_a_seek_for_its_neighbours) {
  rig_play("'emitters': {'stars': {'bursts': [{'count': 1}], 'lifetime': 'forever'},"
           "'clouds': {'release_rate': 1, 'lifetime': 80}}");
  mote_instance_seek(rig.world, rig.instance, 1000.5);
  assert_int_equal(rig_read("stars"), 1);
  assert_int_equal(rig_read("clouds"), 80);
}

TEST(a_long_seek_keeps_forever_particles_that_come_late) {
  rig_play("'bursts': [{'time': 45, 'count': 7}], 'lifetime': 'forever'");
  mote_instance_seek(rig.world, rig.instance, 3600);
  assert_int_equal(rig_read(NULL), 7);
}

TEST(a_teleport_takes_the_cameras_followers_across_a_cut) {
  rig_play("'follow': 'camera', 'release_rate': 600");
  mote_world_set_viewpoint(rig.world, mote_transform_at(0, 0, 0));
  rig_run_at(0.5, 20);
  mote_world_set_viewpoint(rig.world, mote_transform_at(100, 0, 0));
  mote_instance_teleport(rig.world, rig.instance, mote_transform_at(0, 0, 0));
  assert_int_equal(rig_run_at(0.5, 20), 601);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, k <= 300 ? 0 : 100, 0);
  }
  mote_world_set_viewpoint(rig.world, mote_transform_at(200, 0, 0));
  mote_instance_restart(rig.world, rig.instance);
  for (int k = rig_run_at(0.5, 20) - 1; k >= 0; k--) {
    assert_near(rig.particles[k].position.x, 200, 0);
  }
}

TEST(a_catch_up_of_zero_means_the_default) {
  mote_world_def def = mote_default_world_def();
  def.max_catch_up = 0;
  rig_play_with("", &def, NULL);
  mote_world_update(rig.world, 10);
  assert_near(mote_instance_time(rig.world, rig.instance), 0.25, 0);
}

TEST(the_largest_values_survive_the_longest_seek) {
  rig_play("'density': 1e9, 'emitters': {'a': {'release_rate': 1e9, 'duration': 1000, 'loop': true,"
           "'max_particles': 4, 'start_age': 1e9, 'lifetime': 'forever', 'gravity': [0, -9, 0],"
           "'colliders': [{'type': 'plane'}], 'on_collision': [{'emit': 'b'}]}, 'b': {}}");
  mote_instance_seek(rig.world, rig.instance, 1e8 + 500);
  assert_int_equal(rig_read("a"), 4);
}

/* Each takes another road through the step, or leaves something else behind in the scratch. */
static const char *const mixtures[] = {
    "'emitters': {'a': {'release_rate': 900, 'variance': 3, 'lifetime': [0, 1.5], 'gravity': [0, "
    "-9, 0], 'position': [0, 1, 0], 'colliders': [{'type': 'plane', 'space': 'world'}],"
    "'on_collision': [{'emit': 'b'}], 'on_death': [{'emit': 'b'}]}, 'b': {'variance': 1, "
    "'lifetime': 0.2}}",
    "'position': ['sin(time * 99)', 0, 0], 'emitters': {'a': {'space': 'local', 'variance': 2, "
    "'trail': {}, 'prewarm': 1.3, 'bounds': {'size': 2, 'outside': 'wrap'}, 'while_alive': "
    "[{'emit': 'b', 'rate': '30 + 20 * sin(time * 70)'}]}, 'b': {'space': 'local', 'delay': 0.1, "
    "'lifetime': 0.3}}",
    "'step_rate': 15, 'release_rate': 300, 'duration': 0.37, 'loop': true, 'loop_delay': 0.1,"
    "'size': 'progress', 'start_age': [0, 3], 'variance': 2, 'speed_over_life': [2, 0],"
    "'forces': [{'type': 'orbit'}, {'type': 'sway'}], 'colliders': [{'type': 'box', 'center': [1, "
    "0, 0], 'response': 'stick', 'fade': 0.2}]",
    "'release_rate': 2000, 'max_particles': 600, 'when_full': 'replace_oldest', 'lifetime': [0.1, "
    "1], 'shape': {'type': 'torus'}, 'direction': 'outward', 'speed': 1, 'release_per_meter': 9,"
    "'position': ['time', 0, 0]"};
enum { MIXTURE_COUNT = sizeof mixtures / sizeof *mixtures };

static uint64_t hash_alone(int mixture, double seconds) {
  rig_play(mixtures[mixture]);
  rig_run(seconds);
  return rig_hash();
}

TEST(neighbours_frame_rates_and_drawing_change_nothing) {
  for (int i = 0; i < MIXTURE_COUNT; i++) {
    uint64_t alone = hash_alone(i, 2);
    mote_instance_restart(rig.world, rig.instance);
    for (int other = 0; other < MIXTURE_COUNT; other++) {
      mote_effect *effect = rig_load(mixtures[other]);
      mote_world_play(rig.world, effect, mote_v3(1, 2, 3));
      mote_effect_release(effect);
    }
    for (int frame = 0; frame < 2 * 37; frame++) {
      mote_world_update(rig.world, 1.0 / 37);
      rig_build();
    }
    assert_true(rig_hash() == alone);
  }
}

TEST(seeking_and_reloading_give_what_playing_gives) {
  for (int i = 0; i < MIXTURE_COUNT; i++) {
    uint64_t played = hash_alone(i, 8);
    reload();
    assert_true(rig_hash() == played);
  }
}

TEST(a_reload_keeps_forever_particles_from_a_later_play) {
  rig_play("'bursts': [{'count': 7}], 'lifetime': 'forever'");
  mote_instance_stop(rig.world, rig.instance);
  mote_instance_seek(rig.world, rig.instance, 500);
  mote_instance_play(rig.world, rig.instance);
  mote_instance_seek(rig.world, rig.instance, 600);
  assert_int_equal(rig_read(NULL), 7);
  reload();
  assert_int_equal(rig_read(NULL), 7);
}

TEST(a_stop_ends_forever_particles_even_if_play_follows_at_once) {
  rig_play("'bursts': [{'count': 3}], 'lifetime': 'forever'");
  rig_run(1);
  mote_instance_stop(rig.world, rig.instance);
  mote_instance_play(rig.world, rig.instance);
  assert_int_equal(rig_run(1), 3);
  assert_int_equal(rig.particles[0].id, 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_finish_is_reported_once),
      cmocka_unit_test(what_was_stopped_before_it_began_stays_empty_through_a_reload),
      cmocka_unit_test(a_forever_emitter_does_not_spoil_a_seek_for_its_neighbours),
      cmocka_unit_test(a_long_seek_keeps_forever_particles_that_come_late),
      cmocka_unit_test(a_teleport_takes_the_cameras_followers_across_a_cut),
      cmocka_unit_test(a_catch_up_of_zero_means_the_default),
      cmocka_unit_test(the_largest_values_survive_the_longest_seek),
      cmocka_unit_test(neighbours_frame_rates_and_drawing_change_nothing),
      cmocka_unit_test(seeking_and_reloading_give_what_playing_gives),
      cmocka_unit_test(a_reload_keeps_forever_particles_from_a_later_play),
      cmocka_unit_test(a_stop_ends_forever_particles_even_if_play_follows_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
