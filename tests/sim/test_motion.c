/* Movement against closed forms: gravity, drag, wind, frames and over-life motion. */
#include "sim/rig.h"

static double dragged(double velocity, double gravity, double wind, double drag, double t) {
  double terminal = wind + gravity / drag;
  return terminal * t - (velocity - terminal) * expm1(-drag * t) / drag;
}

TEST(without_drag_wind_just_pushes) {
  rig_play(ONE "'velocity': [1, 5, 0], 'gravity': [0, -9.8, 0], 'wind': [0, 0, 2]");
  rig_run(2);
  assert_vector(rig.particles[0].position, 2, 10 - 19.6, 4, 1e-3);
  assert_vector(rig.particles[0].velocity, 1, 5 - 19.6, 4, 1e-3);
}

TEST(a_throw_is_exact_between_steps_too) {
  rig_play(ONE "'velocity': [1, 5, 0], 'gravity': [0, -10, 0]");
  mote_instance_seek(rig.world, rig.instance, 1.234);
  rig_read(NULL);
  assert_vector(rig.particles[0].position, 1.234, 5 * 1.234 - 5 * 1.234 * 1.234, 0, 1e-4);
}

TEST(drag_is_exact_however_slight_or_strong) {
  const double drags[] = {0.0001, 1, 400};
  const char *const paths[] = {"'drag': %g", "'drag': '%g + 0 * rand(0, 1)', 'max_speed': 999",
                               "'drag': %g, 'step_rate': 15"};
  for (int i = 0; i < 9; i++) {
    double drag = drags[i % 3];
    rig_play(test_format(
        "'release_rate': 7, 'lifetime': 9, 'velocity': [1, 5, -3], 'gravity': [0, -9.8, 0],"
        "'wind': [2, 0, 1], %s",
        test_format(paths[i / 3], drag)));
    assert_int_equal(rig_run_at(2, 15), 15);
    for (int k = 0; k < rig.count; k++) {
      double t = 2 - k / 7.0;
      assert_vector(rig.particles[k].position, dragged(1, 0, 2, drag, t),
                    dragged(5, -9.8, 0, drag, t), dragged(-3, 0, 1, drag, t), 1e-3);
    }
  }
}

TEST(max_speed_caps_velocity_and_travel) {
  rig_play(ONE "'velocity': [0, 0, 50], 'gravity': [0, 0, 9], 'max_speed': 2");
  rig_run(2);
  assert_vector(rig.particles[0].position, 0, 0, 4, 1e-4);
  assert_vector(rig.particles[0].velocity, 0, 0, 2, 1e-5);
}

TEST(over_life_motion_does_not_accumulate) {
  rig_play(
      "'bursts': [{'count': 1}], 'lifetime': 2, 'velocity': [4, 0, 0], 'speed_over_life': [1, 0]");
  rig_run(1);
  assert_vector(rig.particles[0].position, 3, 0, 0, 1e-4);
  assert_vector(rig.particles[0].velocity, 2, 0, 0, 1e-3);
  rig_play("'bursts': [{'count': 1}], 'lifetime': 2, 'velocity_over_life': {'x': [0, 4]}, "
           "'offset_over_life': {'y': [0, 6]}");
  rig_run(1);
  assert_vector(rig.particles[0].position, 1, 3, 0, 1e-4);
  assert_vector(rig.particles[0].velocity, 2, 3, 0, 2e-3);
}

TEST(transforms_nest_and_scale_every_length) {
  rig_play("'position': [10, 0, 0], 'rotation': [0, 90, 0], 'scale': 2, 'gravity': [0, -1, 0], "
           "'emitters': {'a': {" ONE "'position': [1, 0, 0], 'scale': 3, 'offset': [0, 0, 1], "
           "'velocity': [1, 0, 0], 'size': 1, 'gravity': [0, -1, 0]}}");
  rig_run(1);
  assert_vector(rig.particles[0].position, 16, -(2 + 6) / 2.0, -2 - 6, 1e-3);
  assert_near(rig.particles[0].width, 6, 1e-5);
}

TEST(rotation_is_about_z_then_x_then_y) {
  rig_play(ONE "'rotation': [90, 90, 90], 'offset': [1, 2, 3]");
  rig_read(NULL);
  assert_vector(rig.particles[0].position, 1, -3, 2, 1e-5);
}

TEST(local_particles_move_with_the_emitter_and_still_fall_down) {
  rig_play(ONE
           "'space': 'local', 'offset': [1, 0, 0], 'gravity': [0, -2, 0], 'rotation': [0, 0, 90]");
  rig_run(1);
  mote_transform place = mote_transform_at(5, 0, 0);
  place.scale = 2;
  mote_instance_teleport(rig.world, rig.instance, place);
  rig_read(NULL);
  assert_vector(rig.particles[0].position, 5, 0, 0, 1e-4);
  assert_vector(rig.particles[0].velocity, 0, -4, 0, 1e-4);
  rig_play(ONE "'space': 'local', 'offset': [1, 0, 0], 'rotation': [0, 'time * 90', 0]");
  mote_instance_seek(rig.world, rig.instance, 1.005);
  rig_read(NULL);
  assert_vector(rig.particles[0].position, cos(1.005 * MOTE_PI / 2), 0, -sin(1.005 * MOTE_PI / 2),
                1e-5);
}

