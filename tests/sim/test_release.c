/* When particles are born, and how many. */
#include "sim/rig.h"

TEST(an_empty_file_releases_twenty_a_second) {
  rig_play("");
  assert_int_equal(rig_run(5), 40);
}

TEST(particle_k_is_born_at_k_over_the_rate) {
  rig_play("'release_rate': 37, 'lifetime': 9, 'velocity': [0, 3, 0]");
  assert_int_equal(rig_run(2), 75);
  for (int k = 0; k < rig.count; k++) {
    assert_int_equal(rig.particles[k].id, k);
    assert_near(rig.particles[k].age, 2 - k / 37.0, 1e-5);
    assert_near(rig.particles[k].position.y, 3 * (2 - k / 37.0), 1e-4);
  }
}

TEST(a_changing_rate_releases_its_integral) {
  rig_play("'release_rate': '200 * time', 'lifetime': 9");
  assert_near(rig_run(3), 900.5, 0.5);
  rig_play("'release_rate': '400 * progress', 'duration': 2, 'lifetime': 9");
  assert_near(rig_run(3), 400.5, 0.5);
}

TEST(a_rate_that_the_host_changes_dumps_no_backlog) {
  rig_play("'params': {'rate': {'default': 0}}, 'release_rate': 'rate', 'lifetime': 99");
  assert_int_equal(rig_run(10), 0);
  mote_instance_set_number(rig.world, rig.instance, "rate", 100);
  assert_int_equal(rig_run(1), 101);
  mote_instance_set_number(rig.world, rig.instance, "rate", 10);
  assert_int_equal(rig_run(1), 111);
}

TEST(a_burst_at_time_zero_releases_its_count_once) {
  rig_play("'bursts': [{'time': 0, 'count': 17}], 'duration': 0.001");
  assert_int_equal(rig_read(NULL), 17);
  assert_int_equal(rig_run_at(1, 144), 17);
  assert_int_equal(rig_stats(NULL).born, 17);
}

TEST(an_emitter_shorter_than_a_step_releases_its_share) {
  rig_play("'release_rate': 10000, 'duration': 0.005, 'delay': 0.103");
  assert_int_equal(rig_run(1), 50);
  assert_near(rig.particles[49].age, 1 - 0.103 - 0.0049, 1e-5);
}

TEST(bursts_repeat_as_told) {
  rig_play("'bursts': [{'time': 0.25, 'count': 2, 'every': 0.31, 'times': 3}], 'lifetime': 9");
  assert_int_equal(rig_run(3), 6);
  assert_near(rig.particles[5].age, 3 - 0.87, 1e-5);
  rig_play("'bursts': [{'count': 1, 'every': 0.25}], 'duration': 1, 'lifetime': 9");
  assert_int_equal(rig_run(3), 4);
}

TEST(a_burst_draws_its_count_and_its_chance) {
  rig_play("'bursts': [{'count': [2, 6], 'every': 0.001, 'times': 2000, 'chance': 0.25}], "
           "'lifetime': 9");
  assert_near(rig_run(3), 2000, 250);
}

TEST(a_loop_restarts_bursts_and_progress_but_not_delay) {
  rig_play("'delay': 0.5, 'duration': 1, 'loop': true, 'loop_delay': 0.5, 'lifetime': 9,"
           "'bursts': [{'time': 0.25, 'count': 1}], 'offset': ['progress', 'time', 'loop_index']");
  assert_int_equal(rig_run(4), 3);
  for (int i = 0; i < 3; i++) {
    assert_vector(rig.particles[i].position, 0.25, 0.25 + 1.5 * i, i, 1e-5);
  }
  rig_play("'release_rate': 10, 'duration': 1, 'loop': true, 'loop_delay': 1, 'lifetime': 9");
  assert_int_equal(rig_run(5.5), 30);
  assert_near(rig.particles[10].age, 3.5, 1e-5);
}

TEST(a_prewarm_has_run_before_the_first_update) {
  rig_play("'release_rate': 10, 'lifetime': 9, 'prewarm': 2.05");
  assert_int_equal(rig_read(NULL), 21);
  assert_near(rig.particles[0].age, 2.05, 1e-5);
}

TEST(deaths_free_their_slots_before_births_take_them) {
  rig_play("'bursts': [{'count': 5, 'every': 0.05}], 'lifetime': 5, 'max_particles': 500");
  rig_run(5);
  for (int step = 0; step < 600; step++) {
    assert_int_equal(rig_run(1.0 / 60), 500);
  }
  assert_int_equal(rig_stats(NULL).skipped, 0);
}

