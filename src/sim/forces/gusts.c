#include "base/maths.h"
#include "sim/kernels/force.h"

typedef struct gusts {
  mote_value strength, period, harmonics;
  mote_value3 scale; /* along X, then Z */
} gusts;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(gusts, strength, RANGE), .initial = {1}, MOTE_THROUGH_LIFE, MOTE_SLIDER(0, 10),
     .unit = "m/s", .help = "The most that is added to the wind's speed, along +X in still air."},
    {MOTE_FORCE_ROW(gusts, scale, VECTOR), .initial = {20, 20}, MOTE_AT_LEAST(0.0001),
     MOTE_SLIDER(1, 100), .flags = MOTE_FIELD_PAIR | MOTE_FIELD_LONE, .unit = "m",
     .help = "The wavelengths of the pattern along X and Z."},
    {MOTE_FORCE_ROW(gusts, period, NUMBER), .initial = {8}, MOTE_AT_LEAST(0.001),
     MOTE_SLIDER(0.5, 30), .unit = "s", .help = "The time after which the gusts repeat."},
    {MOTE_FORCE_ROW(gusts, harmonics, NUMBER), .initial = {3}, MOTE_LIMITS(1, 16),
     MOTE_SLIDER(1, 16), .flags = MOTE_FIELD_WHOLE,
     .help = "How many sine waves make up the change in time. More is rougher."},
};

WIDE_INLINE double gust_wave(const mote_acting *a) {
  const gusts *own = a->own;
  double turns = middle_time(a) / fmax(force_number(a, &own->period), 1e-6);
  double sum = 0;
  double most = 0;
  for (int n = 1, harmonics = (int)force_number(a, &own->harmonics); n <= harmonics; n++) {
    sum +=
        mote_sin_degrees(360 * (n * turns + mote_random(a->force->seed, mote_hash((uint32_t)n)))) /
        n;
    most += 1.0 / n;
  }
  return most > 0 ? sum / most : 0;
}

static void accelerate(mote_acting a) {
  const gusts *own = a.own;
  mote_column_term strength = force_length(&a, &own->strength, 0);
  wf per_x = wf_set((float)(360 / fmax(force_number(&a, &own->scale.part[0]), 1e-6)));
  wf per_z = wf_set((float)(360 / fmax(force_number(&a, &own->scale.part[1]), 1e-6)));
  strength.factor *= (float)gust_wave(&a);
  EACH_VECTOR(i, a.count) {
    wv p = wv_frame_point(&a.force->inverse, middle_position(&a, i));
    wf pattern = wf_mul(wf_sin_degrees(wf_mul(p.x, per_x)), wf_sin_degrees(wf_mul(p.z, per_z)));
    wf_store(a.scratch->gust + i,
             wf_madd(pattern, term_load(strength, i), wf_load(a.scratch->gust + i)));
  }
}

MOTE_FORCE(gusts, "Varies the wind's speed from place to place and in time.", MOTE_KEYS(rows),
           .kernel[MOTE_ACCELERATE] = accelerate, .cost = 1);
