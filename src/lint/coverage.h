/* Estimates overdraw from the area of the batches at a few instants. */
#ifndef MOTE_LINT_COVERAGE_H
#define MOTE_LINT_COVERAGE_H

#include "base/vector.h"
#include "lint/trial.h"

/* Adds up how much of the picture each emitter covers. With a camera in the file, that is a share
 * of the picture at once. Without one it is square metres until the end, when the effect's spread
 * gives the size of a picture that would frame it. */
typedef struct mote_coverage_meter {
  mote_trial_result *trial;
  int emitter_count;
  /* A camera that the file places. */
  bool placed, orthographic;
  mote_frame eye; /* its axes are right, up and back */
  float span;     /* the picture's height: in metres, or at a distance of 1 */
  /* Without one: where the effect shows, to frame it afterwards. */
  double weight, sum[3], sum_of_squares[3];
  bool flat;
  double *areas;           /* of each emitter at one instant */
  double *strip_triangles; /* of each emitter, when its batches were last built */
} mote_coverage_meter;

bool mote_coverage_begin(mote_coverage_meter *coverage, mote_arena *arena,
                         const mote_effect *effect, mote_trial_result *trial);
/* Moves the camera to where it is now. Call it before the first update too. */
void mote_coverage_aim(mote_coverage_meter *coverage, const mote_effect *effect, mote_world *world,
                       mote_instance instance);
/* Builds this instant's batches, and notes their draw calls and strips. Returns the items. */
size_t mote_coverage_count(mote_coverage_meter *coverage, mote_world *world);
/* That, and their area, which also helps to frame the effect if `typical`. */
size_t mote_coverage_sample(mote_coverage_meter *coverage, mote_world *world, bool typical);
/* Fills in the trial's overdraw. */
void mote_coverage_end(mote_coverage_meter *coverage);

#endif
