#include "linted.h"

#include "asset/image.h"
#include "lint/ceiling.h"

#include <stdlib.h>

static double cost(const char *text, mote_measure measure) {
  mote_document *document = load(text);
  mote_cost_sheet sheet;
  mote_lint_and_measure(document, NULL, &sheet);
  mote_document_destroy(document);
  return sheet.costs[measure];
}

TEST(what_releases_by_distance_is_measured_in_motion) {
  const char *trail = "{'release_per_meter': 50, 'lifetime': 2%s}";
  assert_near(cost(test_format(trail, ""), MOTE_MEASURE_PARTICLES), 50 * 10 * 2, 10);
  assert_near(cost(test_format(trail, ", 'budget': {'speed': 3}"), MOTE_MEASURE_PARTICLES), 300, 4);
  assert_contains(lint("{'release_per_meter': 5000, 'lifetime': 5, 'size': 3}",
                       at_most(MOTE_MEASURE_PARTICLES, 300)),
                  "moving at 10 m/s, but --max-particles is 300");
}

TEST(what_starts_on_hitting_the_games_world_is_measured_or_doubted) {
  const char *rain = "{'emitters': {'splash': {}, 'drop': {'bursts': [{'count': 2}], 'position': "
                     "[0, 1, 0], 'velocity': %s, 'colliders': [{'type': 'host'}], "
                     "'on_collision': [{'emit': 'splash', 'count': 40}]}}}";
  assert_near(cost(test_format(rain, "[0, -5, 0]"), MOTE_MEASURE_PARTICLES), 80, 2);
  assert_contains(lint(test_format(rain, "[5, 0, 0]"), at_most(MOTE_MEASURE_PARTICLES, 10)),
                  "\"splash\" starts only when something hits the game's world");
}

TEST(what_comes_late_or_seldom_is_measured_or_doubted) {
  assert_near(cost("{'release_rate': 'time > 15 ? 200 : 5'}", MOTE_MEASURE_PARTICLES), 400, 20);
  static const char *const cases[][2] = {
      {"{'release_rate': 'time * 2'}", "but --max-particles is 300"},
      {"{'bursts': [{'count': 'loop_index * 4'}], 'duration': 1, 'loop': true}",
       "but --max-particles is 300"},
      {"{'release_rate': 'time / 20'}", "checked only in part"},
      {"{'release_rate': 5, 'bursts': [{'count': 900, 'chance': 0.001}]}", "can release 900"},
      {"{'emitters': {'b': {}, 'a': {'on_death': [{'emit': 'b', 'count': 900, 'chance': 1e-5}]}}}",
       "\"b\" can release 900"},
      {"{'emitters': {'b': {}, 'a': {'colliders': [{'type': 'host'}], 'on_collision': [{'emit': "
       "'b'}]}}, 'stage': {'solid': true, 'ground': {'height': -9}}}",
       "\"b\" starts only when"}};
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    assert_contains(lint(cases[i][0], at_most(MOTE_MEASURE_PARTICLES, 300)), cases[i][1]);
  }
  assert_quiet("{'release_rate': '20 + 10 * sin(time)', 'budget': {'particles': 60}}");
  assert_contains(
      lint("{'trail': {}, 'inherit_velocity': 1}", at_most(MOTE_MEASURE_TRIANGLES, 100)),
      "moving at 10 m/s");
}

TEST(triangles_and_draw_calls_are_counted_at_their_peak) {
  /* The flash lives for two steps of ten seconds. A cube has 12 triangles. */
  const char *text = "{'emitters': {'glow': {'bursts': [{'count': 5}], 'lifetime': 10}, 'flash': "
                     "{'bursts': [{'time': 7.31, 'count': 3}], 'lifetime': 0.03, 'mesh': "
                     "'builtin:cube', 'blend': 'opaque'}}}";
  assert_near(cost(text, MOTE_MEASURE_TRIANGLES), 5 * 2 + 3 * 12, 0);
  assert_near(cost(text, MOTE_MEASURE_DRAW_CALLS), 2, 0);
  assert_contains(lint(text, at_most(MOTE_MEASURE_DRAW_CALLS, 1)), "but --max-draw-calls is 1");
  assert_near(cost("{'bursts': [{'count': 1}], 'beam': {'to': [1, 0, 0], 'points': 11}}",
                   MOTE_MEASURE_TRIANGLES),
              20, 0);
}

