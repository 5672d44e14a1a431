/* `extends`, `params` and `set`. */
#include "effect/fixture.h"

#include "json/edit.h"

static void add_fire(void) {
  add_file(
      "presets/fire.json",
      "{'name': 'Fire', 'step_rate': 30,\n"
      "'params': {'height': {'default': 2, 'min': 1, 'max': 5}, 'tint': {'default': '#f00'}},\n"
      "'size': 'height', 'color': 'tint', 'lifetime': 9, 'vars': {'phase': [0, 1]},\n"
      "'texture': {'file': 'art/flame.png', 'grid': [4, 2]},\n"
      "'shape': {'type': 'disc', 'radius': 3, 'arc': 90},\n"
      "'size_over_life': {'keys': [0, 1], 'ease': 'step'},\n"
      "'forces': [{'type': 'vortex', 'pull': 2}, {'type': 'sway'}]}");
  add_file("camp.json",
           "{'params': {'heat': {'default': 1}}, 'emitters': {'smoke': {'size': 7},\n"
           "'flame': {'extends': 'presets/fire.json', 'set': {'height': 'heat + 2'}}}}");
}

static const mote_emitter *patch_fire(const char *members) {
  add_fire();
  return load_emitter(test_format("{'extends': 'presets/fire.json', %s}", members));
}

TEST(objects_merge_and_null_restores) {
  const mote_emitter *emitter = patch_fire("'shape': {'radius': 1}, 'lifetime': null");
  assert_string_equal(mote_shape_table.fields[0].choices[emitter->shape.type].name, "disc");
  assert_near(value_of(shape_key(&emitter->shape, "radius")), 1, 0);
  assert_near(value_of(shape_key(&emitter->shape, "arc")), 90, 0);
  assert_near(value_of(&emitter->lifetime), 2, 0);
  assert_near(value_of(shape_key(&patch_fire("'shape': {'type': 'disc'}")->shape, "arc")), 90, 0);
}

TEST(lists_curves_and_changed_types_replace) {
  assert_near(value_of(shape_key(&patch_fire("'shape': {'type': 'sphere'}")->shape, "arc")), 360,
              0);
  assert_near(sample(&patch_fire("'size_over_life': {'keys': [0, 1]}")->size_over_life, 0, 0.5),
              0.5, 1e-6);
  assert_int_equal(
      load("{'extends': 'presets/fire.json', 'forces': [{'type': 'gusts'}]}")->nodes->force_count,
      1);
}

TEST(a_path_starts_from_the_file_that_wrote_it) {
  const mote_texture *texture = patch_fire("'texture': {'filter': 'nearest'}")->texture;
  assert_string_equal(texture->paths[0], "presets/art/flame.png");
  texture = patch_fire("'texture': 'mine.png'")->texture;
  assert_string_equal(texture->paths[0], "mine.png");
  assert_int_equal(texture->columns, 4);
  texture = patch_fire("'texture': {'files': ['a.png', 'b.png']}")->texture;
  assert_true(texture->image_count == 2 && texture->columns == 1);
  add_file("presets/deep/child.json", "{'extends': '../fire.json'}");
  texture = load_emitter("{'extends': 'presets/deep/child.json'}")->texture;
  assert_string_equal(texture->paths[0], "presets/art/flame.png");
}

TEST(a_top_level_extends_keeps_unbound_params_and_root_keys) {
  add_fire();
  const mote_effect *effect = load("{'extends': 'presets/fire.json', 'set': {'tint': '#00f'},"
                                   "'params': {'height': {'default': 4}}, 'speed': '2 * height'}");
  assert_int_equal(effect->step_rate, 30);
  assert_int_equal(effect->param_count, 1);
  assert_near(effect->params->max, 5, 0);
  assert_near(value_of(&effect->emitters->size), 4, 0);
  assert_near(value_of(&effect->emitters->color.part[2]), 1, 0);
  set_param(0, 3);
  assert_near(value_of(&effect->emitters->size), 3, 0);
  assert_near(value_of(&effect->emitters->speed), 6, 0);
  effect = load("{'extends': 'presets/fire.json', 'params': {'height': null}}");
  assert_string_equal(effect->params->name, "tint");
  assert_true(mote_value_is(&effect->emitters->size, 2));
}

