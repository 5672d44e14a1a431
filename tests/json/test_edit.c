#include "document.h"

#include "json/edit.h"

#include <string.h>

#define SET MOTE_EDIT_SET
#define INSERT MOTE_EDIT_INSERT
#define REMOVE MOTE_EDIT_REMOVE

static const char *edited(const char *text, mote_edit_kind kind, const char *pointer,
                          const char *value) {
  mote_text out = {0};
  const char *problem = mote_json_edit(text, strlen(text), kind, pointer, value, &out);
  const char *result = test_format("%s", problem ? problem : out.data);
  assert_true(!problem || !out.length);
  mote_text_destroy(&out);
  return result;
}

TEST(edits_follow_the_layout_around_them) {
  static const struct {
    const char *text;
    mote_edit_kind kind;
    const char *pointer, *value, *result;
  } cases[] = {
      {"{\"a\":  1.50 /* m */}", SET, "/a", "2", "{\"a\":  2 /* m */}"},
      {"{}\n", SET, "/a", "1", "{\n  \"a\": 1\n}\n"},
      {"{\r\n\t\"a\": 1 // one\r\n}", SET, "/b", "[\n  2\n]",
       "{\r\n\t\"a\": 1, // one\r\n\t\"b\": [\r\n\t  2\r\n\t]\r\n}"},
      {"{\n  \"a\": 1,\n}", SET, "/b/c/-", "2", "{\n  \"a\": 1,\n  \"b\": { \"c\": [2] },\n}"},
      {"{\"a\": {}}", SET, "/a/b~1c", "1", "{\"a\": { \"b/c\": 1 }}"},
      {"{\"a\": { \"b\": 1 }}", SET, "/a/c", "2", "{\"a\": { \"b\": 1, \"c\": 2 }}"},
      {"{\"a\": null}", SET, "/a/b", "1", "{\"a\": { \"b\": 1 }}"},
      {"[]", SET, "/0", "1", "[1]"},
      {"[1, 2]", INSERT, "/0", "0", "[0, 1, 2]"},
      {"[1, 2]", INSERT, "/1", "0", "[1, 0, 2]"},
      {"[\n  1, // one\n  // two\n  2\n]", INSERT, "/1", "0",
       "[\n  1, // one\n  0,\n  // two\n  2\n]"},
      {"[1, 2, 3]", REMOVE, "/0", NULL, "[2, 3]"},
      {"[1, 2, 3]", REMOVE, "/1", NULL, "[1, 3]"},
      {"[1, 2, 3]", REMOVE, "/2", NULL, "[1, 2]"},
      {"{\n  \"a\": 1, // one\n  \"b\": 2\n}", REMOVE, "/b", NULL, "{\n  \"a\": 1 // one\n}"},
      {"{\n  \"a\": 1, // one\n  \"b\": 2\n}", REMOVE, "/a", NULL, "{\n  // one\n  \"b\": 2\n}"},
      {"{\n  \"a\": 1\n}", REMOVE, "/a", NULL, "{}"},
      {"{\"a\": 1}", REMOVE, "/b/c", NULL, "{\"a\": 1}"},
      {"{\"a\" : 1}", MOTE_EDIT_RENAME, "/a", "b \"c\"", "{\"b \\\"c\\\"\" : 1}"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_string_equal(edited(cases[i].text, cases[i].kind, cases[i].pointer, cases[i].value),
                        cases[i].result);
  }
}

TEST(an_edit_that_cannot_be_made_says_why) {
  assert_contains(edited("{a: 1}", SET, "/a", "2"), "has errors");
  assert_contains(edited("{}", SET, "/a", "1, \"b\": 2"), "not valid JSON");
  assert_contains(edited("[1]", SET, "/2", "2"), "too short");
  assert_contains(edited("{\"a\": 1}", INSERT, "/a", "2"), "already there");
  assert_contains(edited("{\"a\": 1, \"b\": 1}", MOTE_EDIT_RENAME, "/a", "b"), "taken");
  assert_contains(edited("{}", REMOVE, "", NULL), "whole file");
  assert_contains(edited("{}", SET, "a", "1"), "Pointer");
}

TEST(the_encoding_stays) {
  mote_text out = {0};
  assert_null(mote_json_edit("\xff\xfe[\0001\0]\0", 8, SET, "/0", "\"é\"", &out));
  assert_int_equal(out.length, 12);
  assert_memory_equal(out.data, "\xff\xfe[\0\"\0\xe9\0\"\0]\0", 12);
  mote_text_destroy(&out);
  assert_string_equal(edited("\xef\xbb\xbf[1]", SET, "/0", "2"), "\xef\xbb\xbf[2]");
}

/* Picks an item and appends its pointer. */
static cJSON *descend(uint32_t *seed, cJSON **parent, int *index, mote_text *pointer) {
  cJSON *item = *parent;
  do {
    *parent = item;
    *index = (int)test_random(seed, (uint32_t)cJSON_GetArraySize(item));
    item = cJSON_GetArrayItem(item, *index);
    mote_json_pointer_add(pointer, item->string ? item->string : test_format("%d", *index));
  } while (item->child && test_random(seed, 3));
  return item;
}

/* Makes a random edit of `model` through cJSON, and says how to make the same of its text. */
static mote_edit_kind edit_model(uint32_t *seed, cJSON *model, mote_text *pointer) {
  int index;
  cJSON *parent = model, *item = descend(seed, &parent, &index, pointer);
  uint32_t action = test_random(seed, 3);
  if (action == 0) {
    cJSON_DeleteItemFromArray(parent, index);
    return REMOVE;
  }
  cJSON *value = cJSON_CreateNumber(7);
  if (action == 1 && (cJSON_IsObject(item) || cJSON_IsArray(item))) {
    mote_text_add(pointer, cJSON_IsObject(item) ? "/new" : "/-");
    require(cJSON_IsObject(item) ? cJSON_AddItemToObject(item, "new", value)
                                 : cJSON_AddItemToArray(item, value));
  } else if (item->string) {
    cJSON_ReplaceItemInObjectCaseSensitive(parent, test_format("%s", item->string), value);
  } else {
    /* Some releases of cJSON_InsertItemInArray refuse the middle of a list. */
    cJSON_AddItemToArray(parent, value);
    for (int moves = cJSON_GetArraySize(parent) - 1 - index; moves > 0; moves--) {
      cJSON_AddItemToArray(parent, cJSON_DetachItemFromArray(parent, index));
    }
    return INSERT;
  }
  return SET;
}

static void assert_comments_stay(const char *before, const char *after, int comments, size_t start,
                                 size_t end) {
  for (int i = 0; i < comments; i++) {
    const char *mark = test_format("#%d#", i);
    size_t at = (size_t)(strstr(before, mark) - before);
    if (at < start || at >= end) {
      assert_contains(after, mark);
    }
  }
}

static void check_random_edit(uint32_t *seed, const mote_text *text, int comments, cJSON *model) {
  mote_text pointer = {0}, out = {0};
  mote_edit_kind kind = edit_model(seed, model, &pointer);
  const mote_json *json = &parse(text->data)->json;
  const cJSON *old = kind == INSERT ? NULL : mote_json_find(json->root, pointer.data);
  mote_span key = mote_json_key_span(json, old), value = mote_json_span(json, old);
  const char *problem = mote_json_edit(text->data, text->length, kind, pointer.data, "7", &out);
  if (problem) {
    fail_msg("%s at %s of\n%s", problem, pointer.data, text->data);
  }
  require(out.data);
  cJSON *result = reference_tree(out.data);
  assert_same_tree(result, model, out.data);
  assert_comments_stay(text->data, out.data, comments, key.start, value.end);
  if (kind == SET && old) {
    assert_memory_equal(out.data, text->data, value.start);
    assert_string_equal(out.data + value.start + 1, text->data + value.end);
  }
  for (const char *at = strchr(out.data, '\n'); at; at = strchr(at + 1, '\n')) {
    assert_int_equal(at > out.data && at[-1] == '\r', strchr(text->data, '\r') != NULL);
  }
  cJSON_Delete(result);
  mote_text_destroy(&pointer);
  mote_text_destroy(&out);
}

TEST(random_edits_match_a_model_and_keep_every_other_comment) {
  for (uint32_t seed = 2, round = 0; round < 3000; round++) {
    mote_text text = {0};
    int comments = random_document(&seed, &text);
    cJSON *model = reference_tree(text.data);
    if (model->child) {
      check_random_edit(&seed, &text, comments, model);
    }
    cJSON_Delete(model);
    mote_text_destroy(&text);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(edits_follow_the_layout_around_them),
      cmocka_unit_test(an_edit_that_cannot_be_made_says_why), cmocka_unit_test(the_encoding_stays),
      cmocka_unit_test(random_edits_match_a_model_and_keep_every_other_comment)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
