#include "viewer/model/thinning.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

/* In steps of one plain particle, of which a core does some 400 million a second. */
#define STEP_WORK 1e7
#define SEEK_WORK 4e8
#define MOST_PARTICLES 4e6
#define FEW_PARTICLES 2000 /* any effect may have these */

/* In pixels covered. Software OpenGL blends about 100 million a second. */
#define FIRST_ALLOWANCE 2e7
#define TRIANGLE_PIXELS 50.0
#define LONGEST_PICTURE 0.4 /* seconds */

enum { MOST_HALVINGS = 16, SAMPLES = 64 };

static double patience_factor(int patience) { return ldexp(1, 2 * patience); }

float mote_thinning_share(mote_thinning thinning) { return ldexpf(1, -thinning.halvings); }

/* Fewer births spoil a look less than a full pool does, so the limit falls later than they do. It
 * is for what quality does not thin, such as events that multiply. */
uint32_t mote_thinning_limit(mote_thinning thinning) {
  int halvings = thinning.halvings <= 2 ? thinning.halvings : (int)fmax(thinning.halvings - 2, 2);
  double limit = ldexp(MOST_PARTICLES * patience_factor(thinning.patience), -halvings);
  return (uint32_t)fmin(fmax(limit, FEW_PARTICLES), MOTE_MAX_LIVE_PARTICLES);
}

static double live_in(mote_stage *stage, int emitter) {
  return (double)mote_instance_stats(mote_stage_world(stage), mote_stage_instance(stage), emitter)
      ->live;
}

static double step_work(mote_stage *stage, const mote_workload *workloads) {
  double work = 0;
  for (int i = 0; i < mote_stage_effect(stage)->emitter_count; i++) {
    work += live_in(stage, i) * workloads[i].each_particle;
  }
  return work;
}

/* By what factor a step is too much. The limit must not hold back an effect that is said to be
 * whole. */
static double step_excess(mote_thinning thinning, double live, double work) {
  uint32_t limit = mote_thinning_limit(thinning);
  bool capped = !thinning.halvings && live >= 0.9 * limit && limit < MOTE_MAX_LIVE_PARTICLES;
  return fmax(work / (STEP_WORK * patience_factor(thinning.patience)), capped ? 2 : 0);
}

bool mote_thinning_is_due(mote_thinning thinning, mote_stage *stage) {
  double live = live_in(stage, MOTE_ALL_EMITTERS);
  if (live <= FEW_PARTICLES || thinning.halvings >= MOST_HALVINGS) {
    return false;
  }
  mote_arena arena = {0};
  const mote_workload *workloads = mote_workload_measure(&arena, mote_stage_effect(stage));
  bool due = workloads && step_excess(thinning, live, step_work(stage, workloads)) > 1;
  mote_arena_destroy(&arena);
  return due;
}

int mote_work_meter_step(mote_work_meter *meter, double steps_left) {
  double live = live_in(meter->stage, MOTE_ALL_EMITTERS);
  if (live <= FEW_PARTICLES) {
    return 0;
  }
  double work = step_work(meter->stage, meter->workloads);
  double allowed = SEEK_WORK * patience_factor(meter->thinning.patience);
  double excess = step_excess(meter->thinning, live, work);
  meter->done += work;
  /* A burst soon passes, so the steps to come are judged only once some work has been done. */
  if (meter->done > allowed / 8) {
    excess = fmax(excess, (meter->done + work * steps_left) / allowed);
  }
  int room = MOST_HALVINGS - meter->thinning.halvings;
  return excess > 1 ? (int)fmin(ceil(log2(excess)) + 1, room) : 0;
}

static const void *item_at(const mote_batch *batch, size_t index) {
  return (const char *)batch->items + index * batch->item_stride;
}

/* The share of the picture that `area` square metres at `point` would cover, facing the camera. */
static double cover(const mote_camera *camera, mote_vec3 point, float area) {
  const float *view = camera->view, *projection = camera->projection;
  float depth = view[2] * point.x + view[6] * point.y + view[10] * point.z + view[14];
  double w = projection[11] * depth + projection[15];
  return w > 0 ? fmin(fabsf(area * projection[0] * projection[5]) / (4 * w * w), 1) : 0;
}

static double item_pixels(const mote_fill_budget *budget, const mote_camera *camera,
                          const mote_batch *batch, size_t index) {
  if (batch->kind == MOTE_BATCH_STRIP) {
    const mote_strip_vertex *a = item_at(batch, index), *b = item_at(batch, index - (index > 0)),
                            *c = item_at(batch, index < 2 ? index : index - 2);
    mote_vec3 normal =
        mote_v3_cross(mote_v3_sub(b->position, a->position), mote_v3_sub(c->position, a->position));
    return TRIANGLE_PIXELS +
           budget->picture_pixels * cover(camera, a->position, mote_v3_length(normal) / 2);
  }
  const mote_sprite *sprite = item_at(batch, index);
  const mote_mesh *mesh = batch->material->mesh;
  return TRIANGLE_PIXELS * (mesh ? (double)mesh->index_count / 3 : 2) +
         budget->picture_pixels * cover(camera, sprite->position, sprite->width * sprite->height);
}

static double batch_pixels(const mote_fill_budget *budget, const mote_camera *camera,
                           const mote_batch *batch) {
  size_t samples = batch->count < SAMPLES ? batch->count : SAMPLES;
  double sum = 0;
  for (size_t i = 0; i < samples; i++) {
    sum += item_pixels(budget, camera, batch, i * batch->count / samples);
  }
  return samples ? sum * (double)batch->count / (double)samples : 0;
}

/* The arrays are the world's, and are built afresh for each picture. */
static void keep_evenly(const void *array, size_t stride, size_t count, size_t kept) {
  for (size_t i = 0; array && i < kept; i++) {
    memmove((char *)array + i * stride, (const char *)array + i * count / kept * stride, stride);
  }
}

/* `owed` carries the fractions on, so that many small batches are thinned too. */
static void thin(mote_batch *batch, double share, double *owed) {
  *owed += (double)batch->count * share;
  size_t kept = (size_t)fmin(ceil(*owed), (double)batch->count);
  *owed -= (double)kept;
  if (batch->kind != MOTE_BATCH_STRIP) { /* which can only be cut short */
    keep_evenly(batch->items, batch->item_stride, batch->count, kept);
    keep_evenly(batch->extras, batch->extra_stride, batch->count, kept);
    keep_evenly(batch->values, batch->value_stride, batch->count, kept);
  }
  batch->count = kept;
}

void mote_fill_budget_apply(void *user, const mote_camera *camera, mote_batch *batches,
                            size_t count) {
  mote_fill_budget *budget = user;
  double pixels = 0, owed = 0;
  for (size_t i = 0; i < count; i++) {
    pixels += batch_pixels(budget, camera, &batches[i]);
  }
  budget->allowance = fmax(budget->allowance, FIRST_ALLOWANCE);
  budget->share = fmin(budget->allowance * patience_factor(budget->patience) / pixels, 1);
  for (size_t i = 0; budget->share < 1 && i < count; i++) {
    thin(&batches[i], budget->share, &owed);
  }
}

bool mote_fill_budget_learn(mote_fill_budget *budget, double seconds) {
  /* Much of a picture's time is not its particles', so the allowance only grows by doubling. */
  bool quick = seconds < LONGEST_PICTURE / 2;
  budget->allowance *= quick ? 2 : 1;
  return quick;
}
