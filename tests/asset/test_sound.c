#include "asset/sound.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MUSIC MOTE_SOURCE_DIR "/effects/sounds/snowfall.ogg"

static const char *refusal(const void *data, size_t size) {
  mote_sound sound = {0};
  mote_asset_error error = {0};
  assert_false(
      mote_asset_load_sound(NULL, test_write_bytes("bad.snd", data, size), &sound, &error));
  return test_format("%s", error.message);
}

static mote_pcm pcm_of(const char *path) {
  mote_sound sound = {0};
  mote_asset_error error = {0};
  mote_pcm pcm;
  require(mote_asset_load_sound(NULL, path, &sound, &error));
  require(mote_sound_decode(&sound, &pcm));
  mote_asset_release(&sound.owner);
  return pcm;
}

/* One stereo frame at 8 kHz, after a chunk of odd length. */
static size_t wav_make(uint8_t *file, uint8_t kind, uint8_t bits, const uint8_t *frame) {
  static const char header[] =
      "RIFF....WAVEnote\1\0\0\0x\0fmt \20\0\0\0K\0\2\0\100\37\0\0......B\0dataN\0\0";
  memcpy(file, header, sizeof header);
  file[30] = kind;
  file[44] = bits;
  file[50] = bits / 4;
  memcpy(file + sizeof header, frame, bits / 4);
  return sizeof header + bits / 4;
}

TEST(each_wav_depth_gives_the_same_samples) {
  static const struct {
    uint8_t kind, bits, frame[8];
  } cases[] = {{1, 8, {0xc0, 0}},
               {1, 16, {0, 0x40, 0, 0x80}},
               {1, 24, {0, 0, 0x40, 0, 0, 0x80}},
               {1, 32, {0, 0, 0, 0x40, 0, 0, 0, 0x80}},
               {3, 32, {0, 0, 0, 0x3f, 0, 0, 0, 0xc0}}};
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    uint8_t file[64];
    size_t size = wav_make(file, cases[i].kind, cases[i].bits, cases[i].frame);
    mote_pcm pcm = pcm_of(test_write_bytes("a.wav", file, size));
    assert_int_equal(pcm.frames, 1);
    assert_int_equal(pcm.channels, 2);
    assert_int_equal(pcm.rate, 8000);
    assert_int_equal(pcm.samples[0], 16384);
    assert_int_equal(pcm.samples[1], -32768);
    free(pcm.samples);
    while (size-- > 12) {
      assert_contains(refusal(file, size), "cut short");
    }
  }
}

TEST(other_sounds_are_refused) {
  uint8_t file[64];
  assert_contains(refusal(file, wav_make(file, 2, 4, (const uint8_t[]){0})), "PCM");
  assert_contains(refusal("ID3 an MP3 file", 15), "not an Ogg Vorbis or WAV");
}

TEST(a_cut_or_damaged_ogg_is_refused) {
  size_t size = 0;
  char *file = test_read(MUSIC, &size);
  require(file);
  for (size_t length = 4; length < size; length += 1 + length / 4) {
    assert_contains(refusal(file, length), "cut short");
  }
  assert_contains(refusal(file, size - 1), "cut short");
  file[size / 2] ^= 1;
  assert_contains(refusal(file, size), "checksum");
  free(file);
}

/* The strength of one frequency in the left channel's first half second. */
static double strength(const mote_pcm *pcm, double hertz) {
  double sums[2] = {0};
  for (int i = 0; i < pcm->rate / 2; i++) {
    double angle = 2 * acos(-1) * hertz * i / pcm->rate;
    sums[0] += pcm->samples[2 * i] * cos(angle);
    sums[1] += pcm->samples[2 * i] * sin(angle);
  }
  return hypot(sums[0], sums[1]);
}

TEST(the_music_is_in_tune_and_loops_without_a_click) {
  mote_pcm pcm = pcm_of(MUSIC);
  assert_int_equal(pcm.channels, 2);
  assert_near((double)pcm.frames / pcm.rate, 43.2, 1e-9);
  /* It opens on F sharp, not F. */
  assert_true(strength(&pcm, 739.99) > 10 * strength(&pcm, 698.46));
  int peak = 0;
  for (size_t i = 0; i < 2 * pcm.frames; i++) {
    peak = abs(pcm.samples[i]) > peak ? abs(pcm.samples[i]) : peak;
  }
  assert_in_range(peak, 4000, 20000);
  assert_near(pcm.samples[0], pcm.samples[2 * pcm.frames - 2], 500);
  free(pcm.samples);
}

TEST(the_sounds_for_cues_are_mono_and_neither_clip_nor_end_in_a_click) {
  static const char *const names[] = {"effects/sounds/charge",    "effects/sounds/launch",
                                      "effects/sounds/impact",    "effects/sounds/coin",
                                      "effects/sounds/explosion", "presets/sounds/shot"};
  for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
    mote_pcm pcm = pcm_of(test_format("%s/%s.ogg", MOTE_SOURCE_DIR, names[n]));
    assert_int_equal(pcm.channels, 1);
    size_t peak = 0;
    for (size_t i = 0; i < pcm.frames; i++) {
      peak = abs(pcm.samples[i]) > abs(pcm.samples[peak]) ? i : peak;
    }
    assert_in_range(abs(pcm.samples[peak]), 16000, 32000);
    /* The charge swells, and the others strike. */
    assert_near((double)peak / pcm.rate, n == 0 ? 1 : 0, 0.2);
    assert_near(pcm.samples[pcm.frames - 1], 0, 50);
    free(pcm.samples);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_wav_depth_gives_the_same_samples),
      cmocka_unit_test(other_sounds_are_refused),
      cmocka_unit_test(a_cut_or_damaged_ogg_is_refused),
      cmocka_unit_test(the_music_is_in_tune_and_loops_without_a_click),
      cmocka_unit_test(the_sounds_for_cues_are_mono_and_neither_clip_nor_end_in_a_click),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
