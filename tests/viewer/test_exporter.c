/* The export dialog without a window. It runs the real `mote render`. */
#include "support/test.h"

#include "asset/assets.h"
#include "os/command_line.h"
#include "os/platform.h"
#include "viewer/model/exporter.h"

#include <stdlib.h>
#include <string.h>

#define WIDENING 1.25f
#define TIME_OUT 120.0

static const char SPARKS[] =
    "{\"params\": {\"heat\": {\"default\": 1}, \"tint\": {\"default\": \"#f80\"}}, \"variance\": 1,"
    " \"size\": \"heat\", \"color\": \"tint\", \"lifetime\": 0.5}";

static const mote_play play = {.quality = 1};
static mote_asset_cache *cache;
static mote_playback playback;
static mote_exporter exporter;

static void ignore(void) {}

static bool tick(double began) {
  mote_clock_sleep(0.002);
  mote_playback_collect(&playback);
  mote_exporter_update(&exporter, &playback, WIDENING, mote_clock_seconds());
  return mote_clock_seconds() < began + TIME_OUT;
}

#define RUN_UNTIL(condition)                                                                       \
  for (double began = mote_clock_seconds(); require(tick(began)), !(condition);) {                 \
  }

static void start(const char *name, const char *text) {
  mote_load_options options = mote_default_load_options();
  cache = mote_asset_cache_create(1 << 20);
  mote_asset_hooks(&options, cache);
  options.load_stage = true;
  mote_playback_start(&playback, &options, &play, ignore);
  mote_exporter_start(&exporter, MOTE_TOOL_PATH, ignore);
  playback.transport.paused = true;
  mote_playback_open(&playback, test_write(name, text), 0);
  RUN_UNTIL(mote_playback_effect(&playback) || playback.status.failed);
  require(!playback.status.failed);
  mote_export_form_set_folder(&exporter.form, test_path(""));
  exporter.form.columns = exporter.form.rows = 2;
  for (int kind = 0; kind < MOTE_EXPORT_KIND_COUNT; kind++) {
    exporter.form.formats[kind].width = exporter.form.formats[kind].height = 16;
  }
}

static int stop_exporter(void **state) {
  (void)state;
  mote_exporter_stop(&exporter);
  mote_playback_stop(&playback);
  mote_asset_cache_destroy(cache);
  return 0;
}

static void open_dialog(mote_export_kind kind, const char *name) {
  exporter.form.kind = kind;
  mote_exporter_open(&exporter, &playback);
  RUN_UNTIL(true);
  mote_export_form_set_name(&exporter.form, name);
  RUN_UNTIL(true);
}

static mote_export_step export_now(void) {
  mote_exporter_export(&exporter, &playback);
  RUN_UNTIL(!mote_exporter_is_busy(&exporter));
  return exporter.step;
}

TEST(a_shell_reads_the_line_as_the_same_words) {
  static const char letters[] = "ab '\"\\$`!*?~#;&|<>(){}[]=%-\n\t\xc3\xa9";
  mote_strings words = {0};
  mote_text expected = {0};
  uint32_t seed = 1;
  mote_strings_add(&words, "printf");
  mote_strings_add(&words, "<%s>");
  for (int i = 0; i < 300; i++) {
    char word[6] = {0};
    for (uint32_t length = test_random(&seed, 6); length > 0; length--) {
      word[length - 1] = letters[test_random(&seed, sizeof letters - 1)];
    }
    mote_strings_add(&words, word);
    mote_text_printf(&expected, "<%s>", word);
  }
  char *line = mote_shell_line(&words);
  test_write("line.sh", line);
  assert_string_equal(test_run("sh line.sh").out, mote_text_string(&expected));
  free(line);
  mote_text_destroy(&expected);
  mote_strings_clear(&words);
}

