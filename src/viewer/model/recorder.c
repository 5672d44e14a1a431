#include "viewer/model/recorder.h"

#include "base/hash.h"
#include "os/background.h"
#include "os/platform.h"
#include "sim/inspect.h"

#include <stdlib.h>

#define MOST_WORK 2.0    /* seconds of the processor for one run */
#define SHORT_WORK 0.1   /* a run gets this long whatever comes, or a drag would never show */
#define SHORTEST_RUN 4.0 /* seconds of the effect */

enum { MOST_STRETCHES = 4096, MOST_LIVE = 2 << 20 };

typedef struct run_request {
  mote_effect *effect; /* holds a reference */
  mote_stage_settings settings;
  double until;
} run_request;

struct mote_recorder {
  mote_background background;
  void (*wake)(void);

  /* Shared, under the lock. */
  run_request request;
  atomic_bool has_request;
  mote_record *finished;

  /* The window's own. */
  uint64_t asked; /* a hash of the settings of the last request */
  mote_record *latest;
};

static void destroy_record(mote_record *record) {
  if (!record) {
    return;
  }
  for (int node = 0; node < record->effect->node_count; node++) {
    free(record->nodes[node].births.items);
    free(record->nodes[node].starts.items);
  }
  mote_effect_release(record->effect);
  free(record->nodes);
  free(record);
}

/* It joins the last stretch if that ended within `gap`. */
static void note(mote_stretches *list, double time, double gap) {
  if (list->count && time - list->items[list->count - 1].to < gap) {
    list->items[list->count - 1].to = time;
  } else if (list->count < MOST_STRETCHES) {
    list->items = mote_heap_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = (mote_stretch){time, time};
  }
}

/* `totals` has each node's births and copies so far. */
static void note_step(mote_record *record, mote_stage *stage, uint64_t (*totals)[2]) {
  const mote_effect *effect = record->effect;
  mote_world *world = mote_stage_world(stage);
  mote_instance instance = mote_stage_instance(stage);
  for (int node = 0; node < effect->node_count; node++) {
    const mote_node *own = &effect->nodes[node];
    const mote_stats *stats =
        own->emitter < 0 ? NULL : mote_instance_stats(world, instance, own->emitter);
    uint64_t born = stats ? stats->born : 0;
    if (stats && stats->live) {
      record->nodes[node].last_alive = record->until;
    }
    uint64_t played = mote_is_played(effect, node)
                          ? mote_instance_copy_counts(world, instance, own->target).played
                          : 0;
    if (born > totals[node][0]) {
      note(&record->nodes[node].births, record->until, 1.5 / effect->step_rate);
    }
    if (played > totals[node][1]) {
      note(&record->nodes[node].starts, record->until, 0);
    }
    totals[node][0] = born;
    totals[node][1] = played;
  }
}

typedef struct run_limit {
  const mote_recorder *recorder;
  mote_stage *stage;
  double began;
  bool reached;
} run_limit;

static bool allows_step(void *user, const mote_world *world, double steps_left) {
  (void)world, (void)steps_left;
  run_limit *limit = user;
  const mote_stats *stats = mote_instance_stats(
      mote_stage_world(limit->stage), mote_stage_instance(limit->stage), MOTE_ALL_EMITTERS);
  limit->reached |= limit->recorder->background.stopping || stats->live > MOST_LIVE ||
                    mote_clock_thread_seconds() - limit->began >
                        (limit->recorder->has_request ? SHORT_WORK : MOST_WORK);
  return !limit->reached;
}

