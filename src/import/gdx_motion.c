/* Where a libGDX emitter's particles are born, and how they move and turn. */
#include "import/gdx.h"

#include <math.h>
#include <string.h>

static mote_formula name_unless_fixed(const mote_gdx *c, const char *name, mote_formula value) {
  return value.kind == MOTE_FORMULA_NUMBER ? value : mote_draft_name(c->draft, name, value);
}

/* libGDX also moves a particle through its starting age, in one step at the velocity it ends with.
 */
static void add_head_start(mote_gdx *c, mote_formula age, mote_formula life,
                           mote_formula offset[2]) {
  static const char *const names[] = {"pace", "heading", "wind", "fall"};
  mote_importer *im = c->im;
  mote_gdx_value *values[] = {&c->e.velocity, &c->e.angle, &c->e.wind, &c->e.gravity};
  const char *input = mote_formula_text(im, mote_formula_divide(im, age, life));
  mote_formula at[4];
  for (int i = 0; i < 4; i++) {
    mote_gdx_share_ends(c, values[i], names[i]);
    at[i] = mote_gdx_combine(c, values[i], mote_formula_curve(values[i]->curve, input));
  }
  for (int axis = 0; axis < 2; axis++) {
    mote_formula velocity =
        mote_formula_add(im, mote_formula_polar(im, at[0], at[1], axis), at[2 + axis]);
    offset[axis] = mote_formula_add(im, offset[axis], mote_formula_multiply(im, velocity, age));
  }
}

static void convert_life(mote_gdx *c, mote_formula offset[2]) {
  mote_importer *im = c->im;
  mote_formula life = mote_gdx_over_cycle(c, mote_gdx_scaled(c, c->e.life, MOTE_GDX_MILLISECOND));
  mote_formula age =
      mote_gdx_over_cycle(c, mote_gdx_scaled(c, c->e.life_offset, MOTE_GDX_MILLISECOND));
  life = mote_formula_clamp(im, life, MOTE_DRAFT_INSTANT, INFINITY);
  age = mote_formula_clamp(im, age, 0, INFINITY);
  if (c->e.velocity.active && !mote_formula_is(age, 0)) {
    life = name_unless_fixed(c, "span", life);
    age = name_unless_fixed(c, "head_start", age);
    add_head_start(c, age, life, offset);
  }
  mote_draft_lifetime(c->draft, life);
  mote_draft_value(c->draft, "start_age", age, 0);
}

static void convert_line(const mote_gdx *c, const mote_formula size[2], mote_formula offset[2]) {
  if (size[0].kind == MOTE_FORMULA_NUMBER && size[1].kind == MOTE_FORMULA_NUMBER) {
    if (!mote_formula_is(size[0], 0) || !mote_formula_is(size[1], 0)) {
      mote_draft_set(c->draft, "shape", "{\"type\": \"line\", \"points\": [[0, 0], %s]}",
                     mote_formula_vector_json(c->im, size[0], size[1]));
    }
    return;
  }
  mote_formula along = mote_draft_share(c->draft, "along", mote_formula_range(0, 1));
  for (int axis = 0; axis < 2; axis++) {
    offset[axis] =
        mote_formula_add(c->im, offset[axis], mote_formula_multiply(c->im, size[axis], along));
  }
}

static void convert_ellipse(mote_gdx *c, const mote_formula size[2], mote_formula offset[2]) {
  mote_importer *im = c->im;
  bool edges = mote_datum_number(im, c->e.shape, "edges", 0) != 0;
  const char *side = mote_datum_text(c->e.shape, "side");
  if (mote_formula_is(size[0], 0) || mote_formula_is(size[1], 0)) {
    return;
  }
  if (!edges && size[0].kind == MOTE_FORMULA_NUMBER && mote_formula_is(size[1], size[0].low)) {
    mote_draft_set(c->draft, "shape", "{\"type\": \"disc\", \"radius\": %s}",
                   mote_import_number(im, fabs(size[0].low) / 2));
    return;
  }
  double arc = !edges ? 360 : !strcmp(side, "top") ? -179 : !strcmp(side, "bottom") ? 179 : 360;
  mote_formula around = mote_draft_share(c->draft, "around", mote_formula_range(0, arc));
  mote_formula reach = mote_formula_number(0.5);
  if (!edges) {
    reach = mote_draft_share(c->draft, "reach", mote_formula_atom("sqrt(rand(0, 0.25))", 0, 0.5));
  } else if (!c->e.angle.timed) {
    c->e.angle = (mote_gdx_value){.relative = true, .low = around, .curve = c->e.angle.curve};
  }
  for (int axis = 0; axis < 2; axis++) {
    mote_formula radius = mote_formula_multiply(im, size[axis], reach);
    offset[axis] = mote_formula_add(im, offset[axis], mote_formula_polar(im, radius, around, axis));
  }
}

