#include "support/test.h"

#include "base/text.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#define STARVED "{\"max_particles\": 10}"

static void assert_file(const char *name, const char *expected) {
  char *text = test_read(test_path(name), NULL);
  assert_string_equal(text, expected);
  free(text);
}

static const cJSON *member(const cJSON *object, const char *key) {
  const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
  require(found);
  return found;
}

TEST(a_mistake_is_shown_with_its_line_and_cure) {
  test_write("hit.json", "{\n  \"lifetme\": [0.2, 0.5]\n}\n");
  test_result result = test_run("mote check hit.json");
  assert_int_equal(result.status, 1);
  assert_string_equal(result.out, "hit.json:2:3: error: unknown key \"lifetme\" [unknown-key]\n"
                                  "    2 |   \"lifetme\": [0.2, 0.5]\n"
                                  "      |   ^~~~~~~~~\n"
                                  "      = help: the closest key is \"lifetime\"\n"
                                  "1 file checked: 1 error, 0 warnings\n");
}

TEST(exit_codes_follow_the_worst_finding) {
  test_write("exit/good.json", "{}");
  test_write("exit/warned.json", STARVED);
  test_write("empty/notes.txt", "");
  static const struct {
    const char *arguments;
    int status;
  } cases[] = {{"exit", 0},
               {"--strict exit", 1},
               {"--strict --ignore no-effect,starved-pool exit", 0},
               {"--max-particles 40 exit/good.json", 0},
               {"--max-particles 39 exit/good.json", 1},
               {"--max-overdraw 0.01 exit/good.json", 1},
               {"--max-particles 1 --ignore over-budget exit/good.json", 0},
               {"empty", 1},
               {"exit absent.json", 2},
               {"--watch absent.json", 2},
               {"--ignore syntax exit", 2},
               {"--ignore starved exit", 2},
               {"", 2}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    test_result result = test_run("mote check %s", cases[i].arguments);
    if (result.status != cases[i].status) {
      fail_msg("%s gave %d: %s%s", cases[i].arguments, result.status, result.out, result.err);
    }
  }
}

TEST(a_folder_skips_what_is_no_effect_and_ends_its_loops) {
  test_write("tree/sub dir/fumée.JSON", "{}");
  test_write("tree/.git/a.json", "x");
  test_write("tree/a.json~", "x");
  test_write("tree/effect.schema.json", "x");
  test_result result = test_run("ln -s .. 'tree/sub dir/up' && mote check tree tree/.");
  assert_string_equal(result.out, "1 file checked: 0 errors, 0 warnings\n");
}

TEST(a_fault_in_a_shared_file_is_told_once) {
  test_write("shared/a.json", "{\"extends\": \"base.json\"}");
  test_write("shared/b.json", "{\"extends\": \"./base.json\"}");
  test_write("shared/base.json", "{\"szie\": 1}");
  assert_contains(test_run("mote check ./shared").out,
                  "3 files checked: 1 error, 0 warnings, affecting 3 files");
}

TEST(the_order_is_the_same_on_any_number_of_threads) {
  for (int i = 0; i < 300; i++) {
    test_write(test_format("many/%03d.json", i), i % 3 ? STARVED : "{\"szie\": 1}");
  }
  test_result result = test_run("mote check --threads 1 many > one; mote check --threads 8 many > "
                                "eight; cmp one eight && grep ^many one | sort -c && tail -1 one");
  assert_string_equal(result.out,
                      "300 files checked: 100 errors, 200 warnings, affecting 300 files\n");
}

#define AWKWARD_NAME "odd/a,b: é%\n.json"

static test_result check_awkward(const char *format) {
  test_write(AWKWARD_NAME, "{\"é\\n::error::{0}%\": 1}");
  test_write("odd/z.json", STARVED);
  return test_run("mote check --format %s odd", format);
}

TEST(json_has_the_promised_shape) {
  cJSON *root = cJSON_ParseWithOpts(check_awkward("json").out, NULL, true);
  require(root);
  assert_int_equal(member(root, "files")->valueint, 2);
  assert_int_equal(member(root, "errors")->valueint, 1);
  assert_int_equal(member(root, "warnings")->valueint, 1);
  assert_null(member(root, "diagnostics")->next);
  const cJSON *first = member(root, "diagnostics")->child;
  assert_string_equal(member(first, "file")->valuestring, AWKWARD_NAME);
  assert_int_equal(member(first, "line")->valueint, 1);
  assert_int_equal(member(first, "column")->valueint, 2);
  assert_string_equal(member(first, "severity")->valuestring, "error");
  assert_string_equal(member(first, "code")->valuestring, "unknown-key");
  assert_contains(member(first, "message")->valuestring, "unknown key");
  assert_string_equal(member(first, "pointer")->valuestring, "/é\n::error::{0}%");
  assert_contains(member(first->next, "help")->valuestring, "raise it to 40");
  cJSON_Delete(root);
}

TEST(a_users_text_cannot_forge_an_annotation) {
  const char *out = check_awkward("github").out;
  assert_contains(out, "::error file=odd/a%2Cb%3A é%25%0A.json,line=1,col=2,");
  assert_contains(out, "::unknown key \"é\\n::error::{0}%25\"");
  assert_true(mote_starts_with(strchr(out, '\n'), "\n::warning file=odd/z.json,"));
}