TEST(textures_count_once_with_their_mipmaps) {
  uint8_t *pixels = calloc(768 * 256, 4);
  size_t size;
  uint8_t *png = mote_png_encode(pixels, 768, 256, 4, &size);
  test_write_bytes("wide.png", png, size);
  free(png), free(pixels);
  const char *text = "{'emitters': {'a': {'texture': 'wide.png'}, 'b': {'texture': 'wide.png'}}}";
  assert_near(cost(text, MOTE_MEASURE_TEXTURE_SIZE), 768, 0);
  assert_near(cost(text, MOTE_MEASURE_TEXTURE_MEMORY), 1, 1e-9);
  assert_contains(lint(text, at_most(MOTE_MEASURE_TEXTURE_SIZE, 512)),
                  "texture size of 768 pixels");
}

TEST(reads_are_those_of_the_dearest_pixel) {
  assert_near(cost("{}", MOTE_MEASURE_TEXTURE_READS), 1, 0);
  assert_near(
      cost("{'mesh': {'type': 'ring'}, 'material': {'alpha': 'u'}}", MOTE_MEASURE_TEXTURE_READS), 0,
      0);
  assert_near(cost("{'softness': 0.2}", MOTE_MEASURE_TEXTURE_READS), 2, 0);
  assert_near(cost("{'distortion': 0.2}", MOTE_MEASURE_TEXTURE_READS), 5, 0);
  assert_lint("{'budget': {'texture_reads': 2}, 'material': {'layers': {'a': 'builtin:cells', "
              "'b': {'file': 'builtin:cells', 'repeat': 2}}}}",
              "over-budget", "/budget/texture_reads", "3 texture reads for a pixel");
}

TEST(a_ruinous_effect_is_a_warning_with_no_budget) {
  assert_lint(
      "{'emitters': {'a': {'release_rate': 100, 'on_death': [{'emit': 'b', 'count': 100}]}, "
      "'b': {'on_death': [{'emit': 'c', 'count': 100}]}, 'c': {'on_death': [{'emit': 'd', "
      "'count': 100}]}, 'd': {}}}",
      "ruinous", "/emitters/d", "million particles");
  assert_lint("{'release_rate': 1e6, 'lifetime': 3}", "ruinous", "/release_rate", "3 million");
  assert_lint("{'release_per_meter': 1e5, 'lifetime': 3}", "ruinous", "/release_per_meter",
              "3 million");
  assert_lint("{'release_rate': 2e5, 'lifetime': 4, 'speed': 1, 'trail': {'lifetime': 4}}",
              "ruinous", "/release_rate", "million triangles");
  assert_lint("{'release_rate': 2000, 'mesh': {'type': 'dome', 'segments': [128, 128]}, 'budget': "
              "{'particles': 5000}}",
              "ruinous", "/release_rate", "million triangles");
  assert_contains(lint("{'emitters': {'b': {}, 'a': {'release_rate': 500, 'position': [0, 1, 0], "
                       "'velocity': [0, -5, 0], 'colliders': [{'type': 'host'}], 'on_collision': "
                       "[{'emit': 'b', 'count': 20000}]}}}",
                       at_most(MOTE_MEASURE_TEXTURE_READS, 9)),
                  "million particles");
  assert_quiet("{'release_rate': 1e6, 'lifetime': 1.5}");
  assert_quiet("{'release_rate': 1e6, 'lifetime': 3, 'size': 0.1, 'budget': {'particles': 4e6}}");
}

