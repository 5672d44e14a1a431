/* The rules for Windows are only text, so they are built and tested on every system. */
#include "base/path.h"
#include "base/text.h"
#include "support/test.h"

#include <string.h>

#ifndef _WIN32
#define _WIN32 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
#include "base/path.c" // NOLINT(bugprone-suspicious-include)

TEST(drives_and_shares_are_roots_and_either_slash_separates) {
  mote_arena arena = {0};
  assert_string_equal(mote_path_normalise(&arena, "C:\\a\\..\\..\\b/c"), "C:/b/c");
  assert_string_equal(mote_path_normalise(&arena, "\\\\nas\\art\\..\\b"), "//nas/art/b");
  assert_string_equal(mote_path_join(&arena, "//nas/art", "b.png"), "//nas/art/b.png");
  assert_string_equal(mote_path_normalise(&arena, "\\\\nas\\art"), "//nas/art/");
  assert_string_equal(mote_path_folder(&arena, "\\\\nas\\art\\a.json"), "//nas/art/");
  assert_string_equal(mote_path_normalise(&arena, "\\\\?\\C:\\a"), "//?/C:/a");
  assert_string_equal(mote_path_beside(&arena, "C:\\fx\\a.json", "D:/b.png"), "D:/b.png");
  assert_string_equal(mote_path_beside(&arena, "C:a.json", "b.png"), "C:b.png");
  assert_string_equal(mote_path_name("fx\\炎 1.json"), "炎 1.json");
  mote_arena_destroy(&arena);
}

TEST(a_way_ignores_letter_case_and_never_leaves_its_drive_or_share) {
  mote_arena arena = {0};
  assert_string_equal(mote_path_relative(&arena, "c:\\Game\\FX", "C:/game/Art/a"), "../Art/a");
  assert_string_equal(mote_path_relative(&arena, "C:/a", "D:/a/b"), "D:/a/b");
  assert_string_equal(mote_path_relative(&arena, "//nas/art", "//NAS/art/b"), "b");
  assert_string_equal(mote_path_relative(&arena, "//nas/art/a", "//nas/old/b"), "//nas/old/b");
  mote_arena_destroy(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(drives_and_shares_are_roots_and_either_slash_separates),
      cmocka_unit_test(a_way_ignores_letter_case_and_never_leaves_its_drive_or_share),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
