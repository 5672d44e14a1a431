/* The paths that particles leave behind, kept in the world and outliving them. */
#ifndef MOTE_SIM_TRAIL_H
#define MOTE_SIM_TRAIL_H

#include "sim/pass.h"

typedef struct mote_trail_point {
  mote_vec3 position;
  float time; /* steps after the record's `began` */
} mote_trail_point;

typedef struct mote_trail_record {
  int64_t began; /* a step */
  uint32_t seed;
  uint32_t next_free; /* a record's number plus one */
  unsigned flips;
  int count, newest; /* in a ring of points; a free record has none */
  float width, color[4], intensity, additive, erosion; /* the particle's latest */
  mote_trail_point points[]; /* and after them, what mote_keep_inputs keeps */
} mote_trail_record;

mote_trail_record *mote_trail_at(const mote_trails *trails, size_t index);
static inline float *mote_trail_inputs(const mote_trails *trails, const mote_trail_record *record) {
  return (float *)(record->points + trails->point_capacity);
}
/* Point 0 is the newest. */
const mote_trail_point *mote_trail_point_at(const mote_trails *trails,
                                            const mote_trail_record *record, int index);
float mote_trail_steps(const mote_pass *pass); /* the trail's lifetime */

/* Starts a newborn's trail, `span` steps ago. Past a limit, a particle goes without. */
void mote_trail_begin(const mote_pass *pass, mote_block *block, int i, mote_vec3 position,
                      float span);
/* After a move. */
void mote_trail_extend(const mote_pass *pass, mote_block *block, int i,
                       const mote_appearance *look);
void mote_trails_expire(const mote_pass *pass);
/* Leaves each trail where it is; its particle starts another. */
void mote_trails_detach(const mote_emitter_plan *plan, mote_store *pool);
void mote_trails_clear(mote_recycler *recycler, mote_trails *trails);

#endif
