#include "base/file.h"
#include "base/path.h"
#include "support/test.h"

#include <sys/stat.h>

TEST(paths_are_joined_and_taken_apart) {
  mote_arena arena = {0};
  assert_string_equal(mote_path_normalise(&arena, "./a//b/../c/."), "a/c");
  assert_string_equal(mote_path_normalise(&arena, "a/../../b/.."), "..");
  assert_string_equal(mote_path_normalise(&arena, "/../a/.."), "/");
  assert_string_equal(mote_path_normalise(&arena, ""), ".");
  assert_string_equal(mote_path_normalise(&arena, ".a/..b"), ".a/..b");
  assert_string_equal(mote_path_beside(&arena, "fx/a.json", "../art/é b.png"), "art/é b.png");
  assert_string_equal(mote_path_beside(&arena, "a.json", "b.png"), "b.png");
  assert_string_equal(mote_path_beside(&arena, "/a.json", "b.png"), "/b.png");
  assert_string_equal(mote_path_join(&arena, "fx", "/b.png"), "/b.png");
  assert_string_equal(mote_path_relative(&arena, "/a/bc/d", "/a/b/e.png"), "../../b/e.png");
  assert_string_equal(mote_path_relative(&arena, ".", "a/b"), "a/b");
  assert_string_equal(mote_path_relative(&arena, "a", "a"), ".");
  assert_string_equal(mote_path_relative(&arena, "a", "../b"), "../../b");
  assert_string_equal(mote_path_relative(&arena, "a", "/b"), "/b");
  assert_string_equal(mote_path_stem(&arena, "a.b/c.d.json"), "c.d");
  assert_string_equal(mote_path_extension("a.b/.hidden"), "");
  assert_true(mote_path_has_extension("A.PNG", ".png"));
  mote_arena_destroy(&arena);
}

static mote_asset_error refusal(const char *path, size_t limit) {
  mote_file file;
  mote_asset_error error = {0};
  assert_false(mote_file_read(NULL, path, limit, &file, &error));
  assert_null(file.data);
  return error;
}

TEST(only_regular_files_within_the_limit_are_read) {
  const char *path = test_write("fumée 1.json", "12345");
  test_heap heap = {0};
  mote_allocator allocator = test_allocator(&heap);
  mote_file file;
  mote_asset_error error = {0};
  require(mote_file_read(&allocator, path, 5, &file, &error));
  assert_string_equal(file.data, "12345");
  mote_file_release(&file);
  assert_int_equal(heap.live_bytes, 0);

  assert_contains(refusal(path, 4).message, "limit of 4 bytes");
  assert_true(refusal(test_path("absent"), 5).missing);
  assert_contains(refusal(test_path("."), 5).message, "folder");
  require(mkfifo(test_path("pipe"), 0600) == 0);
  assert_contains(refusal(test_path("pipe"), 5).message, "not a regular file");
  assert_contains(refusal("/dev/null", 5).message, "not a regular file");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(paths_are_joined_and_taken_apart),
      cmocka_unit_test(only_regular_files_within_the_limit_are_read)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
