#include "viewer/model/portrait.h"

#include "os/heap.h"
#include "sim/inspect.h"
#include "stage/fullest.h"

/* Seconds. An endless effect that takes longer to settle is shown on its way there. */
#define LONGEST_WAIT 40.0
#define EARLY_TIME 8.0
#define MOMENT 0.1
#define MOST_LAYERS 200.0 /* of particles over the whole picture */

enum { THINNING_TRIES = 6 };

static void choose_view_and_time(mote_stage *stage, double *time) {
  mote_timing timing = mote_instance_timing(mote_stage_world(stage), mote_stage_instance(stage));
  *time = EARLY_TIME;
  if (isfinite(timing.end) || timing.settle <= LONGEST_WAIT) {
    mote_stage_frame(stage, 1, 0,
                     timing.end > LONGEST_WAIT && isfinite(timing.end) ? EARLY_TIME : -1);
    *time = mote_stage_fullest(stage, 1).time;
  }
  mote_stage_frame(stage, 1, *time, *time + MOMENT);
}

typedef struct coverage {
  mote_view view;
  double layers;
} coverage;

static void add_coverage(void *user, const mote_particle *particle) {
  coverage *sum = user;
  mote_view from_here = sum->view;
  from_here.target = particle->position;
  double span = mote_view_span(&from_here);
  sum->layers += fmin(fabs((double)particle->width * particle->height) / (span * span), 1);
}

/* How many times too much there is to draw. A software driver draws for one context at a time, so
 * a slow thumbnail would hold up the window. */
static double excess(const mote_stage *stage) {
  mote_world *world = mote_stage_world(stage);
  coverage sum = {mote_stage_view(stage), 0};
  mote_instance_visit(world, mote_stage_instance(stage), add_coverage, &sum);
  uint64_t live = mote_instance_stats(world, mote_stage_instance(stage), MOTE_ALL_EMITTERS)->live;
  return fmax(sum.layers / MOST_LAYERS, live >= MOTE_PORTRAIT_PARTICLES * 9 / 10 ? 4 : 0);
}

static void start(mote_stage *stage, mote_effect *effect) {
  mote_stage_set_effect(stage, NULL);
  if (!mote_stage_set_effect(stage, effect)) {
    mote_heap_exhausted();
  }
}

static bool allows_step(void *stop, const mote_world *world, double steps_left) {
  (void)world;
  (void)steps_left;
  return !*(atomic_bool *)stop;
}

mote_stage *mote_portrait_pose(mote_effect *effect, atomic_bool *stop) {
  mote_stage *stage = mote_stage_create(NULL);
  if (!stage) {
    mote_heap_exhausted();
  }
  mote_world_set_particle_limit(mote_stage_world(stage), MOTE_PORTRAIT_PARTICLES);
  mote_overseer overseer = {stop, .allows_step = allows_step};
  mote_world_oversee(mote_stage_world(stage), &overseer);
  start(stage, effect);
  double time, quality = 1;
  choose_view_and_time(stage, &time);
  for (int i = 0; i < THINNING_TRIES && !*stop; i++) {
    start(stage, effect);
    mote_instance_set_quality(mote_stage_world(stage), mote_stage_instance(stage), (float)quality);
    mote_stage_seek(stage, time);
    double over = *stop ? 0 : excess(stage);
    if (over <= 1) {
      break;
    }
    quality /= 1.5 * over;
  }
  mote_world_oversee(mote_stage_world(stage), NULL);
  if (*stop) {
    mote_stage_destroy(stage);
    return NULL;
  }
  return stage;
}
