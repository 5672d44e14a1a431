/* The clock, seeking, and the host's controls. */
#include "sim/inspect.h"
#include "sim/rig.h"

#define BUSY                                                                                       \
  "'emitters': {'a': {'release_rate': '40 + 30 * sin(time * 50)', 'variance': 2, 'lifetime': [1, " \
  "2],"                                                                                            \
  "'forces': [{'type': 'turbulence'}], 'on_death': [{'emit': 'b', 'count': 2}]},"                  \
  "'b': {'variance': 1, 'delay': 0.2}, 'c': {'release_rate': 33.3, 'variance': 1},"                \
  "'d': {'duration': 0.3, 'loop': true, 'loop_delay': 0.1, 'release_rate': 21, 'variance': 1,"     \
  "'bursts': [{'count': 3, 'every': 0.11}], 'offset': ['index', 0, 0]}}"

TEST(ten_seconds_are_six_hundred_steps_at_any_frame_rate) {
  const float rates[] = {17, 24, 25, 30, 50, 60, 75, 90, 120, 144, 165, 240};
  for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
    rig_play("'release_rate': 60, 'lifetime': 99");
    for (int frame = 0; frame < 10 * (int)rates[i]; frame++) {
      mote_world_update(rig.world, 1 / (double)rates[i]);
    }
    assert_int_equal(rig_stats(NULL).born, 601);
  }
  rig_play("'release_rate': 60, 'lifetime': 99");
  for (int frame = 0; frame < 250; frame++) {
    mote_world_update(rig.world, 1 / 25.0f);
  }
  assert_int_equal(rig_stats(NULL).born, 601);
}

TEST(a_stall_is_not_caught_up_and_bad_times_are_ignored) {
  rig_play("'release_rate': 100, 'lifetime': 99");
  mote_world_update(rig.world, 3600);
  assert_int_equal(rig_read(NULL), 26);
  uint64_t hash = rig_hash();
  mote_world_update(rig.world, 0);
  mote_world_update(rig.world, -1);
  mote_world_update(rig.world, NAN);
  assert_true(rig_hash() == hash);
  assert_near(mote_instance_time(rig.world, rig.instance), 0.25, 0);
}

TEST(the_picture_moves_evenly_between_steps) {
  rig_play(ONE "'velocity': [1, 0, 0]");
  rig_run_at(1, 144);
  for (int frame = 0; frame < 50; frame++) {
    float before = rig.particles[0].position.x;
    rig_run_at(1.0 / 144, 144);
    assert_near(rig.particles[0].position.x - before, 1.0 / 144, 1e-5);
  }
}

TEST(a_seek_lands_between_steps_before_any_update) {
  rig_play("'release_rate': 1000, 'velocity': [1, 0, 0]");
  mote_instance_seek(rig.world, rig.instance, 1.0055);
  assert_int_equal(rig_read(NULL), 1006);
  assert_near(rig.particles[0].position.x, 1.0055, 1e-5);
}

TEST(a_seek_gives_what_playing_gives) {
  rig_play(BUSY);
  rig_run(150);
  uint64_t played = rig_hash();
  rig_play(BUSY);
  mote_instance_seek(rig.world, rig.instance, 150);
  assert_true(rig_hash() == played);
  assert_true(rig_stats(NULL).born < 3000);
  mote_instance_seek(rig.world, rig.instance, 400);
  mote_instance_seek(rig.world, rig.instance, 20.004);
  mote_instance_seek(rig.world, rig.instance, 150);
  assert_true(rig_hash() == played);
}

TEST(a_forever_emitter_does_not_lengthen_its_neighbours_seek) {
  const char *keys = "'emitters': {'glow': {'bursts': [{'count': 1}], 'lifetime': 'forever'}, "
                     "'flame': {'release_rate': 100, 'variance': 1}}";
  rig_play(keys);
  rig_run(50);
  uint64_t played = rig_hash();
  rig_play(keys);
  mote_instance_seek(rig.world, rig.instance, 50);
  assert_true(rig_hash() == played);
  assert_in_range(rig_stats("flame").born, 200, 220);
}

TEST(a_month_on_nothing_has_lost_precision) {
  const double month = 30 * 86400.0;
  rig_play("'release_rate': 2000, 'lifetime': 0.5, 'offset': ['sin(time * 360)', 0, 0]");
  mote_instance_seek(rig.world, rig.instance, month);
  assert_int_equal(rig_run(1), 1000);
  for (int i = 0; i < rig.count; i++) {
    assert_true(rig.particles[i].id == (uint64_t)(month + 0.5) * 2000 + 1001 + (uint64_t)i);
    assert_near(rig.particles[i].position.x, sin(-2 * MOTE_PI * (999 - i) / 2000), 1e-4);
  }
}

TEST(a_fade_in_does_not_flash_on_its_first_frame) {
  rig_play(ONE "'alpha_over_life': [0, 1], 'size_over_life': [0, 1]");
  assert_int_equal(rig_build(), 1);
  assert_int_equal(rig_sprite(0, 0)->color[3], 0);
  assert_near(rig_sprite(0, 0)->width, 0, 0);
}

TEST(a_particle_briefer_than_a_step_is_drawn) {
  const double rates[] = {20, 60, 144};
  for (int i = 0; i < 3; i++) {
    int seen = 0;
    rig_play(
        "'bursts': [{'time': 0.11, 'count': 1}], 'lifetime': 0.002, 'alpha_over_life': [1, 0]");
    for (int frame = 0; frame < rates[i]; frame++) {
      mote_world_update(rig.world, 1 / rates[i]);
      seen += rig_build() && rig_sprite(0, 0)->color[3] > 100 && rig_sprite(0, 0)->width > 0;
    }
    assert_in_range(seen, 1, 3);
    assert_true(mote_instance_finished(rig.world, rig.instance));
  }
}

