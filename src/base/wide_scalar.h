/* One lane in plain C: the definition that the other widths match. Include base/wide.h. */
#ifndef MOTE_BASE_WIDE_SCALAR_H
#define MOTE_BASE_WIDE_SCALAR_H

#include <math.h>

#define WIDE_LANES 1
/* A universal binary builds each width for both processors. This stands in on the wrong one. */
#if defined(MOTE_WIDE_AVX2)
#define WIDE_NAME(name) name##_avx2
#elif defined(MOTE_WIDE_SSE2)
#define WIDE_NAME(name) name##_sse2
#elif defined(MOTE_WIDE_NEON)
#define WIDE_NAME(name) name##_neon
#else
#define WIDE_NAME(name) name##_scalar
#endif

typedef float wf;
typedef uint32_t wi;
typedef bool wm;

/* Loads and stores need no alignment. */
WIDE_INLINE wf wf_set(float x) { return x; }
WIDE_INLINE wf wf_load(const float *from) { return *from; }
WIDE_INLINE void wf_store(float *to, wf x) { *to = x; }
WIDE_INLINE wf wf_add(wf a, wf b) { return a + b; }
WIDE_INLINE wf wf_sub(wf a, wf b) { return a - b; }
WIDE_INLINE wf wf_mul(wf a, wf b) { return a * b; }
WIDE_INLINE wf wf_div(wf a, wf b) { return a / b; }
WIDE_INLINE wf wf_sqrt(wf x) { return sqrtf(x); }
/* These give `b` when either is NaN. */
WIDE_INLINE wf wf_min(wf a, wf b) { return a < b ? a : b; }
WIDE_INLINE wf wf_max(wf a, wf b) { return a > b ? a : b; }
WIDE_INLINE wf wf_abs(wf x) { return fabsf(x); }
WIDE_INLINE wf wf_neg(wf x) { return -x; }

/* Not floorf, which may not see a denormal as zero when the processor does. */
WIDE_INLINE wf wf_floor(wf x) {
  if (!(fabsf(x) < 0x1p23f)) {
    return x;
  }
  float whole = (float)(int32_t)x;
  return copysignf(whole > x ? whole - 1.0f : whole, x);
}

WIDE_INLINE wf wf_select(wm mask, wf a, wf b) { return mask ? a : b; }
WIDE_INLINE wm wf_lt(wf a, wf b) { return a < b; }
WIDE_INLINE wm wf_le(wf a, wf b) { return a <= b; }
WIDE_INLINE wm wf_eq(wf a, wf b) { return a == b; }
WIDE_INLINE wm wf_ne(wf a, wf b) { return a != b; }

WIDE_INLINE wm wm_none(void) { return false; }
WIDE_INLINE wm wm_and(wm a, wm b) { return a && b; }
WIDE_INLINE wm wm_or(wm a, wm b) { return a || b; }
WIDE_INLINE wm wm_andnot(wm a, wm b) { return a && !b; }
WIDE_INLINE wm wm_not(wm a) { return !a; }
/* Lane 0 is bit 0. */
WIDE_INLINE unsigned wm_bits(wm a) { return a; }

WIDE_INLINE wi wi_set(uint32_t x) { return x; }

/* Integer loads and stores may be used on columns of floats. */
WIDE_INLINE wi wi_load(const uint32_t *from) {
  wi x;
  memcpy(&x, from, sizeof x);
  return x;
}

WIDE_INLINE void wi_store(uint32_t *to, wi x) { memcpy(to, &x, sizeof x); }
/* Each lane's number. */
WIDE_INLINE wi wi_iota(void) { return 0; }
WIDE_INLINE wi wi_add(wi a, wi b) { return a + b; }
WIDE_INLINE wi wi_sub(wi a, wi b) { return a - b; }
WIDE_INLINE wi wi_mul(wi a, wi b) { return a * b; }
WIDE_INLINE wi wi_and(wi a, wi b) { return a & b; }
WIDE_INLINE wi wi_or(wi a, wi b) { return a | b; }
WIDE_INLINE wi wi_xor(wi a, wi b) { return a ^ b; }
/* By 0 to 31 bits, shifting zeros in. */
WIDE_INLINE wi wi_shl(wi a, int bits) { return a << bits; }
WIDE_INLINE wi wi_shr(wi a, int bits) { return a >> bits; }
WIDE_INLINE wm wi_eq(wi a, wi b) { return a == b; }
WIDE_INLINE wi wi_select(wm mask, wi a, wi b) { return mask ? a : b; }

/* Conversions are signed. wi_from_float truncates; clamp first, to within 2^31. */
WIDE_INLINE wf wf_from_int(wi x) { return (float)(int32_t)x; }
WIDE_INLINE wi wi_from_float(wf x) { return (uint32_t)(int32_t)x; }

WIDE_INLINE wf wf_from_bits(wi x) {
  wf result;
  memcpy(&result, &x, sizeof x);
  return result;
}

WIDE_INLINE wi wi_from_bits(wf x) {
  wi result;
  memcpy(&result, &x, sizeof x);
  return result;
}

/* Writes WIDE_LANES rows of eight floats, end to end: row i holds lane i of each column. */
WIDE_INLINE void wf_store_rows(float *to, const wf columns[8]) {
  memcpy(to, columns, 8 * sizeof(float));
}

/* The same, past the cache, to an address aligned to 32 bytes. Call the fence after the last. */
WIDE_INLINE void wf_stream_rows(float *to, const wf columns[8]) { wf_store_rows(to, columns); }
WIDE_INLINE void wide_stream_fence(void) {}

/* Moves the lanes named by wm_bits to the front, in order. A packed store writes a whole vector,
 * with junk after the first `count` lanes. */
typedef struct wide_packer {
  int count;
} wide_packer;

WIDE_INLINE wide_packer wide_packer_make(unsigned bits) { return (wide_packer){(int)bits}; }

WIDE_INLINE void wi_store_packed(uint32_t *to, wi x, wide_packer packer) {
  (void)packer;
  wi_store(to, x);
}

#endif
