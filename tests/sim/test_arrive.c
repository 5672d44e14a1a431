/* The `arrive` force: its curve, and that it is on time. */
#include "base/memory.h"
#include "sim/rig.h"

#define MILLIMETRE 1e-3

/* A target that circles at 18 m/s, as a file writes it and as a formula. */
#define CIRCLING "['3 * cos(344 * time)', 2, '3 * sin(344 * time)']"

static mote_vec3 circling(double time) {
  double angle = 344 * time * MOTE_PI / 180;
  return mote_v3((float)(3 * cos(angle)), 2, (float)(3 * sin(angle)));
}

static double apart(mote_vec3 a, mote_vec3 b) { return mote_v3_length(mote_v3_sub(a, b)); }

static void play_with_deaths(const char *keys) {
  mote_instance_def def = mote_default_instance_def();
  def.event_mask = MOTE_EVENT_DEATH;
  rig_play_with(keys, NULL, &def);
}

TEST(the_path_is_the_gentlest_cubic_at_any_step_rate) {
  for (int rate = 20; rate <= 240; rate += 110) {
    rig_play(test_format("'step_rate': %d, 'bursts': [{'count': 1}], 'lifetime': 2, 'velocity': "
                         "[0, 1, 0], 'forces': [{'type': 'arrive', 'center': [4, 0, 0], "
                         "'from': 0.26}]",
                         rate));
    rig_run_at(0.5, rate);
    assert_vector(rig.particles[0].position, 0, 0.5, 0, 1e-5);
    rig_run_at(1, rate);
    double s = (1.5 - 0.52) / (2 - 0.52);
    double share = 1.5 * s * s - 0.5 * s * s * s;
    double rise = (3 * s - 1.5 * s * s) / (2 - 0.52);
    assert_vector(rig.particles[0].position, 4 * share, 1.5 - 2 * share, 0, 2e-3);
    assert_vector(rig.particles[0].velocity, 4 * rise, 1 - 2 * rise, 0, 5e-3);
  }
}

TEST(deaths_are_on_a_moving_target_whatever_else_acts) {
  static const char *const others[] = {
      "'forces': [", "'gravity': [0, -30, 0], 'drag': [0, 9], 'max_speed': 2, 'forces': [",
      "'space': 'local', 'speed_over_life': [1, 0], 'forces': [{'type': 'orbit'}, ",
      "'start_age': [0, 0.2], 'forces': [{'type': 'turbulence', 'strength': 50}, "};
  static const int rates[] = {15, 37, 60, 240};
  for (size_t i = 0; i < MOTE_COUNT_OF(others) * MOTE_COUNT_OF(rates); i++) {
    play_with_deaths(test_format("'step_rate': %d, 'release_rate': 50, 'duration': 1, 'lifetime': "
                                 "[0.3, 1], 'speed': 8, 'spread': 180, %s{'type': 'arrive', "
                                 "'center': " CIRCLING ", 'from': [0, 0.6]}]",
                                 rates[i % 4], others[i / 4]));
    rig_run(2.5);
    int deaths = 0;
    for (const mote_event *event; (event = mote_world_poll_event(rig.world)) != NULL; deaths++) {
      assert_near(apart(event->position, circling(event->time)), 0, MILLIMETRE);
    }
    assert_int_equal(deaths, rig_stats(NULL).born);
    assert_true(deaths >= 50);
  }
}

TEST(the_target_goes_with_a_moving_scaled_and_mirrored_instance) {
  for (int i = 0; i < 4; i++) {
    bool in_world = i & 2;
    play_with_deaths(
        test_format("'scale': [-1, 0.5, 0.25], 'space': '%s', 'release_rate': 30, 'lifetime': "
                    "[0.3, 0.6], 'speed': 3, 'spread': 180, "
                    "'forces': [{'type': 'arrive', 'center': [1, 2, 3], 'space': '%s'}]",
                    i & 1 ? "local" : "world", in_world ? "world" : "local"));
    for (int frame = 0; frame < 60; frame++) {
      mote_transform place = mote_transform_at((float)(frame + 1) * 0.1f, 0, 0);
      place.scale = 2;
      mote_instance_move(rig.world, rig.instance, place);
      mote_world_update(rig.world, 1.0 / 50);
    }
    int deaths = 0;
    for (const mote_event *event; (event = mote_world_poll_event(rig.world)) != NULL; deaths++) {
      assert_vector(event->position, in_world ? 1 : 5 * event->time - 2, 2, in_world ? 3 : 1.5,
                    MILLIMETRE);
    }
    assert_true(deaths > 10);
  }
}

TEST(a_particle_in_the_world_keeps_its_target_when_the_instance_turns_round) {
  play_with_deaths("'params': {'side': {'default': 1}}, 'scale': ['side', 1, 1], 'position': "
                   "[0, 'time', 0], 'bursts': [{'count': 1}], 'lifetime': 1.01, "
                   "'forces': [{'type': 'arrive', 'center': [2, 0, 0]}]");
  rig_run(0.5);
  mote_instance_set_number(rig.world, rig.instance, "side", -1);
  rig_run(1);
  const mote_event *death = mote_world_poll_event(rig.world);
  require(death);
  assert_vector(death->position, 2, 1.01, 0, MILLIMETRE);
}

