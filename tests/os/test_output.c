#include "os/output.h"
#include "os/platform.h"
#include "support/test.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Runs `work` as a command would, in a process of its own, and returns how that ended. */
static int in_child(void (*work)(const char *path), const char *path) {
  fflush(NULL);
  pid_t child = fork();
  require(child >= 0);
  if (child == 0) {
    signal(SIGINT, SIG_DFL);
    mote_platform_start();
    work(path);
    _exit(0);
  }
  int status = 0;
  require(waitpid(child, &status, 0) == child);
  return status;
}

TEST(makes_folders_and_leaves_only_the_file) {
  assert_true(mote_output_write(test_path("new/deep/a.txt"), "abc", 3));
  assert_string_equal(test_run("ls -A new/deep; cat new/deep/a.txt").out, "a.txt\nabc");
}

TEST(keeps_permissions_and_links) {
  test_write("kept/real.txt", "old");
  test_run("cd kept; chmod 640 real.txt; ln -s real.txt link; ln -s later.txt dangling");
  assert_true(mote_output_write(test_path("kept/link"), "new", 3));
  assert_true(mote_output_write(test_path("kept/dangling"), "made", 4));
  assert_string_equal(
      test_run("cd kept; readlink link dangling; stat -c %%a real.txt; cat real.txt later.txt").out,
      "real.txt\nlater.txt\n640\nnewmade");
}

TEST(refuses_a_folder_a_loop_and_a_file_as_a_folder) {
  test_write("odd/file", "x");
  test_run("ln -s loop odd/loop");
  assert_false(mote_output_write(test_path("odd"), "x", 1));
  assert_int_equal(errno, EISDIR);
  assert_false(mote_output_write(test_path("odd/loop"), "x", 1));
  assert_int_equal(errno, ELOOP);
  assert_false(mote_output_write(test_path("odd/file/inside"), "x", 1));
  assert_int_equal(errno, ENOTDIR);
}

TEST(the_old_file_stays_until_the_commit) {
  mote_output output;
  require(mote_output_open(&output, test_write("late/a.txt", "old")));
  fputs("new", output.stream);
  fflush(output.stream);
  assert_string_equal(test_run("cat late/a.txt").out, "old");
  mote_output_discard(&output);
  assert_string_equal(test_run("ls -A late; cat late/a.txt").out, "a.txt\nold");
}

static void write_past_the_limit(const char *path) {
  static const char data[100000];
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
  _exit(!mote_output_write(path, data, sizeof data) && errno == EFBIG ? 0 : 1);
}

TEST(a_full_disk_leaves_the_old_file_whole) {
  assert_int_equal(in_child(write_past_the_limit, test_write("full/a.txt", "old")), 0);
  assert_string_equal(test_run("ls -A full; cat full/a.txt").out, "a.txt\nold");
}

static void interrupt_while_writing(const char *path) {
  mote_output output;
  if (mote_output_open(&output, path)) {
    fputs("half", output.stream);
    fflush(output.stream);
    raise(SIGINT);
  }
}

TEST(an_interrupt_leaves_nothing_behind) {
  int status = in_child(interrupt_while_writing, test_write("cut/a.txt", "old"));
  assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
  assert_string_equal(test_run("ls -A cut; cat cut/a.txt").out, "a.txt\nold");
}

static void catch_an_interrupt(const char *path) {
  (void)path;
  mote_interrupt_catch();
  bool before = mote_interrupted();
  raise(SIGINT);
  _exit(!before && mote_interrupted() ? 0 : 1);
}

TEST(a_caught_interrupt_only_sets_the_flag) {
  assert_int_equal(in_child(catch_an_interrupt, NULL), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(makes_folders_and_leaves_only_the_file),
      cmocka_unit_test(keeps_permissions_and_links),
      cmocka_unit_test(refuses_a_folder_a_loop_and_a_file_as_a_folder),
      cmocka_unit_test(the_old_file_stays_until_the_commit),
      cmocka_unit_test(a_full_disk_leaves_the_old_file_whole),
      cmocka_unit_test(an_interrupt_leaves_nothing_behind),
      cmocka_unit_test(a_caught_interrupt_only_sets_the_flag)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
