/* A grid of vectors, and the reader of the .fga files that hold them. */
#ifndef MOTE_EFFECT_VECTOR_FIELD_H
#define MOTE_EFFECT_VECTOR_FIELD_H

#include "base/report.h"

enum { MOTE_FIELD_MOST_A_SIDE = 4096, MOTE_FIELD_MOST_CELLS = 128 * 128 * 128 };

/* A box cut into equal cells, with a vector at the middle of each. All is as the file wrote it. */
typedef struct mote_vector_field {
  int cells[3];
  float low[3], high[3];
  const float *vectors; /* three numbers a cell, X changing fastest, and one spare at the end */
} mote_vector_field;

/* The field lives in the arena. NULL after reporting the first fault, or when memory runs out. */
const mote_vector_field *mote_vector_field_read(mote_arena *arena, const mote_source *source,
                                                mote_report *report);

#endif
