#include "base/report.h"
#include "support/test.h"

#include <string.h>

static mote_span span_of(mote_arena *arena, const char *path, const char *text, const char *part) {
  size_t start = (size_t)(strstr(text, part) - text);
  return (mote_span){mote_source_create(arena, path, text, strlen(text)), start,
                     start + strlen(part)};
}

TEST(a_diagnostic_has_the_promised_layout_and_outlives_its_source) {
  mote_arena arena = {0};
  mote_report *report = mote_report_create(NULL);
  mote_span span =
      span_of(&arena, "hit.json", "{\r\n\t\"é火\": 1, \"lifetme\": 2\r\n}", "\"lifetme\"");
  mote_entry *entry = mote_report_add(report, MOTE_CODE_SYNTAX, span, "unknown key");
  mote_entry_note(entry, span_of(&arena, "b.json", "\n x", "x"), "extended here");
  mote_entry_help(entry, "the closest key is \"%s\"", "lifetime");
  mote_arena_destroy(&arena);
  assert_string_equal(mote_report_diagnostic(report, 0)->text,
                      "hit.json:2:11: error: unknown key [syntax]\n"
                      "    2 |     \"é火\": 1, \"lifetme\": 2\n"
                      "      |               ^~~~~~~~~\n"
                      "      = help: the closest key is \"lifetime\"\n"
                      "      = note: b.json:2:2: extended here\n");
  assert_null(mote_report_diagnostic(report, 1));
  mote_report_destroy(report);
}

TEST(a_users_text_cannot_drive_or_flood_the_terminal) {
  mote_arena arena = {0};
  mote_report *report = mote_report_create(NULL);
  const char *line = test_format("%05000d\033[2J%05000d", 0, 0);
  mote_report_add(report, MOTE_CODE_SYNTAX, span_of(&arena, "a\nb\xff", line, "[2J"), "%s\033",
                  line);
  const mote_diagnostic *diagnostic = mote_report_diagnostic(report, 0);
  assert_contains(diagnostic->text, "a\\nb\\xff:1:5002:");
  assert_contains(diagnostic->text, "\\x1b[2J");
  assert_null(strchr(diagnostic->text, '\033'));
  assert_true(strlen(diagnostic->text) < 800);
  mote_report_destroy(report);
  mote_arena_destroy(&arena);
}

TEST(repeats_are_dropped_and_warnings_never_crowd_out_errors) {
  mote_report *report = mote_report_create(NULL);
  assert_non_null(mote_report_add_file(report, MOTE_CODE_DOUBTFUL_COMMA, "a", "0"));
  for (int i = 0; i < 500; i++) {
    mote_report_add_file(report, MOTE_CODE_DOUBTFUL_COMMA, "a", "%d", i);
    mote_report_add_path(report, i % 2 ? "a" : "b");
  }
  assert_non_null(mote_report_add_file(report, MOTE_CODE_SYNTAX, "a", "late"));
  mote_report_sort(report);
  assert_int_equal(mote_report_count(report), MOTE_REPORT_LIMIT + 2);
  assert_string_equal(mote_report_diagnostic(report, 1)->message, "1");
  assert_string_equal(mote_report_diagnostic(report, MOTE_REPORT_LIMIT + 1)->code,
                      "too-many-problems");
  assert_int_equal(mote_report_path_count(report), 2);
  mote_report_destroy(report);
}

TEST(places_agree_with_counting_from_the_start) {
  static const char *const pieces[] = {"a", "é", "🔥", "\n", "\r\n", "\r."};
  mote_text text = {0};
  mote_place expected[3000];
  size_t offsets[MOTE_COUNT_OF(expected)];
  mote_place place = {1, 1, 0};
  uint32_t seed = 1;
  for (size_t i = 0; i < MOTE_COUNT_OF(expected); i++) {
    expected[i] = place;
    offsets[i] = text.length;
    uint32_t pick = test_random(&seed, 6);
    mote_text_add(&text, pieces[pick]);
    place.line += pick >= 3;
    place.column = pick < 3 ? place.column + 1 : pick == 5 ? 2 : 1;
  }
  mote_arena arena = {0};
  const mote_source *source = mote_source_create(&arena, "", text.data, text.length);
  for (size_t i = 0; i < MOTE_COUNT_OF(expected); i++) {
    assert_int_equal(mote_source_place(source, offsets[i]).line, expected[i].line);
    assert_int_equal(mote_source_place(source, offsets[i]).column, expected[i].column);
  }
  mote_arena_destroy(&arena);
  mote_text_destroy(&text);
}

TEST(suggestions_are_close_or_absent) {
  static const char *const keys[] = {"lifetime", "max_particles", "size", "spin"};
  assert_string_equal(mote_closest_word("lifetme", keys, 4), "lifetime");
  assert_string_equal(mote_closest_word("MaxParticles", keys, 4), "max_particles");
  assert_string_equal(mote_closest_word("szie", keys, 4), "size");
  assert_null(mote_closest_word("author", keys, 4));
  assert_null(mote_closest_word("", keys, 4));
}

TEST(code_names_are_unique_and_explained) {
  for (int i = 0; i < MOTE_CODE_COUNT; i++) {
    mote_code found;
    require(mote_code_find(mote_code_describe((mote_code)i)->name, &found));
    assert_int_equal(found, i);
    assert_true(mote_ends_with(mote_code_describe(found)->manual, "."));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_diagnostic_has_the_promised_layout_and_outlives_its_source),
      cmocka_unit_test(a_users_text_cannot_drive_or_flood_the_terminal),
      cmocka_unit_test(repeats_are_dropped_and_warnings_never_crowd_out_errors),
      cmocka_unit_test(places_agree_with_counting_from_the_start),
      cmocka_unit_test(suggestions_are_close_or_absent),
      cmocka_unit_test(code_names_are_unique_and_explained)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
