#include "viewer/model/stage_settings.h"

#include "base/assert.h"
#include "base/hash.h"

#include <stdlib.h>

static uint64_t identity_of(const mote_param *param) {
  uint64_t hash = mote_hash_bytes(param->kind, param->name, strlen(param->name));
  return mote_hash_bytes(hash, param->default_value, sizeof param->default_value);
}

static int find(const mote_stage_settings *settings, const mote_param *param) {
  uint64_t identity = identity_of(param);
  int index = 0;
  while (index < settings->param_count && settings->params[index].identity != identity) {
    index++;
  }
  return index;
}

void mote_stage_settings_set_param(mote_stage_settings *settings, const mote_param *param,
                                   const float values[4]) {
  mote_param_override entry = {.identity = identity_of(param)};
  memcpy(entry.values, values, sizeof entry.values);
  int index = find(settings, param);
  index = index == MOTE_MAX_PARAM_OVERRIDES ? 0 : index; /* when full, drop the oldest */
  if (index < settings->param_count) {
    settings->param_count--;
    memmove(&settings->params[index], &settings->params[index + 1],
            (size_t)(settings->param_count - index) * sizeof entry);
  }
  MOTE_ASSERT(settings->param_count < MOTE_MAX_PARAM_OVERRIDES);
  settings->params[settings->param_count++] = entry;
}

void mote_stage_settings_param_values(const mote_stage_settings *settings,
                                      const mote_effect *effect, const mote_param *param,
                                      float values[4]) {
  memcpy(values, param->default_value, sizeof param->default_value);
  for (size_t i = 0; i < settings->play->sets.count; i++) {
    mote_param_setting setting;
    char *problem = mote_play_read_set(effect, settings->play->sets.items[i], &setting);
    if (!problem && setting.param == param) {
      memcpy(values, setting.values, (size_t)setting.count * sizeof *values);
    }
    free(problem);
  }
  int index = find(settings, param);
  if (index < settings->param_count) {
    memcpy(values, settings->params[index].values, sizeof settings->params[index].values);
  }
}

void mote_stage_settings_apply(const mote_stage_settings *settings, mote_stage *stage) {
  mote_world *world = mote_stage_world(stage);
  const mote_effect *effect = mote_stage_effect(stage);
  for (int i = 0; effect && i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    float values[4];
    mote_stage_settings_param_values(settings, effect, param, values);
    mote_instance_set_param(world, mote_stage_instance(stage), param->name, values,
                            mote_param_parts(param));
  }
  mote_world_set_quality(world, settings->quality * mote_thinning_share(settings->thinning));
  mote_world_set_particle_limit(world, mote_thinning_limit(settings->thinning));
  mote_stage_set_view(stage, settings->has_view ? &settings->view : NULL);
}