TEST(set_binds_and_is_held_to_the_params_range) {
  add_fire();
  const mote_effect *effect = load("{'extends': 'camp.json'}");
  assert_true(effect->param_count == 1 && effect->step_rate == 60);
  assert_near(value_of(&effect->emitters[1].size), 3, 0);
  set_param(0, 100);
  assert_near(value_of(&effect->emitters[1].size), 5, 0);
  expect("{'extends': 'presets/fire.json', 'set': {'height': 9}}", "clamped", "max of 5");
  expect("{'extends': 'presets/fire.json', 'set': {'hieght': 2}}", "unknown-name", "mean 'height'");
  expect("{'extends': 'presets/fire.json', 'set': {'tint': 2}}", "bad-color", "tint");
  expect("{'set': {'height': 2}}", "misplaced-key", "needs 'extends'");
}

TEST(each_use_of_a_file_has_its_own_params) {
  add_fire();
  const mote_emitter *emitters = load_emitter(
      "{'params': {'height': {'default': 4.5}}, 'emitters': {"
      "'a': {'extends': 'camp.json', 'set': {'heat': 2}}, 'b': {'extends': 'camp.json'},"
      "'c': {'extends': 'presets/fire.json', 'speed': 'height'}}}");
  assert_near(value_of(&emitters[1].size), 4, 0);
  assert_near(value_of(&emitters[3].size), 3, 0);
  assert_near(value_of(&emitters[4].size), 2, 0);
  assert_near(value_of(&emitters[4].speed), 4.5, 0);
}

TEST(a_name_means_what_it_meant_where_it_was_written) {
  const mote_emitter *emitter = patch_fire("'vars': {'height': 0}, 'speed': 'height + phase'");
  assert_near(value_of(&emitter->size), 2, 0);
  assert_near(sample(&emitter->speed, 0, 0), 20, 0);
  expect("{'emitters': {'a': {'extends': 'presets/fire.json', 'speed': 'height'}}}", "unknown-name",
         "height");
  add_file("needy.json", "{'size': 'heat'}");
  expect("{'params': {'heat': {'default': 1}}, 'extends': 'needy.json'}", "unknown-name",
         "needy.json:1:11");
  add_file("needy.json", "{'on_death': [{'emit': 'b'}]}");
  expect("{'emitters': {'a': {'extends': 'needy.json'}, 'b': {}}}", "unknown-emitter",
         "needy.json");
}

TEST(an_outer_patch_reaches_inner_emitters) {
  add_fire();
  const mote_effect *effect = load("{'extends': 'camp.json', 'emitters': {'new': {}, 'smoke': null,"
                                   "'flame': {'shape': {'arc': 5}, 'set': {'tint': '#0f0'}}}}");
  assert_int_equal(effect->emitter_count, 2);
  assert_string_equal(mote_effect_emitter_path(effect, 0), "flame");
  assert_near(value_of(shape_key(&effect->emitters->shape, "radius")), 3, 0);
  assert_near(value_of(&effect->emitters->size), 3, 0);
  assert_near(value_of(&effect->emitters->color.part[1]), 1, 0);
  expect("{'extends': 'camp.json', 'emitters': {'smok': null}}", "nothing-to-remove",
         "mean 'smoke'");
}

TEST(an_inherited_mistake_points_at_its_file_and_who_extended_it) {
  add_file("a.json", "{\n'size': -1}");
  add_file("b.json", "{'emitters': {'x': {\n\n'extends': 'a.json'}, 'y': {'extends': 'a.json'}}}");
  const mote_diagnostic *error =
      expect("{'extends': 'b.json'}", "out-of-range", "note: b.json:3:12");
  assert_contains(error->text, "note: main.json:1:13");
  assert_true(error->line == 2 && error->column == 9);
  assert_string_equal(error->file, "a.json");
  assert_string_equal(error->pointer, "/size");
}

TEST(cycles_and_missing_files_are_one_error_each) {
  add_file("a.json", "{'emitters': {'x': {'extends': './sub/../main.json'}}}");
  expect("{'extends': 'a.json'}", "cycle", "main.json -> a.json -> main.json");
  expect("{'extends': 'gone.json', 'set': {'a': 1}, 'size': 'a', 'shape': {'radius': 1}}",
         "missing-file", "gone.json");
  const mote_document *document =
      try_load("{'emitters': {'a': {'extends': 'gone.json'}, 'b': {'size': 'nope'}}}");
  assert_int_equal(mote_report_count(document->report), 2);
}

TEST(the_report_lists_every_path_that_was_tried) {
  add_fire();
  const mote_report *report =
      try_load(
          "{'emitters': {'a': {'extends': 'camp.json'}, 'b': {'extends': 'gone.json', 'texture':"
          "'missing.png', 'shape': {'type': 'mesh', 'file': 'model.obj'}}}}")
          ->report;
  const char *paths = "";
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    paths = test_format("%s %s", paths, mote_report_path(report, i));
  }
  assert_string_equal(paths,
                      " main.json camp.json presets/fire.json gone.json presets/art/flame.png"
                      " model.obj model.mtl missing.png");
}

