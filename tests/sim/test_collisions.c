#include "sim/rig.h"

#define DROP ONE "'position': [0, 2, 0], 'gravity': [0, -9.8, 0], "
#define FLOOR(keys) "'colliders': [{'type': 'plane', 'space': 'world', " keys "}]"

static double highest_between(double from, double to) {
  double highest = 0;
  rig_run(from - mote_instance_time(rig.world, rig.instance));
  while (mote_instance_time(rig.world, rig.instance) < to) {
    rig_run(1.0 / 60);
    highest = fmax(highest, rig.particles[0].position.y);
  }
  return highest;
}

TEST(a_bounce_rises_to_the_square_of_its_share) {
  rig_play(DROP FLOOR("'bounce': 0.5"));
  assert_near(highest_between(0.7, 1.2), 0.5, 1e-3);
  rig_play(DROP FLOOR("'bounce': 1"));
  assert_near(highest_between(20, 22), 2, 2e-3);
}

TEST(friction_takes_its_share_of_sliding_and_spin) {
  rig_play(DROP "'velocity': [4, 0, 0], 'spin': 100, " FLOOR("'friction': 0.25"));
  rig_run(1);
  double hit = sqrt(4 / 9.8);
  assert_near(rig.particles[0].velocity.x, 3, 1e-4);
  assert_near(rig.particles[0].position.x, 4 * hit + 3 * (1 - hit), 1e-3);
  assert_near(rig.particles[0].angle, 100 * hit + 75 * (1 - hit), 1e-2);
}

TEST(particles_come_to_rest_without_jitter) {
  const char *const colliders[] = {"'type': 'plane'",
                                   "'type': 'box', 'center': [0, -1, 0], 'size': 2",
                                   "'type': 'sphere', 'center': [0, -1, 0], 'radius': 1"};
  for (int i = 0; i < 3; i++) {
    rig_play(test_format(DROP "'colliders': [{%s, 'space': 'world', 'bounce': 0.6, 'margin': 0.1}]",
                         colliders[i]));
    rig_run_at(5, 144);
    float rest = rig.particles[0].position.y;
    assert_near(rest, 0.1, 1e-4);
    for (int frame = 0; frame < 100; frame++) {
      rig_run_at(1.0 / 144, 144);
      assert_near(rig.particles[0].position.y, rest, 1e-6);
      assert_near(rig.particles[0].velocity.y, 0, 1e-6);
    }
  }
}

TEST(a_frictionless_slope_slides_at_g_sine) {
  rig_play(
      ONE
      "'gravity': [0, -10, 0], 'colliders': [{'type': 'plane', 'normal': [3, 4, 0], 'bounce': 0}]");
  rig_run(2);
  assert_vector(rig.particles[0].position, 12 * 0.8, -12 * 0.6, 0, 0.01);
}

TEST(nothing_tunnels_through_a_thin_box_or_a_small_sphere) {
  const char *const colliders[] = {"'type': 'box', 'size': [0.001, 1, 1]",
                                   "'type': 'sphere', 'radius': 0.01"};
  for (int i = 0; i < 2; i++) {
    rig_play(test_format("'bursts': [{'count': 200}], 'velocity': [[300, 900], 0, 0],"
                         "'colliders': [{%s, 'center': [20, 0, 0], 'bounce': 1}]",
                         colliders[i]));
    assert_int_equal(rig_run(0.1), 200);
    for (int k = 0; k < rig.count; k++) {
      assert_near(rig.particles[k].position.x, 40 + 0.1 * rig.particles[k].velocity.x, 0.05);
    }
  }
}

TEST(a_turned_box_reflects_along_its_own_faces) {
  rig_play("'rotation': [0, 0, 45], 'colliders': [{'type': 'box', 'size': [9, 1, 9], 'bounce': 1}],"
           "'emitters': {'a': {" ONE
           "'rotation': [0, 0, -45], 'offset': [0, 3, 0], 'velocity': [0, -5, 0]}}");
  rig_run(1);
  assert_vector(rig.particles[0].velocity, -5, 0, 0, 1e-4);
}

TEST(none_is_drawn_under_the_floor) {
  rig_play("'release_rate': 300, 'position': [0, 0.3, 0], 'variance': 20, 'gravity': [0, -30, "
           "0], " FLOOR("'bounce': 0.7"));
  for (int frame = 0; frame < 200; frame++) {
    for (int i = rig_run_at(1.0 / 144, 144) - 1; i >= 0; i--) {
      assert_true(rig.particles[i].position.y >= -1e-3f);
    }
  }
}

TEST(a_corner_lets_none_through) {
  rig_play("'bursts': [{'count': 300}], 'position': [0, 1, 0], 'variance': 30, 'gravity': [0, "
           "-9.8, 0], 'lifetime': 9,"
           "'colliders': [{'type': 'plane', 'normal': [3, 1, 0], 'space': 'world'}, {'type': "
           "'plane', 'normal': [-3, 1, 0], 'space': 'world'}]");
  for (int i = rig_run(5) - 1; i >= 0; i--) {
    assert_true(rig.particles[i].position.y - 3 * fabsf(rig.particles[i].position.x) > -1e-3f);
  }
}

