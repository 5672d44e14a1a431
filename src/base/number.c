/* The C library does the rounding. It only ever sees digits and an exponent, and only its digits
 * and exponent are used, so its idea of a decimal point never matters. */
#include "base/number.h"

#include "base/maths.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* No double needs more digits than this to be rounded correctly. */
enum { MOST_DIGITS = 770, LARGEST_EXPONENT = 100000000 };

/* The integer `digits` times ten to the `exponent`. */
typedef struct decimal {
  char digits[MOST_DIGITS + 32];
  int count;
  long long exponent;
  bool inexact;
} decimal;

static size_t read_digits(const char *bytes, size_t size, size_t at, bool fraction, decimal *out) {
  for (; at < size && mote_is_digit(bytes[at]); at++) {
    if (out->count == MOST_DIGITS) {
      out->inexact |= bytes[at] != '0';
      out->exponent++;
    } else if (out->count || bytes[at] != '0') {
      out->digits[out->count++] = bytes[at];
    }
    out->exponent -= fraction;
  }
  return at;
}

static size_t read_exponent(const char *bytes, size_t size, size_t start, decimal *out) {
  size_t at = start + 1;
  if (at >= size || mote_to_lower(bytes[start]) != 'e') {
    return start;
  }
  bool negative = bytes[at] == '-';
  at += negative || bytes[at] == '+';
  if (at == size || !mote_is_digit(bytes[at])) {
    return start;
  }
  long long exponent = 0;
  for (; at < size && mote_is_digit(bytes[at]); at++) {
    exponent = exponent < LARGEST_EXPONENT ? exponent * 10 + (bytes[at] - '0') : exponent;
  }
  out->exponent += negative ? -exponent : exponent;
  return at;
}

static double decimal_value(decimal *number) {
  static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  /* Both parts are exact here, so one division rounds correctly. */
  if (number->count <= 15 && number->exponent <= 0 && number->exponent >= -15) {
    double whole = 0;
    for (int i = 0; i < number->count; i++) {
      whole = whole * 10 + (number->digits[i] - '0');
    }
    return whole / powers[-number->exponent];
  }
  snprintf(number->digits + number->count, sizeof number->digits - (size_t)number->count, "%de%lld",
           number->inexact, number->exponent - 1);
  return strtod(number->digits, NULL);
}

/* Reads the magnitude, and returns the bytes used. */
static size_t read_decimal(const char *bytes, size_t size, decimal *number) {
  number->count = 0;
  number->exponent = 0;
  number->inexact = false;
  size_t sign = size && (bytes[0] == '-' || bytes[0] == '+');
  size_t at = read_digits(bytes, size, sign, false, number);
  bool point = at < size && bytes[at] == '.';
  if (point) {
    at = read_digits(bytes, size, at + 1, true, number);
  }
  return at == sign + point ? 0 : read_exponent(bytes, size, at, number);
}

size_t mote_number_parse(const char *bytes, size_t size, double *value) {
  decimal number;
  size_t used = read_decimal(bytes, size, &number);
  *value = !used ? 0 : bytes[0] == '-' ? -decimal_value(&number) : decimal_value(&number);
  return used;
}

static char *put_whole(char *out, long long value) {
  if (value >= 10) {
    out = put_whole(out, value / 10);
  }
  *out = (char)('0' + value % 10);
  return out + 1;
}

mote_number_text mote_number_without_point(const char *bytes, size_t size) {
  enum { MOST_KEPT = 20 }; /* more than any double needs to be told from the next */
  decimal number;
  read_decimal(bytes, size, &number);
  if (number.count > MOST_KEPT) {
    mote_number_text rounded = mote_number_rounded(decimal_value(&number), 17);
    read_decimal(rounded.text, strlen(rounded.text), &number);
  }
  mote_number_text result = {"-"};
  char *out = result.text + (bytes[0] == '-');
  *out = '0';
  memcpy(out, number.digits, (size_t)number.count);
  if (number.count && number.exponent) {
    out += number.count;
    *out++ = 'e';
    *out = '-';
    put_whole(out + (number.exponent < 0), llabs(number.exponent));
  }
  return result;
}

/* Writes digits whose first has the weight ten to the `exponent`. */
static void lay_out(const char *digits, int count, int exponent, char *out, size_t size) {
  static const char zeros[] = "000000000000000";
  if (exponent < -7 || exponent > 15) {
    snprintf(out, size, "%c%s%.*se%d", digits[0], count > 1 ? "." : "", count - 1, digits + 1,
             exponent);
  } else if (exponent < 0) {
    snprintf(out, size, "0.%.*s%.*s", -exponent - 1, zeros, count, digits);
  } else if (count <= exponent + 1) {
    snprintf(out, size, "%.*s%.*s", count, digits, exponent + 1 - count, zeros);
  } else {
    snprintf(out, size, "%.*s.%.*s", exponent + 1, digits, count - exponent - 1,
             digits + exponent + 1);
  }
}

mote_number_text mote_number_rounded(double value, int digits) {
  mote_number_text result = {"-"};
  if (value == 0 || !mote_is_finite(value)) {
    snprintf(result.text, sizeof result.text, "%s",
             value == 0           ? "0"
             : mote_is_nan(value) ? "nan"
             : value < 0          ? "-inf"
                                  : "inf");
    return result;
  }
  char printed[48], kept[18] = {0};
  snprintf(printed, sizeof printed, "%.*e",
           digits < 1    ? 0
           : digits > 17 ? 16
                         : digits - 1,
           fabs(value));
  int count = 0;
  const char *at = printed;
  for (; *at != 'e'; at++) {
    if (mote_is_digit(*at) && count < 17) {
      kept[count++] = *at;
    }
  }
  while (count > 1 && kept[count - 1] == '0') {
    count--;
  }
  lay_out(kept, count, (int)strtol(at + 1, NULL, 10), result.text + (value < 0),
          sizeof result.text - 1);
  return result;
}

static mote_number_text shortest(double value, bool single) {
  /* Trailing zeros are dropped, so fewer digits than a type always keeps need no trying. */
  for (int digits = single ? 6 : 15;; digits++) {
    mote_number_text result = mote_number_rounded(value, digits);
    double back;
    mote_number_parse(result.text, strlen(result.text), &back);
    if (digits == 17 || (single ? (double)(float)back : back) == value) {
      return result;
    }
  }
}

mote_number_text mote_number_double(double value) { return shortest(value, false); }

mote_number_text mote_number_float(float value) { return shortest(value, true); }
