#include "export/pictures.h"

#include <cjson/cJSON.h>
#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <webp/demux.h>

enum { FRAMES = 6 };

#define CLIP "--time 1 --duration 0.2 --fps 30"

static const char sparks[] =
    "{\"variance\": 2, \"size\": 1, \"color\": [\"#ff2000\", \"#20a0ff\"]}";

static int render_the_sequence(void **state) {
  (void)state;
  render(sparks, CLIP " -o f%d.png");
  render(sparks, CLIP " -o clear%d.png --transparent");
  return 0;
}

static picture *read_gif(const char *name, int *hundredths) {
  size_t size = 0;
  char *bytes = test_read(test_path(name), &size);
  int *delays = NULL;
  int width = 0;
  int height = 0;
  int count = 0;
  void *frames = stbi_load_gif_from_memory((uint8_t *)bytes, (int)size, &delays, &width, &height,
                                           &count, NULL, 4);
  require(frames && width == SIDE && height == SIDE && count == FRAMES);
  for (int i = 0; i < FRAMES; i++) {
    *hundredths += delays[i] / 10;
  }
  free(delays);
  free(bytes);
  return frames;
}

TEST(a_gif_is_close_to_the_sequence_and_as_long) {
  render(sparks, CLIP " -o a.gif");
  int hundredths = 0;
  picture *frames = read_gif("a.gif", &hundredths);
  assert_int_equal(hundredths, 20);
  for (int i = 0; i < FRAMES; i++) {
    picture expected = read_frame("f", i);
    assert_near(mean_difference(&frames[i], &expected), 0, 1);
  }
  free(frames);
}

TEST(a_transparent_gif_keeps_the_coverage) {
  render(sparks, CLIP " -o a.gif --transparent");
  int hundredths = 0;
  picture *frames = read_gif("a.gif", &hundredths);
  picture expected = read_frame("clear", 0);
  double sums[2] = {0};
  for (int i = 0; i < PIXELS; i++) {
    sums[0] += frames[0].pixels[i][3];
    sums[1] += expected.pixels[i][3];
  }
  assert_near(sums[0] / sums[1], 1, 0.1);
  free(frames);
}

static void expect_webp(const char *options, const char *sequence, double tolerance) {
  render(sparks, test_format(CLIP " -o a.webp %s", options));
  size_t size = 0;
  char *bytes = test_read(test_path("a.webp"), &size);
  WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){(uint8_t *)bytes, size}, NULL);
  int end = 0;
  for (int i = 0; i < FRAMES; i++) {
    uint8_t *pixels = NULL;
    require(decoder && WebPAnimDecoderGetNext(decoder, &pixels, &end));
    picture actual;
    picture expected = read_frame(sequence, i);
    memcpy(&actual, pixels, sizeof actual);
    for (int p = 0; p < PIXELS; p++) {
      assert_int_equal(actual.pixels[p][3], expected.pixels[p][3]);
      if (actual.pixels[p][3] == 0) {
        memcpy(actual.pixels[p], expected.pixels[p], 4);
      }
    }
    assert_near(mean_difference(&actual, &expected), 0, tolerance);
  }
  assert_int_equal(end, 200);
  WebPAnimDecoderDelete(decoder);
  free(bytes);
}

TEST(a_webp_is_close_to_the_sequence_or_exact) {
  expect_webp("", "f", 2.5);
  expect_webp("--lossless --transparent", "clear", 0);
}

static int member(const cJSON *object, const char *key) {
  return (int)cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

TEST(the_atlas_finds_each_frame_in_the_sheet) {
  render(sparks, "--time 1 --duration 0.2 --sheet 3x2 -o out/puff.png");
  char *text = test_read(test_path("out/puff.json"), NULL);
  cJSON *atlas = cJSON_Parse(text);
  const cJSON *meta = cJSON_GetObjectItem(atlas, "meta");
  const cJSON *names = cJSON_GetObjectItem(cJSON_GetObjectItem(atlas, "animations"), "puff");
  int width = 0;
  int height = 0;
  uint8_t *sheet = stbi_load(test_path("out/puff.png"), &width, &height, NULL, 4);
  require(sheet && meta && width == 3 * SIDE && height == 2 * SIDE);
  assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(meta, "image")), "puff.png");
  assert_int_equal(member(meta, "frameRate"), 30);
  assert_int_equal(cJSON_GetArraySize(names), FRAMES);
  for (int i = 0; i < FRAMES; i++) {
    const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(names, i));
    const cJSON *frame = cJSON_GetObjectItem(cJSON_GetObjectItem(atlas, "frames"), name);
    const cJSON *box = cJSON_GetObjectItem(frame, "frame");
    require(box && member(box, "w") == SIDE && member(box, "h") == SIDE);
    picture expected = read_frame("f", i);
    for (int y = 0; y < SIDE; y++) {
      assert_memory_equal(sheet + 4 * ((member(box, "y") + y) * width + member(box, "x")),
                          expected.pixels[y * SIDE], 4 * SIDE);
    }
  }
  free(sheet);
  cJSON_Delete(atlas);
  free(text);
}

