#include "linted.h"

#include "asset/image.h"

#include <math.h>
#include <stdlib.h>

TEST(layers_and_vars_that_nothing_reads_are_reported) {
  assert_lint("{'material': {'layers': {'a': {}, 'b': {'use': 'none'}}}}", "unused-layer",
              "/material/layers/b", "\"b\"");
  assert_lint("{'trail': {'material': {'layers': {'b': {'use': 'none'}}}}}", "unused-layer",
              "/trail/material/layers/b", "\"by\"");
  assert_lint("{'mesh': {'type': 'ring'}, 'material': {'layers': {'a': {}, 'w': {'use': 'warp'}}}}",
              "unused-layer", "/material/layers/w", "move it up");
  assert_lint("{'material': {'vars': {'a': 'u', 'n': null, 'b': 'v', 'c': 1}, 'alpha': 'a * c'}}",
              "unused-var", "/material/vars/b", "\"b\"");
  assert_quiet("{'material': {'layers': {'b': {'use': 'none'}}, 'dissolve': {'by': 'b'}}}");
  assert_quiet("{'material': {'layers': {'n': {}}, 'vars': {'a': 'u', 'b': 'a'},"
               " 'dissolve': {'by': 'b'}}}");
  assert_quiet("{'mesh': {'type': 'dome'}, 'material': {'layers': {'b': {'use': 'none'}},"
               " 'displace': 'b.r'}}");
  test_write("base.json", "{\"material\": {\"layers\": {\"b\": {\"use\": \"none\"}}, \"vars\":"
                          " {\"c\": \"b\"}, \"alpha\": \"c\"}}");
  assert_quiet("{'extends': 'base.json', 'material': {'alpha': 1}}");
}

TEST(keys_of_a_surface_that_do_nothing_are_reported) {
  static const char *const cases[][2] = {
      {"{'material': {'displace': 'u'}}", "/material/displace"},
      {"{'beam': {'material': {'displace': 'u'}}}", "/beam/material/displace"},
      {"{'beam': {'texture': 'builtin:band'}, 'texture': 'builtin:soft'}", "/texture"},
      {"{'beam': {'jitter_rate': 5}}", "/beam/jitter_rate"},
      {"{'thickness': 2}", "/thickness"},
      {"{'thickness_over_life': [1, 0]}", "/thickness_over_life"},
      {"{'texture': {'file': 'builtin:puff', 'grid': [2, 1]}, 'flipbook': {'row': 'random'}}",
       "/flipbook/row"},
      {"{'ribbon': {'per_parent': true}, 'speed': 1}", "/ribbon/per_parent"},
      {"{'beam': {'points': 2, 'sag': 1}}", "/beam/sag"},
      {"{'beam': {}, 'spin': 90}", "/spin"},
      {"{'beam': {}, 'sort': 'oldest_on_top'}", "/sort"},
      {"{'beam': {}, 'texture': 'builtin:puff', 'flipbook': {'fps': 9}}", "/flipbook"},
      {"{'speed': 1, 'stretch': 1, 'tilt': [0, 9, 0]}", "/stretch"},
      {"{'ribbon': {}, 'speed': 1, 'flip': [0.5, 0]}", "/flip"},
      {"{'ribbon': {}, 'speed': 1, 'tilt': [0, 9, 0]}", "/tilt"},
      {"{'mesh': {'type': 'ring'}, 'trail': {'material': {'displace': 1}}}",
       "/trail/material/displace"},
      {"{'ribbon': {}, 'speed': 1, 'mesh': {'type': 'ring'}}", "/mesh"},
      {"{'material': {'dissolve': {'edge_color': '#f00'}}}", "/material/dissolve/edge_color"},
      {"{'material': {'dissolve': {'edge': 0, 'edge_intensity': 3}}}",
       "/material/dissolve/edge_intensity"},
      {"{'material': {'layers': {'a': {'use': 'none', 'strength': 2}}, 'alpha': 'a'}}",
       "/material/layers/a/strength"},
      {"{'bursts': [{}], 'lifetime': 'forever', 'material': {'dissolve': true}}",
       "/material/dissolve"},
      {"{'bursts': [{}], 'lifetime': 'forever', 'mesh': {'type': 'ring', 'rise': [[0, 0], [1, "
       "1]]}}",
       "/mesh/rise"},
      {"{'mesh': {'type': 'dome'}, 'material': {'dissolve': {}}}", "/material/dissolve"},
      {"{'material': {'rim': {'intensity': 0, 'color': '#f00'}}}", "/material/rim/color"},
      {"{'material': {'layers': {'a': {'strength': 'progress'}}}}", "/material/layers/a/strength"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_lint(cases[i][0], "no-effect", cases[i][1], "has no effect");
  }
}

TEST(what_only_a_material_or_a_mesh_uses_is_not_idle) {
  assert_quiet("{'params': {'p': {'default': 1}, 'c': {'default': '#f00'}, 'r': {'default': 1}},"
               " 'mesh': {'type': 'ring', 'radius': 'r'},"
               " 'material': {'alpha': 'p * v', 'rim': {'color': 'c'}}}");
  assert_quiet("{'mesh': {'type': 'ring'}, 'aspect': 0, 'thickness': 2}");
  assert_quiet("{'texture': 'builtin:puff', 'flipbook': {'row': 'random'}}");
  assert_quiet(
      "{'bursts': [{}], 'lifetime': 'forever', 'mesh': {'type': 'ring', 'fade_v':"
      " [[0, 0], [1, 1]]}, 'material': {'layers': {'a': {}}, 'dissolve': {'amount': 0.3}}}");
}

enum { SIDE = 64 };

/* White with the level as its alpha, or grey with an alpha channel that is opaque. */
static void write_picture(double (*level)(double u, double v), bool opaque) {
  static uint8_t pixels[SIDE][SIDE][2];
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      pixels[y][x][opaque] = 255;
      pixels[y][x][!opaque] = (uint8_t)(255 * level((x + 0.5) / SIDE, (y + 0.5) / SIDE));
    }
  }
  size_t size;
  uint8_t *png = mote_png_encode(&pixels[0][0][0], SIDE, SIDE, 2, &size);
  test_write_bytes("p.png", png, size);
  free(png);
}

