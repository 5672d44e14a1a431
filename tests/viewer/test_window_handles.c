/* Selects and drags in the real picture, and reads the file. */
#include "screen.h"

#include <stdlib.h>

enum { RED = 0xff0000 };

/* The picture is 4 m high, and all is on its middle line. */
static const char *scene(const char *position) {
  return test_format(
      "{ \"emitters\": {\n"
      "  \"wave\": { \"position\": [\"0.7 + 0 * time\", 0, 0], \"release_rate\": 0 },\n"
      "  \"dot\": { \"position\": [%s, 0.0, 0], // here\n"
      "    \"size\": 0.2, \"offset\": [0, 0.7, 0], \"color\": \"#f00\", \"texture\": "
      "\"builtin:square\",\n"
      "    \"colliders\": [{ \"type\": \"sphere\", \"center\": [0, 1.5, 0] }] } },\n"
      "  \"stage\": { \"camera\": { \"position\": [0, 0, 5], \"target\": [0, 0, 0], \"height\": 4 "
      "} "
      "} }",
      position);
}

/* In metres. */
static double red_x(void) {
  box picture = probe_box("picture");
  double mean = 0;
  require(pixels_like(picture, RED, &mean) > 50);
  return (mean + 0.5 - picture.width / 2.0) * 4 / picture.height;
}

static void hold_and_go_to(const char *control, double metres) {
  box picture = probe_box("picture");
  point_at(control, 0.5);
  xdotool("mousedown 1");
  point_at("picture", 0.5 + metres * picture.height / 4 / picture.width);
}

TEST(a_handle_is_one_edit_and_the_preview_is_none) {
  test_write("a.json", scene("-1"));
  viewer_start("--size 1000x480 --paused --time 1 a.json");
  click("marker/emitters/dot/colliders/0");
  assert_true(probe_has("selected/emitters/dot/colliders/0"));
  assert_true(probe_has("emitters/dot/colliders/0/radius")); /* scrolled to in the inspector */
  xdotool("key Delete");
  assert_true(!file_has("a.json", "sphere") && file_has("a.json", "\"dot\""));
  xdotool("key ctrl+z");

  click("node/dot");
  hold_and_go_to("handle/move", 0);
  assert_near(red_x(), 0, 0.04);
  xdotool("key Escape");
  assert_near(red_x(), -1, 0.02);
  xdotool("mouseup 1");
  assert_true(file_is("a.json", scene("-1")));

  xdotool("key 5");
  hold_and_go_to("handle/move", -0.3);
  xdotool("mouseup 1");
  assert_true(file_is("a.json", scene("-0.3")));

  click("node/wave");
  hold_and_go_to("handle/move x", 0);
  xdotool("mouseup 1");
  assert_contains(probe_text("toast"), "position x is an expression");

  xdotool("key t");
  hold_and_go_to("picture", 1);
  xdotool("mouseup 1");
  assert_near(red_x(), 0.7, 0.04);
  assert_true(probe_has("preview notice"));
  xdotool("key ctrl+z");
  assert_near(red_x(), -0.3, 0.02);
  assert_true(file_is("a.json", scene("-0.3")));
  xdotool("key ctrl+z");
  assert_true(file_is("a.json", scene("-1")));
}

int main(void) {
  const struct CMUnitTest tests[] = {WINDOW_TEST(a_handle_is_one_edit_and_the_preview_is_none)};
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
