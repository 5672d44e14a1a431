#include "support/test.h"

#include <string.h>

/* ' stands for ". */
static void write_json(const char *name, const char *text) {
  char *copy = (char *)test_format("%s", text);
  for (char *at = copy; (at = strchr(at, '\''));) {
    *at = '"';
  }
  test_write(name, copy);
}

static test_result diff(const char *before, const char *after) {
  write_json("old.json", before);
  write_json("new.json", after);
  return test_run(
      "mote diff old.json new.json >out; s=$?; tr -s ' ' <out | tr '\"' \"'\"; exit $s");
}

#define BASE                                                                                       \
  "{'params': {'heat': {'default': 2}}, 'size': 'heat', 'alpha_over_life': 'life / heat'}"

TEST(another_way_of_writing_the_same_is_no_change) {
  write_json("base.json", BASE);
  static const char *const pairs[][2] = {
      {"{'size': 1, 'spin': 2}", "// note\n{'spin': 2.0,\n'size': '0.5 * 2',}"},
      {"{}", "{'lifetime': 2, 'blend': 'alpha', 'texture': 'builtin:soft', 'trail': false}"},
      {"{'color': '#f00', 'size': 'rand(1,2)'}", "{'color': [1, 0, 0], 'size': 'rand(1, 2)'}"},
      {"{'color_over_life': ['#FFF', '#000']}", "{'color_over_life': ['#ffffff', '#000']}"},
      {"{'extends': 'base.json'}", BASE},
      {"{'forces': [{'type': 'turbulence'}]}",
       "{'forces': [{'type': 'turbulence', 'octaves': 1}]}"}};
  for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
    test_result result = diff(pairs[i][0], pairs[i][1]);
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);
  }
}

TEST(a_change_is_named_with_its_emitter_and_its_cost) {
  write_json("base.json", BASE);
  static const char *const cases[][3] = {
      {"{'release_rate': 50}", "{'release_rate': 50, 'lifetime': 3}",
       "emitter main\n lifetime 2 (default) -> 3\ncosts\n particles 100 -> 150 (+50%)\n"},
      {"{'emitters': {'a': {'extends': 'base.json'}}}",
       "{'emitters': {'a': {'extends': 'base.json', 'set': {'heat': 3}}}}",
       "emitter a\n set.heat 2 -> 3\n size 'heat' (2) -> 'heat' (3)\n"},
      {"{'forces': [{'type': 'sway'}]}", "{'forces': [{'type': 'orbit'}, {'type': 'sway'}]}",
       "emitter main\n forces[0] added {'type': 'orbit'}\ncosts"},
      {"{'emitters': {'a': {'size': 1}, 'b': {'spin': 2}}}",
       "{'emitters': {'b': {'spin': 2}, 'c': {'size': 1}}}",
       "group\n emitters reordered: b, c\nemitter c: renamed from a\ncosts"},
      {"{'size': 1}", "{'emitters': {'main': {'size': 1}, 'more': {'spin': 1}}}",
       "emitter main: was the only emitter\nemitter more: added\n"},
      {"{'material': {'layers': {'a': 'builtin:cells'}}}",
       "{'material': {'layers': {'a': {'file': 'builtin:cells', 'repeat': 2}}}}",
       "material.layers.a.repeat"},
      {"{'description': 'a b'}", "{'description': 'ab'}", "file\n description 'a b' -> 'ab'\n"}};
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    test_result result = diff(cases[i][0], cases[i][1]);
    assert_contains(result.out, cases[i][2]);
    assert_int_equal(result.status, 1);
  }
  assert_int_equal(diff("{}", "{'szie': 1}").status, 2);
}

#define TEXTURES "$(ls '" MOTE_SOURCE_DIR "'/presets/textures/*.png | sed -n %dp)"

TEST(a_value_that_reads_the_same_may_still_be_a_change) {
  write_json("base.json", BASE);
  write_json("three.json", "{'extends': 'base.json', 'set': {'heat': 3}}");
  write_json("capped.json", "{'params': {'heat': {'default': 2, 'max': 3}}, 'size': 'heat', "
                            "'alpha_over_life': 'life / heat'}");
  write_json("four.json", "{'extends': 'base.json', 'set': {'heat': 4}}");
  static const char *const cases[][3] = {
      {"{'extends': 'three.json'}", "{'extends': 'four.json'}",
       "alpha_over_life 'life / heat', where heat is 3 -> heat is 4\n"},
      {"{'params': {'heat': {'default': 2}}, 'emitters': {'a': {'extends': 'base.json'}}}",
       "{'params': {'heat': {'default': 2}}, 'emitters': {'a': {'extends': 'base.json', "
       "'alpha_over_life': 'life / heat'}}}",
       "where heat is 2 -> the game sets it\n"},
      {"{'speed': 1}", "{'speed': 1, 'direction': 'outward'}", "(default) -> 'outward'\n"},
      {"{'spin_axis': [0, 0, 1]}", "{'spin_axis': 'random'}", "[0, 0, 1] -> 'random'\n"},
      {"{'bounds': {'size': [1, 1]}}", "{'bounds': {'size': [1, 1], 'axes': 'xyz'}}",
       "bounds.axes xy -> xyz\n"},
      {"{'beam': {}}", "{'beam': {}, 'texture': 'builtin:soft'}",
       "texture builtin:beam -> builtin:soft\n"},
      {"{'mesh': 'builtin:cube'}", "{'mesh': 'builtin:cube', 'texture': 'builtin:soft'}",
       "texture (none) -> builtin:soft\n"},
      {"{'stage': {'fog': {}}}", "{'stage': {'fog': {'start': 0}}}", "fog.mode exp -> linear\n"},
      {"{'extends': 'capped.json', 'set': {'heat': '2 * 4'}}",
       "{'extends': 'base.json', 'set': {'heat': '2 * 4'}}", "(max 3) -> heat is '2 * 4'\n"}};
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    test_result result = diff(cases[i][0], cases[i][1]);
    assert_contains(result.out, cases[i][2]);
    assert_int_equal(result.status, 1);
  }
  write_json("c/mixed.json", "{'texture': {'files': ['art.png', 'builtin:soft']}}");
  test_run("cp -r c d && cp \"" TEXTURES "\" c/art.png && cp \"" TEXTURES "\" d/art.png", 1, 2);
  assert_contains(test_run("mote diff c/mixed.json d/mixed.json").out, "contents have changed");
}

