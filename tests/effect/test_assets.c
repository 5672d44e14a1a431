/* Textures, meshes and the hooks. */
#include "effect/fixture.h"

#include "effect/stage_def.h"

TEST(a_file_is_loaded_once_and_equal_textures_are_one) {
  const mote_effect *effect =
      load("{'emitters': {'a': {'texture': 'x.png'}, 'b': {'texture': {'file': './x.png'}},"
           "'c': {'texture': {'file': 'x.png', 'grid': [2, 1]}}, 'd': {'texture': 'copy/x.png'}}}");
  const mote_emitter *emitters = effect->emitters;
  assert_int_equal(assets_loaded(), 2);
  assert_int_equal(mote_effect_texture_count(effect), 3);
  assert_ptr_equal(emitters[0].texture, emitters[1].texture);
  assert_true(emitters[0].texture->id != emitters[2].texture->id);
  assert_true(emitters[0].texture->id == emitters[3].texture->id);
  assert_null(mote_effect_texture(effect, 3));
}

TEST(a_built_in_sheet_brings_its_grid) {
  const mote_emitter *emitter = load_emitter("{'texture': 'builtin:snowflake', 'flipbook': true}");
  assert_true(emitter->texture->columns == 3 && emitter->texture->rows == 2);
  assert_int_equal(emitter->flipbook->frames, 6);
}

TEST(without_hooks_textures_are_paths_and_shapes_are_errors) {
  mote_load_options options = fixture_options();
  options.load_image = NULL;
  const mote_effect *effect = try_load_with("{'texture': 'missing.png'}", &options)->effect;
  require(effect);
  assert_string_equal(effect->emitters->texture->paths[0], "missing.png");
  assert_null(effect->emitters->texture->images);
  const mote_report *report =
      try_load_with("{'shape': {'type': 'image', 'file': 'a.png'}}", &options)->report;
  assert_contains(mote_report_diagnostic(report, 0)->message, "load_image");
}

TEST(the_stage_is_loaded_only_when_asked) {
  const char *text = "{'stage': {'background': 'sky.png', 'bloom': 0.25}}";
  const mote_stage_def *stage = load(text)->stage;
  assert_string_equal(stage->background->image.path, "sky.png");
  assert_null(stage->background->image.image);
  assert_near(value_of(&stage->bloom->strength), 0.25, 0);
  mote_load_options options = fixture_options();
  options.load_stage = true;
  assert_non_null(try_load_with(text, &options)->effect->stage->background->image.image);
}

TEST(assets_last_as_long_as_the_last_reference) {
  static const char text[] = "{\"texture\": \"a.png\", \"mesh\": \"b.obj\"}";
  mote_load_options options = fixture_options();
  mote_effect *effect =
      mote_effect_load_memory(text, sizeof text - 1, "fx/hit.json", &options, NULL);
  assert_string_equal(mote_effect_texture(effect, 0)->paths[0], "fx/a.png");
  mote_effect_release(mote_effect_retain(effect));
  assert_int_equal(assets_held(), 2);
  mote_effect_release(effect);
  assert_int_equal(assets_held(), 0);
}

TEST(with_no_options_files_come_from_disk) {
  test_write("d\xc3\xa9j\xc3\xa0 vu/base.json", "\xef\xbb\xbf{\"size\":\t3}\r\n");
  const char *path = test_write("top.json", "{\"extends\": \"d\xc3\xa9j\xc3\xa0 vu/base.json\"}");
  mote_effect *effect = mote_effect_load(path, NULL, NULL);
  require(effect);
  assert_near(value_of(&effect->emitters->size), 3, 0);
  mote_effect_release(effect);
  mote_report *report = NULL;
  assert_null(mote_effect_load(test_path("none.json"), NULL, &report));
  assert_string_equal(mote_report_diagnostic(report, 0)->code, "unreadable-file");
  assert_string_equal(mote_report_path(report, 0), test_path("none.json"));
  mote_report_destroy(report);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(a_file_is_loaded_once_and_equal_textures_are_one),
      LOADER_TEST(a_built_in_sheet_brings_its_grid),
      LOADER_TEST(without_hooks_textures_are_paths_and_shapes_are_errors),
      LOADER_TEST(the_stage_is_loaded_only_when_asked),
      LOADER_TEST(assets_last_as_long_as_the_last_reference),
      LOADER_TEST(with_no_options_files_come_from_disk),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
