#include "viewer/model/playback.h"

#include "base/assert.h"
#include "base/hash.h"
#include "edit/key_place.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_CATCH_UP 0.2 /* seconds that the window's thread will simulate at once */
#define NUDGE_PRECISION 1e5  /* so that ten steps of 0.1 make 1 */
#define SWING_PERIOD 2.5
#define SWING_SHARE 0.25f /* of the picture's height */

enum { SEED_RANGE = 10000 }; /* short enough to note down */

static void show_nothing(mote_playback *playback) {
  mote_stage_destroy(playback->stage);
  playback->stage = mote_stage_create(NULL);
  if (!playback->stage) {
    mote_heap_exhausted();
  }
  playback->changed = true;
}

void mote_playback_start(mote_playback *playback, const mote_load_options *options,
                         const mote_play *play, void (*wake)(void)) {
  *playback = (mote_playback){
      .worker = mote_worker_start(options, wake),
      .settings = {.seed = play->seed, .quality = (float)play->quality, .aspect = 1, .play = play},
      .transport = {.speed = 1},
      .seed_locked = true};
  show_nothing(playback);
}

void mote_playback_stop(mote_playback *playback) {
  mote_stage_destroy(playback->stage);
  mote_worker_stop(playback->worker);
  mote_status_clear(&playback->status);
  mote_strings_clear(&playback->muted);
  mote_strings_clear(&playback->soloed);
  free(playback->alone);
  free(playback->path);
}

void mote_playback_open(mote_playback *playback, const char *path, double time) {
  char *copy = mote_heap_format("%s", path);
  free(playback->path);
  playback->path = copy;
  playback->transport = (mote_transport){
      .time = time, .speed = playback->transport.speed, .paused = playback->transport.paused};
  playback->anchor = playback->settings.position = mote_v3(0, 0, 0);
  playback->swinging = playback->settings.has_view = false;
  playback->settings.param_count = 0;
  playback->settings.thinning = (mote_thinning){0};
  playback->settings.time = time;
  mote_strings_clear(&playback->muted);
  mote_strings_clear(&playback->soloed);
  free(playback->alone);
  playback->alone = NULL;
  show_nothing(playback);
  playback->opening_jump = ++playback->settings.jump;
  playback->opening_order = playback->orders_given =
      mote_worker_open(playback->worker, copy, &playback->settings);
}

void mote_playback_order(mote_playback *playback, mote_order_kind kind, const mote_change *change) {
  playback->orders_given = mote_worker_order(playback->worker, kind, change);
}

const mote_effect *mote_playback_effect(const mote_playback *playback) {
  return mote_stage_effect(playback->stage);
}

const mote_document *mote_playback_document(const mote_playback *playback) {
  const mote_status *status = &playback->status;
  return status->good && status->orders_done >= playback->opening_order ? status->good->document
                                                                        : NULL;
}

bool mote_playback_is_running(const mote_playback *playback) {
  return !playback->transport.paused && mote_playback_effect(playback);
}

bool mote_playback_is_waiting(const mote_playback *playback) {
  const mote_document *document = mote_playback_document(playback);
  return playback->status.orders_done != playback->orders_given ||
         (document &&
          (playback->stage_jump != playback->settings.jump ||
           mote_loaded_to_play(playback->status.good) != mote_playback_effect(playback)));
}

void mote_playback_sync(mote_playback *playback) {
  playback->settings.time = playback->transport.time;
  mote_stage_settings_apply(&playback->settings, playback->stage);
  mote_worker_configure(playback->worker, &playback->settings);
}

void mote_playback_seek(mote_playback *playback, double time) {
  playback->transport.time = fmin(fmax(time, 0), MOTE_LATEST_TIME);
  playback->transport.rest = 0;
  playback->settings.jump++;
  mote_playback_sync(playback);
}

