#include "viewer/model/deck.h"

#include "base/hash.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_CATCH_UP 0.2 /* seconds that the window's thread will simulate at once */
#define NUDGE_PRECISION 1e5  /* so that ten steps of 0.1 make 1 */
#define SWING_PERIOD 2.5
#define SWING_SHARE 0.25f /* of the picture's height */

enum { SEED_RANGE = 10000 }; /* short enough to note down */

static void show_nothing(mote_deck *deck) {
  mote_scene_destroy(deck->scene);
  deck->scene = mote_scene_create(NULL);
  if (!deck->scene) {
    mote_heap_exhausted();
  }
  deck->changed = true;
}

void mote_deck_start(mote_deck *deck, const mote_load_options *options, const mote_play *play,
                     void (*wake)(void)) {
  *deck = (mote_deck){
      .worker = mote_worker_start(options, wake),
      .cue = {.seed = play->seed, .quality = (float)play->quality, .aspect = 1, .play = play},
      .transport = {.speed = 1},
      .seed_locked = true};
  show_nothing(deck);
}

void mote_deck_stop(mote_deck *deck) {
  mote_scene_destroy(deck->scene);
  mote_worker_stop(deck->worker);
  mote_status_clear(&deck->status);
  mote_strings_clear(&deck->muted);
  mote_strings_clear(&deck->soloed);
  free(deck->path);
}

void mote_deck_open(mote_deck *deck, const char *path, double time) {
  char *copy = mote_heap_format("%s", path);
  free(deck->path);
  deck->path = copy;
  deck->transport = (mote_transport){
      .time = time, .speed = deck->transport.speed, .paused = deck->transport.paused};
  deck->anchor = deck->cue.position = mote_v3(0, 0, 0);
  deck->swinging = deck->cue.has_view = false;
  deck->cue.param_count = 0;
  deck->cue.time = time;
  mote_strings_clear(&deck->muted);
  mote_strings_clear(&deck->soloed);
  show_nothing(deck);
  deck->opening_jump = ++deck->cue.jump;
  deck->opening_order = deck->orders_given = mote_worker_open(deck->worker, copy, &deck->cue);
}

void mote_deck_order(mote_deck *deck, mote_order_kind kind, const mote_change *change) {
  deck->orders_given = mote_worker_order(deck->worker, kind, change);
}

const mote_effect *mote_deck_effect(const mote_deck *deck) {
  return mote_scene_effect(deck->scene);
}

const mote_document *mote_deck_document(const mote_deck *deck) {
  const mote_status *status = &deck->status;
  return status->good && status->orders_done >= deck->opening_order ? status->good->document : NULL;
}

bool mote_deck_is_running(const mote_deck *deck) {
  return !deck->transport.paused && mote_deck_effect(deck);
}

bool mote_deck_is_waiting(const mote_deck *deck) {
  const mote_document *document = mote_deck_document(deck);
  return deck->status.orders_done != deck->orders_given ||
         (document &&
          (deck->scene_jump != deck->cue.jump || document->effect != mote_deck_effect(deck)));
}

void mote_deck_sync(mote_deck *deck) {
  deck->cue.time = deck->transport.time;
  mote_cue_apply(&deck->cue, deck->scene);
  mote_worker_cue(deck->worker, &deck->cue);
}

void mote_deck_seek(mote_deck *deck, double time) {
  deck->transport.time = fmin(fmax(time, 0), MOTE_LATEST_TIME);
  deck->transport.rest = 0;
  deck->cue.jump++;
  mote_deck_sync(deck);
}

