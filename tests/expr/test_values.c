#include "fixture.h"

#include "effect/expr/program.h"

TEST(nan_becomes_zero_and_then_the_result_is_clamped) {
  fixture *f = fixture_start();
  mote_value value = fixture_compile_node(f, fixture_parse(f, "sqrt(x)"), -1, 1.1);
  mote_value raised = fixture_compile_node(f, fixture_parse(f, "log(-heat)"), 0.5, 1);
  fixture_run(f, &value, MOTE_BLOCK_SIZE);
  for (int i = 0; i < MOTE_BLOCK_SIZE; i++) {
    assert_near(f->out[i], fmin(sqrt(fmax(f->input[MOTE_INPUT_X][i], 0)), 1.1), 2e-7);
    assert_true(f->out[i] <= 1.1);
  }
  assert_true(mote_value_uniform(&raised, &f->uniforms) == 0.5);
}

TEST(a_range_is_one_salted_draw_whatever_its_ends) {
  static const float heats[] = {0, 0.5f, -1, 30};
  fixture *f = fixture_start();
  mote_value value = fixture_compile_node(f, fixture_parse(f, "rand(2 - heat, 2 + heat)"), 0, 9);
  assert_true(value.program->is_range);
  for (size_t k = 0; k < MOTE_COUNT_OF(heats); k++) {
    f->params[0] = heats[k];
    fixture_run(f, &value, 101);
    for (int i = 0; i < 101; i++) {
      double draw = mote_random(f->seed[i], mote_hash_mix(FIXTURE_SALT, 0));
      assert_near(f->out[i], fmin(fmax(2 + heats[k] * (2 * draw - 1), 0), 9), 1e-5);
    }
  }
}

static double plain_curve(const double *times, const double *values, int count, mote_ease ease,
                          double x) {
  int i = 0;
  while (i + 1 < count && x >= times[i + 1]) {
    i++;
  }
  if (i + 1 == count || x < times[0] || ease == MOTE_EASE_STEP) {
    return values[i];
  }
  double t = (x - times[i]) / (times[i + 1] - times[i]);
  return values[i] +
         (values[i + 1] - values[i]) * (ease == MOTE_EASE_SMOOTH ? t * t * (3 - 2 * t) : t);
}

/* The keys are constants, read a param, or differ by particle, as `extra` does. It must be 0. */
static void check_curve(uint32_t *seed, int count, mote_ease ease, const char *extra) {
  fixture *f = fixture_start();
  mote_expr_builder *builder = &f->builder;
  const mote_expr *zero = fixture_parse(f, extra);
  double times[MOTE_EXPR_MAX_KEYS], values[MOTE_EXPR_MAX_KEYS];
  mote_expr_key keys[MOTE_EXPR_MAX_KEYS];
  double time = 0.125 * test_random(seed, 3) - 0.125, unit = count > 16 ? 1.0 / 512 : 1.0 / 8;
  for (int i = 0; i < count; i++) {
    times[i] = time;
    values[i] = test_uniform(seed, -2, 2);
    time += unit * test_random(seed, 5);
    keys[i].time = mote_expr_add(builder, mote_expr_constant(builder, times[i]), zero);
    keys[i].value = mote_expr_add(builder, mote_expr_constant(builder, values[i]), zero);
  }
  mote_value value = fixture_compile_node(
      f, mote_expr_curve(builder, fixture_parse(f, "life"), keys, count, ease), -2, 2);
  mote_value shared = fixture_compile_node(
      f, mote_expr_curve(builder, fixture_parse(f, "progress"), keys, count, ease), -2, 2);
  fixture_run(f, &value, 64);
  for (int i = 0; i < 64; i++) {
    f->uniforms.progress = f->input[MOTE_INPUT_LIFE][i];
    double expected = plain_curve(times, values, count, ease, f->uniforms.progress);
    assert_near(f->out[i], expected, 1e-5);
    if (!mote_value_varies(&shared)) {
      assert_near(mote_value_uniform(&shared, &f->uniforms), expected, 1e-12);
    }
  }
}

TEST(curves_of_every_size_and_ease_join_their_keys) {
  static const int counts[] = {1, 2, 2, 3, 3, 4, 5, 9, 17, 33, 256};
  static const char *const extras[] = {"0", "0", "heat - 0.75", "floor(rand())"};
  uint32_t seed = 1;
  for (int i = 0; i < 11 * 3 * 4 * 4; i++) {
    check_curve(&seed, counts[i % 11], (mote_ease)(i % 3), extras[i % 4]);
  }
}

TEST(a_short_curve_of_life_is_a_few_lines_and_fades_right_out) {
  fixture *f = fixture_start();
  mote_value value = fixture_compile(f, "curve(life, 0, 0, 0.1, 1, 0.7, 1, 1, 0)", false);
  require(value.program->lines);
  fixture_run(f, &value, 3);
  assert_true(f->out[0] == 0 && f->out[1] == 0 && f->out[2] == 1);
  value = fixture_compile(f, "curve(life, 0, heat, 0.5, target.y, 1, 0)", false);
  assert_int_equal(value.program->slot_key_count, 3);
  fixture_run(f, &value, 3);
  assert_true(f->out[0] == 0.75f && f->out[1] == 0 && f->out[2] == 2);
}

TEST(a_time_out_of_order_counts_as_the_one_before) {
  fixture *f = fixture_start();
  assert_true(fixture_compile(f, "curve(3, 0, 0, 2, 9, 1, 4, 4, 8)", false).constant == 6);
  mote_value value = fixture_compile(f, "curve(3, 0, 0, 2, 9, heat, 4, 4, 8)", false);
  assert_true(mote_value_uniform(&value, &f->uniforms) == 6);
}

