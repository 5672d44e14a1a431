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

static void drag_onto(const char *control, const char *target) {
  point_at(control, 0.5);
  xdotool("mousedown 1");
  point_at(target, 0.5);
  xdotool("mouseup 1");
}

TEST(a_look_is_made_with_the_search_the_picker_handles_and_completion) {
  const char *start = "{ \"size\": 9, \"color\": \"#f00\", \"size_over_life\": [1, 0.5] }";
  test_write("own/e.json", start);
  viewer_start(PANELS "own/e.json");
  find("size over");
  click("size_over_life");
  drag_onto("size_over_life handle 0", "size_over_life key 1");
  assert_true(file_has("own/e.json", "[[0, 1, [1, 1, 0.67, 0.67]], [1, 0.5]]"));
  xdotool("key ctrl+z");
  assert_true(file_is("own/e.json", start));

  find("panner");
  click("texture");
  enter("search files", "flame_l");
  click("flame_loop.png");
  assert_true(file_has("own/e.json", "\"file\": \"textures/flame_loop.png\", \"grid\": ["));
  assert_int_equal(test_run("cmp own/textures/flame_loop.png %s/presets/textures/flame_loop.png",
                            MOTE_SOURCE_DIR)
                       .status,
                   0);

  find("dissolve");
  click("Material › Dissolve");
  click("material/dissolve/softness");
  xdotool("type -- '1 - li'");
  xdotool("key Tab Return");
  assert_true(file_has("own/e.json", "\"softness\": \"1 - life\""));
  assert_true(probe_has("material/dissolve/softness graph"));
}

TEST(a_layer_is_dragged_and_seen_alone_without_changing_the_file) {
  const char *file = "{ \"color\": \"#f00\", \"material\": { \"layers\": { %s } } }";
  const char *start = test_format(file, "\"a\": {}, \"b\": {}, \"c\": \"builtin:square\"");
  test_write("f.json", start);
  viewer_start(PANELS "f.json");
  find("layers");
  box picture = {240, 50, 290, 350};
  assert_int_equal(pixels_like(picture, 0xffffff, NULL), 0);
  click("material/layers/c alone");
  assert_true(pixels_like(picture, 0xffffff, NULL) > 10000);
  assert_true(file_has("f.json", "\"#f00\", \"material\": { \"layers\": { \"a\": {}, \"b\": {}, "));
  drag_onto("material/layers/c fold", "material/layers base");
  assert_true(
      file_is("f.json", test_format(file, "\"c\": \"builtin:square\", \"a\": {}, \"b\": {}")));
  click("material/layers/c remove");
  WAIT_FOR(pixels_like(picture, 0xffffff, NULL) == 0);
  xdotool("key --delay 50 --repeat 2 ctrl+z");
  assert_true(file_has("f.json", "{ \"a\": {}, \"b\": {}, \"c\": \"builtin:square\" }"));
}

TEST(a_search_finds_the_params_of_a_preset_and_the_names_of_models) {
  test_write("base.json",
             "{\"params\": {\"wobble\": {\"default\": 1}, \"other\": {\"default\": 1,"
             " \"description\": \"How far it strays.\"}}, \"size\": \"wobble * other\"}");
  test_write("a.json",
             "{\"emitters\": {\"e\": {\"extends\": \"base.json\"}}, \"stage\": {\"models\":"
             " {\"big/rock\": {\"file\": \"builtin:cube\", \"scale\": 2}}}}");
  viewer_start(PANELS "a.json");
  click("node/e");
  find("strays");
  assert_true(probe_has("emitters/e/set/other") && !probe_has("emitters/e/set/wobble"));
  find("wobble");
  enter("emitters/e/set/wobble", "3");
  assert_true(file_has("a.json", "\"wobble\": 3"));
  find("rock");
  click("1 in the Stage tab");
  enter("stage/models/big~1rock/scale", "4");
  assert_true(file_has("a.json", "\"big/rock\": {\"file\": \"builtin:cube\", \"scale\": 4}}"));
}

TEST(a_colour_of_life_is_shown_as_a_strip) {
  test_write("a.json", "{\"color_over_life\": [\"life < 0.25\", \"0\", \"life >= 0.25\"]}");
  viewer_start(PANELS "a.json");
  find("color over life");
  click("color_over_life graph");
  box strip = probe_box("color_over_life graph plot");
  double area = strip.width * strip.height;
  assert_near(pixels_like(strip, 0xff0000, NULL) / area, 0.25, 0.03);
  assert_near(pixels_like(strip, 0x0000ff, NULL) / area, 0.75, 0.03);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(a_mesh_is_a_file_or_a_type_with_its_own_keys),
      WINDOW_TEST(layers_are_added_renamed_moved_and_removed),
      WINDOW_TEST(a_mistake_in_an_expression_is_selected_for_mending),
      WINDOW_TEST(a_texture_takes_pairs_curves_and_two_wraps_over_an_inherited_one),
      WINDOW_TEST(a_look_is_made_with_the_search_the_picker_handles_and_completion),
      WINDOW_TEST(a_layer_is_dragged_and_seen_alone_without_changing_the_file),
      WINDOW_TEST(a_search_finds_the_params_of_a_preset_and_the_names_of_models),
      WINDOW_TEST(a_colour_of_life_is_shown_as_a_strip),
  };
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
