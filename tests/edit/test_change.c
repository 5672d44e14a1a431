#include "support/test.h"

#include "edit/change.h"
#include "edit/color.h"
#include "edit/keyframes.h"
#include "edit/values.h"

static mote_text text_of(const char *string) {
  mote_text text = {0};
  mote_text_add(&text, string);
  return text;
}

static const char *taken(mote_text *text) {
  const char *string = test_format("%s", mote_text_string(text));
  mote_text_destroy(text);
  return string;
}

static const char *changed(const char *file, mote_change_kind kind, const char *pointer,
                           const char *value) {
  mote_text text = text_of(file);
  assert_null(mote_change_apply(&(mote_change){kind, pointer, value}, &text));
  return taken(&text);
}

TEST(only_the_parts_that_differ_are_rewritten) {
  const char *file = "{\"a\": [1.0, /* y */ 2e0, 3], \"b\": [[0,0], /* k */ [1,1]]}";
  assert_string_equal(changed(file, MOTE_CHANGE_SET, "/a", "[1, 2, 4]"),
                      "{\"a\": [1.0, /* y */ 2e0, 4], \"b\": [[0,0], /* k */ [1,1]]}");
  assert_string_equal(changed(file, MOTE_CHANGE_SET, "/b", "[[0, 0], [1, 1], [2, 5]]"),
                      "{\"a\": [1.0, /* y */ 2e0, 3], \"b\": [[0,0], /* k */ [1,1], [2, 5]]}");
  assert_string_equal(changed(file, MOTE_CHANGE_SET, "/a", "[1, 2, 3]"), file);
}

TEST(a_rename_follows_into_the_events_of_siblings) {
  assert_string_equal(
      changed("{\"emitters\": {\"a\": {\"on_death\": [{\"emit\": \"b\"}]}, \"b\": {},"
              " \"g\": {\"emitters\": {\"c\": {\"on_birth\": [{\"emit\": \"b\"}]}, \"b\": {}}}}}",
              MOTE_CHANGE_RENAME, "/emitters/b", "z"),
      "{\"emitters\": {\"a\": {\"on_death\": [{\"emit\": \"z\"}]}, \"z\": {},"
      " \"g\": {\"emitters\": {\"c\": {\"on_birth\": [{\"emit\": \"b\"}]}, \"b\": {}}}}}");
}

TEST(a_rename_of_a_layer_follows_into_its_materials_expressions) {
  const char *file =
      "{\"size\": \"%s\", \"texture\": {\"file\": \"add\", \"angle\": \"%s.r\"}, \"material\": {"
      "\"layers\": {\"%s\": {\"use\": \"add\"}, \"b\": \"add\"}, \"vars\": {\"type\": \"%s\"},"
      " \"dissolve\": {\"by\": \"%s\"}, \"color\": \"#add\", \"alpha\": \"%s * adder + b.add\"}}";
  const char *before = test_format(file, "add", "add", "add", "add", "add", "add");
  assert_string_equal(changed(before, MOTE_CHANGE_RENAME, "/material/layers/add", "z"),
                      test_format(file, "add", "z", "z", "z", "z", "z"));
  mote_text text = text_of(before);
  assert_contains(
      mote_change_apply(&(mote_change){MOTE_CHANGE_RENAME, "/material/layers/add", "adder"}, &text),
      "already uses");
  mote_text_destroy(&text);
}

TEST(members_change_places_with_their_comments) {
  assert_string_equal(
      changed("{ // all\r\n  // A.\r\n  \"a\": 1, // a\r\n  \"m\": 0,\r\n  \"b\": [2] /* b */\r\n}",
              MOTE_CHANGE_SWAP, "/b", "a"),
      "{ // all\r\n  \"b\": [2], /* b */\r\n  \"m\": 0,\r\n  // A.\r\n  \"a\": 1 // a\r\n}");
  assert_string_equal(changed("{\"a\": 1, // a\n\"b\": 2}", MOTE_CHANGE_SWAP, "/a", "b"),
                      "{\"b\": 2,\n\"a\": 1 // a\n}");
}

