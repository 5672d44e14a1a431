/* What `check` makes of `play` and `carry`. */
#include "linted.h"

#include "lint/cost.h"

static const char *bolts(int count, const char *event, const char *target) {
  return test_format(
      "{'emitters': {'a': {'bursts': [{'count': %d}], 'lifetime': 1, %s}, 'b': {%s}}}", count,
      event, target);
}

#define PLAY "'on_death': [{'play': 'b'}]"
#define EMIT "'on_death': [{'emit': 'b'}]"

TEST(bursts_on_a_target_of_emit_point_to_play) {
  assert_lint(bolts(1, EMIT, "'bursts': [{'count': 30}]"), "target-bursts", "/emitters/b/bursts",
              "write \"play\" in place of \"emit\"");
  test_write("hit.json", "{\"bursts\": [{\"count\": 30}]}");
  assert_lint(bolts(1, EMIT, "'extends': 'hit.json'"), "target-bursts", "/emitters/b/extends",
              "at time 0");
  assert_quiet(bolts(1, EMIT, "'extends': 'hit.json', 'bursts': null"));
  assert_quiet(bolts(1, PLAY, "'bursts': [{'count': 30}]"));
}

TEST(a_cap_is_for_each_copy_and_max_copies_for_all) {
  assert_quiet(bolts(10, PLAY, "'bursts': [{'count': 30}], 'max_particles': 30"));
  assert_lint(bolts(10, PLAY, "'bursts': [{'count': 30}], 'max_particles': 20"), "starved-pool",
              "/emitters/b/max_particles", "needs 30 ");
  assert_lint(bolts(10, PLAY, "'bursts': [{}], 'max_copies': 4"), "starved-pool",
              "/emitters/b/max_copies", "about 60% of the copies");
  assert_lint(bolts(1, EMIT, "'max_copies': 4"), "no-effect", "/emitters/b/max_copies", "plays");
}

TEST(a_carried_emitter_that_never_gets_to_release_is_found) {
  assert_quiet(bolts(1, "'carry': [{'play': 'b'}]", "'bursts': [{}], 'lifetime': 'forever'"));
  assert_lint(bolts(1, "'carry': [{'play': 'b'}]", "'bursts': [{'time': 2}]"), "unused-emitter",
              "/emitters/b/bursts", "dies before");
}

static double particles_of(const char *text) {
  mote_document *document = load(text);
  mote_cost total;
  require(mote_cost_estimate(document->effect, NULL, 1, &total, NULL));
  mote_document_destroy(document);
  return total.particles;
}

TEST(budgets_count_the_particles_of_every_copy) {
  assert_near(particles_of(bolts(10, PLAY, "'bursts': [{'count': 30}]")), 300, 0);
  assert_near(particles_of(bolts(10, PLAY, "'bursts': [{'count': 30}], 'max_copies': 4")), 120, 0);
  assert_near(particles_of(bolts(200, PLAY, "'bursts': [{'count': 1e5}]")), 2e7, 2e6);
  assert_contains(
      lint(bolts(10, PLAY, "'bursts': [{'count': 30}]"), at_most(MOTE_MEASURE_PARTICLES, 299)),
      "reaches 300 particles");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bursts_on_a_target_of_emit_point_to_play),
      cmocka_unit_test(a_cap_is_for_each_copy_and_max_copies_for_all),
      cmocka_unit_test(a_carried_emitter_that_never_gets_to_release_is_found),
      cmocka_unit_test(budgets_count_the_particles_of_every_copy),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
