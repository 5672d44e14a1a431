#include "sim/shapes/shape.h"

typedef struct box {
  mote_value3 size;
} box;

static const mote_field rows[] = {
    {MOTE_SHAPE_ROW(box, size, VECTOR), MOTE_AT_BIRTH, MOTE_LENGTH, .initial = {1, 1, 1},
     .flags = MOTE_FIELD_LONE, .example = "[2, 0, 2]", .help = "The box's full extents."},
};

static inline mote_shape_sample in_box(const mote_shape_birth *birth, const mote_shape_pick *p) {
  const box *own = birth->own;
  bool flat = birth->flat;
  float size[3] = {shape_value(birth, &own->size.part[0]), shape_value(birth, &own->size.part[1]),
                   flat ? 0 : shape_value(birth, &own->size.part[2])};
  float at[3] = {p->u, p->v, p->w};
  if (birth->surface) {
    /* A flat box's skin is its outline. */
    float depth = flat ? 1 : size[2];
    float areas[3] = {size[1] * depth, size[0] * depth, flat ? 0 : size[0] * size[1]};
    float choice = p->u * (areas[0] + areas[1] + areas[2]);
    int face = 0;
    for (; face < 2 && choice >= areas[face]; face++) {
      choice -= areas[face];
    }
    at[face] = choice * 2 < areas[face] ? 0.0f : 1.0f;
    at[(face + 1) % 3] = p->v;
    at[(face + 2) % 3] = p->w;
  }
  return (mote_shape_sample){
      .point = {(at[0] - 0.5f) * size[0], (at[1] - 0.5f) * size[1], (at[2] - 0.5f) * size[2]}};
}

static void sample(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, in_box);
}

static void outline(const mote_pen *pen, const mote_emitter *emitter) {
  const box *own = (const void *)emitter->shape.own;
  mote_pen_box(pen, mote_v3(0, 0, 0), mote_pen_vector(pen, &own->size), &own->size);
}

MOTE_SHAPE(box, "A box centred on the origin.", MOTE_KEYS(rows), .kernel = sample,
           .outline = outline);
