/* Cues and lights that will not do what they seem to, each beside one that will. */
#include "lint/linted.h"

TEST(a_cue_needs_something_to_tell) {
  assert_lint("{'cues': [{'time': 1}]}", "no-effect", "/cues/0", "has no \"name\"");
  assert_lint("{'cues': [{'shake': true, 'volume': 0.5}]}", "no-effect", "/cues/0/volume", "sound");
  assert_lint("{'cues': [{'shake': true, 'pitch': 2}]}", "no-effect", "/cues/0/pitch", "sound");
  assert_quiet("{'cues': [{'shake': true}, {'name': 'hit', 'pitch': 2}]}");
}

TEST(a_cue_needs_a_time_that_comes) {
  assert_lint("{'prewarm': 2, 'cues': [{'name': 'a'}]}", "no-effect", "/cues/0", "prewarm");
  assert_quiet("{'prewarm': 2, 'cues': [{'name': 'a', 'time': 2}]}");
  assert_lint("{'cues': [{'name': 'a', 'time': 'time + 1'}]}", "no-effect", "/cues/0/time", "loop");
  assert_lint("{'emitters': {'a': {'on_death': [{'emit': 'b'}]}, 'b': {'cues': [{'name': 'x'}]}}}",
              "no-effect", "/emitters/b/cues", "\"play\"");
}

TEST(a_light_may_have_no_sprite_but_must_shine) {
  assert_quiet("{'size': 0, 'light': true}");
  assert_lint("{'color': '#ffffff00', 'light': true}", "never-visible", "/color", "alpha");
  assert_lint("{'light': {'radius': 0}}", "no-effect", "/light", "dark");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_cue_needs_something_to_tell),
      cmocka_unit_test(a_cue_needs_a_time_that_comes),
      cmocka_unit_test(a_light_may_have_no_sprite_but_must_shine),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