static double waves(double u, double v) { return 0.5 + 0.5 * sin(6.2832 * u) * cos(12.5664 * v); }
static double ramp_in_u(double u, double v) { return u * waves(0.1, v); }
static double ramp_in_v(double u, double v) { return ramp_in_u(v, u); }
static double checks(double u, double v) { return (int)(4 * u) % 2 != (int)(4 * v) % 2; }
static double glow(double u, double v) { return fmax(1 - 2.2 * hypot(u - 0.5, v - 0.5), 0); }

TEST(a_seam_is_reported_on_the_axis_that_repeats) {
  write_picture(ramp_in_u, false);
  static const char *const seams[] = {"'scroll': [1, 0]", "'repeat': 2", "'offset': [[0, 1], 0]",
                                      "'mapping': 'world'"};
  static const char *const none[] = {"'scroll': [0, 1]",
                                     "'repeat': [0.5, 3], 'offset': [0.25, 0]",
                                     "'repeat': [-1, 1]",
                                     "'repeat': 2, 'wrap': 'mirror'",
                                     "'scroll': [1, 1], 'wrap': ['clamp', 'repeat']",
                                     "'repeat': 2, 'wrap': 'repeat'"};
  for (size_t i = 0; i < MOTE_COUNT_OF(seams); i++) {
    assert_lint(test_format("{'texture': {'file': 'p.png', %s}}", seams[i]), "texture-seam",
                "/texture/file", "left and right");
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(none); i++) {
    assert_quiet(test_format("{'texture': {'file': 'p.png', %s}}", none[i]));
  }
  write_picture(ramp_in_v, false);
  assert_lint("{'trail': {'material': {'layers': {'a': {'file': 'p.png', 'scroll': [0, 1]}}}}}",
              "texture-seam", "/trail/material/layers/a/file", "top and bottom");
  assert_lint("{'trail': {'texture': 'p.png', 'scroll': 1}}", "texture-seam", "/trail/texture",
              "along v");
  assert_contains(lint("{'beam': {'texture': 'p.png', 'tile': 1}}", NULL), "[texture-seam]");
  assert_contains(lint("{'texture': 'p.png', 'ribbon': {'tile': 1}}", NULL), "[texture-seam]");
}

