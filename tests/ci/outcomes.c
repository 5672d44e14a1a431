/* For tally.sh: a test program with one case that passes, and one that does as it is told. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static const char *told;

TEST(first) { assert_non_null(told); }

TEST(second) {
  if (strcmp(told, "corpus") == 0) {
    test_corpus("no such folder");
  } else if (strcmp(told, "skip") == 0) {
    skip();
  } else if (strcmp(told, "quit") == 0) {
    _Exit(0);
  }
  assert_string_not_equal(told, "fail");
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(first), cmocka_unit_test(second)};
  told = argv[argc - 1];
  return cmocka_run_group_tests(tests, NULL, NULL) || strcmp(told, "leak") == 0;
}