TEST(an_attached_effect_never_trails_its_host) {
  rig_play(ONE "'space': 'local'");
  for (int frame = 1; frame < 20; frame++) {
    mote_instance_move(rig.world, rig.instance, mote_transform_at((float)frame, 0, 0));
    rig_run_at(1.0 / 144, 144);
    assert_near(rig.particles[0].position.x, frame, 1e-5);
  }
}

TEST(an_emitter_follows_the_camera_as_told) {
  const char *const modes[] = {"none", "yaw", "full"};
  const mote_vec3 expected[] = {{7, 0, -2}, {5, 0, 0}, {7 - 1.7320508f, 1, 0}};
  mote_transform camera = mote_transform_at(7, 0, 0);
  camera.rotation = mote_quat_from_euler(30, 90, 0);
  for (int i = 0; i < 3; i++) {
    rig_play(test_format(ONE "'follow': 'camera', 'follow_rotation': '%s', 'position': [0, 0, -2]",
                         modes[i]));
    mote_world_set_viewpoint(rig.world, camera);
    rig_read(NULL);
    assert_vector(rig.particles[0].position, expected[i].x, expected[i].y, expected[i].z, 1e-5);
  }
}

static bool walk(void *user, const char *name, double time, mote_transform *transform) {
  (void)user;
  assert_string_equal(name, "hero");
  *transform = mote_transform_at((float)time * 3, 0, 0);
  return true;
}

TEST(an_emitter_follows_what_the_host_locates) {
  mote_instance_def def = mote_default_instance_def();
  def.locate = walk;
  rig_play_with("'release_rate': 7, 'follow': 'hero', 'stage': {'models': {'hero': {'file': "
                "'builtin:cube'}}}",
                NULL, &def);
  rig_run(1);
  assert_near(rig.particles[4].position.x, 3 * 4 / 7.0, 1e-4);
}

TEST(bounds_kill_wrap_or_respawn) {
  const char *keys =
      ONE "'velocity': [1, 0.9, 0], 'position': [10, 0, 0],"
          "'bounds': {'size': [2, 0.2, 2], 'center': [0.5, 0, 0], 'axes': 'xz', 'outside': '%s'}";
  rig_play(test_format(keys, "die"));
  assert_int_equal(rig_run(1.45), 1);
  assert_int_equal(rig_run(0.1), 0);
  rig_play(test_format(keys, "wrap"));
  assert_int_equal(rig_run(2), 1);
  assert_vector(rig.particles[0].position, 10, 1.8, 0, 1e-3);
  rig_play(test_format(keys, "respawn"));
  assert_int_equal(rig_run(2), 1);
  assert_int_equal(rig.particles[0].id, 1);
  assert_near(rig.particles[0].position.x, 10.5, 0.02);
}

TEST(nothing_degenerate_gives_nan) {
  rig_play("'bursts': [{'count': 9}], 'size': 0, 'speed': 1, 'speed_over_life': 0, 'direction': "
           "['time', 0, 0], 'max_speed': 0,"
           "'facing': 'velocity', 'mesh': 'builtin:cube', 'shape': {'type': 'sphere', 'radius': 0},"
           "'forces': [{'type': 'attractor'}, {'type': 'vortex', 'pull': 1}, {'type': 'radial'},"
           "{'type': 'orbit', 'axis': ['time - time', 0, 0], 'radial_speed': 1}]");
  assert_int_equal(rig_run(1), 9);
  assert_vector(rig.particles[8].position, 0, 0, 0, 0);
  rig_build();
  assert_near(rig_extra(0, 8)->orientation[3], 1, 1e-6);
}

TEST(a_flat_emitter_takes_its_scale_from_x_and_y) {
  rig_play(ONE "'flat': true, 'scale': [2, 2], 'size': 1, 'gravity': [0, -1, 0]");
  rig_run(1);
  assert_near(rig.particles[0].width, 2, 1e-6);
  assert_near(rig.particles[0].velocity.y, -2, 1e-4);
}

TEST(a_newborn_that_joins_a_quiet_block_takes_no_extra_step) {
  /* The first block has a few gaps, and the one after it dies out as the late burst comes. */
  rig_play("'bursts': [{'count': 516}, {'time': 0.5, 'count': 1}], 'velocity': [1, 0, 0],"
           "'lifetime': 'index < 10 ? 0.05 : index >= 496 ? 0.5 : 100'");
  assert_int_equal(rig_run(0.75), 487);
  assert_near(rig.particles[486].age, 0.25, 1e-5);
  assert_near(rig.particles[486].position.x, 0.25, 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(without_drag_wind_just_pushes),
      cmocka_unit_test(a_throw_is_exact_between_steps_too),
      cmocka_unit_test(drag_is_exact_however_slight_or_strong),
      cmocka_unit_test(max_speed_caps_velocity_and_travel),
      cmocka_unit_test(over_life_motion_does_not_accumulate),
      cmocka_unit_test(transforms_nest_and_scale_every_length),
      cmocka_unit_test(rotation_is_about_z_then_x_then_y),
      cmocka_unit_test(local_particles_move_with_the_emitter_and_still_fall_down),
      cmocka_unit_test(an_attached_effect_never_trails_its_host),
      cmocka_unit_test(an_emitter_follows_the_camera_as_told),
      cmocka_unit_test(an_emitter_follows_what_the_host_locates),
      cmocka_unit_test(bounds_kill_wrap_or_respawn),
      cmocka_unit_test(nothing_degenerate_gives_nan),
      cmocka_unit_test(a_flat_emitter_takes_its_scale_from_x_and_y),
      cmocka_unit_test(a_newborn_that_joins_a_quiet_block_takes_no_extra_step),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
