/* The sphere, hemisphere, disc and torus. On a flat emitter each of them is a disc in XY. */
#include "effect/load/loader.h"
#include "sim/shapes/shape.h"

typedef struct round_shape {
  mote_value radius, inner_radius, tube_radius, arc;
} round_shape;

#define RADIUS                                                                                     \
  MOTE_SHAPE_ROW(round_shape, radius, RANGE), MOTE_AT_BIRTH, MOTE_LENGTH,                          \
      .initial = {0.5},                                                                            \
      .help = "The outer radius; for a torus, the distance to the middle of the tube."
#define ARC                                                                                        \
  MOTE_SHAPE_ROW(round_shape, arc, RANGE), MOTE_AT_BIRTH,                                          \
      .initial = {360}, MOTE_LIMITS(0, 360), MOTE_SLIDER(0, 360), .unit = "degrees",               \
      .help = "How much of the full turn is used."

static const mote_field rows[] = {
    {RADIUS},
    {MOTE_SHAPE_ROW(round_shape, inner_radius, RANGE), MOTE_AT_BIRTH, MOTE_LENGTH,
     .help = "The radius of the hollow."},
    {ARC},
};

static const mote_field torus_rows[] = {
    {RADIUS},
    {MOTE_SHAPE_ROW(round_shape, tube_radius, RANGE), MOTE_AT_BIRTH, MOTE_LENGTH, .initial = {0.1},
     .help = "The radius of the tube."},
    {ARC},
};

void mote_check_hollow(mote_loader *loader, const mote_item *item, const mote_value *inner_radius,
                       const mote_value *radius) {
  const mote_item *inner = mote_item_get(item, "inner_radius");
  if (inner && !inner_radius->program && !radius->program &&
      inner_radius->constant > radius->constant) {
    mote_load_error(loader, inner, MOTE_CODE_CONFLICTING_KEYS,
                    "\"inner_radius\" is larger than \"radius\"");
    mote_load_help(loader, "\"radius\" is the outer one, and is 0.5 unless given");
  }
}

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  const round_shape *own = (void *)((mote_shape *)object)->own;
  mote_check_hollow(loader, item, &own->inner_radius, &own->radius);
}

WIDE_INLINE mote_shape_sample in_ring(const mote_shape_pick *p, float radius, float inner,
                                      float arc, bool surface, bool flat) {
  inner = mote_minf(inner, radius);
  bool rim = surface || inner == radius;
  mote_vec3 outward = heading(arc * (!rim ? p->v : arc < 360 ? p->across : p->round), flat);
  float distance = rim ? radius : sqrtf(mote_mixf(inner * inner, radius * radius, p->u));
  return (mote_shape_sample){.point = mote_v3_scale(outward, distance), .outward = outward};
}

static inline mote_shape_sample in_disc(const mote_shape_birth *birth, const mote_shape_pick *p) {
  const round_shape *own = birth->own;
  return in_ring(p, shape_value(birth, &own->radius), shape_value(birth, &own->inner_radius),
                 shape_value(birth, &own->arc), birth->surface, birth->flat);
}

WIDE_INLINE mote_shape_sample in_ball(const mote_shape_birth *birth, const mote_shape_pick *p,
                                      bool half) {
  const round_shape *own = birth->own;
  float radius = shape_value(birth, &own->radius);
  float inner = mote_minf(shape_value(birth, &own->inner_radius), radius);
  float arc = shape_value(birth, &own->arc);
  if (birth->flat) {
    return in_ring(p, radius, inner, half ? mote_minf(arc, 180) : arc, birth->surface, true);
  }
  mote_vec3 outward = on_sphere(1 - p->u * (half ? 1.0f : 2.0f), arc * p->v);
  if (!birth->surface) {
    radius = wf_cbrt(mote_mixf(inner * inner * inner, radius * radius * radius, p->w));
  }
  return (mote_shape_sample){.point = mote_v3_scale(outward, radius), .outward = outward};
}

static inline mote_shape_sample in_sphere(const mote_shape_birth *birth, const mote_shape_pick *p) {
  return in_ball(birth, p, false);
}

static inline mote_shape_sample in_hemisphere(const mote_shape_birth *birth,
                                              const mote_shape_pick *p) {
  return in_ball(birth, p, true);
}

static inline mote_shape_sample in_torus(const mote_shape_birth *birth, const mote_shape_pick *p) {
  const round_shape *own = birth->own;
  float radius = shape_value(birth, &own->radius);
  float tube = shape_value(birth, &own->tube_radius);
  float arc = shape_value(birth, &own->arc);
  if (birth->flat) {
    return in_ring(p, radius + tube, mote_maxf(radius - tube, 0), arc, birth->surface, true);
  }
  mote_vec3 section = {0};
  mote_vec3 normal = {0};
  /* The outer side has more room, so places on the inner side are sometimes drawn again. */
  for (uint32_t attempt = 0; attempt < 32; attempt++) {
    normal = heading(360 * (attempt ? shape_draw(p->seed, 3 * attempt + 1) : p->v), true);
    float depth = birth->surface ? 1 : sqrtf(attempt ? shape_draw(p->seed, 3 * attempt + 2) : p->w);
    section = mote_v3_scale(normal, tube * depth);
    if (shape_draw(p->seed, 3 * attempt + 3) * (radius + tube) <= radius + section.x) {
      break;
    }
  }
  mote_vec3 away = heading(arc * (arc < 360 ? p->across : p->round), false);
  mote_vec3 up = mote_v3(0, 1, 0);
  return (mote_shape_sample){
      .point = mote_v3_along(mote_v3_scale(away, radius + section.x), up, section.y),
      .outward = tube > 0 ? mote_v3_along(mote_v3_scale(away, normal.x), up, normal.y) : away};
}

