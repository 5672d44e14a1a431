#include "base/number.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double parse(const char *text, size_t expected_length) {
  double value;
  assert_int_equal(mote_number_parse(text, strlen(text), &value), expected_length);
  return value;
}

TEST(parsing_stops_where_the_number_does) {
  assert_true(parse("-1.5e2x", 6) == -150);
  assert_true(parse("+.5", 3) == 0.5);
  assert_true(parse("2.e", 2) == 2);
  assert_true(parse("0x10", 1) == 0);
  assert_true(isinf(parse("1e99999999999999999999", 22)));
  assert_true(parse("0e999", 5) == 0);
  parse("-.", 0);
  parse("nan", 0);
  parse("", 0);
}

TEST(a_far_digit_breaks_a_tie) {
  assert_true(parse("9007199254740993", 16) == 9007199254740992.0);
  const char *above = test_format("9007199254740993.%01000d", 1);
  assert_true(parse(above, strlen(above)) == 9007199254740994.0);
}

TEST(random_numbers_agree_with_the_c_library_and_round_trip) {
  uint32_t seed = 1;
  for (int i = 0; i < 20000; i++) {
    double value = test_uniform(&seed, -1, 1) * pow(10, test_uniform(&seed, -30, 30));
    const char *text = test_format("%.*g", 1 + i % 20, value);
    assert_true(parse(text, strlen(text)) == strtod(text, NULL));
    assert_true(strtod(mote_number_double(value).text, NULL) == value);
    assert_true(strtof(mote_number_float((float)value).text, NULL) == (float)value);
  }
}

TEST(printing_is_short) {
  assert_string_equal(mote_number_float(0.1f).text, "0.1");
  assert_string_equal(mote_number_double(0.1 + 0.2).text, "0.30000000000000004");
  assert_string_equal(mote_number_double(-32000000).text, "-32000000");
  assert_string_equal(mote_number_double(0.0001).text, "0.0001");
  assert_string_equal(mote_number_double(-1.5e-30).text, "-1.5e-30");
  assert_string_equal(mote_number_double(-0.0).text, "0");
  assert_string_equal(mote_number_rounded(12345, 3).text, "12300");
  assert_string_equal(mote_number_rounded(9.996, 3).text, "10");
  assert_string_equal(mote_number_double(-INFINITY).text, "-inf");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parsing_stops_where_the_number_does),
      cmocka_unit_test(a_far_digit_breaks_a_tie),
      cmocka_unit_test(random_numbers_agree_with_the_c_library_and_round_trip),
      cmocka_unit_test(printing_is_short)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