TEST(finished_waits_for_children_and_their_trails) {
  rig_play("'emitters': {'a': {'bursts': [{'time': 1, 'count': 1}], 'lifetime': 1, 'on_death': "
           "[{'emit': 'b'}]},"
           "'b': {'delay': 1, 'lifetime': 1, 'trail': {'lifetime': 1}}}");
  assert_near(mote_instance_timing(rig.world, rig.instance).end, 5.05, 0.05);
  for (int tenth = 0; tenth < 50; tenth++) {
    assert_false(mote_instance_finished(rig.world, rig.instance));
    rig_run(0.1);
  }
  rig_run(0.1);
  assert_true(mote_instance_finished(rig.world, rig.instance));
}

TEST(a_lifetime_that_reads_vars_is_still_bounded) {
  rig_play("'bursts': [{'count': 9}], 'vars': {'a': [1, 3], 'b': 'a + 1'}, 'lifetime': '8 / b'");
  assert_near(mote_instance_timing(rig.world, rig.instance).end, 4, 0.05);
}

TEST(play_stop_clear_and_restart_differ) {
  rig_play("'bursts': [{'count': 5}], 'release_rate': 10, 'variance': 1, 'lifetime': 3");
  assert_int_equal(rig_run(0.95), 15);
  uint64_t first = rig_hash();
  mote_instance_stop(rig.world, rig.instance);
  assert_int_equal(rig_run(1), 15);
  mote_instance_play(rig.world, rig.instance);
  assert_int_equal(rig_run(0.5), 25);
  mote_instance_clear(rig.world, rig.instance);
  assert_int_equal(rig_read(NULL), 0);
  assert_int_equal(rig_run(0.5), 5);
  mote_instance_restart(rig.world, rig.instance);
  rig_run(0.95);
  assert_true(rig_hash() == first);
}

TEST(forever_lasts_until_the_effect_stops) {
  rig_play("'bursts': [{'count': 3}], 'lifetime': 'forever'");
  mote_instance_seek(rig.world, rig.instance, 86400);
  assert_int_equal(rig_read(NULL), 3);
  mote_instance_stop(rig.world, rig.instance);
  assert_int_equal(rig_run(0.1), 0);
  assert_true(mote_instance_finished(rig.world, rig.instance));
}

TEST(the_host_bursts_on_demand) {
  rig_play("'release_rate': 0");
  rig_run(1);
  mote_instance_burst(rig.world, rig.instance, 0, 7);
  assert_false(mote_instance_finished(rig.world, rig.instance));
  assert_int_equal(rig_run(0.1), 7);
}

TEST(one_instance_serves_several_impacts_in_a_frame) {
  for (int local = 0; local < 2; local++) {
    rig_play(test_format("'release_rate': 0, 'speed': 2, 'rotation': [0, 90, 0], 'space': '%s'",
                         local ? "local" : "world"));
    mote_instance_teleport(rig.world, rig.instance, mote_transform_at(50, 0, 0));
    assert_near(mote_instance_transform(rig.world, rig.instance).position.x, 50, 0);
    rig_run(1);
    mote_instance_burst_at(rig.world, rig.instance, 0, 1, mote_v3(1, 2, 3), mote_v3(0, 0, 0));
    mote_instance_burst_at(rig.world, rig.instance, 0, 1, mote_v3(4, 5, 6), mote_v3(9, 0, 0));
    assert_int_equal(rig_run(61.0 / 60), 2);
    assert_vector(rig.particles[0].position, 1, 4, 3, 1e-4);
    assert_vector(rig.particles[1].position, 6, 5, 6, 1e-4);
  }
}

TEST(the_step_rate_is_the_files) {
  rig_play("'step_rate': 15, 'release_rate': 150");
  rig_run(3.0 / 60);
  assert_int_equal(rig_stats(NULL).born, 1);
  rig_run(1.0 / 60);
  assert_int_equal(rig_stats(NULL).born, 11);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ten_seconds_are_six_hundred_steps_at_any_frame_rate),
      cmocka_unit_test(a_stall_is_not_caught_up_and_bad_times_are_ignored),
      cmocka_unit_test(the_picture_moves_evenly_between_steps),
      cmocka_unit_test(a_seek_lands_between_steps_before_any_update),
      cmocka_unit_test(a_seek_gives_what_playing_gives),
      cmocka_unit_test(a_forever_emitter_does_not_lengthen_its_neighbours_seek),
      cmocka_unit_test(a_month_on_nothing_has_lost_precision),
      cmocka_unit_test(a_fade_in_does_not_flash_on_its_first_frame),
      cmocka_unit_test(a_particle_briefer_than_a_step_is_drawn),
      cmocka_unit_test(finished_waits_for_children_and_their_trails),
      cmocka_unit_test(a_lifetime_that_reads_vars_is_still_bounded),
      cmocka_unit_test(play_stop_clear_and_restart_differ),
      cmocka_unit_test(forever_lasts_until_the_effect_stops),
      cmocka_unit_test(the_host_bursts_on_demand),
      cmocka_unit_test(one_instance_serves_several_impacts_in_a_frame),
      cmocka_unit_test(the_step_rate_is_the_files),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
