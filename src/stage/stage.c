#include "stage/stage.h"

#include "sim/inspect.h"
#include "stage/framing.h"

#include <stdlib.h>

struct mote_stage {
  mote_player player;
  mote_framing framing;
  mote_view view;
  bool has_view;
};

mote_stage *mote_stage_create(const mote_world_def *def) {
  mote_stage *stage = calloc(1, sizeof *stage);
  mote_world *world = stage ? mote_world_create(def) : NULL;
  if (!world) {
    free(stage);
    return NULL;
  }
  stage->player.world = world;
  stage->framing.view = mote_framing_default();
  return stage;
}

void mote_stage_destroy(mote_stage *stage) {
  if (stage) {
    mote_player_stop(&stage->player);
    mote_world_destroy(stage->player.world);
    free(stage);
  }
}

mote_view mote_stage_view_at(const mote_stage *stage, double time) {
  const mote_effect *effect = stage->player.effect;
  mote_uniforms uniforms = mote_player_sync(&stage->player, time);
  if (stage->has_view) {
    return stage->view;
  }
  return mote_framing_apply(&stage->framing.view, effect ? effect->stage->camera : NULL, &uniforms);
}

static void aim(mote_stage *stage, double time) {
  mote_view view = mote_stage_view_at(stage, time);
  mote_world_set_viewpoint(stage->player.world, mote_view_transform(&view));
}

bool mote_stage_set_effect(mote_stage *stage, mote_effect *effect) {
  mote_player *player = &stage->player;
  if (!effect) {
    mote_player_stop(player);
    return true;
  }
  if (effect == player->effect) {
    return true;
  }
  if (player->effect && !stage->has_view) {
    /* The new effect is played up to now at once, and its weather must gather round its own camera.
     */
    mote_player next = {.world = player->world};
    if (mote_player_start(&next, effect, player)) {
      mote_uniforms uniforms = mote_player_sync(&next, mote_stage_time(stage));
      mote_view view = mote_framing_apply(&stage->framing.view, effect->stage->camera, &uniforms);
      mote_world_set_viewpoint(player->world, mote_view_transform(&view));
      mote_player_stop(&next);
    }
  }
  bool shown = player->effect ? mote_player_replace(player, effect)
                              : mote_player_start(player, effect, player);
  aim(stage, mote_stage_time(stage));
  return shown;
}

mote_effect *mote_stage_effect(const mote_stage *stage) { return stage->player.effect; }
const mote_player *mote_stage_player(const mote_stage *stage) { return &stage->player; }
mote_world *mote_stage_world(const mote_stage *stage) { return stage->player.world; }
mote_instance mote_stage_instance(const mote_stage *stage) { return stage->player.instance; }

void mote_stage_set_seed(mote_stage *stage, uint32_t seed) {
  mote_player *player = &stage->player;
  double time = mote_stage_time(stage);
  bool changed = seed != player->seed;
  player->seed = seed;
  if (changed && player->effect && mote_player_start(player, player->effect, player) && time > 0) {
    mote_stage_seek(stage, time);
  }
}

void mote_stage_seek(mote_stage *stage, double time) {
  aim(stage, time);
  mote_instance_seek(stage->player.world, stage->player.instance, time);
}

void mote_stage_update(mote_stage *stage, double dt) {
  aim(stage, mote_stage_time(stage) + (dt > 0 ? dt : 0));
  mote_world_update(stage->player.world, dt);
}

double mote_stage_time(const mote_stage *stage) {
  return mote_instance_time(stage->player.world, stage->player.instance);
}

void mote_stage_frame(mote_stage *stage, float aspect, double begin, double end) {
  if (stage->player.effect) {
    mote_framing framing = {mote_framing_find(&stage->player, stage->player.effect->stage->camera,
                                              NULL, aspect, begin, end)};
    mote_stage_set_framing(stage, &framing);
  }
}

mote_framing mote_stage_framing(const mote_stage *stage) { return stage->framing; }

void mote_stage_set_framing(mote_stage *stage, const mote_framing *framing) {
  stage->framing = *framing;
  aim(stage, mote_stage_time(stage));
}

mote_view mote_stage_view(const mote_stage *stage) {
  return mote_stage_view_at(stage, mote_stage_time(stage));
}

void mote_stage_set_view(mote_stage *stage, const mote_view *view) {
  stage->has_view = view != NULL;
  if (view) {
    stage->view = *view;
  }
  aim(stage, mote_stage_time(stage));
}

mote_uniforms mote_stage_uniforms(const mote_stage *stage) {
  return mote_instance_uniforms(stage->player.world, stage->player.instance, -1);
}
