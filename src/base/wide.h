/* As many floats as the processor handles at once. Every width gives the same bits.
 *
 * wf holds floats, wi unsigned 32-bit integers and wm a truth for each lane. A backend supplies:
 *   wf_set load store add sub mul div sqrt min max abs neg floor select lt le eq ne
 *   wm_none and or andnot not bits
 *   wi_set load store iota add sub mul and or xor shl shr eq select
 *   wf_from_int wi_from_float wf_from_bits wi_from_bits
 *   wf_store_rows wf_stream_rows wide_stream_fence wide_packer_make wi_store_packed
 * wide_scalar.h says what each means. Only the sign and payload of a NaN may differ by width. */
#ifndef MOTE_BASE_WIDE_H
#define MOTE_BASE_WIDE_H

#include "base/compiler.h"
#include "base/hash.h"

#include <stdbool.h>

#define WIDE_INLINE MOTE_INLINE

#if defined(MOTE_WIDE_AVX2) && defined(MOTE_X86_64)
#include "base/wide_avx2.h"
#elif defined(MOTE_WIDE_SSE2) && defined(MOTE_X86_64)
#include "base/wide_sse2.h"
#elif defined(MOTE_WIDE_NEON) && defined(MOTE_ARM64)
#include "base/wide_neon.h"
#elif defined(MOTE_WIDE_WASM)
#include "base/wide_wasm.h"
#else
#include "base/wide_scalar.h"
#endif

#define WIDE_ALL_BITS ((1u << WIDE_LANES) - 1u)

WIDE_INLINE wm wf_gt(wf a, wf b) { return wf_lt(b, a); }
WIDE_INLINE wm wf_ge(wf a, wf b) { return wf_le(b, a); }

/* The raw forms are for where a denormal cannot arise, or is lost in a larger term. They spare
 * WebAssembly the work of flushing. */
#ifndef MOTE_WIDE_WASM
WIDE_INLINE wf wf_raw_add(wf a, wf b) { return wf_add(a, b); }
WIDE_INLINE wf wf_raw_sub(wf a, wf b) { return wf_sub(a, b); }
WIDE_INLINE wf wf_raw_mul(wf a, wf b) { return wf_mul(a, b); }

/* Whether flushing is work, and a lane that is not zero is below about 2^-40. If none is, sums of
 * the values and of their products in pairs may be raw. */
WIDE_INLINE bool wide_any_tiny(const wf *values, int count) {
  (void)values, (void)count;
  return false;
}

/* As wi_from_float, for 0 to below 256. */
WIDE_INLINE wi wi_from_byte(wf x) { return wi_from_float(x); }
#endif
WIDE_INLINE wf wf_raw_madd(wf a, wf b, wf c) { return wf_raw_add(wf_raw_mul(a, b), c); }

/* a b + c, rounded twice. */
WIDE_INLINE wf wf_madd(wf a, wf b, wf c) { return wf_add(wf_mul(a, b), c); }
WIDE_INLINE wf wf_mix(wf a, wf b, wf t) { return wf_madd(wf_sub(b, a), t, a); }
/* NaN gives `low`. */
WIDE_INLINE wf wf_clamp(wf x, wf low, wf high) { return wf_min(wf_max(x, low), high); }

WIDE_INLINE bool wm_any(wm mask) { return wm_bits(mask) != 0; }
WIDE_INLINE bool wm_all(wm mask) { return wm_bits(mask) == WIDE_ALL_BITS; }
/* True in the first `count` lanes, for any count. */
WIDE_INLINE wm wm_first(int count) { return wf_lt(wf_from_int(wi_iota()), wf_set((float)count)); }

/* The lanes must not be NaN. A zero comes back positive, whichever lane held it. */
WIDE_INLINE float wf_lowest(wf x) {
  float lanes[WIDE_LANES];
  wf_store(lanes, x);
  float lowest = lanes[0];
  MOTE_UNROLL(7)
  for (int i = 1; i < WIDE_LANES; i++) {
    lowest = lanes[i] < lowest ? lanes[i] : lowest;
  }
  return lowest + 0.0f;
}

WIDE_INLINE float wf_highest(wf x) { return 0.0f - wf_lowest(wf_neg(x)); }

WIDE_INLINE void wf_store_packed(float *to, wf x, wide_packer packer) {
  wi_store_packed((uint32_t *)(void *)to, wi_from_bits(x), packer);
}

/* As mote_hash, mote_hash_mix and mote_random. */
WIDE_INLINE wi wi_hash(wi x) {
  x = wi_mul(wi_xor(x, wi_shr(x, 16)), wi_set(MOTE_HASH_MULTIPLIER_A));
  x = wi_mul(wi_xor(x, wi_shr(x, 15)), wi_set(MOTE_HASH_MULTIPLIER_B));
  return wi_xor(x, wi_shr(x, 16));
}

WIDE_INLINE wi wi_hash_mix(wi seed, wi value) {
  return wi_hash(wi_xor(seed, wi_hash(wi_add(value, wi_set(MOTE_HASH_GOLDEN)))));
}

WIDE_INLINE wf wf_random(wi seed, uint32_t salt) {
  return wf_raw_mul(wf_from_int(wi_shr(wi_hash(wi_xor(seed, wi_set(salt))), 8)), wf_set(0x1p-24f));
}

#endif
