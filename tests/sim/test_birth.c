/* What particles are born with: shapes, directions and draws. */
#include "sim/rig.h"

#define MANY "'bursts': [{'count': 8000}], "

enum { BINS = 10 };

typedef double measure(const mote_particle *p);

/* Passes if the measure is uniform in 0..1, by chi-squared with 9 degrees of freedom at 0.01%. */
static void assert_uniform(measure *of) {
  double counts[BINS] = {0};
  double chi_squared = 0;
  for (int i = 0; i < rig.count; i++) {
    double x = of(&rig.particles[i]);
    assert_near(x, 0.5, 0.51);
    counts[(int)fmin(fmax(x, 0) * BINS, BINS - 1)]++;
  }
  for (int bin = 0; bin < BINS; bin++) {
    double expected = rig.count / (double)BINS;
    chi_squared += pow(counts[bin] - expected, 2) / expected;
  }
  assert_near(chi_squared, 0, 33.7);
}

static void sample(const char *keys) {
  rig_play(test_format(MANY "%s", keys));
  assert_int_equal(rig_read(NULL), 8000);
}

static double share_of(bool (*holds)(mote_vec3 p)) {
  double count = 0;
  for (int i = 0; i < rig.count; i++) {
    count += holds(rig.particles[i].position);
  }
  return count / rig.count;
}

static double turn(double x, double y) { return fmod(atan2(y, x) / (2 * MOTE_PI) + 1, 1); }
static double radius(const mote_particle *p) { return mote_v3_length(p->position); }
static double across_x(const mote_particle *p) { return p->position.x / 2 + 0.5; }
static double across_y(const mote_particle *p) { return p->position.y / 4 + 0.5; }
static double across_z(const mote_particle *p) { return p->position.z / 6 + 0.5; }
static double heading(const mote_particle *p) { return turn(p->position.x, -p->position.z); }
static double quarter_heading(const mote_particle *p) { return heading(p) * 4; }
static double flat_heading(const mote_particle *p) { return turn(p->position.x, p->position.y); }
static double latitude(const mote_particle *p) { return p->position.y / radius(p); }
static double both_latitudes(const mote_particle *p) { return latitude(p) / 2 + 0.5; }
static double shell_volume(const mote_particle *p) { return (pow(radius(p), 3) - 1) / 7; }
static double ring_area(const mote_particle *p) { return (pow(radius(p), 2) - 1) / 3; }

TEST(boxes_are_uniform) {
  sample("'shape': {'type': 'box', 'size': [2, 4, 6]}");
  assert_uniform(across_x);
  assert_uniform(across_y);
  assert_uniform(across_z);
}

static bool on_x_face(mote_vec3 p) { return fabsf(p.x) == 1; }
static bool on_y_face(mote_vec3 p) { return fabsf(p.y) == 2; }
static bool on_z_face(mote_vec3 p) { return fabsf(p.z) == 3; }

TEST(a_boxs_faces_share_by_area) {
  sample("'shape': {'type': 'box', 'size': [2, 4, 6], 'surface': true}");
  assert_near(share_of(on_x_face), 24 / 44.0, 0.02);
  assert_near(share_of(on_y_face), 12 / 44.0, 0.02);
  assert_near(share_of(on_z_face), 8 / 44.0, 0.02);
}

TEST(spheres_are_uniform) {
  sample("'shape': {'type': 'sphere', 'radius': 2, 'inner_radius': 1}");
  assert_uniform(shell_volume);
  assert_uniform(both_latitudes);
  assert_uniform(heading);
  sample("'shape': {'type': 'hemisphere', 'radius': 2, 'surface': true}");
  assert_uniform(latitude);
  assert_near(radius(&rig.particles[77]), 2, 1e-5);
}

TEST(discs_are_uniform_and_lie_in_xz_unless_flat) {
  sample("'shape': {'type': 'disc', 'radius': 2, 'inner_radius': 1, 'arc': 90}");
  assert_uniform(ring_area);
  assert_uniform(quarter_heading);
  assert_near(rig.particles[5].position.y, 0, 0);
  sample("'flat': true, 'shape': {'type': 'sphere', 'radius': 2, 'inner_radius': 1}");
  assert_uniform(ring_area);
  assert_uniform(flat_heading);
  assert_near(rig.particles[5].position.z, 0, 0);
}

