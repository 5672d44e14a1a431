/* A document that is still being typed keeps what could be read, and says what is at an offset. */
#include "document.h"

#include <string.h>

/* In these texts ' stands for ", and | for the cursor. */
static const char *unquote(const char *text, size_t *cursor) {
  static char out[256];
  size_t length = 0;
  for (; *text; text++) {
    if (*text == '|') {
      *cursor = length;
    } else {
      out[length++] = (char)(*text == '\'' ? '"' : *text);
    }
  }
  out[length] = '\0';
  return out;
}

static const char *describe(mote_json_spot spot) {
  static const char *const parts[] = {"outside", "key", "value", "gap"};
  mote_text pointer = {0};
  mote_json_node_pointer(spot.node, &pointer);
  const char *text = test_format("%s %s", parts[spot.part], mote_text_string(&pointer));
  mote_text_destroy(&pointer);
  return text;
}

static const struct {
  const char *text, *spot, *kept;
} cases[] = {{"| {'a': 1}", "outside ", "{'a': 1}"},
             {"{'a': 1}|", "outside ", "{'a': 1}"},
             {"{|'a': 1}", "key /a", "{'a': 1}"},
             {"{'a'|: 1}", "key /a", "{'a': 1}"},
             {"{'a':| 1}", "value /a", "{'a': 1}"},
             {"{'a': [1, 2|]}", "value /a/1", "{'a': [1, 2]}"},
             {"{'a': |[1]}", "value /a", "{'a': [1]}"},
             {"{'a': [1,| 2]}", "gap /a", "{'a': [1, 2]}"},
             {"{'a': [1]|}", "gap ", "{'a': [1]}"},
             /* Half a key. */
             {"{'a': 1,\n 'si|\n 'b': 2}", "key /si", "{'a': 1, 'b': 2}"},
             {"{'a': 1,\n 'si|'\n 'b': 2}", "key /si", "{'a': 1, 'b': 2}"},
             {"{'a': 1,\n si|\n 'b': 2}", "key /si", "{'a': 1, 'b': 2}"},
             {"{'a': 1\n 'si|'\n}", "key /si", "{'a': 1}"},
             {"{'a': {'|'}, 'b': 2}", "key /a/", "{'a': {}, 'b': 2}"},
             {"{'a': [{'si|', 'c': 3}], 'b': 2}", "key /a/0/si", "{'a': [{'c': 3}], 'b': 2}"},
             /* No value. */
             {"{'a': |, 'b': 2}", "value /a", "{'b': 2}"},
             {"{'a': |\n 'b': 2}", "value /a", "{'b': 2}"},
             {"{'a':\n| 'b': 2}", "gap ", "{'b': 2}"},
             {"{'b': 2, 'a': |", "value /a", "{'b': 2}"},
             {"{'a': [1, , 3|]}", "value /a/1", "{'a': [1, 3]}"},
             {"{'a': tr|, 'b': 2s}", "value /a", "{'a': 'tr'}"},
             /* No closing quote. */
             {"{'a': 'smo|\n 'b': 2}", "value /a", "{'a': 'smo', 'b': 2}"},
             {"{'a': '2 * |\n}", "value /a", "{'a': '2 *'}"},
             /* No closing bracket, or one too many. */
             {"{'a': {'b': [1, |", "gap /a/b", "{'a': {'b': [1]}}"},
             {"{'a': [1, 2|}", "value /a/1", "{'a': [1, 2]}"},
             {"{'a': 1], 'b|': 2}", "key /b", "{'a': 1, 'b': 2}"},
             {"{\n 'a': {\n  |\n 'b': 2\n}", "gap /a", "{'a': {}, 'b': 2}"},
             {"{\n 'a': {\n  'x': 1,\n 'b|': 2\n}", "key /b", "{'a': {'x': 1}, 'b': 2}"},
             {"{'a': 1, {'x': 1}, 'b': 2|}", "value /b", "{'a': 1, 'b': 2}"},
             {"{'a': 1, 'a|': 2", "key /a", "{'a': 1}"}};

TEST(each_unfinished_text_keeps_the_rest_and_knows_the_cursors_place) {
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    size_t cursor = 0;
    const mote_json *json = &parse(unquote(cases[i].text, &cursor))->json;
    const char *spot = describe(mote_json_at(json, cursor));
    if (strcmp(spot, cases[i].spot) != 0) {
      fail_msg("%s gave \"%s\"", cases[i].text, spot);
    }
    cJSON *expected = reference_tree(unquote(cases[i].kept, &cursor));
    assert_same_tree(json->kept, expected, cases[i].text);
    cJSON_Delete(expected);
  }
}

