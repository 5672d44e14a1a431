/* Times an effect, as a whole and emitter by emitter. */
#ifndef MOTE_CLI_BENCH_MEASURE_H
#define MOTE_CLI_BENCH_MEASURE_H

#include "project/survey.h"

enum { MOTE_BENCH_FPS = 60 };

/* Times are seconds a frame. What was not measured is NaN. */
typedef struct mote_bench_row {
  double mean_live;
  uint64_t peak, skipped;
  size_t state_bytes;
  double update, build, draw;
  double overdraw;
} mote_bench_row;

typedef struct mote_bench {
  mote_effect *effect;
  const mote_play *play;
  mote_survey stretch; /* the time that is measured */
  int threads, width, height;

  mote_bench_row *rows; /* each emitter's, and then the total */
  int row_count;
  double worst_frame; /* update and build */
  size_t most_batches;
  mote_simd simd;
  char *renderer; /* NULL if nothing was drawn */
} mote_bench;

void mote_bench_simulate(mote_bench *bench);
/* Returns NULL, or why it could not draw. */
const char *mote_bench_draw(mote_bench *bench);

#endif
