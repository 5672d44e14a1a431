#include "os/command_line.h"
#include "os/process.h"
#include "support/test.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void assert_line(const char *const *words, bool for_prompt, const char *expected) {
  mote_strings list = {0};
  for (; *words; words++) {
    mote_strings_add(&list, *words);
  }
  char *line = mote_windows_line(&list, for_prompt);
  assert_string_equal(line, expected);
  free(line);
  mote_strings_clear(&list);
}

TEST(a_windows_line_doubles_only_the_backslashes_before_a_quote) {
  assert_line((const char *[]){"mote", "C:/a.json", "", "a b", "*.json", NULL}, false,
              "mote C:/a.json \"\" \"a b\" \"*.json\"");
  assert_line((const char *[]){"a\\b\\", "a\\\"b", "%A%", NULL}, false,
              "\"a\\b\\\\\" \"a\\\\\\\"b\" \"%A%\"");
}

TEST(the_command_prompt_is_given_no_variable_and_no_open_quote) {
  assert_line((const char *[]){"a_%04d.png", "b&c", NULL}, true, "\"a_%04d.png\" \"b&c\"");
  assert_line((const char *[]){"%A%", NULL}, true, "\"\"^%\"A\"^%\"\"");
  assert_line((const char *[]){"a\"&b", NULL}, true, "\"a\"\\^\"\"&b\"");
}

TEST(a_child_with_a_limit_does_not_hang) {
  pid_t child = fork();
  if (child == 0) {
    signal(SIGALRM, SIG_IGN);
    mote_process_limit(1);
    sleep(100);
    _exit(0);
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFSIGNALED(status));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_windows_line_doubles_only_the_backslashes_before_a_quote),
      cmocka_unit_test(the_command_prompt_is_given_no_variable_and_no_open_quote),
      cmocka_unit_test(a_child_with_a_limit_does_not_hang),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
