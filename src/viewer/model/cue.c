#include "viewer/model/cue.h"

#include "base/hash.h"

#include <stdlib.h>

static uint64_t identity_of(const mote_param *param) {
  uint64_t hash = mote_hash_bytes(param->kind, param->name, strlen(param->name));
  return mote_hash_bytes(hash, param->default_value, sizeof param->default_value);
}

static int find(const mote_cue *cue, const mote_param *param) {
  uint64_t identity = identity_of(param);
  int index = 0;
  while (index < cue->param_count && cue->params[index].identity != identity) {
    index++;
  }
  return index;
}

void mote_cue_set_param(mote_cue *cue, const mote_param *param, const float values[4]) {
  mote_cue_param entry = {.identity = identity_of(param)};
  memcpy(entry.values, values, sizeof entry.values);
  int index = find(cue, param);
  index = index == MOTE_CUE_PARAMS ? 0 : index; /* the oldest gives way */
  if (index < cue->param_count) {
    cue->param_count--;
    memmove(&cue->params[index], &cue->params[index + 1],
            (size_t)(cue->param_count - index) * sizeof entry);
  }
  cue->params[cue->param_count++] = entry;
}

void mote_cue_param_values(const mote_cue *cue, const mote_effect *effect, const mote_param *param,
                           float values[4]) {
  memcpy(values, param->default_value, sizeof param->default_value);
  for (size_t i = 0; i < cue->play->sets.count; i++) {
    mote_param_setting setting;
    char *problem = mote_play_read_set(effect, cue->play->sets.items[i], &setting);
    if (!problem && setting.param == param) {
      memcpy(values, setting.values, (size_t)setting.count * sizeof *values);
    }
    free(problem);
  }
  int index = find(cue, param);
  if (index < cue->param_count) {
    memcpy(values, cue->params[index].values, sizeof cue->params[index].values);
  }
}

void mote_cue_apply(const mote_cue *cue, mote_scene *scene) {
  static const int parts[] = {
      [MOTE_PARAM_NUMBER] = 1, [MOTE_PARAM_VECTOR] = 3, [MOTE_PARAM_COLOR] = 4};
  mote_world *world = mote_scene_world(scene);
  const mote_effect *effect = mote_scene_effect(scene);
  for (int i = 0; effect && i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    float values[4];
    mote_cue_param_values(cue, effect, param, values);
    mote_instance_set_param(world, mote_scene_instance(scene), param->name, values,
                            parts[param->kind]);
  }
  mote_world_set_quality(world, cue->quality);
  mote_scene_set_view(scene, cue->has_view ? &cue->view : NULL);
}
