#include "sim/kernels/force.h"

typedef struct radial {
  mote_value strength, tangential;
  mote_value3 axis;
} radial;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(radial, strength, RANGE), MOTE_ACCELERATION, .example = "2",
     .help = "The acceleration away from where the emitter was at the particle's birth."},
    {MOTE_AXIS_ROW(radial)},
    {MOTE_FORCE_ROW(radial, tangential, RANGE), MOTE_ACCELERATION,
     .help = "The acceleration round `axis`, anticlockwise."},
};

static void accelerate(mote_acting a) {
  const radial *own = a.own;
  mote_column_term strength = force_length(&a, &own->strength, 0);
  mote_column_term tangential = force_length(&a, &own->tangential, 1);
  triple origins = triple_in(a.pass->plan, a.block, MOTE_ORIGIN_X);
  wv axis = wv_set(force_axis(&a, &own->axis));
  EACH_VECTOR(i, a.count) {
    wv away = wv_unit(wv_sub(middle_position(&a, i), triple_load(origins, i)), wv_zero());
    wv round = wv_scale(wv_cross(axis, away), term_load(tangential, i));
    add_acceleration(&a, i, wv_along(round, away, term_load(strength, i)));
  }
}

static void outline(const mote_pen *pen, const void *own) {
  mote_pen_axis(pen, mote_v3(0, 0, 0), &((const radial *)own)->axis);
}

MOTE_FORCE(radial, "Accelerates particles away from and round the origin at their birth.",
           MOTE_KEYS(rows), .kernel[MOTE_ACCELERATE] = accelerate, .first_column = MOTE_ORIGIN_X,
           .column_count = 3, .cost = 1, .outline = outline);
