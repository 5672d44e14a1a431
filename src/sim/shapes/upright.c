/* The cylinder and the cone, which stand on the origin. The cone's hollow is a cone of the same
 * height. On a flat emitter each is its own cut through XY: a rectangle or a triangle. */
#include "sim/shapes/shape.h"

typedef struct upright_shape {
  mote_value radius, inner_radius, height, arc;
} upright_shape;

static const mote_field rows[] = {
    {MOTE_SHAPE_ROW(upright_shape, radius, RANGE), MOTE_AT_BIRTH, MOTE_LENGTH, .initial = {0.5},
     .help = "The radius of the base."},
    {MOTE_SHAPE_ROW(upright_shape, inner_radius, RANGE), MOTE_AT_BIRTH, MOTE_LENGTH,
     .help = "The radius of the hollow, at the base."},
    {MOTE_SHAPE_ROW(upright_shape, height, RANGE), MOTE_AT_BIRTH, MOTE_LENGTH, .initial = {1},
     .help = "How far it reaches along +Y."},
    {MOTE_SHAPE_ROW(upright_shape, arc, RANGE), MOTE_AT_BIRTH, .initial = {360},
     MOTE_LIMITS(0, 360), MOTE_SLIDER(0, 360), .unit = "degrees",
     .help = "How much of the full turn is used."},
};

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  const upright_shape *own = (void *)((mote_shape *)object)->own;
  mote_check_hollow(loader, item, &own->inner_radius, &own->radius);
}

WIDE_INLINE mote_shape_sample in_upright(const mote_shape_birth *birth, const mote_shape_pick *p,
                                         bool pointed) {
  const upright_shape *own = birth->own;
  bool flat = birth->flat;
  float radius = shape_value(birth, &own->radius);
  float inner = birth->surface ? radius : mote_minf(shape_value(birth, &own->inner_radius), radius);
  float height = shape_value(birth, &own->height);
  float arc = shape_value(birth, &own->arc);
  /* The room in a level of a cone goes as its width to the power of the level's dimensions. */
  int dimensions = (flat ? 0 : 1) + (inner < radius ? 1 : 0);
  float left = 1 - p->u;
  float width = !pointed          ? 1
                : dimensions == 2 ? wf_cbrt(left)
                : dimensions == 1 ? sqrtf(left)
                                  : left;
  mote_vec3 away =
      flat ? mote_v3(p->v < 0.5f || arc < 180 ? 1 : -1, 0, 0) : heading(arc * p->v, false);
  float distance = flat ? mote_mixf(inner, radius, p->w)
                        : sqrtf(mote_mixf(inner * inner, radius * radius, p->w));
  mote_shape_sample found = {.point = mote_v3_scale(away, distance * width), .outward = away};
  found.point.y = height * (pointed ? 1 - width : p->u);
  if (pointed) {
    found.outward = mote_v3_along(mote_v3(0, radius, 0), away, height);
  }
  return found;
}

static inline mote_shape_sample in_cylinder(const mote_shape_birth *birth,
                                            const mote_shape_pick *p) {
  return in_upright(birth, p, false);
}

static inline mote_shape_sample in_cone(const mote_shape_birth *birth, const mote_shape_pick *p) {
  return in_upright(birth, p, true);
}

static void sample_cylinder(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_cylinder);
}

static void sample_cone(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_cone);
}

/* `taper` is the top's radius as a share of the base's. */
static void outline_wall(const mote_pen *pen, const mote_emitter *emitter, float radius,
                         float taper) {
  const upright_shape *own = (const void *)emitter->shape.own;
  mote_vec3 top = mote_v3(0, mote_pen_number(pen, &own->height), 0);
  float arc = mote_pen_number(pen, &own->arc);
  int lines = emitter->flat ? (arc < 180 ? 1 : 2) : 5;
  for (int i = 0; i < lines; i++) {
    mote_vec3 foot =
        mote_v3_scale(heading((emitter->flat ? 180 : arc / 4) * (float)i, false), radius);
    mote_pen_line(pen, foot, mote_v3_along(top, foot, taper));
    if (emitter->flat) {
      mote_pen_line(pen, mote_v3(0, 0, 0), foot);
      mote_pen_line(pen, top, mote_v3_along(top, foot, taper));
    }
  }
  if (!emitter->flat) {
    mote_pen_arc(pen, mote_v3(0, 0, 0), mote_v3(1, 0, 0), mote_v3(0, 0, -1), radius, arc);
    mote_pen_arc(pen, top, mote_v3(1, 0, 0), mote_v3(0, 0, -1), radius * taper, arc);
  }
}

static void outline_walls(const mote_pen *pen, const mote_emitter *emitter, float taper) {
  const upright_shape *own = (const void *)emitter->shape.own;
  float inner = mote_pen_number(pen, &own->inner_radius);
  mote_grip_round_shape(pen, false, &own->radius, &own->inner_radius,
                        emitter->flat ? NULL : &own->arc);
  mote_pen_measure(pen, (mote_grip){MOTE_GRIP_LENGTH, &own->height, .u = {0, 1, 0}});
  outline_wall(pen, emitter, mote_pen_number(pen, &own->radius), taper);
  if (inner > 0) {
    outline_wall(pen, emitter, inner, taper);
  }
}

static void outline_cylinder(const mote_pen *pen, const mote_emitter *emitter) {
  outline_walls(pen, emitter, 1);
}

static void outline_cone(const mote_pen *pen, const mote_emitter *emitter) {
  outline_walls(pen, emitter, 0);
}

MOTE_SHAPE(cylinder, "A column that stands on the origin, or a pipe with `inner_radius`.",
           MOTE_KEYS(rows), .keys.finish = finish, .kernel = sample_cylinder,
           .outline = outline_cylinder);
MOTE_SHAPE(cone, "A cone that stands on the origin, with its tip up.", MOTE_KEYS(rows),
           .keys.finish = finish, .kernel = sample_cone, .outline = outline_cone);
