#include "effect/tables/types.h"
#include "sim/descriptors.h"
#include "sim/kernels/common.h"

#if defined(MOTE_WIDE_AVX2)
#define THIS_WIDTH MOTE_SIMD_AVX2
#elif defined(MOTE_WIDE_SSE2)
#define THIS_WIDTH MOTE_SIMD_SSE2
#elif defined(MOTE_WIDE_NEON)
#define THIS_WIDTH MOTE_SIMD_NEON
#elif defined(MOTE_WIDE_WASM)
#define THIS_WIDTH MOTE_SIMD_WASM
#else
#define THIS_WIDTH MOTE_SIMD_SCALAR
#endif

#define DECLARE_FORCE(name) extern const mote_force_type WIDE_NAME(mote_force_##name);
#define FORCE(name) &WIDE_NAME(mote_force_##name),
MOTE_FORCES(DECLARE_FORCE)
static const mote_force_type *const forces[] = {MOTE_FORCES(FORCE)};

#define DECLARE_COLLIDER(name) extern const mote_collider_type WIDE_NAME(mote_collider_##name);
#define COLLIDER(name) &WIDE_NAME(mote_collider_##name),
MOTE_COLLIDERS(DECLARE_COLLIDER)
static const mote_collider_type *const colliders[] = {MOTE_COLLIDERS(COLLIDER)};

const mote_kernels WIDE_NAME(mote_kernels) = {.simd = THIS_WIDTH,
                                              .forces = forces,
                                              .colliders = colliders,
                                              .value = evaluate_block,
                                              .operate = WIDE_NAME(mote_operate),
                                              .birth = give_birth,
                                              .move = move_particles,
                                              .compact = compact_block,
                                              .look = look_at_block,
                                              .write = write_sprites,
                                              .draw_plain = write_plain,
                                              .enclose = enclose_block,
                                              .range = range_of_rows,
                                              .sort = sort_by_depth,
                                              .gather = gather_rows};
