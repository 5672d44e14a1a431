#include "import/term.h"

#include "base/vector.h"

#include <string.h>

mote_term mote_term_number(double value) { return (mote_term){.low = value, .high = value}; }

mote_term mote_term_range(double a, double b) {
  if (fabs(a - b) <= 1e-4 * fabs(a) + 1e-9) {
    return mote_term_number(a);
  }
  return (mote_term){.kind = MOTE_TERM_RANGE, .low = fmin(a, b), .high = fmax(a, b)};
}

mote_term mote_term_around(double base, double variance) {
  return mote_term_range(base - variance, base + variance);
}

mote_term mote_term_curve(mote_track track, const char *input) {
  mote_term term = {.kind = MOTE_TERM_CURVE, .track = track, .text = input};
  mote_track_bounds(&track, &term.low, &term.high);
  return term.low == term.high ? mote_term_number(term.low) : term;
}

mote_term mote_term_atom(const char *text, double low, double high) {
  return (mote_term){.kind = MOTE_TERM_ATOM, .low = low, .high = high, .text = text};
}

bool mote_term_is(mote_term term, double value) {
  return term.kind == MOTE_TERM_NUMBER && fabs(term.low - value) < 1e-7;
}

static const char *curve_text(mote_importer *im, mote_term term) {
  const mote_track_key *keys = term.track.keys;
  /* Only curve() tells the checker the bounds of a value that reads a variable. */
  bool bounded = !strcmp(term.text, "life") || !strcmp(term.text, "progress");
  if (bounded && term.track.count == 2 && keys[0].time == 0 && keys[1].time == 1 &&
      !term.track.stepped) {
    if (keys[0].value[0] == 0 && keys[1].value[0] == 1) {
      return term.text;
    }
    return mote_importer_printf(im, "mix(%s, %s, %s)", mote_import_number(im, keys[0].value[0]),
                                mote_import_number(im, keys[1].value[0]), term.text);
  }
  mote_text text = mote_importer_text(im);
  mote_text_printf(&text, "curve(%s", term.text);
  for (int i = 0; i < term.track.count; i++) {
    if (term.track.stepped && i > 0) {
      mote_text_printf(&text, ", %s, %s", mote_import_number(im, keys[i].time - 0.0006),
                       mote_import_number(im, keys[i - 1].value[0]));
    }
    mote_text_printf(&text, ", %s, %s", mote_import_number(im, keys[i].time),
                     mote_import_number(im, keys[i].value[0]));
  }
  mote_text_add_char(&text, ')');
  return mote_importer_string(im, &text);
}

const char *mote_term_text(mote_importer *im, mote_term term) {
  switch (term.kind) {
  case MOTE_TERM_NUMBER: return mote_import_number(im, term.low);
  case MOTE_TERM_RANGE:
    return mote_importer_printf(im, "rand(%s, %s)", mote_import_number(im, term.low),
                                mote_import_number(im, term.high));
  case MOTE_TERM_CURVE: return curve_text(im, term);
  default: return term.text;
  }
}

/* Bracketed if it binds less tightly than `loosest`. */
static const char *operand(mote_importer *im, mote_term term, mote_term_kind loosest) {
  const char *text = mote_term_text(im, term);
  return term.kind > loosest ? mote_importer_printf(im, "(%s)", text) : text;
}

static bool is_plain(mote_term term) { return term.kind <= MOTE_TERM_CURVE; }

static mote_term map_plain(mote_importer *im, mote_term term, double factor, double offset) {
  if (term.kind == MOTE_TERM_CURVE) {
    return mote_term_curve(mote_track_map(im, &term.track, factor, offset), term.text);
  }
  return mote_term_range(term.low * factor + offset, term.high * factor + offset);
}

mote_term mote_term_add(mote_importer *im, mote_term a, mote_term b) {
  if (mote_term_is(a, 0) || mote_term_is(b, 0)) {
    return mote_term_is(a, 0) ? b : a;
  }
  if (a.kind == MOTE_TERM_NUMBER && is_plain(b)) {
    return map_plain(im, b, 1, a.low);
  }
  if (b.kind == MOTE_TERM_NUMBER && is_plain(a)) {
    return map_plain(im, a, 1, b.low);
  }
  const char *right = mote_term_text(im, b);
  bool minus = *right == '-';
  const char *text =
      mote_importer_printf(im, "%s %c %s", mote_term_text(im, a), minus ? '-' : '+', right + minus);
  return (mote_term){MOTE_TERM_SUM, a.low + b.low, a.high + b.high, .text = text};
}

static mote_term product(const char *text, mote_term a, double low, double high) {
  double corners[] = {a.low * low, a.low * high, a.high * low, a.high * high};
  mote_term term = {MOTE_TERM_PRODUCT, corners[0], corners[0], .text = text};
  for (int i = 1; i < 4; i++) {
    term.low = fmin(term.low, corners[i]);
    term.high = fmax(term.high, corners[i]);
  }
  return term;
}

