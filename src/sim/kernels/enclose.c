/* Bounds: of a block of particles as they are drawn, and of items that have been built. */
#include "sim/kernels/common.h"

WIDE_INLINE wf radius_at(const mote_appearance *look, const mote_reach *reach, int i) {
  wf width = wf_abs(term_load(look->width, i));
  wf height = wf_mul(width, wf_abs(term_load(look->aspect, i)));
  if (reach->stretch > 0) {
    height = wf_madd(wf_set(reach->stretch), wv_length(columns_load(look->velocity, i)), height);
  }
  if (look->thickness.data) {
    width = wf_mul(width, wf_max(term_load(look->thickness, i), wf_set(1)));
  }
  if (reach->is_mesh) {
    return wf_madd(wf_max(width, height), wf_set(reach->of_mesh), wf_set(reach->displacement));
  }
  wf across = wf_mul(width, wf_set(reach->across)), up = wf_mul(height, wf_set(reach->up));
  return wf_sqrt(wf_madd(up, up, wf_mul(across, across)));
}

WIDE_INLINE wv wv_min(wv a, wv b) {
  return (wv){wf_min(a.x, b.x), wf_min(a.y, b.y), wf_min(a.z, b.z)};
}

WIDE_INLINE wv wv_max(wv a, wv b) {
  return (wv){wf_max(a.x, b.x), wf_max(a.y, b.y), wf_max(a.z, b.z)};
}

void enclose_block(const mote_appearance *look, int count, const mote_reach *reach, mote_box *box) {
  wv low = wv_set(box->low), high = wv_set(box->high);
  EACH_VECTOR(i, count) {
    /* A NaN is neither the least nor the most. */
    wf radius = wf_select(wm_first(count - i), radius_at(look, reach, i), wf_set(NAN));
    wv center = columns_load(look->position, i), corner = {radius, radius, radius};
    low = wv_min(wv_sub(center, corner), low);
    high = wv_max(wv_add(center, corner), high);
  }
  *box = (mote_box){{wf_lowest(low.x), wf_lowest(low.y), wf_lowest(low.z)},
                    {wf_highest(high.x), wf_highest(high.y), wf_highest(high.z)}};
}

/* It goes from both ends at once, since each step waits for the one before. */
void range_of_rows(const void *rows, size_t stride, size_t count, float low[8], float high[8]) {
  MOTE_UNROLL(8)
  for (int part = 0; part < 8; part += WIDE_LANES) {
    wf least[2] = {wf_set(INFINITY), wf_set(INFINITY)},
       most[2] = {wf_set(-INFINITY), wf_set(-INFINITY)};
    const char *first = (const char *)rows + (size_t)part * sizeof(float),
               *end = first + count * stride;
    for (; first < end; first += stride) {
      end -= stride;
      wf a = wf_load((const void *)first), b = wf_load((const void *)end);
      least[0] = wf_min(a, least[0]);
      most[0] = wf_max(a, most[0]);
      least[1] = wf_min(b, least[1]);
      most[1] = wf_max(b, most[1]);
    }
    wf_store(low + part, wf_min(least[0], least[1]));
    wf_store(high + part, wf_max(most[0], most[1]));
  }
}
