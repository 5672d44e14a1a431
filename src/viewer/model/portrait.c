#include "viewer/model/portrait.h"

#include "os/heap.h"
#include "os/platform.h"
#include "sim/inspect.h"
#include "stage/framing.h"
#include "stage/fullest.h"

/* Seconds. An endless effect that takes longer to settle is shown on its way there. */
#define LONGEST_WAIT 40.0
#define EARLY_TIME 8.0
#define MOMENT 0.1
#define MOST_LAYERS 200.0 /* of particles over the whole picture */
#define ALLOWANCE                                                                                  \
  1.5 /* seconds of the thread's own time, for a proper pose and again for a rough one */

enum { THINNING_TRIES = 4, FEW_PARTICLES = 200, SWEEP_STEPS = 60 };

/* One effect being posed. Its overseer calls the work off once the allowance is spent. */
typedef struct sitting {
  mote_effect *effect;
  atomic_bool *stop;
  double deadline;
  mote_overseer overseer;
  mote_stage *stage;
} sitting;

static bool is_called_off(const sitting *s) {
  return *s->stop || mote_clock_thread_seconds() > s->deadline;
}

static bool allows_step(void *user, const mote_world *world, double steps_left) {
  (void)world;
  (void)steps_left;
  return !is_called_off(user);
}

static uint64_t live_on(const mote_stage *stage) {
  return mote_instance_stats(mote_stage_world(stage), mote_stage_instance(stage), MOTE_ALL_EMITTERS)
      ->live;
}

/* A new stage, with the view of the one before. */
static void start(sitting *s, uint32_t limit, double quality) {
  mote_stage *stage = mote_stage_create(NULL);
  if (!stage || !mote_stage_set_effect(stage, s->effect)) {
    mote_heap_exhausted();
  }
  mote_world_oversee(mote_stage_world(stage), &s->overseer);
  mote_world_set_particle_limit(mote_stage_world(stage), limit);
  mote_instance_set_quality(mote_stage_world(stage), mote_stage_instance(stage), (float)quality);
  if (s->stage) {
    mote_framing framing = mote_stage_framing(s->stage);
    mote_stage_set_framing(stage, &framing);
    mote_stage_destroy(s->stage);
  }
  s->stage = stage;
}

/* Frames it, and returns the time to show. */
static double choose_instant(const sitting *s) {
  mote_stage *stage = s->stage;
  mote_timing timing = mote_instance_timing(mote_stage_world(stage), mote_stage_instance(stage));
  bool ends = isfinite(timing.end);
  double time = EARLY_TIME;
  if (ends || timing.settle <= LONGEST_WAIT) {
    mote_stage_frame(stage, 1, 0, ends && timing.end > LONGEST_WAIT ? EARLY_TIME : -1);
    time = is_called_off(s) ? time : mote_stage_fullest(stage, 1).time;
  }
  mote_stage_frame(stage, 1, time, time + MOMENT);
  return time;
}

typedef struct crowd {
  mote_view view;
  double layers;
  mote_vec3 low, high;
} crowd;

static void add_to_crowd(void *user, const mote_particle *particle) {
  crowd *sum = user;
  mote_view from_here = sum->view;
  from_here.target = particle->position;
  double span = mote_view_span(&from_here);
  sum->layers += fmin(fabs((double)particle->width * particle->height) / (span * span), 1);
  float half = fabsf(particle->width) / 2;
  sum->low = mote_v3_min(sum->low, mote_v3_sub(particle->position, mote_v3(half, half, half)));
  sum->high = mote_v3_max(sum->high, mote_v3_add(particle->position, mote_v3(half, half, half)));
}

static crowd measure(const mote_stage *stage) {
  crowd sum = {mote_stage_view(stage), 0, mote_v3(INFINITY, INFINITY, INFINITY),
               mote_v3(-INFINITY, -INFINITY, -INFINITY)};
  mote_instance_visit(mote_stage_world(stage), mote_stage_instance(stage), add_to_crowd, &sum);
  return sum;
}

/* A software driver draws for one context at a time, so a slow thumbnail would hold up the window.
 * False if thinning left nothing, or was too much work. */
static bool pose_properly(sitting *s) {
  s->deadline = mote_clock_thread_seconds() + ALLOWANCE;
  start(s, MOTE_PORTRAIT_PARTICLES, 1);
  double time = choose_instant(s), quality = 1;
  for (int i = 0; i < THINNING_TRIES && !is_called_off(s); i++) {
    start(s, MOTE_PORTRAIT_PARTICLES, quality);
    mote_stage_seek(s->stage, time);
    uint64_t live = is_called_off(s) ? 0 : live_on(s->stage);
    double excess = !live ? 0
                    : live >= MOTE_PORTRAIT_PARTICLES * 9 / 10
                        ? 8
                        : measure(s->stage).layers / MOST_LAYERS;
    if (excess <= 1) {
      return live > 0;
    }
    quality /= 1.5 * excess;
  }
  return false;
}

static bool releases_by_distance(const mote_effect *effect) {
  for (int i = 0; i < effect->emitter_count; i++) {
    if (!mote_value_is(&effect->emitters[i].release_per_meter, 0)) {
      return true;
    }
  }
  return false;
}

/* A few particles after a second, seen from far enough to hold them all. An effect that needs to
 * move is swept along a wave. False if even that was too much work. */
static bool pose_roughly(sitting *s) {
  s->deadline = mote_clock_thread_seconds() + ALLOWANCE;
  start(s, FEW_PARTICLES, 1);
  mote_stage *stage = s->stage;
  mote_stage_seek(stage, 0);
  for (int i = 1; i <= SWEEP_STEPS && !is_called_off(s); i++) {
    float along = (float)i / SWEEP_STEPS;
    if (releases_by_distance(s->effect)) {
      mote_instance_move(mote_stage_world(stage), mote_stage_instance(stage),
                         mote_transform_at(3 * along, 0.6f * sinf(6 * along), 0));
    }
    mote_stage_update(stage, 1.0 / SWEEP_STEPS);
  }
  if (is_called_off(s)) {
    return false;
  }
  crowd all = measure(stage);
  float across = mote_v3_length(mote_v3_sub(all.high, all.low));
  if (across > 0 && isfinite(across) && !s->effect->stage->camera) {
    mote_view view = mote_framing_default();
    view.target = mote_v3_mix(all.low, all.high, 0.5f);
    view.position = mote_v3_add(view.target, mote_v3(0, 0.25f * across, 1.4f * across));
    mote_stage_set_view(stage, &view);
  }
  return true;
}

mote_stage *mote_portrait_pose(mote_effect *effect, atomic_bool *stop) {
  sitting s = {effect, stop, .overseer = {&s, .allows_step = allows_step}};
  if (!pose_properly(&s) && (*stop || !pose_roughly(&s))) {
    mote_stage_destroy(s.stage);
    return NULL;
  }
  mote_world_oversee(mote_stage_world(s.stage), NULL);
  return s.stage;
}
