/* Each force against its formula. */
#include "sim/rig.h"

/* The velocity of a particle that starts at rest, after one step, as an acceleration. */
static mote_vec3 acceleration_of(const char *keys) {
  rig_play(test_format(ONE "%s", keys));
  rig_run(1.0 / 60);
  return mote_v3_scale(rig.particles[0].velocity, 60);
}

TEST(an_attractor_pulls_fades_and_swallows) {
  mote_vec3 a = acceleration_of(
      "'forces': [{'type': 'attractor', 'center': [0, 3, 4], 'strength': 10, 'radius': 20}]");
  assert_vector(a, 0, 0.6 * 7.5, 0.8 * 7.5, 1e-4);
  a = acceleration_of("'forces': [{'type': 'attractor', 'center': [2, 0, 0], 'strength': -3}]");
  assert_vector(a, -3, 0, 0, 1e-4);
  rig_play(ONE "'velocity': [600, 0, 0], 'forces': [{'type': 'attractor', 'center': [25, 0, 0], "
               "'kill_radius': 0.1}]");
  assert_int_equal(rig_run(2.0 / 60), 1);
  assert_int_equal(rig_run(1.0 / 60), 0);
}

TEST(a_circular_orbit_keeps_its_energy) {
  rig_play(ONE "'offset': [1, 0, 0], 'velocity': [0, 0, 3], 'forces': [{'type': 'attractor', "
               "'strength': 9}]");
  rig_run(60);
  assert_near(mote_v3_length(rig.particles[0].position), 1, 0.005);
}

TEST(a_vortex_turns_anticlockwise_and_pulls) {
  mote_vec3 a = acceleration_of(
      "'offset': [2, 5, 0], 'forces': [{'type': 'vortex', 'strength': 4, 'pull': 3}]");
  assert_vector(a, -3, 0, -4, 1e-4);
}

TEST(radial_acts_about_the_birth_origin) {
  mote_vec3 a = acceleration_of("'flat': true, 'position': [9, 9], 'offset': [2, 0],"
                                "'forces': [{'type': 'radial', 'strength': 4, 'tangential': 3}]");
  assert_vector(a, 4, 3, 0, 1e-4);
}

TEST(geometry_is_in_the_declaring_frame_unless_it_says_world) {
  const char *keys = "'position': [5, 0, 0], 'forces': [{'type': 'attractor', 'center': [0, 1, 0], "
                     "'strength': 1, 'space': '%s'}],"
                     "'emitters': {'a': {" ONE "'position': [-5, 0, 0], 'space': '%s'}}";
  for (int local = 0; local < 2; local++) {
    rig_play(test_format(keys, "local", local ? "local" : "world"));
    rig_run(1);
    assert_vector(rig.particles[0].velocity, 5 / sqrt(26), 1 / sqrt(26), 0, 1e-4);
    rig_play(test_format(keys, "world", local ? "local" : "world"));
    rig_run(1);
    assert_vector(rig.particles[0].velocity, 0, 1, 0, 1e-4);
  }
}

TEST(an_orbit_carries_without_accumulating) {
  rig_play(ONE
           "'offset': [1, 7, 0], 'forces': [{'type': 'orbit', 'rate': 90, 'radial_speed': 0.5}]");
  rig_run(1);
  assert_vector(rig.particles[0].position, 0, 7, -1.5, 1e-4);
  assert_vector(rig.particles[0].velocity, -1.5 * MOTE_PI / 2, 0, -0.5, 0.04);
}

TEST(a_custom_force_reads_the_particle) {
  rig_play(ONE "'position': [50, 0, 0], 'offset': [1, 0, 0], 'forces': [{'type': 'custom', "
               "'acceleration': ['-4 * x', '6 * age', 0]}]");
  rig_run(2);
  assert_vector(rig.particles[0].position, 50 + cos(4), 8, 0, 2e-3);
}

TEST(sway_is_a_sine_with_its_own_phase) {
  rig_play("'bursts': [{'count': 2000}], 'lifetime': 9, 'forces': [{'type': 'sway', 'amplitude': "
           "[2, 0, 0], 'frequency': 0.5}]");
  static float quarter_earlier[2000];
  double mean = 0;
  require(rig_run(1) == 2000);
  for (int i = 0; i < rig.count; i++) {
    quarter_earlier[i] = rig.particles[i].position.x;
    mean += quarter_earlier[i] / 2000;
  }
  require(rig_run(0.5) == 2000);
  for (int i = 0; i < rig.count; i++) {
    assert_near(hypotf(quarter_earlier[i], rig.particles[i].position.x), 2, 1e-3);
  }
  assert_near(mean, 0, 0.12);
}

/* Held in place by speed_over_life, with a drag so strong that its velocity is the wind's. */
#define VANES                                                                                      \
  "'bursts': [{'count': 40}], 'lifetime': 99, 'drag': 5000, 'wind': [3, 0, 4], "                   \
  "'speed_over_life': 0,"                                                                          \
  "'shape': {'type': 'box', 'size': [60, 0, 60]}, 'size': 1, 'size_over_life': 'speed',"

