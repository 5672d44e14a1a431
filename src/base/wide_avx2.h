/* Eight lanes on x86-64 with AVX2. Include base/wide.h. */
#ifndef MOTE_BASE_WIDE_AVX2_H
#define MOTE_BASE_WIDE_AVX2_H

#include <immintrin.h>

#define WIDE_LANES 8
#define WIDE_NAME(name) name##_avx2

typedef __m256 wf;
typedef __m256i wi;
typedef __m256 wm;

WIDE_INLINE wf wf_from_int(wi x) { return _mm256_cvtepi32_ps(x); }
WIDE_INLINE wi wi_from_float(wf x) { return _mm256_cvttps_epi32(x); }
WIDE_INLINE wf wf_from_bits(wi x) { return _mm256_castsi256_ps(x); }
WIDE_INLINE wi wi_from_bits(wf x) { return _mm256_castps_si256(x); }

WIDE_INLINE wf wf_set(float x) { return _mm256_set1_ps(x); }
WIDE_INLINE wf wf_load(const float *from) { return _mm256_loadu_ps(from); }
WIDE_INLINE void wf_store(float *to, wf x) { _mm256_storeu_ps(to, x); }
WIDE_INLINE wf wf_add(wf a, wf b) { return _mm256_add_ps(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return _mm256_sub_ps(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return _mm256_mul_ps(a, b); }
WIDE_INLINE wf wf_div(wf a, wf b) { return _mm256_div_ps(a, b); }
WIDE_INLINE wf wf_sqrt(wf x) { return _mm256_sqrt_ps(x); }
WIDE_INLINE wf wf_min(wf a, wf b) { return _mm256_min_ps(a, b); }
WIDE_INLINE wf wf_max(wf a, wf b) { return _mm256_max_ps(a, b); }
WIDE_INLINE wf wf_abs(wf x) { return _mm256_andnot_ps(wf_set(-0.0f), x); }
WIDE_INLINE wf wf_neg(wf x) { return _mm256_xor_ps(wf_set(-0.0f), x); }
WIDE_INLINE wf wf_floor(wf x) { return _mm256_floor_ps(x); }
WIDE_INLINE wf wf_select(wm mask, wf a, wf b) { return _mm256_blendv_ps(b, a, mask); }
WIDE_INLINE wm wf_lt(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
WIDE_INLINE wm wf_le(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
WIDE_INLINE wm wf_eq(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
WIDE_INLINE wm wf_ne(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_NEQ_UQ); }

WIDE_INLINE wm wm_none(void) { return _mm256_setzero_ps(); }
WIDE_INLINE wm wm_and(wm a, wm b) { return _mm256_and_ps(a, b); }
WIDE_INLINE wm wm_or(wm a, wm b) { return _mm256_or_ps(a, b); }
WIDE_INLINE wm wm_andnot(wm a, wm b) { return _mm256_andnot_ps(b, a); }
WIDE_INLINE wm wm_not(wm a) { return _mm256_xor_ps(a, wf_from_bits(_mm256_set1_epi32(-1))); }
WIDE_INLINE unsigned wm_bits(wm a) { return (unsigned)_mm256_movemask_ps(a); }

WIDE_INLINE wi wi_set(uint32_t x) { return _mm256_set1_epi32((int)x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
WIDE_INLINE void wi_store(uint32_t *to, wi x) { _mm256_storeu_si256((void *)to, x); }
WIDE_INLINE wi wi_iota(void) { return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7); }
WIDE_INLINE wi wi_add(wi a, wi b) { return _mm256_add_epi32(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return _mm256_sub_epi32(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return _mm256_and_si256(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return _mm256_or_si256(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return _mm256_xor_si256(a, b); }
WIDE_INLINE wi wi_shl(wi a, int bits) { return _mm256_slli_epi32(a, bits); }
WIDE_INLINE wi wi_shr(wi a, int bits) { return _mm256_srli_epi32(a, bits); }
WIDE_INLINE wm wi_eq(wi a, wi b) { return wf_from_bits(_mm256_cmpeq_epi32(a, b)); }
WIDE_INLINE wi wi_mul(wi a, wi b) { return _mm256_mullo_epi32(a, b); }
WIDE_INLINE wi wi_select(wm mask, wi a, wi b) {
  return _mm256_blendv_epi8(b, a, wi_from_bits(mask));
}

WIDE_INLINE void wide_put(float *to, wf x, bool stream) {
  if (stream) {
    _mm256_stream_ps(to, x);
  } else {
    wf_store(to, x);
  }
}

/* Transposes the low halves of four vectors, and the high halves. */
WIDE_INLINE void wide_transpose_halves(const wf in[4], wf out[4]) {
  wf low01 = _mm256_unpacklo_ps(in[0], in[1]), high01 = _mm256_unpackhi_ps(in[0], in[1]);
  wf low23 = _mm256_unpacklo_ps(in[2], in[3]), high23 = _mm256_unpackhi_ps(in[2], in[3]);
  out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
  out[1] = _mm256_shuffle_ps(low01, low23, 0xee);
  out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
  out[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

WIDE_INLINE void wide_put_rows(float *to, const wf columns[8], bool stream) {
  wf left[4], right[4];
  wide_transpose_halves(columns, left);
  wide_transpose_halves(columns + 4, right);
  MOTE_UNROLL(4)
  for (int i = 0; i < 4; i++) {
    wide_put(to + 8 * i, _mm256_insertf128_ps(left[i], _mm256_castps256_ps128(right[i]), 1),
             stream);
  }
  MOTE_UNROLL(4)
  for (int i = 0; i < 4; i++) {
    wide_put(to + 32 + 8 * i, _mm256_permute2f128_ps(left[i], right[i], 0x31), stream);
  }
}

WIDE_INLINE void wf_store_rows(float *to, const wf columns[8]) {
  wide_put_rows(to, columns, false);
}
WIDE_INLINE void wf_stream_rows(float *to, const wf columns[8]) {
  wide_put_rows(to, columns, true);
}
WIDE_INLINE void wide_stream_fence(void) { _mm_sfence(); }

typedef struct wide_packer {
  wi order;
  int count;
} wide_packer;

WIDE_INLINE wide_packer wide_packer_make(unsigned bits) {
  /* The numbers of the set bits of each nibble, a hex digit each. */
  static const uint16_t lanes[16] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                     0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
  uint32_t high = (lanes[bits >> 4] + 0x4444u) << (4 * mote_count_bits(bits & 15u));
  wi shifts = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
  return (wide_packer){_mm256_srlv_epi32(wi_set(lanes[bits & 15u] | high), shifts),
                       mote_count_bits(bits)};
}

WIDE_INLINE void wi_store_packed(uint32_t *to, wi x, wide_packer packer) {
  wi_store(to, _mm256_permutevar8x32_epi32(x, packer.order));
}

#endif
