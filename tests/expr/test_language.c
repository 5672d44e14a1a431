#include "fixture.h"

#include "base/text.h"

TEST(expressions_have_their_known_values) {
  static const struct {
    const char *text;
    double value;
  } cases[] = {{"-2^2", -4},
               {"2^3^2", 512},
               {"2^-1", 0.5},
               {"-7 % 3", 2},
               {"7 % -3", -2},
               {"10 - 3 - 2", 5},
               {"12 / 3 / 2", 2},
               {"1 + 2 * 3 < 8", 1},
               {"0 ? 1 : 0 ? 2 : 3", 3},
               {"1 || 0 && 0", 1},
               {"-1 && 0.5", 1},
               {"!3 + !0", 1},
               {"1 < 2 == 2 < 3", 1},
               {" .5e1 +\n+1.", 6},
               {"pi", M_PI},
               {"sin(30) + cos(180)", -0.5},
               {"tan(45)", 1},
               {"atan2(1, 0)", 90},
               {"min(3, 1, 2) + max(4, 9, 5)", 10},
               {"clamp(7, 0, 2)", 2},
               {"mix(2, 4, 1.5)", 5},
               {"step(1, 1) + step(2, 1)", 1},
               {"smoothstep(0, 4, 1)", 0.15625},
               {"smoothstep(4, 0, 3)", 0.15625},
               {"smoothstep(1, 1, 1)", 1},
               {"fract(-0.25)", 0.75},
               {"floor(-0.5) + ceil(1.2) + round(2.5) + sign(-9)", 3},
               {"log(exp(2)) * sqrt(9)", 6},
               {"curve(3, 0, 0, 2, 10, 4, 0)", 5},
               {"curve(-1, 0, 7, 1, 8)", 7},
               {"0 / 0", 0},
               {"sqrt(-1)", 0},
               {"heat * target.z + tint.g", 2.5},
               {"time + progress", 2.75},
               {"loop_index + loop_rand", 3.625}};
  fixture *f = fixture_start();
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    mote_value value = fixture_compile(f, cases[i].text, false);
    test_near(mote_value_uniform(&value, &f->uniforms), cases[i].value, 1e-14, cases[i].text,
              __FILE__, __LINE__);
    assert_near(fixture_run(f, &value, 11)[10], cases[i].value, 1e-6);
  }
}

TEST(mistakes_are_placed_and_explained) {
  static const struct {
    const char *text;
    size_t offset, length;
    const char *message, *help;
  } cases[] = {{"", 0, 0, "empty", ""},
               {"2 * haet", 4, 4, "unknown name `haet`", "`heat`"},
               {"tiem", 0, 4, "unknown name", "`time`"},
               {"1 + age", 4, 3, "`age` is not known at birth", "_over_life"},
               {"smothstep(0, 1, 2)", 0, 9, "unknown function", "`smoothstep`"},
               {"lerp(0, 1, 2)", 0, 4, "unknown function", "`mix`"},
               {"1 + mix(1, 2)", 4, 3, "2 arguments", "mix(a, b, t)"},
               {"rand(1)", 0, 4, "1 argument", "rand(low, high)"},
               {"curve(1, 2, 3, 4)", 0, 5, "4 arguments", "x0, y0"},
               {"sin", 0, 3, "is a function", "sin(degrees)"},
               {"2 * (1 + (3)", 4, 1, "never closed", ""},
               {"1)", 1, 1, "closes nothing", ""},
               {"1 +", 2, 1, "after `+`", ""},
               {"1 ? 2", 4, 1, "expected `:`", ""},
               {"2 heat", 2, 4, "an operator", "`*`"},
               {"heat = 1", 5, 1, "`=`", "`==`"},
               {"2 ** 3", 2, 2, "`**`", "`^`"},
               {"1,5", 1, 1, "`,`", "point"},
               {"0 < heat < 1", 9, 1, "chained", "&&"},
               {"2 \xc3\x97 3", 2, 2, "`\xc3\x97`", ""},
               {"\x1b", 0, 1, "0x1b", ""},
               {"1e999", 0, 5, "too large", ""},
               {"target * 2", 0, 6, "is a vector", "`target.x`"},
               {"tint.x", 5, 1, "no part `x`", "`tint.r`"},
               {"heat.x", 5, 1, "no parts", ""}};
  fixture *f = fixture_start();
  f->scope.allowed = MOTE_ALLOW_BIRTH;
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_null(fixture_parse(f, cases[i].text));
    assert_contains(f->error.message, cases[i].message);
    assert_contains(f->error.help, cases[i].help);
    assert_int_equal(f->error.offset, cases[i].offset);
    assert_int_equal(f->error.length, cases[i].length);
  }
}

TEST(a_shared_key_cannot_read_a_particle_even_through_a_binding) {
  fixture *f = fixture_start();
  f->bound = fixture_parse(f, "index * 2");
  f->scope.allowed = MOTE_ALLOW_STEP;
  static const char *const texts[] = {"rand()", "phase", "0 ? index : 1", "bound"};
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
    assert_null(fixture_parse(f, texts[i]));
    assert_int_equal(f->error.fault, MOTE_EXPR_NOT_ALLOWED);
    assert_contains(f->error.message, "belongs to one particle");
  }
}

