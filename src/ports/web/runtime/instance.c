#include "base/text.h"
#include "ports/web/runtime/bridge.h"
#include "sim/inspect.h"

#include <math.h>
#include <stdlib.h>

/* The first two parameters of each function here, and the same as the library takes them. */
#define INSTANCE mote_world *world, uint64_t handle
#define IT world, mote_web_instance(handle)

static bool locate(void *user, const char *name, double time, mote_transform *transform) {
  mote_web_open_question();
  mote_web_put_text("name", name);
  mote_web_put_number("time", time);
  bool found = mote_web_ask((uintptr_t)user);
  *transform = mote_web_take_transform(mote_transform_at(0, 0, 0));
  return found;
}

unsigned mote_web_take_event_mask(void) {
  return MOTE_EVENT_FINISHED | (mote_web_take_flag("birth", false) ? MOTE_EVENT_BIRTH : 0u) |
         (mote_web_take_flag("death", false) ? MOTE_EVENT_DEATH : 0u) |
         (mote_web_take_flag("collision", false) ? MOTE_EVENT_COLLISION : 0u);
}

/* It wraps, so that Date.now() is a seed too. */
uint32_t mote_web_take_seed(void) {
  return (uint32_t)(int64_t)mote_web_take_within("seed", 0, -0x1p62, 0x1p62);
}

uint64_t EXPORT(instance_create)(mote_world *world, mote_effect *effect, void *locate_callback) {
  mote_instance_def def = mote_default_instance_def();
  def.transform = mote_web_take_transform(def.transform);
  def.seed = mote_web_take_seed();
  def.quality = mote_web_take_float("quality", def.quality);
  def.event_mask = mote_web_take_event_mask();
  def.auto_destroy = mote_web_take_flag("autoDispose", false);
  def.user = locate_callback;
  def.locate = locate_callback ? locate : NULL;
  def.layer = (int)mote_web_take_within("layer", 0, -MOTE_MAX_LAYER, MOTE_MAX_LAYER);
  def.priority = (mote_priority)mote_web_take_number("priority", def.priority);
  return mote_web_handle(mote_instance_create(world, effect, &def));
}

void EXPORT(instance_destroy)(INSTANCE) { mote_instance_destroy(IT); }
bool EXPORT(instance_exists)(INSTANCE) { return mote_instance_exists(IT); }
void EXPORT(instance_transform)(INSTANCE) { mote_web_put_transform(mote_instance_transform(IT)); }
double EXPORT(instance_time_scale)(INSTANCE) { return mote_instance_time_scale(IT); }
bool EXPORT(instance_paused)(INSTANCE) { return mote_instance_paused(IT); }
void EXPORT(instance_play)(INSTANCE) { mote_instance_play(IT); }
void EXPORT(instance_stop)(INSTANCE) { mote_instance_stop(IT); }
void EXPORT(instance_clear)(INSTANCE) { mote_instance_clear(IT); }
void EXPORT(instance_restart)(INSTANCE) { mote_instance_restart(IT); }
void EXPORT(instance_seek)(INSTANCE, double time) { mote_instance_seek(IT, time); }
double EXPORT(instance_time)(INSTANCE) { return mote_instance_time(IT); }
double EXPORT(instance_duration)(INSTANCE) { return mote_instance_timing(IT).end; }
bool EXPORT(instance_finished)(INSTANCE) { return mote_instance_finished(IT); }
bool EXPORT(instance_asleep)(INSTANCE) { return mote_instance_asleep(IT); }
float EXPORT(instance_detail)(INSTANCE) { return mote_instance_detail(IT); }
uint64_t EXPORT(instance_hash)(INSTANCE) { return mote_instance_hash(IT); }
void EXPORT(instance_set_paused)(INSTANCE, bool paused) { mote_instance_set_paused(IT, paused); }
void EXPORT(instance_set_quality)(INSTANCE, float share) { mote_instance_set_quality(IT, share); }
void EXPORT(instance_set_layer)(INSTANCE, int layer) { mote_instance_set_layer(IT, layer); }

void EXPORT(instance_set_time_scale)(INSTANCE, double scale) {
  mote_instance_set_time_scale(IT, scale);
}

void EXPORT(instance_set_priority)(INSTANCE, mote_priority priority) {
  mote_instance_set_priority(IT, priority);
}

void EXPORT(instance_show_emitter)(INSTANCE, int emitter, bool shown) {
  mote_instance_show_emitter(IT, emitter, shown);
}

void EXPORT(instance_move)(INSTANCE, bool jump) {
  mote_transform to = mote_web_take_transform(mote_instance_transform(IT));
  (jump ? mote_instance_teleport : mote_instance_move)(IT, to);
}

