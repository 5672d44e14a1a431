/* Arithmetic on the values of the effect being written. A result stays a plain number, range or
 * curve for as long as it can, and only then becomes an expression.
 *
 * A range is a fresh draw wherever it is written; mote_draft_share makes one that can be reused. */
#ifndef MOTE_IMPORT_TERM_H
#define MOTE_IMPORT_TERM_H

#include "import/track.h"

typedef enum mote_term_kind {
  MOTE_TERM_NUMBER,
  MOTE_TERM_RANGE,
  MOTE_TERM_CURVE,
  MOTE_TERM_ATOM, /* a name or a call */
  MOTE_TERM_PRODUCT,
  MOTE_TERM_SUM
} mote_term_kind;

/* A zeroed term is the number 0. */
typedef struct mote_term {
  mote_term_kind kind;
  double low, high; /* bounds on its value; a number's are equal */
  mote_track track;
  const char *text; /* an expression, or the input of a curve */
  /* A product that is a number times another term, kept apart so that more numbers fold in. */
  double factor;
  const struct mote_term *scaled;
} mote_term;

mote_term mote_term_number(double value);
mote_term mote_term_range(double a, double b);
mote_term mote_term_around(double base, double variance);
/* `input` is an expression, such as "life". */
mote_term mote_term_curve(mote_track track, const char *input);
mote_term mote_term_atom(const char *text, double low, double high);
bool mote_term_is(mote_term term, double value);

mote_term mote_term_add(mote_importer *im, mote_term a, mote_term b);
mote_term mote_term_multiply(mote_importer *im, mote_term a, mote_term b);
mote_term mote_term_scale(mote_importer *im, mote_term term, double factor);
/* The divisor is kept above zero. */
mote_term mote_term_divide(mote_importer *im, mote_term a, mote_term b);
mote_term mote_term_mix(mote_importer *im, mote_term a, mote_term b, mote_term share);
mote_term mote_term_clamp(mote_importer *im, mote_term term, double low, double high);
/* The same angle near 0..360, as an artist would write it: 85..95 and not -275..-265. */
mote_term mote_term_wrap_angle(mote_importer *im, mote_term angle);
/* The X (axis 0) or Y of a vector, from its length and its angle in degrees. */
mote_term mote_term_polar(mote_importer *im, mote_term length, mote_term angle, int axis);

/* As part of an expression. */
const char *mote_term_text(mote_importer *im, mote_term term);
/* As the value of a key that takes a range, or of one that takes a curve. */
const char *mote_term_json(mote_importer *im, mote_term term);
const char *mote_term_curve_json(mote_importer *im, mote_term term);
/* A curve from one value at birth to another at death. */
const char *mote_term_ramp_json(mote_importer *im, mote_term from, mote_term to);
const char *mote_term_vector_json(mote_importer *im, mote_term x, mote_term y);

#endif
