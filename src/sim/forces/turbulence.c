#include "base/maths.h"
#include "sim/kernels/force.h"
#include "sim/kernels/noise.h"

typedef struct turbulence {
  mote_value strength, scale, speed, octaves;
} turbulence;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(turbulence, strength, RANGE), .initial = {1}, MOTE_ACCELERATION,
     .help = "The typical acceleration."},
    {MOTE_FORCE_ROW(turbulence, scale, NUMBER), .initial = {1}, MOTE_AT_LEAST(0.0001),
     MOTE_SLIDER(0.05, 20), .flags = MOTE_FIELD_LOG, .unit = "m",
     .help = "The size of the swirls."},
    {MOTE_FORCE_ROW(turbulence, speed, NUMBER), .initial = {0.5}, MOTE_SLIDER(0, 5),
     .unit = "per second", .help = "How fast the swirls change."},
    {MOTE_FORCE_ROW(turbulence, octaves, NUMBER), .initial = {1}, MOTE_LIMITS(1, 6),
     MOTE_SLIDER(1, 6), .flags = MOTE_FIELD_WHOLE,
     .help = "Layers of ever finer swirls. Each costs as much as the first."},
};

/* Each octave slides its own way through the noise, so that together they churn. */
WIDE_INLINE void add_octave(const mote_acting *a, mote_column_term strength, int octave) {
  const turbulence *own = a->own;
  static const double slide[][3] = {{0.36, -0.8, 0.48}, {-0.64, -0.48, -0.6}, {0.8, 0.36, -0.48}};
  float frequency = (float)((1 << octave) / fmax(force_number(a, &own->scale), 1e-6));
  double phase = middle_time(a) * force_number(a, &own->speed) * (1 + octave * 0.5);
  float shift[3];
  for (int axis = 0; axis < 3; axis++) {
    shift[axis] = (float)mote_modulo(phase * slide[octave % 3][axis], MOTE_CURL_PERIOD);
  }
  mote_frame zoom = {{{frequency, 0, 0}, {0, frequency, 0}, {0, 0, frequency}},
                     {shift[0], shift[1], shift[2]}};
  mote_frame to_noise = mote_frame_mul(&zoom, &a->force->inverse);
  mote_frame from_noise = a->force->frame;
  from_noise.axis[2] = a->pass->def->flat ? mote_v3(0, 0, 0) : from_noise.axis[2];
  strength.factor /= (float)(1 << octave);
  uint32_t seed = mote_hash_mix(a->force->seed, (uint32_t)octave);
  const float *next = next_columns(a->block, 0);
  EACH_VECTOR(i, a->count) {
    if (a->block->next) {
      fetch_ahead(next, 10, i); /* the slowest loop hides it best */
    }
    wv p = wv_frame_point(&to_noise, middle_position(a, i));
    wf curl[3];
    wide_curl_noise((const wf[3]){p.x, p.y, p.z}, seed, curl);
    add_acceleration(a, i,
                     wv_scale(wv_frame_vector(&from_noise, (wv){curl[0], curl[1], curl[2]}),
                              term_load(strength, i)));
  }
}

static void accelerate(mote_acting a) {
  const turbulence *own = a.own;
  mote_column_term strength = force_term(&a, &own->strength, 0);
  for (int octave = 0, octaves = (int)force_number(&a, &own->octaves); octave < octaves; octave++) {
    add_octave(&a, strength, octave);
  }
}

MOTE_FORCE(turbulence, "Swirls particles with curl noise.", MOTE_KEYS(rows),
           .kernel[MOTE_ACCELERATE] = accelerate, .cost = 3, .cost_times = "octaves");
