#include "support/test.h"

#include "os/platform.h"
#include "project/watch.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static double now;

static mote_watch_event poll_after(mote_watch *watch, double seconds) {
  now += seconds;
  return mote_watch_poll(watch, now);
}

static void watch_only(mote_watch *watch, const char *path) {
  mote_watch_begin(watch);
  mote_watch_add(watch, path);
  mote_watch_end(watch);
  poll_after(watch, 0.01);
  poll_after(watch, 0.5);
  assert_int_equal(poll_after(watch, 0.01), MOTE_WATCH_QUIET);
}

static mote_watch *watching(const char *path) {
  mote_watch *watch = mote_watch_create();
  watch_only(watch, path);
  return watch;
}

static void expect_change(mote_watch *watch) {
  assert_int_equal(poll_after(watch, 0.1), MOTE_WATCH_CHANGED);
  assert_int_equal(poll_after(watch, 0.1), MOTE_WATCH_QUIET);
}

static void expect_settled_and_destroy(mote_watch *watch) {
  assert_int_equal(poll_after(watch, MOTE_WATCH_PATIENCE + 0.01), MOTE_WATCH_SETTLED);
  assert_int_equal(poll_after(watch, 10), MOTE_WATCH_QUIET);
  mote_watch_destroy(watch);
}

TEST(a_file_moved_aside_and_written_anew) {
  mote_watch *watch = watching(test_write("vim.json", "{}"));
  for (int i = 0; i < 2; i++) {
    assert_int_equal(rename(test_path("vim.json"), test_path("vim.json~")), 0);
    expect_change(watch);
    test_write("vim.json", "{ }");
    expect_change(watch);
  }
  expect_settled_and_destroy(watch);
}

TEST(a_file_emptied_and_written_slowly_settles_only_at_the_end) {
  mote_watch *watch = watching(test_write("slow.png", "old"));
  for (int length = 0; length < 8; length++) {
    test_write("slow.png", test_format("%.*s", length, "12345678"));
    expect_change(watch);
  }
  expect_settled_and_destroy(watch);
}

TEST(a_temporary_file_and_two_renames) {
  mote_watch *watch = watching(test_write("idea.json", "[1]"));
  test_write("idea.json.tmp", "[2]");
  assert_int_equal(poll_after(watch, 0.1), MOTE_WATCH_QUIET);
  assert_int_equal(rename(test_path("idea.json"), test_path("idea.json.old")), 0);
  assert_int_equal(rename(test_path("idea.json.tmp"), test_path("idea.json")), 0);
  expect_change(watch);
  expect_settled_and_destroy(watch);
}

TEST(quick_saves_of_one_size_all_count) {
  mote_watch *watch = watching(test_write("quick.json", "[0]"));
  for (int i = 1; i < 10; i++) {
    test_write("quick.json", test_format("[%d]", i));
    assert_int_equal(poll_after(watch, 0.001), MOTE_WATCH_CHANGED);
  }
  expect_settled_and_destroy(watch);
}

/* Writing again to a mapped page that is already dirty moves none of the file's times. */
TEST(a_save_that_leaves_the_stamp_alone_counts) {
  int file = open(test_write("mapped.json", "[0]"), O_RDWR);
  char *bytes = mmap(NULL, 3, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  require(bytes != MAP_FAILED);
  bytes[1] = '1';
  mote_watch *watch = watching(test_path("mapped.json"));
  bytes[1] = '2';
  expect_change(watch);
  munmap(bytes, 3);
  close(file);
  expect_settled_and_destroy(watch);
}

TEST(a_file_that_does_not_exist_yet) {
  mote_watch *watch = watching(test_path("later/texture.png"));
  test_write("later/texture.png", "pixels");
  expect_change(watch);
  expect_settled_and_destroy(watch);
}

TEST(a_load_changes_which_files_matter) {
  mote_watch *watch = watching(test_write("first.json", "{}"));
  watch_only(watch, test_write("second.json", "{}"));
  test_write("first.json", "{ }");
  assert_int_equal(poll_after(watch, 0.1), MOTE_WATCH_QUIET);
  test_write("second.json", "{ }");
  expect_change(watch);
  expect_settled_and_destroy(watch);
}

TEST(a_save_during_the_load_that_found_the_file_counts) {
  mote_watch *watch = mote_watch_create();
  mote_watch_begin(watch);
  mote_watch_add(watch, test_write("raced.json", "{}"));
  mote_watch_end(watch);
  expect_change(watch);
  expect_settled_and_destroy(watch);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_moved_aside_and_written_anew),
      cmocka_unit_test(a_file_emptied_and_written_slowly_settles_only_at_the_end),
      cmocka_unit_test(a_temporary_file_and_two_renames),
      cmocka_unit_test(quick_saves_of_one_size_all_count),
      cmocka_unit_test(a_save_that_leaves_the_stamp_alone_counts),
      cmocka_unit_test(a_file_that_does_not_exist_yet),
      cmocka_unit_test(a_load_changes_which_files_matter),
      cmocka_unit_test(a_save_during_the_load_that_found_the_file_counts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
