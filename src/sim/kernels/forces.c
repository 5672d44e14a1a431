/* The forces that accelerate particles, and those that carry them. */
#include "base/maths.h"
#include "sim/kernels/common.h"
#include "sim/kernels/noise.h"

typedef struct acting {
  const mote_pass *pass;
  const mote_placed_force *force;
  const mote_block *block;
  mote_scratch *scratch;
  int count;
} acting;

static double setting(const acting *a, const mote_value *value) {
  return mote_value_uniform(value, a->force->uniforms);
}

/* A strength or speed, scaled with the frame that declares it. */
static mote_column_term length_term(const acting *a, const mote_value *value, int room) {
  mote_column_term term =
      value_term(value, a->force->uniforms, a->count, a->scratch->temporary[room], a->scratch);
  term.factor *= a->force->scale;
  return term;
}

static double middle_time(const acting *a) { return a->force->uniforms->time - a->pass->dt / 2.0; }

WIDE_INLINE void accelerate(const acting *a, int i, wv by) {
  wv_store(a->scratch->acceleration, i, wv_add(wv_load(a->scratch->acceleration, i), by));
}

/* Each octave slides its own way through the noise, so that together they churn. */
static void add_octave(const acting *a, mote_column_term strength, int octave) {
  static const double slide[][3] = {{0.36, -0.8, 0.48}, {-0.64, -0.48, -0.6}, {0.8, 0.36, -0.48}};
  const mote_force *def = a->force->def;
  float frequency = (float)((1 << octave) / fmax(setting(a, &def->scale.part[0]), 1e-6));
  double phase = middle_time(a) * setting(a, &def->speed) * (1 + octave * 0.5);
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
    fetch_ahead(next, 10, i); /* the slowest loop hides it best */
    wv p = wv_frame_point(&to_noise, wv_load(a->scratch->middle, i));
    wf curl[3];
    wide_curl_noise((const wf[3]){p.x, p.y, p.z}, seed, curl);
    accelerate(a, i,
               wv_scale(wv_frame_vector(&from_noise, (wv){curl[0], curl[1], curl[2]}),
                        term_load(strength, i)));
  }
}

static void add_turbulence(const acting *a) {
  const mote_force *def = a->force->def;
  mote_column_term strength = value_term(&def->strength, a->force->uniforms, a->count,
                                         a->scratch->temporary[0], a->scratch);
  for (int octave = 0, octaves = (int)setting(a, &def->octaves); octave < octaves; octave++) {
    add_octave(a, strength, octave);
  }
}

/* From the nearest point of the axis to `p`. */
WIDE_INLINE wv off_axis(const mote_placed_force *force, wv p) {
  wv axis = wv_set(force->axis);
  wv offset = wv_sub(p, wv_set(force->center));
  return wv_along(offset, axis, wf_neg(wv_dot(offset, axis)));
}

static void add_vortex(const acting *a) {
  mote_column_term strength = length_term(a, &a->force->def->strength, 0);
  mote_column_term pull = length_term(a, &a->force->def->pull, 1);
  EACH_VECTOR(i, a->count) {
    wv away = wv_unit(off_axis(a->force, wv_load(a->scratch->middle, i)), wv_zero());
    wv round = wv_scale(wv_cross(wv_set(a->force->axis), away), term_load(strength, i));
    accelerate(a, i, wv_along(round, away, wf_neg(term_load(pull, i))));
  }
}

static void add_radial(const acting *a) {
  mote_column_term strength = length_term(a, &a->force->def->strength, 0);
  mote_column_term tangential = length_term(a, &a->force->def->tangential, 1);
  triple origins = triple_in(a->pass->plan, a->block, MOTE_ORIGIN_X);
  EACH_VECTOR(i, a->count) {
    wv away = wv_unit(wv_sub(wv_load(a->scratch->middle, i), triple_load(origins, i)), wv_zero());
    wv round = wv_scale(wv_cross(wv_set(a->force->axis), away), term_load(tangential, i));
    accelerate(a, i, wv_along(round, away, term_load(strength, i)));
  }
}

static void add_attractor(const acting *a) {
  mote_column_term strength = length_term(a, &a->force->def->strength, 0);
  float radius = (float)setting(a, &a->force->def->radius) * a->force->scale;
  wf falloff = wf_set(radius > 0 ? 1 / radius : 0);
  EACH_VECTOR(i, a->count) {
    wv toward = wv_sub(wv_set(a->force->center), wv_load(a->scratch->middle, i));
    wf share = wf_max(wf_sub(wf_set(1), wf_mul(wv_length(toward), falloff)), wf_set(0));
    accelerate(a, i, wv_scale(wv_unit(toward, wv_zero()), wf_mul(term_load(strength, i), share)));
  }
}

