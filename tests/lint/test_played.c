#include "linted.h"

#include "lint/cost.h"

#define HEAT "'params': {'heat': {'default': 0, 'min': 0, 'max': 1}}, "

TEST(a_starved_pool_says_the_number_needed) {
  assert_lint("{'release_rate': 100, 'lifetime': 5, 'max_particles': 200}", "starved-pool",
              "/max_particles", "needs 500 particles, but max_particles is 200");
  assert_lint("{'bursts': [{'count': 30}], 'max_particles': 20}", "starved-pool", "/max_particles",
              "needs 30 ");
  assert_lint("{'release_rate': 2, 'lifetime': 100, 'max_particles': 150}", "starved-pool",
              "/max_particles", "needs 200 ");
  assert_lint("{'release_rate': 1e6, 'lifetime': 3, 'max_particles': 1000}", "starved-pool",
              "/max_particles", "needs about 3000000 ");
  assert_lint("{'emitters': {'a': {'bursts': [{'count': 3}], 'on_death': [{'emit': 'b', 'count': "
              "50}]}, 'b': {'max_particles': 100}}}",
              "starved-pool", "/emitters/b/max_particles", "\"b\" needs 150 ");
  assert_lint("{" HEAT "'release_rate': '10 + 90 * heat', 'max_particles': 100}", "starved-pool",
              "/max_particles", "needs 200 particles when heat is 1,");
  test_write("base.json", "{\"max_particles\": 40}");
  assert_lint("{'extends': 'base.json', 'release_rate': 50}", "starved-pool", "/release_rate",
              "base.json:1:19: max_particles is set here");
}

TEST(a_cap_that_fits_or_is_meant_is_left_alone) {
  assert_quiet("{'release_rate': 100, 'lifetime': 5, 'max_particles': 500}");
  assert_quiet("{'release_rate': 100, 'lifetime': [4, 6], 'max_particles': 500}");
  assert_quiet("{'release_rate': 20000, 'lifetime': 5, 'max_particles': 100000}");
  assert_quiet("{'release_rate': 100, 'max_particles': 10, 'when_full': 'replace_oldest'}");
  assert_quiet("{'lifetime': 'forever', 'max_particles': 10}");
  assert_quiet("{" HEAT "'release_rate': '10 + 90 * heat', 'max_particles': '20 + 180 * heat'}");
  assert_lint("{'lifetime': 'forever'}", "endless-growth", "/lifetime", "live forever");
}

