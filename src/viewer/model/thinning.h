/* Keeps a ruinous effect from holding up the viewer. Too much simulation is met with fewer births,
 * and too much drawing by leaving particles out of the picture. Work is counted and not timed, so a
 * file is thinned alike on every machine; only the allowance for drawing follows the machine. */
#ifndef MOTE_VIEWER_MODEL_THINNING_H
#define MOTE_VIEWER_MODEL_THINNING_H

#include "lint/workload.h"
#include "stage/stage.h"

typedef struct mote_thinning {
  int halvings; /* of the births, and of the limit on particles */
  int patience; /* how often the user has asked for more; each time allows four times the work */
} mote_thinning;

float mote_thinning_share(mote_thinning thinning);
uint32_t mote_thinning_limit(mote_thinning thinning);
/* Whether one step of the stage, as it is now, is too much for the window's thread. */
bool mote_thinning_is_due(mote_thinning thinning, mote_stage *stage);

/* Adds up the work of a seek or a prewarm. */
typedef struct mote_work_meter {
  mote_stage *stage;
  mote_thinning thinning;
  const mote_workload *workloads;
  double done;
} mote_work_meter;

/* Call before each step. Returns 0 to go on, or how many more halvings to start again with. */
int mote_work_meter_step(mote_work_meter *meter, double steps_left);

/* How much may be drawn, in pixels covered, and how much of the last picture that came to. */
typedef struct mote_fill_budget {
  double allowance;      /* 0 until it is first needed */
  double picture_pixels; /* width times height */
  int patience;
  double share; /* of the particles, that the last batches kept */
} mote_fill_budget;

/* The `built` hook of a mote_overseer, whose `user` is the budget. */
void mote_fill_budget_apply(void *user, const mote_camera *camera, mote_batch *batches,
                            size_t count);
/* Learns from the seconds that a thinned picture took. True if it is worth drawing again. */
bool mote_fill_budget_learn(mote_fill_budget *budget, double seconds);

#endif
