/* Evaluates a value for a block of particles. */
#ifndef MOTE_SIM_KERNELS_EXPR_H
#define MOTE_SIM_KERNELS_EXPR_H

#include "base/wide.h"
#include "effect/value.h"

/* Writes `count` results (at most MOTE_BLOCK_SIZE) to `out`, and returns `out`. Columns are read
 * and written up to the next multiple of 8. `out` must not be a column that the value reads. */
const float *WIDE_NAME(mote_value_block)(const mote_value *value, const mote_uniforms *uniforms,
                                         const mote_varyings *varyings, int count, float *out,
                                         mote_expr_scratch *scratch);

#endif
