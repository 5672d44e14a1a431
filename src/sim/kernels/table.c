#include "sim/kernels/common.h"

#if defined(MOTE_WIDE_AVX2)
#define THIS_WIDTH MOTE_SIMD_AVX2
#elif defined(MOTE_WIDE_SSE2)
#define THIS_WIDTH MOTE_SIMD_SSE2
#elif defined(MOTE_WIDE_NEON)
#define THIS_WIDTH MOTE_SIMD_NEON
#else
#define THIS_WIDTH MOTE_SIMD_SCALAR
#endif

const mote_kernels WIDE_NAME(mote_kernels) = {.simd = THIS_WIDTH,
                                              .value = WIDE_NAME(mote_value_block),
                                              .birth = WIDE_NAME(mote_birth),
                                              .move = WIDE_NAME(mote_move),
                                              .compact = WIDE_NAME(mote_compact),
                                              .look = WIDE_NAME(mote_look_at),
                                              .write = WIDE_NAME(mote_write_sprites)};
