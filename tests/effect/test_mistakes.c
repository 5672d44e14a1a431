/* Each mistake gets one message that names the cause, and a fix only where the cure is certain. */
#include "effect/fixture.h"

static const struct {
  const char *text, *code, *part;
} mistakes[] = {
    {"{'lifetme': 1}", "unknown-key", "the closest key is 'lifetime'"},
    {"{'lifetme': null}", "unknown-key", "lifetime"},
    {"{'damping': 1}", "unknown-key", "'drag'"},
    {"{'_comment': 'hi'}", "unknown-key", "start it with //"},
    {"{'maxParticles': 1, 'max_particles': 2}", "unknown-key", "'max_particles'"},
    {"{'size_over_life': {'keys': [1], 'eas': 'step'}}", "unknown-key", "'ease'"},
    {"{'shape': {'type': 'torus', 'inner_radius': 0.1}}", "unknown-key", "'tube_radius'"},
    {"{'forces': [{'type': 'vortex', 'position': [0, 1, 0]}]}", "unknown-key", "'center'"},
    {"{'colliders': [{'type': 'plane', 'center': [0, 1, 0]}]}", "unknown-key", "'point'"},
    {"{'emitters': {'a': {'while_alive': [{'emit': 'b', 'count': 1}]}, 'b': {}}}", "unknown-key",
     "'rate'"},
    {"{'color': {'by': 1, 'keys': {'keys': ['#000'], 'by': 1}}}", "unknown-key", "'by'"},
    {"{'forces': [{'type': 'vortex', 'strength': [0,1,0]}]}", "wrong-type", "{'keys': [...]}"},
    {"{'forces': [{'type': 'vortex', 'strength': [1, 0]}]}", "reversed-range", "{'keys': [1, 0]}"},
    {"{'stage': {'sun': {'ambient': 0.3}}}", "bad-color", "[0.3, 0.3, 0.3]"},
    {"{'version': '1.2.3'}", "wrong-type", "plain number"},
    {"{'frames': {}, 'meta': {}}", "foreign-file", "sprite sheet"},
    {"{'duration': 'forever'}", "unknown-value", "leave the key out"},
    {"{'drag': 'none'}", "unknown-value", "leave the key out"},
    {"{'lifetime': [2, 'forever']}", "wrong-type", "part of a list"},
    {"{'params': {'on': {'default': true}}}", "wrong-type", "1 for on"},
    {"{'scroll': [0, 1]}", "misplaced-key", "'texture': {'file': ..., 'scroll'"},
    {"{'repeat': 2}", "unknown-key", "to tile the picture"},
    {"{'uvScroll': [0, 1]}", "unknown-key", "'scroll': [0, -1]"},
    {"{'fresnel': true}", "unknown-key", "'material': {'rim'"},
    {"{'dissolve': {}}", "misplaced-key", "inside 'material'"},
    {"{'edge': 0.1}", "misplaced-key", "inside 'dissolve', under 'material'"},
    {"{'texture': {'tiling': 2}}", "unknown-key", "'repeat'"},
    {"{'texture': {'panner': [0, 1]}}", "unknown-key", "'scroll'"},
    {"{'texture': {'repeat': true}}", "wrong-type", "a number for each axis"},
    {"{'material': {'ramp': []}}", "unknown-key", "'gradient_map'"},
    {"{'material': {'erosion': 1}}", "unknown-key", "'dissolve'"},
    {"{'material': {'mask': 'a.png'}}", "unknown-key", "'use': 'mask'"},
    {"{'material': {'zzz': 1}}", "unknown-key", "`mote explain material`"},
    {"{'material': {'layers': ['a.png']}}", "wrong-type", "give each layer a name"},
    {"{'material': {'layers': {'scroll': [0, 1]}}}", "wrong-type", "under its name"},
    {"{'material': {'layers': {'a': {'blend': 'add'}}}}", "unknown-key", "'use'"},
    {"{'material': {'layers': {'a': {'use': 'distort'}}}}", "unknown-value", "'warp'"},
    {"{'material': {'dissolve': 0.5}}", "wrong-type", "{'amount': 0.5}"},
    {"{'material': {'dissolve': {'by': 'builtin:noise'}}}", "unknown-name", "'use': 'none'"},
    {"{'material': {'dissolve': {'by': 'v'}}}", "unknown-name", "add 'vars'"},
    {"{'material': {'dissolve': {'threshold': 0.5}}}", "unknown-key", "'amount'"},
    {"{'material': {'rim': '#f00'}}", "wrong-type", "{'color': '#f00'}"},
    {"{'material': {'alpha': 'uv.x'}}", "unknown-name", "write `u` or `v`"},
    {"{'material': {'gradient_map': 'fire.png'}}", "bad-color", "list its colours"},
    {"{'material': {'color': 'base'}}", "bad-color", "an expression for each part"},
    {"{'mesh': 'builtin:ring'}", "unknown-value", "{'type': 'ring'}"},
    {"{'mesh': {'type': 'cone'}}", "unknown-value", "'top_radius': 0"},
    {"{'mesh': {'type': 'sphere'}}", "unknown-value", "'to': 180"},
    {"{'mesh': {'type': 'disc'}}", "unknown-value", "'inner_radius': 0"},
    {"{'mesh': {'type': 'billboard'}}", "unknown-value", "leave 'mesh' out"},
    {"{'radius': 1}", "misplaced-key", "inside 'shape'"},
    {"{'bounce': 1}", "misplaced-key", "in an entry of 'colliders'"},
    {"{'bloom': 1}", "misplaced-key", "inside 'stage'"},
    {"{'fov': 1}", "misplaced-key", "inside 'camera', under 'stage'"},
    {"{'density': 1}", "misplaced-key", "belongs to a group"},
    {"{'size': 1, 'emitters': {'a': {}}}", "misplaced-key", "belongs to an emitter"},
    {"{'emitters': {'a': {'params': {}}}}", "misplaced-key", "top of the file"},
    {"{'shape': {'lifetime': 1}}", "misplaced-key", "move it out"},
    {"{'shape': {'type': 'box', 'radius': 1}}", "misplaced-key", "'sphere' or 'hemisphere'"},
    {"{'forces': [{'strength': 1}]}", "missing-key", "'turbulence'"},
    {"{'shape': {'type': 'line'}}", "missing-key", "'points'"},
    {"{'params': {'a': {'min': 0}}}", "missing-key", "'default'"},
    {"{'color': {'keys': ['#000', '#fff']}}", "missing-key", "'by'"},
    {"{'forces': [{'type': 'turbulance', 'scale': 1}]}", "unknown-value", "mean 'turbulence'"},
    {"{'blend': 'overlay'}", "unknown-value", "the choices are 'alpha', 'additive'"},
    {"{'lifetime': 'forevr'}", "unknown-value", "mean 'forever'"},
    {"{'direction': 'outwards'}", "unknown-value", "mean 'outward'"},
    {"{'texture': 'builtin:sparks'}", "unknown-value", "'builtin:spark'"},
    {"{'bounds': {'axes': 'xw'}}", "unknown-value", "x, y and z"},
    {"{'lifetime': -1}", "out-of-range", "write 'forever'"},
    {"{'duration': -1}", "out-of-range", "leave the key out"},
    {"{'alpha_over_life': [0, 255]}", "out-of-range", "from 0 to 1"},
    {"{'direction': [0, 0, 0]}", "out-of-range", "points nowhere"},
    {"{'params': {'a': {'default': 2, 'max': 1}}}", "out-of-range", "'default' is 2"},
    {"{'max_particles': 1.5}", "wrong-type", "whole number"},
    {"{'release_rate': [1, 2]}", "wrong-type", "cannot be a range"},
    {"{'gravity': -9.8}", "wrong-type", "[0, -9.8, 0]"},
    {"{'gravity': [0, [1, 2], 0]}", "wrong-type", "same for every particle"},
    {"{'size': [1, 2, 3]}", "wrong-type", "[low, high]"},
    {"{'size': {'start': 1, 'end': 2}}", "wrong-type", "_over_life"},
    {"{'step_rate': '30 * 2'}", "wrong-type", "plain number"},
    {"{'emitters': {'a': 'fire.json'}}", "wrong-type", "'extends'"},
    {"{'emitters': [{}]}", "wrong-type", "an object"},
    {"[]", "wrong-type", "the smallest effect is {}"},
    {"{'color': '#ff00zz'}", "bad-color", "hexadecimal"},
    {"{'color': [2, 1, 0.5]}", "bad-color", "'intensity'"},
    {"{'color': ['#f00', '#0f0', '#00f']}", "bad-color", "'pick'"},
    {"{'size_over_life': [[0, 1], [2, 0]]}", "bad-curve", "not seconds"},
    {"{'size_over_life': [[0.5, 1], [0.2, 0]]}", "bad-curve", "goes back"},
    {"{'size_over_life': [1, [0.5, 1]]}", "bad-curve", "plain value"},
    {"{'size': 'age'}", "name-not-ready", "age"},
    {"{'params': {'heat': {'default': 1}}, 'size': 'haet'}", "unknown-name", "heat"},
    {"{'velocity': 'up'}", "unknown-name", "vector param"},
    {"{'params': {'fall speed': {'default': 1}}}", "bad-name", "underscores"},
    {"{'emitters': {'a/b': {}}}", "bad-name", "slash"},
    {"{'emitters': {'a': {'on_death': [{'emit': 'spark'}]}, 'sparks': {}}}", "unknown-emitter",
     "mean 'sparks'"},
    {"{'emitters': {'a': {'on_death': [{'emit': 'g'}]}, 'g': {'emitters': {}}}}", "unknown-emitter",
     "is a group"},
    {"{'emitters': {'a': {'on_death': [{'emit': 'a'}]}}}", "cycle", "a <- a"},
    {"{'emitters': {'a': {'on_birth': [{'emit': 'b'}]}, 'b': {'on_death': [{'emit': 'a'}]}}}",
     "cycle", "b <- a <- b"},
    {"{'texture': 'missing.png'}", "missing-file", "missing.png"},
    {"{'texture': 'broken.png'}", "bad-asset", "it is cut off"},
    {"{'texture': {'file': 'a.png', 'files': ['b.png']}}", "conflicting-keys", "'files'"},
    {"{'texture': {'file': 'a.png', 'grid': [128, 128]}}", "conflicting-keys", "64x32"},
    {"{'texture': 'a.png', 'flipbook': {'frames': 16}}", "conflicting-keys", "'grid'"},
    {"{'shape': {'type': 'disc', 'inner_radius': 2}}", "conflicting-keys", "larger"},
    {"{'params': {'a': {'default': 1, 'min': 2, 'max': 0}}}", "conflicting-keys", "above"},
    {"{'version': 2, 'new_key': 1}", "newer-version", "version 2"},
    {"{'particleLifespan': 1, 'emitterType': 0}", "foreign-file", "mote import"},
    {"{'behaviors': [], 'frequency': 1}", "foreign-file", "Pixi"},
    {"{'velocity': [1, 2]}", "short-vector", "not a range"},
    {"{'size': [1, 0]}", "reversed-range", "[0, 1]"},
    {"{'size': '1,000'}", "decimal-comma", "1.000 or 1000"},
};

