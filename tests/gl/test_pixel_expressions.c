/* A shader gives what the CPU does for the same expression. */
#include "effect/effect.h"
#include "gl/canvas.h"
#include "shade/random_expression.h"

#define AGE 0.7
#define SPAN 64.0 /* of the values that a channel holds */

/* On the CPU, u, v and age are params. */
static double evaluate(const mote_effect *effect, double u, double v) {
  const float params[12] = {[0] = (float)u, [4] = (float)v, [8] = (float)AGE};
  double value =
      mote_value_uniform(&effect->emitters[0].angle_over_life, &(mote_uniforms){.params = params});
  return fmin(fmax(value, -SPAN / 2), SPAN / 2);
}

/* A pixel counts unless the CPU's own answer jumps within `reach` of it. Most must count. */
static void compare(const char *json, int channel, double reach) {
  mote_effect *effect = offscreen_load(
      test_format("{'params': {'u': {'default': 0}, 'v': {'default': 0}, 'age': {'default': 0}},"
                  "'angle_over_life': %s}",
                  json));
  int counted = 0, tried = 0;
  for (int index = 0; index < SIDE * SIDE; index += 11, tried++) {
    canvas_point p = canvas_point_at(index);
    double expected = evaluate(effect, p.u, p.v), change = 0;
    for (int i = 0; i < 4; i++) {
      double near =
          evaluate(effect, p.u + (i & 1 ? reach : -reach), p.v + (i & 2 ? reach : -reach));
      change = fmax(change, fabs(near - expected));
    }
    canvas_color seen = canvas_at(p);
    double value = ((channel == 0 ? seen.r : channel == 1 ? seen.g : seen.b) - 0.5) * SPAN;
    counted += change < 0.05 || reach > 1e-3;
    if ((change < 0.05 || reach > 1e-3) && !(fabs(value - expected) < 2e-3 + change)) {
      test_stop(test_format("%s\nat u %g, v %g is %g, not %g", json, p.u, p.v, value, expected),
                __FILE__, __LINE__);
    }
  }
  mote_effect_release(effect);
  assert_true(counted > 0.95 * tried);
}

TEST(random_expressions_agree_with_the_cpu) {
  for (int first = 0; first < random_expression_count(); first += 3) {
    mote_text texts[3] = {0};
    for (int i = 0; i < 3; i++) {
      random_expression_add(&texts[i], first + i);
    }
    canvas_shoot(test_format(WHITE_SHEET
                             "'material': {'vars': {'a': %s, 'b': %s, 'c': %s},"
                             "'color': ['0.5 + a / 64', '0.5 + b / 64', '0.5 + c / 64']}",
                             mote_text_string(&texts[0]), mote_text_string(&texts[1]),
                             mote_text_string(&texts[2])),
                 AGE);
    for (int i = 0; i < 3; i++) {
      compare(mote_text_string(&texts[i]), i,
              random_expression_is_stepped(first + i) ? 1.0 / SIDE : 1e-5);
      mote_text_destroy(&texts[i]);
    }
  }
}

TEST(the_edges_of_each_operation_agree_too) {
  static const char *const texts[] = {
      "'(0 * u) ^ 0 + (0 * u) ^ 2'",   "'atan2(0 * u, v - 0.5) / 90'",
      "'atan2(u - 0.5, 0 * v) / 90'",  "'smoothstep(0.3, 0.3, u)'",
      "'smoothstep(0.8, 0.2, u)'",     "'round(floor(8 * u) / 2 - 2)'",
      "'step(floor(4 * u), 2)'",       "'sign(floor(3 * u) - 1)'",
      "'noise(1022 + 4 * u, -2 * v)'", "'sin(36000 + 360 * u)'",
      "'(floor(8 * u) - 4) % 3'",      "'curve(u, 0.5, 1, 0.5, 2, 0.2, 3)'"};
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
    canvas_shoot(test_format(WHITE_SHEET "'material': {'vars': {'a': %s}, 'color':"
                                         "['0.5 + a / 64', 0, 0]}",
                             texts[i]),
                 AGE);
    compare(texts[i], 0, 1e-5);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CANVAS_TEST(random_expressions_agree_with_the_cpu),
      CANVAS_TEST(the_edges_of_each_operation_agree_too),
  };
  return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}
