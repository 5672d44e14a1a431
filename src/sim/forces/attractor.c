#include "sim/kernels/force.h"

typedef struct attractor {
  mote_value strength, radius, kill_radius;
  mote_value3 center;
} attractor;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(attractor, strength, RANGE), .initial = {1}, MOTE_ACCELERATION,
     .help = "The acceleration toward `center`. Negative repels."},
    {MOTE_FORCE_ROW(attractor, center, VECTOR), MOTE_PLACE, .help = "The point that attracts."},
    {MOTE_FORCE_ROW(attractor, radius, NUMBER), MOTE_LENGTH,
     .help = "The distance at which the pull has faded to nothing. 0 reaches everywhere."},
    {MOTE_FORCE_ROW(attractor, kill_radius, NUMBER), MOTE_LENGTH,
     .help = "Particles die when they come this close."},
};

static void accelerate(mote_acting a) {
  const attractor *own = a.own;
  mote_column_term strength = force_length(&a, &own->strength, 0);
  float radius = (float)force_number(&a, &own->radius) * a.force->scale;
  wf falloff = wf_set(radius > 0 ? 1 / radius : 0);
  wv center = wv_set(force_point(&a, &own->center));
  EACH_VECTOR(i, a.count) {
    wv toward = wv_sub(center, middle_position(&a, i));
    wf share = wf_max(wf_sub(wf_set(1), wf_mul(wv_length(toward), falloff)), wf_set(0));
    add_acceleration(&a, i,
                     wv_scale(wv_unit(toward, wv_zero()), wf_mul(term_load(strength, i), share)));
  }
}

static void kill_near(mote_acting a) {
  const attractor *own = a.own;
  float radius = (float)force_number(&a, &own->kill_radius) * a.force->scale;
  if (!(radius > 0)) {
    return;
  }
  wv center = wv_set(force_point(&a, &own->center));
  triple positions = triple_in_basic(a.block, MOTE_X);
  EACH_VECTOR(i, a.count) {
    wf distance =
        squared_distance_to_path(center, wv_load(a.scratch->from, i), triple_load(positions, i));
    set_fate(a.scratch, i, wf_lt(distance, wf_set(radius * radius)), MOTE_DEAD);
  }
}

static void outline(const mote_pen *pen, const void *given) {
  const attractor *own = given;
  mote_vec3 center = mote_pen_place(pen, &own->center);
  mote_pen_mark(pen, center);
  mote_pen_ball(pen, center, &own->radius);
  mote_pen_ball(pen, center, &own->kill_radius);
}

MOTE_FORCE(attractor, "Accelerates particles toward a point.", MOTE_KEYS(rows),
           .kernel[MOTE_ACCELERATE] = accelerate, .kernel[MOTE_CONFINE] = kill_near, .cost = 1,
           .outline = outline);