TEST(a_lone_emitter_moves_into_a_group_with_its_comments) {
  assert_string_equal(
      changed(changed("// Top.\n{\n  \"name\": \"n\",\n  // Big.\n  \"size\": 1, // m\n"
                      "  \"stage\": {}, // s\n  \"spin\": [\n    1, 2] // last\n}\n",
                      MOTE_CHANGE_GROUP, "", NULL),
              MOTE_CHANGE_PUT_LAST, "/emitters", "\"more\": {}"),
      "// Top.\n{\n  \"name\": \"n\",\n  \"emitters\": {\n    \"main\": {\n"
      "      // Big.\n      \"size\": 1, // m\n      \"spin\": [\n        1, 2] // last\n"
      "    },\n    \"more\": {}\n  },\n  \"stage\": {} // s\n}\n");
  assert_string_equal(changed(changed("{ \"size\": 1, }", MOTE_CHANGE_GROUP, "", NULL),
                              MOTE_CHANGE_PUT_LAST, "/emitters", "\"b\": {}"),
                      "{\n  \"emitters\": {\n    \"main\": {\n      \"size\": 1\n    },\n"
                      "    \"b\": {}\n  }\n}");
}

TEST(a_key_keeps_its_ease_through_edits) {
  mote_arena arena = {0};
  mote_keyframes curve;
  const char *text =
      "[[0, \"tint\", \"back\"], [0.5, [1, 0, 0], [0.25, 0.1, 0.25, 1]], [1, \"#000\"]]";
  require(mote_keyframes_read(mote_value_parse(&arena, text), true, &curve));
  assert_string_equal(mote_keyframes_text(&arena, &curve), text);
  double share;
  assert_int_equal(mote_keyframes_locate(&curve, 0.25, &share), 0);
  assert_near(share, 1.0876975, 1e-9);
  assert_int_equal(mote_keyframes_locate(&curve, 0.75, &share), 1);
  assert_near(share, 0.8024033877, 1e-9);
  mote_keyframes_move(&curve, 0, 0.1);
  mote_keyframes_insert(&curve, 0.2, curve.keys[2].value);
  assert_true(mote_keyframes_remove(&curve, 3));
  assert_string_equal(mote_keyframes_text(&arena, &curve),
                      "[[0.1, \"tint\", \"back\"], [0.2, \"#000\", \"back\"], [0.5, [1, 0, 0]]]");
  require(
      mote_keyframes_read(mote_value_parse(&arena, "[[0, 1, \"out\"], [1, 1, 0]]"), true, &curve));
  assert_false(curve.timed);
  mote_arena_destroy(&arena);
}

TEST(a_curve_keeps_its_form_until_that_cannot_say_it) {
  mote_arena arena = {0};
  mote_keyframes curve;
  require(mote_keyframes_read(mote_value_parse(&arena, "[0, \"heat\", 0]"), false, &curve));
  curve.keys[2].value = mote_value_parse(&arena, "0.5");
  assert_string_equal(mote_keyframes_text(&arena, &curve), "[0, \"heat\", 0.5]");
  mote_keyframes_move(&curve, 1, 7);
  assert_string_equal(mote_keyframes_text(&arena, &curve), "[[0, 0], [0.99, \"heat\"], [1, 0.5]]");
  assert_true(mote_keyframes_remove(&curve, 1));
  assert_false(mote_keyframes_remove(&curve, 1));

  const char *eased = "{ \"keys\": [[0, [1, 2]], [0.5, 3]], \"ease\": \"smooth\" }";
  require(mote_keyframes_read(mote_value_parse(&arena, eased), false, &curve));
  assert_string_equal(mote_keyframes_text(&arena, &curve), eased);
  double share;
  assert_int_equal(mote_keyframes_locate(&curve, 0.125, &share), 0);
  assert_near(share, 0.15625, 1e-12);

  assert_false(mote_keyframes_read(mote_value_parse(&arena, "[1, 0.5, 0]"), true, &curve));
  double rgba[4];
  const cJSON *listed = mote_value_parse(&arena, "[1, 0.12345, 0]");
  require(mote_color_read(listed, rgba));
  rgba[2] = 0.2;
  assert_string_equal(mote_color_text(&arena, rgba, listed), "[1, 0.12345, 0.2]");
  assert_string_equal(mote_color_text(&arena, rgba, NULL), "\"#ff1f33\"");
  mote_arena_destroy(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_the_parts_that_differ_are_rewritten),
      cmocka_unit_test(a_rename_follows_into_the_events_of_siblings),
      cmocka_unit_test(a_rename_of_a_layer_follows_into_its_materials_expressions),
      cmocka_unit_test(members_change_places_with_their_comments),
      cmocka_unit_test(a_lone_emitter_moves_into_a_group_with_its_comments),
      cmocka_unit_test(a_curve_keeps_its_form_until_that_cannot_say_it),
      cmocka_unit_test(a_key_keeps_its_ease_through_edits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
