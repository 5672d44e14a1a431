/* What a game needs of a baked sprite: clear edges, light that adds, and a camera to order. */
#include "export/pictures.h"

#include <stdlib.h>
#include <string.h>

#define GLOW                                                                                       \
  "\"texture\": \"builtin:glow\", \"blend\": \"additive\", \"bursts\": [{\"count\": 1}], "         \
  "\"size\": 2, \"intensity\": 4"
#define SQUARE "\"bursts\": [{\"count\": 1}], \"texture\": \"builtin:square\", \"size\": 1"

enum { MIDDLE = SIDE / 2 * SIDE + SIDE / 2, ALPHA = 3 };

static int depth_of(int i, int cell) {
  int x = i % SIDE % cell, y = i / SIDE % cell;
  x = x < cell - 1 - x ? x : cell - 1 - x;
  y = y < cell - 1 - y ? y : cell - 1 - y;
  return x < y ? x : y;
}

/* The highest level among the pixels that are `depth` from the edge of their cell. */
static int ring_level(const picture *image, int cell, int depth, int channel) {
  int level = 0;
  for (int i = 0; i < PIXELS; i++) {
    if (depth_of(i, cell) == depth && image->pixels[i][channel] > level) {
      level = image->pixels[i][channel];
    }
  }
  return level;
}

static picture shot(const char *effect, const char *options) {
  render(effect, test_format("-o a.png %s", options));
  return read_picture("a.png");
}

static int count_lit(const picture *image) {
  int count = 0;
  for (int i = 0; i < PIXELS; i++) {
    count += image->pixels[i][0] > 127;
  }
  return count;
}

TEST(glow_is_kept_off_the_border_of_every_cell) {
  const char *const stages[] = {"\"bloom\": true", "\"bloom\": {\"strength\": 9}, \"hdr\": true",
                                "\"bloom\": true, \"camera\": {\"fov\": 20}",
                                "\"bloom\": true, \"camera\": {\"height\": 2.4}"};
  for (int i = 0; i < 4; i++) {
    picture sheet = shot(test_format("{" GLOW ", \"stage\": {%s}}", stages[i]),
                         "--sheet 2x2 --size 24x24 --transparent");
    assert_int_equal(ring_level(&sheet, 24, 0, ALPHA), 0);
    assert_int_equal(ring_level(&sheet, 24, 11, ALPHA), 255);
  }
}

TEST(glow_fades_out_before_the_edge_unless_it_is_to_bleed) {
  const char *effect = "{" GLOW ", \"stage\": {\"bloom\": true, \"background\": \"#000\"}}";
  picture still = shot(effect, "--transparent");
  assert_int_equal(ring_level(&still, SIDE, 0, ALPHA), 0);
  assert_in_range(ring_level(&still, SIDE, 2, ALPHA), 0, 5); /* no step, so no smaller box */
  picture on_black = shot(effect, "--sheet 1x1");
  assert_in_range(ring_level(&on_black, SIDE, 0, 0), 0, 1); /* the dither */
  picture bleeding = shot(effect, "--transparent --full-bleed");
  assert_in_range(ring_level(&bleeding, SIDE, 0, ALPHA), 10, 255);
}

/* The square fills the camera's view exactly. */
TEST(padding_is_clear_and_the_camera_fills_the_rest) {
  picture image = shot("{" SQUARE "}", "-t 0.5 --transparent --camera 0,0,5 --target 0,0,0 "
                                       "--view-height 1 --padding 4");
  for (int i = 0; i < PIXELS; i++) {
    int depth = depth_of(i, SIDE); /* at this size, the fade takes one pixel */
    assert_int_equal(image.pixels[i][ALPHA], depth < 4 ? 0 : depth == 4 ? 127 : 255);
  }
  image = shot("{" SQUARE ", \"stage\": {\"background\": \"#000\"}}",
               "-t 0.5 --camera 0,0,5 --target 0,0,0 --view-height 1 --padding 5");
  assert_int_equal(count_lit(&image), 38 * 38);
}

