#include "import/formula.h"

#include "base/vector.h"

#include <string.h>

mote_formula mote_formula_number(double value) {
  return (mote_formula){.low = value, .high = value};
}

mote_formula mote_formula_range(double a, double b) {
  if (fabs(a - b) <= 1e-4 * fabs(a) + 1e-9) {
    return mote_formula_number(a);
  }
  return (mote_formula){.kind = MOTE_FORMULA_RANGE, .low = fmin(a, b), .high = fmax(a, b)};
}

mote_formula mote_formula_around(double base, double variance) {
  return mote_formula_range(base - variance, base + variance);
}

mote_formula mote_formula_curve(mote_track track, const char *input) {
  mote_formula formula = {.kind = MOTE_FORMULA_CURVE, .track = track, .text = input};
  mote_track_bounds(&track, &formula.low, &formula.high);
  return formula.low == formula.high ? mote_formula_number(formula.low) : formula;
}

mote_formula mote_formula_atom(const char *text, double low, double high) {
  return (mote_formula){.kind = MOTE_FORMULA_ATOM, .low = low, .high = high, .text = text};
}

bool mote_formula_is(mote_formula formula, double value) {
  return formula.kind == MOTE_FORMULA_NUMBER && fabs(formula.low - value) < 1e-7;
}

static const char *curve_text(mote_importer *im, mote_formula formula) {
  const mote_track_key *keys = formula.track.keys;
  /* Only curve() tells the checker the bounds of a value that reads a variable. */
  bool bounded = !strcmp(formula.text, "life") || !strcmp(formula.text, "progress");
  if (bounded && formula.track.count == 2 && keys[0].time == 0 && keys[1].time == 1 &&
      !formula.track.stepped) {
    if (keys[0].value[0] == 0 && keys[1].value[0] == 1) {
      return formula.text;
    }
    return mote_importer_printf(im, "mix(%s, %s, %s)", mote_import_number(im, keys[0].value[0]),
                                mote_import_number(im, keys[1].value[0]), formula.text);
  }
  mote_text text = mote_importer_text(im);
  mote_text_printf(&text, "curve(%s", formula.text);
  for (int i = 0; i < formula.track.count; i++) {
    if (formula.track.stepped && i > 0) {
      mote_text_printf(&text, ", %s, %s", mote_import_number(im, keys[i].time - 0.0006),
                       mote_import_number(im, keys[i - 1].value[0]));
    }
    mote_text_printf(&text, ", %s, %s", mote_import_number(im, keys[i].time),
                     mote_import_number(im, keys[i].value[0]));
  }
  mote_text_add_char(&text, ')');
  return mote_importer_string(im, &text);
}

const char *mote_formula_text(mote_importer *im, mote_formula formula) {
  switch (formula.kind) {
  case MOTE_FORMULA_NUMBER: return mote_import_number(im, formula.low);
  case MOTE_FORMULA_RANGE:
    return mote_importer_printf(im, "rand(%s, %s)", mote_import_number(im, formula.low),
                                mote_import_number(im, formula.high));
  case MOTE_FORMULA_CURVE: return curve_text(im, formula);
  default: return formula.text;
  }
}

/* Bracketed if it binds less tightly than `loosest`. */
static const char *operand(mote_importer *im, mote_formula formula, mote_formula_kind loosest) {
  const char *text = mote_formula_text(im, formula);
  return formula.kind > loosest ? mote_importer_printf(im, "(%s)", text) : text;
}

static bool is_plain(mote_formula formula) { return formula.kind <= MOTE_FORMULA_CURVE; }

static mote_formula map_plain(mote_importer *im, mote_formula formula, double factor,
                              double offset) {
  if (formula.kind == MOTE_FORMULA_CURVE) {
    return mote_formula_curve(mote_track_map(im, &formula.track, factor, offset), formula.text);
  }
  return mote_formula_range(formula.low * factor + offset, formula.high * factor + offset);
}

