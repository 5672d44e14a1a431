/* Eases as files write them. Half way, "in" has gone 1/4, "out" 3/4 and "back" 1.0876975. */
#include "effect/fixture.h"

#include "effect/expr/program.h"

static double size_at(const char *curve, double life) {
  return sample(&load_emitter(test_format("{'size_over_life': %s}", curve))->size_over_life, 1,
                life);
}

TEST(a_pair_overrides_the_ease_of_its_curve) {
  const char *curve = "{'keys': [[0, 0, 'in'], [0.5, 1], [1, 2]], 'ease': 'out'}";
  assert_near(size_at(curve, 0.25), 0.25, 1e-6);
  assert_near(size_at(curve, 0.75), 1.75, 1e-6);
  assert_near(size_at("{'keys': [0, 1], 'ease': [0.25, 0.1, 0.25, 1]}", 0.5), 0.8024034, 1e-5);
  assert_near(size_at("[[0, [2, 2], 'in'], [1, 6]]", 0.5), 3, 1e-6);
  assert_near(size_at("{'by': '10 * life', 'keys': [[2, 0, 'in'], [6, 1]]}", 0.4), 0.25, 1e-6);
}

TEST(only_the_keys_range_stops_an_overshoot) {
  assert_near(size_at("[[0, 0, 'back'], [1, 1]]", 0.5), 1.0876975, 1e-6);
  assert_near(size_at("[[0, 1, 'back'], [1, 0]]", 0.5), 0, 0);
  const mote_emitter *emitter =
      load_emitter("{'color_over_life': [[0, [0, 0, 1], 'back'], [1, [1, 0.5, 0]]]}");
  assert_near(sample(&emitter->color_over_life.part[0], 1, 0.5), 1, 0);
  assert_near(sample(&emitter->color_over_life.part[1], 1, 0.5), 1.0876975 / 2, 1e-6);
  assert_near(sample(&emitter->color_over_life.part[2], 1, 0.5), 0, 0);
}

TEST(forces_vectors_and_trails_take_eases) {
  const mote_effect *effect =
      load("{'forces': [{'type': 'vortex', 'strength': [[0, 0, 'in'], [1, 4]]}],"
           "'velocity_over_life': {'y': [[0, 1, 'back'], [1, 0]]},"
           "'trail': {'width_over_length': [[0, 0, 'out'], [1, 1]]}}");
  assert_near(sample(force_key(effect->nodes->forces, "strength"), 1, 0.5), 1, 1e-6);
  assert_near(sample(&effect->emitters->velocity_over_life.part[1], 1, 0.5), -0.0876975, 1e-6);
  assert_near(sample(&effect->emitters->trail->over_length.width, 1, 0.5), 0.75, 1e-6);
}

static double blue_half_way(const char *gradient) {
  const mote_emitter *emitter = load_emitter(
      test_format("{'params': {'out': {'default': 0.5}, 'ink': {'default': '#000'}},"
                  "'vars': {'red': 1}, 'size': 'out + ink.r + red', 'color_over_life': %s}",
                  gradient));
  return sample(&emitter->color_over_life.part[2], 1, 0.5);
}

TEST(the_middle_part_tells_an_eased_pair_from_a_colour) {
  static const char *const blacks[] = {"'#000'",
                                       "'ink'",
                                       "[0, 0, 0]",
                                       "['#000', '#000']",
                                       "['ink', 'ink']",
                                       "[[0, 0, 0], 'ink']",
                                       "{'pick': ['#000']}"};
  for (size_t i = 0; i < MOTE_COUNT_OF(blacks); i++) {
    assert_near(blue_half_way(test_format("[[0, %s, 'out'], [1, '#fff']]", blacks[i])), 0.75, 1e-6);
  }
  static const char *const greens[] = {"0", "'out'", "'ink.g'", "[0, 1]", "['red', 'red']"};
  for (size_t i = 0; i < MOTE_COUNT_OF(greens); i++) {
    assert_near(blue_half_way(test_format("[[0, %s, 'out'], [1, 1, 0]]", greens[i])), 0.25, 1e-6);
  }
}

TEST(a_curve_of_straight_lines_stays_on_the_quick_path) {
  const mote_emitter *emitter =
      load_emitter("{'size_over_life': [[0, 0, 'linear'], [0.5, 1], [1, 0]]}");
  assert_non_null(emitter->size_over_life.program->lines);
}

static const char *eased_by(const char *ease) {
  return test_format("{'size_over_life': [[0, 0, %s], [1, 1]]}", ease);
}

TEST(a_wrong_ease_gets_its_cure) {
  expect(eased_by("'bonce'"), "unknown-value", "'bounce'");
  expect(eased_by("'ease-in'"), "unknown-value", "'in', or [0.42, 0, 1, 1]");
  expect(eased_by("'ease'"), "unknown-value", "[0.25, 0.1, 0.25, 1]");
  expect(eased_by("'easeOutCubic'"), "unknown-value", "[0.333, 1, 0.667, 1]");
  expect(eased_by("'cubic-bezier(0, 0, 1, 1)'"), "unknown-value", "a list of its numbers");
  expect(eased_by("'easeOutQuad'"), "unknown-value", "write 'out'");
  expect(eased_by("'Linear'"), "unknown-value", "write 'linear'");
  expect(eased_by("[0, 0, 1.5, 1]"), "bad-curve", "x2 is 1.5, outside 0 to 1");
  expect(eased_by("[0, 'life', 1, 1]"), "wrong-type", "y1 is a plain number");
  expect(eased_by("[0, 0, 1]"), "wrong-type", "four numbers");
  expect(eased_by("2"), "bad-curve", "[time, value, ease]");
  expect("{'size_over_life': [[0, 0], [1, 1, 'out']]}", "idle-ease", "the key before");
  expect("{'color_over_life': [[0, '#fff', 'ot'], [1, '#000']]}", "unknown-value", "'out'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(a_pair_overrides_the_ease_of_its_curve),
      LOADER_TEST(only_the_keys_range_stops_an_overshoot),
      LOADER_TEST(forces_vectors_and_trails_take_eases),
      LOADER_TEST(the_middle_part_tells_an_eased_pair_from_a_colour),
      LOADER_TEST(a_curve_of_straight_lines_stays_on_the_quick_path),
      LOADER_TEST(a_wrong_ease_gets_its_cure),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
