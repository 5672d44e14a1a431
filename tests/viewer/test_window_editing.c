/* Edits with the real panels, and reads the file. */
#include "screen.h"

#include <stdlib.h>
#include <string.h>

#define PANELS "--size 900x480 --paused --time 2 "

enum { RED = 0xff0000, GREEN = 0x00ff00 };

static const char *commented(const char *size, const char *color) {
  return test_format("\xef\xbb\xbf// A test.\r\n{\r\n\t\"size\"  :  %s, // metres\r\n"
                     "\t\"velocity\": [ 0,1.0 , 0 ], /* up */\r\n\t\"variance\": 1.00,\r\n"
                     "\t\"color\": \"%s\", \"texture\": \"builtin:square\",\r\n}",
                     size, color);
}

static int count_of(uint32_t color) { return pixels_like(probe_box("picture"), color, NULL); }

static void begin_drag(const char *control) {
  point_at(control, 0.3);
  xdotool("mousedown 1");
  point_at(control, 0.5);
}

/* The size that the file has now, as it is spelled there. */
static const char *size_in(const char *name) {
  char *text = test_read(test_path(name), NULL);
  const char *found = text ? strstr(text, ":  ") : NULL;
  require(found);
  const char *size = test_format("%.*s", (int)strcspn(found + 3, ","), found + 3);
  free(text);
  return size;
}

TEST(a_drag_changes_one_value_and_undo_restores_the_bytes) {
  test_write("a.json", commented("0.10", "#f00"));
  viewer_start(PANELS "a.json");
  int covered = count_of(RED);
  begin_drag("size");
  assert_true(count_of(RED) > covered * 3 / 2);
  assert_true(file_is("a.json", commented("0.10", "#f00")));
  xdotool("mouseup 1");
  double size = strtod(size_in("a.json"), NULL);
  assert_true(size > 0.15 && size < 0.5);
  assert_true(file_is("a.json", commented(size_in("a.json"), "#f00")));

  xdotool("key ctrl+z");
  assert_true(file_is("a.json", commented("0.10", "#f00")));
  assert_int_equal(count_of(RED), covered);
  xdotool("key ctrl+shift+z");
  assert_near(strtod(size_in("a.json"), NULL), size, 0);

  enter("velocity/0", "-2");
  assert_true(file_has("a.json", "[ -2,1.0 , 0 ], /* up */\r\n"));
}

TEST(an_outside_save_during_a_drag_loses_nothing) {
  test_write("b.json", commented("0.10", "#f00"));
  viewer_start(PANELS "b.json");
  begin_drag("size");
  int covered = count_of(RED);
  double loads = probe_number("loads");
  test_write("b.json", commented("0.10", "#0f0"));
  WAIT_FOR(probe_number("loads") > loads);
  xdotool("mouseup 1");
  assert_true(count_of(GREEN) > covered / 2 && !count_of(RED)); /* a message lies over some */
  assert_string_not_equal(size_in("b.json"), "0.10");
  assert_true(file_is("b.json", commented(size_in("b.json"), "#0f0")));
  assert_contains(probe_text("toast"), "Both changes are kept");
  xdotool("key ctrl+z");
  assert_true(file_is("b.json", commented("0.10", "#0f0")));
}

TEST(typed_entry_refuses_what_is_out_of_range_or_does_not_load) {
  test_write("c.json", "{ \"spread\": 20 }");
  viewer_start(PANELS "c.json");
  enter("spread", "200");
  assert_string_equal(probe_text("refusal"), "Enter a number from 0 to 180");
  xdotool("key Escape");
  enter("spread", "tme * 2");
  assert_contains(probe_text("refusal"), "unknown name `tme`");
  xdotool("key Escape");
  assert_true(file_is("c.json", "{ \"spread\": 20 }"));
  enter("spread", "10, 30");
  assert_true(file_is("c.json", "{ \"spread\": [10, 30] }"));
}

TEST(curves_colours_and_textures_have_editors) {
  test_write("d.json",
             "{\"color\": \"#fff\", \"alpha_over_life\": [1, 0], \"texture\": \"builtin:soft\"}");
  viewer_start(PANELS "d.json");
  click("texture");
  click("builtin:star");
  assert_true(file_has("d.json", "\"texture\": \"builtin:star\"}"));
  click("color");
  enter("hex", "#123");
  xdotool("key Escape");
  assert_true(file_has("d.json", "{\"color\": \"#112233\","));
  click("alpha_over_life");
  point_at("alpha_over_life plot", 0.25);
  xdotool("click --repeat 2 --delay 1 1");
  assert_true(file_has("d.json", "[[0, 1], [0.25, 0."));
  xdotool("click 3");
  assert_true(file_has("d.json", "\"alpha_over_life\": [[0, 1], [1, 0]],"));
  click("alpha_over_life key ease");
  click("out");
  assert_true(file_has("d.json", "\"alpha_over_life\": [[0, 1, \"out\"], [1, 0]],"));
  click("alpha_over_life key ease");
  click("bezier");
  enter("alpha_over_life key ease bezier", "0.5, 0, 1, 1");
  assert_true(file_has("d.json", "[[0, 1, [0.5, 0, 1, 1]], [1, 0]],"));
}

TEST(forces_and_emitters_are_added_and_a_key_is_reset) {
  test_write("e.json", "{\n  \"size\": 1\n}\n");
  viewer_start(PANELS "e.json");
  click("size menu");
  click("Reset to default");
  assert_false(file_has("e.json", "size"));
  enter("find a key", "forces");
  click("forces add");
  click("orbit");
  assert_true(file_has("e.json", "\"forces\": [{ \"type\": \"orbit\" }]"));
  click("add emitter");
  click("New emitter");
  assert_true(probe_has("node/main") && probe_has("node/emitter"));
  assert_int_equal(test_run("mote check e.json").status, 0);
}

TEST(a_vector_field_is_picked_from_the_files_nearby) {
  test_write("fields/wind.fga", "1,1,1, 0,0,0, 1,1,1, 0,1,0");
  test_write("f.json", "{\"forces\": [{\"type\": \"field\"}]}");
  viewer_start(PANELS "f.json");
  click("forces/0/file");
  click("wind");
  assert_true(file_has("f.json", "\"file\": \"fields/wind.fga\""));
}

TEST(a_menu_of_targets_turns_an_emit_into_a_play) {
  test_write("e.json",
             "{\"emitters\": {\"a\": {\"on_death\": [{\"emit\": \"g/b\", \"count\": 2}]},\n"
             "  \"g\": {\"emitters\": {\"b\": {\"duration\": 1}}}}}\n");
  viewer_start(PANELS "e.json");
  click("node/a");
  enter("find a key", "on_death");
  click("emitters/a/on_death/0/play");
  click("g");
  assert_true(file_has("e.json", "\"play\": \"g\"") && file_has("e.json", "\"count\": 2"));
  assert_false(file_has("e.json", "\"emit\""));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(a_drag_changes_one_value_and_undo_restores_the_bytes),
      WINDOW_TEST(an_outside_save_during_a_drag_loses_nothing),
      WINDOW_TEST(typed_entry_refuses_what_is_out_of_range_or_does_not_load),
      WINDOW_TEST(curves_colours_and_textures_have_editors),
      WINDOW_TEST(a_menu_of_targets_turns_an_emit_into_a_play),
      WINDOW_TEST(forces_and_emitters_are_added_and_a_key_is_reset),
      WINDOW_TEST(a_vector_field_is_picked_from_the_files_nearby),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
