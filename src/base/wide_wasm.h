/* Four lanes in WebAssembly. Include base/wide.h. */
#ifndef MOTE_BASE_WIDE_WASM_H
#define MOTE_BASE_WIDE_WASM_H

#include <wasm_simd128.h>

#define WIDE_LANES 4
/* It is the only width there, so it takes the names that the field tables link to. */
#define WIDE_NAME(name) name##_scalar

typedef v128_t wf;
typedef v128_t wi;
typedef v128_t wm;

/* WebAssembly has no mode that flushes denormals, so each result that could be one is flushed.
 * A file that only draws may do without. */
WIDE_INLINE wf wf_flush(wf x) {
#ifdef WIDE_ONLY_DRAWS
  return x;
#else
  wm tiny = wasm_i32x4_eq(wasm_v128_and(x, wasm_i32x4_splat(0x7f800000)), wasm_i32x4_splat(0));
  return wasm_v128_andnot(x, wasm_u32x4_shr(tiny, 1));
#endif
}

WIDE_INLINE wf wf_raw_add(wf a, wf b) { return wasm_f32x4_add(a, b); }
WIDE_INLINE wf wf_raw_sub(wf a, wf b) { return wasm_f32x4_sub(a, b); }
WIDE_INLINE wf wf_raw_mul(wf a, wf b) { return wasm_f32x4_mul(a, b); }

WIDE_INLINE bool wide_any_tiny(const wf *values, int count) {
  /* Doubling drops the sign, and taking one makes a zero the greatest. */
  wi least = wasm_i32x4_splat(-1);
  MOTE_UNROLL(6)
  for (int i = 0; i < count; i++) {
    wi doubled = wasm_i32x4_add(values[i], values[i]);
    least = wasm_u32x4_min(least, wasm_i32x4_sub(doubled, wasm_i32x4_splat(1)));
  }
  return !wasm_i32x4_all_true(
      wasm_u32x4_shr(wasm_u8x16_sub_sat(least, wasm_i32x4_splat(87 << 24)), 24));
}

WIDE_INLINE wf wf_from_int(wi x) { return wasm_f32x4_convert_i32x4(x); }
WIDE_INLINE wi wi_from_float(wf x) { return wasm_i32x4_trunc_sat_f32x4(x); }
/* The saturating conversion is seven instructions on x86. */
WIDE_INLINE wi wi_from_byte(wf x) {
  wf shifted = wf_raw_add(wasm_f32x4_floor(x), wasm_f32x4_splat(0x1p23f));
  return wasm_v128_xor(shifted, wasm_f32x4_splat(0x1p23f));
}
WIDE_INLINE wf wf_from_bits(wi x) { return x; }
WIDE_INLINE wi wi_from_bits(wf x) { return x; }

WIDE_INLINE wf wf_set(float x) { return wf_flush(wasm_f32x4_splat(x)); }
WIDE_INLINE wf wf_load(const float *from) { return wasm_v128_load(from); }
WIDE_INLINE void wf_store(float *to, wf x) { wasm_v128_store(to, x); }
WIDE_INLINE wf wf_add(wf a, wf b) { return wf_flush(wf_raw_add(a, b)); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return wf_flush(wf_raw_sub(a, b)); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return wf_flush(wf_raw_mul(a, b)); }
WIDE_INLINE wf wf_div(wf a, wf b) { return wf_flush(wasm_f32x4_div(a, b)); }
WIDE_INLINE wf wf_sqrt(wf x) { return wasm_f32x4_sqrt(x); }
WIDE_INLINE wf wf_abs(wf x) { return wasm_f32x4_abs(x); }
WIDE_INLINE wf wf_neg(wf x) { return wasm_f32x4_neg(x); }
WIDE_INLINE wf wf_floor(wf x) { return wasm_f32x4_floor(x); }
WIDE_INLINE wf wf_select(wm mask, wf a, wf b) { return wasm_v128_bitselect(a, b, mask); }
WIDE_INLINE wm wf_lt(wf a, wf b) { return wasm_f32x4_lt(a, b); }
WIDE_INLINE wm wf_le(wf a, wf b) { return wasm_f32x4_le(a, b); }
WIDE_INLINE wm wf_eq(wf a, wf b) { return wasm_f32x4_eq(a, b); }
WIDE_INLINE wm wf_ne(wf a, wf b) { return wasm_f32x4_ne(a, b); }
/* These give their first argument when either is NaN. */
WIDE_INLINE wf wf_min(wf a, wf b) { return wasm_f32x4_pmin(b, a); }
WIDE_INLINE wf wf_max(wf a, wf b) { return wasm_f32x4_pmax(b, a); }