static void convert_shape(mote_gdx *c, mote_formula offset[2]) {
  const char *shape = mote_datum_text(c->e.shape, "shape");
  if (strcmp(shape, "point") != 0) {
    mote_formula size[2];
    size[0] = mote_gdx_over_cycle(c, mote_gdx_scaled(c, c->e.spawn_width, c->unit));
    size[1] = mote_gdx_over_cycle(c, mote_gdx_scaled(c, c->e.spawn_height, c->unit));
    if (!strcmp(shape, "square")) {
      mote_draft_box(c->draft, size[0], size[1]);
    } else if (!strcmp(shape, "line")) {
      convert_line(c, size, offset);
    } else if (!strcmp(shape, "ellipse")) {
      convert_ellipse(c, size, offset);
    } else {
      mote_importer_fail(c->im, MOTE_CODE_IMPORT_DAMAGED, c->e.shape->span,
                         "the shape must be point, line, square or ellipse");
    }
  }
}

/* libGDX moves through a frame at the velocity it ends with, so a steady ramp runs half a frame
 * ahead. */
static mote_gdx_value half_a_frame_ahead(const mote_gdx *c, mote_gdx_value value) {
  const mote_track_key *keys = value.curve.keys;
  double frames = c->draft->longest_life * MOTE_IMPORT_FPS;
  if (value.curve.count == 2 && keys[1].time - keys[0].time > 0.9 && frames >= 1 && frames <= 150) {
    double rise = keys[1].value[0] - keys[0].value[0];
    value.curve = mote_track_map(c->im, &value.curve, 1, rise / frames / 2);
  }
  return value;
}

static void convert_velocity(mote_gdx *c) {
  mote_gdx_value velocity = c->e.velocity, wind = half_a_frame_ahead(c, c->e.wind),
                 gravity = half_a_frame_ahead(c, c->e.gravity);
  mote_formula drift[2] = {mote_gdx_over_life(c, &wind), mote_gdx_over_life(c, &gravity)}, speed,
               pace;
  bool drifts = !mote_formula_is(drift[0], 0) || !mote_formula_is(drift[1], 0);
  if (!velocity.active) {
    if (drifts) {
      mote_report_add(c->im->report, MOTE_CODE_IMPORT_DROPPED, velocity.span,
                      "wind and gravity are left out, as libGDX ignores them without a velocity");
    }
    return;
  }
  /* Wind and gravity are velocities, which speed_over_life would scale too. */
  if (mote_gdx_factorise(c, &velocity, &speed, &pace) && !mote_gdx_changes(&c->e.angle) &&
      !(drifts && mote_gdx_changes(&velocity))) {
    mote_draft_travel(c->draft, mote_gdx_over_life(c, &c->e.angle), speed, pace);
    if (drifts) {
      mote_draft_vector_curve(c->draft, "velocity_over_life", drift[0], drift[1]);
    }
    return;
  }
  mote_gdx_share_ends(c, &velocity, "pace");
  mote_gdx_share_ends(c, &c->e.angle, "heading");
  mote_draft_steer(c->draft, mote_gdx_over_life(c, &c->e.angle), mote_gdx_over_life(c, &velocity),
                   drift);
}

static void convert_rotation(mote_gdx *c) {
  mote_importer *im = c->im;
  const mote_gdx_value *rotation = &c->e.rotation;
  mote_formula angle = {0}, turn = {0};
  if (mote_gdx_changes(rotation) && rotation->relative) {
    angle = rotation->low;
    turn = mote_formula_multiply(im, rotation->high, mote_formula_curve(rotation->curve, "life"));
  } else {
    *(mote_gdx_changes(rotation) ? &turn : &angle) = mote_gdx_over_life(c, rotation);
  }
  /* A heading that changes is followed only while both velocity and rotation are updated. */
  bool moves = c->e.velocity.active;
  bool follows =
      c->e.angle.timed ? moves && rotation->timed : moves || (rotation->active && !rotation->timed);
  if (mote_gdx_option(c, "aligned") && follows) {
    mote_gdx_share_ends(c, &c->e.angle, "heading");
    mote_formula *sum = mote_gdx_changes(&c->e.angle) ? &turn : &angle;
    *sum = mote_formula_add(im, *sum, mote_gdx_over_life(c, &c->e.angle));
  }
  mote_draft_value(c->draft, "angle", angle, 0);
  mote_draft_curve(c->draft, "angle_over_life", turn, 0);
}

void mote_gdx_convert_motion(mote_gdx *c) {
  mote_formula offset[2] = {mote_gdx_scaled(c, c->e.x_offset, c->unit).low,
                            mote_gdx_scaled(c, c->e.y_offset, c->unit).low};
  c->e.velocity = mote_gdx_scaled(c, c->e.velocity, c->unit);
  c->e.wind = mote_gdx_scaled(c, c->e.wind, c->unit);
  c->e.gravity = mote_gdx_scaled(c, c->e.gravity, c->unit);
  convert_shape(c, offset);
  convert_life(c, offset);
  mote_draft_vector(c->draft, "offset", offset[0], offset[1]);
  convert_rotation(c);
  convert_velocity(c);
}
