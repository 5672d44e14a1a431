/* Evaluates a value for a block of particles. */
#ifndef MOTE_SIM_KERNELS_EXPR_H
#define MOTE_SIM_KERNELS_EXPR_H

#include "base/wide.h"
#include "effect/expr/program.h"

/* Writes `count` results (at most MOTE_BLOCK_SIZE) to `out`, and returns `out`. Columns are read
 * and written in whole vectors. `out` must not be a column that the value reads.
 * `life` must be in 0..1. */
const float *WIDE_NAME(mote_value_block)(const mote_value *value, const mote_uniforms *uniforms,
                                         const mote_varyings *varyings, int count, float *out,
                                         mote_expr_scratch *scratch);

/* The same for a program that has `lines`, without the checks that lead there. */
#define run_lines WIDE_NAME(mote_run_lines)
void run_lines(const mote_lines *lines, const float *life, size_t count, float *out);

void WIDE_NAME(mote_operate)(const mote_step *step, float *columns, int stride, int count,
                             float *out);

/* What mote_value_block gives for a value whose program has `lines`. `count` is lines->count; a
 * caller that passes a constant gets straight code. */
WIDE_INLINE wf wide_lines(const mote_lines *lines, int count, wf life) {
  wf result = wf_madd(life, wf_set(lines->slope[0]), wf_set(lines->base[0]));
  MOTE_UNROLL(3)
  for (int i = 1; i < count; i++) {
    wf line = wf_madd(life, wf_set(lines->slope[i]), wf_set(lines->base[i]));
    result = wf_select(wf_ge(life, wf_set(lines->start[i])), line, result);
  }
  return wf_clamp(result, wf_set(lines->low), wf_set(lines->high));
}

#endif