bool mote_deck_lists(const mote_strings *list, const char *path) {
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(list->items[i], path) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_within(const mote_strings *list, const mote_effect *effect, int node) {
  return node >= 0 && (mote_deck_lists(list, effect->nodes[node].path) ||
                       is_within(list, effect, effect->nodes[node].parent));
}

bool mote_deck_shows(const mote_deck *deck, const mote_effect *effect, int node) {
  if (is_within(&deck->soloed, effect, node)) {
    return true;
  }
  for (int i = 0; deck->soloed.count && i < effect->node_count; i++) {
    if (mote_deck_lists(&deck->soloed, effect->nodes[i].path)) {
      return false;
    }
  }
  return !is_within(&deck->muted, effect, node);
}

static void hide_emitters(mote_deck *deck) {
  const mote_effect *effect = mote_deck_effect(deck);
  for (int i = 0; effect && i < effect->emitter_count; i++) {
    mote_instance_show_emitter(mote_scene_world(deck->scene), mote_scene_instance(deck->scene), i,
                               mote_deck_shows(deck, effect, effect->emitters[i].node));
  }
  deck->changed = true;
}

void mote_deck_toggle(mote_deck *deck, mote_strings *list, const char *path) {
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
  hide_emitters(deck);
}

/* The clock ran on while the scene was built. A short gap is made up; after a long one the picture
 * resumes from the instant of the save. */
static void catch_up(mote_deck *deck) {
  double gap = deck->transport.time - mote_scene_time(deck->scene);
  if (gap > 1e-6 && gap <= LONGEST_CATCH_UP) {
    mote_scene_update(deck->scene, gap);
  } else if (gap > LONGEST_CATCH_UP && deck->transport.paused) {
    mote_deck_seek(deck, deck->transport.time);
  } else if (gap > LONGEST_CATCH_UP) {
    deck->transport.time -= gap;
  }
}

bool mote_deck_collect(mote_deck *deck) {
  mote_delivery delivery;
  bool has_news = mote_worker_collect(deck->worker, &deck->status, &delivery);
  if (delivery.scene && delivery.jump < deck->opening_jump) {
    mote_scene_destroy(delivery.scene);
  } else if (delivery.scene) {
    mote_scene_destroy(deck->scene);
    deck->scene = delivery.scene;
    deck->scene_jump = delivery.jump;
    deck->scenes++;
    hide_emitters(deck);
    mote_cue_apply(&deck->cue, deck->scene);
    if (delivery.jump == deck->cue.jump) {
      catch_up(deck);
    }
  }
  return has_news;
}

static mote_vec3 position_now(const mote_deck *deck) {
  if (!deck->swinging) {
    return deck->anchor;
  }
  double angle = 2 * MOTE_PI * fmod(deck->transport.time / SWING_PERIOD, 1);
  float across = (float)cos(angle);
  float along = (float)sin(angle);
  bool flat = mote_scene_view(deck->scene).orthographic;
  mote_vec3 spoke = flat ? mote_v3(across, along, 0) : mote_v3(across, 0, -along);
  return mote_v3_along(deck->anchor, spoke, deck->swing_radius);
}

static void move_instance(mote_deck *deck,
                          void (*move)(mote_world *, mote_instance, mote_transform)) {
  mote_vec3 at = deck->cue.position = position_now(deck);
  move(mote_scene_world(deck->scene), mote_scene_instance(deck->scene),
       mote_transform_at(at.x, at.y, at.z));
}

void mote_deck_advance(mote_deck *deck, double elapsed) {
  if (!mote_deck_is_running(deck) || deck->scene_jump != deck->cue.jump) {
    return;
  }
  double before = deck->transport.time;
  bool finished =
      mote_instance_finished(mote_scene_world(deck->scene), mote_scene_instance(deck->scene));
  mote_advance advance = mote_transport_advance(&deck->transport, elapsed, finished);
  if (advance == MOTE_ADVANCE_FORWARD) {
    double began = mote_clock_seconds();
    move_instance(deck, mote_instance_move);
    mote_scene_update(deck->scene, deck->transport.time - before);
    deck->update_seconds = mote_clock_seconds() - began;
    deck->changed = true;
  } else if (advance != MOTE_ADVANCE_NONE && deck->seed_locked) {
    mote_deck_seek(deck, deck->transport.time);
  } else if (advance != MOTE_ADVANCE_NONE) {
    mote_deck_reroll(deck);
  }
}

void mote_deck_step(mote_deck *deck, int steps) {
  const mote_effect *effect = mote_deck_effect(deck);
  deck->transport.paused = true;
  if (effect) {
    mote_deck_seek(deck, mote_transport_stepped(&deck->transport, steps, effect->step_rate));
  }
}

void mote_deck_set_seed(mote_deck *deck, uint32_t seed) {
  deck->cue.seed = seed;
  mote_deck_seek(deck, deck->transport.time);
}

void mote_deck_reroll(mote_deck *deck) {
  uint32_t leap = 1 + mote_hash_mix(deck->cue.seed, deck->cue.jump) % (SEED_RANGE - 1);
  mote_deck_set_seed(deck, (deck->cue.seed % SEED_RANGE + leap) % SEED_RANGE);
}

/* While it plays, a change takes hold as it would in a game. Paused, the only way to see one is to
 * play to this instant again. */
static void show_change(mote_deck *deck) {
  if (deck->transport.paused) {
    mote_deck_seek(deck, deck->transport.time);
  }
  mote_deck_sync(deck);
}

void mote_deck_set_param(mote_deck *deck, const mote_param *param, const float values[4]) {
  mote_cue_set_param(&deck->cue, param, values);
  show_change(deck);
}

const mote_stage_key *mote_deck_binding(const mote_deck *deck, const char *key) {
  const mote_effect *effect = mote_deck_effect(deck);
  for (int i = 0; effect && i < effect->stage->key_count; i++) {
    if (mote_equal_ignoring_case(effect->stage->keys[i].name, key)) {
      return &effect->stage->keys[i];
    }
  }
  return NULL;
}

/* A param that only one key changes goes round, or that key would soon be of no use. */
static float nudged(const mote_effect *effect, const mote_param *param, float value,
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

const mote_param *mote_deck_press(mote_deck *deck, const char *key) {
  const mote_effect *effect = mote_deck_effect(deck);
  const mote_stage_key *binding = mote_deck_binding(deck, key);
  for (int i = 0; binding && i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    if (strcmp(param->name, binding->param) == 0) {
      mote_uniforms uniforms = mote_scene_uniforms(deck->scene);
      float values[4];
      mote_cue_param_values(&deck->cue, effect, param, values);
      values[0] = nudged(effect, param, values[0], binding, &uniforms);
      mote_deck_set_param(deck, param, values);
      return param;
    }
  }
  return NULL;
}

void mote_deck_set_view(mote_deck *deck, const mote_view *view) {
  deck->cue.has_view = deck->changed = true;
  deck->cue.view = *view;
  mote_deck_sync(deck);
}

void mote_deck_frame(mote_deck *deck) {
  deck->cue.has_view = deck->swinging = false;
  deck->anchor = deck->cue.position = mote_v3(0, 0, 0);
  deck->cue.framing++;
  mote_deck_seek(deck, deck->transport.time);
}

void mote_deck_place(mote_deck *deck, mote_vec3 anchor) {
  deck->anchor = anchor;
  deck->cue.position = position_now(deck);
  show_change(deck);
}

void mote_deck_toggle_swing(mote_deck *deck) {
  mote_view view = mote_scene_view(deck->scene);
  deck->swinging = !deck->swinging;
  deck->swing_radius = SWING_SHARE * mote_view_span(&view);
  move_instance(deck, mote_instance_teleport);
  show_change(deck);
}