static const struct {
  const char *text, *cured;
} cures[] = {
    {"{'texture': {'mapping': 'radial'}}", "{'texture': {'mapping': 'polar'}}"},
    {"{'mesh': {'type': 'cylinder'}}", "{'mesh': {'type': 'tube'}}"},
    {"{'mesh': {'type': 'ring', 'outer_radius': 1}}", "{'mesh': {'type': 'ring', 'radius': 1}}"},
    {"{'maxParticles': 5}", "{'max_particles': 5}"},
    {"{'emission_rate': 5, 'life': 1, 'Colour': '#fff'}",
     "{'release_rate': 5, 'lifetime': 1, 'color': '#fff'}"},
    {"{'size': {'max': 2.0, 'min': 1}}", "{'size': [1, 2.0]}"},
    {"{'gravity': {'x': 0, 'y': -9.8, 'z': 0}}", "{'gravity': [0, -9.8, 0]}"},
    {"{'size_over_life': {'start': 1, 'end': 0}}", "{'size_over_life': [1, 0]}"},
    {"{'color': 'Orange'}", "{'color': '#ffa500'}"},
    {"{'color_over_life': ['red', 'white', 'blue']}",
     "{'color_over_life': ['#ff0000', '#ffffff', '#0000ff']}"},
    {"{'color': [255, 128, 0]}", "{'color': '#ff8000'}"},
    {"{'color': [255, 128, 0, 0.5]}", "{'color': '#ff800080'}"},
    {"{'color': 'ff8800'}", "{'color': '#ff8800'}"},
    {"{'color': '#f808'}", "{'color': '#ff880088'}"},
    {"{'color': 'rgba(255, 0, 16, 0.2)'}", "{'color': '#ff001033'}"},
    {"{'color': {'r': 1, 'g': 0, 'b': 0}}", "{'color': [1, 0, 0]}"},
    {"{'loop': 'true', 'flat': 0}", "{'loop': true, 'flat': false}"},
    {"{'blend': 'Additive', 'lifetime': 'infinite'}",
     "{'blend': 'additive', 'lifetime': 'forever'}"},
    {"{'shape': 'sphere'}", "{'shape': {'type': 'sphere'}}"},
    {"{'forces': {'type': 'sway'}}", "{'forces': [{'type': 'sway'}]}"},
    {"{'params': {'heat': 0.5}, 'size': 'heat'}",
     "{'params': {'heat': {'default': 0.5}}, 'size': 'heat'}"},
    {"{'size': '0,5'}", "{'size': 0.5}"},
    {"{'texture': 'art\\\\fire.png'}", "{'texture': 'art/fire.png'}"},
    {"{'texture': 'art\\tex\\new.png'}", "{'texture': 'art/tex/new.png'}"},
};