static void sample_sphere(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_sphere);
}

static void sample_hemisphere(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_hemisphere);
}

static void sample_disc(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_disc);
}

static void sample_torus(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_torus);
}

void mote_grip_round_shape(const mote_pen *pen, bool flat, const mote_value *radius,
                           const mote_value *inner_radius, const mote_value *arc) {
  float degrees = arc ? mote_pen_number(pen, arc) : 360;
  mote_grip outer = {MOTE_GRIP_LENGTH, radius, .u = heading(0, flat), .v = heading(90, flat)};
  if (degrees <= 180) {
    outer = (mote_grip){MOTE_GRIP_LENGTH, radius, .u = heading(degrees / 2, flat)};
  }
  mote_grip inner = outer;
  outer.least = inner_radius ? mote_pen_number(pen, inner_radius) : 0;
  float length = mote_pen_measure(pen, outer);
  if (inner_radius && length > 0) {
    inner.value = inner_radius;
    inner.most = length;
    mote_pen_measure(pen, inner);
  }
  if (arc) {
    mote_pen_measure(pen,
                     (mote_grip){MOTE_GRIP_ANGLE, arc, .u = mote_v3_scale(heading(0, flat), length),
                                 .v = mote_v3_scale(heading(90, flat), length)});
  }
}

/* The circle round Y, and two upright ones of `upright` degrees: 0 for none, 180 for a dome. */
static void outline_radius(const mote_pen *pen, const mote_emitter *emitter, float radius,
                           float upright) {
  const round_shape *own = (const void *)emitter->shape.own;
  const mote_frame f = mote_frame_identity();
  float arc = mote_pen_number(pen, &own->arc);
  if (emitter->flat) {
    mote_pen_arc(pen, f.origin, f.axis[0], f.axis[1], radius,
                 upright == 180 ? mote_minf(arc, 180) : arc);
    return;
  }
  mote_pen_arc(pen, f.origin, f.axis[0], mote_v3(0, 0, -1), radius, arc);
  if (upright > 0) {
    mote_pen_arc(pen, f.origin, f.axis[0], f.axis[1], radius, upright);
    mote_pen_arc(pen, f.origin, f.axis[2], f.axis[1], radius, upright);
  }
}

static void outline_radii(const mote_pen *pen, const mote_emitter *emitter, float upright) {
  const round_shape *own = (const void *)emitter->shape.own;
  mote_grip_round_shape(pen, emitter->flat, &own->radius, &own->inner_radius, &own->arc);
  outline_radius(pen, emitter, mote_pen_number(pen, &own->radius), upright);
  outline_radius(pen, emitter, mote_pen_number(pen, &own->inner_radius), upright);
}

static void outline_sphere(const mote_pen *pen, const mote_emitter *emitter) {
  outline_radii(pen, emitter, 360);
}

static void outline_hemisphere(const mote_pen *pen, const mote_emitter *emitter) {
  outline_radii(pen, emitter, 180);
}

static void outline_disc(const mote_pen *pen, const mote_emitter *emitter) {
  outline_radii(pen, emitter, 0);
}

static void outline_torus(const mote_pen *pen, const mote_emitter *emitter) {
  const round_shape *own = (const void *)emitter->shape.own;
  float radius = mote_pen_number(pen, &own->radius);
  mote_vec3 middle = mote_v3(radius, 0, 0);
  mote_vec3 up = emitter->flat ? mote_v3(1, 0, 0) : mote_v3(0, 1, 0);
  mote_grip_round_shape(pen, emitter->flat, &own->radius, NULL, &own->arc);
  float tube = mote_pen_measure(
      pen, (mote_grip){MOTE_GRIP_LENGTH, &own->tube_radius, .from = middle, .u = up});
  if (!emitter->flat) {
    mote_pen_arc(pen, middle, mote_v3(1, 0, 0), up, tube, 360);
  }
  outline_radius(pen, emitter, radius + tube, 0);
  outline_radius(pen, emitter, radius - tube, 0);
}

MOTE_SHAPE(sphere, "A ball, or a shell with `inner_radius`.", MOTE_KEYS(rows),
           .keys.finish = finish, .kernel = sample_sphere, .outline = outline_sphere);
MOTE_SHAPE(hemisphere, "The upper half of a sphere.", MOTE_KEYS(rows), .keys.finish = finish,
           .kernel = sample_hemisphere, .outline = outline_hemisphere);
MOTE_SHAPE(disc, "A disc in XZ, or a ring with `inner_radius`.", MOTE_KEYS(rows),
           .keys.finish = finish, .kernel = sample_disc, .outline = outline_disc);
MOTE_SHAPE(torus, "A tube round the Y axis.", MOTE_KEYS(torus_rows), .kernel = sample_torus,
           .outline = outline_torus);
