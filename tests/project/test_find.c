#include "os/terminal.h"
#include "project/find.h"
#include "support/test.h"

#include <string.h>

/* The names found under the scratch folder, each followed by a space. */
static const char *find(const char *first, const char *second, int expected_status) {
  const char *paths[] = {test_path(first), second ? test_path(second) : NULL};
  mote_found found = {0};
  assert_int_equal(mote_find_effects(paths, second ? 2 : 1, true, &found), expected_status);
  const char *names = "";
  for (size_t i = 0; i < found.files.count; i++) {
    names = test_format("%s%s ", names, found.files.items[i] + strlen(test_path("")));
  }
  mote_found_clear(&found);
  return names;
}

TEST(a_folder_gives_its_effects_in_order) {
  test_run("mkdir -p a/sub a/.git; cd a; touch z.json B.JSON sub/c.jsonc .hidden.json .git/d.json "
           "z.json~ z.json.bak '#z.json#' effect.schema.json fire.sheet.json notes.txt; "
           "mkfifo pipe.json");
  assert_string_equal(find("a/", NULL, MOTE_EXIT_OK), "a/B.JSON a/sub/c.jsonc a/z.json ");
}

TEST(a_named_file_is_taken_whatever_its_name_and_once) {
  test_run("mkdir b; touch b/.odd.txt b/x.json b/y.json");
  assert_string_equal(find("b/.odd.txt", NULL, MOTE_EXIT_OK), "b/.odd.txt ");
  assert_string_equal(find("b/y.json", "b", MOTE_EXIT_OK), "b/y.json b/x.json ");
}

TEST(loops_of_links_end) {
  test_run("mkdir -p c/sub; touch c/sub/x.json; ln -s .. c/sub/up; ln -s . c/self");
  assert_string_equal(find("c", NULL, MOTE_EXIT_OK), "c/sub/x.json ");
}

TEST(nothing_found_and_no_such_path_are_different_failures) {
  test_run("mkdir d; touch d.json");
  assert_string_equal(find("d", NULL, MOTE_EXIT_FAILED), "");
  assert_string_equal(find("absent", "d.json", MOTE_EXIT_MISUSE), "d.json ");
}

TEST(a_repeated_search_sees_a_file_become_an_effect) {
  const char *folder = test_path("e");
  mote_found found = {0};
  test_write("e/x.json", "{\"scripts\": {}}");
  for (int repeat = 0; repeat < 2; repeat++) {
    assert_int_equal(mote_find_effects(&folder, 1, true, &found), MOTE_EXIT_FAILED);
    assert_int_equal(found.skipped_files.count, 1);
  }
  test_write("e/x.json", "{\"release_rate\": 1}");
  assert_int_equal(mote_find_effects(&folder, 1, true, &found), MOTE_EXIT_OK);
  assert_int_equal(found.files.count, 1);
  assert_int_equal(found.skipped_files.count, 0);
  mote_found_clear(&found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_folder_gives_its_effects_in_order),
      cmocka_unit_test(a_named_file_is_taken_whatever_its_name_and_once),
      cmocka_unit_test(a_repeated_search_sees_a_file_become_an_effect),
      cmocka_unit_test(loops_of_links_end),
      cmocka_unit_test(nothing_found_and_no_such_path_are_different_failures)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
