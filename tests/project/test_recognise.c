#include "project/recognise.h"

#include "base/text.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static const char *const verdict_names[] = {"other", "doubtful", "an effect"};

/* For legibility, ' stands for ". */
static void expect(mote_verdict expected, const char *name, const char *text) {
  char *json = (char *)test_format("%s", text);
  for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  const char *path = test_write(name, json);
  mote_verdict verdict = mote_recognise(path, json, strlen(json));
  if (verdict != expected) {
    fail_msg("%s is %s, not %s", json, verdict_names[verdict], verdict_names[expected]);
  }
  assert_int_equal(mote_is_plainly_other(path), expected == MOTE_VERDICT_OTHER);
}

#define EXPECT_ALL(expected, texts)                                                                \
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {                                              \
    expect(expected, "file.json", (texts)[i]);                                                     \
  }

/* clang-format off */
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const others[] = {
    /* Packages, compilers and editors. */
    "{'name': 'game', 'version': '1.0.0', 'scripts': {'dev': 'vite'}}",
    "{'name': 'game', 'version': '1.0.0', 'lockfileVersion': 3, 'requires': true, 'packages': {}}",
    "{ // strict\n 'compilerOptions': {'target': 'es2020', /* x */ 'strict': true,},}",
    "{'version': '1.0', 'parameters': {}, 'rules': []}",
    "{'editor.tabSize': 2, 'files.eol': 'lf'}",
    "{'version': '0.2.0', 'configurations': [{'name': 'Run', 'type': 'node'}]}",
    "{'version': 3, 'configurePresets': [{'name': 'default'}]}",
    "{'$schema': 'http://json-schema.org/draft-07/schema#', 'type': 'object', 'properties': {}}",
    /* Unity, Godot, Tiled, LDtk, Aseprite, TexturePacker, Spine, glTF and Lottie. */
    "{'dependencies': {'com.unity.ugui': '1.0.0'}}",
    "{'name': 'Game.Core', 'references': [], 'includePlatforms': [], 'allowUnsafeCode': false}",
    "{'header': {'version_major': 4}, 'builtin_class_sizes': [], 'classes': []}",
    "{'compressionlevel': -1, 'height': 2, 'infinite': false, 'layers': [{'data': [1, 2], 'opacity': 1}], 'orientation': 'orthogonal', 'tilesets': [], 'type': 'map', 'version': '1.10', 'width': 1}",
    "{'columns': 8, 'image': 'a.png', 'imageheight': 64, 'imagewidth': 64, 'margin': 0, 'name': 'a', 'spacing': 0, 'tilecount': 64, 'tileheight': 8, 'tilewidth': 8, 'type': 'tileset'}",
    "{'__header__': {'app': 'LDtk'}, 'iid': 'a', 'jsonVersion': '1.5.3', 'bgColor': '#40465B', 'defs': {}, 'levels': []}",
    "{'frames': [{'filename': 'a 0.ase', 'duration': 100}], 'meta': {'app': 'aseprite', 'scale': '1'}}",
    "{'frames': {'a.png': {'frame': {'x': 0}}}, 'meta': {'image': 'a.png'}}",
    "{'textures': [{'image': 'a.png', 'frames': []}], 'meta': {'version': '3.0'}}",
    "{'skeleton': {'spine': '4.1'}, 'bones': [{'name': 'root'}], 'slots': [], 'skins': [], 'animations': {}}",
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [], 'nodes': [], 'meshes': [], 'materials': [], 'textures': [], 'accessors': [], 'bufferViews': [], 'buffers': []}",
    "{'v': '5.5.2', 'fr': 60, 'ip': 0, 'op': 60, 'w': 9, 'h': 9, 'assets': [], 'layers': []}",
    /* Game data. */
    "{'name': 'Goblin', 'speed': 3, 'hp': 10, 'damage': 2, 'armor': 1}",
    "{'goblin': {'speed': 3, 'size': 2}, 'orc': {'speed': 2, 'size': 3}}",
    "{'enemies': [{'name': 'Goblin', 'speed': 3}]}",
    "{'hello': 'Bonjour', 'goodbye': 'Au revoir'}",
    "[{'name': 'Goblin', 'speed': 3, 'size': 2}]",
    "[{'name': 'Arrow', 'lifetime': 3, 'damage': 2}]",
    "[[0, 1], [1, 0]]",
    "[]",
    /* Other particle tools. */
    "{'lifetime': {'min': 1, 'max': 2}, 'frequency': 0.1, 'maxParticles': 9, 'pos': {}, 'behaviors': []}",
    "{'format_version': '1.10.0', 'particle_effect': {'description': {}, 'components': {}}}",
    "{'metadata': {'version': 4.5, 'type': 'Object'}, 'geometries': [], 'object': {'type': 'ParticleEmitter'}}",
};

