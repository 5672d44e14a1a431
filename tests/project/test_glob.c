#include "support/test.h"

#include "base/memory.h"
#include "project/glob.h"

#include <stdio.h>

static const char *const patterns[] = {"*.json",    "fx",     "fx/",      "/fx",
                                       "fx/*.json", "fx/**",  "**/old",   "fx/**/b.json",
                                       "a?json",    "f*/o*d", "*.*.json", "old/b.*",
                                       "**",        "*x*",    "b.json/x", "fx/old/**/*.json"};
static const char *const paths[] = {"a.json",        "fx/a.json",         "fx/old/b.json",
                                    "art/fx/b.json", "fx/old/x/c.v.json", "old/b.json",
                                    "fxx/b.jsonc",   "fx/b.json"};

TEST(patterns_match_as_git_ignores) {
  const char *all = "";
  for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
    test_write(paths[i], "");
    all = test_format("%s %s", all, paths[i]);
  }
  if (test_run("git init -q .").status != 0) {
    skip();
  }
  char listed[400];
  snprintf(listed, sizeof listed, "%s", all);
  for (size_t p = 0; p < MOTE_COUNT_OF(patterns); p++) {
    const char *matched = "";
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
      matched = mote_glob_matches(patterns[p], paths[i]) ? test_format("%s%s\n", matched, paths[i])
                                                         : matched;
    }
    test_write(".git/info/exclude", patterns[p]);
    assert_null(mote_glob_problem(patterns[p]));
    assert_string_equal(matched, test_run("git check-ignore%s", listed).out);
  }
}

TEST(odd_patterns_are_quick_or_refused) {
  assert_true(mote_glob_matches("./fx/?.json", "fx/炎.json"));
  assert_false(mote_glob_matches("./fx", "art/fx/a.json"));
  assert_false(
      mote_glob_matches("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b",
                        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"));
  static const char *const refused[] = {"", "/", "../fx", "!old", "fx\\old", "*.{json,jsonc}"};
  for (size_t i = 0; i < MOTE_COUNT_OF(refused); i++) {
    assert_non_null(mote_glob_problem(refused[i]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(patterns_match_as_git_ignores),
                                     cmocka_unit_test(odd_patterns_are_quick_or_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
