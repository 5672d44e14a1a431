#include "document.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static const char *spanned(mote_span span) {
  return test_format("%.*s", (int)(span.end - span.start), span.source->text + span.start);
}

TEST(every_key_and_value_has_its_span_and_pointer) {
  const mote_json *json = &parse("// é\r\n{\"a/~\": [1, {\"é\": /* c */ \"x + y\",},],}")->json;
  const cJSON *root = json->root;
  const cJSON *item = mote_json_find(root, "/a~1~0/1/é");
  require(item);
  assert_string_equal(spanned(mote_json_key_span(json, item)), "\"é\"");
  assert_string_equal(spanned(mote_json_span(json, item)), "\"x + y\"");
  assert_string_equal(spanned(mote_json_string_span(json, item, 2, 3)), "+");
  mote_place place =
      mote_source_place(mote_json_span(json, item).source, mote_json_span(json, item).start);
  assert_int_equal(place.line, 2);
  assert_int_equal(place.column, 27);
  mote_text pointer = {0};
  mote_json_pointer(json, item, &pointer);
  assert_string_equal(pointer.data, "/a~1~0/1/é");
  mote_text_destroy(&pointer);
  assert_null(mote_json_find(root, "/a~1~0/01"));
  assert_null(mote_json_find(root, "/a~1~0/2"));
  assert_null(mote_json_member(root, "A/~"));
}

TEST(random_documents_read_as_cjson_reads_them) {
  for (uint32_t seed = 1, round = 0; round < 500; round++) {
    mote_text text = {0};
    random_document(&seed, &text);
    const parsed *result = parse(text.data);
    assert_true(result->json.valid);
    cJSON *reference = reference_tree(text.data);
    assert_same_tree(result->json.root, reference, text.data);
    cJSON_Delete(reference);
    mote_text_destroy(&text);
  }
}

TEST(every_encoding_gives_the_same_text) {
  static const struct {
    const char *bytes;
    size_t size;
  } files[] = {{"\xef\xbb\xbf[\"\xc3\xa9\xf0\x9f\x94\xa5\"]", 13},
               {"\xff\xfe[\0\"\0\xe9\0\x3d\xd8\x25\xdd\"\0]\0", 16},
               {"\xfe\xff\0[\0\"\0\xe9\xd8\x3d\xdd\x25\0\"\0]", 16}};
  for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
    const mote_json *json = &parse_bytes(files[i].bytes, files[i].size)->json;
    require(json->valid);
    assert_string_equal(json->root->child->valuestring, "é🔥");
    mote_text again = {0};
    mote_source_encode(json->source, json->source->text, json->source->length, &again);
    assert_int_equal(again.length, files[i].size);
    assert_memory_equal(again.data, files[i].bytes, files[i].size);
    mote_text_destroy(&again);
  }
}

static const char *first_code(const parsed *result) {
  const mote_diagnostic *first = mote_report_diagnostic(result->report, 0);
  return first ? first->code : "";
}

TEST(limits_hold_exactly) {
  mote_text text = {0};
  for (size_t depth = 64; depth <= 65; depth++) {
    mote_text_truncate(&text, 0);
    mote_text_repeat(&text, '[', depth);
    mote_text_repeat(&text, ']', depth);
    assert_string_equal(first_code(parse(text.data)), depth == 64 ? "" : "limit");
  }
  mote_text_truncate(&text, 0);
  mote_text_add(&text, "{}");
  mote_text_repeat(&text, ' ', MOTE_SOURCE_LIMIT - 2);
  assert_true(parse(text.data)->json.valid);
  mote_text_add_char(&text, ' ');
  assert_contains(mote_report_diagnostic(parse(text.data)->report, 0)->message, "8 MiB");
  mote_text_destroy(&text);
}

TEST(a_duplicate_is_found_among_very_many_keys) {
  mote_text text = {0};
  mote_text_add(&text, "{");
  for (int i = 0; i <= 100000; i++) {
    mote_text_printf(&text, "\"k%d\": 1,\n", i % 100000);
  }
  mote_text_add(&text, "}");
  const parsed *result = parse(text.data);
  assert_int_equal(mote_report_count(result->report), 1);
  assert_int_equal(mote_report_diagnostic(result->report, 0)->line, 100001);
  assert_contains(mote_report_diagnostic(result->report, 0)->text, "note: a.json:1:2:");
  mote_text_destroy(&text);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
  mote_text text = {0};
  mote_text_add(&text, "{'a': 0,5, b: [1 2], \"c\": \"x\\y.png\", \"b\": True, \"d\": [");
  for (int i = 0; i < 300; i++) {
    mote_text_add(&text, "\"some text\", ");
  }
  mote_text_add(&text, "]}");
  for (size_t fail_at = 1, allocations = 1; fail_at <= allocations; fail_at++) {
    test_heap heap = {.fail_at = fail_at};
    mote_arena arena = {.allocator = test_allocator(&heap)};
    mote_report *report = mote_report_create(&arena.allocator);
    assert_false(mote_json_parse(&arena, "a.json", text.data, text.length, report).valid);
    assert_true(!report || mote_report_count(report) > 0);
    mote_report_destroy(report);
    mote_arena_destroy(&arena);
    assert_int_equal(heap.live_bytes, 0);
    allocations = heap.allocations > allocations ? heap.allocations : allocations;
    allocations += fail_at == 1;
  }
  mote_text_destroy(&text);
}

static bool is_only_comment_or_trailing_comma(const char *name) {
  static const char *const allowed[] = {"n_array_extra_comma.json",
                                        "n_array_number_and_comma.json",
                                        "n_object_trailing_comma.json",
                                        "n_object_trailing_comment.json",
                                        "n_structure_object_with_comment.json",
                                        "n_object_trailing_comment_slash_open.json"};
  for (size_t i = 0; i < MOTE_COUNT_OF(allowed); i++) {
    if (strcmp(name, allowed[i]) == 0) {
      return true;
    }
  }
  return false;
}

static void check_suite_file(const char *folder, const char *name) {
  size_t size;
  char *bytes = test_read(test_format("%s/%s", folder, name), &size);
  require(bytes);
  const parsed *result = parse_bytes(bytes, size);
  free(bytes);
  /* Duplicate keys and \u0000 are JSON, but no effect can hold them. */
  const char *code = first_code(result);
  bool well_formed = !*code || !strcmp(code, "duplicate-key") || !strcmp(code, "unreadable-value");
  if ((name[0] == 'y' && !well_formed) ||
      (name[0] == 'n' && result->json.valid != is_only_comment_or_trailing_comma(name))) {
    fail_msg("%s gave \"%s\"", name, code);
  }
}

TEST(the_json_test_suite_is_judged_rightly) {
  char *folder = strdup(test_corpus("json/nst+JSONTestSuite/test_parsing"));
  require(folder);
  DIR *listing = opendir(folder);
  require(listing);
  int count = 0;
  for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
    if (mote_ends_with(entry->d_name, ".json")) {
      check_suite_file(folder, entry->d_name);
      count++;
    }
  }
  closedir(listing);
  free(folder);
  assert_true(count > 250);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_key_and_value_has_its_span_and_pointer),
      cmocka_unit_test(random_documents_read_as_cjson_reads_them),
      cmocka_unit_test(every_encoding_gives_the_same_text),
      cmocka_unit_test(limits_hold_exactly),
      cmocka_unit_test(a_duplicate_is_found_among_very_many_keys),
      cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
      cmocka_unit_test(the_json_test_suite_is_judged_rightly)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
