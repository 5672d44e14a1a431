#include "sim/kernels/force.h"

typedef struct sway {
  mote_value3 amplitude;
  mote_value frequency;
} sway;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(sway, amplitude, VECTOR), MOTE_THROUGH_LIFE, .initial = {0.2, 0, 0.2},
     MOTE_SLIDER(0, 2), .unit = "m", .help = "The largest shift along each axis."},
    {MOTE_FORCE_ROW(sway, frequency, RANGE), MOTE_THROUGH_LIFE, .initial = {0.5}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 5), .unit = "Hz", .help = "Swings a second."},
};

static void shift(mote_acting a) {
  const sway *own = a.own;
  vector_term amplitude =
      value3_term(&own->amplitude, a.force->uniforms, a.count, a.scratch->temporary, a.scratch);
  mote_column_term frequency = force_term(&a, &own->frequency, 3);
  EACH_VECTOR(i, a.count) {
    wi seed = wi_load(a.scratch->varyings.seed + i);
    wf turns = wf_mul(term_load(frequency, i), wf_load(a.scratch->age + i));
    wf wave[3];
    turns = wf_sub(turns, wf_floor(turns));
    for (uint32_t axis = 0; axis < 3; axis++) {
      wf phase = wf_random(seed, a.force->def->salt + axis * MOTE_HASH_GOLDEN);
      wave[axis] = wf_sin_degrees(wf_mul(wf_add(turns, phase), wf_set(360)));
    }
    wv swing = wv_mul(vector_term_load(&amplitude, i), (wv){wave[0], wave[1], wave[2]});
    triple_store(a.position, i,
                 wv_along(triple_load(a.position, i), wv_frame_vector(&a.force->frame, swing),
                          wf_set(a.weight)));
  }
}

MOTE_FORCE(sway, "Shifts each particle from side to side, with a phase of its own.",
           MOTE_KEYS(rows), .kernel[MOTE_SHIFT] = shift,
           .reads = MOTE_READS(MOTE_INPUT_AGE) | MOTE_READS(MOTE_INPUT_SEED), .cost = 1);