static const char *const doubtful[] = {
    /* Game data, or an effect with mistakes: there is no telling. */
    "{'name': 'Goblin', 'colour': 'red', 'speed': 3, 'size': 2, 'hp': 10}",
    "{'name': 'Goblin', 'speed': 3, 'size': 2}",
    "{'name': 'Goblin', 'life': 10, 'speed': 3}",
    "{'name': 'Arrow', 'speed': 30, 'lifetime': 2, 'damage': 5}",
    "{'name': 'Arrow', 'speed': 30, 'lifetime': 2, 'color': 'red'}",
    "{'speed': 30, 'lifetime': 2, 'color': 'red'}",
    "{'emitters': {'radio': {'sound': 'a.ogg', 'volume': 1}}}",
    "{'lifetime': 2, 'sprite': 'arrow.png'}",
    "{'speed': 3, 'color': 'red'}",
    "{'position': {'x': 1, 'y': 2}, 'texture': 'tree.png'}",
    "{'position': [1, 2, 3], 'rotation': [0, 90, 0], 'scale': 1}",
    "{'max_speed': 3, 'on_death': 'drop_coins'}",
    "{'maxParticles': 100, 'emissionRate': 10, 'startColor': 'red', 'blendMode': 'add'}",
    "{'$schema': 'effect.schema.json', 'stat': 'hp', 'turns': 3, 'stacks': true}",
    "{'enabled': true}",
    "{'name': 'a'}",
    "{}",
    /* Misspelt or broken effects. */
    "{'szie': 1}",
    "{'version': '1.0', 'size': 1}",
    "{'xyzzy': 1}",
    "{'radius': 1}",
    "{'type': 'sphere', 'radius': 1, 'count': 5}",
    "{'liftim': 1, 'spd': 2, 'sz': 3, 'clr': '#fff', 'tex': 'a.png'}",
    "{'relase_rat': 1, 'lifetim': 2, 'gravty': [0, 1, 0], 'textur': 'a.png', 'glow': 1, 'pulse': 2}",
    "{'size': 1, 'glow': 2, 'fadeout': true}",
    "{'release_rate': 1, 'a': 1, 'b': 2, 'c': 3, 'd': 4, 'e': 5}",
    "{'emmiter': {'a': {'size': 1}}}",
    "{'sparks': {'release_rate': 5}, 'smoke': {'release_rate': 2}}",
    "{'effect': {'lifetime': 1, 'size': 2}}",
    "{'extends': 'absent.json'}",
    "{'emitters': [{'size': 1}]}",
    "{'emiters': {'a': {'size': 1}}}",
    "{'burts': [{'count': 1}]}",
    "[{'lifetime': 1, 'size': 2}]",
    "{'size': 1, 'forces': 'kindof': 1, 'power': 2, 'other': 3, 'more': 4, 'most': 5, 'rest': 6}]}",
    "'size': 1, 'speed': 2}",
    "{'si",
    "",
    "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n",
};

static const char *const effects[] = {
    "{'release_rate': 5}",
    "{'lifetime': 2}",
    "{'version': 1.0, 'lifetime': 2}",
    "{'size': 1}",
    "{size: 0,5 speed: 2}",
    "{'speed': 3, 'size': 2, 'color': '#ff8800'}",
    "{'name': 'Sparks', 'speed': 3, 'spread': 20}",
    "{'name': 'Sparks', 'lifetime': 1, 'blend': 'Additive', 'colour': 'red'}",
    "{'name': 'Glow', 'texture': 'builtin:glow', 'color': 'red'}",
    "{'$schema': '../schemas/effect.schema.json', 'name': 'Goblin', 'color': 'red'}",
    "{'emitters': {'a': {}}}",
    "{'emitters': {'a': {'lifetime': 1, 'color': 'red'}}}",
    "{'speed': 3, 'lifetime': 2, 'spread': 20, 'color': 'red'}",
    "{'lifetme': 1}",
    "{'maxParticles': 10}",
    "{'_comment': 'hot', 'release_rate': 5}",
    "{'release_rate': 5, 'size': 1 'speed': 2, 'glow': 1",
};
// NOLINTEND(bugprone-suspicious-missing-comma)
/* clang-format on */

TEST(other_tools_files_are_plainly_other) {
  EXPECT_ALL(MOTE_VERDICT_OTHER, others);
  expect(MOTE_VERDICT_OTHER, "package.json", "{'name': 'game', 'version': '1.0.0'}");
  expect(MOTE_VERDICT_OTHER, "tsconfig.app.json", "{'extends': './tsconfig.json'}");
  expect(MOTE_VERDICT_OTHER, "tsconfig.json",
         "{'extends': '../base.json', 'compilerOptions': {}, 'include': ['src']}");
  expect(MOTE_VERDICT_EFFECT, "package.json", "{'release_rate': 5}");
}

TEST(what_could_be_either_is_doubtful) { EXPECT_ALL(MOTE_VERDICT_DOUBTFUL, doubtful); }

TEST(small_effects_are_plainly_effects) { EXPECT_ALL(MOTE_VERDICT_EFFECT, effects); }

