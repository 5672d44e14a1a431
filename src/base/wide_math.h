/* Wide functions made of exactly rounded operations, so that they agree on every processor. */
#ifndef MOTE_BASE_WIDE_MATH_H
#define MOTE_BASE_WIDE_MATH_H

#include "base/wide.h"

#include <math.h>

/* Adding this leaves the nearest whole number in the low bits, for values within 2^22. */
#define WIDE_ROUNDER 0x1.8p23f

/* If `c0` is zero, an `x` that is not must be above 1e-12, or the result may be denormal. */
WIDE_INLINE wf wf_cubic(wf x, float c0, float c1, float c2, float c3) {
  wf sum = wf_raw_madd(x, wf_set(c3), wf_set(c2));
  return wf_raw_madd(wf_raw_madd(sum, x, wf_set(c1)), x, wf_set(c0));
}

/* Negates the lanes in which the top bit of `sign` is set. */
WIDE_INLINE wf wf_flip_sign(wf x, wi sign) {
  return wf_from_bits(wi_xor(wi_from_bits(x), wi_and(sign, wi_set(0x80000000u))));
}

/* Exact at quarter turns. Within -1..1 for any angle; one past 2^24, or NaN, counts as 2^24. */
WIDE_INLINE void wf_sincos_degrees(wf degrees, wf *sine, wf *cosine) {
  degrees = wf_clamp(degrees, wf_set(-0x1p24f), wf_set(0x1p24f));
  wf rounded = wf_madd(degrees, wf_set(1.0f / 90), wf_set(WIDE_ROUNDER));
  wi quarter = wi_from_bits(rounded);
  wf rest = wf_sub(degrees, wf_mul(wf_sub(rounded, wf_set(WIDE_ROUNDER)), wf_set(90)));
  wf x = wf_mul(rest, wf_set(0.017453292519943295f));
  wf square = wf_mul(x, x);
  wf s = wf_mul(x, wf_cubic(square, 1, -0.16666655f, 0.0083321608f, -0.00019515296f));
  wf c = wf_cubic(square, -0.5f, 0.041666646f, -0.0013887316f, 0.000024433157f);
  c = wf_madd(c, square, wf_set(1));
  wm even = wi_eq(wi_shl(quarter, 31), wi_set(0));
  *sine = wf_flip_sign(wf_select(even, s, c), wi_shl(quarter, 30));
  *cosine = wf_flip_sign(wf_select(even, c, s), wi_shl(wi_add(quarter, wi_set(1)), 30));
}

/* Half the work of wf_sincos_degrees, and as exact, though the last bit may differ. */
WIDE_INLINE wf wf_sin_degrees(wf degrees) {
  degrees = wf_clamp(degrees, wf_set(-0x1p24f), wf_set(0x1p24f));
  wf rounded = wf_madd(degrees, wf_set(1.0f / 180), wf_set(WIDE_ROUNDER));
  wf rest = wf_sub(degrees, wf_mul(wf_sub(rounded, wf_set(WIDE_ROUNDER)), wf_set(180)));
  wf x = wf_mul(rest, wf_set(1.0f / 90));
  wf square = wf_mul(x, x);
  /* x (1 + (1 - x^2) q(x^2)) is exactly 1 at x = 1. */
  wf q = wf_cubic(square, 0.57079631f, -0.075167373f, 0.0045220214f, -0.00015148f);
  wf sine = wf_madd(wf_mul(x, wf_sub(wf_set(1), square)), q, x);
  sine = wf_clamp(sine, wf_set(-1), wf_set(1));
  return wf_flip_sign(sine, wi_shl(wi_from_bits(rounded), 31));
}

/* In -180..180; 0 at the origin. The sign of a zero does not count. */
WIDE_INLINE wf wf_atan2_degrees(wf y, wf x) {
  wf zero = wf_set(0), ax = wf_abs(x), ay = wf_abs(y);
  wm steep = wf_gt(ay, ax);
  wf small = wf_select(steep, ax, ay), large = wf_select(steep, ay, ax);
  wf t = wf_select(wf_eq(large, zero), zero, wf_div(small, large));
  wm upper = wf_gt(t, wf_set(0.41421356f));
  t = wf_select(upper, wf_div(wf_sub(t, wf_set(1)), wf_add(t, wf_set(1))), t);
  wf square = wf_mul(t, t);
  wf series = wf_cubic(square, -0.33332949f, 0.19977711f, -0.13877686f, 0.080537445f);
  wf angle = wf_mul(wf_madd(wf_mul(series, square), t, t), wf_set(57.295779513f));
  angle = wf_add(angle, wf_select(upper, wf_set(45), zero));
  angle = wf_select(steep, wf_sub(wf_set(90), angle), angle);
  angle = wf_select(wf_lt(x, zero), wf_sub(wf_set(180), angle), angle);
  return wf_select(wf_lt(y, zero), wf_neg(angle), angle);
}

