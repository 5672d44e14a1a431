/* What a shape's descriptor is written with. Shapes pick birth places one at a time, uniformly by
 * length, area or volume, and are built only once, not for each vector width. */
#ifndef MOTE_SIM_SHAPES_SHAPE_H
#define MOTE_SIM_SHAPES_SHAPE_H

#include "base/wide_math.h"
#include "sim/descriptors.h"

#define MOTE_SHAPE(name, ...) MOTE_DESCRIBE(shape, name, __VA_ARGS__)
#define MOTE_SHAPE_ROW(owner, member, kind) MOTE_ROW_IN(mote_shape, owner, member, kind)
#define MOTE_COLORS_ROW                                                                            \
  MOTE_ROW("colors", BOOL, mote_shape, colors),                                                    \
      .types = MOTE_OWN_ROW, .help = "Tints each particle with the colour at its birth place."

/* Part of the format: changing it would reshuffle saved effects. */
#define SALT_SHAPE 0x9b05688cu

/* One birth that wants a place, with the numbers in 0..1 that pick it. They are random, except in
 * an even burst: there `u` counts through the burst, and `v` and `w` are sequences that stay apart.
 */
typedef struct mote_shape_pick {
  float u, v, w;
  float round;  /* as u, for a closed curve, whose end is its start */
  float across; /* as u, for an open curve, whose ends are both taken */
  uint32_t seed;
} mote_shape_pick;

/* What else a shape may go by. */
typedef struct mote_shape_birth {
  const mote_pass *pass;
  const mote_birth_queue *queue;
  const void *own;
  int index; /* in the queue */
  bool surface, flat;
} mote_shape_birth;

/* In the emitter's frame. */
typedef struct mote_shape_sample {
  mote_vec3 point;
  mote_vec3 outward; /* zero leaves it to be away from the centre */
  mote_vec3 color;   /* sRGB in 0..1 */
  bool colored;
} mote_shape_sample;

/* What this birth drew for one of the shape's own values, whose row must be MOTE_AT_BIRTH. */
static inline float shape_value(const mote_shape_birth *birth, const mote_value *value) {
  return birth->queue->shape_values[mote_shape_value_index(birth->own, value)][birth->index];
}

static inline float sequence_at(uint32_t n, uint32_t step) {
  return (float)((n * step) >> 8) * 0x1p-24f;
}

static inline float shape_draw(uint32_t seed, uint32_t n) {
  return mote_random(seed, SALT_SHAPE + n * MOTE_HASH_GOLDEN);
}

WIDE_INLINE mote_shape_pick pick_for(const mote_shape *shape, const mote_birth_queue *queue,
                                     int i) {
  uint32_t seed = queue->seed[i];
  if (!shape->even) {
    float u = shape_draw(seed, 0);
    return (mote_shape_pick){u, shape_draw(seed, 1), shape_draw(seed, 2), u, u, seed};
  }
  const uint32_t plastic = 0xc13fa9a9u;
  const uint32_t plastic_squared = 0x91e10da5u;
  float count = queue->burst_count[i];
  float index = queue->burst_index[i];
  if (count < 2) {
    uint32_t n = queue->number[i];
    float u = sequence_at(n, MOTE_HASH_GOLDEN);
    return (mote_shape_pick){u,   sequence_at(n, plastic), sequence_at(n, plastic_squared), u, u,
                             seed};
  }
  uint32_t n = queue->ordinal[i];
  return (mote_shape_pick){(index + 0.5f) / count,  sequence_at(n, MOTE_HASH_GOLDEN),
                           sequence_at(n, plastic), index / count,
                           index / (count - 1),     seed};
}

/* Anticlockwise from +X: about +Y, or about +Z when flat. */
static inline mote_vec3 heading(float degrees, bool flat) {
  float sine;
  float cosine;
  wf_sincos_degrees(degrees, &sine, &cosine);
  return flat ? mote_v3(cosine, sine, 0) : mote_v3(cosine, 0, -sine);
}

static inline mote_vec3 on_sphere(float y, float degrees) {
  mote_vec3 direction = mote_v3_scale(heading(degrees, false), sqrtf(mote_maxf(1 - y * y, 0)));
  direction.y = y;
  return direction;
}

static inline mote_vec3 outward_of(const mote_shape_sample *found, const mote_shape_pick *p,
                                   bool flat) {
  mote_vec3 outward = mote_v3_unit(found->outward, mote_v3_unit(found->point, mote_v3(0, 0, 0)));
  if (mote_v3_dot(outward, outward) > 0) {
    return outward;
  }
  return flat ? heading(360 * p->round, true) : on_sphere(1 - 2 * p->u, 360 * p->v);
}

/* round.c: reports a hollow that is wider than the shape. */
void mote_check_hollow(mote_loader *loader, const mote_item *item, const mote_value *inner_radius,
                       const mote_value *radius);

/* round.c: the grips of a shape that goes round +Y, or round +Z when `flat`. `inner_radius` and
 * `arc` may be NULL. */
void mote_grip_round_shape(const mote_pen *pen, bool flat, const mote_value *radius,
                           const mote_value *inner_radius, const mote_value *arc);

typedef mote_shape_sample shape_sampler(const mote_shape_birth *birth, const mote_shape_pick *p);

/* The body of a shape's kernel. */
WIDE_INLINE void sample_each(const mote_pass *pass, mote_birth_queue *queue,
                             shape_sampler *sample) {
  const mote_emitter *def = pass->def;
  mote_shape_birth birth = {pass, queue, def->shape.own, 0, def->shape.surface, def->flat};
  for (int i = 0; i < queue->count; i++) {
    mote_shape_pick p = pick_for(&def->shape, queue, i);
    birth.index = i;
    mote_shape_sample found = sample(&birth, &p);
    if (def->flat) {
      found.point.z = found.outward.z = 0;
    }
    mote_lanes_put(queue->point, i, found.point);
    if (def->outward) {
      mote_lanes_put(queue->outward, i, outward_of(&found, &p, def->flat));
    }
    /* Alpha has already decided how many are born there. */
    if (def->shape.colors) {
      mote_lanes_put(queue->tint, i, found.colored ? found.color : mote_v3(1, 1, 1));
      queue->tint[3][i] = 1;
    }
  }
}

#endif
