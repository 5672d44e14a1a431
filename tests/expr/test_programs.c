/* Random programs, against a plain evaluator that uses libm in double. */
#include "fixture.h"

#include "base/text.h"

enum { PARTICLES = 19, PROGRAMS = 4000 };
enum { CONDITIONAL, ORDER, SUM, PRODUCT, UNARY, ATOM };

/* `$n` is an argument, bracketed only if it binds less tightly than level n. */
// clang-format off
#define FORMS(X) \
  X(ADD, "$2 + $3", SUM, a + b) \
  X(SUBTRACT, "$2 - $3", SUM, a - b) \
  X(MULTIPLY, "$3 * $4", PRODUCT, a * b) \
  X(DIVIDE, "$3 / $4", PRODUCT, a / b) \
  X(MODULO, "$3 % $4", PRODUCT, a - b * floor(a / b)) \
  X(POWER, "$5^$4", UNARY, pow(a, b)) \
  X(NEGATE, "-$4", UNARY, -a) \
  X(LESS, "$2 < $2", ORDER, a < b) \
  X(AT_LEAST, "$2 >= $2", ORDER, a >= b) \
  X(DIFFER, "($1 != $1)", ATOM, a != b) \
  X(CHOOSE, "$1 ? $0 : $0", CONDITIONAL, a != 0 ? b : c) \
  X(SIN, "sin(40 * $4)", ATOM, sin(a * 40 * M_PI / 180)) \
  X(COS, "cos($3 * 70)", ATOM, cos(a * 70 * M_PI / 180)) \
  X(ATAN2, "atan2($0, $0)", ATOM, atan2(a + 0.0, b + 0.0) * 180 / M_PI) \
  X(ABS, "abs($0)", ATOM, fabs(a)) \
  X(MIN, "min($0, $0)", ATOM, fmin(a, b)) \
  X(MAX, "max($0, $0, $0)", ATOM, fmax(fmax(a, b), c)) \
  X(CLAMP, "clamp($0, $0, $0)", ATOM, fmin(fmax(a, b), c)) \
  X(MIX, "mix($0, $0, $0)", ATOM, a * (1 - c) + b * c) \
  X(STEP, "step($0, $0)", ATOM, b >= a) \
  X(SMOOTHSTEP, "smoothstep($0, $0, $0)", ATOM, ease((c - a) / (b - a))) \
  X(SQRT, "sqrt($0)", ATOM, sqrt(a)) \
  X(EXP, "exp($0)", ATOM, exp(a)) \
  X(LOG, "log($0)", ATOM, log(a)) \
  X(FLOOR, "floor($0)", ATOM, floor(a)) \
  X(FRACT, "fract($0)", ATOM, a - floor(a)) \
  X(CURVE, "curve($0, -1, $0, 2, $0)", ATOM, b + (c - b) * saturate((a + 1) / 3)) \
  X(TABLE, "curve($0, 0, 3, 1, 5, 2, 4)", ATOM, 3 + 2 * saturate(a) - saturate(a - 1))
// clang-format on

#define AS_ENUM(name, text, level, result) FORM_##name,
#define AS_ROW(name, text, level, result) {text, level},
#define AS_CASE(name, text, level, result)                                                         \
  case FORM_##name: return result;

enum { FORMS(AS_ENUM) FORM_COUNT };

static const struct {
  const char *text;
  int level;
} forms[] = {FORMS(AS_ROW)};

static double saturate(double t) { return fmin(fmax(t, 0), 1); }
static double ease(double t) { return isnan(t) ? t : pow(saturate(t), 2) * (3 - 2 * saturate(t)); }

static double apply(uint32_t form, double a, double b, double c) {
  switch (form) {
    FORMS(AS_CASE)
  default: return NAN;
  }
}

/* `error` is how far float may stray; it is infinite beside a jump or a singularity. */
typedef struct estimate {
  double value, error;
} estimate;

