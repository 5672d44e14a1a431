#include "sim/shapes/shape.h"

static inline mote_shape_sample at_origin(const mote_shape_birth *birth, const mote_shape_pick *p) {
  (void)birth;
  (void)p;
  return (mote_shape_sample){0};
}

static void sample(const mote_pass *pass, mote_birth_queue *queue) {
  sample_each(pass, queue, at_origin);
}

static void outline(const mote_pen *pen, const mote_emitter *emitter) {
  (void)emitter;
  mote_pen_mark(pen, mote_v3(0, 0, 0));
}

MOTE_SHAPE(point, "The emitter's origin.", .kernel = sample, .outline = outline);