TEST(a_guess_at_the_brackets_is_not_checked) {
  const parsed *result = parse("{\"a\": [1, 2}, b: .5, 'c' 3");
  assert_int_equal(mote_report_count(result->report), 1);
  assert_null(result->json.root);
  assert_non_null(result->json.kept);
}

/* A valid document, and the same with bytes taken out from `start` on. */
typedef struct damage {
  const mote_json *whole, *damaged;
  size_t start;
  int compared;
} damage;

/* Each number or text that ends before the damage is still there, at the same place. */
static void assert_earlier_values_stay(damage *cut, const mote_json_node *node) {
  for (const mote_json_node *child = node->child; child; child = child->next) {
    assert_earlier_values_stay(cut, child);
  }
  /* Its comma or closer must be whole too, or it could be taken for a key or part of a word. */
  const char *text = cut->whole->source->text;
  if (node->kind >= MOTE_JSON_LIST || node->end >= cut->start || !strchr(",]}", text[node->end])) {
    return;
  }
  mote_json_spot spot = mote_json_at(cut->damaged, node->start);
  if (spot.part != MOTE_JSON_IN_VALUE || spot.node->end != node->end ||
      !cJSON_Compare(spot.node->item, node->item, true)) {
    fail_msg("the value at %u is lost from\n%s", (unsigned)node->start, cut->damaged->source->text);
  }
  cut->compared++;
}

static void assert_spots_are_consistent(const mote_json *json) {
  for (size_t offset = 0; offset <= json->source->length; offset++) {
    mote_json_spot spot = mote_json_at(json, offset);
    const mote_json_node *node = spot.node;
    if (!node) {
      continue;
    }
    assert_true((spot.part == MOTE_JSON_IN_KEY) ==
                (node->key_end && node->key_start <= offset && offset <= node->key_end));
    assert_true(node->unfinished || offset <= node->end);
    assert_true(!node->item || mote_json_node_of(json, node->item) == node);
    for (; node->parent; node = node->parent) {
      assert_true(node->parent->start < node->start && node->end <= node->parent->end);
    }
    assert_ptr_equal(node, json->outline);
  }
}

TEST(cutting_or_deleting_anywhere_loses_nothing_before_it) {
  int compared = 0;
  for (uint32_t seed = 7, round = 0; round < 600; round++) {
    mote_arena arena = {0};
    mote_text text = {0}, rest = {0};
    random_document(&seed, &text);
    mote_json whole = mote_json_parse(&arena, "", text.data, text.length, NULL);
    size_t start = test_random(&seed, (uint32_t)text.length);
    size_t end = round % 2 ? text.length : start + 1 + test_random(&seed, 12);
    mote_text_add_bytes(&rest, text.data, start);
    mote_text_add(&rest, text.data + (end < text.length ? end : text.length));
    const parsed *result = parse(mote_text_string(&rest));
    assert_true(result->json.valid == (mote_report_error_count(result->report) == 0));
    assert_false(result->arena.failed);
    assert_spots_are_consistent(&result->json);
    damage cut = {&whole, &result->json, start, 0};
    assert_earlier_values_stay(&cut, whole.outline);
    compared += cut.compared;
    mote_text_destroy(&rest);
    mote_text_destroy(&text);
    mote_arena_destroy(&arena);
  }
  assert_true(compared > 500);
}

/* As when a line is being typed into a finished file, one character at a time. */
TEST(typing_a_line_never_loses_the_lines_around_it) {
  static const char *const lines[] = {"\"size\": [0.5, \"2 * x\"],", "\"texture\": \"a.png\",",
                                      "\"shape\": {\"type\": \"box\"},"};
  for (size_t i = 0; i < MOTE_COUNT_OF(lines); i++) {
    for (int typed = 0; typed <= (int)strlen(lines[i]); typed++) {
      const char *text =
          test_format("{\n  \"e\": {\n    \"a\": 1,\n    %.*s\n    \"b\": 2\n  },\n  \"c\": 3\n}\n",
                      typed, lines[i]);
      const cJSON *kept = parse(text)->json.kept;
      if (cJSON_GetNumberValue(mote_json_find(kept, "/e/a")) != 1 ||
          cJSON_GetNumberValue(mote_json_find(kept, "/e/b")) != 2 ||
          cJSON_GetNumberValue(mote_json_find(kept, "/c")) != 3) {
        fail_msg("something is lost from\n%s", text);
      }
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_unfinished_text_keeps_the_rest_and_knows_the_cursors_place),
      cmocka_unit_test(a_guess_at_the_brackets_is_not_checked),
      cmocka_unit_test(cutting_or_deleting_anywhere_loses_nothing_before_it),
      cmocka_unit_test(typing_a_line_never_loses_the_lines_around_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
