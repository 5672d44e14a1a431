/* Four floats side by side, for loops that go one item at a time: usually x, y, z and a spare. Each
 * is rounded as a lone float would be, so the bits are the same on every processor. */
#ifndef MOTE_BASE_QUAD_H
#define MOTE_BASE_QUAD_H

#include "base/compiler.h"

#include <string.h>

#ifdef MOTE_X86_64
#include <xmmintrin.h>
#endif

/* A struct, since Visual Studio has no operators for vectors and GCC would let them pass. */
typedef struct mote_quad {
  mote_native_quad all;
} mote_quad;

MOTE_INLINE mote_quad mote_quad_wrap(mote_native_quad all) {
  mote_quad quad;
  quad.all = all;
  return quad;
}

/* As mote_flush. */
#ifdef MOTE_WASM
MOTE_INLINE mote_native_quad mote_quad_flush(mote_native_quad all) {
  mote_native_truths bits = (mote_native_truths)all;
  return (mote_native_quad)(bits & (((bits & 0x7f800000) != 0) | INT32_MIN));
}
#else
#define mote_quad_flush(all) (all)
#endif

/* Defines an operation on `a` and `b`. GCC makes better code of operators than of intrinsics. */
#ifndef MOTE_VECTOR_OPERATORS
#define MOTE_QUAD_PAIR(name, intrinsic, portable)                                                  \
  MOTE_INLINE mote_quad mote_quad_##name(mote_quad a, mote_quad b) {                               \
    return mote_quad_wrap(intrinsic(a.all, b.all));                                                \
  }
#else
#define MOTE_QUAD_PAIR(name, intrinsic, portable)                                                  \
  MOTE_INLINE mote_quad mote_quad_##name(mote_quad a, mote_quad b) {                               \
    return mote_quad_wrap((mote_native_quad)(portable));                                           \
  }
#endif

MOTE_QUAD_PAIR(add, _mm_add_ps, mote_quad_flush(a.all + b.all))
MOTE_QUAD_PAIR(sub, _mm_sub_ps, mote_quad_flush(a.all - b.all))
MOTE_QUAD_PAIR(mul, _mm_mul_ps, mote_quad_flush((a.all * b.all)))
MOTE_QUAD_PAIR(div, _mm_div_ps, mote_quad_flush(a.all / b.all))
/* These give truths: each of the four has all of its bits set, or none. */
MOTE_QUAD_PAIR(below, _mm_cmplt_ps, a.all < b.all)
MOTE_QUAD_PAIR(at_most, _mm_cmple_ps, a.all <= b.all)
MOTE_QUAD_PAIR(differs, _mm_cmpneq_ps, a.all != b.all)
MOTE_QUAD_PAIR(and, _mm_and_ps, (mote_native_truths)a.all &(mote_native_truths)b.all)

#ifdef MOTE_X86_64
MOTE_INLINE mote_quad mote_quad_of(float a, float b, float c, float d) {
  return mote_quad_wrap(_mm_setr_ps(a, b, c, d));
}

MOTE_INLINE mote_quad mote_quad_set(float x) { return mote_quad_wrap(_mm_set1_ps(x)); }

MOTE_INLINE mote_quad mote_quad_negate(mote_quad a) {
  return mote_quad_wrap(_mm_xor_ps(a.all, _mm_set1_ps(-0.0f)));
}

MOTE_INLINE mote_quad mote_quad_swap_halves(mote_quad a) {
  return mote_quad_wrap(_mm_shuffle_ps(a.all, a.all, _MM_SHUFFLE(1, 0, 3, 2)));
}

/* The least and greatest give `b` where either is NaN. */
MOTE_INLINE mote_quad mote_quad_min(mote_quad a, mote_quad b) {
  return mote_quad_wrap(_mm_min_ps(a.all, b.all));
}

MOTE_INLINE mote_quad mote_quad_max(mote_quad a, mote_quad b) {
  return mote_quad_wrap(_mm_max_ps(a.all, b.all));
}

/* A bit for each of the four. */
MOTE_INLINE int mote_quad_bits(mote_quad truths) { return _mm_movemask_ps(truths.all); }
#else
MOTE_INLINE mote_quad mote_quad_of(float a, float b, float c, float d) {
  return mote_quad_wrap((mote_native_quad){a, b, c, d});
}

MOTE_INLINE mote_quad mote_quad_set(float x) { return mote_quad_of(x, x, x, x); }
MOTE_INLINE mote_quad mote_quad_negate(mote_quad a) { return mote_quad_wrap(-a.all); }

MOTE_INLINE mote_quad mote_quad_swap_halves(mote_quad a) {
  return mote_quad_of(a.all[2], a.all[3], a.all[0], a.all[1]);
}

MOTE_INLINE mote_quad mote_quad_min(mote_quad a, mote_quad b) {
  mote_native_truths less = a.all < b.all;
  return mote_quad_wrap(
      (mote_native_quad)(((mote_native_truths)a.all & less) | ((mote_native_truths)b.all & ~less)));
}

MOTE_INLINE mote_quad mote_quad_max(mote_quad a, mote_quad b) {
  return mote_quad_negate(mote_quad_min(mote_quad_negate(a), mote_quad_negate(b)));
}

MOTE_INLINE int mote_quad_bits(mote_quad truths) {
  mote_native_truths bits = (mote_native_truths)truths.all & (mote_native_truths){1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
}
#endif

/* `from` need not be aligned. */
MOTE_INLINE mote_quad mote_quad_load(const float *from) {
  mote_native_quad all;
  memcpy(&all, from, sizeof all);
  return mote_quad_wrap(all);
}

/* One of the four, to read or to write. */
#define MOTE_QUAD_PART(quad, index) MOTE_NATIVE_PART((quad).all, index)

MOTE_INLINE mote_quad mote_quad_scale(mote_quad a, float by) {
  return mote_quad_mul(a, mote_quad_set(by));
}

/* a + b t, rounded twice. */
MOTE_INLINE mote_quad mote_quad_along(mote_quad a, mote_quad b, float t) {
  return mote_quad_add(a, mote_quad_scale(b, t));
}

MOTE_INLINE mote_quad mote_quad_mix(mote_quad a, mote_quad b, float t) {
  return mote_quad_along(a, mote_quad_sub(b, a), t);
}

MOTE_INLINE bool mote_quad_any_above(mote_quad a, mote_quad b) {
  return mote_quad_bits(mote_quad_below(b, a)) != 0;
}

MOTE_INLINE float mote_quad_least(mote_quad a) {
  a = mote_quad_min(a, mote_quad_swap_halves(a));
  float first = MOTE_QUAD_PART(a, 0), second = MOTE_QUAD_PART(a, 1);
  return first < second ? first : second;
}

/* Zero where `wanted` is, even in place of a NaN. */
MOTE_INLINE mote_quad mote_quad_keep(mote_quad a, mote_quad wanted) {
  return mote_quad_and(a, mote_quad_differs(wanted, mote_quad_set(0)));
}

#endif