TEST(a_picture_that_tiles_has_no_seam_and_is_not_cut_off) {
  double (*const levels[])(double, double) = {waves, checks, glow};
  for (size_t i = 0; i < MOTE_COUNT_OF(levels); i++) {
    write_picture(levels[i], false);
    assert_quiet("{'texture': {'file': 'p.png', 'scroll': [1, 1]}}");
  }
  static const char *const patterns[] = {"noise",    "cells", "streaks", "hexagons",
                                         "caustics", "bolts", "beam",    "band"};
  for (size_t i = 0; i < MOTE_COUNT_OF(patterns); i++) {
    assert_quiet(test_format("{'texture': {'file': 'builtin:%s', 'repeat': 2}}", patterns[i]));
  }
  write_picture(waves, false);
  assert_lint("{'texture': 'p.png', 'flip': 0.5}", "clipped-sprite", "/texture", "cut off");
  assert_quiet("{'texture': 'p.png', 'material': {'layers': {'a': 'builtin:soft'}}}");
  assert_quiet("{'texture': 'p.png', 'material': {'alpha': '1 - fresnel'}}");
}

TEST(an_opaque_alpha_channel_is_reported_where_it_does_harm) {
  write_picture(glow, true);
  assert_lint("{'texture': 'p.png'}", "opaque-alpha", "/texture", "black ground");
  assert_lint("{'trail': {'texture': {'file': 'p.png'}}}", "opaque-alpha", "/trail/texture/file",
              "\"brightness\"");
  assert_lint("{'material': {'layers': {'a': 'p.png'}}}", "opaque-alpha", "/material/layers/a",
              "black ground");
  assert_quiet("{'texture': 'p.png', 'blend': 'additive'}");
  assert_quiet("{'texture': 'p.png', 'mesh': 'builtin:cube'}");
  assert_quiet("{'texture': {'file': 'p.png', 'alpha': 'brightness'}}");
  assert_quiet("{'texture': {'file': 'p.png', 'alpha': 'straight'}}");
  write_picture(waves, true);
  assert_quiet("{'texture': 'p.png'}");
  assert_lint("{'material': {'layers': {'a': {'file': 'p.png', 'use': 'mask'}}}}", "opaque-alpha",
              "/material/layers/a/file", "same value");
  assert_quiet("{'material': {'layers': {'a': {'file': 'p.png', 'use': 'none'}}, 'alpha': 'a.r'}}");
  assert_quiet("{'material': {'layers': {'a': {'file': 'p.png', 'use': 'warp'}}}}");
}

TEST(the_fix_for_an_opaque_alpha_channel_keeps_the_rest) {
  write_picture(glow, true);
  test_write("f.json", "{\"texture\": \"p.png\", /* k */ \"speed\": 1,"
                       " \"trail\": {\"texture\": {\"file\": \"p.png\" /* l */, \"repeat\": 1}}}");
  assert_int_equal(test_run("mote check --fix --strict f.json").status, 0);
  char *text = test_read(test_path("f.json"), NULL);
  assert_string_equal(text,
                      "{\"texture\": { \"file\": \"p.png\", \"alpha\": \"brightness\" }, /* k */"
                      " \"speed\": 1, \"trail\": {\"texture\": {\"file\": \"p.png\", \"alpha\":"
                      " \"brightness\" /* l */, \"repeat\": 1}}}");
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(layers_and_vars_that_nothing_reads_are_reported),
      cmocka_unit_test(keys_of_a_surface_that_do_nothing_are_reported),
      cmocka_unit_test(what_only_a_material_or_a_mesh_uses_is_not_idle),
      cmocka_unit_test(a_seam_is_reported_on_the_axis_that_repeats),
      cmocka_unit_test(a_picture_that_tiles_has_no_seam_and_is_not_cut_off),
      cmocka_unit_test(an_opaque_alpha_channel_is_reported_where_it_does_harm),
      cmocka_unit_test(the_fix_for_an_opaque_alpha_channel_keeps_the_rest)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
