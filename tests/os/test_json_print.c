#include "os/json_print.h"

#include "support/test.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

static void expect_printed(cJSON *root, const char *expected) {
  mote_text text = {0};
  mote_json_print(root, MOTE_JSON_ONE_LINE, &text);
  assert_string_equal(text.data, expected);
  mote_text_destroy(&text);
}

static void expect_exact_numbers(void) {
  cJSON *list = mote_put_list(NULL, NULL);
  mote_put_count(list, NULL, UINT64_MAX);
  mote_put_int(list, NULL, -7);
  mote_put_number(list, NULL, mote_number_float(0.1F));
  mote_put_number(list, NULL, mote_number_double(0.1 + 0.2));
  mote_put_number(list, NULL, mote_number_double(NAN));
  mote_put_number(list, NULL, mote_number_float(-INFINITY));
  expect_printed(list, "[18446744073709551615,-7,0.1,0.30000000000000004,null,null]");
}

TEST(numbers_are_exact_and_short) { expect_exact_numbers(); }

TEST(numbers_ignore_a_decimal_comma_locale) {
  test_write("source",
             "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  test_run("localedef -c -f ISO-8859-1 -i ./source ./comma");
  setenv("LOCPATH", test_path(""), 1);
  if (!setlocale(LC_NUMERIC, "comma")) {
    skip();
  }
  expect_exact_numbers();
  setlocale(LC_ALL, "C");
}

TEST(any_bytes_give_valid_and_harmless_text) {
  cJSON *object = mote_put_object(NULL, NULL);
  mote_put_text(object, "caf\xe9", "\"\\\n\x1b\x7f \xc2\x9b \xe2\x80\xa8 é \xed\xa0");
  expect_printed(object, "{\"caf\xef\xbf\xbd\":\"\\\"\\\\\\n\\u001b\\u007f \\u009b \\u2028 é "
                         "\xef\xbf\xbd\xef\xbf\xbd\"}");
}

TEST(a_stream_keeps_its_items_in_order_whenever_it_begins) {
  mote_json_stream stream = {.file = fopen(test_path("stream.json"), "wb")};
  require(stream.file);
  mote_json_stream_add(&stream, mote_put_int(NULL, NULL, 1));
  cJSON *root = mote_put_object(NULL, NULL);
  mote_put_text(root, "a", "[]");
  mote_put_list(mote_put_object(mote_put_list(root, "b"), NULL), "c");
  mote_json_stream_begin(&stream, root);
  mote_json_stream_add(&stream, mote_put_int(NULL, NULL, 2));
  assert_int_equal(stream.waiting.length, 0);
  mote_json_stream_end(&stream);
  fclose(stream.file);
  char *text = test_read(test_path("stream.json"), NULL);
  assert_string_equal(text, "{\"a\":\"[]\",\"b\":[{\"c\":[\n  1,\n  2\n]}]}\n");
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_are_exact_and_short),
      cmocka_unit_test(numbers_ignore_a_decimal_comma_locale),
      cmocka_unit_test(any_bytes_give_valid_and_harmless_text),
      cmocka_unit_test(a_stream_keeps_its_items_in_order_whenever_it_begins)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
