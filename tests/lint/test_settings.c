#include "linted.h"

#include "asset/image.h"

#include <math.h>
#include <stdlib.h>

TEST(a_key_without_its_partner_is_reported) {
  static const char *const cases[][2] = {
      {"{'spread': 20, 'velocity': [0, 1, 0]}", "/spread"},
      {"{'direction': 'outward'}", "/direction"},
      {"{'loop': true}", "/loop"},
      {"{'duration': 1, 'loop_delay': 1}", "/loop_delay"},
      {"{'when_full': 'replace_oldest'}", "/when_full"},
      {"{'bursts': [{}, {'times': 3}]}", "/bursts/1/times"},
      {"{'duration': 1, 'bursts': [{}, {'time': 2}]}", "/bursts/1/time"},
      {"{'spin_axis': [1, 0, 0]}", "/spin_axis"},
      {"{'shape': {'type': 'disc', 'even': true}}", "/shape/even"},
      {"{'wind': [1, 0, 0], 'drag': 0}", "/wind"},
      {"{'stretch': 0.1, 'facing': 'camera'}", "/stretch"},
      {"{'blend': 'additive', 'additive_over_life': [1, 0]}", "/additive_over_life"},
      {"{'emitters': {'a': {'on_death': [{'emit': 'b'}]}, 'b': {'position': [0, 1, 0]}}}",
       "/emitters/b/position"},
      {"{'ribbon': {}, 'speed': 1, 'angle': 30}", "/angle"},
      {"{'size': '1 - progress'}", "/size"},
      {"{'color_over_life': ['progress', 1, 1]}", "/color_over_life"},
      {"{'stage': {'fog': {'mode': 'exp', 'end': 9}}}", "/stage/fog/end"},
      {"{'stage': {'fog': {'end': 9, 'density': 1}}}", "/stage/fog/density"},
      {"{'follow_rotation': 'yaw'}", "/follow_rotation"},
      {"{'colliders': [{'type': 'plane', 'fade': 1}]}", "/colliders/0/fade"},
      {"{'bursts': [{}], 'lifetime': 'forever', 'size_over_life': [1, 0]}", "/size_over_life"},
      {"{'emitters': {'a': {'on_collision': [{'emit': 'b'}]}, 'b': {}}}",
       "/emitters/a/on_collision"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_lint(cases[i][0], "no-effect", cases[i][1], "has no effect");
  }
}

TEST(a_force_that_cannot_act_is_reported) {
  assert_lint("{'bursts': [{}], 'lifetime': 'forever', 'forces': [{'type': 'arrive'}]}",
              "no-effect", "/forces/0/type", "forever");
  assert_lint("{'forces': [{'type': 'field'}]}", "no-effect", "/forces/0/type", "without a");
  assert_lint("{'forces': [{'type': 'neighbors', 'radius': 0}]}", "no-effect", "/forces/0/radius",
              "of 0");
  assert_lint("{'forces': [{'type': 'neighbors', 'separation': 0}]}", "no-effect",
              "/forces/0/separation", "strengths");
  test_write("unreal.fga", "1,1,1, -100,-100,-100, 100,100,100, 0,0,1");
  assert_lint("{'forces': [{'type': 'field', 'file': 'unreal.fga'}]}", "suspicious-units",
              "/forces/0/file", "centimetres");
  assert_quiet("{'forces': [{'type': 'field', 'file': 'unreal.fga', 'size': 2}, "
               "{'type': 'arrive'}, {'type': 'neighbors'}]}");
}

TEST(defaults_spelt_out_and_inherited_keys_are_not) {
  assert_quiet("{}");
  assert_quiet("{'size': '1 - progress', 'duration': 1}");
  assert_quiet("{'spread': 0, 'direction': [0, 1, 0], 'loop': false, 'when_full': 'skip'}");
  test_write("base.json", "{\"speed\": 2, \"spread\": 20, \"params\": {\"p\": {\"default\": 1}}}");
  assert_quiet("{'extends': 'base.json', 'speed': 0}");
}

TEST(unused_params_and_emitters_are_reported) {
  assert_lint("{'params': {'a': {'default': 1}, 'b': {'default': 1}}, 'size': 'a'}", "unused-param",
              "/params/b", "\"b\"");
  assert_lint("{'emitters': {'a': {}, 'b': {'release_rate': 0}}}", "unused-emitter",
              "/emitters/b/release_rate", "\"b\" never releases");
  assert_quiet("{'emitters': {'a': {}, 'b': {'release_rate': 0, 'enabled': false}}}");
  assert_quiet("{'params': {'a': {'default': 1}}, 'stage': {'exposure': 'a'}}");
  test_write("base.json", "{\"emitters\": {\"a\": {}, \"b\": {\"on_death\": [{\"emit\": \"c\"}]}, "
                          "\"c\": {\"release_rate\": 0}}}");
  assert_quiet("{'extends': 'base.json', 'emitters': {'b': null}}");
}

TEST(other_tools_units_are_recognised) {
  assert_lint("{'gravity': [0, -980, 0]}", "suspicious-units", "/gravity", "centimetres");
  assert_lint("{'gravity': [0, 9.81, 0]}", "suspicious-units", "/gravity", "upward");
  assert_lint("{'lifetime': [500, 1500]}", "suspicious-units", "/lifetime", "write 0.5");
  assert_lint("{'angle': [0, 6.28]}", "suspicious-units", "/angle", "write 360");
  assert_quiet("{'gravity': [0, -980, 0], 'size': 32, 'flat': true}");
  assert_quiet("{'gravity': [0, -100, 0], 'lifetime': 0.2}");
  assert_quiet("{'gravity': [0, -25, 0], 'lifetime': 60, 'spin': 3}");
  assert_quiet("{'gravity': [0, -9.8, 0], 'emitters': {'a': {'gravity': [0, 9.8, 0]}}}");
}

/* A row of 32-pixel cells, the first `filled` with a round sprite. A radius of 1 meets the edge. */
static void write_sheet(int cells, int filled, double radius, double steepness, int alpha) {
  enum { SIDE = 32 };
  uint8_t *pixels = calloc((size_t)cells * SIDE * SIDE, 2);
  require(pixels);
  for (int i = 0; i < cells * SIDE * SIDE; i++) {
    int x = i % (cells * SIDE), y = i / (cells * SIDE);
    double inside = 1 - hypot(x % SIDE - 15.5, y - 15.5) / 16 / radius;
    pixels[2 * i] = 255;
    pixels[2 * i + 1] =
        (uint8_t)(x >= filled * SIDE || inside < 0 ? 0 : alpha * fmin(inside * steepness, 1));
  }
  size_t size;
  uint8_t *png = mote_png_encode(pixels, cells * SIDE, SIDE, 2, &size);
  test_write_bytes("s.png", png, size);
  free(png);
  free(pixels);
}

TEST(a_sheet_must_fit_its_grid) {
  write_sheet(4, 4, 1, 1, 255);
  assert_quiet("{'texture': {'file': 's.png', 'grid': [4, 1]}, 'flipbook': {'fps': 9}}");
  assert_lint("{'texture': {'file': 's.png', 'grid': [3, 1]}}", "flipbook-fit", "/texture/grid",
              "128 by 32");
  assert_lint("{'flipbook': {'fps': 9}}", "flipbook-fit", "/flipbook", "only one frame");
  write_sheet(4, 3, 1, 1, 255);
  assert_lint("{'texture': {'file': 's.png', 'grid': [4, 1]}, 'flipbook': {'fps': 9}}",
              "flipbook-fit", "/texture/grid", "\"frames\": 3");
  assert_quiet("{'texture': {'file': 's.png', 'grid': [4, 1]}, 'flipbook': {}}");
}

TEST(only_a_soft_sprite_counts_as_cut_off) {
  write_sheet(1, 1, 1.6, 1, 255);
  assert_lint("{'texture': 's.png'}", "clipped-sprite", "/texture", "left edge");
  assert_quiet("{'texture': {'file': 's.png', 'filter': 'nearest'}}");
  write_sheet(1, 1, 1.1, 99, 255);
  assert_quiet("{'texture': 's.png'}");
  write_sheet(1, 1, 1.05, 99, 120); /* a bubble */
  assert_quiet("{'texture': 's.png'}");
  write_sheet(1, 0, 1, 1, 255);
  assert_lint("{'texture': 's.png'}", "never-visible", "/texture", "wholly transparent");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_key_without_its_partner_is_reported),
      cmocka_unit_test(a_force_that_cannot_act_is_reported),
      cmocka_unit_test(defaults_spelt_out_and_inherited_keys_are_not),
      cmocka_unit_test(unused_params_and_emitters_are_reported),
      cmocka_unit_test(other_tools_units_are_recognised),
      cmocka_unit_test(a_sheet_must_fit_its_grid),
      cmocka_unit_test(only_a_soft_sprite_counts_as_cut_off)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
