/* Eases against their published forms. The fixture also compares the widths and checks the bounds.
 */
#include "fixture.h"

static double published_bounce(double t) {
  const double n = 7.5625, d = 2.75;
  if (t < 1 / d) {
    return n * t * t;
  }
  if (t < 2 / d) {
    return n * pow(t - 1.5 / d, 2) + 0.75;
  }
  return t < 2.5 / d ? n * pow(t - 2.25 / d, 2) + 0.9375 : n * pow(t - 2.625 / d, 2) + 0.984375;
}

/* Splits the control polygon, again and again, and keeps the half that holds x. */
static double subdivided_bezier(const double handles[4], double x) {
  double p[2][4] = {{0, handles[0], handles[2], 1}, {0, handles[1], handles[3], 1}};
  for (int i = 0; i < 50; i++) {
    bool left = x < (p[0][0] + 3 * p[0][1] + 3 * p[0][2] + p[0][3]) / 8;
    for (int axis = 0; axis < 2; axis++) {
      double *q = p[axis];
      double a = (q[0] + q[1]) / 2, b = (q[1] + q[2]) / 2, c = (q[2] + q[3]) / 2;
      double d = (a + b) / 2, e = (b + c) / 2, middle = (d + e) / 2;
      const double halves[] = {q[0], a, d, middle, e, c, q[3]};
      memcpy(q, halves + (left ? 0 : 3), 4 * sizeof *q);
    }
  }
  return p[1][0];
}

static double published(mote_ease kind, const double handles[4], double t) {
  if (t <= 0 || t >= 1) {
    return t >= 1;
  }
  switch (kind) {
  case MOTE_EASE_LINEAR: return t;
  case MOTE_EASE_SMOOTH: return 3 * t * t - 2 * t * t * t;
  case MOTE_EASE_STEP: return 0;
  case MOTE_EASE_IN: return t * t;
  case MOTE_EASE_OUT: return 1 - (1 - t) * (1 - t);
  case MOTE_EASE_BACK: return 1 + 2.70158 * pow(t - 1, 3) + 1.70158 * pow(t - 1, 2);
  case MOTE_EASE_BOUNCE: return published_bounce(t);
  case MOTE_EASE_ELASTIC: return pow(2, -10 * t) * sin((10 * t - 0.75) * 2 * acos(-1) / 3) + 1;
  default: return subdivided_bezier(handles, t);
  }
}

static mote_expr_ease ease_of(fixture *f, mote_ease kind, const double handles[4]) {
  mote_expr_ease ease = {.kind = kind};
  for (int i = 0; i < 4; i++) {
    ease.handles[i] = mote_expr_constant(&f->builder, handles[i]);
  }
  return ease;
}

static mote_value two_keys(fixture *f, const char *along, const char *from, const char *to,
                           mote_expr_ease ease) {
  const mote_expr_key keys[] = {{fixture_parse(f, "0"), fixture_parse(f, from)},
                                {fixture_parse(f, "1"), fixture_parse(f, to)}};
  const mote_expr *x = fixture_parse(f, along);
  return fixture_compile_node(f, mote_expr_eased_curve(&f->builder, x, keys, 2, &ease), -99, 99);
}

static void check_shape(mote_ease kind, const double handles[4]) {
  fixture *f = fixture_start();
  mote_value value = two_keys(f, "life", "0", "1", ease_of(f, kind, handles));
  mote_value shared = two_keys(f, "progress", "0", "1", ease_of(f, kind, handles));
  fixture_run(f, &value, MOTE_BLOCK_SIZE);
  assert_true(f->out[0] == 0 && f->out[1] == 1);
  for (int i = 0; i < MOTE_BLOCK_SIZE; i++) {
    double t = f->uniforms.progress = f->input[MOTE_INPUT_LIFE][i];
    double expected = published(kind, handles, t);
    /* Where a bezier is upright, the least error in time is a large one in height. */
    double steep = fabs(published(kind, handles, t + 2e-6) - published(kind, handles, t - 2e-6));
    assert_near(f->out[i], expected, 5e-6 + steep);
    assert_near(mote_value_uniform(&shared, &f->uniforms), expected, 1e-9 + steep / 100);
  }
  double least = 0, most = 1, low, high;
  for (int i = 0; i < 500; i++) {
    least = fmin(least, published(kind, handles, i / 500.0));
    most = fmax(most, published(kind, handles, i / 500.0));
  }
  mote_value_bounds(&value, f->params, &low, &high);
  assert_true(low <= least && low > least - 0.01 && high >= most && high < most + 0.01);
}

