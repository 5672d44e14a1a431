/* Picks the kernels for this processor. */
#include "sim/pass.h"

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2,
    mote_kernels_neon;

const mote_kernels *mote_kernels_for(mote_simd simd) {
  bool best = simd == MOTE_SIMD_BEST;
#if defined(__x86_64__)
  if ((best || simd == MOTE_SIMD_AVX2) && __builtin_cpu_supports("avx2")) {
    return &mote_kernels_avx2;
  }
  if (best || simd == MOTE_SIMD_SSE2) {
    return &mote_kernels_sse2;
  }
#elif defined(__aarch64__)
  if (best || simd == MOTE_SIMD_NEON) {
    return &mote_kernels_neon;
  }
#endif
  return best || simd == MOTE_SIMD_SCALAR ? &mote_kernels_scalar : NULL;
}

bool mote_simd_available(mote_simd simd) { return mote_kernels_for(simd) != NULL; }