TEST(a_full_pool_skips_or_replaces) {
  rig_play("'release_rate': 100, 'lifetime': 9, 'max_particles': 30");
  assert_int_equal(rig_run(1), 30);
  assert_int_equal(rig.particles[29].id, 29);
  assert_int_equal(rig_stats(NULL).skipped, 71);
  rig_play(
      "'release_rate': 100, 'lifetime': 9, 'max_particles': 30, 'when_full': 'replace_oldest'");
  assert_int_equal(rig_run(1), 30);
  assert_int_equal(rig.particles[0].id, 71);
  assert_int_equal(rig_stats(NULL).skipped, 0);
}

TEST(absurd_rates_are_counted_and_not_made) {
  rig_play("'release_rate': 1e9, 'max_particles': 10, 'lifetime': 9");
  assert_int_equal(rig_run(1), 10);
  assert_int_equal(rig_stats(NULL).skipped, 1000000001 - 10);
  rig_play("'bursts': [{'count': 1e6, 'every': 1e-7}], 'max_particles': 10, 'when_full': "
           "'replace_oldest'");
  assert_int_equal(rig_run(0.1), 10);
}

TEST(a_floor_tops_the_emitter_up) {
  rig_play("'release_rate': 0, 'min_particles': 12, 'lifetime': [0.2, 0.5], 'duration': 2");
  assert_int_equal(rig_read(NULL), 12);
  assert_int_equal(rig_run(1.5), 12);
  assert_int_equal(rig_run(1.5), 0);
}

static void fly(double fps) {
  for (int frame = 1; frame <= (int)fps; frame++) {
    mote_instance_move(rig.world, rig.instance, mote_transform_at((float)(30 * frame / fps), 0, 0));
    mote_world_update(rig.world, 1 / fps);
  }
  mote_instance_seek(rig.world, rig.instance, 1);
  rig_read(NULL);
}

TEST(a_fast_emitter_spaces_births_alike_at_any_frame_rate) {
  const double rates[] = {15, 60, 144, 240};
  const char *const releases[] = {"'release_rate': 300", "'release_per_meter': 10"};
  for (int i = 0; i < 8; i++) {
    rig_play(releases[i / 4]);
    rig_read(NULL);
    fly(rates[i % 4]);
    assert_near(rig.count, 300.5, 0.5);
    for (int k = 0; k < rig.count; k++) {
      assert_near(rig.particles[k].position.x, k * 0.1, 1e-3);
    }
  }
}

TEST(newborns_inherit_the_emitters_velocity) {
  rig_play("'release_rate': 10, 'inherit_velocity': 0.5");
  rig_read(NULL);
  fly(144);
  assert_vector(rig.particles[5].velocity, 15, 0, 0, 1e-2);
}

TEST(a_teleport_releases_nothing_along_the_way) {
  rig_play("'release_rate': 600, 'release_per_meter': 5, 'inherit_velocity': 1");
  rig_run(0.5);
  mote_instance_teleport(rig.world, rig.instance, mote_transform_at(100, 0, 0));
  assert_int_equal(rig_run(0.5), 601);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, k <= 300 ? 0 : 100, 0);
  }
}

TEST(quality_thins_evenly_and_changes_nothing_else) {
  const char *keys = "'release_rate': 500, 'variance': 2, 'size': [1, 2], 'lifetime': 9";
  static mote_particle all[1001];
  rig_play(keys);
  require(rig_run(2) == 1001);
  for (int i = 0; i < rig.count; i++) {
    all[i] = rig.particles[i];
  }
  rig_play(keys);
  mote_instance_set_quality(rig.world, rig.instance, 0.5f);
  mote_world_set_quality(rig.world, 0.5f);
  assert_near(rig_run(2), 250, 3);
  for (int i = 0; i < rig.count; i++) {
    const mote_particle *same = &all[rig.particles[i].id];
    assert_vector(rig.particles[i].position, same->position.x, same->position.y, same->position.z,
                  0);
    assert_near(rig.particles[i].width, same->width, 0);
    assert_true(i == 0 || rig.particles[i].id - rig.particles[i - 1].id <= 8);
  }
  assert_int_equal(rig_stats(NULL).skipped, 0);
}

TEST(groups_multiply_density_add_delays_and_disable) {
  rig_play("'density': 2, 'delay': 1, 'emitters': {"
           "'inner': {'density': 1.5, 'delay': 0.5, 'emitters': {"
           "  'a': {'bursts': [{'count': 4}], 'release_rate': 10, 'duration': 1, 'lifetime': 9}}},"
           "'off': {'enabled': false, 'emitters': {'b': {}}}}");
  assert_int_equal(rig_run(3), 12 + 30);
  assert_near(rig.particles[0].age, 1.5, 1e-5);
}

