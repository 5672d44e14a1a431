/* Sounds, shakes and flags in the real window. OpenAL Soft writes what it would play to a file. */
#include "viewer/screen.h"

#include "viewer/model/shake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATE = 8000, WINDOW = 400, HEADER = 68 };

/* 8-bit mono: a third of a second at 500 Hz. */
static void write_tone(void) {
  enum { COUNT = 2560, START = 44 };
  unsigned char wav[START + COUNT];
  memcpy(wav,
         "RIFF\x24\x0a\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\0\x0a\0",
         START);
  for (int i = 0; i < COUNT; i++) {
    wav[START + i] = (unsigned char)(128.5 + 50 * sin(2 * MOTE_PI * 500 * i / RATE));
  }
  test_write_bytes("tone.wav", wav, sizeof wav);
}

static void listen_to_file(void) {
#ifndef MOTE_HAS_OPENAL
  skip();
#endif
  write_tone();
  remove(test_path("heard.wav"));
  setenv("ALSOFT_CONF",
         test_write("openal.conf", "sample-type = int16\nchannels = mono\nfrequency = 8000\n"
                                   "[wave]\nfile = heard.wav\n"),
         1);
  setenv("ALSOFT_DRIVERS", "wave", 1);
}

typedef struct hearing {
  int windows, onsets;
  double loudest; /* 0..1 */
  bool with_other;
} hearing;

static double amplitude(const char *bytes, double hertz) {
  double across = 0, along = 0;
  for (int i = 0; i < WINDOW; i++) {
    int16_t sample;
    memcpy(&sample, bytes + 2 * i, sizeof sample);
    across += sample * cos(2 * MOTE_PI * hertz * i / RATE);
    along += sample * sin(2 * MOTE_PI * hertz * i / RATE);
  }
  return hypot(across, along) * 2 / WINDOW / 32768;
}

/* All that has been played of one pitch, and whether another ever sounded with it. */
static hearing hear(double hertz, double other) {
  size_t size = 0;
  char *bytes = test_read(test_path("heard.wav"), &size);
  hearing heard = {0};
  bool sounding = false;
  for (size_t at = HEADER; bytes && at + 2 * WINDOW <= size; at += 2 * WINDOW, heard.windows++) {
    double level = amplitude(bytes + at, hertz);
    heard.onsets += level > 0.05 && !sounding;
    sounding = level > 0.05;
    heard.loudest = fmax(heard.loudest, level);
    heard.with_other |= sounding && amplitude(bytes + at, other) > 0.05;
  }
  free(bytes);
  return heard;
}

static int onsets(double hertz) { return hear(hertz, hertz).onsets; }

static void let_sound_pass(void) {
  int until = hear(500, 500).windows + 12;
  WAIT_FOR(hear(500, 500).windows > until);
}

#define CHORD                                                                                      \
  "\"cues\": [{\"sound\": \"tone.wav\"}, {\"sound\": \"tone.wav\", \"pitch\": 2, \"volume\": "     \
  "0.5},"                                                                                          \
  "{\"sound\": \"tone.wav\", \"pitch\": 1.4, \"time\": 0.05}]"

TEST(cues_sound_together_and_once_but_not_while_paused_or_stepping) {
  listen_to_file();
  test_write("e.json", "{" CHORD "}");
  viewer_start("--no-ui --size 200x200 --paused e.json");
  xdotool("key period period period period period");
  WAIT_FOR(probe_number("time") > 0.08);
  let_sound_pass();
  xdotool("key r");
  let_sound_pass();
  assert_int_equal(onsets(500) + onsets(700), 0);

  xdotool("key space");
  WAIT_FOR(onsets(700) == 1);
  let_sound_pass();
  test_write("e.json", "{\"size\": 1, " CHORD "}");
  WAIT_FOR(probe_number("loads") == 2);
  let_sound_pass();
  assert_int_equal(onsets(500), 1);
  assert_true(hear(500, 1000).with_other);
  assert_near(hear(1000, 0).loudest / hear(500, 0).loudest, 0.5, 0.1);

  xdotool("key m r");
  let_sound_pass();
  assert_int_equal(onsets(500), 1);
  xdotool("key m r");
  WAIT_FOR(onsets(500) == 2);
}

TEST(with_no_sound_card_it_plays_on_and_prints_nothing) {
  listen_to_file();
  remove(test_path("openal.conf"));
  test_write("e.json", "{" CHORD "}");
  viewer_start("--no-ui --size 200x200 e.json");
  WAIT_FOR(probe_number("time") > 0.3);
  assert_true(file_is("viewer.log", ""));
}

static double red_x(void) {
  double x = 0;
  return pixels_like((box){0, 0, 200, 200}, 0xff0000, &x) ? x : NAN;
}

#define RED_SQUARE                                                                                 \
  "\"bursts\": [{\"count\": 1}], \"lifetime\": \"forever\", \"texture\": \"builtin:square\","      \
  "\"color\": \"#f00\", \"stage\": {\"camera\": {\"position\": [0, 0, 5], \"target\": [0, 0, 0]}}"

TEST(a_cue_shakes_the_camera_unless_that_is_switched_off) {
  test_write("e.json",
             "{" RED_SQUARE ", \"cues\": [{\"shake\": {\"strength\": 1, \"duration\": 9999}}]}");
  viewer_start("--no-ui --size 200x200 e.json");
  WAIT_FOR(red_x() > 110);
  WAIT_FOR(red_x() < 90);
  xdotool("key k");
  double until = probe_number("time") + 0.3;
  WAIT_FOR(probe_number("time") > until);
  for (int i = 0; i < 10; i++) {
    until = probe_number("time");
    WAIT_FOR(probe_number("time") > until);
    assert_near(red_x(), 99.5, 1);
  }
}

TEST(the_timeline_has_a_flag_at_each_cue) {
  test_write("e.json", "{\"lifetime\": 1, \"cues\": [{\"name\": \"half way\", \"time\": 5}]}");
  viewer_start("--size 1280x600 --paused e.json");
  box lane = probe_box("cues");
  double x = 0;
  WAIT_FOR(pixels_like(lane, 0x7cc99a, &x) > 10);
  assert_near(x, lane.width / 2.0 + 2, 3);
}

TEST(a_shake_dies_away_and_a_volley_does_not_add_up) {
  mote_shake shake = {0};
  for (int i = 0; i < 20; i++) {
    mote_shake_add(&shake, 1, &(mote_cue){.shake_strength = 0.2f, .shake_duration = 2});
  }
  double early = 0, late = 0;
  for (int i = 0; i < 1000; i++) {
    early = fmax(early, mote_v3_length(mote_shake_offset(&shake, 1 + i / 1000.0)));
    late = fmax(late, mote_v3_length(mote_shake_offset(&shake, 2 + i / 1000.0)));
  }
  assert_near(early, 0.18, 0.02);
  assert_near(late, 0.04, 0.01);
  assert_near(mote_v3_length(mote_shake_offset(&shake, 3)), 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(cues_sound_together_and_once_but_not_while_paused_or_stepping),
      WINDOW_TEST(with_no_sound_card_it_plays_on_and_prints_nothing),
      WINDOW_TEST(a_cue_shakes_the_camera_unless_that_is_switched_off),
      WINDOW_TEST(the_timeline_has_a_flag_at_each_cue),
      cmocka_unit_test(a_shake_dies_away_and_a_volley_does_not_add_up),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
