/* The tree and the timeline, with the real pointer and keys. */
#include "screen.h"

#include <stdlib.h>

static void drag(const char *from, double from_across, const char *to, double to_across) {
  point_at(from, from_across);
  xdotool("mousedown 1");
  point_at(to, to_across);
}

/* The ruler of an endless effect is 10 s long. */
static double begin_of(const char *bar) {
  box ruler = probe_box("ruler");
  return 10.0 * (probe_box(bar).x - ruler.x) / ruler.width;
}

static const char *effect_with(const char *a, const char *b) {
  return test_format(
      "{\"emitters\": {\"a\": {\"bursts\": [{\"count\": 1}], \"gravity\": [0, -2, 0], "
      "\"lifetime\": 3,"
      " \"colliders\": [{\"type\": \"plane\", \"point\": [0, -4, 0], \"bounce\": 0}],"
      " \"on_collision\": [{\"play\": \"b\"}]%s}, \"b\": {\"duration\": 1%s}, \"c\": {}}}",
      a, b);
}

TEST(bars_are_dragged_and_what_events_start_is_where_it_happens) {
  test_write("a.json", effect_with("", ""));
  viewer_start("--size 1100x480 --paused a.json");
  /* It falls 4 m at 2 m/s², which takes 2 s. */
  WAIT_FOR(begin_of("bar/b") > 1);
  assert_near(begin_of("bar/b"), 2, 0.06);

  drag("bar/a", 0.5, "ruler", 0.25);
  assert_true(probe_has("readout"));
  xdotool("key Escape mouseup 1");
  assert_true(file_is("a.json", effect_with("", "")));
  drag("bar/a", 0.5, "ruler", 0.25);
  xdotool("mouseup 1");
  assert_true(file_is("a.json", effect_with(", \"delay\": 1", "")));
  WAIT_FOR(begin_of("bar/b") > 2.5);
  drag("duration/b", 0.5, "ruler", 0.7);
  xdotool("mouseup 1");
  assert_true(file_has("a.json", "\"b\": {\"duration\": 4}"));
  xdotool("key ctrl+z ctrl+z");
  assert_true(file_is("a.json", effect_with("", "")));
}

TEST(an_effect_is_built_from_nothing) {
  test_write("b.json", "");
  viewer_start("--size 900x480 --paused b.json");
  click("Add an emitter");
  xdotool("key ctrl+d F2");
  xdotool("type core");
  xdotool("key Return");
  xdotool("key ctrl+g");
  drag("node/emitter", 0.5, "node/group", 0.5);
  xdotool("mouseup 1");
  assert_true(probe_box("node/group/core").y < probe_box("node/group/emitter").y);
  xdotool("key ctrl+x");
  assert_false(file_has("b.json", "\"emitter\""));

  click("New");
  click("Create");
  xdotool("key ctrl+v");
  assert_true(file_has("effect.json", "\"emitter\": {\n      \"lifetime\""));
  assert_int_equal(test_run("mote check b.json effect.json").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(bars_are_dragged_and_what_events_start_is_where_it_happens),
      WINDOW_TEST(an_effect_is_built_from_nothing),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