TEST(gusts_follow_their_formula) {
  enum { STEPS = 240, HARMONICS = 3 };
  double g[STEPS];
  rig_play(VANES "'forces': [{'type': 'gusts', 'strength': 2, 'scale': [40, 25], 'period': 4, "
                 "'harmonics': 3}]");
  for (int step = 0; step < STEPS; step++) {
    double fit = 0;
    double weight = 0;
    double pattern[40];
    require(rig_run(1.0 / 60) == 40);
    for (int i = 0; i < 40; i++) {
      mote_vec3 p = rig.particles[i].position;
      pattern[i] = 2 * sin(2 * MOTE_PI * p.x / 40) * sin(2 * MOTE_PI * p.z / 25);
      fit += pattern[i] * (rig.particles[i].width - 5);
      weight += pattern[i] * pattern[i];
    }
    g[step] = fit / weight;
    for (int i = 0; i < 40; i++) {
      assert_near(rig.particles[i].width, 5 + pattern[i] * g[step], 1e-3);
    }
  }
  for (int n = 1; n <= HARMONICS + 1; n++) {
    double in_phase = 0;
    double across = 0;
    for (int step = 0; step < STEPS; step++) {
      in_phase += g[step] * cos(2 * MOTE_PI * n * step / STEPS) * 2 / STEPS;
      across += g[step] * sin(2 * MOTE_PI * n * step / STEPS) * 2 / STEPS;
    }
    assert_near(hypot(in_phase, across), n <= HARMONICS ? 6.0 / 11 / n : 0, 1e-3);
  }
}

TEST(turbulence_has_its_strength_and_no_divergence) {
  const double h = 0.02;
  double power = 0;
  double divergence = 0;
  double terms = 0;
  /* Each burst is six probes, a pair along each axis. */
  rig_play(
      "'bursts': [{'count': 3600}], 'vars': {'probe': 'floor(index / 6)', 'axis': 'floor(index / "
      "2) % 3',"
      "'side': '0.02 * (index % 2 * 2 - 1)'}, 'offset': ['probe % 10 * 3.3 + (axis == 0) * side',"
      "'floor(probe / 10) % 10 * 3.3 + (axis == 1) * side', 'floor(probe / 100) * 3.3 + (axis == "
      "2) * side'],"
      "'forces': [{'type': 'turbulence', 'strength': 5, 'scale': 2, 'octaves': 1}]");
  require(rig_run(1.0 / 60) == 3600);
  for (const mote_particle *p = rig.particles; p < rig.particles + 3600; p += 6) {
    double dx = (p[1].velocity.x - p[0].velocity.x) / h;
    double dy = (p[3].velocity.y - p[2].velocity.y) / h;
    double dz = (p[5].velocity.z - p[4].velocity.z) / h;
    divergence += fabs(dx + dy + dz);
    terms += fabs(dx) + fabs(dy) + fabs(dz);
    power += mote_v3_dot(p->velocity, p->velocity) * 3600 / 600;
  }
  assert_near(sqrt(power), 5, 0.5);
  assert_true(divergence < 0.01 * terms);
}

enum { PROBES = 1000 };

static void probe_turbulence(const char *keys, double time, mote_vec3 pushes[PROBES]) {
  rig_play(test_format("'bursts': [{'count': %d, 'time': %.9f}], 'shape': {'type': 'box', 'size': "
                       "50}, 'forces': [{'type': 'turbulence', %s}]",
                       PROBES, time, keys));
  require(rig_run(time + 1.0 / 60) == PROBES);
  for (int i = 0; i < PROBES; i++) {
    pushes[i] = mote_v3_scale(rig.particles[i].velocity, 60);
  }
}

/* The root mean square of what changes from one field to the other. */
static double turbulence_change(const char *keys, double time, const char *other_keys,
                                double other_time) {
  static mote_vec3 one[PROBES];
  static mote_vec3 other[PROBES];
  double power = 0;
  probe_turbulence(keys, time, one);
  probe_turbulence(other_keys, other_time, other);
  for (int i = 0; i < PROBES; i++) {
    mote_vec3 change = mote_v3_sub(other[i], one[i]);
    power += mote_v3_dot(change, change) / PROBES;
  }
  return sqrt(power);
}

TEST(turbulence_changes_at_its_speed_and_each_octave_adds_half) {
  assert_near(turbulence_change("'speed': 0", 0, "'speed': 0", 1), 0, 1e-5);
  assert_near(turbulence_change("'speed': 1", 1.0 / 60, "'speed': 3", 0), 0, 1e-3);
  assert_near(turbulence_change("'speed': 5", 0, "'speed': 5", 1), sqrt(2), 0.15);
  assert_near(turbulence_change("'octaves': 1", 0, "'octaves': 2", 0), 0.5, 0.05);
  assert_near(turbulence_change("'octaves': 2", 0, "'octaves': 3", 0), 0.25, 0.025);
}

TEST(a_force_turns_about_its_axis_which_is_z_when_flat) {
  const char *const keys[] = {"'forces': [{'type': 'orbit', 'axis': [0, 0, 5]}]",
                              "'flat': true, 'forces': [{'type': 'orbit'}]"};
  for (int i = 0; i < 2; i++) {
    rig_play(test_format(ONE "'offset': [2, 0, 0], %s", keys[i]));
    rig_run(1);
    assert_vector(rig.particles[0].position, 0, 2, 0, 1e-4);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_attractor_pulls_fades_and_swallows),
      cmocka_unit_test(a_circular_orbit_keeps_its_energy),
      cmocka_unit_test(a_vortex_turns_anticlockwise_and_pulls),
      cmocka_unit_test(radial_acts_about_the_birth_origin),
      cmocka_unit_test(geometry_is_in_the_declaring_frame_unless_it_says_world),
      cmocka_unit_test(an_orbit_carries_without_accumulating),
      cmocka_unit_test(a_custom_force_reads_the_particle),
      cmocka_unit_test(sway_is_a_sine_with_its_own_phase),
      cmocka_unit_test(gusts_follow_their_formula),
      cmocka_unit_test(turbulence_has_its_strength_and_no_divergence),
      cmocka_unit_test(turbulence_changes_at_its_speed_and_each_octave_adds_half),
      cmocka_unit_test(a_force_turns_about_its_axis_which_is_z_when_flat),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