TEST(an_invisible_effect_is_told_why) {
  static const char *const cases[][3] = {
      {"{'size': 0}", "/size", "size is always 0"},
      {"{'color': '#ffffff00'}", "/color", "alpha is always 0"},
      {"{'alpha_over_life': [0, 0]}", "/alpha_over_life", "alpha is always 0"},
      {"{'color': '#000', 'blend': 'additive'}", "/color", "black"},
      {"{'size_over_life': [1, 0, 0], 'alpha_over_life': [0, 0, 1]}", "/size_over_life",
       "same time"},
      {"{'offset': [9, 0, 0], 'bounds': {'size': 1}}", "/bounds", "die as they are born"},
      {"{'release_rate': 0}", "/release_rate", "never releases"},
      {"{'duration': 0}", "/duration", "never releases"},
      {"{'enabled': false}", "/enabled", "no emitter that is enabled"},
      {"{" HEAT "'size': 'min(heat, 0)'}", "/size", "size is always 0"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_lint(cases[i][0], "never-visible", cases[i][1], cases[i][2]);
  }
  assert_lint("{'emitters': {'a': {'release_rate': 50, 'colliders': [{'type': 'plane', 'point': "
              "[0, -1, 0]}], 'on_collision': [{'emit': 'b'}]}, 'b': {}}}",
              "unused-emitter", "/emitters/b", "never happens");
}

TEST(what_shows_only_sometimes_is_left_alone) {
  assert_quiet("{" HEAT "'release_rate': '50 * heat'}");
  assert_quiet("{" HEAT "'size': 'heat'}");
  assert_quiet("{'params': {'on': {'default': 0}}, 'enabled': 'on'}");
  assert_quiet("{'release_per_meter': 10}");
  assert_quiet("{'delay': 90}");
  assert_quiet("{'release_rate': 'time > 100 ? 20 : 0'}");
  assert_quiet("{'bursts': [{'chance': 0.001}]}");
  assert_quiet("{'lifetime': 0.001}");
  assert_quiet("{'size': 0, 'trail': {'width': 0.1}, 'speed': 1}");
  assert_quiet("{'emitters': {'a': {'size': 0, 'on_death': [{'emit': 'b'}]}, 'b': {}}}");
  assert_quiet("{'emitters': {'a': {'colliders': [{'type': 'host'}], 'on_collision': [{'emit': "
               "'b'}]}, 'b': {}}}");
  assert_quiet("{'emitters': {'a': {'release_rate': 5000}, 'flash': {'delay': 1.02, 'lifetime': "
               "0.06, 'bursts': [{'count': 1}], 'alpha_over_life': [0, 0, 1, 0]}}}");
}

TEST(a_solid_stage_makes_a_host_collider_count) {
  const char *format =
      "{'emitters': {'a': {'release_rate': 99, 'position': [0, 1, 0], 'velocity': [0, %d, 0],"
      "'colliders': [{'type': '%s'}], 'on_collision': [{'emit': 'b'}]}, 'b': {}},"
      "'stage': {'solid': true, 'ground': true}}";
  assert_quiet(test_format(format, -2, "host"));
  assert_contains(lint(test_format(format, 2, "host"), NULL), "reach the collider");
  assert_lint(test_format(format, -2, "plane"), "no-effect", "/stage/solid", "\"host\" collider");
}

TEST(a_costly_prewarm_is_reported) {
  assert_lint("{'release_rate': 1000, 'prewarm': 120}", "costly-prewarm", "/prewarm",
              "14 million particle steps");
  assert_lint("{'release_rate': 20000, 'lifetime': 20, 'prewarm': 20}", "costly-prewarm",
              "/prewarm", "240 million");
  assert_quiet("{'release_rate': 1000, 'lifetime': 10, 'prewarm': 10}");
  assert_quiet("{'prewarm': 20}");
}

TEST(budgets_hold_to_the_particle) {
  assert_quiet("{'release_rate': 2000, 'lifetime': 5, 'budget': {'particles': 10000}}");
  assert_lint("{'release_rate': 2000, 'lifetime': 5, 'budget': {'particles': 9999}}", "over-budget",
              "/budget/particles", "reaches 10000 particles");
  assert_lint("{" HEAT "'release_rate': '10 + 90 * heat', 'budget': {'particles': 100}}",
              "over-budget", "/budget/particles", "200 particles when heat is 1");
  assert_lint("{'budget': {'overdraw': 2}}", "over-budget", "/budget/overdraw", "overdraw of");
  assert_contains(lint("{'budget': {'particles': 50}}", at_most(MOTE_MEASURE_PARTICLES, 39)),
                  "--max-particles is 39");
  assert_string_equal(lint("{'emitters': {'a': {'bursts': [{}]}, 'b': {'bursts': [{'time': 5}]}}}",
                           at_most(MOTE_MEASURE_PARTICLES, 10)),
                      "");
  assert_contains(lint("{'bursts': [{'time': 5000}]}", at_most(MOTE_MEASURE_PARTICLES, 10)),
                  "[budget-unproven]");
}

static mote_cost cost_of(const char *text, mote_cost *emitters) {
  mote_document *document = load(text);
  mote_cost total;
  require(mote_cost_estimate(document->effect, NULL, 1, &total, emitters));
  mote_document_destroy(document);
  return total;
}

TEST(overdraw_is_the_sprites_area_over_the_pictures) {
  /* The picture is 4 by 3 metres at the origin. */
  static const char *const cameras[] = {"'projection': 'orthographic', 'height': 3", "'fov': 90"};
  for (size_t i = 0; i < MOTE_COUNT_OF(cameras); i++) {
    mote_cost parts[3];
    mote_cost total = cost_of(
        test_format(
            "{'stage': {'camera': {'position': [0, 0, 1.5], 'target': [0, 0, 0], %s}}, "
            "'emitters': {'a': {'size': 1, 'bursts': [{'count': 24}]}, 'huge': {'size': 50, "
            "'bursts': [{'count': 3}]}, 'aside': {'position': [9, 0, 0]}}}",
            cameras[i]),
        parts);
    assert_near(parts[0].overdraw, 2, 1e-3);
    assert_near(parts[1].overdraw, 3, 1e-3);
    assert_near(parts[2].overdraw, 0, 1e-3);
    assert_near(total.overdraw, 5, 1e-3);
  }
}

TEST(overdraw_is_found_when_the_lifetime_has_no_known_bound) {
  /* The picture is 4 by 3 metres, and all 24 sprites are alive from 0.1 to 0.6 seconds. */
  mote_cost cost = cost_of("{'stage': {'camera': {'position': [0, 0, 1.5], 'target': [0, 0, 0], "
                           "'fov': 90}}, 'delay': 0.1, 'size': 1, 'bursts': [{'count': 24}], "
                           "'lifetime': '0.5 + 0.01 * index'}",
                           NULL);
  assert_near(cost.overdraw, 2, 1e-3);
}

TEST(a_framed_effects_overdraw_does_not_depend_on_its_scale) {
  double small = cost_of("{'variance': 1}", NULL).overdraw;
  assert_near(cost_of("{'variance': 1, 'scale': 100}", NULL).overdraw, small, small * 1e-3);
}

TEST(a_huge_effect_is_estimated_and_its_small_emitters_are_kept) {
  mote_cost parts[3];
  mote_cost total =
      cost_of("{'emitters': {'rain': {'release_rate': 2e6, 'lifetime': 1, 'on_death': [{'emit': "
              "'splash', 'count': 3}]}, 'splash': {'lifetime': 0.5}, 'one': {'bursts': [{'count': "
              "1}]}}}",
              parts);
  assert_near(total.particles, 5e6, 2e5);
  assert_false(total.exact || total.partial);
  assert_true(parts[2].exact && parts[2].particles == 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_starved_pool_says_the_number_needed),
      cmocka_unit_test(a_cap_that_fits_or_is_meant_is_left_alone),
      cmocka_unit_test(an_invisible_effect_is_told_why),
      cmocka_unit_test(what_shows_only_sometimes_is_left_alone),
      cmocka_unit_test(a_solid_stage_makes_a_host_collider_count),
      cmocka_unit_test(a_costly_prewarm_is_reported),
      cmocka_unit_test(budgets_hold_to_the_particle),
      cmocka_unit_test(overdraw_is_the_sprites_area_over_the_pictures),
      cmocka_unit_test(overdraw_is_found_when_the_lifetime_has_no_known_bound),
      cmocka_unit_test(a_framed_effects_overdraw_does_not_depend_on_its_scale),
      cmocka_unit_test(a_huge_effect_is_estimated_and_its_small_emitters_are_kept)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