TEST(few_particles_can_be_ruinous_too) {
  assert_lint("{'bursts': [{'count': 2e5}], 'size': 50}", "ruinous", "/bursts", "an overdraw of");
  assert_quiet("{'bursts': [{'count': 2e5}], 'size': 50, 'budget': {'overdraw': 1e6}}");
  assert_quiet(
      "{'bursts': [{'count': 2e5}], 'size': 5, 'shape': {'type': 'sphere', 'radius': 99}}");
  const char *flock = "{'bursts': [{'count': %g}], 'size': 0.01, 'variance': 9, 'forces': "
                      "[{'type': 'neighbors'}]}";
  assert_lint(test_format(flock, 6e5), "ruinous", "/bursts", "about 31 million plain particles");
  assert_quiet(test_format(flock, 2e5));
  assert_lint("{'release_rate': 6e8, 'lifetime': 1e-4}", "ruinous", "/release_rate",
              "about 10 million particles");
  assert_lint("{'release_rate': 6e8, 'lifetime': 0}", "ruinous", "/release_rate",
              "about 10 million births in a step");
  assert_quiet("{'release_rate': 6e7, 'lifetime': 1e-4}");
}

TEST(ruin_may_come_later_than_a_trial_plays) {
  const char *late = "{'release_rate': 1, 'bursts': [{'time': 900, 'count': 5e6}]%s}";
  assert_lint(test_format(late, ""), "ruinous", "/release_rate", "at least 5 million particles");
  assert_quiet(test_format(late, ", 'max_particles': 1000"));
  assert_lint("{'delay': 900, 'release_rate': 1e6, 'lifetime': 3}", "ruinous", "/release_rate",
              "at least 3 million particles");
}

static double ceiling(const char *text) {
  mote_document *document = load(text);
  mote_arena arena = {0};
  double most[MOTE_STRAIN_COUNT];
  assert_true(mote_ceiling_find(&arena, document->effect, NULL, most));
  mote_arena_destroy(&arena);
  mote_document_destroy(document);
  return most[MOTE_STRAIN_PARTICLES];
}

/* One that is too high has every check play the effect, and one that is too low hides ruin. */
TEST(the_ceiling_on_particles_is_above_the_count_and_near_it) {
  static const char *const cases[] = {
      "{'bursts': [{'count': 50}]}",
      "{'bursts': [{'count': 50, 'every': 0.1}], 'lifetime': 1}",
      "{'bursts': [{'count': 50, 'every': 0.1, 'times': 3}], 'lifetime': 9}",
      "{'bursts': [{'count': 50}], 'duration': 0.5, 'loop': true, 'lifetime': 2}",
      "{'release_rate': 99, 'vars': {'v': [1.5, 2]}, 'lifetime': 'v'}",
      "{'release_rate': 0, 'min_particles': 70}",
      "{'emitters': {'a': {'bursts': [{'count': 1}], 'lifetime': 'forever'}, 'b': "
      "{'release_rate': 99}}}",
      "{'emitters': {'b': {}, 'a': {'release_rate': 9, 'while_alive': [{'emit': 'b', 'rate': "
      "9}]}}}",
      "{'density': 3, 'emitters': {'b': {}, 'a': {'release_rate': 200, 'offset': [0, 2, 0], "
      "'velocity': [0, -1.1, 0], 'colliders': [{'type': 'plane', 'response': 'die'}], "
      "'on_collision': [{'emit': 'b', 'count': 4, 'chance': 0.25}]}}}",
      "{'emitters': {'g': {'density': 5, 'emitters': {'b': {}}}, 'a': {'on_birth': [{'emit': "
      "'g/b'}]}}}"};
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    double count = cost(cases[i], MOTE_MEASURE_PARTICLES);
    assert_near(ceiling(cases[i]) / count, 1.74, 0.76);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_releases_by_distance_is_measured_in_motion),
      cmocka_unit_test(what_starts_on_hitting_the_games_world_is_measured_or_doubted),
      cmocka_unit_test(what_comes_late_or_seldom_is_measured_or_doubted),
      cmocka_unit_test(triangles_and_draw_calls_are_counted_at_their_peak),
      cmocka_unit_test(textures_count_once_with_their_mipmaps),
      cmocka_unit_test(reads_are_those_of_the_dearest_pixel),
      cmocka_unit_test(a_ruinous_effect_is_a_warning_with_no_budget),
      cmocka_unit_test(few_particles_can_be_ruinous_too),
      cmocka_unit_test(ruin_may_come_later_than_a_trial_plays),
      cmocka_unit_test(the_ceiling_on_particles_is_above_the_count_and_near_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
