#include "sim/kernels/force.h"

typedef struct vortex {
  mote_value strength, pull;
  mote_value3 center, axis;
} vortex;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(vortex, strength, RANGE), .initial = {1}, MOTE_ACCELERATION,
     .help = "The acceleration round the axis, anticlockwise."},
    {MOTE_AXIS_CENTER_ROW(vortex)},
    {MOTE_AXIS_ROW(vortex)},
    {MOTE_FORCE_ROW(vortex, pull, RANGE), MOTE_ACCELERATION,
     .help = "The acceleration toward the axis."},
};

static void accelerate(mote_acting a) {
  const vortex *own = a.own;
  mote_column_term strength = force_length(&a, &own->strength, 0);
  mote_column_term pull = force_length(&a, &own->pull, 1);
  wv center = wv_set(force_point(&a, &own->center));
  wv axis = wv_set(force_axis(&a, &own->axis));
  EACH_VECTOR(i, a.count) {
    wv away = wv_unit(off_axis(center, axis, middle_position(&a, i)), wv_zero());
    wv round = wv_scale(wv_cross(axis, away), term_load(strength, i));
    add_acceleration(&a, i, wv_along(round, away, wf_neg(term_load(pull, i))));
  }
}

static void outline(const mote_pen *pen, const void *given) {
  const vortex *own = given;
  mote_pen_axis(pen, mote_pen_place(pen, &own->center), &own->axis);
}

MOTE_FORCE(vortex, "Accelerates particles round and toward an axis.", MOTE_KEYS(rows),
           .kernel[MOTE_ACCELERATE] = accelerate, .cost = 1, .outline = outline);
