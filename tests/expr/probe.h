/* Reaches the inline wide functions of each width from ordinary code. */
#ifndef MOTE_TESTS_EXPR_PROBE_H
#define MOTE_TESTS_EXPR_PROBE_H

#include "effect/value.h"

/* Each operation on wide a, b and c (ia, ib and ic as bits), then its meaning for floats a, b and
 * c. Integer results are passed back as the bits of a float. */
// clang-format off
#define PROBE_EXACT(X) \
  X(ADD, wf_add(a, b), a + b) \
  X(SUB, wf_sub(a, b), a - b) \
  X(MUL, wf_mul(a, b), a * b) \
  X(DIV, wf_div(a, b), a / b) \
  X(MADD, wf_madd(a, b, c), a * b + c) \
  X(SQRT, wf_sqrt(a), sqrtf(a)) \
  X(MIN, wf_min(a, b), a < b ? a : b) \
  X(MAX, wf_max(a, b), a > b ? a : b) \
  X(CLAMP, wf_clamp(a, wf_set(1), wf_set(9)), fminf(fmaxf(a + 0.0f, 1), 9)) \
  X(ABS, wf_abs(a), fabsf(a)) \
  X(NEG, wf_neg(a), -a) \
  X(FLOOR, wf_floor(a), floorf(a)) \
  X(LT, wf_select(wf_lt(a, b), a, c), a < b ? a : c) \
  X(LE, wf_select(wf_le(a, b), a, c), a <= b ? a : c) \
  X(GT, wf_select(wf_gt(a, b), a, c), a > b ? a : c) \
  X(GE, wf_select(wf_ge(a, b), a, c), a >= b ? a : c) \
  X(EQ, wf_select(wf_eq(a, b), a, c), a == b ? a : c) \
  X(NE, wf_select(wf_ne(a, b), a, c), a != b ? a : c) \
  X(AND, wf_select(wm_and(wf_lt(a, b), wf_lt(a, c)), b, c), a < b && a < c ? b : c) \
  X(OR, wf_select(wm_or(wf_lt(a, b), wf_lt(a, c)), b, c), a < b || a < c ? b : c) \
  X(ANDNOT, wf_select(wm_andnot(wf_lt(a, b), wf_lt(a, c)), b, c), a < b && !(a < c) ? b : c) \
  X(NOT, wf_select(wm_not(wf_lt(a, b)), b, c), a < b ? c : b) \
  X(NONE, wf_select(wm_none(), a, b), b) \
  X(FROM_INT, wf_from_int(ia), (float)(int32_t)ia) \
  X(RANDOM, wf_random(ia, 77), mote_random(ia, 77))

#define PROBE_INTEGER(X) \
  X(IADD, wi_add(ia, ib), ia + ib) \
  X(ISUB, wi_sub(ia, ib), ia - ib) \
  X(IMUL, wi_mul(ia, ib), ia * ib) \
  X(IBITS, wi_xor(wi_and(ia, ib), wi_or(ia, ic)), (ia & ib) ^ (ia | ic)) \
  X(ISHIFT, wi_xor(wi_shl(ia, 7), wi_shr(ib, 9)), (ia << 7) ^ (ib >> 9)) \
  X(ISELECT, wi_select(wi_eq(ia, ib), ia, ic), ia == ib ? ia : ic) \
  X(TO_INT, wi_from_float(wf_clamp(a, wf_set(-1e9f), wf_set(1e9f))), \
    (uint32_t)(int32_t)fminf(fmaxf(a + 0.0f, -1e9f), 1e9f)) \
  X(HASH, wi_hash_mix(ia, ib), mote_hash_mix(ia, ib))

#define PROBE_FUNCTIONS(X) \
  X(SIN, sine_or_cosine(a, 0), ) \
  X(COS, sine_or_cosine(a, 1), ) \
  X(QUICK_SIN, wf_sin_degrees(a), ) \
  X(ATAN2, wf_atan2_degrees(a, b), ) \
  X(EXP, wf_exp(a), ) \
  X(LOG, wf_log(a), ) \
  X(POW, wf_pow(a, b), ) \
  X(CBRT, wf_cbrt(a), )

#define PROBE_ENUM(name, wide, plain) PROBE_##name,
typedef enum probe_op {
  PROBE_EXACT(PROBE_ENUM) PROBE_INTEGER(PROBE_ENUM) PROBE_FUNCTIONS(PROBE_ENUM) PROBE_COUNT
} probe_op;
// clang-format on

typedef struct probe_lanes {
  unsigned bits; /* the lanes above 0 */
  bool any, all;
  float lowest, highest;
  int packed_count;
  float packed[8]; /* those lanes */
  uint32_t numbers[8];
  unsigned first_three;
} probe_lanes;

/* Counts are multiples of 8. */
typedef struct probe {
  int lanes;
  void (*apply)(probe_op op, const float *const in[3], int count, float *out);
  probe_lanes (*across)(const float *in);
  /* Eight columns of eight, into eight rows. */
  void (*transpose)(const float *columns, bool stream, float *rows);
  void (*curl)(const float p[3], uint32_t seed, float out[3]);
  const float *(*block)(const mote_value *value, const mote_uniforms *uniforms,
                        const mote_varyings *varyings, int count, float *out,
                        mote_expr_scratch *scratch);
} probe;

extern const probe probe_scalar, probe_sse2, probe_avx2, probe_neon;

/* The widths that this processor runs, scalar first; then NULL. */
const probe *probe_at(int index);

#endif
