/* Exports from the real window. */
#include "screen.h"

#include <string.h>

/* The camera sees 2 m from bottom to top, and the one particle is 1 m. */
TEST(the_frame_shows_the_export_and_the_command_repeats_it) {
  test_write("a.json",
             "{ \"texture\": \"builtin:square\", \"size\": 1, \"color\": \"#f00\",\n"
             "  \"lifetime\": 1, \"bursts\": [{ \"count\": 1 }], \"stage\": {\"camera\":\n"
             "  { \"position\": [0, 0, 5], \"target\": [0, 0, 0], \"height\": 2 }}}");
  viewer_start("--size 800x600 --paused --time 0.5 a.json");
  click("export");
  enter("export width", "24");
  enter("export height", "24");
  box frame = probe_box("export frame");
  assert_near(pixels_like(frame, 0xff0000, NULL) / (double)(frame.width * frame.height),
              10.0 * 10 / (24 * 24), 0.01); /* the padding is 2 */

  point_at("picture", 0.5);
  xdotool("key c key t keydown ctrl mousedown 1");
  point_at("picture", 0.6);
  xdotool("mouseup 1 keyup ctrl");
  assert_false(probe_has("preview notice")); /* the export would not have it there */

  click("Export");
  WAIT_FOR(strstr(probe_text("export message"), "Saved"));
  test_write("again.sh", probe_text("export command"));
  assert_int_equal(
      test_run("mv a_sheet.png first.png; sh again.sh; cmp a_sheet.png first.png").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(the_frame_shows_the_export_and_the_command_repeats_it)};
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
