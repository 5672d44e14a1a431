/* Text that is neither UTF-8 nor marked UTF-16 is refused at its place, and never rewritten. */
#include "document.h"

#include "json/edit.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

/* Each is untidy, and some have a slip that --fix could mend. */
static const struct {
  const char *bytes;
  size_t size;
  const char *place;
} files[] = {{BYTES("{\"size\":1,\n\"name\": \"p\xb3omie\xf1\"}"), "2:11"}, /* Windows-1250 */
             {BYTES("{\"size\":.5, \"name\": \"fum\xe9\x65\"}"), "1:25"},   /* Windows-1252 */
             {BYTES("{\"size\":1} // \x89\x8a"), "1:15"},                   /* Shift JIS */
             {BYTES("{\"size\":.5, \"name\": \"é\xff\"}"), "1:23"},
             {BYTES("{\0 \0 \0}\0"), "1:1"},
             {BYTES("\0{\0 \0 \0}"), "1:1"},
             {BYTES("\xff\xfe{\0}\0/\0/\0\0\xd8"), "1:5"}}; /* half of a surrogate pair */

TEST(commands_name_the_place_and_leave_the_bytes) {
  static const char *const commands[] = {"check", "check --fix", "fmt"};
  for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
    const char *path = test_write_bytes("a.json", files[i].bytes, files[i].size);
    for (size_t j = 0; j < MOTE_COUNT_OF(commands); j++) {
      test_result result = test_run("mote %s a.json 2>&1", commands[j]);
      assert_int_equal(result.status, 1);
      assert_contains(result.out, test_format("a.json:%s: error: the", files[i].place));
      assert_contains(result.out, "save it as UTF-8");
      assert_null(strstr(result.out, "can mend"));
      assert_null(strstr(result.out, "\\xef")); /* the excerpt splits no character */
    }
    size_t size;
    char *after = test_read(path, &size);
    assert_int_equal(size, files[i].size);
    assert_memory_equal(after, files[i].bytes, size);
    free(after);
  }
}

TEST(a_folder_walk_does_not_pass_over_an_effect_that_it_cannot_decode) {
  test_write("fire.txt", "{\"release_rate\": 5, \"size\": 1, \"speed\": 2}");
  test_result result =
      test_run("mkdir fx && for order in le be; do "
               "iconv -t utf-16$order fire.txt > fx/$order.json; done; mote check fx");
  assert_int_equal(result.status, 1);
  assert_contains(result.out, "save it as UTF-8");
  assert_contains(result.out, "2 files checked: 2 errors");
}

/* The viewer changes a file only through this. */
TEST(an_edit_is_refused) {
  for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
    mote_text out = {0};
    assert_non_null(
        mote_json_edit(files[i].bytes, files[i].size, MOTE_EDIT_SET, "/size", "2", &out));
    assert_int_equal(out.length, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(commands_name_the_place_and_leave_the_bytes),
      cmocka_unit_test(a_folder_walk_does_not_pass_over_an_effect_that_it_cannot_decode),
      cmocka_unit_test(an_edit_is_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
