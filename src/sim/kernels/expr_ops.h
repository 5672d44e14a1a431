/* The wide forms of those operations in effect/expr/uniform.c that take more than an instruction.
 */
#ifndef MOTE_SIM_KERNELS_EXPR_OPS_H
#define MOTE_SIM_KERNELS_EXPR_OPS_H

#include "base/wide_math.h"
#include "effect/expr/program.h"

WIDE_INLINE wf op_truth(wm mask) { return wf_select(mask, wf_set(1), wf_set(0)); }
WIDE_INLINE wf op_saturate(wf x) { return wf_clamp(x, wf_set(0), wf_set(1)); }

WIDE_INLINE wf op_smooth(wf t) {
  return wf_min(wf_mul(wf_mul(t, t), wf_sub(wf_set(3), wf_add(t, t))), wf_set(1));
}

WIDE_INLINE wf op_fract(wf x) {
  wf rest = wf_sub(x, wf_floor(x));
  return wf_select(wf_ge(rest, wf_set(1)), wf_set(0), rest);
}

WIDE_INLINE wf op_modulo(wf x, wf divisor) {
  wf rest = wf_sub(x, wf_mul(divisor, wf_floor(wf_div(x, divisor))));
  wf forward = wf_flip_sign(rest, wi_from_bits(divisor));
  wm outside = wm_or(wf_lt(forward, wf_set(0)), wf_ge(forward, wf_abs(divisor)));
  return wf_select(outside, wf_set(0), rest);
}

/* The wide sine takes angles past 2^24 for 2^24, and the uniform one takes NaN for 0. */
WIDE_INLINE wf op_angle(wf degrees) {
  return wf_select(wf_lt(wf_abs(degrees), wf_set(INFINITY)), degrees, wf_set(0));
}

WIDE_INLINE wf op_cos(wf degrees) {
  wf sine, cosine;
  wf_sincos_degrees(op_angle(degrees), &sine, &cosine);
  return cosine;
}

/* Whole powers of whole numbers are whole, which the logarithm alone would miss. */
WIDE_INLINE wf op_pow(wf base, wf exponent) {
  wf result = wf_pow(base, exponent);
  wm whole = wm_and(wf_eq(wf_floor(base), base), wf_eq(wf_floor(exponent), exponent));
  whole = wm_and(whole, wm_and(wf_gt(exponent, wf_set(0)), wf_lt(wf_abs(result), wf_set(0x1p22f))));
  return wf_select(whole, wf_floor(wf_add(result, wf_set(0.5f))), result);
}

WIDE_INLINE wf op_blend(wf a, wf b, wf t) {
  return wf_select(wf_ge(t, wf_set(1)), b, wf_select(wf_gt(t, wf_set(0)), wf_mix(a, b, t), a));
}

WIDE_INLINE wf op_ramp(wf x, wf from, wf to) {
  wf t = op_saturate(wf_div(wf_sub(x, from), wf_sub(to, from)));
  return wf_select(wf_eq(from, to), op_truth(wf_ge(x, to)), t);
}

WIDE_INLINE wf op_bezier(wf s, wf p1, wf p2) {
  wf pull = wf_mul(wf_mul(wf_set(3), wf_sub(wf_set(1), s)), wf_mix(p1, p2, s));
  return wf_mul(s, wf_madd(s, s, pull));
}

/* After ten halvings the chord misses `x` by about a millionth. */
WIDE_INLINE wf op_unbezier(wf x, wf p1, wf p2) {
  wf low = wf_set(0), width = wf_set(1);
  for (int i = 0; i < 10; i++) {
    width = wf_mul(width, wf_set(0.5f));
    wf middle = wf_add(low, width);
    low = wf_select(wf_lt(op_bezier(middle, p1, p2), x), middle, low);
  }
  wf share = op_ramp(x, op_bezier(low, p1, p2), op_bezier(wf_add(low, width), p1, p2));
  return wf_madd(width, share, low);
}

/* The columns of the mote_curve_key that each lane falls in. */
typedef struct op_keys {
  wf start, per_span, base, rise;
} op_keys;

