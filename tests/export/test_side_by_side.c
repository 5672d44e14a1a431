#include "pictures.h"

#include <stb/stb_image.h>

/* Each framed by itself, the two squares would be the same size. */
TEST(a_diff_draws_both_through_one_camera) {
  const char *effect = "{\"texture\": \"builtin:square\", \"color\": \"#f00\", \"flat\": true,"
                       " \"bursts\": [{\"count\": 1}], \"size\": %d}";
  test_write("small.json", test_format(effect, 1));
  test_write("large.json", test_format(effect, 2));
  assert_int_equal(test_run("mote diff small.json large.json -o both.png --size 160x160").status,
                   1);
  int width, height, red[2] = {0};
  uint8_t *pixels = stbi_load(test_path("both.png"), &width, &height, NULL, 4);
  require(pixels && width == 2 * 160 + 2 && height == 160);
  for (int x = 0; x < width; x++) {
    const uint8_t *pixel = pixels + 4 * (80 * width + x);
    red[x > width / 2] += pixel[0] > 200 && pixel[1] < 50;
  }
  stbi_image_free(pixels);
  assert_true(red[0] > 20);
  assert_near(red[1], 2 * red[0], 3);
  assert_int_equal(test_run("mote diff small.json small.json -o none.png; test -e none.png").status,
                   1);
  test_run("mkdir was now && cp large.json now/a.json && cp small.json now/a.jsonc");
  assert_string_equal(test_run("mote diff was now -o %%s.png --size 16x16 >out; ls a.*png").out,
                      "a.jsonc.png\na.png\n");
  test_run("mote diff /dev/null large.json -o new.webp --size 32x32 --duration 0.2");
  assert_contains(test_run("webpinfo new.webp").out, "Width: 66");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_diff_draws_both_through_one_camera)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