TEST(each_mistake_is_named_and_not_guessed_at) {
  for (size_t i = 0; i < MOTE_COUNT_OF(mistakes); i++) {
    expect(mistakes[i].text, mistakes[i].code, mistakes[i].part);
    assert_string_equal(fixed(mistakes[i].text), mistakes[i].text);
  }
}

TEST(certain_cures_give_a_clean_file) {
  for (size_t i = 0; i < MOTE_COUNT_OF(cures); i++) {
    assert_string_equal(fixed(cures[i].text), cures[i].cured);
    load(cures[i].cured);
  }
}

TEST(a_cure_never_drops_a_comment_or_makes_a_duplicate) {
  const char *commented = "{'size': {'min': 1, /* why */ 'max': 2}}";
  assert_string_equal(fixed(commented), commented);
  const char *twice = "{'emission_rate': 1, 'spawn_rate': 2}";
  assert_string_equal(fixed(twice), twice);
}

TEST(every_mistake_is_reported_in_one_run_in_order) {
  const mote_report *report = try_load("{'texture': 'missing.png',\n'size': [-1,\n-2],\n'colr': 1\n"
                                       "'bursts': [{'cont': 1}]}")
                                  ->report;
  static const char *const codes[] = {"missing-file", "out-of-range", "out-of-range",
                                      "unknown-key",  "syntax",       "unknown-key"};
  assert_int_equal(mote_report_count(report), MOTE_COUNT_OF(codes));
  for (size_t i = 0; i < MOTE_COUNT_OF(codes); i++) {
    assert_string_equal(mote_report_diagnostic(report, i)->code, codes[i]);
  }
  assert_string_equal(mote_report_diagnostic(report, 5)->pointer, "/bursts/0/cont");
}

TEST(an_expression_error_points_at_its_character) {
  assert_int_equal(expect("{'size': '1 + * 2'}", "bad-expression", "")->column, 15);
  assert_int_equal(expect("{'size': '2 * (1 + nope)'}", "unknown-name", "^~~~")->column, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(each_mistake_is_named_and_not_guessed_at),
      LOADER_TEST(certain_cures_give_a_clean_file),
      LOADER_TEST(a_cure_never_drops_a_comment_or_makes_a_duplicate),
      LOADER_TEST(every_mistake_is_reported_in_one_run_in_order),
      LOADER_TEST(an_expression_error_points_at_its_character),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
