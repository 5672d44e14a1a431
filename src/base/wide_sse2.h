/* Four lanes on any x86-64. Include base/wide.h. */
#ifndef MOTE_BASE_WIDE_SSE2_H
#define MOTE_BASE_WIDE_SSE2_H

#include <emmintrin.h>

#define WIDE_LANES 4
#define WIDE_NAME(name) name##_sse2

typedef __m128 wf;
typedef __m128i wi;
typedef __m128 wm;

WIDE_INLINE wf wf_from_int(wi x) { return _mm_cvtepi32_ps(x); }
WIDE_INLINE wi wi_from_float(wf x) { return _mm_cvttps_epi32(x); }
WIDE_INLINE wf wf_from_bits(wi x) { return _mm_castsi128_ps(x); }
WIDE_INLINE wi wi_from_bits(wf x) { return _mm_castps_si128(x); }

WIDE_INLINE wf wf_set(float x) { return _mm_set1_ps(x); }
WIDE_INLINE wf wf_load(const float *from) { return _mm_loadu_ps(from); }
WIDE_INLINE void wf_store(float *to, wf x) { _mm_storeu_ps(to, x); }
WIDE_INLINE wf wf_add(wf a, wf b) { return _mm_add_ps(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return _mm_sub_ps(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return _mm_mul_ps(a, b); }
WIDE_INLINE wf wf_div(wf a, wf b) { return _mm_div_ps(a, b); }
WIDE_INLINE wf wf_sqrt(wf x) { return _mm_sqrt_ps(x); }
WIDE_INLINE wf wf_min(wf a, wf b) { return _mm_min_ps(a, b); }
WIDE_INLINE wf wf_max(wf a, wf b) { return _mm_max_ps(a, b); }
WIDE_INLINE wf wf_abs(wf x) { return _mm_andnot_ps(wf_set(-0.0f), x); }
WIDE_INLINE wf wf_neg(wf x) { return _mm_xor_ps(wf_set(-0.0f), x); }
WIDE_INLINE wm wf_lt(wf a, wf b) { return _mm_cmplt_ps(a, b); }
WIDE_INLINE wm wf_le(wf a, wf b) { return _mm_cmple_ps(a, b); }
WIDE_INLINE wm wf_eq(wf a, wf b) { return _mm_cmpeq_ps(a, b); }
WIDE_INLINE wm wf_ne(wf a, wf b) { return _mm_cmpneq_ps(a, b); }

WIDE_INLINE wf wf_select(wm mask, wf a, wf b) {
  return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

WIDE_INLINE wf wf_floor(wf x) {
  wf whole = wf_from_int(wi_from_float(x));
  whole = wf_sub(whole, _mm_and_ps(wf_lt(x, whole), wf_set(1.0f)));
  whole = _mm_or_ps(whole, _mm_and_ps(x, wf_set(-0.0f)));
  return wf_select(wf_lt(wf_abs(x), wf_set(0x1p23f)), whole, x);
}

WIDE_INLINE wm wm_none(void) { return _mm_setzero_ps(); }
WIDE_INLINE wm wm_and(wm a, wm b) { return _mm_and_ps(a, b); }
WIDE_INLINE wm wm_or(wm a, wm b) { return _mm_or_ps(a, b); }
WIDE_INLINE wm wm_andnot(wm a, wm b) { return _mm_andnot_ps(b, a); }
WIDE_INLINE wm wm_not(wm a) { return _mm_xor_ps(a, wf_from_bits(_mm_set1_epi32(-1))); }
WIDE_INLINE unsigned wm_bits(wm a) { return (unsigned)_mm_movemask_ps(a); }

WIDE_INLINE wi wi_set(uint32_t x) { return _mm_set1_epi32((int)x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
WIDE_INLINE void wi_store(uint32_t *to, wi x) { _mm_storeu_si128((void *)to, x); }
WIDE_INLINE wi wi_iota(void) { return _mm_setr_epi32(0, 1, 2, 3); }
WIDE_INLINE wi wi_add(wi a, wi b) { return _mm_add_epi32(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return _mm_sub_epi32(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return _mm_and_si128(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return _mm_or_si128(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return _mm_xor_si128(a, b); }
WIDE_INLINE wi wi_shl(wi a, int bits) { return _mm_slli_epi32(a, bits); }
WIDE_INLINE wi wi_shr(wi a, int bits) { return _mm_srli_epi32(a, bits); }
WIDE_INLINE wm wi_eq(wi a, wi b) { return wf_from_bits(_mm_cmpeq_epi32(a, b)); }

WIDE_INLINE wi wi_mul(wi a, wi b) {
  wf even = wf_from_bits(_mm_mul_epu32(a, b));
  wf odd = wf_from_bits(_mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32)));
  wi low_halves = wi_from_bits(_mm_shuffle_ps(even, odd, _MM_SHUFFLE(2, 0, 2, 0)));
  return _mm_shuffle_epi32(low_halves, _MM_SHUFFLE(3, 1, 2, 0));
}

WIDE_INLINE wi wi_select(wm mask, wi a, wi b) {
  return wi_from_bits(wf_select(mask, wf_from_bits(a), wf_from_bits(b)));
}

WIDE_INLINE void wide_put(float *to, wf x, bool stream) {
  if (stream) {
    _mm_stream_ps(to, x);
  } else {
    wf_store(to, x);
  }
}

WIDE_INLINE void wide_put_rows(float *to, const wf columns[8], bool stream) {
  wf a = columns[0], b = columns[1], c = columns[2], d = columns[3];
  wf e = columns[4], f = columns[5], g = columns[6], h = columns[7];
  _MM_TRANSPOSE4_PS(a, b, c, d);
  _MM_TRANSPOSE4_PS(e, f, g, h);
  wide_put(to, a, stream);
  wide_put(to + 4, e, stream);
  wide_put(to + 8, b, stream);
  wide_put(to + 12, f, stream);
  wide_put(to + 16, c, stream);
  wide_put(to + 20, g, stream);
  wide_put(to + 24, d, stream);
  wide_put(to + 28, h, stream);
}

WIDE_INLINE void wf_store_rows(float *to, const wf columns[8]) {
  wide_put_rows(to, columns, false);
}
WIDE_INLINE void wf_stream_rows(float *to, const wf columns[8]) {
  wide_put_rows(to, columns, true);
}
WIDE_INLINE void wide_stream_fence(void) { _mm_sfence(); }

/* SSE2 has no variable shuffle, so lanes move down by one place and then by two. */
typedef struct wide_packer {
  wm by_one, by_two;
  int count;
} wide_packer;

WIDE_INLINE wm wide_mask_from_bits(uint32_t bits) {
  wi lanes = _mm_setr_epi32(1, 2, 4, 8);
  return wi_eq(wi_and(wi_set(bits), lanes), lanes);
}

WIDE_INLINE wide_packer wide_packer_make(unsigned bits) {
  /* The lanes that take their neighbour's value in each of the two moves. */
  static const uint8_t by_one[16] = {0, 0, 1, 0, 0, 2, 3, 0, 4, 0, 1, 4, 0, 6, 7, 0};
  static const uint8_t by_two[16] = {0, 0, 0, 0, 1, 0, 0, 0, 1, 2, 2, 0, 3, 0, 0, 0};
  return (wide_packer){wide_mask_from_bits(by_one[bits]), wide_mask_from_bits(by_two[bits]),
                       (int)(0x4332322132212110u >> (4 * bits) & 7u)};
}

WIDE_INLINE void wi_store_packed(uint32_t *to, wi x, wide_packer packer) {
  x = wi_select(packer.by_one, _mm_srli_si128(x, 4), x);
  wi_store(to, wi_select(packer.by_two, _mm_srli_si128(x, 8), x));
}

#endif