mote_term mote_term_multiply(mote_importer *im, mote_term a, mote_term b) {
  if (b.kind == MOTE_TERM_NUMBER && a.kind != MOTE_TERM_NUMBER) {
    return mote_term_multiply(im, b, a);
  }
  if (a.kind == MOTE_TERM_NUMBER && is_plain(b)) {
    return map_plain(im, b, a.low, 0);
  }
  if (a.kind == MOTE_TERM_NUMBER && b.scaled) {
    return mote_term_scale(im, *b.scaled, a.low * b.factor);
  }
  if (mote_term_is(a, 0) || mote_term_is(a, 1)) {
    return mote_term_is(a, 0) ? a : b;
  }
  const char *right = operand(im, b, MOTE_TERM_PRODUCT);
  const char *text;
  if (mote_term_is(a, -1)) {
    text = *right == '-' ? right + 1 : mote_importer_printf(im, "-%s", right);
  } else {
    text = mote_importer_printf(im, "%s * %s", operand(im, a, MOTE_TERM_PRODUCT), right);
  }
  mote_term result = product(text, a, b.low, b.high);
  if (a.kind == MOTE_TERM_NUMBER) {
    mote_term *scaled = MOTE_IMPORTER_NEW(im, mote_term, 1);
    *scaled = b;
    result.factor = a.low;
    result.scaled = scaled;
  }
  return result;
}

mote_term mote_term_scale(mote_importer *im, mote_term term, double factor) {
  return mote_term_multiply(im, mote_term_number(factor), term);
}

mote_term mote_term_divide(mote_importer *im, mote_term a, mote_term b) {
  b = mote_term_clamp(im, b, 0.0001, INFINITY);
  if (b.kind == MOTE_TERM_NUMBER) {
    return mote_term_scale(im, a, 1 / b.low);
  }
  const char *text = mote_importer_printf(im, "%s / %s", operand(im, a, MOTE_TERM_PRODUCT),
                                          operand(im, b, MOTE_TERM_ATOM));
  return product(text, a, 1 / b.low, 1 / b.high);
}

mote_term mote_term_mix(mote_importer *im, mote_term a, mote_term b, mote_term share) {
  if (a.kind == MOTE_TERM_NUMBER &&
      (b.kind == MOTE_TERM_NUMBER ? is_plain(share) || a.low == b.low : mote_term_is(a, 0))) {
    mote_term rise = mote_term_add(im, b, mote_term_number(-a.low));
    return mote_term_add(im, a, mote_term_multiply(im, rise, share));
  }
  if (share.kind == MOTE_TERM_NUMBER) {
    return mote_term_add(im, mote_term_scale(im, a, 1 - share.low),
                         mote_term_scale(im, b, share.low));
  }
  const char *text = mote_importer_printf(im, "mix(%s, %s, %s)", mote_term_text(im, a),
                                          mote_term_text(im, b), mote_term_text(im, share));
  return mote_term_atom(text, fmin(a.low, b.low), fmax(a.high, b.high));
}

mote_term mote_term_clamp(mote_importer *im, mote_term term, double low, double high) {
  double least = fmin(fmax(term.low, low), high), most = fmin(fmax(term.high, low), high);
  /* An overshoot too small to see is not worth an expression. */
  double slack = term.kind == MOTE_TERM_RANGE ? 0.01 * (term.high - term.low) : 0;
  bool under = term.low<low - slack, over = term.high> high + slack;
  if (least == most || (term.kind == MOTE_TERM_RANGE && !under && !over)) {
    return mote_term_range(least, most);
  }
  const char *text = mote_term_text(im, term);
  if (under && over) {
    text = mote_importer_printf(im, "clamp(%s, %s, %s)", text, mote_import_number(im, low),
                                mote_import_number(im, high));
  } else if (under || over) {
    text = mote_importer_printf(im, "%s(%s, %s)", under ? "max" : "min", text,
                                mote_import_number(im, under ? low : high));
  } else {
    return term;
  }
  return mote_term_atom(text, least, most);
}

mote_term mote_term_wrap_angle(mote_importer *im, mote_term angle) {
  double turns = ceil((angle.low + angle.high) / 720 - 0.75);
  return mote_term_add(im, angle, mote_term_number(-360 * turns));
}

mote_term mote_term_polar(mote_importer *im, mote_term length, mote_term angle, int axis) {
  if (angle.kind == MOTE_TERM_NUMBER) {
    double radians = angle.low * MOTE_PI / 180;
    return mote_term_scale(im, length, round((axis ? sin(radians) : cos(radians)) * 1e3) / 1e3);
  }
  const char *text =
      mote_importer_printf(im, "%s(%s)", axis ? "sin" : "cos", mote_term_text(im, angle));
  return mote_term_multiply(im, length, mote_term_atom(text, -1, 1));
}

static const char *expression_json(mote_importer *im, mote_term term) {
  const char *text = mote_term_text(im, term);
  return term.kind == MOTE_TERM_NUMBER ? text : mote_importer_printf(im, "\"%s\"", text);
}

const char *mote_term_json(mote_importer *im, mote_term term) {
  if (term.kind != MOTE_TERM_RANGE) {
    return expression_json(im, term);
  }
  return mote_importer_printf(im, "[%s, %s]", mote_import_number(im, term.low),
                              mote_import_number(im, term.high));
}

const char *mote_term_curve_json(mote_importer *im, mote_term term) {
  bool over_life = term.kind == MOTE_TERM_CURVE && !strcmp(term.text, "life");
  return over_life ? mote_track_json(im, &term.track, false) : expression_json(im, term);
}

const char *mote_term_ramp_json(mote_importer *im, mote_term from, mote_term to) {
  bool fixed = from.kind == MOTE_TERM_NUMBER && to.kind == MOTE_TERM_NUMBER;
  return mote_importer_printf(im, fixed ? "[%s, %s]" : "[[0, %s], [1, %s]]",
                              mote_term_json(im, from), mote_term_json(im, to));
}

const char *mote_term_vector_json(mote_importer *im, mote_term x, mote_term y) {
  return mote_importer_printf(im, "[%s, %s]", mote_term_json(im, x), mote_term_json(im, y));
}
