/* The generated files, the table's own examples, and the commands that print them. */
#include "effect/expr/functions.h"
#include "manual/cases.h"
#include "manual/manual.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_loads(const char *text) {
  mote_report *report = case_report(text);
  for (size_t i = 0; i < mote_report_count(report); i++) {
    const mote_diagnostic *diagnostic = mote_report_diagnostic(report, i);
    if (diagnostic->severity == MOTE_SEVERITY_ERROR) {
      fail_msg("%s\n%s", text, diagnostic->text);
    }
  }
  mote_report_destroy(report);
}

TEST(the_generated_files_are_fresh) {
  for (const mote_generated_file *file = mote_generated_files; file->path; file++) {
    mote_text text = {0};
    file->write(&text);
    char *stored = test_read(test_format("%s/%s", MOTE_SOURCE_DIR, file->path), NULL);
    bool fresh = stored && !text.failed && strcmp(stored, text.data) == 0;
    free(stored);
    mote_text_destroy(&text);
    if (!fresh) {
      fail_msg("%s is stale: run `cmake --build build --target manual`", file->path);
    }
  }
}

static void check_row(void *user, const mote_field_path *path) {
  const mote_field *field = path->field;
  char initial[96];
  assert_true(mote_ends_with(field->help, "."));
  if (field->example) {
    assert_loads(case_text(path, field->example));
  }
  if (mote_field_default_json(field, initial, sizeof initial)) {
    assert_loads(case_text(path, initial));
  }
  mote_text manual = {0};
  assert_true(mote_explain_topic(field->key, &manual));
  mote_text_destroy(&manual);
  ++*(int *)user;
}

TEST(every_row_has_help_and_its_example_and_default_load) {
  int rows = 0;
  mote_fields_visit(check_row, &rows);
  assert_true(rows > 200);
}

TEST(the_examples_on_the_format_page_load) {
  char *page = test_read(MOTE_SOURCE_DIR "/docs/format.md", NULL);
  require(page);
  int count = 0;
  for (const char *start = strstr(page, "```jsonc\n"); start; count++) {
    start += strlen("```jsonc\n");
    const char *end = strstr(start, "```");
    assert_loads(test_format("%.*s", (int)(end - start), start));
    start = strstr(end, "```jsonc\n");
  }
  free(page);
  assert_true(count >= 3);
}

TEST(schema_prints_the_stored_schema) {
  assert_int_equal(
      test_run("mote schema | cmp - '%s/schemas/effect.schema.json'", MOTE_SOURCE_DIR).status, 0);
}

TEST(explain_knows_keys_types_and_codes) {
  assert_contains(test_run("mote explain size").out, "default   `0.25`");
  assert_contains(test_run("mote explain shape.radius").out, "`sphere`, `hemisphere`");
  assert_contains(test_run("mote explain turbulence").out, "octaves");
  assert_contains(test_run("mote explain texture").out, "builtin:snowflake");
  assert_contains(test_run("mote explain").out, "release_rate");
  for (int code = 0; code < MOTE_CODE_COUNT; code++) {
    const char *name = mote_code_describe((mote_code)code)->name;
    mote_text manual = {0};
    assert_true(mote_explain_topic(name, &manual));
    assert_contains(manual.data, name);
    mote_text_destroy(&manual);
  }
  test_result result = test_run("mote explain emission_rate");
  assert_int_equal(result.status, 2);
  assert_contains(result.err, "\"release_rate\"");
  assert_int_equal(test_run("mote explain none.json").status, 2);
}

static void assert_explained(const char *word, const char *part) {
  mote_text manual = {0};
  require(mote_explain_topic(word, &manual));
  assert_contains(manual.data, part);
  mote_text_destroy(&manual);
}

TEST(explain_knows_expressions_built_ins_and_the_keys_of_a_type) {
  for (const mote_function *function = mote_functions; function->name; function++) {
    assert_explained(function->name, function->usage);
  }
  for (const mote_named_input *input = mote_named_inputs; input->name; input++) {
    assert_explained(input->name, "(in an expression)");
  }
  assert_explained("builtin:shard", "(a texture)");
  assert_explained("builtin:shard", "(a mesh)");
  assert_explained("forces.gusts.scale", "wavelengths");
  assert_null(strstr(test_run("mote explain turbulence.scale").out, "wavelengths"));
  assert_int_equal(test_run("mote explain sway.scale").status, 2);
}

TEST(explain_lists_the_defaults_of_the_stage) {
  test_write("staged.json",
             "{\"stage\": {\"bloom\": true, \"camera\": {}, \"ground\": [0, 0, 1]}}");
  const char *out = test_run("mote explain staged.json | tr -s ' '").out;
  assert_contains(out, " stage.exposure 1 default\n");
  assert_contains(out, " stage.camera.fov 40 default\n");
  assert_contains(out, " stage.bloom true staged.json:1\n");
  assert_contains(out, " stage.bloom.strength 0.5 default\n");
  assert_contains(out, " stage.ground [0, 0, 1] staged.json:1\n");
}

