/* Files saved with a release must play the same for good. These files and hashes never change: if
 * one fails, a default, a draw, the noise or the stepping has changed under users' effects. */
#include "support/test.h"

static void assert_plays_as(const char *file, const char *hash) {
  test_result result =
      test_run("mote simulate '%s/tests/library/%s' --time 2 --format hash", MOTE_SOURCE_DIR, file);
  assert_contains(result.out, hash);
}

TEST(version_1_files_keep_their_particles) {
  assert_plays_as("release_1/births.json", "53aff31ceeb5ac09");
  assert_plays_as("release_1/motion.json", "73ec88e2b07835a1");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(version_1_files_keep_their_particles),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
