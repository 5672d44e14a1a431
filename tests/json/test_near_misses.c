#include "document.h"

#include "json/fix.h"

#include <string.h>

typedef struct slip {
  const char *text;
  const char *place; /* line:column */
  const char *says;
  const char *fixed; /* NULL where no cure is certain */
} slip;

static const slip slips[] = {
    {"{\"a\": 1\n \"b\": 2}", "1:8", "missing comma", "{\"a\": 1,\n \"b\": 2}"},
    {"{\"a\": 1 // one\n \"b\": 2}", "1:8", "missing comma", "{\"a\": 1, // one\n \"b\": 2}"},
    {"[{} {}]", "1:4", "missing comma", "[{}, {}]"},
    {"[1 500]", "1:3", "missing comma", NULL},
    {"{\"a\": 1; \"b\": 2}", "1:8", "expected a comma", "{\"a\": 1, \"b\": 2}"},
    {"{\"a\": 1,, \"b\": 2}", "1:9", "before this comma", "{\"a\": 1, \"b\": 2}"},
    {"[1,, 2]", "1:4", "before this comma", NULL},
    {"{\"a\" 1}", "1:5", "missing colon", "{\"a\": 1}"},
    {"{\"a\" = 1}", "1:6", "expected a colon", "{\"a\" : 1}"},
    {"{\"a\": ,\n \"b\": 2}", "1:2", "has no value", NULL},
    {"{\"a\":\n \"b\": 2}", "1:2", "has no value", NULL},
    {"{\"a\": 1", "1:1", "never closed", NULL},
    {"{\n  \"a\": {\n    \"x\": 1,\n  \"b\": 2\n}\n", "2:8", "indentation", NULL},
    {"{\n  \"a\": [0, 1,\n  \"b\": 2\n}", "2:8", "never closed",
     "{\n  \"a\": [0, 1],\n  \"b\": 2\n}"},
    {"{\"a\": [1, 2}", "1:7", "never closed", NULL},
    {"{\"a\": [\"type\": 1]}", "1:8", "cannot hold a key", NULL},
    {"{\"a\": {0, 1, 0}}", "1:8", "square brackets", NULL},
    {"{\"a\": \"b\": 1}}", "1:10", "\"{\", is missing", NULL},
    {"{\"a\": 1},\n\"b\": 2}", "1:9", "\"}\" too many", NULL},
    {"{} {}", "1:4", "one object", NULL},
    {"{};", "1:3", "after the end", "{}"},
    {"\"a\": 1", "1:1", "does not start with", NULL},
    {"", "1:1", "is empty", NULL},
    {"// {}", "1:1", "only comments", NULL},
    {"{/* a", "1:2", "comment is never closed", NULL},
    {"{ # note\n}", "1:3", "with //", "{ // note\n}"},
    {"{'a': 1}", "1:2", "single quotes", "{\"a\": 1}"},
    {"{\"a\": 'x \"y\"'}", "1:7", "single quotes", "{\"a\": \"x \\\"y\\\"\"}"},
    {"{“a”: 1}", "1:2", "curly quotes", "{\"a\": 1}"},
    {"{\"a”: \"b\"}", "1:4", "curly quotes", "{\"a\": \"b\"}"},
    {"{\"a\": \"b,\n \"c\": 1}", "1:7", "no closing quote", NULL},
    {"{\"a\": \"a \"big\" fire\"}", "1:11", "written \\\"", NULL},
    {"{size: 1}", "1:2", "key needs double quotes", "{\"size\": 1}"},
    {"{\"a\": additive}", "1:7", "needs double quotes", "{\"a\": \"additive\"}"},
    {"{\"a\": #ff8800}", "1:7", "needs double quotes", "{\"a\": \"#ff8800\"}"},
    {"{\"a\": True}", "1:7", "lower case", "{\"a\": true}"},
    {"{\"a\": ture}", "1:7", "not a JSON value", NULL},
    {"{\"a\": NaN}", "1:7", "not a JSON value", NULL},
    {"{\"a\": 2 * heat}", "1:7", "\"2 * heat\"", NULL},
    {"{\"a\": (0, 1, 0)}", "1:7", "square brackets", NULL},
    {"{\"a\": 50%}", "1:7", "0.5", NULL},
    {"{\"a\": 5 s}", "1:7", "leave the unit out", NULL},
    {"{\"a\": 10 000}", "1:7", "no grouping", NULL},
    {"{\"a\": .5}", "1:7", "digit on each side", "{\"a\": 0.5}"},
    {"{\"a\": 1.}", "1:7", "end with its point", "{\"a\": 1}"},
    {"{\"a\": 01}", "1:7", "extra zero", "{\"a\": 1}"},
    {"{\"a\": +1}", "1:7", "\"+\"", "{\"a\": 1}"},
    {"{\"a\": 0.5f}", "1:7", "no \"f\"", "{\"a\": 0.5}"},
    {"{\"a\": −9.8}", "1:7", "not a minus", "{\"a\": -9.8}"},
    {"{\"a\": 1e999}", "1:7", "too large", NULL},
    {"{\"a\": 0,5, \"b\": 1}", "1:7", "[decimal-comma]", "{\"a\": 0.5, \"b\": 1}"},
    {"{\"a\": 1,500}", "1:7", "1500 for thousands, or 1.500", NULL},
    {"{\"a\": 0,1,0}", "1:7", "square brackets", NULL},
    {"[0,05, 1]", "1:2", "[decimal-comma]", "[0.05, 1]"},
    {"[0, -9,8, 0]", "1:5", "-9,8 is read as two numbers", NULL},
    {"{\"a\":\xc2\xa0 1}", "1:6", "U+00A0", "{\"a\":  1}"},
    {"[\"art\\new\\smoke.png\"]", "1:10", "[backslash]", "[\"art/new/smoke.png\"]"},
    {"[\"\\q\"]", "1:3", "no escape", NULL},
    {"[\"a\tb\"]", "1:4", "raw tab", NULL},
    {"[\"a\\u0000b\"]", "1:4", "\\u0000", NULL},
    {"[\"\\ud83d\"]", "1:3", "surrogate", NULL},
    {"[\"fum\xe9\x65\"]", "1:6", "save it as UTF-8", NULL},
    {"[\"\xee\xe3\xee\xed\xfc\"]", "1:3", "save it as UTF-8", NULL},
    {"[\"é\xff\"]", "1:4", "not UTF-8", NULL},
    {"{\"a\": 1, \"a\": 2}", "1:10", "[duplicate-key]", NULL},
    {"{\n<<<<<<< a\n\"a\": 1\n=======\n\"a\": 2\n>>>>>>> b\n}", "2:1", "[merge-conflict]", NULL},
    {"<?xml version=\"1.0\"?>", "1:1", "mote import", NULL},
    {"```json\n{}\n```", "1:1", "code fence", NULL},
    {"Flame\n- Delay -\nactive: false", "1:1", "mote import", NULL},
    {"version https://git-lfs.example/spec/v1", "1:1", "git lfs pull", NULL}};

