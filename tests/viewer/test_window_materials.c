/* Builds materials and meshes with the real panels, and reads the file. */
#include "screen.h"

#define PANELS "--size 900x600 --paused --time 0.5 "

static void choose(const char *control, const char *item) {
  click(control);
  click(item);
}

static void find(const char *key) {
  if (probe_has("clear search")) {
    click("clear search");
  }
  enter("find a key", key);
}

static void type_and_enter(const char *text) {
  xdotool(test_format("type -- '%s'", text));
  xdotool("key Return");
}

TEST(a_mesh_is_a_file_or_a_type_with_its_own_keys) {
  test_write("a.json", "{ \"size\": 2, \"mesh\": \"builtin:cube\" }");
  viewer_start(PANELS "a.json");
  find("bulge");
  choose("mesh", "ring");
  assert_true(probe_has("mesh/inner_radius") && !probe_has("mesh/height"));
  enter("mesh/radius", "0.7");
  enter("mesh/rise", "0.1");
  choose("mesh", "tube");
  assert_true(probe_has("mesh/height") && !probe_has("mesh/inner_radius"));
  enter("mesh/segments/0", "6");
  assert_true(file_has("a.json", "{ \"type\": \"tube\", \"radius\": 0.7, \"segments\": [6, 12] }"));
  click("mesh");
  enter("path", "builtin:rock");
  assert_true(file_is("a.json", "{ \"size\": 2, \"mesh\": \"builtin:rock\" }"));
}

TEST(layers_are_added_renamed_moved_and_removed) {
  const char *start = "{ \"material\": { \"alpha\": \"a\", \"layers\": {\n"
                      "  \"a\": \"builtin:cells\" // web\n} } }";
  test_write("b.json", start);
  viewer_start(PANELS "b.json");
  find("material");
  enter("material/layers add", "b");
  choose("material/layers/b/use", "add");
  enter("material/layers/b/scroll/1", "-1");
  choose("material/layers/b", "builtin:bolts");
  choose("material/layers/b menu", "Move up");
  click("material/layers/b fold");
  choose("material/layers/a menu", "Rename");
  type_and_enter("web");
  assert_true(file_is(
      "b.json", "{ \"material\": { \"alpha\": \"web\", \"layers\": {\n"
                "  \"b\": {\"file\": \"builtin:bolts\", \"use\": \"add\", \"scroll\": [0, -1]},\n"
                "  \"web\": \"builtin:cells\" // web\n} } }"));
  click("material/layers/b remove");
  assert_false(file_has("b.json", "bolts"));
  xdotool("key --delay 50 --repeat 7 ctrl+z");
  assert_true(file_is("b.json", start));
}

TEST(a_mistake_in_an_expression_is_selected_for_mending) {
  test_write("c.json",
             "{ \"beam\": { \"material\": { \"vars\": { \"w\": \"v\" }, \"dissolve\": {} } } }");
  viewer_start(PANELS "c.json");
  find("jitter");
  enter("beam/to/0", "3");
  assert_true(file_has("c.json", "\"to\": [3, 1, 0]"));
  point_at("beam/points", 0.5);
  xdotool("click --repeat 30 --delay 1 5");
  enter("beam/material/alpha", "1 - fresnal * w");
  assert_contains(probe_text("refusal"), "`fresnel`");
  type_and_enter("fresnel");
  assert_true(file_has("c.json", "\"alpha\": \"1 - fresnel * w\""));
  choose("beam/material/dissolve/by", "w");
  assert_true(file_has("c.json", "\"dissolve\": { \"by\": \"w\" }"));
}

TEST(a_texture_takes_pairs_curves_and_two_wraps_over_an_inherited_one) {
  test_write("base.json", "{ \"texture\": { \"file\": \"builtin:noise\", \"scroll\": [1, 0] } }");
  test_write("d.json", "{ \"extends\": \"base.json\" }");
  viewer_start(PANELS "d.json");
  find("wrap");
  choose("texture", "builtin:cells");
  assert_true(file_is("d.json", "{ \"extends\": \"base.json\", \"texture\": \"builtin:cells\" }"));
  click("texture fold");
  choose("texture/wrap menu", "One each for u and v");
  choose("texture/wrap/1", "clamp");
  choose("texture/scroll menu", "Curves over life");
  click("texture/scroll/v");
  enter("texture/scroll/v value", "2");
  assert_true(file_has(
      "d.json", "\"wrap\": [\"repeat\", \"clamp\"], \"scroll\": { \"u\": [1, 1], \"v\": [2, 0] }"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(a_mesh_is_a_file_or_a_type_with_its_own_keys),
      WINDOW_TEST(layers_are_added_renamed_moved_and_removed),
      WINDOW_TEST(a_mistake_in_an_expression_is_selected_for_mending),
      WINDOW_TEST(a_texture_takes_pairs_curves_and_two_wraps_over_an_inherited_one),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