WIDE_INLINE op_keys op_scan_keys(const mote_curve *curve, wf x) {
  const mote_curve_key *key = curve->keys;
  op_keys found = {wf_set(key->start), wf_set(key->per_span), wf_set(key->base), wf_set(key->rise)};
  for (key++; key < curve->keys + curve->count; key++) {
    wm reached = wf_ge(x, wf_set(key->start));
    found.start = wf_select(reached, wf_set(key->start), found.start);
    found.per_span = wf_select(reached, wf_set(key->per_span), found.per_span);
    found.base = wf_select(reached, wf_set(key->base), found.base);
    found.rise = wf_select(reached, wf_set(key->rise), found.rise);
  }
  return found;
}

WIDE_INLINE op_keys op_search_keys(const mote_curve *curve, wf x) {
  float lanes[WIDE_LANES], found[4][WIDE_LANES];
  wf_store(lanes, x);
  for (int i = 0; i < WIDE_LANES; i++) {
    const mote_curve_key *key = mote_curve_find(curve, lanes[i]);
    found[0][i] = key->start;
    found[1][i] = key->per_span;
    found[2][i] = key->base;
    found[3][i] = key->rise;
  }
  return (op_keys){wf_load(found[0]), wf_load(found[1]), wf_load(found[2]), wf_load(found[3])};
}

WIDE_INLINE wf op_curve(const mote_curve *curve, wf x) {
  op_keys key = curve->count <= 4 * WIDE_LANES ? op_scan_keys(curve, x) : op_search_keys(curve, x);
  wf t = op_saturate(wf_mul(wf_sub(x, key.start), key.per_span));
  t = curve->ease == MOTE_EASE_SMOOTH ? op_smooth(t) : t;
  return wf_clamp(wf_madd(key.rise, t, key.base), wf_set(curve->low), wf_set(curve->high));
}

/* Value noise: a draw at each lattice point, joined by a quintic. Absent axes are at 0. */
WIDE_INLINE wf op_noise(const wf point[3], int axes) {
  wi cells[8] = {wi_set(0)};
  wf fades[3], values[8];
  MOTE_UNROLL(3)
  for (int axis = 0; axis < axes; axis++) {
    wf x = wf_select(wf_lt(wf_abs(point[axis]), wf_set(0x1p31f)), point[axis], wf_set(0));
    wf whole = wf_floor(x), t = wf_sub(x, whole);
    wi below = wi_from_float(whole), wrap = wi_set(MOTE_NOISE_PERIOD - 1);
    wi above = wi_shl(wi_and(wi_add(below, wi_set(1)), wrap), axis * MOTE_NOISE_BITS);
    below = wi_shl(wi_and(below, wrap), axis * MOTE_NOISE_BITS);
    fades[axis] =
        wf_mul(wf_mul(wf_mul(t, t), t), wf_madd(t, wf_madd(t, wf_set(6), wf_set(-15)), wf_set(10)));
    MOTE_UNROLL(4)
    for (int i = 0, half = 1 << axis; i < half; i++) {
      cells[i + half] = wi_or(cells[i], above);
      cells[i] = wi_or(cells[i], below);
    }
  }
  MOTE_UNROLL(8)
  for (int i = 0, corners = 1 << axes; i < corners; i++) {
    values[i] = wf_random(cells[i], MOTE_NOISE_SALT);
  }
  MOTE_UNROLL(3)
  for (int axis = axes - 1; axis >= 0; axis--) {
    MOTE_UNROLL(4)
    for (int i = 0, half = 1 << axis; i < half; i++) {
      values[i] = wf_mix(values[i], values[i + half], fades[axis]);
    }
  }
  return wf_madd(op_saturate(values[0]), wf_set(2), wf_set(-1));
}

/* The time is `clock` times `own_clock`, of which one is 1. */
WIDE_INLINE wf op_phase(double clock, wf own_clock, wf rate, double period) {
  const double rounder = 0x1.8p52, per_period = 1 / period;
  float lanes[WIDE_LANES], own[WIDE_LANES];
  wf_store(lanes, rate);
  wf_store(own, own_clock);
  for (int i = 0; i < WIDE_LANES; i++) {
    double x = clock * own[i] * lanes[i];
    lanes[i] = (float)(x - (x * per_period + rounder - rounder) * period);
  }
  return wf_load(lanes);
}

#endif
