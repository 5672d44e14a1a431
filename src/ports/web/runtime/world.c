#include "ports/web/runtime/bridge.h"

#include <math.h>

static bool raycast(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  mote_web_open_question();
  mote_web_put_vec3("from", from);
  mote_web_put_vec3("to", to);
  if (!mote_web_ask((uintptr_t)user)) {
    return false;
  }
  *hit = (mote_hit){mote_web_take_float("fraction", 0),
                    mote_web_take_vec3("normal", (mote_vec3){0, 1, 0})};
  return true;
}

mote_world_def mote_web_take_world_def(void *raycast_callback) {
  mote_world_def def = mote_default_world_def();
  def.user = raycast_callback;
  def.raycast = raycast_callback ? raycast : NULL;
  def.report_cues = true;
  def.max_catch_up = mote_web_take_number("maxCatchUp", def.max_catch_up);
  def.max_events = (size_t)mote_web_take_within("maxEvents", (double)def.max_events, 0, 1 << 24);
  return def;
}

void mote_web_take_world_limits(mote_world *world) {
  mote_world_set_prewarm_budget(world, mote_web_take_number("prewarmBudget", 0));
  mote_world_set_particle_limit(
      world, (uint32_t)mote_web_take_within("particleLimit", INFINITY, 0, UINT32_MAX));
}

mote_world *EXPORT(world_create)(void *raycast_callback) {
  mote_world_def def = mote_web_take_world_def(raycast_callback);
  mote_world *world = mote_world_create(&def);
  if (world) {
    mote_web_take_world_limits(world);
  }
  return world;
}

void EXPORT(world_destroy)(mote_world *world) { mote_world_destroy(world); }
void EXPORT(world_update)(mote_world *world, double seconds) { mote_world_update(world, seconds); }

void EXPORT(world_set_viewpoint)(mote_world *world) {
  mote_world_set_viewpoint(world, mote_web_take_transform(mote_transform_at(0, 0, 0)));
}

void EXPORT(world_shift_origin)(mote_world *world) {
  mote_world_shift_origin(world, mote_web_take_vec3("origin", (mote_vec3){0}));
}

void EXPORT(world_set_quality)(mote_world *world, float quality) {
  mote_world_set_quality(world, quality);
}

bool EXPORT(world_set_detail)(mote_world *world, bool on) {
  mote_detail_def def = mote_default_detail_def();
  def.sleep = mote_web_take_flag("sleep", def.sleep);
  def.thin_distance = mote_web_take_float("thinDistance", def.thin_distance);
  def.particle_budget = (uint32_t)mote_web_take_within("particleBudget", 0, 0, UINT32_MAX);
  return mote_world_set_detail(world, on ? &def : NULL);
}

size_t EXPORT(world_replace_effect)(mote_world *world, mote_effect *old, mote_effect *next) {
  return mote_world_replace_effect(world, old, next);
}

static const char *kind_name(mote_event_kind kind) {
  switch (kind) {
  case MOTE_EVENT_BIRTH: return "birth";
  case MOTE_EVENT_DEATH: return "death";
  case MOTE_EVENT_COLLISION: return "collision";
  case MOTE_EVENT_FINISHED: return "finished";
  default: return "cue";
  }
}

static void put_cue(const mote_cue *cue) {
  mote_web_open_object("cue");
  mote_web_put_text("name", cue->name);
  mote_web_put_text("source", cue->source);
  mote_web_put_text("sound", cue->sound_path);
  mote_web_put_number("volume", cue->volume);
  mote_web_put_number("pitch", cue->pitch);
  mote_web_put_number("shakeStrength", cue->shake_strength);
  mote_web_put_number("shakeDuration", cue->shake_duration);
  mote_web_close();
}

void EXPORT(world_poll)(mote_world *world) {
  mote_web_open_list("events");
  for (const mote_event *event; (event = mote_world_poll_event(world));) {
    mote_web_open_object(NULL);
    mote_web_put_text("kind", kind_name(event->kind));
    mote_web_put_handle("instance", mote_web_handle(event->instance));
    mote_web_put_number("emitter", event->emitter);
    mote_web_put_number("time", event->time);
    mote_web_put_vec3("position", event->position);
    mote_web_put_vec3("velocity", event->velocity);
    mote_web_put_vec3("normal", event->normal);
    if (event->cue) {
      put_cue(event->cue);
    }
    mote_web_close();
  }
  mote_web_close();
  mote_web_put_number("dropped", (double)mote_world_dropped_events(world));
}

void EXPORT(world_lights)(mote_world *world, bool has_camera, double most) {
  mote_camera camera = mote_web_take_camera();
  size_t count = mote_world_build_lights(world, has_camera ? &camera : NULL,
                                         (size_t)mote_web_within(most, 0, (double)SIZE_MAX));
  mote_web_open_list("lights");
  for (size_t i = 0; i < count; i++) {
    const mote_light *light = mote_world_light(world, i);
    mote_web_open_object(NULL);
    mote_web_put_handle("id", light->id);
    mote_web_put_handle("instance", mote_web_handle(light->instance));
    mote_web_put_number("emitter", light->emitter);
    mote_web_put_vec3("position", light->position);
    mote_web_put_number("radius", light->radius);
    mote_web_put_floats("color", light->color, 3);
    mote_web_put_number("intensity", light->intensity);
    mote_web_close();
  }
  mote_web_close();
}
