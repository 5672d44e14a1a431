#include "document.h"

#include "json/format.h"

#include <string.h>

static void assert_formats(const char *text, const char *expected) {
  mote_text out = {0};
  assert_true(mote_json_format_text(text, strlen(text), &out));
  assert_string_equal(out.data, expected);
  mote_text_destroy(&out);
}

TEST(the_layout_is_the_documented_one) {
  assert_formats("\n// Fire\n\n\n{\n\n\"size\":[1.50,\n2E0,],   // m  \n\n\n"
                 "/* fade */\n\"alpha_over_life\":[[0,0],\n[1,1]],\"shape\":{\"type\":\"disc\"},"
                 "\"bursts\":[{\"count\":1}],\"forces\":[{\"a\":1},{}],"
                 "\"emitters\":{\"a\":{\"v\":[0,/* up */1]},\n// \"b\": {}\n},}",
                 "// Fire\n\n{\n"
                 "  \"size\": [1.50, 2E0], // m\n\n"
                 "  /* fade */\n"
                 "  \"alpha_over_life\": [[0, 0], [1, 1]],\n"
                 "  \"shape\": { \"type\": \"disc\" },\n"
                 "  \"bursts\": [{ \"count\": 1 }],\n"
                 "  \"forces\": [\n    { \"a\": 1 },\n    {}\n  ],\n"
                 "  \"emitters\": {\n    \"a\": { \"v\": [0, /* up */ 1] }\n    // \"b\": {}\n  }\n"
                 "}\n");
  assert_formats(" { } ", "{}\n");
  assert_formats("{\"a\":1}\r\n", "{\r\n  \"a\": 1\r\n}\r\n");
}

TEST(a_long_curve_breaks_between_its_keys) {
  mote_text text = {0}, expected = {0};
  for (int i = 0; i < 12; i++) {
    mote_text_printf(&text, "%s[0.%d,\n1.25]", i ? "," : "[", i);
    mote_text_printf(&expected, "%s\n  [0.%d, 1.25]", i ? "," : "[", i);
  }
  mote_text_add(&text, "]");
  mote_text_add(&expected, "\n]\n");
  assert_formats(text.data, expected.data);
  mote_text_destroy(&text);
  mote_text_destroy(&expected);
}

TEST(formatting_is_idempotent_and_keeps_values_and_comments_in_order) {
  for (uint32_t seed = 3, round = 0; round < 3000; round++) {
    mote_text text = {0}, once = {0};
    int comments = random_document(&seed, &text);
    require(mote_json_format_text(text.data, text.length, &once));
    assert_formats(once.data, once.data);
    cJSON *before = reference_tree(text.data), *after = reference_tree(once.data);
    assert_same_tree(before, after, once.data);
    const char *at = once.data;
    for (int i = 0; i < comments; i++) {
      at = strstr(at, test_format("#%d#", i));
      require(at);
    }
    cJSON_Delete(before);
    cJSON_Delete(after);
    mote_text_destroy(&text);
    mote_text_destroy(&once);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_layout_is_the_documented_one),
      cmocka_unit_test(a_long_curve_breaks_between_its_keys),
      cmocka_unit_test(formatting_is_idempotent_and_keeps_values_and_comments_in_order)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
