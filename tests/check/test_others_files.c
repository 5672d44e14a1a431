/* The commands, run in a game's folder. */
#include "support/test.h"

#include <cjson/cJSON.h>
#include <string.h>

#define UNTIDY_EFFECT "{\"release_rate\":5,\"color\":\"red\"}"

/* Beside each folder is a copy, NAME.before. */
static void make_game(const char *name) {
  static const char *const files[][2] = {
      {"package.json", "{\n    \"name\": \"game\",\n    \"scripts\": {\"dev\": \"vite\"}\n}\n"},
      {"tsconfig.json", "{ // strict\n    'compilerOptions': {}}"},
      {"goblin.json", "{\"name\":\"Goblin\",\"colour\":\"red\",\"speed\":3,\"size\":2,\"hp\":10}"},
      {"fx/fire.json", UNTIDY_EFFECT},
      {"node_modules/pack/fire.json", UNTIDY_EFFECT}};
  for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
    test_write(test_format("%s/%s", name, files[i][0]), files[i][1]);
  }
  test_run("cp -r %s %s.before", name, name);
}

static const char *changed_in(const char *name) {
  return test_run("diff -rq %s %s.before | cut -d' ' -f2", name, name).out;
}

TEST(a_walk_writes_only_the_effects) {
  make_game("a");
  test_result result = test_run("cd a && mote fmt .");
  assert_int_equal(result.status, 0);
  assert_string_equal(result.out, "fx/fire.json\n");
  assert_contains(result.err, "goblin.json is left alone: it may not be an effect");
  assert_contains(result.err, "1 of 2 files changed, 1 left alone; skipped 2 other JSON files and "
                              "1 dependency folder\n");
  assert_int_equal(test_run("cd a && mote fmt --check .").status, 0);
  result = test_run("cd a && mote check --fix .");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "fx/fire.json: fixed 1 problem");
  assert_contains(result.out, "goblin.json:1:");
  assert_null(strstr(result.out, "--fix can mend"));
  assert_string_equal(changed_in("a"), "a/fx/fire.json\n");
}

TEST(naming_a_file_checks_it_but_does_not_make_it_an_effect) {
  make_game("b");
  assert_int_equal(test_run("cd b && mote fmt *.json").status, 0);
  test_result result = test_run("cd b && mote check --fix . *.json");
  assert_contains(result.out, "package.json:3:5: error");
  assert_contains(result.err, "tsconfig.json is left alone: it is not an effect");
  assert_string_equal(changed_in("b"), "b/fx/fire.json\n");
  assert_string_equal(test_run("cd b && mote fmt node_modules/pack").out,
                      "node_modules/pack/fire.json\n");
}

static int count_in(const cJSON *object, const char *key) {
  const cJSON *count = cJSON_GetObjectItemCaseSensitive(object, key);
  require(cJSON_IsNumber(count));
  return count->valueint;
}

TEST(what_is_skipped_is_counted_in_every_format) {
  make_game("c");
  assert_contains(test_run("mote check c").out,
                  "; skipped 2 other JSON files and 1 dependency folder\n");
  assert_contains(test_run("mote check --format github c").err, "; skipped 2 other JSON files");
  assert_contains(test_run("mote check --show-skipped c").err, "skipped c/package.json");
  cJSON *json = cJSON_Parse(test_run("mote check --format json c").out);
  cJSON *sarif = cJSON_Parse(test_run("mote check --format sarif c").out);
  const cJSON *run = cJSON_GetArrayItem(cJSON_GetObjectItem(sarif, "runs"), 0);
  const cJSON *holders[] = {json, cJSON_GetObjectItem(run, "properties")};
  for (size_t i = 0; i < 2; i++) {
    assert_int_equal(count_in(holders[i], "skipped_files"), 2);
    assert_int_equal(count_in(holders[i], "skipped_folders"), 1);
  }
  assert_int_equal(count_in(json, "files"), 2);
  cJSON_Delete(json);
  cJSON_Delete(sarif);
}

TEST(our_own_outputs_are_skipped) {
  test_write("d/fire.json", "{\"release_rate\": 5}");
  test_result result = test_run(
      "cd d && for format in json sarif; do mote check --format $format fire.json > $format.json; "
      "done; mote simulate fire.json -t 1 --format json > state.json; mote schema > rules.json; "
      "mote bench fire.json --no-draw --duration 0.1 --format json > bench.json; mote check .");
  assert_string_equal(result.out,
                      "1 file checked: 0 errors, 0 warnings; skipped 5 other JSON files\n");
}

TEST(a_link_out_of_the_folder_is_read_but_not_written) {
  make_game("e");
  test_write("e/mine/own.json", "{}\n");
  test_run(
      "cd e && cp mine -r ../e.before; ln -s ../fx mine/fx; ln -s ../node_modules/pack mine/pack");
  test_result result = test_run("cd e && mote fmt mine; mote check --fix mine");
  assert_contains(result.err, "mine/fx/fire.json is left alone: a link leads to it");
  assert_contains(result.out, "3 files checked: 2 errors");
  assert_int_equal(test_run("cmp e/fx/fire.json e.before/fx/fire.json").status, 0);
  assert_string_equal(test_run("cd e && mote fmt mine .").out, "mine/fx/fire.json\n");
  assert_string_equal(test_run("cd e && mote fmt mine/pack/fire.json").out,
                      "mine/pack/fire.json\n");
}

TEST(new_does_not_write_through_a_broken_link) {
  assert_int_equal(test_run("ln -s elsewhere.json link.json; mote new link.json").status, 2);
  assert_int_equal(test_run("test -e elsewhere.json").status, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_walk_writes_only_the_effects),
      cmocka_unit_test(naming_a_file_checks_it_but_does_not_make_it_an_effect),
      cmocka_unit_test(what_is_skipped_is_counted_in_every_format),
      cmocka_unit_test(our_own_outputs_are_skipped),
      cmocka_unit_test(a_link_out_of_the_folder_is_read_but_not_written),
      cmocka_unit_test(new_does_not_write_through_a_broken_link)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