TEST(explain_knows_surfaces) {
  test_write("s.json", "{\"mesh\": {\"type\": \"tube\"}, \"material\": {\"dissolve\": true,"
                       " \"layers\": {\"a\": {\"use\": \"add\"}, \"b\": \"builtin:cells\"}}}");
  const char *out = test_run("mote explain s.json | tr -s ' '").out;
  assert_contains(out, " mesh.height 1 default\n");
  assert_null(strstr(out, "mesh.inner_radius"));
  assert_contains(out, " material.layers.a.use \"add\" s.json:1\n");
  assert_contains(out, " material.layers.a.file \"builtin:noise\" default\n");
  assert_contains(out, " material.layers.b \"builtin:cells\" s.json:1\n");
  assert_contains(out, " material.dissolve.edge 0 default\n");
  assert_string_equal(test_run("mote explain repeat | grep -c 'How many times'").out, "1\n");
  assert_contains(test_run("mote explain mesh").out, "\"builtin:cube\"");
  assert_contains(test_run("mote explain fresnel").out, "faces the eye");
  assert_contains(test_run("mote explain tiling 2>&1").out, "\"repeat\"");
}

TEST(explain_says_where_each_value_of_a_file_came_from) {
  test_write("base.json", "{\"size\": 1,\n\"spin\": 5, \"bursts\": [{}]}");
  test_write("top.json", "{\"extends\": \"base.json\",\n\n\"size\": 2, \"name\": \"\\u001b[2J\"}");
  const char *out = test_run("mote explain top.json | tr -s ' '").out;
  assert_contains(out, " size 2 top.json:3, over base.json:1\n");
  assert_contains(out, " spin 5 base.json:2\n");
  assert_contains(out, " release_rate 0 default\n");
  assert_contains(out, " bursts[0].count 10 default\n");
  assert_null(strchr(out, '\033'));
  assert_null(strstr(test_run("mote explain --written top.json").out, "default"));
  test_write("bad.json", "{\"size\": -1}");
  assert_int_equal(test_run("mote explain bad.json").status, 1);
}

TEST(new_writes_a_file_that_loads_and_keeps_one_that_exists) {
  assert_int_equal(test_run("mote new fx/a.json && mote explain fx/a.json").status, 0);
  assert_int_equal(
      test_run("cd fx && test -f \"$(sed -n '2s/.*: \"\\(.*\\)\",/\\1/p' a.json)\"").status, 0);
  test_write("mine.json", "work");
  assert_int_equal(test_run("mote new mine.json").status, 2);
  assert_string_equal(test_run("cat mine.json").out, "work");
  assert_int_equal(test_run("mote new --force mine.json").status, 0);
  assert_int_equal(test_run("mote new b.json --from no_such_preset").status, 2);
}

TEST(new_from_a_file_keeps_comments_and_mends_paths) {
  test_run("mkdir -p lib/art && cp '%s/presets/textures/mist.png' lib/art", MOTE_SOURCE_DIR);
  test_write("lib/base.json", "{}");
  test_write("lib/old.json", "{\n  // why\n  \"name\": \"Old\",\n  \"extends\": \"base.json\",\n"
                             "  \"texture\": {\"files\": [\"art/mist.png\", \"builtin:soft\"]},\n"
                             "  \"stage\": {\"background\": \"art/mist.png\"}\n}\n");
  const char *out = test_run("mote new a/b/new.json --from lib/old.json && cat a/b/new.json").out;
  assert_contains(out, "// why");
  assert_contains(out, "\"extends\": \"../../lib/base.json\"");
  assert_contains(out, "[\"../../lib/art/mist.png\", \"builtin:soft\"]");
  assert_contains(out, "\"background\": \"../../lib/art/mist.png\"");
  assert_null(strstr(out, "Old"));
  assert_int_equal(test_run("mote explain a/b/new.json").status, 0);
}

TEST(a_place_is_explained_even_in_an_unfinished_file) {
  test_write("a.json", "{\"name\": \"é\", \"size\": 1,\r\n\"shape\": {\r\n  \"type\": \"box\",\r\n "
                       " \"size\": ,\r\n  \"ra");
  test_result result = test_run("mote explain a.json:1:15");
  assert_int_equal(result.status, 0);
  assert_contains(result.out, "A particle's width.");
  assert_contains(test_run("mote explain a.json:4:99").out, "shape\n");
  assert_contains(test_run("mote explain a.json:4:11").out, "shape.size\n");
  assert_contains(test_run("mote explain a.json:5:5").out,
                  "\"ra\" is no key here\n  keys      type, ");
  assert_contains(test_run("mote explain a.json:1:14").err, "no key at a.json:1:14");
  assert_contains(test_run("mote explain a.json:6:1").err, "has no line 6");
  assert_contains(test_run("mote explain b.json:1:1").err, "b.json does not exist");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_place_is_explained_even_in_an_unfinished_file),
      cmocka_unit_test(the_generated_files_are_fresh),
      cmocka_unit_test(every_row_has_help_and_its_example_and_default_load),
      cmocka_unit_test(the_examples_on_the_format_page_load),
      cmocka_unit_test(schema_prints_the_stored_schema),
      cmocka_unit_test(explain_knows_keys_types_and_codes),
      cmocka_unit_test(explain_knows_expressions_built_ins_and_the_keys_of_a_type),
      cmocka_unit_test(explain_lists_the_defaults_of_the_stage),
      cmocka_unit_test(explain_knows_surfaces),
      cmocka_unit_test(explain_says_where_each_value_of_a_file_came_from),
      cmocka_unit_test(new_writes_a_file_that_loads_and_keeps_one_that_exists),
      cmocka_unit_test(new_from_a_file_keeps_comments_and_mends_paths),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
