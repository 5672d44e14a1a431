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

static const char *merged(const char *base, const char *mine, const char *theirs, bool mine_wins,
                          mote_merge *merge) {
  mote_text texts[] = {text_of(base), text_of(mine), text_of(theirs)};
  *merge = mote_change_merge(&texts[0], &texts[1], mine_wins, &texts[2]);
  mote_text_destroy(&texts[0]);
  mote_text_destroy(&texts[1]);
  return taken(&texts[2]);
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

TEST(the_order_of_layers_survives_a_merge) {
  mote_merge merge;
  const char *base = "{\"layers\": {\"a\": 1, \"b\": 2, \"c\": 3}}";
  const char *theirs = "{\"layers\": {\"a\": 1, \"b\": 5, \"c\": 3}, \"d\": 0}";
  assert_string_equal(
      merged(base, "{\"layers\": {\"b\": 2, \"a\": 1, \"c\": 3}}", theirs, true, &merge),
      "{\"layers\": {\"b\": 5, \"a\": 1, \"c\": 3}, \"d\": 0}");
  assert_string_equal(
      merged(base, "{\"layers\": {\"z\": 1, \"b\": 2, \"c\": 3}}", theirs, true, &merge),
      "{\"layers\": {\"z\": 1, \"b\": 5, \"c\": 3}, \"d\": 0}");
}

TEST(a_lone_emitter_moves_into_a_group_with_its_comments) {
  assert_string_equal(
      changed("// Top.\n{\n  \"name\": \"n\",\n  // Big.\n  \"size\": 1, // m\n"
              "  \"stage\": {}, // s\n  \"spin\": [\n    1, 2] // last\n}\n",
              MOTE_CHANGE_GROUP, "/emitters/more", "{}"),
      "// Top.\n{\n  \"name\": \"n\",\n  \"emitters\": {\n    \"main\": {\n"
      "      // Big.\n      \"size\": 1, // m\n      \"spin\": [\n        1, 2] // last\n"
      "    },\n    \"more\": {}\n  },\n  \"stage\": {} // s\n}\n");
  assert_string_equal(changed("{ \"size\": 1, }", MOTE_CHANGE_GROUP, "/emitters/b", "{}"),
                      "{\n  \"emitters\": {\n    \"main\": {\n      \"size\": 1\n    },\n"
                      "    \"b\": {}\n  }\n}");
}

TEST(a_conflict_is_named_and_goes_the_way_that_was_asked) {
  mote_merge merge;
  const char *base = "{\"a\": [1, 2]}";
  assert_string_equal(merged(base, "{\"a\": [5, 2]}", "{\"a\": [7, 8]}", true, &merge),
                      "{\"a\": [5, 8]}");
  assert_true(merge.done && merge.conflicted);
  assert_string_equal(merge.where, "/a/0");
  assert_string_equal(merged(base, "{\"a\": [5, 2]}", "{\"a\": [7, 8]}", false, &merge),
                      "{\"a\": [7, 8]}");
  assert_string_equal(merged(base, "{\"a\": [5, 2]}", "{\"a\": [", true, &merge), "{\"a\": [");
  assert_false(merge.done);
}

static const char *random_value(uint32_t *seed, int depth) {
  switch (test_random(seed, depth > 1 ? 2 : 5)) {
  case 0: return test_format("%u", test_random(seed, 4));
  case 1: return test_format("\"t%u\"", test_random(seed, 4));
  case 2: return test_format("[%s]", random_value(seed, depth + 1));
  case 3: return test_format("[%s, 1]", random_value(seed, depth + 1));
  default:
    return test_format("{\"%c\": %s}", 'x' + (int)test_random(seed, 2),
                       random_value(seed, depth + 1));
  }
}

static void change_key(mote_text *file, uint32_t seed, const char *pointer) {
  mote_change_kind kind = test_random(&seed, 4) ? MOTE_CHANGE_SET : MOTE_CHANGE_REMOVE;
  const char *value = random_value(&seed, 0);
  assert_null(mote_change_apply(&(mote_change){kind, pointer, value}, file));
  mote_arena arena = {0};
  assert_true(mote_value_equal(mote_json_find(mote_value_parse(&arena, file->data), pointer),
                               kind == MOTE_CHANGE_SET ? mote_value_parse(&arena, value) : NULL));
  mote_arena_destroy(&arena);
}

TEST(changes_to_different_keys_merge_as_if_made_one_after_the_other) {
  static const char *const pointers[] = {"/a", "/b", "/o/c", "/o/d", "/e"};
  uint32_t seed = 1;
  for (int round = 0; round < 500; round++) {
    mote_text base = text_of("// note\n{\n  \"o\": { /* inner */ }\n}");
    for (size_t i = 0; i < MOTE_COUNT_OF(pointers); i++) {
      change_key(&base, test_random(&seed, 1u << 30), pointers[i]);
    }
    mote_text sides[] = {text_of(base.data), text_of(base.data)};
    mote_text both = text_of(base.data);
    for (size_t i = 0; i < MOTE_COUNT_OF(pointers); i++) {
      uint32_t change = test_random(&seed, 1u << 30);
      change_key(&sides[test_random(&seed, 2)], change, pointers[i]);
      change_key(&both, change, pointers[i]);
    }
    mote_merge merge = mote_change_merge(&base, &sides[0], true, &sides[1]);
    assert_true(merge.done && !merge.conflicted);
    mote_arena arena = {0};
    assert_true(mote_value_equal(mote_value_parse(&arena, sides[1].data),
                                 mote_value_parse(&arena, both.data)));
    assert_contains(sides[1].data, "// note\n");
    assert_contains(sides[1].data, "/* inner */");
    mote_arena_destroy(&arena);
    taken(&base), taken(&sides[0]), taken(&sides[1]), taken(&both);
  }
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
      cmocka_unit_test(the_order_of_layers_survives_a_merge),
      cmocka_unit_test(a_lone_emitter_moves_into_a_group_with_its_comments),
      cmocka_unit_test(a_conflict_is_named_and_goes_the_way_that_was_asked),
      cmocka_unit_test(changes_to_different_keys_merge_as_if_made_one_after_the_other),
      cmocka_unit_test(a_curve_keeps_its_form_until_that_cannot_say_it),
      cmocka_unit_test(a_key_keeps_its_ease_through_edits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
