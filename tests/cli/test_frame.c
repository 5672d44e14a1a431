#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_misuse(const char *arguments, const char *message) {
  test_result result = test_run("mote %s", arguments);
  assert_contains(result.err, message);
  assert_string_equal(result.out, "");
  assert_int_equal(result.status, 2);
}

TEST(prints_its_version) {
  assert_string_equal(test_run("mote --version").out, test_format("mote %s\n", mote_version()));
}

TEST(every_command_has_help_with_an_example_and_a_place_in_the_manual) {
  char *names = strdup(
      test_run("mote --help | sed -n '/^Commands/,/^$/s/^  \\([a-z][a-z]*\\) .*/\\1/p'").out);
  char *manual = test_read(MOTE_SOURCE_DIR "/docs/cli.md", NULL);
  require(names && manual);
  assert_contains(names, "simulate\n");
  for (const char *name = strtok(names, "\n"); name; name = strtok(NULL, "\n")) {
    test_result result = test_run("mote %s --help", name);
    const char *example = strstr(result.out, "\nExample");
    require(result.status == 0 && example);
    assert_contains(example, test_format("mote %s", name));
    assert_contains(manual, test_format("`mote %s", name));
  }
  free(manual);
  free(names);
}

TEST(misuse_names_the_cause) {
  test_write("a.json", "{}");
  expect_misuse("", "Usage: mote COMMAND");
  expect_misuse("simulat", "the closest is \"simulate\"");
  expect_misuse("a.json", "a command comes first");
  expect_misuse("simulate --time 1", "needs FILE");
  expect_misuse("simulate a.json", "needs --time T");
  expect_misuse("simulate a.json b.json --time 1", "did not expect \"b.json\"");
  expect_misuse("simulate a.json --tiem 1", "the closest is --time");
  expect_misuse("simulate a.json --time --format csv", "--time needs a value");
  expect_misuse("simulate a.json --time 1 --format xml", "csv, json, hash");
  expect_misuse("simulate a.json --time 1 --threads 1.5", "whole number");
  expect_misuse("simulate absent.json --time 1", "absent.json");
  expect_misuse("simulate . --time 1", "is a folder");
  static const char *const times[] = {"-1", "nan", "inf", "1,5", "2s", "1e99"};
  for (size_t i = 0; i < sizeof times / sizeof times[0]; i++) {
    expect_misuse(test_format("simulate a.json --time %s", times[i]), "--time takes a number");
  }
}

TEST(options_come_in_any_order_and_spelling) {
  test_write("-a.json", "{}");
  test_result result = test_run("mote simulate --time=1 --format hash -- -a.json >first && "
                                "mote simulate ./-a.json --format=hash -t 1 | cmp first");
  assert_int_equal(result.status, 0);
}

TEST(a_broken_file_and_a_failed_write_exit_with_1) {
  test_write("broken.json", "{\"lifetme\": 1}");
  test_result result = test_run("mote simulate broken.json --time 1");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "broken.json:1:2: error:");
  assert_string_equal(result.out, "");
  result = test_run("mote --version >/dev/full");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "cannot write");
}

static bool is_colored(const char *environment) {
  test_write("broken.json", "{\"lifetme\": 1}");
  test_result result = test_run(
      "%s script -qc 'mote simulate broken.json --time 1' /dev/null </dev/null", environment);
  assert_contains(result.out, "lifetme");
  return strchr(result.out, '\033') != NULL;
}

TEST(colour_is_for_terminals_that_want_it) {
  assert_true(is_colored("TERM=xterm NO_COLOR="));
  assert_false(is_colored("TERM=xterm NO_COLOR=1"));
  assert_false(is_colored("TERM=dumb NO_COLOR="));
  assert_null(strchr(test_run("mote simulate broken.json --time 1").err, '\033'));
}

TEST(a_name_cannot_drive_the_terminal) {
  expect_misuse("simulate '\033[2J.json' --time 1", "\\x1b[2J.json");
}

static const char *complete(const char *words) {
  test_write("complete.sh", "source <(mote completion bash)\n"
                            "COMP_WORDS=(mote \"$@\") COMP_CWORD=$#\n"
                            "_mote; echo \"${COMPREPLY[*]}\"\n");
  return test_run("bash complete.sh %s", words).out;
}

TEST(bash_completes_commands_options_and_choices) {
  assert_string_equal(complete("sim"), "simulate\n");
  assert_string_equal(complete("simulate a.json --f"), "--format --fps\n");
  assert_string_equal(complete("simulate --format ''"), "csv json hash\n");
  assert_string_equal(complete("simulate ''"), "\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(prints_its_version),
      cmocka_unit_test(every_command_has_help_with_an_example_and_a_place_in_the_manual),
      cmocka_unit_test(misuse_names_the_cause),
      cmocka_unit_test(options_come_in_any_order_and_spelling),
      cmocka_unit_test(a_broken_file_and_a_failed_write_exit_with_1),
      cmocka_unit_test(colour_is_for_terminals_that_want_it),
      cmocka_unit_test(a_name_cannot_drive_the_terminal),
      cmocka_unit_test(bash_completes_commands_options_and_choices)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