static bool outer_half(mote_vec3 p) { return hypotf(p.x, p.z) > 2; }
static bool in_tube(mote_vec3 p) { return hypotf(hypotf(p.x, p.z) - 2, p.y) <= 1.0001f; }

/* By Pappus's theorem, the outer half of the tube holds more. */
TEST(a_torus_is_uniform) {
  sample("'shape': {'type': 'torus', 'radius': 2, 'tube_radius': 1}");
  assert_uniform(heading);
  assert_near(share_of(in_tube), 1, 0);
  assert_near(share_of(outer_half), 0.5 + 1 / (3 * MOTE_PI), 0.02);
  sample("'shape': {'type': 'torus', 'radius': 2, 'tube_radius': 1, 'surface': true}");
  assert_near(share_of(outer_half), 0.5 + 1 / (2 * MOTE_PI), 0.02);
}

static double along_bend(const mote_particle *p) { return (p->position.x + p->position.y) / 4; }

TEST(a_line_is_uniform_by_length) {
  sample("'shape': {'type': 'line', 'points': [[0, 0, 0], [1, 0, 0], [1, 3, 0]]}");
  assert_uniform(along_bend);
}

static double unit_x(const mote_particle *p) { return p->position.x + 0.5; }
static double unit_z(const mote_particle *p) { return p->position.z + 0.5; }
static bool on_top(mote_vec3 p) { return p.y == 0.5f; }

TEST(a_mesh_is_uniform_by_volume_or_area) {
  sample("'shape': {'type': 'mesh', 'file': 'builtin:cube'}");
  assert_uniform(unit_x);
  assert_uniform(unit_z);
  sample("'shape': {'type': 'mesh', 'file': 'builtin:cube', 'surface': true}");
  assert_near(share_of(on_top), 1 / 6.0, 0.02);
}

static bool top_left(mote_vec3 p) { return p.x <= 0 && p.y >= 0 && p.x >= -1 && p.y <= 1; }
static bool bottom_right(mote_vec3 p) { return p.x >= 0 && p.y <= 0 && p.x <= 1 && p.y >= -1; }

TEST(an_image_releases_by_alpha_in_its_colours) {
  const uint8_t tga[] = {0,    0, 2, 0,   0,   0, 0, 0, 0, 0, 0, 0, 2, 0,   2, 0, 32,
                         0x28, 0, 0, 255, 255, 9, 9, 9, 0, 9, 9, 9, 0, 255, 0, 0, 85};
  test_write_bytes("mask.tga", tga, sizeof tga);
  sample("'shape': {'type': 'image', 'file': 'mask.tga', 'size': [2, 2, 0], 'colors': true}");
  assert_near(share_of(top_left), 0.75, 0.02);
  assert_near(share_of(bottom_right), 0.25, 0.02);
  for (int i = 0; i < 100; i++) {
    assert_near(rig.particles[i].color[top_left(rig.particles[i].position) ? 2 : 0], 0, 0);
  }
}

TEST(even_spaces_each_burst) {
  rig_play("'bursts': [{'count': 8}], 'shape': {'type': 'disc', 'radius': 1, 'surface': true, "
           "'even': true},"
           "'speed': 2, 'direction': 'outward'");
  assert_int_equal(rig_read(NULL), 8);
  for (int i = 0; i < 8; i++) {
    assert_vector(rig.particles[i].position, cos(i * MOTE_PI / 4), 0, -sin(i * MOTE_PI / 4), 1e-5);
    assert_vector(rig.particles[i].velocity, 2 * cos(i * MOTE_PI / 4), 0, -2 * sin(i * MOTE_PI / 4),
                  1e-5);
  }
  rig_play("'bursts': [{'count': 5}], 'shape': {'type': 'line', 'points': [[0, 0, 0], [4, 0, 0]], "
           "'even': true}");
  for (int i = 0; i < rig_read(NULL); i++) {
    assert_near(rig.particles[i].position.x, i, 1e-5);
  }
}