TEST(a_document_knows_where_values_came_from) {
  add_fire();
  const mote_document *document =
      try_load("{'extends': 'camp.json', 'params': {'idle': {'default': 0}},"
               "'emitters': {'flame': {'shape': {'arc': 5}}}}");
  require(document->effect);
  assert_true(mote_item_is_inherited(mote_document_find(document, 2, "shape/radius")));
  assert_false(mote_item_is_inherited(mote_document_find(document, 2, "shape/arc")));
  assert_null(mote_document_find(document, 2, "spin"));
  assert_true(document->param_used[0] && !document->param_used[1]);
  mote_text json = {0};
  mote_item_json(mote_document_find(document, 2, "shape"), &json);
  assert_string_equal(json.data, "{\"type\": \"disc\", \"radius\": 3, \"arc\": 5}");
  mote_text_destroy(&json);
}

static const mote_effect *after_override(const char *text, int node, const char *path,
                                         const char *value) {
  const mote_document *document = try_load(text);
  require(document->effect);
  const mote_source *source = document->json.source;
  mote_text pointer = {0};
  mote_text json = {0};
  mote_text edited = {0};
  mote_document_override(document, node, path, value, &pointer, &json);
  assert_null(mote_json_edit(source->text, source->length, MOTE_EDIT_SET, pointer.data, json.data,
                             &edited));
  const char *result = test_format("%s", edited.data);
  mote_text_destroy(&pointer);
  mote_text_destroy(&json);
  mote_text_destroy(&edited);
  return load(result);
}

TEST(an_override_changes_one_value_and_keeps_the_rest) {
  add_fire();
  const char *child = "{'extends': 'camp.json'}";
  const mote_effect *effect = after_override(child, 2, "forces/0/strength", "7");
  assert_int_equal(effect->nodes[2].force_count, 2);
  assert_near(value_of(force_key(effect->nodes[2].forces, "strength")), 7, 0);
  assert_near(value_of(force_key(effect->nodes[2].forces, "pull")), 2, 0);
  effect = after_override(child, 2, "shape/radius", "4");
  assert_near(value_of(shape_key(&effect->emitters[1].shape, "radius")) +
                  value_of(shape_key(&effect->emitters[1].shape, "arc")),
              94, 0);
  assert_near(value_of(&after_override(child, 1, "trail/lifetime", "4")->emitters->trail->lifetime),
              4, 0);
  const mote_texture *texture =
      after_override("{'texture': 'a.png'}", 0, "texture/grid", "[2, 1]")->emitters->texture;
  assert_string_equal(texture->paths[0], "a.png");
  assert_int_equal(texture->columns, 2);
  assert_near(
      value_of(&after_override("{'trail': true}", 0, "trail/width", "3")->emitters->trail->width),
      3, 0);
}

TEST(a_patch_may_change_the_projection_of_an_inherited_camera) {
  add_file("base.json", "{'stage': {'camera': {'fov': 30}}}");
  load(
      "{'extends': 'base.json', 'stage': {'camera': {'projection': 'orthographic', 'height': 4}}}");
  expect("{'stage': {'camera': {'fov': 30, 'height': 4}}}", "conflicting-keys",
         "orthographic camera has no");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(a_patch_may_change_the_projection_of_an_inherited_camera),
      LOADER_TEST(objects_merge_and_null_restores),
      LOADER_TEST(lists_curves_and_changed_types_replace),
      LOADER_TEST(a_path_starts_from_the_file_that_wrote_it),
      LOADER_TEST(a_top_level_extends_keeps_unbound_params_and_root_keys),
      LOADER_TEST(set_binds_and_is_held_to_the_params_range),
      LOADER_TEST(each_use_of_a_file_has_its_own_params),
      LOADER_TEST(a_name_means_what_it_meant_where_it_was_written),
      LOADER_TEST(an_outer_patch_reaches_inner_emitters),
      LOADER_TEST(an_inherited_mistake_points_at_its_file_and_who_extended_it),
      LOADER_TEST(cycles_and_missing_files_are_one_error_each),
      LOADER_TEST(the_report_lists_every_path_that_was_tried),
      LOADER_TEST(a_document_knows_where_values_came_from),
      LOADER_TEST(an_override_changes_one_value_and_keeps_the_rest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
