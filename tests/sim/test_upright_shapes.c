/* The cylinder and cone shapes. */
#include "sim/rig.h"

enum { MANY = 8000 };

typedef struct means {
  double height, distance; /* from the axis */
} means;

static means release(const char *shape, const char *keys) {
  rig_play(test_format("'bursts': [{'count': %d}], 'shape': {%s, 'radius': 3, 'height': 4}, %s",
                       MANY, shape, keys));
  assert_int_equal(rig_run(1.0 / 60), MANY);
  means sum = {0, 0};
  for (int i = 0; i < MANY; i++) {
    mote_vec3 p = rig.particles[i].position;
    sum.height += p.y / (double)MANY;
    sum.distance += hypotf(p.x, p.z) / (double)MANY;
  }
  return sum;
}

TEST(they_are_filled_evenly_by_volume_area_or_length) {
  static const struct {
    const char *shape;
    bool flat;
    means centroid;
  } cases[] = {{"'cylinder'", false, {2, 2}},
               {"'cylinder', 'inner_radius': 1", false, {2, 13.0 / 6}},
               {"'cylinder', 'surface': true", false, {2, 3}},
               {"'cylinder'", true, {2, 1.5}},
               {"'cylinder', 'inner_radius': 1", true, {2, 2}},
               {"'cone'", false, {1, 1.5}},
               {"'cone', 'inner_radius': 1", false, {1, 13.0 / 8}},
               {"'cone', 'surface': true", false, {4.0 / 3, 2}},
               {"'cone'", true, {4.0 / 3, 1}},
               {"'cone', 'surface': true", true, {2, 1.5}}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    for (int even = 0; even < 2; even++) {
      means found =
          release(test_format("'type': %s, 'even': %s", cases[i].shape, even ? "true" : "false"),
                  cases[i].flat ? "'flat': true" : "'flat': false");
      assert_near(found.height, cases[i].centroid.height, even ? 0.002 : 0.04);
      assert_near(found.distance, cases[i].centroid.distance, even ? 0.002 : 0.04);
    }
  }
}

TEST(outward_is_square_to_the_wall_within_the_arc) {
  for (int cone = 0; cone < 2; cone++) {
    release(test_format("'type': '%s', 'surface': true, 'arc': 90", cone ? "cone" : "cylinder"),
            "'direction': 'outward', 'speed': 5");
    for (int i = 0; i < MANY; i++) {
      mote_vec3 v = rig.particles[i].velocity;
      mote_vec3 p = mote_v3_along(rig.particles[i].position, v, -1.0f / 60);
      double distance = hypotf(p.x, p.z);
      double aside = cone ? 4 : 5;
      assert_near(distance, cone ? 3 - 0.75 * p.y : 3, 1e-4);
      assert_true(p.x > -1e-5f && p.z < 1e-5f);
      assert_vector(v, aside * p.x / distance, cone ? 3 : 0, aside * p.z / distance, 1e-3);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(they_are_filled_evenly_by_volume_area_or_length),
      cmocka_unit_test(outward_is_square_to_the_wall_within_the_arc),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
