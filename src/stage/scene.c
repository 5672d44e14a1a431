#include "stage/scene.h"

#include "sim/inspect.h"
#include "stage/framing.h"

#include <stdlib.h>

struct mote_scene {
  mote_player player;
  mote_framing framing;
  mote_view view;
  bool has_view;
};

mote_scene *mote_scene_create(const mote_world_def *def) {
  mote_scene *scene = calloc(1, sizeof *scene);
  mote_world *world = scene ? mote_world_create(def) : NULL;
  if (!world) {
    free(scene);
    return NULL;
  }
  scene->player.world = world;
  scene->framing.view = mote_framing_default();
  return scene;
}

void mote_scene_destroy(mote_scene *scene) {
  if (scene) {
    mote_player_stop(&scene->player);
    mote_world_destroy(scene->player.world);
    free(scene);
  }
}

static mote_view view_at(const mote_scene *scene, double time) {
  const mote_effect *effect = scene->player.effect;
  mote_uniforms uniforms = mote_player_sync(&scene->player, time);
  if (scene->has_view) {
    return scene->view;
  }
  return mote_framing_apply(&scene->framing.view, effect ? effect->stage->camera : NULL, &uniforms);
}

static void aim(mote_scene *scene, double time) {
  mote_view view = view_at(scene, time);
  mote_world_set_viewpoint(scene->player.world, mote_view_transform(&view));
}

bool mote_scene_set_effect(mote_scene *scene, mote_effect *effect) {
  mote_player *player = &scene->player;
  if (!effect) {
    mote_player_stop(player);
    return true;
  }
  if (effect == player->effect) {
    return true;
  }
  if (player->effect && !scene->has_view) {
    /* The new effect is played up to now at once, and its weather must gather round its own camera.
     */
    mote_player next = {.world = player->world};
    if (mote_player_start(&next, effect, player)) {
      mote_uniforms uniforms = mote_player_sync(&next, mote_scene_time(scene));
      mote_view view = mote_framing_apply(&scene->framing.view, effect->stage->camera, &uniforms);
      mote_world_set_viewpoint(player->world, mote_view_transform(&view));
      mote_player_stop(&next);
    }
  }
  bool shown = player->effect ? mote_player_replace(player, effect)
                              : mote_player_start(player, effect, player);
  aim(scene, mote_scene_time(scene));
  return shown;
}

mote_effect *mote_scene_effect(const mote_scene *scene) { return scene->player.effect; }
mote_world *mote_scene_world(const mote_scene *scene) { return scene->player.world; }
mote_instance mote_scene_instance(const mote_scene *scene) { return scene->player.instance; }

void mote_scene_set_seed(mote_scene *scene, uint32_t seed) {
  mote_player *player = &scene->player;
  double time = mote_scene_time(scene);
  bool changed = seed != player->seed;
  player->seed = seed;
  if (changed && player->effect && mote_player_start(player, player->effect, player) && time > 0) {
    mote_scene_seek(scene, time);
  }
}

void mote_scene_seek(mote_scene *scene, double time) {
  aim(scene, time);
  mote_instance_seek(scene->player.world, scene->player.instance, time);
}

void mote_scene_update(mote_scene *scene, double dt) {
  aim(scene, mote_scene_time(scene) + (dt > 0 ? dt : 0));
  mote_world_update(scene->player.world, dt);
}

double mote_scene_time(const mote_scene *scene) {
  return mote_instance_time(scene->player.world, scene->player.instance);
}

void mote_scene_frame(mote_scene *scene, float aspect, double begin, double end) {
  if (scene->player.effect) {
    mote_framing framing = {mote_framing_find(&scene->player, aspect, begin, end)};
    mote_scene_set_framing(scene, &framing);
  }
}

mote_framing mote_scene_framing(const mote_scene *scene) { return scene->framing; }

void mote_scene_set_framing(mote_scene *scene, const mote_framing *framing) {
  scene->framing = *framing;
  aim(scene, mote_scene_time(scene));
}

mote_view mote_scene_view(const mote_scene *scene) {
  return view_at(scene, mote_scene_time(scene));
}

void mote_scene_set_view(mote_scene *scene, const mote_view *view) {
  scene->has_view = view != NULL;
  if (view) {
    scene->view = *view;
  }
  aim(scene, mote_scene_time(scene));
}

mote_uniforms mote_scene_uniforms(const mote_scene *scene) {
  return mote_instance_uniforms(scene->player.world, scene->player.instance, -1);
}
