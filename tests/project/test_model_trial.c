#include "project/model_trial.h"
#include "support/test.h"

#include <string.h>
#include <sys/stat.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

static void need_assimp(void) {
#ifndef MOTE_HAS_ASSIMP
  skip();
#endif
}

/* A stand-in for the tool. */
static const char *script(const char *text) {
  const char *path = test_write("trial.sh", test_format("#!/bin/sh\n%s\n", text));
  require(chmod(path, 0700) == 0);
  return path;
}

static mote_asset_error load_after(const char *program, const char *path) {
  mote_model_trial_use(program);
  mote_asset_cache *cache = mote_asset_cache_create(0);
  mote_asset_cache_isolate(cache, mote_try_model);
  mote_mesh mesh = {0};
  mote_asset_error error = {0};
  bool loaded = mote_asset_load_mesh(cache, path, &mesh, &error);
  assert_int_equal(loaded, !error.message[0]);
  mote_asset_release(&mesh.owner);
  mote_asset_cache_destroy(cache);
  return error;
}

TEST(a_model_is_refused_unless_its_trial_ends_well) {
  need_assimp();
  static const char *const ends[] = {"kill -KILL $$", "exit 0",
                                     "'" MOTE_TOOL_PATH "' \"$@\"; exit 1"};
  for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
    assert_contains(load_after(script(ends[i]), test_write("a.obj", TRIANGLE)).message,
                    "Assimp crashes on it");
  }
}

TEST(a_sound_model_loads_whatever_its_trial_prints_or_if_there_can_be_none) {
  need_assimp();
  const char *path = test_write("a b.obj", TRIANGLE);
  assert_string_equal(load_after(MOTE_TOOL_PATH, path).message, "");
  assert_string_equal(
      load_after(script("seq 3000; exec '" MOTE_TOOL_PATH "' \"$@\""), path).message, "");
  assert_string_equal(load_after(test_path("absent"), path).message, "");
}

TEST(a_trial_of_other_bytes_does_not_count) {
  need_assimp();
  const char *program = script("echo >>\"$2\"; exec '" MOTE_TOOL_PATH "' \"$@\"");
  assert_contains(load_after(program, test_write("a.obj", TRIANGLE)).message, "still being saved");
}

TEST(the_trials_error_comes_back_with_the_path_to_watch) {
  need_assimp();
  test_write("w/a.mtl", "newmtl m\nmap_Kd skin.png\n");
  mote_asset_error error =
      load_after(MOTE_TOOL_PATH, test_write("w/a.obj", "mtllib a.mtl\nusemtl m\n" TRIANGLE));
  assert_contains(error.message, "skin.png");
  assert_string_equal(error.other_path, test_path("w/skin.png"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_model_is_refused_unless_its_trial_ends_well),
      cmocka_unit_test(a_sound_model_loads_whatever_its_trial_prints_or_if_there_can_be_none),
      cmocka_unit_test(a_trial_of_other_bytes_does_not_count),
      cmocka_unit_test(the_trials_error_comes_back_with_the_path_to_watch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