TEST(the_command_gives_the_same_bytes_and_has_what_the_viewer_shows) {
  start("it's $HOME; \"x\".json", SPARKS);
  mote_playback_set_seed(&playback, 7);
  mote_playback_set_param(&playback, &mote_playback_effect(&playback)->params[0], (float[4]){0.3f});
  mote_playback_set_view(&playback, &(mote_view){{-1, 2, 6}, {0, 0.5f, 0}, 35, 4, false});
  playback.transport.loop_begin = 0.25;
  playback.transport.loop_end = 0.35;
  open_dialog(MOTE_EXPORT_SEQUENCE, "out/100%d `id`");
  assert_contains(exporter.command, "--time 0.25 --duration 0.1 --fps 30 --loop --camera -1,2,6 "
                                    "--target 0,0.5,0 --fov 35 --seed 7 --set heat=0.3");
  assert_int_equal(export_now(), MOTE_EXPORT_DONE);
  test_write("again.sh", exporter.command);
  test_result result = test_run("mv out first; sh again.sh && diff -r first out && ls out/*");
  assert_string_equal(result.out,
                      "100%d `id`_0000.png\n100%d `id`_0001.png\n100%d `id`_0002.png\n");

  assert_near(mote_view_span(&playback.settings.view) / mote_view_span(&exporter.form.view),
              WIDENING, 1e-4);
  mote_exporter_close(&exporter, &playback);
  assert_near(playback.settings.view.fov, 35, 0);
}

TEST(it_asks_before_replacing_and_a_cancel_or_a_quit_loses_nothing) {
  start("a.json", SPARKS);
  test_write("kept/a/a_0001.png", "old");
  playback.transport.loop_end = 600;
  mote_playback_set_view(&playback, &(mote_view){{0, 0, 6}, {0, 0, 0}, 35, 4, false});
  open_dialog(MOTE_EXPORT_SEQUENCE, "kept/a");
  exporter.form.loop = false;
  for (int quits = 0; quits < 2; quits++) {
    assert_int_equal(export_now(), MOTE_EXPORT_ASKING);
    assert_contains(exporter.message, "a_0001.png is there already");
    mote_exporter_export(&exporter, &playback);
    RUN_UNTIL(exporter.news.done > 3);
    assert_int_equal(exporter.news.total, 18000);
    if (quits) {
      mote_exporter_stop(&exporter);
      mote_exporter_start(&exporter, MOTE_TOOL_PATH, ignore);
    } else {
      mote_exporter_cancel(&exporter);
      RUN_UNTIL(exporter.step == MOTE_EXPORT_CANCELLED);
    }
    assert_string_equal(test_run("ls -A kept/a; cat kept/a/*").out, "a_0001.png\nold");
  }
}

TEST(what_stands_in_the_way_is_said_in_words) {
  start("b.json", SPARKS);
  open_dialog(MOTE_EXPORT_STILL, "b.json/inside.gif");
  assert_int_equal(exporter.form.kind, MOTE_EXPORT_GIF);
  assert_int_equal(export_now(), MOTE_EXPORT_FAILED);
  assert_contains(exporter.message, "b.json/inside.gif: Not a directory.");

  exporter.form.formats[MOTE_EXPORT_GIF].padding = 8;
  assert_int_equal(export_now(), MOTE_EXPORT_IDLE);
  assert_string_equal(exporter.problem,
                      "A padding of 8 leaves no room in a frame of 16x16 pixels.");

  test_write("b.json", "{\"lifetme\": 1}");
  RUN_UNTIL(!exporter.command);
  assert_contains(exporter.problem, "The file has errors");
}

TEST(a_still_goes_to_its_fullest_until_the_playhead_is_moved) {
  start("c.json", "{\"bursts\": [{\"count\": 1}], \"lifetime\": 1, \"size_over_life\": [0, 1, 0]}");
  open_dialog(MOTE_EXPORT_STILL, "");
  RUN_UNTIL(exporter.has_plan);
  assert_near(playback.transport.time, 0.5, 0.02);
  assert_null(strstr(exporter.command, "--time"));
  assert_null(strstr(exporter.command, "--camera"));

  mote_view moved = playback.settings.view;
  mote_view_orbit(&moved, 30, 0);
  mote_playback_set_view(&playback, &moved);
  mote_playback_seek(&playback, 0.75);
  RUN_UNTIL(true);
  assert_contains(exporter.command, "--time 0.75 --camera");
  assert_contains(exporter.command, "--fov 40");
}