TEST(additive_light_has_no_alpha_and_matter_keeps_its_own) {
  const struct {
    const char *keys, *option;
    uint8_t pixel[4];
  } cases[] = {
      {"\"color\": \"#804000\", \"blend\": \"additive\"", "additive", {128, 64, 0, 0}},
      {"\"color\": \"#804000\", \"blend\": \"screen\"", "additive", {128, 64, 0, 0}},
      {"\"color\": \"#ff800080\"", "additive", {128, 64, 0, 128}},
      {"\"color\": \"#804000\", \"blend\": \"additive\"", "premultiplied", {128, 64, 0, 128}}};
  for (int i = 0; i < 4; i++) {
    picture image = shot(test_format("{" SQUARE ", %s}", cases[i].keys),
                         test_format("-t 0.5 --supersample 2 --%s", cases[i].option));
    assert_memory_equal(image.pixels[MIDDLE], cases[i].pixel, 4);
  }
}

TEST(light_over_smoke_matches_a_direct_render_on_grey) {
  const char *effect = test_format(
      "{\"emitters\": {\"smoke\": {\"variance\": 1, \"size\": 1.5, \"color\": \"#20202060\"},"
      "\"fire\": {\"variance\": 1, \"color\": \"#301808\", \"blend\": \"additive\"}}, %s}",
      flat_stage("#808080"));
  picture direct = shot(effect, "-t 1");
  picture laid = shot(effect, "-t 1 --additive");
  for (int i = 0; i < PIXELS * 3; i++) {
    uint8_t *pixel = laid.pixels[i / 3];
    int level = pixel[i % 3] + (128 * (255 - pixel[ALPHA]) + 127) / 255;
    pixel[i % 3] = (uint8_t)(level < 255 ? level : 255);
  }
  assert_in_range(largest_difference(&direct, &laid), 0, 6); /* each blend rounds to 8 bits */
}

TEST(the_options_place_the_camera_in_place_of_the_stage) {
  const char *effect = test_format("{" SQUARE ", %s}", flat_stage("#000000"));
  const struct {
    const char *options;
    int side; /* of the square, in pixels; the stage's own camera gives 12 */
  } cases[] = {{"--view-height 2", 24},
               {"--zoom 3", 36},
               {"--camera 0,0,4 --fov 90", 6},
               {"--camera 2,2,10 --target 2,2,0", 6}};
  for (int i = 0; i < 4; i++) {
    picture image = shot(effect, test_format("-t 0.5 %s", cases[i].options));
    assert_int_equal(count_lit(&image), cases[i].side * cases[i].side);
    assert_int_equal(image.pixels[(SIDE - 1) * SIDE][0], i == 3 ? 255 : 0);
  }
}

/* A square on the ground is as tall as the sine of the pitch. */
TEST(an_angle_frames_the_effect_from_that_side) {
  const char *effect = test_format("{" SQUARE ", \"facing\": \"ground\", %s}", flat_stage("#000"));
  picture above = shot(effect, "-t 0.5 --angle 0,90");
  picture slanting = shot(effect, "-t 0.5 --angle 0,30");
  assert_near(count_lit(&above), PIXELS / 1.12 / 1.12, 100);
  assert_near((double)count_lit(&slanting) / count_lit(&above), 0.5, 0.04);
}

TEST(bloom_options_do_what_the_keys_do) {
  const char *form = "{" GLOW ", \"stage\": {\"camera\": {\"height\": 5}%s}}";
  picture plain = shot(test_format(form, ""), "-t 0.5");
  picture keyed =
      shot(test_format(form, ", \"bloom\": {\"threshold\": 0.2, \"radius\": 1}"), "-t 0.5");
  picture on = shot(test_format(form, ""), "-t 0.5 --bloom-threshold 0.2 --bloom-radius 1");
  picture off = shot(test_format(form, ", \"bloom\": true"), "-t 0.5 --bloom 0");
  assert_true(mean_level(&keyed) > mean_level(&plain) + 5);
  assert_int_equal(largest_difference(&keyed, &on), 0);
  assert_int_equal(largest_difference(&plain, &off), 0);
}

/* Each is at its fullest as a square of 24 pixels. */
TEST(a_still_shows_a_short_one_shot_at_its_fullest) {
  const char *const effects[] = {
      "\"delay\": 20, \"lifetime\": 0.05, \"size_over_life\": [[0, 0], [0.3, 2], [1, 0]]",
      "\"lifetime\": 1, \"size_over_life\": [0, 8],"
      "\"material\": {\"alpha\": \"life <= 0.25 ? 1 : 0\"}"};
  for (int i = 0; i < 2; i++) {
    picture image = shot(test_format("{" SQUARE ", %s, %s}", effects[i], flat_stage("#000")), "");
    assert_in_range(count_lit(&image), 22 * 22, 24 * 24);
  }
}

