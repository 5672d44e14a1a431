/* Thumbnails of effects, with a painter that only notes what it is shown. */
#include "screen.h"

#include "sim/inspect.h"
#include "viewer/model/portrait.h"
#include "viewer/model/thumbnails.h"

#include <stdatomic.h>

static mote_thumbnails *thumbnails;
static atomic_int painted;

static uint64_t live(const mote_stage *stage) {
  return mote_instance_stats(mote_stage_world(stage), mote_stage_instance(stage), MOTE_ALL_EMITTERS)
      ->live;
}

static mote_stage *pose(const char *text) {
  mote_effect *effect = mote_effect_load(test_write("posed.json", text), NULL, NULL);
  require(effect);
  static atomic_bool never;
  mote_stage *stage = mote_portrait_pose(effect, &never);
  mote_effect_release(effect);
  return stage;
}

TEST(a_one_shot_is_posed_at_its_larger_burst) {
  mote_stage *stage =
      pose("{ \"lifetime\": 0.2, \"speed\": 0, \"size\": 0.2, \"shape\": { \"type\": "
           "\"sphere\" }, \"bursts\": [{ \"count\": 2 }, { \"time\": 1, "
           "\"count\": 40 }] }");
  assert_int_equal(live(stage), 40);
  mote_stage_destroy(stage);
}

TEST(a_ruinous_effect_is_thinned_and_still_shows) {
  static const char *const ruinous[] = {
      "{ \"release_rate\": 1e6, \"max_particles\": 1e7, \"lifetime\": 0.3, \"size\": 0.001 }",
      "{ \"release_rate\": 1, \"lifetime\": 1e7 }"};
  for (size_t i = 0; i < MOTE_COUNT_OF(ruinous); i++) {
    mote_stage *stage = pose(ruinous[i]);
    assert_in_range(live(stage), 5, MOTE_PORTRAIT_PARTICLES * 9 / 10);
    mote_stage_destroy(stage);
  }
  /* Each of these fills the picture. */
  mote_stage *stage = pose("{ \"bursts\": [{ \"count\": 5000 }], \"speed\": 0, \"size\": 9 }");
  assert_in_range(live(stage), 20, 300);
  mote_stage_destroy(stage);
}

TEST(an_effect_that_releases_by_distance_is_moved) {
  mote_stage *stage = pose("{ \"release_per_meter\": 10 }");
  assert_in_range(live(stage), 36, 40); /* the wave is 3.8 m long */
  mote_stage_destroy(stage);
}

static bool paint(void *user, mote_stage *stage, uint8_t *pixels) {
  (void)user;
  pixels[0] = (uint8_t)live(stage);
  painted++;
  return true;
}

static void wake(void) {}

static const char *burst_of(int count) {
  return test_format("{ \"lifetime\": 0.1, \"bursts\": [{ \"count\": %d }] }", count);
}

/* A frame that shows one file. Gives its particles, 0 with no picture, or -1 if it is broken. */
static int show(const char *name) {
  mote_thumbnail thumbnail = mote_thumbnails_get(thumbnails, test_path(name));
  int shown = thumbnail.broken ? -1 : thumbnail.pixels ? thumbnail.pixels[0] : 0;
  mote_thumbnails_end_frame(thumbnails);
  return shown;
}

TEST(only_those_on_show_are_made_and_they_follow_saves) {
  test_write("base.json", burst_of(3));
  test_write("a.json", "{ \"extends\": \"base.json\" }");
  mote_load_options options = mote_default_load_options();
  thumbnails = mote_thumbnails_start(&options, (mote_thumbnail_hooks){paint, wake, NULL});
  for (int i = 0; i < 1000; i++) { /* scrolled past */
    show(test_format("absent_%d.json", i));
  }
  WAIT_FOR(show("a.json") == 3);
  test_write("base.json", burst_of(7));
  WAIT_FOR(show("a.json") == 7);
  assert_in_range(painted, 2, 3); /* a file that is written just before its load is made twice */
  test_write("base.json", "{ \"sise\": 1 }");
  WAIT_FOR(show("a.json") == -1);
  assert_int_equal(mote_thumbnails_get(thumbnails, test_path("a.json")).pixels[0], 7);
  assert_int_equal(mote_thumbnails_end_frame(thumbnails), 0);
  mote_thumbnails_stop(thumbnails);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_one_shot_is_posed_at_its_larger_burst),
      cmocka_unit_test(a_ruinous_effect_is_thinned_and_still_shows),
      cmocka_unit_test(an_effect_that_releases_by_distance_is_moved),
      cmocka_unit_test(only_those_on_show_are_made_and_they_follow_saves)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