TEST(a_ruinous_effect_is_not_played_until_it_is_asked_for) {
  start("d.json", "{\"release_rate\": 1e6, \"lifetime\": 3}");
  open_dialog(MOTE_EXPORT_SHEET, "");
  for (int round = 0; round < 2; round++) {
    RUN_UNTIL(exporter.planner || *exporter.problem);
    assert_null(exporter.planner);
    assert_contains(exporter.problem, "3 million particles");
    mote_exporter_export(&exporter, &playback);
    RUN_UNTIL(true);
    assert_non_null(exporter.planner);
    mote_exporter_cancel(&exporter);
  }
}

TEST(ruin_is_told_while_the_export_runs_and_not_after_it) {
  start("late.json", "{\"bursts\": [{\"count\": 1}, {\"time\": 900, \"count\": 3000000}]}");
  open_dialog(MOTE_EXPORT_STILL, "");
  mote_exporter_export(&exporter, &playback);
  RUN_UNTIL(exporter.step != MOTE_EXPORT_WANTED);
  assert_int_equal(exporter.step, MOTE_EXPORT_RUNNING);
  assert_true(exporter.ruinous);
  RUN_UNTIL(!mote_exporter_is_busy(&exporter));
  assert_int_equal(exporter.step, MOTE_EXPORT_DONE);
  assert_true(exporter.news.ruinous); /* so --progress has not left the warning out */
  assert_null(strstr(exporter.message, "minutes"));
}

TEST(an_export_that_has_not_started_does_not_pass_to_another_effect) {
  start("e.json", SPARKS);
  open_dialog(MOTE_EXPORT_SHEET, "");
  mote_exporter_export(&exporter, &playback);
  mote_playback_open(&playback, test_write("f.json", SPARKS), 0);
  RUN_UNTIL(strstr(exporter.effect_path, "f.json"));
  assert_int_equal(exporter.step, MOTE_EXPORT_IDLE);
}

/* It is stuck in opening its output, so it prints no more. `cat` lasts for as long as it does. */
TEST(a_render_ends_when_the_program_that_runs_it_has_gone) {
  test_write("g.json", SPARKS);
  test_result result = test_run(
      "mkfifo g.png lines; (mote render g.json -o g.png -t 0 --size 8x8 --progress 2>&1 >lines & "
      "head -n 1 lines) | timeout 60 cat; echo $?; : <>g.png");
  assert_string_equal(result.out, "drawing 1/1\n0\n");
}

TEST(a_finished_export_does_not_warn_of_how_long_it_may_take) {
  start("h.json", "{\"release_rate\": 1e6, \"lifetime\": 3, \"size\": 0.001, \"stage\":"
                  " {\"camera\": {\"position\": [0, 0, 5], \"target\": [0, 0, 0]}}}");
  mote_playback_seek(&playback, 0.01);
  open_dialog(MOTE_EXPORT_STILL, "");
  RUN_UNTIL(*exporter.problem);
  assert_int_equal(export_now(), MOTE_EXPORT_DONE);
  assert_string_equal(exporter.message, test_format("Saved %s", test_path("h.png")));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_shell_reads_the_line_as_the_same_words),
      cmocka_unit_test_teardown(the_command_gives_the_same_bytes_and_has_what_the_viewer_shows,
                                stop_exporter),
      cmocka_unit_test_teardown(it_asks_before_replacing_and_a_cancel_or_a_quit_loses_nothing,
                                stop_exporter),
      cmocka_unit_test_teardown(what_stands_in_the_way_is_said_in_words, stop_exporter),
      cmocka_unit_test_teardown(ruin_is_told_while_the_export_runs_and_not_after_it, stop_exporter),
      cmocka_unit_test_teardown(a_ruinous_effect_is_not_played_until_it_is_asked_for,
                                stop_exporter),
      cmocka_unit_test_teardown(an_export_that_has_not_started_does_not_pass_to_another_effect,
                                stop_exporter),
      cmocka_unit_test(a_render_ends_when_the_program_that_runs_it_has_gone),
      cmocka_unit_test_teardown(a_still_goes_to_its_fullest_until_the_playhead_is_moved,
                                stop_exporter),
      cmocka_unit_test_teardown(a_finished_export_does_not_warn_of_how_long_it_may_take,
                                stop_exporter)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