void EXPORT(instance_set_velocity)(INSTANCE, bool given) {
  if (given) {
    mote_instance_set_velocity(IT, mote_web_take_vec3("velocity", (mote_vec3){0}));
  } else {
    mote_instance_unset_velocity(IT);
  }
}

void EXPORT(instance_burst)(INSTANCE, int emitter, double wanted, bool placed) {
  uint32_t count = (uint32_t)mote_web_within(wanted, 0, UINT32_MAX);
  if (placed) {
    mote_instance_burst_at(IT, emitter, count, mote_web_take_vec3("position", (mote_vec3){0}),
                           mote_web_take_vec3("normal", (mote_vec3){0}));
  } else {
    mote_instance_burst(IT, emitter, count);
  }
}

/* False if it is not of that kind. A vector may lack its Z, and a colour its alpha. */
static bool take_value(mote_param_kind kind, float values[4]) {
  static const int fewest[] = {1, 2, 3}, most[] = {1, 3, 4};
  double parsed[4] = {0, 0, 0, 1};
  char *text = kind == MOTE_PARAM_COLOR ? mote_web_take_text("value") : NULL;
  bool is_hex = text && text[0] == '#' && mote_hex_color_parse(text + 1, parsed);
  free(text);
  for (int i = 0; i < 4; i++) {
    values[i] = (float)parsed[i];
  }
  int count = is_hex ? 4 : mote_web_take_floats("value", values, 4);
  return count >= fewest[kind] && count <= most[kind] && isfinite(values[0]) &&
         isfinite(values[1]) && isfinite(values[2]) && isfinite(values[3]);
}

bool EXPORT(instance_set_tint)(INSTANCE) {
  float color[4];
  bool is_color = take_value(MOTE_PARAM_COLOR, color);
  if (is_color) {
    mote_instance_set_tint(IT, color[0], color[1], color[2], color[3]);
  }
  return is_color;
}

/* NULL once the instance has gone. */
static const mote_param *param_of(INSTANCE, int index) {
  const mote_effect *effect = mote_instance_effect(IT);
  return effect ? mote_effect_param(effect, index) : NULL;
}

bool EXPORT(instance_set_param)(INSTANCE, int index) {
  const mote_param *param = param_of(world, handle, index);
  float values[4];
  return !param || (take_value(param->kind, values) &&
                    mote_instance_set_param(IT, param->name, values, mote_param_parts(param)));
}

void EXPORT(instance_param)(INSTANCE, int index) {
  const mote_param *param = param_of(world, handle, index);
  float values[4];
  if (param && mote_instance_get_param(IT, param->name, values)) {
    mote_web_put_param_value("value", param, values);
  }
}

void EXPORT(instance_bounds)(INSTANCE) {
  mote_vec3 low, high;
  if (mote_instance_bounds(IT, &low, &high)) {
    mote_web_open_object("bounds");
    mote_web_put_vec3("min", low);
    mote_web_put_vec3("max", high);
    mote_web_close();
  }
}

void EXPORT(instance_stats)(INSTANCE, int emitter) {
  const mote_stats *stats = mote_instance_stats(IT, emitter);
  mote_web_put_number("live", (double)stats->live);
  mote_web_put_number("peak", (double)stats->peak);
  mote_web_put_number("born", (double)stats->born);
  mote_web_put_number("skipped", (double)stats->skipped);
  mote_web_put_number("copies", (double)stats->copies);
  mote_web_put_number("stateBytes", (double)stats->state_bytes);
}

static void put_particle(void *effect, const mote_particle *particle) {
  mote_web_open_object(NULL);
  mote_web_put_text("emitter", mote_effect_emitter_path(effect, particle->emitter));
  mote_web_put_number("id", (double)particle->id);
  mote_web_put_number("copy", particle->copy);
  mote_web_put_number("age", particle->age);
  mote_web_put_number("lifetime", particle->lifetime);
  mote_web_put_vec3("position", particle->position);
  mote_web_put_vec3("velocity", particle->velocity);
  mote_web_put_number("width", particle->width);
  mote_web_put_number("height", particle->height);
  mote_web_put_number("thickness", particle->thickness);
  mote_web_put_number("angle", particle->angle);
  mote_web_put_floats("color", particle->color, 4);
  mote_web_put_number("intensity", particle->intensity);
  mote_web_close();
}

void EXPORT(instance_particles)(INSTANCE) {
  mote_web_open_list("particles");
  mote_instance_visit(IT, put_particle, mote_instance_effect(IT));
  mote_web_close();
}
