/* Translates a movePath's JavaScript, whose angles are radians, to an expression. */
#include "import/pixi.h"

#include "base/number.h"

#include <string.h>

enum { LONGEST = 1200, MOST_ARGUMENTS = 2 };

/* In a pattern, A and B stand for the arguments. */
static const struct {
  const char *name, *pattern;
} functions[] = {{"PI", "pi"},
                 {"E", "2.71828"},
                 {"LN2", "0.693147"},
                 {"LN10", "2.30259"},
                 {"LOG2E", "1.4427"},
                 {"LOG10E", "0.434294"},
                 {"SQRT2", "1.41421"},
                 {"SQRT1_2", "0.707107"},
                 {"sin", "sin(57.296 * (A))"},
                 {"cos", "cos(57.296 * (A))"},
                 {"tan", "(sin(57.296 * (A)) / cos(57.296 * (A)))"},
                 {"asin", "(atan2(A, sqrt(1 - (A)^2)) / 57.296)"},
                 {"acos", "(atan2(sqrt(1 - (A)^2), A) / 57.296)"},
                 {"atan", "(atan2(A, 1) / 57.296)"},
                 {"atan2", "(atan2(A, B) / 57.296)"},
                 {"sinh", "((exp(A) - exp(-(A))) / 2)"},
                 {"cosh", "((exp(A) + exp(-(A))) / 2)"},
                 {"tanh", "(1 - 2 / (exp(2 * (A)) + 1))"},
                 {"abs", "abs(A)"},
                 {"sqrt", "sqrt(A)"},
                 {"cbrt", "((A)^(1 / 3))"},
                 {"exp", "exp(A)"},
                 {"expm1", "(exp(A) - 1)"},
                 {"log", "log(A)"},
                 {"log1p", "log(1 + (A))"},
                 {"log2", "(log(A) / 0.693147)"},
                 {"log10", "(log(A) / 2.30259)"},
                 {"floor", "floor(A)"},
                 {"ceil", "(-floor(-(A)))"},
                 {"round", "floor(A + 0.5)"},
                 {"sign", "((A > 0) - (A < 0))"},
                 {"min", "min(A, B)"},
                 {"max", "max(A, B)"},
                 {"pow", "((A)^(B))"},
                 {"hypot", "sqrt((A)^2 + (B)^2)"}};

typedef struct translator {
  mote_importer *im;
  const char *at, *x_text;
} translator;

static const char *translate(translator *t, int depth);

static bool accept(translator *t, char c) {
  t->at += strspn(t->at, " \t");
  bool found = *t->at == c;
  t->at += found;
  return found;
}

static bool translate_call(translator *t, const char *pattern, int depth, mote_text *out) {
  const char *arguments[MOST_ARGUMENTS] = {"", ""};
  int count = 0;
  for (; count < MOST_ARGUMENTS && strchr(pattern, 'A' + count); count++) {
    arguments[count] = accept(t, count ? ',' : '(') ? translate(t, depth + 1) : NULL;
    if (!arguments[count]) {
      return false;
    }
  }
  for (; *pattern; pattern++) {
    if (*pattern == 'A' || *pattern == 'B') {
      mote_text_add(out, arguments[*pattern - 'A']);
    } else {
      mote_text_add_char(out, *pattern);
    }
  }
  return !count || accept(t, ')');
}

static bool translate_operand(translator *t, int depth, mote_text *out) {
  if (accept(t, '-')) {
    mote_text_add_char(out, '-');
  }
  if (accept(t, '(')) {
    t->at--;
    return translate_call(t, "(A)", depth, out);
  }
  double value;
  size_t length = mote_number_parse(t->at, strlen(t->at), &value);
  if (length) {
    t->at += length;
    mote_text_add(out, mote_number_rounded(value, 6).text);
    return value <= MOTE_IMPORT_HUGE && value >= -MOTE_IMPORT_HUGE;
  }
  t->at += mote_starts_with(t->at, "Math.") ? strlen("Math.") : 0;
  while (mote_is_letter(t->at[length]) || mote_is_digit(t->at[length]) || t->at[length] == '_') {
    length++;
  }
  const char *name = mote_importer_copy(t->im, t->at, length);
  t->at += length;
  for (size_t i = 0; i < MOTE_COUNT_OF(functions); i++) {
    if (!strcmp(name, functions[i].name)) {
      return translate_call(t, functions[i].pattern, depth, out);
    }
  }
  mote_text_add(out, t->x_text);
  return !strcmp(name, "x");
}

static const char *translate(translator *t, int depth) {
  mote_text out = mote_importer_text(t->im);
  while (depth < 8 && translate_operand(t, depth, &out) && out.length < LONGEST) {
    t->at += strspn(t->at, " \t");
    if (!*t->at || !strchr("+-*/", *t->at)) {
      return mote_importer_string(t->im, &out);
    }
    bool power = mote_starts_with(t->at, "**");
    mote_text_printf(&out, " %c ", power ? '^' : *t->at);
    t->at += 1 + power;
  }
  return NULL;
}

const char *mote_pixi_translate_path(mote_importer *im, const mote_datum *path,
                                     const char *x_text) {
  translator t = {im, path->text, x_text};
  const char *text = path->kind == MOTE_DATUM_TEXT ? translate(&t, 0) : NULL;
  if (text && !*t.at) {
    return text;
  }
  mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED, path->span,
                  "this path is left out, and particles go straight: it is too long, or uses more "
                  "than x, arithmetic and the usual functions of Math");
  return NULL;
}