TEST(folders_show_what_a_texture_or_a_base_changed) {
  write_json("a/fx/kid.json", "{'extends': 'base.json'}");
  write_json("a/fx/base.json", "{'texture': 'art.png', 'release_rate': 1}");
  write_json("a/same.json", "{'release_rate': 1}");
  test_run("cp \"" TEXTURES "\" a/fx/art.png && cp -r a b", 1);
  assert_int_equal(test_run("mote diff a b").status, 0);
  test_run("cp \"" TEXTURES "\" b/fx/art.png && cp b/same.json b/more.json", 2);
  test_result result = test_run("mote diff a b | grep -v '^  [a-z_]* .* -> ' | tr -s ' '");
  assert_contains(result.out,
                  "=== fx/kid.json\nemitter main\n texture.file \"art.png\", whose contents");
  assert_contains(result.out, "=== more.json\nthe effect is new\n");
  assert_null(strstr(result.out, "same.json"));
}

TEST(a_link_is_an_effect_of_its_own_name) {
  write_json("l/big.json", "{'release_rate': 9}");
  write_json("l/small.json", "{'release_rate': 1}");
  test_run("cp -r l m && ln -s big.json l/used.json && ln -s small.json m/used.json");
  assert_contains(test_run("mote diff l m | tr -s ' '").out,
                  "=== used.json\nemitter main\n release_rate 9 -> 1\n");
  assert_string_equal(test_run("mote pack l ./l/used.json -o n").out,
                      "n/big.json\nn/small.json\nn/used.json\n");
  assert_string_equal(test_run("mote pack l/big.json l/used.json -o o").out,
                      "o/big.json\no/used.json\n");
}

/* The two commands are the manual's own. */
TEST(git_can_use_it_as_a_difftool) {
  write_json("repo/assets/fx/base.json", "{'release_rate': 5}");
  write_json("repo/assets/fx/it.json", "{'extends': 'base.json', 'size': 1}");
  if (test_run("cd repo && git init -q -b main && git add . && "
               "git -c user.name=a -c user.email=a@example.com commit -qm a")
          .status != 0) {
    skip();
  }
  write_json("repo/assets/fx/it.json", "{'extends': 'base.json', 'size': 2}");
  assert_contains(test_run("cd repo && grep '^git .*difftool' '" MOTE_SOURCE_DIR
                           "/docs/diff_and_pack.md' | sh | tr -s ' '")
                      .out,
                  "=== assets/fx/it.json\nemitter main\n size 1 -> 2\n");
}

TEST(a_pack_gives_names_to_what_was_asked_for_and_keeps_comments) {
  write_json("p/lib/fire.json", "{'release_rate': 5, 'texture': 't.png'}");
  write_json("p/fx/fire.json",
             "// Ours.\n{'extends': '../lib/fire.json', 'trail': {'texture': 't.png'}}");
  test_run("cp \"" TEXTURES "\" p/lib/t.png && cp \"" TEXTURES "\" p/fx/t.png", 1, 2);
  assert_string_equal(test_run("mote pack p/fx/fire.json -o p/out").out, "p/out/fire.json\n");
  assert_contains(test_run("mv p/out moved && cat moved/fire.json").out,
                  "// Ours.\n{\"extends\": \"fire_2.json\"");
  assert_int_equal(test_run("mote diff p/fx/fire.json moved/fire.json").status, 0);
  write_json("p/fx/bad.json", "{'release_rate': 5, 'texture': 'absent.png'}");
  assert_int_equal(test_run("mote pack p/fx -o p/none").status, 1);
  assert_int_equal(test_run("test -e p/none").status, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(another_way_of_writing_the_same_is_no_change),
      cmocka_unit_test(a_change_is_named_with_its_emitter_and_its_cost),
      cmocka_unit_test(a_value_that_reads_the_same_may_still_be_a_change),
      cmocka_unit_test(folders_show_what_a_texture_or_a_base_changed),
      cmocka_unit_test(a_link_is_an_effect_of_its_own_name),
      cmocka_unit_test(git_can_use_it_as_a_difftool),
      cmocka_unit_test(a_pack_gives_names_to_what_was_asked_for_and_keeps_comments)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
