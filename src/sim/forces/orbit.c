#include "sim/kernels/force.h"

typedef struct orbit {
  mote_value rate, radial_speed;
  mote_value3 center, axis;
} orbit;

static const mote_field rows[] = {
    {MOTE_AXIS_CENTER_ROW(orbit)},
    {MOTE_AXIS_ROW(orbit)},
    {MOTE_FORCE_ROW(orbit, rate, RANGE), MOTE_THROUGH_LIFE, .initial = {90}, MOTE_SLIDER(-720, 720),
     .unit = "degrees/s", .help = "How fast particles go round."},
    {MOTE_FORCE_ROW(orbit, radial_speed, RANGE), MOTE_THROUGH_LIFE, MOTE_SLIDER(-5, 5),
     .unit = "m/s", .help = "How fast particles move away from the axis."},
};

static void carry(mote_acting a) {
  const orbit *own = a.own;
  mote_column_term rate = force_term(&a, &own->rate, 0);
  mote_column_term radial_speed = force_length(&a, &own->radial_speed, 1);
  wv center = wv_set(force_point(&a, &own->center));
  wv axis = wv_set(force_axis(&a, &own->axis));
  EACH_VECTOR(i, a.count) {
    wf time = wf_mul(term_load(a.seconds, i), term_load(a.pace, i));
    wv p = triple_load(a.position, i);
    wv arm = off_axis(center, axis, p);
    wv away = wv_unit(arm, wv_zero());
    wf radius = wf_max(wf_madd(term_load(radial_speed, i), time, wv_length(arm)), wf_set(0));
    wf sine;
    wf cosine;
    wf_sincos_degrees(wf_mul(term_load(rate, i), time), &sine, &cosine);
    wv turned = wv_along(wv_scale(away, cosine), wv_cross(axis, away), sine);
    wv moved = wv_add(p, wv_sub(wv_scale(turned, radius), arm));
    triple_store(a.position, i, wv_select(wf_eq(time, wf_set(0)), p, moved));
  }
}

static void outline(const mote_pen *pen, const void *given) {
  const orbit *own = given;
  mote_pen_axis(pen, mote_pen_place(pen, &own->center), &own->axis);
}

MOTE_FORCE(orbit, "Carries particles round an axis, without accumulating.", MOTE_KEYS(rows),
           .kernel[MOTE_CARRY] = carry, .cost = 1, .outline = outline);