static double gust_wave(const acting *a) {
  double turns = middle_time(a) / fmax(setting(a, &a->force->def->period), 1e-6);
  double sum = 0;
  double most = 0;
  for (int n = 1, harmonics = (int)setting(a, &a->force->def->harmonics); n <= harmonics; n++) {
    sum +=
        mote_sin_degrees(360 * (n * turns + mote_random(a->force->seed, mote_hash((uint32_t)n)))) /
        n;
    most += 1.0 / n;
  }
  return most > 0 ? sum / most : 0;
}

static void add_gusts(const acting *a) {
  const mote_force *def = a->force->def;
  mote_column_term strength = length_term(a, &def->strength, 0);
  wf per_x = wf_set((float)(360 / fmax(setting(a, &def->scale.part[0]), 1e-6)));
  wf per_z = wf_set((float)(360 / fmax(setting(a, &def->scale.part[1]), 1e-6)));
  strength.factor *= (float)gust_wave(a);
  EACH_VECTOR(i, a->count) {
    wv p = wv_frame_point(&a->force->inverse, wv_load(a->scratch->middle, i));
    wf pattern = wf_mul(wf_sin_degrees(wf_mul(p.x, per_x)), wf_sin_degrees(wf_mul(p.z, per_z)));
    wf_store(a->scratch->gust + i,
             wf_madd(pattern, term_load(strength, i), wf_load(a->scratch->gust + i)));
  }
}

static void add_custom(const acting *a) {
  vector_term acceleration = value3_term(&a->force->def->acceleration, a->force->uniforms, a->count,
                                         a->scratch->temporary, a->scratch);
  EACH_VECTOR(i, a->count) {
    accelerate(a, i, wv_frame_vector(&a->force->frame, vector_term_load(&acceleration, i)));
  }
}

void sum_forces(const mote_pass *pass, const mote_block *block, mote_scratch *scratch) {
  wv gravity = wv_set(pass->state->settings.gravity);
  int count = block->count;
  EACH_VECTOR(i, count) {
    wv_store(scratch->acceleration, i, gravity);
    wf_store(scratch->gust + i, wf_set(0));
  }
  for (int f = 0; f < pass->force_count; f++) {
    const acting a = {pass, &pass->forces[f], block, scratch, count};
    switch (a.force->def->type) {
    case MOTE_FORCE_TURBULENCE: add_turbulence(&a); break;
    case MOTE_FORCE_VORTEX: add_vortex(&a); break;
    case MOTE_FORCE_RADIAL: add_radial(&a); break;
    case MOTE_FORCE_ATTRACTOR: add_attractor(&a); break;
    case MOTE_FORCE_GUSTS: add_gusts(&a); break;
    case MOTE_FORCE_CUSTOM: add_custom(&a); break;
    case MOTE_FORCE_ORBIT:
    case MOTE_FORCE_SWAY: break;
    }
  }
}

static void orbit(const acting *a, triple position, mote_column_term seconds,
                  mote_column_term pace) {
  const mote_placed_force *force = a->force;
  mote_column_term rate = value_term(&force->def->rate, force->uniforms, a->count,
                                     a->scratch->temporary[0], a->scratch);
  mote_column_term radial_speed = length_term(a, &force->def->radial_speed, 1);
  EACH_VECTOR(i, a->count) {
    wf time = wf_mul(term_load(seconds, i), term_load(pace, i));
    wv p = triple_load(position, i);
    wv arm = off_axis(force, p);
    wv away = wv_unit(arm, wv_zero());
    wf radius = wf_max(wf_madd(term_load(radial_speed, i), time, wv_length(arm)), wf_set(0));
    wf sine;
    wf cosine;
    wf_sincos_degrees(wf_mul(term_load(rate, i), time), &sine, &cosine);
    wv turned = wv_along(wv_scale(away, cosine), wv_cross(wv_set(force->axis), away), sine);
    wv moved = wv_add(p, wv_sub(wv_scale(turned, radius), arm));
    triple_store(position, i, wv_select(wf_eq(time, wf_set(0)), p, moved));
  }
}

void drift_particles(const mote_pass *pass, int count, triple position, mote_column_term seconds,
                     mote_column_term pace, mote_scratch *scratch) {
  if (!mote_value3_is(&pass->def->velocity_over_life, 0)) {
    vector_term velocity = value3_term(&pass->def->velocity_over_life, &pass->node->uniforms, count,
                                       scratch->temporary, scratch);
    EACH_VECTOR(i, count) {
      wv added = wv_frame_vector(pass->frame, vector_term_load(&velocity, i));
      wf time = wf_mul(term_load(seconds, i), term_load(pace, i));
      triple_store(position, i, wv_along(triple_load(position, i), added, time));
    }
  }
  for (int f = 0; f < pass->force_count; f++) {
    if (pass->forces[f].def->type == MOTE_FORCE_ORBIT) {
      orbit(&(acting){pass, &pass->forces[f], NULL, scratch, count}, position, seconds, pace);
    }
  }
}