static estimate apply_estimates(uint32_t form, const estimate args[3]) {
  estimate result = {apply(form, args[0].value, args[1].value, args[2].value), 0};
  for (int corner = 0; corner < 8; corner++) {
    double x[3];
    for (int i = 0; i < 3; i++) {
      x[i] = args[i].value + (corner >> i & 1 ? args[i].error : -args[i].error);
    }
    double change = fabs(apply(form, x[0], x[1], x[2]) - result.value);
    bool known = change < 0.01 && isfinite(x[0] + x[1] + x[2]);
    result.error = known ? fmax(result.error, change) : INFINITY;
  }
  double doubt = args[0].error + (form == FORM_DIFFER ? args[1].error : 0);
  double gap = fabs(args[0].value - (form == FORM_DIFFER ? args[1].value : 0));
  if ((form == FORM_CHOOSE || form == FORM_DIFFER) && gap < doubt) {
    result.error = INFINITY;
  }
  bool truth = forms[form].level == ORDER || form == FORM_DIFFER || form == FORM_STEP;
  result.error += truth ? 0 : 2e-6 * (1 + fabs(result.value));
  return result;
}

typedef struct generator {
  fixture *f;
  mote_text text;
  uint32_t seed, draws;
  bool at_birth;
} generator;

static void generate_leaf(generator *g, estimate out[PARTICLES]) {
  static const char *const names[] = {"x",           "vy", "life", "time", "heat",
                                      "rand(-1, 3)", "2",  "0.3",  "1"};
  const fixture *f = g->f;
  uint32_t leaf = test_random(&g->seed, MOTE_COUNT_OF(names));
  uint32_t salt = leaf == 5 ? mote_hash_mix(FIXTURE_SALT, g->draws++) : 0;
  mote_text_add(&g->text, names[leaf]);
  for (int i = 0; i < PARTICLES; i++) {
    double time = f->uniforms.time + (g->at_birth ? f->input[MOTE_INPUT_BIRTH_OFFSET][i] : 0);
    const double values[] = {f->input[MOTE_INPUT_X][i],
                             f->input[MOTE_INPUT_VY][i],
                             f->input[MOTE_INPUT_LIFE][i],
                             time,
                             f->params[0],
                             4.0 * mote_random(f->seed[i], salt) - 1,
                             2,
                             0.3,
                             1};
    out[i] = (estimate){values[leaf], 5e-7};
  }
}

static void generate(generator *g, int depth, int level, estimate out[PARTICLES]) {
  if (depth == 0 || test_random(&g->seed, 6) == 0) {
    generate_leaf(g, out);
    return;
  }
  uint32_t form = test_random(&g->seed, FORM_COUNT);
  estimate args[3][PARTICLES] = {{{0}}};
  int arg = 0;
  mote_text_add(&g->text, forms[form].level < level ? "(" : "");
  for (const char *at = forms[form].text; *at; at++) {
    if (*at == '$') {
      generate(g, depth - 1, *++at - '0', args[arg++]);
    } else {
      mote_text_add_char(&g->text, *at);
    }
  }
  mote_text_add(&g->text, forms[form].level < level ? ")" : "");
  for (int i = 0; i < PARTICLES; i++) {
    out[i] = apply_estimates(form, (const estimate[3]){args[0][i], args[1][i], args[2][i]});
  }
}

TEST(random_programs_match_a_plain_evaluator) {
  generator g = {.f = fixture_start(), .seed = 1};
  int compared = 0;
  for (int program = 0; program < PROGRAMS; program++) {
    estimate expected[PARTICLES];
    mote_text_truncate(&g.text, 0);
    g.draws = 0;
    g.at_birth = program % 2;
    g.f->uniforms.time = test_uniform(&g.seed, 0, 3);
    generate(&g, 1 + program % 5, CONDITIONAL, expected);
    mote_value value = fixture_compile(g.f, g.text.data, g.at_birth);
    const float *actual = fixture_run(g.f, &value, PARTICLES);
    for (int i = 0; i < PARTICLES; i++) {
      if (isfinite(expected[i].error)) {
        test_near(actual[i], expected[i].value, 2 * expected[i].error, g.text.data, __FILE__,
                  __LINE__);
        compared++;
      }
    }
  }
  mote_text_destroy(&g.text);
  assert_true(compared > PROGRAMS * PARTICLES / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_programs_match_a_plain_evaluator),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
