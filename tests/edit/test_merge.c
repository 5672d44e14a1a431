#include "support/test.h"

#include "edit/merge.h"
#include "edit/values.h"

#include <string.h>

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

static const char *merged(const char *base, const char *mine, const char *theirs, bool mine_wins,
                          mote_merge *merge) {
  mote_text texts[] = {text_of(base), text_of(mine), text_of(theirs)};
  *merge = mote_merge_texts(&texts[0], &texts[1], mine_wins, &texts[2]);
  mote_text_destroy(&texts[0]);
  mote_text_destroy(&texts[1]);
  return taken(&texts[2]);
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

TEST(a_conflict_is_named_and_goes_the_way_that_was_asked) {
  mote_merge merge;
  const char *base = "{\"a\": [1, 2]}";
  assert_string_equal(merged(base, "{\"a\": [5, 2]}", "{\"a\": [7, 8]}", true, &merge),
                      "{\"a\": [5, 8]}");
  assert_true(merge.done && merge.conflicts == 1);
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
    mote_merge merge = mote_merge_texts(&base, &sides[0], true, &sides[1]);
    assert_true(merge.done && !merge.conflicts);
    mote_arena arena = {0};
    assert_true(mote_value_equal(mote_value_parse(&arena, sides[1].data),
                                 mote_value_parse(&arena, both.data)));
    assert_contains(sides[1].data, "// note\n");
    assert_contains(sides[1].data, "/* inner */");
    mote_arena_destroy(&arena);
    taken(&base), taken(&sides[0]), taken(&sides[1]), taken(&both);
  }
}

/* The tables below are written with ' for ". */
static const char *json(const char *text) {
  char *copy = (char *)test_format("%s", text);
  for (char *at = copy; (at = strchr(at, '\''));) {
    *at = '"';
  }
  return copy;
}

typedef struct example {
  const char *base, *mine, *theirs, *expected;
} example;

static mote_merge check_example(example e) {
  mote_merge merge;
  mote_arena arena = {0};
  const char *result = merged(json(e.base), json(e.mine), json(e.theirs), true, &merge);
  assert_true(merge.done);
  assert_string_equal(mote_value_text(&arena, mote_value_parse(&arena, result)),
                      mote_value_text(&arena, mote_value_parse(&arena, json(e.expected))));
  mote_arena_destroy(&arena);
  return merge;
}