static double ellipsoid_volume(const mote_particle *p) {
  return pow(mote_v3_length(mote_v3(p->velocity.x, (p->velocity.y - 5) / 2, p->velocity.z / 3)), 3);
}
static double cone_cap(const mote_particle *p) {
  return (1 - p->velocity.x / 3) / (1 - cos(MOTE_PI / 6));
}
static double round_cone(const mote_particle *p) { return turn(p->velocity.y, p->velocity.z); }
static double fan(const mote_particle *p) {
  return (turn(p->velocity.x, p->velocity.y) * 360 - 60) / 60;
}

TEST(velocities_are_uniform_in_their_ball_cone_or_fan) {
  sample("'velocity': [0, 5, 0], 'variance': [1, 2, 3]");
  assert_uniform(ellipsoid_volume);
  sample("'speed': 3, 'direction': [9, 0, 0], 'spread': 30");
  assert_uniform(cone_cap);
  assert_uniform(round_cone);
  sample("'flat': true, 'speed': 3, 'spread': 30");
  assert_uniform(fan);
}

static double size_plus_place(const mote_particle *p) { return fmod(across_x(p) + p->width, 1); }
static double size_less_place(const mote_particle *p) {
  return fmod(across_x(p) - p->width + 2, 1);
}
static double size_less_lifetime(const mote_particle *p) {
  return fmod(p->width - p->lifetime + 3, 1);
}

/* Sums and differences of independent uniform numbers are uniform, taken round the circle. */
TEST(draws_do_not_correlate) {
  sample("'shape': {'type': 'box', 'size': 2}, 'size': [1, 2], 'lifetime': [1, 2]");
  assert_uniform(size_plus_place);
  assert_uniform(size_less_place);
  assert_uniform(size_less_lifetime);
}

static mote_particle tenth_of(const char *keys, const char *emitter) {
  rig_play(keys);
  rig_run(1);
  require(rig_read(emitter) > 10);
  return rig.particles[10];
}

TEST(an_edit_reshuffles_nothing_else) {
  mote_particle a = tenth_of("'emitters': {'a': {'variance': 1, 'size': [1, 2]}}", "a");
  mote_particle b = tenth_of(
      "'emitters': {'new': {'variance': 1}, 'a': {'angle': [0, 9], 'variance': 1, 'size': [1, 2]}}",
      "a");
  assert_vector(b.position, a.position.x, a.position.y, a.position.z, 0);
  assert_near(b.width, a.width, 0);
  assert_true(tenth_of("'emitters': {'z': {'size': [1, 2]}}", "z").width != a.width);
  assert_true(tenth_of("'emitters': {'y': {'seed': 5, 'size': [1, 2]}}", "y").width ==
              tenth_of("'emitters': {'z': {'seed': 5, 'size': [1, 2]}}", "z").width);
}

TEST(birth_inputs_stay_with_the_particle) {
  rig_play("'bursts': [{'count': 3, 'every': 0.1, 'times': 2}], 'vars': {'a': 'index * 2', 'b': 'a "
           "+ 1'},"
           "'offset': ['b', 'burst_index', 'burst_count'], 'size': 'burst_rand',"
           "'offset_over_life': {'x': 'a', 'y': 'index', 'z': 'burst_index'}, 'start_age': 0.5");
  assert_int_equal(rig_run(1), 6);
  assert_vector(rig.particles[4].position, 9 + 8, 1 + 4, 3 + 1, 1e-5);
  assert_near(rig.particles[4].age, 1.4, 1e-5);
  assert_true(rig.particles[3].width == rig.particles[5].width);
  assert_true(rig.particles[2].width != rig.particles[3].width);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(boxes_are_uniform),
      cmocka_unit_test(a_boxs_faces_share_by_area),
      cmocka_unit_test(spheres_are_uniform),
      cmocka_unit_test(discs_are_uniform_and_lie_in_xz_unless_flat),
      cmocka_unit_test(a_torus_is_uniform),
      cmocka_unit_test(a_line_is_uniform_by_length),
      cmocka_unit_test(a_mesh_is_uniform_by_volume_or_area),
      cmocka_unit_test(an_image_releases_by_alpha_in_its_colours),
      cmocka_unit_test(even_spaces_each_burst),
      cmocka_unit_test(velocities_are_uniform_in_their_ball_cone_or_fan),
      cmocka_unit_test(draws_do_not_correlate),
      cmocka_unit_test(an_edit_reshuffles_nothing_else),
      cmocka_unit_test(birth_inputs_stay_with_the_particle),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