TEST(a_patch_is_what_its_base_is) {
  expect(MOTE_VERDICT_EFFECT, "fire.json", "{'release_rate': 5}");
  expect(MOTE_VERDICT_EFFECT, "blue.json",
         "{'extends': 'fire.json', 'name': 'a', 'color': 'blue'}");
  expect(MOTE_VERDICT_EFFECT, "sub/big.json", "{'extends': '../blue.json'}");
  expect(MOTE_VERDICT_DOUBTFUL, "goblin.json", "{'name': 'Goblin', 'speed': 3}");
  expect(MOTE_VERDICT_DOUBTFUL, "chief.json", "{'extends': 'goblin.json', 'color': 'red'}");
  expect(MOTE_VERDICT_DOUBTFUL, "loop.json", "{'extends': 'loop.json'}");
}

TEST(a_file_past_the_limit_is_judged_by_its_start) {
  test_run("row() { yes 1, | head -c 9000000; }; "
           "{ echo '{\"tileheight\": 8, \"layers\": ['; row; echo '1]}'; } > map.json; "
           "{ echo '{\"lifetime\": 8, \"size_over_life\": ['; row; echo '1]}'; } > huge.json");
  assert_true(mote_is_plainly_other(test_path("map.json")));
  assert_false(mote_is_plainly_other(test_path("huge.json")));
}

static void for_each_file(const char *command, void (*visit)(const char *path, const char *text)) {
  mote_text list = {0};
  mote_text_add(&list, test_run("%s", command).out);
  require(list.length);
  for (char *path = strtok(list.data, "\n"); path; path = strtok(NULL, "\n")) {
    char *text = test_read(path, NULL);
    require(text);
    visit(path, text);
    free(text);
  }
  mote_text_destroy(&list);
}

/* Cut anywhere, as by a crash while saving, or with any one character lost. */
static void expect_effect_through_damage(const char *path, const char *text) {
  assert_int_equal(mote_recognise(path, text, strlen(text)), MOTE_VERDICT_EFFECT);
  const char *schema = strstr(text, "\"$schema\"");
  require(schema);
  uint32_t seed = 1;
  for (int trial = 0; trial < 12; trial++) {
    mote_text damaged = {0};
    mote_text_printf(&damaged, "{%s", strchr(schema, '\n'));
    if (trial == 0) {
      assert_int_equal(mote_recognise(path, damaged.data, damaged.length), MOTE_VERDICT_EFFECT);
    }
    size_t at = test_random(&seed, (uint32_t)damaged.length);
    memmove(damaged.data + at, damaged.data + at + 1, damaged.length - at);
    if (mote_recognise(path, damaged.data, trial % 2 ? at : damaged.length - 1) ==
        MOTE_VERDICT_OTHER) {
      fail_msg("%s is passed over when damaged at %zu", path, at);
    }
    mote_text_destroy(&damaged);
  }
}

TEST(shipped_effects_need_no_schema_and_are_never_passed_over_when_damaged) {
  for_each_file("ls '" MOTE_SOURCE_DIR "'/presets/*.json '" MOTE_SOURCE_DIR "'/effects/*.json",
                expect_effect_through_damage);
}

static void expect_examples_are_kept(const char *path, const char *text) {
  for (const char *at = strstr(text, "```json"); at; at = strstr(at, "```json")) {
    at = strchr(at, '\n');
    if (mote_recognise(path, at, (size_t)(strstr(at, "```") - at)) == MOTE_VERDICT_OTHER) {
      fail_msg("%s: %.200s", path, at);
    }
  }
}

TEST(no_example_of_an_effect_in_the_manual_is_passed_over) {
  for_each_file("cd '" MOTE_SOURCE_DIR "' && for page in README docs/guide docs/format docs/stage "
                "docs/expressions docs/checking; do echo \"$PWD/$page.md\"; done",
                expect_examples_are_kept);
}

static void expect_other(const char *path, const char *text) {
  if (mote_recognise(path, text, strlen(text)) != MOTE_VERDICT_OTHER) {
    fail_msg("%s", path);
  }
}

/* config.json is an editor's list of "emitters", which is doubtful. */
TEST(the_corpus_of_other_particle_tools_is_passed_over) {
  for_each_file(test_format("find '%s' '%s' -name '*.json' ! -name config.json",
                            test_corpus("pixi"), test_corpus("pd-json")),
                expect_other);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(other_tools_files_are_plainly_other),
      cmocka_unit_test(what_could_be_either_is_doubtful),
      cmocka_unit_test(small_effects_are_plainly_effects),
      cmocka_unit_test(a_patch_is_what_its_base_is),
      cmocka_unit_test(a_file_past_the_limit_is_judged_by_its_start),
      cmocka_unit_test(shipped_effects_need_no_schema_and_are_never_passed_over_when_damaged),
      cmocka_unit_test(no_example_of_an_effect_in_the_manual_is_passed_over),
      cmocka_unit_test(the_corpus_of_other_particle_tools_is_passed_over)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