TEST(each_word_is_its_published_formula) {
  for (mote_ease kind = 0; kind < MOTE_EASE_BEZIER; kind++) {
    check_shape(kind, (double[4]){0});
  }
}

TEST(a_bezier_agrees_with_subdivision) {
  const double css_ease[] = {0.25, 0.1, 0.25, 1};
  assert_near(subdivided_bezier(css_ease, 0.5), 0.8024033877, 1e-9);
  check_shape(MOTE_EASE_BEZIER, css_ease);
  for (int i = 0; i < 16; i++) {
    check_shape(MOTE_EASE_BEZIER, (double[]){i & 1, i >> 1 & 1, i >> 2 & 1, i >> 3});
  }
  uint32_t seed = 1;
  for (int i = 0; i < 40; i++) {
    double handles[4];
    for (int k = 0; k < 4; k++) {
      handles[k] = k % 2 ? test_uniform(&seed, -2, 3) : test_uniform(&seed, 0, 1);
    }
    check_shape(MOTE_EASE_BEZIER, handles);
  }
}

TEST(each_key_has_its_own_ease_and_is_met_exactly) {
  enum { KEYS = 9 };
  const double handles[] = {0.3, -0.6, 0.6, 1.7};
  uint32_t seed = 2;
  for (int round = 0; round < 40; round++) {
    fixture *f = fixture_start();
    mote_expr_key keys[KEYS];
    mote_expr_ease eases[KEYS];
    double values[KEYS];
    for (int i = 0; i < KEYS; i++) {
      values[i] = test_uniform(&seed, -2, 2);
      keys[i].time = mote_expr_constant(&f->builder, i / 8.0);
      keys[i].value = mote_expr_add(&f->builder, mote_expr_constant(&f->builder, values[i]),
                                    fixture_parse(f, round % 2 ? "0" : "floor(rand())"));
      eases[i] = ease_of(f, (mote_ease)test_random(&seed, MOTE_EASE_BEZIER + 1), handles);
      f->input[MOTE_INPUT_LIFE][i] = (float)i / 8;
    }
    const mote_expr *curve =
        mote_expr_eased_curve(&f->builder, fixture_parse(f, "life"), keys, KEYS, eases);
    mote_value value = fixture_compile_node(f, curve, -99, 99);
    fixture_run(f, &value, MOTE_BLOCK_SIZE);
    for (int i = 0; i < KEYS; i++) {
      assert_true(f->out[i] == (float)values[i]);
    }
    for (int i = KEYS; i < MOTE_BLOCK_SIZE; i++) {
      double at = 8 * f->input[MOTE_INPUT_LIFE][i];
      int k = (int)at;
      double share = published(eases[k].kind, handles, at - k);
      assert_near(f->out[i], values[k] + (values[k + 1] - values[k]) * share, 5e-5);
    }
  }
}

TEST(an_overshoot_from_a_range_has_tight_bounds) {
  fixture *f = fixture_start();
  mote_value value =
      two_keys(f, "life", "rand(1, 2)", "0", (mote_expr_ease){.kind = MOTE_EASE_BACK});
  fixture_run(f, &value, MOTE_BLOCK_SIZE);
  double low, high;
  mote_value_bounds(&value, f->params, &low, &high);
  assert_near(low, -0.2, 1e-4);
  assert_near(high, 2, 1e-4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_word_is_its_published_formula),
      cmocka_unit_test(a_bezier_agrees_with_subdivision),
      cmocka_unit_test(each_key_has_its_own_ease_and_is_met_exactly),
      cmocka_unit_test(an_overshoot_from_a_range_has_tight_bounds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
