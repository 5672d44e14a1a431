#include "sim/kernels/force.h"

typedef struct custom {
  mote_value3 acceleration;
} custom;

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(custom, acceleration, VECTOR_CURVE), MOTE_ACCELERATION,
     .example = "[\"-4 * x\", 0, \"-4 * z\"]", .help = "The acceleration along each axis."},
};

static void accelerate(mote_acting a) {
  const custom *own = a.own;
  vector_term acceleration =
      value3_term(&own->acceleration, a.force->uniforms, a.count, a.scratch->temporary, a.scratch);
  EACH_VECTOR(i, a.count) {
    add_acceleration(&a, i, wv_frame_vector(&a.force->frame, vector_term_load(&acceleration, i)));
  }
}

MOTE_FORCE(custom, "Accelerates particles by expressions.", MOTE_KEYS(rows),
           .kernel[MOTE_ACCELERATE] = accelerate, .cost = 1);