WIDE_INLINE wm wm_none(void) { return wasm_i32x4_splat(0); }
WIDE_INLINE wm wm_and(wm a, wm b) { return wasm_v128_and(a, b); }
WIDE_INLINE wm wm_or(wm a, wm b) { return wasm_v128_or(a, b); }
WIDE_INLINE wm wm_andnot(wm a, wm b) { return wasm_v128_andnot(a, b); }
WIDE_INLINE wm wm_not(wm a) { return wasm_v128_not(a); }
WIDE_INLINE unsigned wm_bits(wm a) { return wasm_i32x4_bitmask(a); }

WIDE_INLINE wi wi_set(uint32_t x) { return wasm_u32x4_splat(x); }
WIDE_INLINE wi wi_load(const uint32_t *from) { return wasm_v128_load(from); }
WIDE_INLINE void wi_store(uint32_t *to, wi x) { wasm_v128_store(to, x); }
WIDE_INLINE wi wi_iota(void) { return wasm_i32x4_const(0, 1, 2, 3); }
WIDE_INLINE wi wi_add(wi a, wi b) { return wasm_i32x4_add(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return wasm_i32x4_sub(a, b); }
WIDE_INLINE wi wi_mul(wi a, wi b) { return wasm_i32x4_mul(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return wasm_v128_and(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return wasm_v128_or(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return wasm_v128_xor(a, b); }
WIDE_INLINE wi wi_shl(wi a, int bits) { return wasm_i32x4_shl(a, (uint32_t)bits); }
WIDE_INLINE wi wi_shr(wi a, int bits) { return wasm_u32x4_shr(a, (uint32_t)bits); }
WIDE_INLINE wm wi_eq(wi a, wi b) { return wasm_i32x4_eq(a, b); }
WIDE_INLINE wi wi_select(wm mask, wi a, wi b) { return wasm_v128_bitselect(a, b, mask); }

WIDE_INLINE void wf_store_rows(float *to, const wf columns[8]) {
  MOTE_UNROLL(2)
  for (int half = 0; half < 8; half += 4) {
    const wf *from = columns + half;
    wf ab_low = wasm_i32x4_shuffle(from[0], from[1], 0, 4, 1, 5);
    wf ab_high = wasm_i32x4_shuffle(from[0], from[1], 2, 6, 3, 7);
    wf cd_low = wasm_i32x4_shuffle(from[2], from[3], 0, 4, 1, 5);
    wf cd_high = wasm_i32x4_shuffle(from[2], from[3], 2, 6, 3, 7);
    wf_store(to + half, wasm_i64x2_shuffle(ab_low, cd_low, 0, 2));
    wf_store(to + half + 8, wasm_i64x2_shuffle(ab_low, cd_low, 1, 3));
    wf_store(to + half + 16, wasm_i64x2_shuffle(ab_high, cd_high, 0, 2));
    wf_store(to + half + 24, wasm_i64x2_shuffle(ab_high, cd_high, 1, 3));
  }
}

/* There is no store that goes past the cache. */
WIDE_INLINE void wf_stream_rows(float *to, const wf columns[8]) { wf_store_rows(to, columns); }
WIDE_INLINE void wide_stream_fence(void) {}

typedef struct wide_packer {
  v128_t bytes;
  int count;
} wide_packer;

WIDE_INLINE wide_packer wide_packer_make(unsigned bits) {
  static const uint32_t lanes[16][4] = {
      {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  wi bytes = wi_add(wi_mul(wi_load(lanes[bits]), wi_set(0x04040404u)), wi_set(0x03020100u));
  return (wide_packer){bytes, mote_count_bits(bits)};
}

WIDE_INLINE void wi_store_packed(uint32_t *to, wi x, wide_packer packer) {
  wi_store(to, wasm_i8x16_swizzle(x, packer.bytes));
}

#endif