static size_t fix(const parsed *result, mote_text *out) {
  const mote_entry *entries[16];
  size_t count = mote_report_count(result->report);
  require(count <= MOTE_COUNT_OF(entries));
  for (size_t i = 0; i < count; i++) {
    entries[i] = mote_report_entry(result->report, i);
  }
  return mote_json_fix(result->json.source, entries, count, out);
}

TEST(each_slip_gets_one_message_with_its_place_cause_and_cure) {
  for (size_t i = 0; i < MOTE_COUNT_OF(slips); i++) {
    const parsed *result = parse(slips[i].text);
    const mote_diagnostic *first = mote_report_diagnostic(result->report, 0);
    if (mote_report_count(result->report) != 1) {
      fail_msg("%s gave %zu messages", slips[i].text, mote_report_count(result->report));
    }
    assert_contains(first->text, test_format("a.json:%s: ", slips[i].place));
    assert_contains(first->text, slips[i].says);
    assert_string_not_equal(first->help, "");
    assert_int_equal(result->json.valid, first->severity == MOTE_SEVERITY_WARNING);
    mote_text fixed = {0};
    fix(result, &fixed);
    assert_string_equal(mote_text_string(&fixed), slips[i].fixed ? slips[i].fixed : "");
    mote_text_destroy(&fixed);
  }
}

TEST(ordinary_spacing_and_quotes_raise_nothing) {
  static const char *const texts[] = {"[0,1,0]",        "[0, 1,0]",  "[0,1, 0.5]",
                                      "[[0,1], [1,5]]", "[0,-1, 2]", "[\"“a”, it's\"]",
                                      "[\"a”\", \"b\"]"};
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
    assert_int_equal(mote_report_count(parse(texts[i])->report), 0);
  }
}

TEST(one_run_reports_every_slip_and_keeps_what_was_meant) {
  const parsed *result = parse("{\n size: .5\n 'rate': 0,5,\n \"bad\": 5s,\n \"v\": [0 1, 0]\n}");
  assert_int_equal(mote_report_count(result->report), 7);
  cJSON *meant = reference_tree("{\"size\": 0.5, \"rate\": 0.5, \"v\": [0, 1, 0]}");
  assert_same_tree(result->json.root, meant, "");
  cJSON_Delete(meant);
  assert_string_equal(mote_report_diagnostic(result->report, 5)->pointer, "/bad");
}

TEST(text_that_cannot_be_decoded_is_never_rewritten) {
  mote_text fixed = {0};
  assert_int_equal(fix(parse("{a: \"\xee\xe3\xee\xed\xfc\"}"), &fixed), 0);
  assert_int_equal(fix(parse("{a: \"é\xff\"}"), &fixed), 0);
  assert_null(fixed.data);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_slip_gets_one_message_with_its_place_cause_and_cure),
      cmocka_unit_test(ordinary_spacing_and_quotes_raise_nothing),
      cmocka_unit_test(one_run_reports_every_slip_and_keeps_what_was_meant),
      cmocka_unit_test(text_that_cannot_be_decoded_is_never_rewritten)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