/* 0 below -87. */
WIDE_INLINE wf wf_exp(wf x) {
  wf limited = wf_min(wf_set(89), wf_max(wf_set(-87), x));
  wf rounded = wf_madd(limited, wf_set(1.44269504f), wf_set(WIDE_ROUNDER));
  rounded = wf_min(rounded, wf_set(WIDE_ROUNDER + 128));
  wf twos = wf_sub(rounded, wf_set(WIDE_ROUNDER));
  wf r = wf_madd(twos, wf_set(2.12194440e-4f), wf_madd(twos, wf_set(-0.693359375f), limited));
  wf series = wf_cubic(r, 1.0f / 24, 1.0f / 120, 1.0f / 720, 1.0f / 5040);
  series = wf_madd(wf_madd(series, r, wf_set(1.0f / 6)), r, wf_set(0.5f));
  series = wf_add(wf_madd(series, wf_mul(r, r), r), wf_set(1));
  /* 2^128 is not a float, so the top of the range is scaled in two steps. */
  wm positive = wf_gt(twos, wf_set(0));
  wi bias = wi_select(positive, wi_set(126), wi_set(127));
  wf scale = wf_from_bits(wi_shl(wi_add(wi_from_bits(rounded), bias), 23));
  wf result = wf_mul(wf_select(positive, wf_add(series, series), series), scale);
  return wf_select(wf_lt(x, wf_set(-87)), wf_set(0), result);
}

/* Minus infinity at 0, and NaN below. */
WIDE_INLINE wf wf_log(wf x) {
  const uint32_t root_half = 0x3f3504f3u;
  wi shifted = wi_add(wi_from_bits(x), wi_set(0x3f800000u - root_half));
  wf twos = wf_from_int(wi_sub(wi_shr(shifted, 23), wi_set(127)));
  wf m = wf_from_bits(wi_add(wi_and(shifted, wi_set(0x7fffffu)), wi_set(root_half)));
  wf t = wf_div(wf_sub(m, wf_set(1)), wf_add(m, wf_set(1)));
  wf square = wf_mul(t, t);
  wf series = wf_mul(square, wf_cubic(square, 2.0f / 3, 2.0f / 5, 2.0f / 7, 2.0f / 9));
  wf result = wf_madd(twos, wf_set(0.69314718f), wf_madd(series, t, wf_add(t, t)));
  result = wf_select(wf_lt(x, wf_set(INFINITY)), result, x);
  result = wf_select(wf_eq(x, wf_set(0)), wf_set(-INFINITY), result);
  return wf_select(wf_lt(x, wf_set(0)), wf_set(NAN), result);
}

/* A negative base needs a whole exponent. Anything to the power 0 is 1. */
WIDE_INLINE wf wf_pow(wf base, wf exponent) {
  wf result = wf_exp(wf_mul(exponent, wf_log(wf_abs(base))));
  wf half = wf_mul(exponent, wf_set(0.5f));
  wf negative = wf_select(wf_eq(wf_floor(half), half), result, wf_neg(result));
  negative = wf_select(wf_eq(wf_floor(exponent), exponent), negative, wf_set(NAN));
  result = wf_select(wf_lt(base, wf_set(0)), negative, result);
  return wf_select(wf_eq(exponent, wf_set(0)), wf_set(1), result);
}

/* For finite numbers. */
WIDE_INLINE wf wf_cbrt(wf x) {
  wf size = wf_abs(x);
  wi third = wi_from_float(wf_mul(wf_from_int(wi_from_bits(size)), wf_set(1.0f / 3)));
  wf root = wf_from_bits(wi_add(third, wi_set(0x2a510680u)));
  for (int i = 0; i < 3; i++) {
    wf error = wf_sub(wf_div(size, wf_mul(root, root)), root);
    root = wf_madd(error, wf_set(1.0f / 3), root);
  }
  return wf_select(wf_eq(x, wf_set(0)), wf_set(0), wf_flip_sign(root, wi_from_bits(x)));
}

#endif
