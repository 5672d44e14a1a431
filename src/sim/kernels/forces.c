/* Sums what accelerates particles, and applies what carries them. */
#include "sim/kernels/force.h"

void sum_forces(const mote_pass *pass, const mote_block *block, mote_scratch *scratch) {
  wv gravity = wv_set(pass->state->settings.gravity);
  int count = block->count;
  EACH_VECTOR(i, count) {
    wv_store(scratch->acceleration, i, gravity);
    wf_store(scratch->gust + i, wf_set(0));
  }
  apply_forces(MOTE_ACCELERATE,
               (mote_acting){.pass = pass, .block = block, .scratch = scratch, .count = count});
}

void drift_particles(const mote_pass *pass, const mote_block *block, triple position,
                     mote_column_term seconds, mote_column_term pace, mote_scratch *scratch) {
  int count = block->count;
  if (!mote_value3_is(&pass->def->velocity_over_life, 0)) {
    vector_term velocity = value3_term(&pass->def->velocity_over_life, &pass->node->uniforms, count,
                                       scratch->temporary, scratch);
    mote_frame room;
    const mote_frame *frame = mote_block_frame(pass, block, &room);
    EACH_VECTOR(i, count) {
      wv added = wv_frame_vector(frame, vector_term_load(&velocity, i));
      wf time = wf_mul(term_load(seconds, i), term_load(pace, i));
      triple_store(position, i, wv_along(triple_load(position, i), added, time));
    }
  }
  apply_forces(MOTE_CARRY, (mote_acting){.pass = pass,
                                         .block = block,
                                         .scratch = scratch,
                                         .count = count,
                                         .position = position,
                                         .seconds = seconds,
                                         .pace = pace});
}