TEST(the_renderer_is_named_to_a_person_and_to_a_script_that_asks) {
  const char *render = "LIBGL_ALWAYS_SOFTWARE=1 mote render effect.json -o x.png --size 8x8 -t 0";
  test_write("effect.json", "{}");
  assert_string_equal(test_run("%s 2>&1", render).out, "");
  assert_contains(test_run("script -qc '%s' /dev/null </dev/null", render).out,
                  "drawing with llvmpipe");
  assert_contains(test_run("%s --dry-run", render).out, "\"llvmpipe");
}

TEST(a_dry_run_gives_the_time_and_camera_of_the_real_one) {
  const char *form = "{" SQUARE ", \"size_over_life\": [0, 1, 0]%s}";
  picture chosen = shot(test_format(form, ""), "");
  test_result result = test_run("mote render effect.json -o none.png --size 48x48 --dry-run");
  const char *time = strstr(result.out, "\"time\":"), *camera = strstr(result.out, "\"camera\"");
  require(time && camera);
  const char *stage = test_format(", \"stage\": {%.*s}}", (int)strcspn(camera, "}"), camera);
  picture told = shot(test_format(form, stage), test_format("-t %g", strtod(time + 7, NULL)));
  assert_int_equal(largest_difference(&chosen, &told), 0);
  assert_int_not_equal(test_run("ls none.png").status, 0);
}

TEST(an_atomic_sequence_or_a_sheet_is_written_whole_or_not_at_all) {
  test_write("effect.json", "{}");
  test_write("kept/0.png", "old");
  test_result result =
      test_run("mote render effect.json -o kept/%%d.png --duration 600 --size 48x48 --atomic "
               "--progress >log &"
               "until grep -q 'drawing 3/18000' log || ! kill -0 $!; do sleep 0.02; done;"
               "kill $!; wait $!; ls -A kept; cat kept/0.png");
  assert_string_equal(result.out, "0.png\nold");
  result = test_run("mkdir kept/2.png; mote render effect.json -o kept/%%d.png --duration 0.1"
                    " --size 8x8 --atomic; ls -A kept; cat kept/0.png");
  assert_contains(result.err, "cannot write kept/2.png");
  assert_string_equal(result.out, "0.png\n2.png\nold");
  result = test_run("ulimit -f 8; mote render effect.json -o kept/0.png --sheet 8x8 --size 1x1;"
                    "ls -A kept; cat kept/0.png");
  assert_contains(result.err, "cannot write kept/0.json");
  assert_string_equal(result.out, "0.png\n2.png\nold");
}

TEST(wrong_options_are_explained) {
  static const char *const cases[][2] = {{"-o x.webp --additive", "only a PNG"},
                                         {"-o x.png --size 8x64 --padding 4", "no room"},
                                         {"-o x.png --camera 1", "--camera takes a point"},
                                         {"-o x.png --camera 1,2 --target 1,2,0", "same point"},
                                         {"-o x.png --angle 0,91", "--angle takes"},
                                         {"-o x.png --angle 0,0 --camera 1,1,1", "one of them"},
                                         {"-o x.png --fov 30 --orthographic", "perspective"}};
  test_write("effect.json", "{}");
  for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
    test_result result = test_run("mote render effect.json %s", cases[i][0]);
    assert_contains(result.err, cases[i][1]);
    assert_int_equal(result.status, 2);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(glow_is_kept_off_the_border_of_every_cell),
      cmocka_unit_test(glow_fades_out_before_the_edge_unless_it_is_to_bleed),
      cmocka_unit_test(padding_is_clear_and_the_camera_fills_the_rest),
      cmocka_unit_test(additive_light_has_no_alpha_and_matter_keeps_its_own),
      cmocka_unit_test(light_over_smoke_matches_a_direct_render_on_grey),
      cmocka_unit_test(the_options_place_the_camera_in_place_of_the_stage),
      cmocka_unit_test(an_angle_frames_the_effect_from_that_side),
      cmocka_unit_test(bloom_options_do_what_the_keys_do),
      cmocka_unit_test(a_still_shows_a_short_one_shot_at_its_fullest),
      cmocka_unit_test(the_renderer_is_named_to_a_person_and_to_a_script_that_asks),
      cmocka_unit_test(a_dry_run_gives_the_time_and_camera_of_the_real_one),
      cmocka_unit_test(an_atomic_sequence_or_a_sheet_is_written_whole_or_not_at_all),
      cmocka_unit_test(wrong_options_are_explained)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