TEST(sarif_results_name_their_rules_and_places) {
  cJSON *root = cJSON_ParseWithOpts(check_awkward("sarif").out, NULL, true);
  require(root);
  assert_string_equal(member(root, "version")->valuestring, "2.1.0");
  const cJSON *run = member(root, "runs")->child, *first = member(run, "results")->child;
  const cJSON *rule = cJSON_GetArrayItem(member(member(member(run, "tool"), "driver"), "rules"),
                                         member(first, "ruleIndex")->valueint);
  assert_string_equal(member(rule, "id")->valuestring, "unknown-key");
  assert_contains(member(member(first, "message"), "text")->valuestring, "{{0}}");
  const cJSON *place = member(member(first, "locations")->child, "physicalLocation");
  assert_string_equal(member(member(place, "artifactLocation"), "uri")->valuestring,
                      "odd/a,b%3A%20%C3%A9%25%0A.json");
  assert_int_equal(member(member(place, "region"), "startColumn")->valueint, 2);
  cJSON_Delete(root);
}

TEST(fix_mends_what_is_certain_and_touches_nothing_else) {
  test_write("fix/a.json", "\xef\xbb\xbf{ // é\r\n\tmaxParticles:  90\r\n\t'size': 0,50,\r\n"
                           "\t\"lifetme\": 1,\r\n}");
  test_write("fix/b.json", "{\"extends\": \"../base.json\"}");
  test_write("base.json", "{size: 1}");
  test_result result = test_run("mote check --fix fix");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "fix/a.json: fixed 5 problems");
  assert_file("fix/a.json",
              "\xef\xbb\xbf{ // é\r\n\t\"max_particles\":  90,\r\n\t\"size\": 0.50,\r\n"
              "\t\"lifetme\": 1,\r\n}");
  assert_file("base.json", "{size: 1}");
  assert_null(strstr(test_run("mote check --fix fix").err, "fixed"));
}

TEST(watch_checks_again_after_a_save_a_new_file_and_a_missing_one_appearing) {
  test_write("live/a.json", "{}");
  test_write("watch.sh",
             "await() {\n"
             "  for _ in $(seq 600); do\n"
             "    [ \"$(grep -c watching log)\" -ge \"$1\" ] && return; sleep 0.05\n"
             "  done\n"
             "}\n"
             ": > log; mote check --watch live >> log 2>&1 &\n"
             "await 1; echo '{\"extends\": \"../late.json\"}' > new; mv new live/a.json\n"
             "await 2; echo '{}' > late.json\n"
             "await 3; mkdir made; echo '" STARVED "' > made/b.json; mv made live\n"
             "await 4; kill $!; wait; grep checked log\n");
  assert_string_equal(test_run("sh watch.sh").out,
                      "1 file checked: 0 errors, 0 warnings\n"
                      "1 file checked: 1 error, 0 warnings\n"
                      "1 file checked: 0 errors, 0 warnings\n"
                      "2 files checked: 0 errors, 1 warning, affecting 1 file\n");
}

TEST(the_shipped_library_passes_strictly) {
  test_result result = test_run("cd '%s' && mote check --strict presets", MOTE_SOURCE_DIR);
  assert_contains(result.out, " checked: 0 errors, 0 warnings");
  /* The scenes have models, which are errors in a build that cannot read them. */
  assert_contains(test_run("mote check '%s/effects'", MOTE_SOURCE_DIR).out, ", 0 warnings");
}

TEST(fmt_rewrites_only_what_it_can_read_for_certain) {
  test_write("fmt/a.json", "{\"size\":1.0,}");
  test_write("fmt/b.json", "{}\n");
  test_result result = test_run("mote fmt --check fmt");
  assert_int_equal(result.status, 1);
  assert_string_equal(result.out, "fmt/a.json\n");
  assert_file("fmt/a.json", "{\"size\":1.0,}");
  assert_int_equal(test_run("mote fmt fmt && mote fmt --check fmt").status, 0);
  assert_file("fmt/a.json", "{\n  \"size\": 1.0\n}\n");
  test_write("fmt/c.json", "{\"wind\": [0,5, 1]}");
  test_write("fmt/d.json", "{\"size\":");
  assert_int_equal(test_run("mote fmt fmt").status, 1);
  assert_file("fmt/c.json", "{\"wind\": [0,5, 1]}");
  assert_file("fmt/d.json", "{\"size\":");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_mistake_is_shown_with_its_line_and_cure),
      cmocka_unit_test(exit_codes_follow_the_worst_finding),
      cmocka_unit_test(a_folder_skips_what_is_no_effect_and_ends_its_loops),
      cmocka_unit_test(a_fault_in_a_shared_file_is_told_once),
      cmocka_unit_test(the_order_is_the_same_on_any_number_of_threads),
      cmocka_unit_test(json_has_the_promised_shape),
      cmocka_unit_test(a_users_text_cannot_forge_an_annotation),
      cmocka_unit_test(sarif_results_name_their_rules_and_places),
      cmocka_unit_test(fix_mends_what_is_certain_and_touches_nothing_else),
      cmocka_unit_test(watch_checks_again_after_a_save_a_new_file_and_a_missing_one_appearing),
      cmocka_unit_test(the_shipped_library_passes_strictly),
      cmocka_unit_test(fmt_rewrites_only_what_it_can_read_for_certain)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