mote_formula mote_formula_add(mote_importer *im, mote_formula a, mote_formula b) {
  if (mote_formula_is(a, 0) || mote_formula_is(b, 0)) {
    return mote_formula_is(a, 0) ? b : a;
  }
  if (a.kind == MOTE_FORMULA_NUMBER && is_plain(b)) {
    return map_plain(im, b, 1, a.low);
  }
  if (b.kind == MOTE_FORMULA_NUMBER && is_plain(a)) {
    return map_plain(im, a, 1, b.low);
  }
  const char *right = mote_formula_text(im, b);
  bool minus = *right == '-';
  const char *text = mote_importer_printf(im, "%s %c %s", mote_formula_text(im, a),
                                          minus ? '-' : '+', right + minus);
  return (mote_formula){MOTE_FORMULA_SUM, a.low + b.low, a.high + b.high, .text = text};
}

static mote_formula product(const char *text, mote_formula a, double low, double high) {
  double corners[] = {a.low * low, a.low * high, a.high * low, a.high * high};
  mote_formula formula = {MOTE_FORMULA_PRODUCT, corners[0], corners[0], .text = text};
  for (int i = 1; i < 4; i++) {
    formula.low = fmin(formula.low, corners[i]);
    formula.high = fmax(formula.high, corners[i]);
  }
  return formula;
}

mote_formula mote_formula_multiply(mote_importer *im, mote_formula a, mote_formula b) {
  if (b.kind == MOTE_FORMULA_NUMBER && a.kind != MOTE_FORMULA_NUMBER) {
    return mote_formula_multiply(im, b, a);
  }
  if (a.kind == MOTE_FORMULA_NUMBER && is_plain(b)) {
    return map_plain(im, b, a.low, 0);
  }
  if (a.kind == MOTE_FORMULA_NUMBER && b.scaled) {
    return mote_formula_scale(im, *b.scaled, a.low * b.factor);
  }
  if (mote_formula_is(a, 0) || mote_formula_is(a, 1)) {
    return mote_formula_is(a, 0) ? a : b;
  }
  const char *right = operand(im, b, MOTE_FORMULA_PRODUCT);
  const char *text;
  if (mote_formula_is(a, -1)) {
    text = *right == '-' ? right + 1 : mote_importer_printf(im, "-%s", right);
  } else {
    text = mote_importer_printf(im, "%s * %s", operand(im, a, MOTE_FORMULA_PRODUCT), right);
  }
  mote_formula result = product(text, a, b.low, b.high);
  if (a.kind == MOTE_FORMULA_NUMBER) {
    mote_formula *scaled = MOTE_IMPORTER_NEW(im, mote_formula, 1);
    *scaled = b;
    result.factor = a.low;
    result.scaled = scaled;
  }
  return result;
}

mote_formula mote_formula_scale(mote_importer *im, mote_formula formula, double factor) {
  return mote_formula_multiply(im, mote_formula_number(factor), formula);
}

mote_formula mote_formula_divide(mote_importer *im, mote_formula a, mote_formula b) {
  b = mote_formula_clamp(im, b, 0.0001, INFINITY);
  if (b.kind == MOTE_FORMULA_NUMBER) {
    return mote_formula_scale(im, a, 1 / b.low);
  }
  const char *text = mote_importer_printf(im, "%s / %s", operand(im, a, MOTE_FORMULA_PRODUCT),
                                          operand(im, b, MOTE_FORMULA_ATOM));
  return product(text, a, 1 / b.low, 1 / b.high);
}