TEST(shared_work_is_done_once_and_uniform_work_is_hoisted) {
  fixture *f = fixture_start();
  mote_value value = fixture_compile(f, "sin(x) * sin(x) * (exp(heat) + 2 * 3)", false);
  assert_int_equal(value.program->varying_count, 3);
  assert_int_equal(value.program->uniform_count, 4);
  assert_int_equal(value.reads, MOTE_READS(MOTE_INPUT_X) | MOTE_READS(MOTE_INPUT_PARAMS));
}

TEST(a_program_may_need_more_registers_than_there_are_columns) {
  fixture *f = fixture_start();
  f->bound = fixture_parse(f, "0");
  for (int i = 1; i <= 300; i++) {
    f->bound = fixture_parse(f, test_format("(index + %d) + bound", i));
  }
  mote_value value = fixture_compile(f, "bound", false);
  assert_true(value.program->chunk < 32);
  fixture_run(f, &value, 509);
  for (int i = 0; i < 509; i++) {
    assert_near(f->out[i], 300 * i + 45150, 0);
  }
}

TEST(bounds_are_tight_for_ranges_and_curves) {
  static const struct {
    const char *text;
    double low, high;
  } cases[] = {{"rand(2 - heat, 2 + heat)", 1.25, 2.75},
               {"heat * 4", 3, 3},
               {"curve(age, 0, 1, 1, 5, 2, -1)", -1, 5},
               {"3 + sin(time)", 2, 4},
               {"1 + 2 * life", 1, 3},
               {"1 + index / 10", 1, INFINITY},
               {"heat > 0 ? rand(1, 2) : 9", 1, 2},
               {"clamp(phase, 1, 2)", 1, 2}};
  fixture *f = fixture_start();
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    mote_value value = fixture_compile(f, cases[i].text, true);
    double low, high;
    mote_value_bounds(&value, f->params, &low, &high);
    if (low != cases[i].low || high != cases[i].high) {
      fail_msg("%s: %.9g to %.9g", cases[i].text, low, high);
    }
  }
}

TEST(at_birth_time_is_the_exact_birth) {
  fixture *f = fixture_start();
  mote_value value = fixture_compile(f, "time * time", true);
  fixture_run(f, &value, 50);
  for (int i = 0; i < 50; i++) {
    assert_near(f->out[i], pow(2.5 + f->input[MOTE_INPUT_BIRTH_OFFSET][i], 2), 2e-6);
  }
}

/* Compares with the same text run wholly in double, `heat` standing for the particle's `phase`. */
static void check_after_a_month(const char *format, bool at_birth, double period) {
  const double month = 30 * 86400 + 1.0 / 3;
  fixture *f = fixture_start();
  f->bound = fixture_parse(f, "phase");
  mote_value value = fixture_compile(f, format, at_birth);
  f->bound = fixture_parse(f, "heat");
  mote_value exact = fixture_compile(f, format, false);
  f->uniforms.time = month;
  fixture_run(f, &value, 100);
  for (int i = 0; i < 100; i++) {
    f->params[0] = f->phase[i];
    f->uniforms.time = month + (at_birth ? f->input[MOTE_INPUT_BIRTH_OFFSET][i] : 0);
    double error = remainder(f->out[i] - mote_value_uniform(&exact, &f->uniforms), period);
    test_near(error, 0, 1e-3, format, __FILE__, __LINE__);
  }
}

TEST(waves_and_noise_keep_their_precision_after_a_month) {
  for (int at_birth = 0; at_birth < 2; at_birth++) {
    check_after_a_month("sin(time * 720)", at_birth, 100);
    check_after_a_month("sin(360 * time + bound)", at_birth, 100);
    check_after_a_month("cos(-(bound - time / 0.7) * 90)", at_birth, 100);
    check_after_a_month("sin(time * bound * 4 + 30 * sin(time * 50 + bound))", at_birth, 100);
    check_after_a_month("fract(3 * (time + bound))", at_birth, 1);
    check_after_a_month("(time * 7 + bound) % target.z", at_birth, 3);
    check_after_a_month("noise(bound, time * 2.3, bound - time)", at_birth, 100);
  }
}

TEST(whole_powers_are_whole) {
  fixture *f = fixture_start();
  mote_value value = fixture_compile(f, "3 ^ index", false);
  fixture_run(f, &value, 11);
  for (int i = 0; i < 11; i++) {
    assert_near(f->out[i], pow(3, i), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nan_becomes_zero_and_then_the_result_is_clamped),
      cmocka_unit_test(a_range_is_one_salted_draw_whatever_its_ends),
      cmocka_unit_test(curves_of_every_size_and_ease_join_their_keys),
      cmocka_unit_test(a_short_curve_of_life_is_a_few_lines_and_fades_right_out),
      cmocka_unit_test(a_time_out_of_order_counts_as_the_one_before),
      cmocka_unit_test(shared_work_is_done_once_and_uniform_work_is_hoisted),
      cmocka_unit_test(a_program_may_need_more_registers_than_there_are_columns),
      cmocka_unit_test(bounds_are_tight_for_ranges_and_curves),
      cmocka_unit_test(at_birth_time_is_the_exact_birth),
      cmocka_unit_test(waves_and_noise_keep_their_precision_after_a_month),
      cmocka_unit_test(whole_powers_are_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