TEST(a_change_follows_what_was_moved_or_renamed) {
  static const example examples[] = {
      /* a curve's key, dragged both ways, while another is added */
      {"[[0, 0], [0.5, 1], [1, 0]]", "[[0, 0], [0.6, 2], [1, 0]]",
       "[[0, 0], [0.2, 7], [0.5, 1], [1, 0]]", "[[0, 0], [0.2, 7], [0.6, 2], [1, 0]]"},
      /* a vector of ranges stays three long */
      {"[[1, 2], [3, 4], [5, 6]]", "[[1, 2], [3, 4], [5, 9]]", "[[0, 0], [7, 8], [5, 6]]",
       "[[0, 0], [7, 8], [5, 9]]"},
      /* the first force, added by both */
      {"{}", "{'forces': [{'type': 'sway'}]}", "{'forces': [{'type': 'orbit'}]}",
       "{'forces': [{'type': 'orbit'}, {'type': 'sway'}]}"},
      /* two emitters that trade names */
      {"{'emitters': {'a': {'size': 1}, 'b': {'spin': 2}}}",
       "{'emitters': {'a': {'size': 5}, 'b': {'spin': 2}}}",
       "{'emitters': {'b': {'size': 1}, 'a': {'spin': 2}}}",
       "{'emitters': {'b': {'size': 5}, 'a': {'spin': 2}}}"},
      /* a new event that names a renamed emitter */
      {"{'emitters': {'a': {'size': 1}, 'b': {'spin': 2}}}",
       "{'emitters': {'a': {'size': 1, 'on_death': [{'emit': 'b'}]}, 'b': {'spin': 2}}}",
       "{'emitters': {'a': {'size': 1}, 'c': {'spin': 2}}}",
       "{'emitters': {'a': {'size': 1, 'on_death': [{'emit': 'c'}]}, 'c': {'spin': 2}}}"},
      /* into a group, by either side */
      {"{'emitters': {'a': {'size': 1}}}", "{'emitters': {'a': {'size': 2}}}",
       "{'emitters': {'g': {'emitters': {'a': {'size': 1}}}}}",
       "{'emitters': {'g': {'emitters': {'a': {'size': 2}}}}}"},
      {"{'emitters': {'a': {'size': 1}}}", "{'emitters': {'g': {'emitters': {'a': {'size': 1}}}}}",
       "{'emitters': {'a': {'size': 2}}}", "{'emitters': {'g': {'emitters': {'a': {'size': 2}}}}}"},
      /* a group into a new group */
      {"{'emitters': {'g': {'emitters': {}}}}", "{'emitters': {'g': {'emitters': {}, 'delay': 1}}}",
       "{'emitters': {'h': {'emitters': {'g': {'emitters': {}}}}}}",
       "{'emitters': {'h': {'emitters': {'g': {'emitters': {}, 'delay': 1}}}}}"},
      /* a lone emitter that gets company */
      {"{'size': 1, 'spin': 2}", "{'size': 3, 'spin': 2}",
       "{'emitters': {'fire': {'size': 1, 'spin': 2}, 'smoke': {}}}",
       "{'emitters': {'fire': {'size': 3, 'spin': 2}, 'smoke': {}}}"},
      /* vars that trade values keep their names */
      {"{'vars': {'x': 1, 'y': 2}, 'alpha': 1}", "{'vars': {'x': 1, 'y': 2}, 'alpha': 'x'}",
       "{'vars': {'x': 2, 'y': 1}, 'alpha': 1}", "{'vars': {'x': 2, 'y': 1}, 'alpha': 'x'}"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(examples); i++) {
    assert_int_equal(check_example(examples[i]).conflicts, 0);
  }
}

TEST(where_there_is_no_telling_both_are_kept) {
  static const example examples[] = {
      {"[{'type': 'orbit', 'rate': 1}]", "[{'type': 'orbit', 'rate': 2}]",
       "[{'type': 'orbit', 'rate': 3}, {'type': 'orbit', 'rate': 4}]",
       "[{'type': 'orbit', 'rate': 3}, {'type': 'orbit', 'rate': 4}, {'type': 'orbit', 'rate': "
       "2}]"},
      {"{'emitters': {'a': {'size': 1}}}", "{'emitters': {'a': {'size': 2}}}",
       "{'emitters': {'b': {'size': 1}, 'c': {'size': 1}}}",
       "{'emitters': {'b': {'size': 1}, 'c': {'size': 1}, 'a': {'size': 2}}}"},
      {"[{'count': 1}, {'type': 'sway'}]", "[{'type': 'sway'}]",
       "[{'count': 1 /* keep */}, {'type': 'sway'}]", "[{'count': 1}, {'type': 'sway'}]"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(examples); i++) {
    assert_true(check_example(examples[i]).kept_both);
  }
}

TEST(a_moved_item_takes_its_comments) {
  mote_merge merge;
  assert_string_equal(merged("[{\"a\": 1}, {\"b\": 2}]", "[{\"b\": 2}, {\"a\": 1}]",
                             "[\n// A.\n{\"a\": 1}, // a\n{\"b\": 2}\n]", true, &merge),
                      "[\n{\"b\": 2},\n// A.\n{\"a\": 1} // a\n]");
}

#define EMITTERS(members) "{\n  'emitters': {\n" members "\n  }\n}"
#define FIRE(comma) "    // Hot.\n    'fire': {'size': 1}" comma " // m"
#define SMOKE(spin) "    'smoke': {'spin': " #spin "}"

TEST(an_emitter_comes_and_goes_with_its_comments) {
  const char *with[] = {json(EMITTERS(FIRE(",") "\n" SMOKE(1))),
                        json(EMITTERS(FIRE(",") "\n" SMOKE(2)))};
  const char *without[] = {json(EMITTERS(SMOKE(1))), json(EMITTERS(SMOKE(2)))};
  mote_merge merge;
  assert_string_equal(merged(without[0], with[0], without[1], false, &merge), with[1]);
  assert_string_equal(merged(with[0], without[0], with[1], false, &merge), without[1]);
  assert_int_equal(merge.conflicts, 0);
  const char *annotated = json(EMITTERS("    // New.\n" FIRE(",") "\n" SMOKE(1)));
  assert_contains(merged(with[0], without[0], annotated, true, &merge), "// New.");
}

TEST(a_move_that_meets_a_removal_or_another_move_is_reported) {
  const char *base = "{'emitters': {'a': {'size': 1}, 'g': {'emitters': {}}}}";
  const char *moved = "{'emitters': {'g': {'emitters': {'a': {'size': 1}}}}}";
  const char *removed = "{'emitters': {'g': {'emitters': {}}}}";
  const char *elsewhere =
      "{'emitters': {'g': {'emitters': {}}, 'h': {'emitters': {'a': {'size': 1}}}}}";
  const char *twice = "{'emitters': {'g': {'emitters': {'a': {'size': 1}}},"
                      " 'h': {'emitters': {'a': {'size': 1}}}}}";
  assert_true(check_example((example){base, moved, removed, moved}).kept_both);
  assert_true(check_example((example){base, removed, moved, moved}).kept_both);
  assert_int_equal(check_example((example){base, moved, elsewhere, twice}).conflicts, 1);
  mote_merge merge;
  assert_string_equal(merged(json(base), json(moved), json(removed), false, &merge), json(removed));
  assert_int_equal(merge.conflicts, 1);
}

#define VARIANT(size) "'extends': 'x.json', 'size': " #size
#define WRAPPED(size, more)                                                                        \
  "{'params': {'p': 1}, 'emitters': {'main': {" VARIANT(size) ", 'set': {'p': 'p'}}" more "}}"

TEST(a_change_follows_a_lone_emitter_that_extends_a_file) {
  static const example examples[] = {
      {"{" VARIANT(1) "}", WRAPPED(1, ", 'b': {}"), "{" VARIANT(2) "}",
       "{'emitters': {'main': {" VARIANT(2) ", 'set': {'p': 'p'}}, 'b': {}}, 'params': {'p': 1}}"},
      {"{" VARIANT(1) "}", "{" VARIANT(2) "}", WRAPPED(1, ", 'b': {}"), WRAPPED(2, ", 'b': {}")},
      /* undoing the first of those */
      {WRAPPED(1, ", 'b': {}"), "{" VARIANT(1) "}", WRAPPED(2, ", 'b': {}"), WRAPPED(2, "")},
      /* what is extended may be a group already */
      {"{'extends': 'x.json'}", "{'extends': 'x.json', 'emitters': {'b': {}}}",
       "{'extends': 'x.json', 'scale': 2}",
       "{'extends': 'x.json', 'scale': 2, 'emitters': {'b': {}}}"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(examples); i++) {
    assert_int_equal(check_example(examples[i]).conflicts, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_order_of_layers_survives_a_merge),
      cmocka_unit_test(a_conflict_is_named_and_goes_the_way_that_was_asked),
      cmocka_unit_test(changes_to_different_keys_merge_as_if_made_one_after_the_other),
      cmocka_unit_test(a_change_follows_what_was_moved_or_renamed),
      cmocka_unit_test(where_there_is_no_telling_both_are_kept),
      cmocka_unit_test(a_moved_item_takes_its_comments),
      cmocka_unit_test(an_emitter_comes_and_goes_with_its_comments),
      cmocka_unit_test(a_move_that_meets_a_removal_or_another_move_is_reported),
      cmocka_unit_test(a_change_follows_a_lone_emitter_that_extends_a_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