mote_formula mote_formula_mix(mote_importer *im, mote_formula a, mote_formula b,
                              mote_formula share) {
  if (a.kind == MOTE_FORMULA_NUMBER &&
      (b.kind == MOTE_FORMULA_NUMBER ? is_plain(share) || a.low == b.low : mote_formula_is(a, 0))) {
    mote_formula rise = mote_formula_add(im, b, mote_formula_number(-a.low));
    return mote_formula_add(im, a, mote_formula_multiply(im, rise, share));
  }
  if (share.kind == MOTE_FORMULA_NUMBER) {
    return mote_formula_add(im, mote_formula_scale(im, a, 1 - share.low),
                            mote_formula_scale(im, b, share.low));
  }
  const char *text = mote_importer_printf(im, "mix(%s, %s, %s)", mote_formula_text(im, a),
                                          mote_formula_text(im, b), mote_formula_text(im, share));
  return mote_formula_atom(text, fmin(a.low, b.low), fmax(a.high, b.high));
}

mote_formula mote_formula_clamp(mote_importer *im, mote_formula formula, double low, double high) {
  double least = fmin(fmax(formula.low, low), high), most = fmin(fmax(formula.high, low), high);
  /* An overshoot too small to see is not worth an expression. */
  double slack = formula.kind == MOTE_FORMULA_RANGE ? 0.01 * (formula.high - formula.low) : 0;
  bool under = formula.low<low - slack, over = formula.high> high + slack;
  if (least == most || (formula.kind == MOTE_FORMULA_RANGE && !under && !over)) {
    return mote_formula_range(least, most);
  }
  const char *text = mote_formula_text(im, formula);
  if (under && over) {
    text = mote_importer_printf(im, "clamp(%s, %s, %s)", text, mote_import_number(im, low),
                                mote_import_number(im, high));
  } else if (under || over) {
    text = mote_importer_printf(im, "%s(%s, %s)", under ? "max" : "min", text,
                                mote_import_number(im, under ? low : high));
  } else {
    return formula;
  }
  return mote_formula_atom(text, least, most);
}

mote_formula mote_formula_wrap_angle(mote_importer *im, mote_formula angle) {
  double turns = ceil((angle.low + angle.high) / 720 - 0.75);
  return mote_formula_add(im, angle, mote_formula_number(-360 * turns));
}

mote_formula mote_formula_polar(mote_importer *im, mote_formula length, mote_formula angle,
                                int axis) {
  if (angle.kind == MOTE_FORMULA_NUMBER) {
    double radians = angle.low * MOTE_PI / 180;
    return mote_formula_scale(im, length, round((axis ? sin(radians) : cos(radians)) * 1e3) / 1e3);
  }
  const char *text =
      mote_importer_printf(im, "%s(%s)", axis ? "sin" : "cos", mote_formula_text(im, angle));
  return mote_formula_multiply(im, length, mote_formula_atom(text, -1, 1));
}

static const char *expression_json(mote_importer *im, mote_formula formula) {
  const char *text = mote_formula_text(im, formula);
  return formula.kind == MOTE_FORMULA_NUMBER ? text : mote_importer_printf(im, "\"%s\"", text);
}

const char *mote_formula_json(mote_importer *im, mote_formula formula) {
  if (formula.kind != MOTE_FORMULA_RANGE) {
    return expression_json(im, formula);
  }
  return mote_importer_printf(im, "[%s, %s]", mote_import_number(im, formula.low),
                              mote_import_number(im, formula.high));
}

const char *mote_formula_curve_json(mote_importer *im, mote_formula formula) {
  bool over_life = formula.kind == MOTE_FORMULA_CURVE && !strcmp(formula.text, "life");
  return over_life ? mote_track_json(im, &formula.track, false) : expression_json(im, formula);
}

const char *mote_formula_ramp_json(mote_importer *im, mote_formula from, mote_formula to) {
  bool fixed = from.kind == MOTE_FORMULA_NUMBER && to.kind == MOTE_FORMULA_NUMBER;
  return mote_importer_printf(im, fixed ? "[%s, %s]" : "[[0, %s], [1, %s]]",
                              mote_formula_json(im, from), mote_formula_json(im, to));
}

const char *mote_formula_vector_json(mote_importer *im, mote_formula x, mote_formula y) {
  return mote_importer_printf(im, "[%s, %s]", mote_formula_json(im, x), mote_formula_json(im, y));
}