static bool resolve_to_seven(void *user, const char *name, mote_expr_symbol *symbol) {
  (void)name;
  *symbol = (mote_expr_symbol){{mote_expr_constant(&((fixture *)user)->builder, 7)}, 1, NULL};
  return true;
}

TEST(users_names_shadow_built_in_ones_but_calls_still_work) {
  fixture *f = fixture_start();
  f->scope.resolve = resolve_to_seven;
  mote_value value = fixture_compile(f, "time + pi + speed + step * step(0, 1)", false);
  assert_true(mote_value_is(&value, 28));
}

TEST(each_rand_written_is_its_own_draw) {
  fixture *f = fixture_start();
  mote_value value = fixture_compile(f, "rand() - rand()", false);
  fixture_run(f, &value, MOTE_BLOCK_SIZE);
  double square = 0;
  for (int i = 0; i < MOTE_BLOCK_SIZE; i++) {
    square += f->out[i] * f->out[i] / MOTE_BLOCK_SIZE;
  }
  assert_near(square, 1.0 / 6, 0.03);
}

static const mote_expr *parse_repeated(fixture *f, const char *before, int times,
                                       const char *after) {
  mote_text text = {0};
  for (int i = 0; i < 2 * times + 1; i++) {
    mote_text_add(&text, i < times ? before : i == times ? "x" : after);
  }
  const mote_expr *node = fixture_parse(f, mote_text_string(&text));
  mote_text_destroy(&text);
  return node;
}

TEST(length_and_depth_are_limited) {
  fixture *f = fixture_start();
  assert_non_null(parse_repeated(f, " ", 4095, ""));
  assert_null(parse_repeated(f, " ", 4096, ""));
  assert_contains(f->error.message, "4,096");
  static const char *const nests[][2] = {
      {"(", ")"}, {"-", ""}, {"x^", ""}, {"abs(", ")"}, {"x?1:", ""}};
  for (size_t i = 0; i < MOTE_COUNT_OF(nests); i++) {
    assert_non_null(parse_repeated(f, nests[i][0], 200, nests[i][1]));
    assert_null(parse_repeated(f, nests[i][0], 201, nests[i][1]));
    assert_int_equal(f->error.fault, MOTE_EXPR_LIMIT);
  }
}

TEST(bindings_that_double_at_each_level_cost_little) {
  fixture *f = fixture_start();
  f->bound = fixture_parse(f, "time + x");
  for (int level = 0; level < 200; level++) {
    f->bound = fixture_parse(f, "(bound + bound) / 2");
  }
  mote_value value = fixture_compile(f, "sin(bound)", false);
  assert_near(fixture_run(f, &value, 1)[0], sin((2.5 + f->input[MOTE_INPUT_X][0]) * M_PI / 180),
              1e-5);
  while (f->bound) {
    f->bound = fixture_parse(f, "bound * x");
  }
  assert_contains(f->error.message, "too complex");
}

TEST(a_program_too_large_is_refused) {
  fixture *f = fixture_start();
  const mote_expr *sum = fixture_parse(f, "x");
  for (uint32_t i = 0; i < 900; i++) {
    const mote_expr *draw = mote_expr_random(&f->builder, mote_hash(i));
    sum = mote_expr_add(&f->builder, sum, mote_expr_mul(&f->builder, draw, draw));
  }
  mote_value value;
  assert_false(mote_expr_compile(&f->builder, sum, 1, 2, false, &value));
  assert_contains(f->builder.failure, "too complex");
  assert_true(mote_value_is(&value, 1));
}

TEST(any_allocation_may_fail) {
  bool compiled = false;
  for (size_t fail_at = 1; !compiled; fail_at++) {
    test_heap heap = {.fail_at = fail_at};
    fixture *f = fixture_start();
    f->scratch.allocator = f->output.allocator = test_allocator(&heap);
    const mote_expr *node = parse_repeated(f, "sin(time*rand()+curve(life,0,1,1,2)+", 90, ")");
    mote_value value;
    compiled = mote_expr_compile(&f->builder, node, 0, 1, true, &value);
    assert_true(compiled == (heap.allocations < fail_at));
    if (!compiled) {
      assert_string_equal(f->builder.failure, "out of memory");
    }
    fixture_start();
    assert_int_equal(heap.live_bytes, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(expressions_have_their_known_values),
      cmocka_unit_test(mistakes_are_placed_and_explained),
      cmocka_unit_test(a_shared_key_cannot_read_a_particle_even_through_a_binding),
      cmocka_unit_test(users_names_shadow_built_in_ones_but_calls_still_work),
      cmocka_unit_test(each_rand_written_is_its_own_draw),
      cmocka_unit_test(length_and_depth_are_limited),
      cmocka_unit_test(bindings_that_double_at_each_level_cost_little),
      cmocka_unit_test(a_program_too_large_is_refused),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