TEST(the_effect_and_its_texture_are_not_overwritten) {
  render(sparks, "--sheet 2x1 -o effect.png");
  assert_string_equal(test_run("cat effect.json").out, sparks);
  assert_contains(test_run("cat effect.sheet.json").out, "effect_0001");
  test_write("painted.json", "{\"texture\": \"f0.png\"}");
  test_result result = test_run("mote render painted.json -o ./f0.png");
  assert_contains(result.err, "is a texture of this effect");
  assert_int_equal(result.status, 2);
}

TEST(a_one_shot_is_shown_without_being_told_when) {
  const char *flash = "{\"delay\": 0.5, \"bursts\": [{\"count\": 1}], \"lifetime\": 0.5,"
                      " \"stage\": {\"background\": \"#000\"}}";
  render(flash, "-o flash.png");
  picture still = read_picture("flash.png");
  assert_true(mean_level(&still) > 1);
  render(flash, "-o flash/%d.png --fps 10");
  assert_string_equal(test_run("ls flash | wc -l").out, "10\n");
}

TEST(no_frame_of_a_clip_is_cut_off_at_the_edge) {
  render("{\"variance\": 1, \"velocity\": [0, 1, 0], \"release_rate\": 60, \"size\": 0.6, "
         "\"alpha_over_life\": [1, 0]}",
         "--loop --fps 5 --duration 2 --transparent -o edge%d.png");
  for (int frame = 0; frame < 10; frame++) {
    picture image = read_frame("edge", frame);
    assert_true(mean_level(&image) > 20);
    for (int i = 0; i < SIDE; i++) {
      const int border[] = {i, PIXELS - 1 - i, i * SIDE, i * SIDE + SIDE - 1};
      for (int side = 0; side < 4; side++) {
        assert_in_range(image.pixels[border[side]][3], 0, 6);
      }
    }
  }
}

TEST(options_that_conflict_are_explained) {
  static const char *const cases[][2] = {
      {"-o x.jpg", ".png, .gif or .webp"},
      {"-o x.png --duration 1", "one PNG holds one frame"},
      {"-o x.gif --sheet 2x2", "--sheet writes"},
      {"-o x.gif --premultiplied", "premultiplied"},
      {"-o x%04d.webp", "only PNG frames are numbered"},
      {"-o x.png --size 0x4", "--size takes WxH"},
      {"-o x.png --size 16000x16000", "too large"},
      {"-o x.png --sheet 2x2 --duration 1 --fps 5", "room for 4"},
      {"-o x%d.png --frames 3..2", "smaller first"},
      {"-o x%d.png --duration 1 --fps 10 --frames 5..10", "frames 0..9"}};
  test_write("effect.json", sparks);
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    test_result result = test_run("mote render effect.json %s", cases[i][0]);
    assert_contains(result.err, cases[i][1]);
    assert_int_equal(result.status, 2);
  }
  assert_string_equal(test_run("ls x*").out, "");
}

TEST(an_interrupt_or_a_full_disk_leaves_the_old_file) {
  test_write("effect.json", sparks);
  test_write("kept/a.webp", "old");
  test_result result =
      test_run("mote render effect.json -o kept/a.webp --duration 600 --size 48x48 & "
               "until [ $(ls -A kept | wc -l) = 2 ] || ! kill -0 $!; do sleep 0.02; done; "
               "kill $!; wait $!; echo $?; ls -A kept; cat kept/a.webp");
  assert_string_equal(result.out, "143\na.webp\nold");
  result = test_run("ulimit -f 1; mote render effect.json -o kept/a.webp --size 48x48 " CLIP
                    "; echo $?; ls -A kept; cat kept/a.webp");
  assert_contains(result.err, "cannot write kept/a.webp");
  assert_string_equal(result.out, "1\na.webp\nold");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_gif_is_close_to_the_sequence_and_as_long),
      cmocka_unit_test(a_transparent_gif_keeps_the_coverage),
      cmocka_unit_test(a_webp_is_close_to_the_sequence_or_exact),
      cmocka_unit_test(the_atlas_finds_each_frame_in_the_sheet),
      cmocka_unit_test(the_effect_and_its_texture_are_not_overwritten),
      cmocka_unit_test(a_one_shot_is_shown_without_being_told_when),
      cmocka_unit_test(no_frame_of_a_clip_is_cut_off_at_the_edge),
      cmocka_unit_test(options_that_conflict_are_explained),
      cmocka_unit_test(an_interrupt_or_a_full_disk_leaves_the_old_file)};
  return cmocka_run_group_tests(tests, render_the_sequence, NULL);
}