bool mote_playback_lists(const mote_strings *list, const char *path) {
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(list->items[i], path) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_within(const mote_strings *list, const mote_effect *effect, int node) {
  return node >= 0 && (mote_playback_lists(list, effect->nodes[node].path) ||
                       is_within(list, effect, effect->nodes[node].parent));
}

bool mote_playback_shows(const mote_playback *playback, const mote_effect *effect, int node) {
  const mote_document *document = mote_playback_document(playback);
  const mote_emitter *alone =
      playback->alone && document ? mote_key_place_at(document, playback->alone).emitter : NULL;
  if (alone) {
    return node <= alone->node && alone->node < effect->nodes[node].end;
  }
  if (is_within(&playback->soloed, effect, node)) {
    return true;
  }
  for (int i = 0; playback->soloed.count && i < effect->node_count; i++) {
    if (mote_playback_lists(&playback->soloed, effect->nodes[i].path)) {
      return false;
    }
  }
  return !is_within(&playback->muted, effect, node);
}

static void hide_emitters(mote_playback *playback) {
  const mote_effect *effect = mote_playback_effect(playback);
  for (int i = 0; effect && i < effect->emitter_count; i++) {
    mote_instance_show_emitter(mote_stage_world(playback->stage),
                               mote_stage_instance(playback->stage), i,
                               mote_playback_shows(playback, effect, effect->emitters[i].node));
  }
  playback->changed = true;
}

void mote_playback_toggle(mote_playback *playback, mote_strings *list, const char *path) {
  MOTE_ASSERT(list == &playback->muted || list == &playback->soloed);
  mote_strings toggled = {0};
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(list->items[i], path) != 0) {
      mote_strings_add(&toggled, list->items[i]);
    }
  }
  if (toggled.count == list->count) {
    mote_strings_add(&toggled, path);
  }
  mote_strings_clear(list);
  *list = toggled;
  hide_emitters(playback);
}

void mote_playback_show_alone(mote_playback *playback, const char *path) {
  char *copy = path ? mote_heap_format("%s", path) : NULL;
  free(playback->alone);
  playback->alone = copy;
  mote_playback_order(playback, MOTE_ORDER_SHOW_ALONE, &(mote_change){.pointer = copy});
  hide_emitters(playback);
}

/* The clock ran on while the stage was built. A short gap is made up; after a long one the picture
 * resumes from the instant of the save. */
static void catch_up(mote_playback *playback) {
  double gap = playback->transport.time - mote_stage_time(playback->stage);
  if (gap > 1e-6 && gap <= LONGEST_CATCH_UP) {
    mote_stage_update(playback->stage, gap);
  } else if (gap > LONGEST_CATCH_UP && playback->transport.paused) {
    mote_playback_seek(playback, playback->transport.time);
  } else if (gap > LONGEST_CATCH_UP) {
    playback->transport.time -= gap;
  }
}

bool mote_playback_collect(mote_playback *playback) {
  mote_delivery delivery;
  bool has_news = mote_worker_collect(playback->worker, &playback->status, &delivery);
  MOTE_ASSERT(playback->status.orders_done <= playback->orders_given);
  const mote_loaded *good = playback->status.good;
  if (playback->alone && playback->status.orders_done == playback->orders_given &&
      !(good && good->variant)) {
    mote_playback_show_alone(playback, NULL); /* it has been removed or renamed */
  }
  if (delivery.stage && delivery.jump < playback->opening_jump) {
    mote_stage_destroy(delivery.stage);
  } else if (delivery.stage) {
    bool resumes = delivery.jump == playback->stage_jump && playback->transport.time > 0;
    mote_stage_destroy(playback->stage);
    playback->stage = delivery.stage;
    playback->stage_jump = delivery.jump;
    playback->settings.thinning.halvings = delivery.halvings;
    playback->stages++;
    hide_emitters(playback);
    mote_stage_settings_apply(&playback->settings, playback->stage);
    if (delivery.jump == playback->settings.jump) {
      catch_up(playback);
    }
    while (resumes && mote_world_poll_event(mote_stage_world(playback->stage))) {
      /* The stage before a reload has raised these cues already. */
    }
  }
  return has_news;
}

static mote_vec3 position_now(const mote_playback *playback) {
  if (!playback->swinging) {
    return playback->anchor;
  }
  double angle = 2 * MOTE_PI * fmod(playback->transport.time / SWING_PERIOD, 1);
  float across = (float)cos(angle);
  float along = (float)sin(angle);
  bool flat = mote_stage_view(playback->stage).orthographic;
  mote_vec3 spoke = flat ? mote_v3(across, along, 0) : mote_v3(across, 0, -along);
  return mote_v3_along(playback->anchor, spoke, playback->swing_radius);
}

static void move_instance(mote_playback *playback,
                          void (*move)(mote_world *, mote_instance, mote_transform)) {
  mote_vec3 at = playback->settings.position = position_now(playback);
  move(mote_stage_world(playback->stage), mote_stage_instance(playback->stage),
       mote_transform_at(at.x, at.y, at.z));
}

void mote_playback_advance(mote_playback *playback, double elapsed) {
  if (!mote_playback_is_running(playback) || playback->stage_jump != playback->settings.jump) {
    return;
  }
  double before = playback->transport.time;
  bool finished = mote_instance_finished(mote_stage_world(playback->stage),
                                         mote_stage_instance(playback->stage));
  mote_advance advance = mote_transport_advance(&playback->transport, elapsed, finished);
  if (advance == MOTE_ADVANCE_FORWARD) {
    double began = mote_clock_seconds();
    move_instance(playback, mote_instance_move);
    mote_stage_update(playback->stage, playback->transport.time - before);
    playback->update_seconds = mote_clock_seconds() - began;
    playback->changed = true;
    if (mote_thinning_is_due(playback->settings.thinning, playback->stage)) {
      mote_playback_seek(playback, playback->transport.time); /* and the worker thins it */
    }
  } else if (advance != MOTE_ADVANCE_NONE && playback->seed_locked) {
    mote_playback_seek(playback, playback->transport.time);
  } else if (advance != MOTE_ADVANCE_NONE) {
    mote_playback_reroll(playback);
  }
}

