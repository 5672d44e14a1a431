#include "fixture.h"

enum { SAMPLES = 20000 };

static double radians(double degrees) { return fmod(degrees, 360) * (M_PI / 180); }

static float wide(probe_op op, float a, float b) {
  float out;
  probe_scalar.apply(op, (const float *const[3]){&a, &b, &b}, 1, &out);
  return out;
}

#define assert_relative(actual, expected, share)                                                   \
  assert_near(actual, expected, fabs(expected) * (share))

TEST(doubles_agree_with_libm) {
  uint32_t seed = 1;
  for (int i = 0; i < SAMPLES; i++) {
    double x = test_uniform(&seed, -1, 1), y = test_uniform(&seed, -1, 1);
    double angle = x * pow(10, i % 14), positive = exp(600 * y);
    assert_near(mote_sin_degrees(angle), sin(radians(angle)), 2e-15);
    assert_near(mote_cos_degrees(angle), cos(radians(angle)), 2e-15);
    assert_near(mote_atan2_degrees(y, x), atan2(y, x) * 180 / M_PI, 1e-13);
    assert_relative(mote_exp(700 * x), exp(700 * x), 1e-15);
    assert_relative(mote_expm1(x * y * y), expm1(x * y * y), 2e-15);
    assert_relative(mote_log(positive), log(positive), 1e-15);
    assert_relative(mote_log(1 + x), log(1 + x), 1e-15);
    assert_relative(mote_pow(5 + 5 * x, 9 * y), pow(5 + 5 * x, 9 * y), 1e-13);
    assert_relative(mote_pow(2 * x, i % 101 - 30), pow(2 * x, i % 101 - 30), 3e-13);
  }
}

TEST(floats_agree_with_libm) {
  uint32_t seed = 2;
  for (int i = 0; i < SAMPLES; i++) {
    float x = (float)test_uniform(&seed, -1, 1), y = (float)test_uniform(&seed, -1, 1);
    float angle = x * (float)pow(10, i % 8), power = 87.8f * x + 0.9f, positive = expf(85 * y);
    assert_near(wide(PROBE_SIN, angle, 0), sin(radians(angle)), 2e-7);
    assert_near(wide(PROBE_COS, angle, 0), cos(radians(angle)), 2e-7);
    assert_near(wide(PROBE_QUICK_SIN, angle, 0), sin(radians(angle)), 3e-7);
    assert_near(wide(PROBE_ATAN2, y, x), atan2((double)y, x) * 180 / M_PI, 3e-5);
    assert_relative(wide(PROBE_EXP, power, 0), exp((double)power), 2e-7);
    assert_relative(wide(PROBE_LOG, positive, 0), log((double)positive), 4e-7);
    assert_relative(wide(PROBE_LOG, 1 + x, 0), log((double)(1 + x)), 4e-7);
    assert_relative(wide(PROBE_POW, 5 + 5 * x, 3 * y), pow((double)(5 + 5 * x), 3 * y), 4e-6);
    assert_relative(wide(PROBE_CBRT, x * positive, 0), cbrt((double)(x * positive)),
                    isnormal(x * positive) ? 3e-7 : 1e9);
  }
}

TEST(quarter_turns_are_exact) {
  static const float sines[5] = {0, 1, 0, -1, 0};
  for (int quarter = -4000; quarter <= 4000; quarter++) {
    float angle = 90 * (float)quarter, sine = sines[quarter & 3], cosine = sines[(quarter & 3) + 1];
    assert_true(mote_sin_degrees(angle) == sine && mote_cos_degrees(angle) == cosine);
    assert_true(mote_sin_degrees(angle + 360e9) == sine);
    assert_true(wide(PROBE_SIN, angle, 0) == sine && wide(PROBE_COS, angle, 0) == cosine);
    assert_true(wide(PROBE_QUICK_SIN, angle, 0) == sine);
  }
}

TEST(edges_have_their_usual_values) {
  assert_true(mote_exp(0) == 1 && mote_exp(-1e9) == 0 && isinf(mote_exp(1e9)));
  assert_true(mote_log(1) == 0 && mote_log(0) == -INFINITY && isnan(mote_log(-1)));
  assert_true(mote_pow(0, 0) == 1 && mote_pow(0, 1.5) == 0 && mote_pow(-2, 3) == -8);
  assert_true(mote_atan2_degrees(0, 0) == 0 && mote_atan2_degrees(1, -1) == 135);
  assert_true(mote_modulo(-1e-30, 1) == 0 && mote_modulo(-1, 3) == 2 && mote_modulo(1, -3) == -2);
  assert_true(wide(PROBE_EXP, 0, 0) == 1 && wide(PROBE_EXP, -1e9f, 0) == 0);
  assert_true(isinf(wide(PROBE_EXP, 1e9f, 0)) && isnan(wide(PROBE_LOG, -1, 0)));
  assert_true(wide(PROBE_LOG, 1, 0) == 0 && wide(PROBE_LOG, 0, 0) == -INFINITY);
  assert_true(wide(PROBE_POW, 0, 0) == 1 && wide(PROBE_POW, 0, 1.5f) == 0);
  assert_true(isnan(wide(PROBE_POW, -2, 0.5f)) && wide(PROBE_POW, -1, 3) == -1);
  assert_true(wide(PROBE_ATAN2, 0, 0) == 0 && wide(PROBE_ATAN2, 1, -1) == 135);
  assert_true(wide(PROBE_CBRT, 0, 0) == 0 && fabsf(wide(PROBE_SIN, 1e30f, 0)) <= 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(doubles_agree_with_libm),
      cmocka_unit_test(floats_agree_with_libm),
      cmocka_unit_test(quarter_turns_are_exact),
      cmocka_unit_test(edges_have_their_usual_values),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
