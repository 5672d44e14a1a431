/* Four lanes on aarch64. Include base/wide.h. */
#ifndef MOTE_BASE_WIDE_NEON_H
#define MOTE_BASE_WIDE_NEON_H

#include <arm_neon.h>

#define WIDE_LANES 4
#define WIDE_NAME(name) name##_neon

typedef float32x4_t wf;
typedef uint32x4_t wi;
typedef uint32x4_t wm;

WIDE_INLINE wf wf_from_int(wi x) { return vcvtq_f32_s32(vreinterpretq_s32_u32(x)); }
WIDE_INLINE wi wi_from_float(wf x) { return vreinterpretq_u32_s32(vcvtq_s32_f32(x)); }
WIDE_INLINE wf wf_from_bits(wi x) { return vreinterpretq_f32_u32(x); }
WIDE_INLINE wi wi_from_bits(wf x) { return vreinterpretq_u32_f32(x); }

WIDE_INLINE wf wf_set(float x) { return vdupq_n_f32(x); }
WIDE_INLINE wf wf_load(const float *from) { return vld1q_f32(from); }
WIDE_INLINE void wf_store(float *to, wf x) { vst1q_f32(to, x); }
WIDE_INLINE wf wf_add(wf a, wf b) { return vaddq_f32(a, b); }
WIDE_INLINE wf wf_sub(wf a, wf b) { return vsubq_f32(a, b); }
WIDE_INLINE wf wf_mul(wf a, wf b) { return vmulq_f32(a, b); }
WIDE_INLINE wf wf_div(wf a, wf b) { return vdivq_f32(a, b); }
WIDE_INLINE wf wf_sqrt(wf x) { return vsqrtq_f32(x); }
WIDE_INLINE wf wf_abs(wf x) { return vabsq_f32(x); }
WIDE_INLINE wf wf_neg(wf x) { return vnegq_f32(x); }
WIDE_INLINE wf wf_floor(wf x) { return vrndmq_f32(x); }
WIDE_INLINE wf wf_select(wm mask, wf a, wf b) { return vbslq_f32(mask, a, b); }
WIDE_INLINE wm wf_lt(wf a, wf b) { return vcltq_f32(a, b); }
WIDE_INLINE wm wf_le(wf a, wf b) { return vcleq_f32(a, b); }
WIDE_INLINE wm wf_eq(wf a, wf b) { return vceqq_f32(a, b); }
WIDE_INLINE wm wf_ne(wf a, wf b) { return vmvnq_u32(vceqq_f32(a, b)); }
/* NEON's own min and max treat NaN and zeros differently from x86's. */
WIDE_INLINE wf wf_min(wf a, wf b) { return wf_select(wf_lt(a, b), a, b); }
WIDE_INLINE wf wf_max(wf a, wf b) { return wf_select(wf_lt(b, a), a, b); }

WIDE_INLINE wm wm_none(void) { return vdupq_n_u32(0); }
WIDE_INLINE wm wm_and(wm a, wm b) { return vandq_u32(a, b); }
WIDE_INLINE wm wm_or(wm a, wm b) { return vorrq_u32(a, b); }
WIDE_INLINE wm wm_andnot(wm a, wm b) { return vbicq_u32(a, b); }
WIDE_INLINE wm wm_not(wm a) { return vmvnq_u32(a); }
WIDE_INLINE unsigned wm_bits(wm a) { return vaddvq_u32(vandq_u32(a, (wi){1, 2, 4, 8})); }

WIDE_INLINE wi wi_set(uint32_t x) { return vdupq_n_u32(x); }
WIDE_INLINE wi wi_load(const uint32_t *from) {
  return vreinterpretq_u32_u8(vld1q_u8((const uint8_t *)from));
}
WIDE_INLINE void wi_store(uint32_t *to, wi x) { vst1q_u8((uint8_t *)to, vreinterpretq_u8_u32(x)); }
WIDE_INLINE wi wi_iota(void) { return (wi){0, 1, 2, 3}; }
WIDE_INLINE wi wi_add(wi a, wi b) { return vaddq_u32(a, b); }
WIDE_INLINE wi wi_sub(wi a, wi b) { return vsubq_u32(a, b); }
WIDE_INLINE wi wi_mul(wi a, wi b) { return vmulq_u32(a, b); }
WIDE_INLINE wi wi_and(wi a, wi b) { return vandq_u32(a, b); }
WIDE_INLINE wi wi_or(wi a, wi b) { return vorrq_u32(a, b); }
WIDE_INLINE wi wi_xor(wi a, wi b) { return veorq_u32(a, b); }
WIDE_INLINE wi wi_shl(wi a, int bits) { return a << bits; }
WIDE_INLINE wi wi_shr(wi a, int bits) { return a >> bits; }
WIDE_INLINE wm wi_eq(wi a, wi b) { return vceqq_u32(a, b); }
WIDE_INLINE wi wi_select(wm mask, wi a, wi b) { return vbslq_u32(mask, a, b); }

WIDE_INLINE void wf_store_rows(float *to, const wf columns[8]) {
  /* Zipping column n with n + 4 lets a four-way interleaving store write two rows. */
  float32x4x4_t low, high;
  MOTE_UNROLL(4)
  for (int i = 0; i < 4; i++) {
    low.val[i] = vzip1q_f32(columns[i], columns[i + 4]);
    high.val[i] = vzip2q_f32(columns[i], columns[i + 4]);
  }
  vst4q_f32(to, low);
  vst4q_f32(to + 16, high);
}

/* These processors notice a stream of stores by themselves. */
WIDE_INLINE void wf_stream_rows(float *to, const wf columns[8]) { wf_store_rows(to, columns); }
WIDE_INLINE void wide_stream_fence(void) {}

typedef struct wide_packer {
  uint8x16_t bytes;
  int count;
} wide_packer;

WIDE_INLINE wide_packer wide_packer_make(unsigned bits) {
  static const uint32_t lanes[16][4] = {
      {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  wi bytes = vmlaq_n_u32(wi_set(0x03020100u), wi_load(lanes[bits]), 0x04040404u);
  return (wide_packer){vreinterpretq_u8_u32(bytes), mote_count_bits(bits)};
}

WIDE_INLINE void wi_store_packed(uint32_t *to, wi x, wide_packer packer) {
  vst1q_u8((uint8_t *)to, vqtbl1q_u8(vreinterpretq_u8_u32(x), packer.bytes));
}

#endif
