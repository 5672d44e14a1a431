#include "base/maths.h"

#include "base/memory.h"

#include <math.h>

#if defined(MOTE_X86_64)
#include <xmmintrin.h>
#elif !defined(MOTE_ARM64)
#include <fenv.h>
#endif

#define RADIANS_PER_DEGREE 0.017453292519943295769
/* ln 2 in two parts; the first times a small whole number is exact. */
#define LN2_HIGH 0x1.62e42feep-1
#define LN2_LOW 0x1.a39ef35793c76p-33

static const double inverse_factorial[] = {1.0,
                                           1.0,
                                           1.0 / 2,
                                           1.0 / 6,
                                           1.0 / 24,
                                           1.0 / 120,
                                           1.0 / 720,
                                           1.0 / 5040,
                                           1.0 / 40320,
                                           1.0 / 362880,
                                           1.0 / 3628800,
                                           1.0 / 39916800,
                                           1.0 / 479001600,
                                           1.0 / 6227020800,
                                           1.0 / 87178291200,
                                           1.0 / 1307674368000,
                                           1.0 / 20922789888000};

/* The sum of x^k / (first + k stride)!. */
static double factorial_series(double x, int first, int stride) {
  int terms = ((int)MOTE_COUNT_OF(inverse_factorial) - 1 - first) / stride;
  double sum = 0;
  for (int k = terms; k >= 0; k--) {
    sum = sum * x + inverse_factorial[first + k * stride];
  }
  return sum;
}

/* The sum of x^k / (2k + 1), for x within 0.04. */
static double odd_series(double x) {
  double sum = 0;
  for (int k = 11; k >= 0; k--) {
    sum = sum * x + 1.0 / (2 * k + 1);
  }
  return sum;
}

void mote_sincos_degrees(double degrees, double *sine, double *cosine) {
  if (!(fabs(degrees) < 1e9)) {
    degrees = mote_is_finite(degrees) ? fmod(degrees, 360) : 0;
  }
  int quarter = (int)(degrees * (1.0 / 90) + (degrees < 0 ? -0.5 : 0.5));
  double x = (degrees - 90.0 * quarter) * RADIANS_PER_DEGREE;
  double s = x * factorial_series(-x * x, 1, 2), c = factorial_series(-x * x, 0, 2);
  const double turn[5] = {s, c, 0 - s, 0 - c, s};
  unsigned at = (unsigned)quarter & 3u;
  *sine = turn[at];
  *cosine = turn[at + 1];
}

double mote_sin_degrees(double degrees) {
  double sine, cosine;
  mote_sincos_degrees(degrees, &sine, &cosine);
  return sine;
}

double mote_cos_degrees(double degrees) {
  double sine, cosine;
  mote_sincos_degrees(degrees, &sine, &cosine);
  return cosine;
}

/* For t in 0..1. Halving the angle twice makes the series short. */
static double atan_degrees(double t) {
  if (t == 1) {
    return 45;
  }
  t /= 1 + sqrt(1 + t * t);
  t /= 1 + sqrt(1 + t * t);
  return 4 * t * odd_series(-t * t) / RADIANS_PER_DEGREE;
}

double mote_atan2_degrees(double y, double x) {
  if (x == 0 && y == 0) {
    return 0;
  }
  double angle = fabs(y) > fabs(x) ? 90 - atan_degrees(fabs(x / y)) : atan_degrees(fabs(y / x));
  angle = x < 0 ? 180 - angle : angle;
  return y < 0 ? -angle : angle;
}

double mote_exp(double x) {
  if (mote_is_nan(x)) {
    return x;
  }
  if (x < -708 || x > 710) {
    return x < 0 ? 0 : (double)INFINITY;
  }
  int twos = (int)(x * 1.4426950408889634 + (x < 0 ? -0.5 : 0.5));
  return ldexp(factorial_series(x - twos * LN2_HIGH - twos * LN2_LOW, 0, 1), twos);
}

double mote_expm1(double x) {
  return fabs(x) < 0.5 ? x * factorial_series(x, 1, 1) : mote_exp(x) - 1;
}

double mote_log(double x) {
  if (x <= 0) {
    return x == 0 ? -(double)INFINITY : (double)NAN;
  }
  if (!mote_is_finite(x)) {
    return x;
  }
  int twos;
  double m = frexp(x, &twos);
  if (m < 0.70710678118654752) {
    m *= 2;
    twos--;
  }
  double t = (m - 1) / (m + 1);
  return twos * LN2_HIGH + (2 * t * odd_series(t * t) + twos * LN2_LOW);
}

double mote_pow(double base, double exponent) {
  bool whole = floor(exponent) == exponent;
  if (whole && fabs(exponent) <= 64) {
    double result = 1;
    for (int n = (int)fabs(exponent); n; n /= 2) {
      result *= n % 2 ? base : 1;
      base *= base;
    }
    return exponent < 0 ? 1 / result : result;
  }
  if (base < 0 && !whole) {
    return (double)NAN;
  }
  double result = exponent == 0.5 ? sqrt(fabs(base)) : mote_exp(exponent * mote_log(fabs(base)));
  return base < 0 && floor(exponent / 2) != exponent / 2 ? -result : result;
}

double mote_modulo(double x, double divisor) {
  double rest = x - divisor * floor(x / divisor);
  /* Rounding may leave it just outside. */
  bool outside = divisor > 0 ? rest < 0 || rest >= divisor : rest > 0 || rest <= divisor;
  return outside ? 0 : rest;
}

#if defined(MOTE_X86_64)

mote_float_mode mote_float_mode_enter(void) {
  const unsigned wanted = 0x9fc0, status_flags = 0x3f;
  unsigned saved = _mm_getcsr();
  if ((saved & ~status_flags) != wanted) {
    _mm_setcsr(wanted | (saved & status_flags));
  }
  return saved;
}

void mote_float_mode_leave(mote_float_mode saved) {
  if (_mm_getcsr() != saved) {
    _mm_setcsr((unsigned)saved);
  }
}

#elif defined(MOTE_ARM64)

mote_float_mode mote_float_mode_enter(void) {
  const mote_float_mode flush_to_zero = 1u << 24;
  mote_float_mode saved = mote_read_fpcr();
  mote_float_mode_leave(flush_to_zero);
  return saved;
}

void mote_float_mode_leave(mote_float_mode saved) { mote_write_fpcr(saved); }

#else

/* Standard C cannot flush denormals. */
mote_float_mode mote_float_mode_enter(void) {
  int saved = fegetround();
  fesetround(FE_TONEAREST);
  return (mote_float_mode)saved;
}

void mote_float_mode_leave(mote_float_mode saved) { fesetround((int)saved); }

#endif
