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
                                              .value = evaluate_block,
                                              .birth = give_birth,
                                              .move = move_particles,
                                              .compact = compact_block,
                                              .look = look_at_block,
                                              .write = write_sprites,
                                              .draw_plain = write_plain};