TEST(a_stuck_particle_lies_still_then_fades_and_dies) {
  double hit = sqrt(4 / 9.8);
  rig_play(DROP "'velocity': [1, 0, 0], 'spin': 50, 'forces': [{'type': 'sway', 'amplitude': [0, "
                "0, 1]}]," FLOOR("'response': 'stick', 'fade': 2"));
  rig_run(1);
  mote_particle landed = rig.particles[0];
  assert_int_equal(rig_run(1), 1);
  assert_vector(rig.particles[0].position, hit, 0, landed.position.z, 1e-4);
  assert_near(rig.particles[0].angle, 50 * hit, 1e-2);
  assert_near(rig.particles[0].color[3], 1 - (2 - hit) / 2, 1e-3);
  assert_int_equal(rig_run(0.6), 1);
  assert_int_equal(rig_run(0.05), 0);
}

static bool wall_at_three(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  (void)user;
  *hit = (mote_hit){(3 - from.x) / (to.x - from.x), {-1, 0, 0}};
  return from.x <= 3 && to.x > 3;
}

TEST(the_host_is_asked_for_its_surfaces) {
  mote_world_def def = mote_default_world_def();
  def.raycast = wall_at_three;
  rig_play_with(ONE "'velocity': [7, 1, 0], 'colliders': [{'type': 'host', 'bounce': 1}]", &def,
                NULL);
  rig_run(1);
  assert_vector(rig.particles[0].position, -1, 1, 0, 1e-3);
}

TEST(what_carries_a_particle_goes_on_along_the_floor) {
  rig_play(DROP "'velocity_over_life': [2, 0, 0], " FLOOR("'bounce': 0"));
  rig_run(3);
  assert_vector(rig.particles[0].position, 6, 0, 0, 1e-3);
  rig_play(ONE "'position': [0, 1, 0], 'velocity_over_life': [1, -2, 0], " FLOOR("'bounce': 0"));
  rig_run(3);
  assert_vector(rig.particles[0].position, 3, 0, 0, 1e-3);
  rig_play(DROP "'offset': [1, 0, 0], 'forces': [{'type': 'orbit'}], " FLOOR("'bounce': 0"));
  rig_run(3);
  assert_vector(rig.particles[0].position, 0, 0, 1, 1e-3);
}

TEST(a_hit_reports_the_velocity_that_is_seen) {
  mote_instance_def def = mote_default_instance_def();
  def.event_mask = MOTE_EVENT_COLLISION;
  rig_play_with(ONE "'position': [0, 1, 0], 'velocity': [4, 0, 0], 'speed_over_life': 0.5,"
                    "'velocity_over_life': [0, -6, 0], " FLOOR("'response': 'stick'"),
                NULL, &def);
  rig_run(1);
  const mote_event *hit = mote_world_poll_event(rig.world);
  require(hit);
  assert_vector(hit->velocity, 2, -3, 0, 1e-3);
  assert_vector(rig.particles[0].position, 2.0 / 3, 0, 0, 1e-3);
  assert_null(mote_world_poll_event(rig.world));
}

TEST(a_slide_is_smooth_between_steps) {
  rig_play("'step_rate': 15, " DROP "'velocity': [1, 0, 0], " FLOOR("'bounce': 0"));
  rig_run(2);
  for (int frame = 0; frame < 20; frame++) {
    float before = rig.particles[0].position.x;
    rig_run(1.0 / 60);
    assert_vector(rig.particles[0].position, before + 1.0 / 60, 0, 0, 1e-4);
  }
}

static bool floor_at_zero(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  (void)user;
  *hit = (mote_hit){from.y / (from.y - to.y), {0, 1, 0}};
  return from.y >= 0 && to.y < 0;
}

TEST(a_slide_on_the_hosts_floor_keeps_its_margin_and_its_pace) {
  mote_world_def def = mote_default_world_def();
  def.raycast = floor_at_zero;
  rig_play_with(DROP "'velocity': [3, 0, 0], 'colliders': [{'type': 'host', 'bounce': 0, "
                     "'margin': 0.1}]",
                &def, NULL);
  rig_run(1);
  for (int step = 1; step <= 60; step++) {
    rig_run(1.0 / 60);
    assert_vector(rig.particles[0].position, 3 + step * 0.05, 0.1, 0, 1e-3);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bounce_rises_to_the_square_of_its_share),
      cmocka_unit_test(friction_takes_its_share_of_sliding_and_spin),
      cmocka_unit_test(particles_come_to_rest_without_jitter),
      cmocka_unit_test(a_frictionless_slope_slides_at_g_sine),
      cmocka_unit_test(nothing_tunnels_through_a_thin_box_or_a_small_sphere),
      cmocka_unit_test(a_turned_box_reflects_along_its_own_faces),
      cmocka_unit_test(none_is_drawn_under_the_floor),
      cmocka_unit_test(a_corner_lets_none_through),
      cmocka_unit_test(a_stuck_particle_lies_still_then_fades_and_dies),
      cmocka_unit_test(the_host_is_asked_for_its_surfaces),
      cmocka_unit_test(what_carries_a_particle_goes_on_along_the_floor),
      cmocka_unit_test(a_hit_reports_the_velocity_that_is_seen),
      cmocka_unit_test(a_slide_is_smooth_between_steps),
      cmocka_unit_test(a_slide_on_the_hosts_floor_keeps_its_margin_and_its_pace),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