static mote_record *play(const mote_recorder *recorder, const run_request *request) {
  mote_effect *effect = request->effect;
  mote_stage *stage = mote_stage_create(NULL);
  if (!stage || !mote_stage_set_effect(stage, effect)) {
    mote_heap_exhausted();
  }
  run_limit limit = {recorder, stage, mote_clock_thread_seconds(), false};
  mote_overseer overseer = {&limit, .allows_step = allows_step};
  mote_world_oversee(mote_stage_world(stage), &overseer);
  mote_stage_set_seed(stage, request->settings.seed);
  mote_stage_settings_apply(&request->settings, stage);
  mote_world *world = mote_stage_world(stage);
  mote_instance instance = mote_stage_instance(stage);
  mote_vec3 at = request->settings.position;
  mote_instance_teleport(world, instance, mote_transform_at(at.x, at.y, at.z));

  mote_record *record = mote_heap_array(1, sizeof *record);
  *record =
      (mote_record){effect, 0, mote_heap_array((size_t)effect->node_count, sizeof *record->nodes)};
  uint64_t(*totals)[2] = mote_heap_array((size_t)effect->node_count, sizeof *totals);
  mote_uniforms at_rest = {.params = mote_stage_uniforms(stage).params};
  for (int node = 0; node < effect->node_count; node++) {
    record->nodes[node].delay = mote_value_uniform(&effect->nodes[node].delay, &at_rest);
  }
  for (int step = 1;; step++) {
    bool finished = mote_instance_finished(world, instance);
    if (limit.reached) {
      break; /* in a prewarm */
    }
    note_step(record, stage, totals);
    if (finished || record->until >= request->until || !allows_step(&limit, world, 0)) {
      record->until = finished ? INFINITY : record->until;
      break;
    }
    mote_stage_update(stage, 1.0 / effect->step_rate);
    record->until = (double)step / effect->step_rate;
  }
  free(totals);
  mote_stage_destroy(stage);
  return record;
}

static void run(void *context) {
  mote_recorder *recorder = context;
  mote_lock *lock = &recorder->background.lock;
  mote_lock_acquire(lock);
  while (!recorder->background.stopping) {
    if (!recorder->has_request) {
      mote_lock_wait(lock);
      continue;
    }
    run_request request = recorder->request;
    mote_effect_retain(request.effect); /* for the record */
    recorder->has_request = false;
    mote_lock_release(lock);
    mote_record *record = play(recorder, &request);
    mote_lock_acquire(lock);
    destroy_record(recorder->finished);
    recorder->finished = record;
    recorder->wake();
  }
  mote_lock_release(lock);
}

mote_recorder *mote_recorder_start(void (*wake)(void)) {
  mote_recorder *recorder = mote_heap_array(1, sizeof *recorder);
  recorder->wake = wake;
  mote_background_init(&recorder->background);
  if (!mote_background_start(&recorder->background, run, recorder)) {
    mote_heap_exhausted();
  }
  return recorder;
}

void mote_recorder_stop(mote_recorder *recorder) {
  mote_background_stop(&recorder->background);
  mote_effect_release(recorder->request.effect);
  destroy_record(recorder->finished);
  destroy_record(recorder->latest);
  free(recorder);
}

const mote_record *mote_recorder_ask(mote_recorder *recorder, mote_effect *effect,
                                     const mote_stage_settings *settings, double until) {
  uint64_t asked = mote_hash_bytes(settings->seed, settings->params,
                                   (size_t)settings->param_count * sizeof *settings->params);
  asked = mote_hash_bytes(asked, &settings->position, sizeof settings->position);
  run_request *request = &recorder->request;
  mote_lock_acquire(&recorder->background.lock);
  if (effect != request->effect || asked != recorder->asked || until > request->until) {
    mote_effect_retain(effect);
    mote_effect_release(request->effect);
    /* Rounded up, so that zooming out seldom needs another run. */
    *request = (run_request){effect, *settings, exp2(ceil(log2(fmax(until, SHORTEST_RUN))))};
    recorder->asked = asked;
    recorder->has_request = true;
    mote_lock_wake_all(&recorder->background.lock);
  }
  mote_record *finished = recorder->finished;
  recorder->finished = NULL;
  mote_lock_release(&recorder->background.lock);
  if (finished) {
    destroy_record(recorder->latest);
    recorder->latest = finished;
  }
  return recorder->latest;
}
