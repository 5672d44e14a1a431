#include "stage/player.h"

#include "stage/values.h"

#include <stdlib.h>
#include <string.h>

static bool locate(void *user, const char *name, double time, mote_transform *transform) {
  const mote_player *player = user;
  mote_uniforms uniforms = {.params = player->params, .time = time};
  return player->effect && mote_stage_locate(player->effect->stage, name, &uniforms, transform);
}

mote_uniforms mote_player_sync(const mote_player *player, double time) {
  for (int i = 0; player->effect && i < player->effect->param_count; i++) {
    mote_instance_get_param(player->world, player->instance, player->effect->params[i].name,
                            player->params + 4 * i);
  }
  return (mote_uniforms){.params = player->params, .time = time};
}

static bool is_default(const mote_param *param, const float *values) {
  int parts = mote_param_parts(param);
  for (int i = 0; i < parts; i++) {
    if (values[i] != param->default_value[i]) {
      return false;
    }
  }
  return true;
}

/* The params of `effect`, taking from `like` any of the same name that was changed there. */
static float *carry_params(const mote_effect *effect, const mote_player *like) {
  float *params = calloc((size_t)effect->param_count + 1, 4 * sizeof *params);
  mote_player_sync(like, 0);
  for (int i = 0; params && i < effect->param_count; i++) {
    const mote_param *param = &effect->params[i];
    const float *values = param->default_value;
    for (int j = 0; like->effect && j < like->effect->param_count; j++) {
      const mote_param *old = &like->effect->params[j];
      if (strcmp(old->name, param->name) == 0 && !is_default(old, like->params + 4 * j)) {
        values = like->params + 4 * j;
      }
    }
    memcpy(params + 4 * i, values, 4 * sizeof *params);
  }
  return params;
}

bool mote_player_start(mote_player *player, mote_effect *effect, const mote_player *like) {
  mote_instance_def def = mote_default_instance_def();
  def.seed = player->seed;
  def.user = player;
  def.locate = locate;
  float *params = carry_params(effect, like);
  mote_instance instance =
      params ? mote_instance_create(player->world, effect, &def) : (mote_instance){0};
  if (!mote_instance_exists(player->world, instance)) {
    free(params);
    return false;
  }
  mote_effect_retain(effect);
  mote_player_stop(player);
  *player = (mote_player){player->world, instance, effect, player->seed, params};
  for (int i = 0; i < effect->param_count; i++) {
    if (!is_default(&effect->params[i], params + 4 * i)) {
      mote_instance_set_param(player->world, instance, effect->params[i].name, params + 4 * i, 4);
    }
  }
  return true;
}

bool mote_player_replace(mote_player *player, mote_effect *effect) {
  float *params = carry_params(effect, player);
  if (!params) {
    return false;
  }
  /* The world plays the new effect up to now, and meanwhile asks where its models are. */
  mote_player old = *player;
  player->effect = effect;
  player->params = params;
  if (!mote_world_replace_effect(player->world, old.effect, effect)) {
    *player = old;
    free(params);
    return false;
  }
  mote_effect_retain(effect);
  mote_effect_release(old.effect);
  free(old.params);
  return true;
}

void mote_player_stop(mote_player *player) {
  mote_instance_destroy(player->world, player->instance);
  mote_effect_release(player->effect);
  free(player->params);
  *player = (mote_player){.world = player->world, .seed = player->seed};
}
