#include "../probe.h"

#include "sim/kernels/expr.h"
#include "sim/kernels/noise.h"

static wf sine_or_cosine(wf degrees, int which) {
  wf both[2];
  wf_sincos_degrees(degrees, &both[0], &both[1]);
  return both[which];
}

// clang-format off
#define FLOAT_CASE(name, wide, plain) case PROBE_##name: return wide;
#define INTEGER_CASE(name, wide, plain) case PROBE_##name: return wf_from_bits(wide);
// clang-format on

static wf apply_one(probe_op op, wf a, wf b, wf c) {
  wi ia = wi_from_bits(a), ib = wi_from_bits(b), ic = wi_from_bits(c);
  switch (op) {
    PROBE_EXACT(FLOAT_CASE)
    PROBE_FUNCTIONS(FLOAT_CASE)
    PROBE_INTEGER(INTEGER_CASE)
  default: return a;
  }
}

static void apply(probe_op op, const float *const in[3], int count, float *out) {
  for (int i = 0; i < count; i += WIDE_LANES) {
    wf_store(out + i, apply_one(op, wf_load(in[0] + i), wf_load(in[1] + i), wf_load(in[2] + i)));
  }
}

static probe_lanes across(const float *in) {
  wf x = wf_load(in);
  wm above = wf_gt(x, wf_set(0));
  wide_packer packer = wide_packer_make(wm_bits(above));
  probe_lanes result = {wm_bits(above),
                        wm_any(above),
                        wm_all(above),
                        wf_lowest(x),
                        wf_highest(x),
                        packer.count,
                        .first_three = wm_bits(wm_first(3))};
  wf_store_packed(result.packed, x, packer);
  wi_store_packed(result.numbers, wi_iota(), packer);
  return result;
}

static void transpose(const float *columns, bool stream, float *rows) {
  for (int i = 0; i < 8; i += WIDE_LANES) {
    wf parts[8];
    for (int column = 0; column < 8; column++) {
      parts[column] = wf_load(columns + 8 * column + i);
    }
    if (stream) {
      wf_stream_rows(rows + 8 * i, parts);
    } else {
      wf_store_rows(rows + 8 * i, parts);
    }
  }
  wide_stream_fence();
}

static void curl(const float p[3], uint32_t seed, float out[3]) {
  wf field[3];
  wide_curl_noise((const wf[3]){wf_set(p[0]), wf_set(p[1]), wf_set(p[2])}, seed, field);
  for (int axis = 0; axis < 3; axis++) {
    out[axis] = wf_lowest(field[axis]);
  }
}

const probe WIDE_NAME(probe) = {WIDE_LANES, apply, across,
                                transpose,  curl,  WIDE_NAME(mote_value_block)};
