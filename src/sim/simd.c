/* Picks the kernels for this processor. */
#include "sim/pass.h"

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2,
    mote_kernels_neon, mote_kernels_wasm;

const mote_kernels *mote_kernels_for(mote_simd simd) {
  bool best = simd == MOTE_SIMD_BEST;
#if defined(MOTE_X86_64)
  if ((best || simd == MOTE_SIMD_AVX2) && mote_has_avx2()) {
    return &mote_kernels_avx2;
  }
  if (best || simd == MOTE_SIMD_SSE2) {
    return &mote_kernels_sse2;
  }
#elif defined(MOTE_ARM64)
  if (best || simd == MOTE_SIMD_NEON) {
    return &mote_kernels_neon;
  }
#endif
#ifdef MOTE_WASM
  return best || simd == MOTE_SIMD_WASM ? &mote_kernels_wasm : NULL;
#else
  return best || simd == MOTE_SIMD_SCALAR ? &mote_kernels_scalar : NULL;
#endif
}

bool mote_simd_available(mote_simd simd) { return mote_kernels_for(simd) != NULL; }
