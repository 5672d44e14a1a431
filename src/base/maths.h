/* Functions that give the same bits on every processor, which the C library's do not. */
#ifndef MOTE_BASE_MATHS_H
#define MOTE_BASE_MATHS_H

#include "base/compiler.h"

/* Exact at quarter turns, however many turns there are. An angle that is not finite counts as 0. */
void mote_sincos_degrees(double degrees, double *sine, double *cosine);
double mote_sin_degrees(double degrees);
double mote_cos_degrees(double degrees);
/* In -180..180; 0 at the origin. The sign of a zero does not count. */
double mote_atan2_degrees(double y, double x);
double mote_exp(double x);
/* exp(x) - 1, without cancellation near 0. */
double mote_expm1(double x);
double mote_log(double x);
/* Exact for small whole powers. A negative base needs a whole exponent. */
double mote_pow(double base, double exponent);
/* The floored remainder, which has the sign of the divisor. */
double mote_modulo(double x, double divisor);

typedef uint64_t mote_float_mode;

/* Sets this thread to round to nearest, treat denormals as zero and raise no traps. Returns the
 * mode to go back to. Calls may nest. */
mote_float_mode mote_float_mode_enter(void);
void mote_float_mode_leave(mote_float_mode saved);

#endif
