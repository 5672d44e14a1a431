/* Reading .fga files, as tools write them and when they are damaged. */
#include "effect/vector_field.h"
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#define USES_FIELD "{'forces': [{'type': 'field', 'file': 'f.fga'}]}"
#define HEADER "2,1,1,\n0,0,0,\n2,1,1,\n"

static void expect_usual_field(const void *bytes, size_t size) {
  static const float vectors[] = {0.5f, -1, 0, 0.001f, 250, 3};
  mote_arena arena = {0};
  const mote_vector_field *field =
      mote_vector_field_read(&arena, mote_source_create(&arena, "f.fga", bytes, size), NULL);
  require(field);
  assert_memory_equal(field->cells, ((int[]){2, 1, 1}), sizeof field->cells);
  assert_memory_equal(field->low, ((float[]){-1, 0, 0}), sizeof field->low);
  assert_memory_equal(field->high, ((float[]){2, 1, 1}), sizeof field->high);
  assert_memory_equal(field->vectors, vectors, sizeof vectors);
  mote_arena_destroy(&arena);
}

TEST(every_way_of_writing_it_reads_alike) {
  static const char *const texts[] = {
      "2,1,1,-1,0,0,2,1,1,0.5,-1,0,0.001,250,3",
      "2.000000, 1.000000, 1.000000,\r\n-1, 0, 0,\r\n2, 1, 1,\r\n.5, -1., 0,\r\n1e-3, 2.5E+002, "
      "+3,\r\n",
      "\xef\xbb\xbf"
      "2,1,1\n-1,0,0\n2,1,1\n\n0.5,-1,0\n0.001,250,3\n\n",
      " 2\t1\t1\r-1 0 0 ,2 1 1,\n,0.5 -1 0 0.0010000000000000000208 250 3,,"};
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
    expect_usual_field(texts[i], strlen(texts[i]));
  }
  unsigned char utf16[128] = {0xff, 0xfe};
  for (size_t i = 0; texts[0][i]; i++) {
    utf16[2 + 2 * i] = (unsigned char)texts[0][i];
  }
  expect_usual_field(utf16, 2 + 2 * strlen(texts[0]));
}

TEST(a_damaged_file_gets_its_place_and_cause) {
  static const struct {
    const char *text, *code, *says;
    int line, column;
  } cases[] = {
      {"", "bad-field", "ends before", 1, 1},
      {"2,1,1,\n0,0", "bad-field", "ends before", 2, 4},
      {"2,0,1,", "bad-field", "whole number", 1, 3},
      {"2,1.5,1,", "bad-field", "whole number", 1, 3},
      {"2;1;1;", "bad-field", "not a number", 1, 1},
      {"5000,1,1,", "limit", "4096 cells a side", 1, 1},
      {"128,128,129,", "limit", "2097152 in all", 1, 9},
      {"128,128,128,0,0,0,1,1,1,7,7,7", "bad-field", "after 1 of the 2097152", 1, 30},
      {"2,1,1,\n0,3,0,\n2,1,1,", "bad-field", "Y is not above", 3, 3},
      {"2,1,1,\n0,0,0,\n0,1,1,", "bad-field", "X is not above", 3, 1},
      {HEADER "1,2,3,\n4,5,\n", "bad-field", "after 1 of the 2 vectors", 5, 4},
      {HEADER "1,2,3,\n4,nan,6", "bad-field", "not a number", 5, 3},
      {HEADER "1,2,3,\n4,-1.#IND,6", "bad-field", "not a number", 5, 3},
      {HEADER "1,2,3,\n4,1e99,6", "limit", "1,000,000,000", 5, 3},
      {HEADER "0,5, 1,0, 0,0,\n0,5, 1,0, 0,0,", "bad-field", "a point and not a comma", 5, 1}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    add_file("f.fga", cases[i].text);
    const mote_diagnostic *found = expect(USES_FIELD, cases[i].code, cases[i].says);
    assert_string_equal(found->file, "f.fga");
    assert_int_equal(found->line, cases[i].line);
    assert_int_equal(found->column, cases[i].column);
  }
}

TEST(the_file_comes_through_the_hook_and_is_watched_even_when_missing) {
  expect(USES_FIELD, "missing-file", "f.fga");
  for (int present = 0; present < 2; present++) {
    const mote_document *document = try_load(USES_FIELD);
    size_t paths = mote_report_path_count(document->report);
    assert_string_equal(mote_report_path(document->report, paths - 1), "f.fga");
    assert_int_equal(document->effect != NULL, present);
    add_file("f.fga", HEADER "1,2,3,4,5,6");
  }
  expect("{'forces': [{'type': 'field', 'file': 'builtin:noise'}]}", "unknown-value", "built in");
}

TEST(a_field_may_be_larger_than_an_effect_but_has_a_limit) {
  size_t size = MOTE_SOURCE_LIMIT + 1;
  char *text = malloc(size);
  require(text);
  memset(text, ' ', size);
  memcpy(text, HEADER "1,2,3,4,5,6 ", sizeof HEADER + 11);
  test_write_bytes("f.fga", text, size);
  free(text);
  test_write("e.json", "{\"forces\": [{\"type\": \"field\", \"file\": \"f.fga\"}]}");
  assert_int_equal(test_run("mote check e.json").status, 0);
  test_result result = test_run("truncate -s 65M f.fga && mote check e.json 2>&1");
  assert_int_equal(result.status, 1);
  assert_contains(result.out, "limit of 64 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(every_way_of_writing_it_reads_alike),
      LOADER_TEST(a_damaged_file_gets_its_place_and_cause),
      LOADER_TEST(the_file_comes_through_the_hook_and_is_watched_even_when_missing),
      LOADER_TEST(a_field_may_be_larger_than_an_effect_but_has_a_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