TEST(births_read_the_progress_and_loop_of_their_own_instant) {
  rig_play("'release_rate': 400, 'duration': 0.25, 'loop': true, 'lifetime': 9,"
           "'offset': ['progress', 'loop_index', 'loop_rand']");
  assert_int_equal(rig_run(0.6), 241);
  for (int k = 0; k < rig.count; k++) {
    int loop = k / 100;
    assert_vector(rig.particles[k].position, k % 100 / 100.0, loop,
                  rig.particles[100 * loop].position.z, 1e-5);
  }
  assert_true(rig.particles[0].position.z != rig.particles[100].position.z);
  rig_play("'release_rate': 60000, 'duration': 0.1, 'offset': ['progress', 0, 0]");
  assert_int_equal(rig_run(0.2), 6000);
  for (int k = 0; k < rig.count; k++) {
    assert_near(rig.particles[k].position.x, k / 6000.0, 1.0 / 6 / 60);
  }
}

TEST(an_effect_is_not_finished_before_its_last_repeat) {
  rig_play("'bursts': [{'count': 1, 'every': '1 / 11', 'times': 12}], 'lifetime': 0.05");
  while (!mote_instance_finished(rig.world, rig.instance)) {
    rig_run(1.0 / 60);
  }
  assert_int_equal(rig_stats(NULL).born, 12);
}

TEST(a_burst_repeats_however_short_its_interval) {
  rig_play("'bursts': [{'count': 1, 'every': 1e-30, 'times': 5}]");
  assert_int_equal(rig_run(0.1), 5);
}

TEST(an_emitter_that_shrinks_away_does_not_flood_its_path) {
  mote_instance_def def = mote_default_instance_def();
  def.transform.scale = 0;
  rig_play_with("'release_per_meter': 1, 'max_particles': 1000", NULL, &def);
  rig_read(NULL);
  def.transform.position.x = 0.995f;
  mote_instance_move(rig.world, rig.instance, def.transform);
  assert_int_equal(rig_run(0.1), 100);
}

TEST(enabled_switches_the_release_and_spares_the_living) {
  rig_play("'release_rate': 10, 'enabled': 'time < 0.96', 'lifetime': 9");
  assert_int_equal(rig_run(3), 10);
}

TEST(start_age_spends_life_without_moving_the_particle) {
  rig_play("'bursts': [{'count': 1}], 'start_age': 1.5, 'velocity': [1, 0, 0], 'size': 1,"
           "'size_over_life': [0, 1]");
  assert_int_equal(rig_run(0.25), 1);
  assert_near(rig.particles[0].position.x, 0.25, 1e-5);
  assert_near(rig.particles[0].width, 0.875, 1e-5);
  assert_int_equal(rig_run(0.25), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_empty_file_releases_twenty_a_second),
      cmocka_unit_test(particle_k_is_born_at_k_over_the_rate),
      cmocka_unit_test(a_changing_rate_releases_its_integral),
      cmocka_unit_test(a_rate_that_the_host_changes_dumps_no_backlog),
      cmocka_unit_test(a_burst_at_time_zero_releases_its_count_once),
      cmocka_unit_test(an_emitter_shorter_than_a_step_releases_its_share),
      cmocka_unit_test(bursts_repeat_as_told),
      cmocka_unit_test(a_burst_draws_its_count_and_its_chance),
      cmocka_unit_test(a_loop_restarts_bursts_and_progress_but_not_delay),
      cmocka_unit_test(a_prewarm_has_run_before_the_first_update),
      cmocka_unit_test(deaths_free_their_slots_before_births_take_them),
      cmocka_unit_test(a_full_pool_skips_or_replaces),
      cmocka_unit_test(absurd_rates_are_counted_and_not_made),
      cmocka_unit_test(a_floor_tops_the_emitter_up),
      cmocka_unit_test(a_fast_emitter_spaces_births_alike_at_any_frame_rate),
      cmocka_unit_test(newborns_inherit_the_emitters_velocity),
      cmocka_unit_test(a_teleport_releases_nothing_along_the_way),
      cmocka_unit_test(quality_thins_evenly_and_changes_nothing_else),
      cmocka_unit_test(groups_multiply_density_add_delays_and_disable),
      cmocka_unit_test(births_read_the_progress_and_loop_of_their_own_instant),
      cmocka_unit_test(an_effect_is_not_finished_before_its_last_repeat),
      cmocka_unit_test(a_burst_repeats_however_short_its_interval),
      cmocka_unit_test(an_emitter_that_shrinks_away_does_not_flood_its_path),
      cmocka_unit_test(enabled_switches_the_release_and_spares_the_living),
      cmocka_unit_test(start_age_spends_life_without_moving_the_particle),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