void mote_playback_show_more(mote_playback *playback) {
  playback->settings.thinning.patience++;
  mote_playback_seek(playback, playback->transport.time);
}

void mote_playback_step(mote_playback *playback, int steps) {
  const mote_effect *effect = mote_playback_effect(playback);
  playback->transport.paused = true;
  if (effect) {
    mote_playback_seek(playback,
                       mote_transport_stepped(&playback->transport, steps, effect->step_rate));
  }
}

void mote_playback_set_seed(mote_playback *playback, uint32_t seed) {
  playback->settings.seed = seed;
  mote_playback_seek(playback, playback->transport.time);
}

void mote_playback_reroll(mote_playback *playback) {
  uint32_t leap =
      1 + mote_hash_mix(playback->settings.seed, playback->settings.jump) % (SEED_RANGE - 1);
  mote_playback_set_seed(playback, (playback->settings.seed % SEED_RANGE + leap) % SEED_RANGE);
}

/* While it plays, a change takes hold as it would in a game. Paused, the only way to see one is to
 * play to this instant again. */
static void show_change(mote_playback *playback) {
  if (playback->transport.paused) {
    mote_playback_seek(playback, playback->transport.time);
  }
  mote_playback_sync(playback);
}

void mote_playback_set_param(mote_playback *playback, const mote_param *param,
                             const float values[4]) {
  mote_stage_settings_set_param(&playback->settings, param, values);
  show_change(playback);
}

const mote_stage_key *mote_playback_binding(const mote_playback *playback, const char *key) {
  const mote_effect *effect = mote_playback_effect(playback);
  for (int i = 0; effect && i < effect->stage->key_count; i++) {
    if (mote_equal_ignoring_case(effect->stage->keys[i].name, key)) {
      return &effect->stage->keys[i];
    }
  }
  return NULL;
}

/* If only one key changes a param, it wraps round at the end of its range. */
static float stepped_value(const mote_effect *effect, const mote_param *param, float value,
                           const mote_stage_key *binding, const mote_uniforms *uniforms) {
  int keys = 0;
  for (int i = 0; i < effect->stage->key_count; i++) {
    keys += strcmp(effect->stage->keys[i].param, param->name) == 0;
  }
  double step = mote_value_uniform(&binding->step, uniforms);
  float from = step > 0 ? param->min : param->max;
  if (keys == 1 && value == (step > 0 ? param->max : param->min) && fabsf(from) < INFINITY) {
    return from;
  }
  double exact = round((value + step) * NUDGE_PRECISION) / NUDGE_PRECISION;
  return mote_clampf((float)exact, param->min, param->max);
}

const mote_param *mote_playback_press(mote_playback *playback, const char *key) {
  const mote_effect *effect = mote_playback_effect(playback);
  const mote_stage_key *binding = mote_playback_binding(playback, key);
  for (int i = 0; binding && i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    if (strcmp(param->name, binding->param) == 0) {
      mote_uniforms uniforms = mote_stage_uniforms(playback->stage);
      float values[4];
      mote_stage_settings_param_values(&playback->settings, effect, param, values);
      values[0] = stepped_value(effect, param, values[0], binding, &uniforms);
      mote_playback_set_param(playback, param, values);
      return param;
    }
  }
  return NULL;
}

void mote_playback_set_view(mote_playback *playback, const mote_view *view) {
  playback->settings.has_view = playback->changed = true;
  playback->settings.view = *view;
  mote_playback_sync(playback);
}

void mote_playback_frame(mote_playback *playback) {
  playback->settings.has_view = playback->swinging = false;
  playback->anchor = playback->settings.position = mote_v3(0, 0, 0);
  playback->settings.framing++;
  mote_playback_seek(playback, playback->transport.time);
}

void mote_playback_place(mote_playback *playback, mote_vec3 anchor) {
  playback->anchor = anchor;
  playback->settings.position = position_now(playback);
  show_change(playback);
}

void mote_playback_toggle_swing(mote_playback *playback) {
  mote_view view = mote_stage_view(playback->stage);
  playback->swinging = !playback->swinging;
  playback->swing_radius = SWING_SHARE * mote_view_span(&view);
  move_instance(playback, mote_instance_teleport);
  show_change(playback);
}
