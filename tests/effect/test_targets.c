/* Mistakes with `play` and `carry`. */
#include "effect/fixture.h"

static const char *playing(const char *key, const char *target) {
  return test_format("{'emitters': {'a': {'%s': [{'play': 'b'}]}, 'b': {%s}}}", key, target);
}

TEST(an_endless_target_is_an_error_unless_it_is_carried) {
  const char *const endless[][2] = {
      {"", "endless stream"},
      {"'release_per_meter': 3", "endless stream"},
      {"'duration': 1, 'loop': true", "in a loop"},
      {"'bursts': [{'every': 1}]", "bursts without end"},
      {"'bursts': [{'time': 'time + 1'}]", "bursts without end"},
      {"'bursts': [{}], 'lifetime': 'forever'", "live forever"},
      {"'bursts': [{}], 'bounds': {'size': 1, 'outside': 'respawn'}", "respawn"},
      {"'emitters': {'c': {'duration': 1}, 'd': {}}", "the particles of \"b/d\""}};
  for (size_t i = 0; i < MOTE_COUNT_OF(endless); i++) {
    expect(playing("on_death", endless[i][0]), "endless-copy", endless[i][1]);
    load(playing("carry", endless[i][0]));
  }
}

TEST(a_target_that_ends_may_carry_one_that_does_not) {
  load(playing("on_birth", "'bursts': [{'every': 1, 'times': 3}]"));
  load(playing("on_birth", "'enabled': false"));
  load(playing("while_alive", "'emitters': {}"));
  load(playing("on_death",
               "'emitters': {'c': {'duration': 1, 'carry': [{'play': 'd'}], 'on_death': "
               "[{'emit': 'e'}]}, 'd': {'lifetime': 'forever'}, 'e': {}}"));
}

TEST(an_event_names_one_target_and_no_cycle) {
  expect("{'emitters': {'a': {'on_death': [{}]}}}", "missing-key", "or give \"play\"");
  expect("{'emitters': {'a': {'carry': [{}]}}}", "missing-key", "\"play\"");
  expect("{'emitters': {'a': {'on_death': [{'emit': 'b', 'play': 'b'}]}, 'b': {}}}",
         "conflicting-keys", "both");
  expect("{'emitters': {'a': {'carry': [{'play': 'comit'}]}, 'comet': {}}}", "unknown-emitter",
         "did you mean \"comet\"");
  expect("{'emitters': {'a': {'on_death': [{'emit': 'g'}]}, 'g': {'emitters': {}}}}",
         "unknown-emitter", "\"play\"");
  expect("{'emitters': {'a': {'carry': [{'play': 'a'}]}}}", "cycle", "a <- a");
  expect(playing("carry", "'on_death': [{'emit': 'a'}]"), "cycle", "b <- a <- b");
}

TEST(a_target_out_of_reach_gets_the_reason) {
  expect("{'emitters': {'g': {'emitters': {'a': {'carry': [{'play': 'g'}]}}}}}", "unknown-emitter",
         "cannot play itself");
  expect("{'emitters': {'g': {'emitters': {'a': {'carry': [{'play': 'b'}]}}}, 'b': {}}}",
         "unknown-emitter", "\"b\" is further out");
  expect("{'carry': [{'play': 'fx/hit.json'}]}", "unknown-emitter",
         "{\"extends\": \"fx/hit.json\"}");
  expect("{'emitters': {'a': {'carry': [{'play': 'hit.json'}]}}}", "unknown-emitter",
         "\"extends\"");
}

static const char *chain(int length, const char *how) {
  const char *members = "";
  for (int i = 0; i < length; i++) {
    members = test_format("%s'e%d': {'on_death': [{'%s': 'e%d'}], 'duration': 1}, ", members, i,
                          how, i + 1);
  }
  return test_format("{'emitters': {%s'e%d': {'duration': 1}}}", members, length);
}

TEST(copies_nest_eight_deep) {
  load(chain(8, "play"));
  load(chain(9, "emit"));
  expect(chain(9, "play"), "limit", "8 deep");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(an_endless_target_is_an_error_unless_it_is_carried),
      LOADER_TEST(a_target_that_ends_may_carry_one_that_does_not),
      LOADER_TEST(an_event_names_one_target_and_no_cycle),
      LOADER_TEST(a_target_out_of_reach_gets_the_reason),
      LOADER_TEST(copies_nest_eight_deep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
