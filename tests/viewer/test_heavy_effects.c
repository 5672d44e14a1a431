/* Effects that would take minutes or gigabytes, played without a window. */
#include "screen.h"

#include "sim/inspect.h"
#include "viewer/model/playback.h"

#include <stdlib.h>

#define STREAM(rate)                                                                               \
  "{\"release_rate\": " #rate ", \"lifetime\": 20, \"prewarm\": 20, \"speed\": 1}"

static mote_playback *playback;

static void wake(void) {}

static bool has_caught_up(void) {
  mote_playback_collect(playback);
  return !mote_playback_is_waiting(playback);
}

static void open_effect(const char *text, int patience) {
  static const mote_play play = {.quality = 1};
  mote_load_options options = mote_default_load_options();
  playback = mote_heap_array(1, sizeof *playback);
  mote_playback_start(playback, &options, &play, wake);
  mote_playback_open(playback, test_write("heavy.json", text), 0);
  while (patience--) {
    mote_playback_show_more(playback);
  }
}

static int close_effect(void **state) {
  (void)state;
  mote_playback_stop(playback);
  free(playback);
  return 0;
}

static double live(void) {
  return (double)mote_instance_stats(mote_stage_world(playback->stage),
                                     mote_stage_instance(playback->stage), MOTE_ALL_EMITTERS)
      ->live;
}

static bool shows_about(double count) { return has_caught_up() && fabs(live() - count) < 3; }

/* Unthinned, each of its 7,200 steps moves millions of particles. A wait gives up long before. */
static const char *const endless_work =
    "{\"release_rate\": 50000, \"lifetime\": 120, \"prewarm\": 120, \"speed\": 1,"
    " \"forces\": [{\"type\": \"turbulence\", \"octaves\": 4}]}";

static bool has_loaded(void) {
  mote_playback_collect(playback);
  return playback->status.loads > 0;
}

TEST(a_newer_save_calls_off_the_work_in_hand) {
  open_effect(endless_work, 10);
  WAIT_FOR(has_loaded());
  test_write("heavy.json", STREAM(10));
  WAIT_FOR(shows_about(200));
}

TEST(so_does_quitting) {
  open_effect(endless_work, 10);
  WAIT_FOR(has_loaded());
  assert_false(has_caught_up());
}

TEST(too_many_births_are_thinned_until_the_file_is_mended) {
  open_effect(STREAM(100000), 0);
  WAIT_FOR(has_caught_up());
  double share = mote_thinning_share(playback->settings.thinning);
  assert_true(share < 0.5);
  assert_near(live(), 20 * 100000 * share, 100000 * share / 30);
  test_write("heavy.json", STREAM(10));
  WAIT_FOR(shows_about(200));
  assert_int_equal(playback->settings.thinning.halvings, 0);
}

/* Its 1,000 squares each fill the picture, which comes to ten times the first allowance. */
TEST(a_picture_keeps_an_even_share_of_its_particles) {
  open_effect("{\"bursts\": [{\"count\": 1000}], \"size\": 50, \"angle\": \"index / 10\"}", 0);
  WAIT_FOR(has_caught_up());
  mote_world *world = mote_stage_world(playback->stage);
  mote_camera camera = mote_default_camera();
  mote_fill_budget budget = {.picture_pixels = 2e5};
  mote_overseer overseer = {&budget, .built = mote_fill_budget_apply};
  mote_world_oversee(world, &overseer);
  for (size_t expected = 100; expected <= 200; expected *= 2) {
    require(mote_world_build_batches(world, &camera) == 1);
    const mote_batch *batch = mote_world_batch(world, 0);
    const mote_sprite *sprites = batch->items;
    assert_int_equal(batch->count, expected);
    assert_near(fabsf(sprites[expected / 2].angle - sprites[0].angle), 50, 0.2);
    assert_false(mote_fill_budget_learn(&budget, 1));
    assert_true(mote_fill_budget_learn(&budget, 0.01));
  }
  mote_world_oversee(world, NULL);
}

#define HEAVY_TEST(name) cmocka_unit_test_teardown(name, close_effect)

int main(void) {
  const struct CMUnitTest tests[] = {
      HEAVY_TEST(a_newer_save_calls_off_the_work_in_hand), HEAVY_TEST(so_does_quitting),
      HEAVY_TEST(too_many_births_are_thinned_until_the_file_is_mended),
      HEAVY_TEST(a_picture_keeps_an_even_share_of_its_particles)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
