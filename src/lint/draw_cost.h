/* What drawing an effect asks of a GPU, apart from the pixels that it covers. */
#ifndef MOTE_LINT_DRAW_COST_H
#define MOTE_LINT_DRAW_COST_H

#include "effect/effect.h"

/* For each item of a material's batches. A strip has one for each vertex. */
double mote_triangles_each(const mote_material *material);
/* As libmote_gl draws it. */
size_t mote_batch_draw_calls(const mote_batch *batch);

typedef struct mote_texture_cost {
  double size;   /* the longest side of an image, in pixels */
  double memory; /* MiB */
  double reads;  /* for a pixel of the dearest material */
} mote_texture_cost;

/* Of one emitter, or of MOTE_ALL_EMITTERS. What is shared counts once. */
mote_texture_cost mote_texture_cost_of(mote_arena *arena, const mote_effect *effect, int emitter);

#endif
