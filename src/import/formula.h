/* Arithmetic on the values of the effect being written. A result stays a plain number, range or
 * curve for as long as it can, and only then becomes an expression.
 *
 * A range is a fresh draw wherever it is written; mote_draft_share makes one that can be reused. */
#ifndef MOTE_IMPORT_FORMULA_H
#define MOTE_IMPORT_FORMULA_H

#include "import/track.h"

typedef enum mote_formula_kind {
  MOTE_FORMULA_NUMBER,
  MOTE_FORMULA_RANGE,
  MOTE_FORMULA_CURVE,
  MOTE_FORMULA_ATOM, /* a name or a call */
  MOTE_FORMULA_PRODUCT,
  MOTE_FORMULA_SUM
} mote_formula_kind;

/* A zeroed formula is the number 0. */
typedef struct mote_formula {
  mote_formula_kind kind;
  double low, high; /* bounds on its value; a number's are equal */
  mote_track track;
  const char *text; /* an expression, or the input of a curve */
  /* A product that is a number times another formula, kept apart so that more numbers fold in. */
  double factor;
  const struct mote_formula *scaled;
} mote_formula;

mote_formula mote_formula_number(double value);
mote_formula mote_formula_range(double a, double b);
mote_formula mote_formula_around(double base, double variance);
/* `input` is an expression, such as "life". */
mote_formula mote_formula_curve(mote_track track, const char *input);
mote_formula mote_formula_atom(const char *text, double low, double high);
bool mote_formula_is(mote_formula formula, double value);

mote_formula mote_formula_add(mote_importer *im, mote_formula a, mote_formula b);
mote_formula mote_formula_multiply(mote_importer *im, mote_formula a, mote_formula b);
mote_formula mote_formula_scale(mote_importer *im, mote_formula formula, double factor);
/* The divisor is kept above zero. */
mote_formula mote_formula_divide(mote_importer *im, mote_formula a, mote_formula b);
mote_formula mote_formula_mix(mote_importer *im, mote_formula a, mote_formula b,
                              mote_formula share);
mote_formula mote_formula_clamp(mote_importer *im, mote_formula formula, double low, double high);
/* The same angle near 0..360, as an artist would write it: 85..95 and not -275..-265. */
mote_formula mote_formula_wrap_angle(mote_importer *im, mote_formula angle);
/* The X (axis 0) or Y of a vector, from its length and its angle in degrees. */
mote_formula mote_formula_polar(mote_importer *im, mote_formula length, mote_formula angle,
                                int axis);

/* As part of an expression. */
const char *mote_formula_text(mote_importer *im, mote_formula formula);
/* As the value of a key that takes a range, or of one that takes a curve. */
const char *mote_formula_json(mote_importer *im, mote_formula formula);
const char *mote_formula_curve_json(mote_importer *im, mote_formula formula);
/* A curve from one value at birth to another at death. */
const char *mote_formula_ramp_json(mote_importer *im, mote_formula from, mote_formula to);
const char *mote_formula_vector_json(mote_importer *im, mote_formula x, mote_formula y);

#endif
