/* Reads and prints numbers with a decimal point, whatever the locale. */
#ifndef MOTE_BASE_NUMBER_H
#define MOTE_BASE_NUMBER_H

#include <stddef.h>

/* Reads a leading decimal number such as -1, +2., .5 or 1e-3, correctly rounded, and returns the
 * bytes used: 0 if there is none. One that is too large gives an infinity. */
size_t mote_number_parse(const char *bytes, size_t size, double *value);

/* Returned by value, so that `mote_number_float(x).text` can be an argument to printf. */
typedef struct mote_number_text {
  char text[40];
} mote_number_text;

/* The fewest digits that read back as the same value; valid JSON unless "nan", "inf" or "-inf". */
mote_number_text mote_number_double(double value);
mote_number_text mote_number_float(float value);
/* Rounded to 1..17 significant digits, with no trailing zeros: 0.333, 12300. */
mote_number_text mote_number_rounded(double value, int digits);

/* A finite number's text as short JSON of the same value with no decimal point: 0.25 is 25e-2.
 * strtod reads that alike in every locale. */
mote_number_text mote_number_without_point(const char *bytes, size_t size);

#endif
