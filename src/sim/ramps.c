/* Recognises size and colour curves that are a few straight lines, and puts them in one form. */
#include "effect/expr/program.h"
#include "sim/plan.h"

static int find_bend(mote_ramps *ramps, float life) {
  for (int i = 0; i < ramps->bend_count; i++) {
    if (ramps->bend_at[i] == life) {
      return i;
    }
  }
  if (ramps->bend_count == MOTE_MOST_BENDS) {
    return -1;
  }
  ramps->bend_at[ramps->bend_count] = life;
  return ramps->bend_count++;
}

static bool add_ramp(mote_ramps *ramps, int index, const mote_value *value, double factor,
                     float most) {
  mote_ramp *ramp = &ramps->ramp[index];
  const mote_lines *lines = value->program ? value->program->lines : NULL;
  if (!lines) {
    ramp->start = (float)(value->constant * factor);
    return !value->program && ramp->start <= most;
  }
  ramp->start = (float)(lines->base[0] * factor);
  ramp->slope = (float)(lines->slope[0] * factor);
  for (int i = 1; i < lines->count; i++) {
    int bend = find_bend(ramps, lines->start[i]);
    if (bend < 0) {
      return false;
    }
    ramp->bend[bend] = (float)((lines->slope[i] - lines->slope[i - 1]) * factor);
  }
  /* A steep line could round past the end of a byte. */
  for (int i = 0; i < lines->count; i++) {
    if (lines->slope[i] > 1000 || lines->slope[i] < -1000) {
      return false;
    }
  }
  return lines->low >= 0 && lines->high * factor <= most;
}

bool mote_ramps_build(const mote_emitter *emitter, mote_ramps *ramps) {
  const mote_value *alpha = &emitter->alpha_over_life;
  const mote_value *opacity = &emitter->color_over_life.part[3];
  const mote_value *steady = alpha->program ? opacity : alpha;
  bool fits =
      !steady->program && add_ramp(ramps, MOTE_RAMP_SIZE, &emitter->size_over_life, 1, 1e30f);
  for (int c = 0; fits && c < 3; c++) {
    fits =
        add_ramp(ramps, c, &emitter->color_over_life.part[c], emitter->color.part[c].constant, 1);
  }
  return fits && add_ramp(ramps, 3, alpha->program ? alpha : opacity,
                          steady->constant * emitter->color.part[3].constant, 1);
}
