/* Picks the kernels for this processor. */
#include "sim/pass.h"

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2,
    mote_kernels_neon;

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
  /* In WebAssembly these are the SIMD128 ones. */
  return best || simd == mote_kernels_scalar.simd ? &mote_kernels_scalar : NULL;
}

bool mote_simd_available(mote_simd simd) { return mote_kernels_for(simd) != NULL; }
