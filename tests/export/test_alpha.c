#include "export/pictures.h"

static const char *cloud(const char *keys, const char *background) {
  return test_format("{\"release_rate\": 12, \"variance\": 1.2, \"size\": 1.5, %s, %s}", keys,
                     flat_stage(background));
}

static picture lay_over(picture image, int background, bool premultiplied) {
  for (int i = 0; i < PIXELS; i++) {
    int alpha = image.pixels[i][3];
    for (int channel = 0; channel < 3; channel++) {
      int front = image.pixels[i][channel] * (premultiplied ? 255 : alpha);
      image.pixels[i][channel] = (uint8_t)((front + background * (255 - alpha) + 127) / 255);
    }
  }
  return image;
}

static void expect_match(const char *keys, const char *option, int background) {
  render(cloud(keys, background ? "#ffffff" : "#000000"), "--time 1 -o direct.png");
  render(cloud(keys, "#ff00ff"), test_format("--time 1 -o clear.png --%s", option));
  picture direct = read_picture("direct.png");
  picture clear = read_picture("clear.png");
  picture laid = lay_over(clear, background, option[0] == 'p');
  assert_int_equal(clear.pixels[0][3], 0);
  assert_true(mean_level(&direct) > 3 && mean_level(&direct) < 252);
  assert_in_range(largest_difference(&direct, &laid), 0, 6); /* each blend rounds to 8 bits */
  assert_near(mean_difference(&direct, &laid), 0, 0.5);
}

TEST(a_transparent_export_matches_a_direct_render_on_black_and_white) {
  const char *keys = "\"color\": [[0, 1], [0, 1], [0, 1], 0.6]";
  expect_match(keys, "transparent", 0);
  expect_match(keys, "transparent", 255);
  expect_match(keys, "premultiplied", 255);
}

TEST(additive_light_survives) {
  expect_match("\"color\": \"#ff6020\", \"blend\": \"additive\"", "transparent", 0);
}

static bool is_beside_a_visible_pixel(const picture *image, int i) {
  return i % SIDE < SIDE - 1 && image->pixels[i + 1][3] > 0;
}

TEST(edges_keep_their_colour_even_where_they_are_empty) {
  render(cloud("\"color\": \"#ffff00\"", "#000000"),
         "--time 1 -o a.png --transparent --supersample 2");
  picture image = read_picture("a.png");
  int empty_edges = 0;
  for (int i = 0; i < PIXELS; i++) {
    if (image.pixels[i][3] > 0 || is_beside_a_visible_pixel(&image, i)) {
      assert_in_range(image.pixels[i][0], 250, 255);
      assert_in_range(image.pixels[i][1], 250, 255);
      assert_int_equal(image.pixels[i][2], 0);
      empty_edges += image.pixels[i][3] == 0;
    }
  }
  assert_true(empty_edges > 10);
}

TEST(supersampling_gives_an_edge_its_coverage) {
  /* A white square 12.5 pixels wide: its edge covers a quarter of each pixel that it crosses. */
  test_write_bytes("white.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\xff\xff\xff\xff", 22);
  render(test_format("{\"bursts\": [{\"count\": 1}], \"size\": \"12.5 / 12\","
                     " \"texture\": \"white.tga\", %s}",
                     flat_stage("#000000")),
         "--time 1 -o a.png --supersample 4");
  picture image = read_picture("a.png");
  const int on_the_edge = SIDE / 2 * SIDE + SIDE / 2 + 6;
  assert_near(image.pixels[on_the_edge][0], 255 / 4.0, 2);
  assert_near(mean_level(&image), 255 * 12.5 * 12.5 / PIXELS, 0.1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_transparent_export_matches_a_direct_render_on_black_and_white),
      cmocka_unit_test(additive_light_survives),
      cmocka_unit_test(edges_keep_their_colour_even_where_they_are_empty),
      cmocka_unit_test(supersampling_gives_an_edge_its_coverage)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