/* Chasing the target where it is, and not where it will be, would end at many times its speed. */
TEST(a_target_that_a_param_moves_is_met_without_a_whip) {
  play_with_deaths("'params': {'x': {'default': 0}}, 'bursts': [{'count': 1}], 'lifetime': 2, "
                   "'forces': [{'type': 'arrive', 'center': ['x', 0, 0], 'from': 0}]");
  const mote_event *death = NULL;
  float x = 0;
  while (!death && x < 7) {
    x += 3.0f / 60;
    mote_instance_set_number(rig.world, rig.instance, "x", x);
    mote_world_update(rig.world, 1.0 / 60);
    death = mote_world_poll_event(rig.world);
  }
  require(death);
  assert_vector(death->position, x, 0, 0, MILLIMETRE);
  assert_vector(death->velocity, 1.5 * 3, 0, 0, 0.15);
}

TEST(an_early_arrival_brakes_and_stays_or_flies_through) {
  const char *keys = "'bursts': [{'count': 1}], 'lifetime': 4, 'forces': [{'type': 'arrive', "
                     "'center': [6, 0, 0], 'from': 0, 'by': 0.5, 'stay': %s}]";
  rig_play(test_format(keys, "true"));
  rig_run(0.5);
  assert_vector(rig.particles[0].position, 6 * (3.0 / 16 - 2.0 / 64), 0, 0, 1e-3);
  for (int i = 0; i < 2; i++) {
    rig_run(1.5);
    assert_vector(rig.particles[0].position, 6, 0, 0, 1e-5);
    assert_vector(rig.particles[0].velocity, 0, 0, 0, 1e-2);
  }
  rig_play(test_format(keys, "false"));
  rig_run(3);
  assert_vector(rig.particles[0].position, 6 + 1.5 * 6 / 2, 0, 0, 1e-2);

  rig_play("'bursts': [{'count': 9}], 'lifetime': 3, 'gravity': [0, -9, 0], 'speed': 4, 'spread': "
           "90, 'forces': [{'type': 'arrive', 'center': " CIRCLING ", 'by': [0.4, 0.6]}]");
  for (int i = rig_run(2) - 1; i >= 0; i--) {
    assert_near(apart(rig.particles[i].position, circling(2)), 0, MILLIMETRE);
    assert_near(mote_v3_length(rig.particles[i].velocity), 3 * 344 * MOTE_PI / 180, 0.1);
  }
}

TEST(waypoints_are_passed_on_time_between_steps) {
  rig_play("'step_rate': 15, 'bursts': [{'count': 1}], 'lifetime': 2, 'forces': ["
           "{'type': 'arrive', 'center': [1, 2, 0], 'from': 0, 'by': 0.45, 'stay': false},"
           "{'type': 'arrive', 'center': [3, 0, 0], 'from': 0.5, 'by': 0.9}]");
  mote_instance_seek(rig.world, rig.instance, 0.9);
  rig_build();
  assert_vector(rig_sprite(0, 0)->position, 1, 2, 0, MILLIMETRE);
  mote_instance_seek(rig.world, rig.instance, 1.9);
  rig_build();
  assert_vector(rig_sprite(0, 0)->position, 3, 0, 0, MILLIMETRE);
}

TEST(strong_drag_and_gravity_do_not_leave_the_way_to_the_last_moment) {
  rig_play("'bursts': [{'count': 1}], 'lifetime': 1, 'drag': 5, 'gravity': [0, -10, 0], "
           "'forces': [{'type': 'arrive', 'center': [5, 0, 0], 'from': 0}]");
  while (rig_run(1.0 / 60)) {
    assert_true(mote_v3_length(rig.particles[0].velocity) < 2 * 5);
  }
}

TEST(colliders_still_stop_it_and_forever_never_arrives) {
  rig_play("'bursts': [{'count': 1}], 'forces': [{'type': 'arrive', 'center': [0, -5, 0]}], "
           "'colliders': [{'type': 'plane', 'point': [0, -1, 0], 'response': 'stick'}]");
  rig_run(1.95);
  assert_vector(rig.particles[0].position, 0, -1, 0, 1e-3);
  rig_play("'bursts': [{'count': 1}], 'lifetime': 'forever', 'velocity': [1, 0, 0], "
           "'forces': [{'type': 'arrive', 'center': [0, -5, 0], 'from': 0}]");
  rig_run(1);
  assert_vector(rig.particles[0].position, 1, 0, 0, 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_path_is_the_gentlest_cubic_at_any_step_rate),
      cmocka_unit_test(deaths_are_on_a_moving_target_whatever_else_acts),
      cmocka_unit_test(the_target_goes_with_a_moving_scaled_and_mirrored_instance),
      cmocka_unit_test(a_particle_in_the_world_keeps_its_target_when_the_instance_turns_round),
      cmocka_unit_test(a_target_that_a_param_moves_is_met_without_a_whip),
      cmocka_unit_test(an_early_arrival_brakes_and_stays_or_flies_through),
      cmocka_unit_test(waypoints_are_passed_on_time_between_steps),
      cmocka_unit_test(strong_drag_and_gravity_do_not_leave_the_way_to_the_last_moment),
      cmocka_unit_test(colliders_still_stop_it_and_forever_never_arrives),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
