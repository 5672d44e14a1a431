#include "effect/stage_check.h"

#include "effect/load/loader.h"
#include "effect/load/mesh_warnings.h"

#include <string.h>

static bool has(const mote_item *item, const char *key) { return mote_item_get(item, key) != NULL; }

static bool is_among(const char *word, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (strcmp(word, names[i]) == 0) {
      return true;
    }
  }
  return false;
}

/* The short form puts an image in `color`; afterwards it is always under its own key. */
static bool settle_fill(mote_loader *loader, const mote_item *item, const mote_backdrop *fill,
                        const char *image_key, mote_image_ref *image) {
  if (!fill->image.path) {
    return has(item, "color");
  }
  if (image->path) {
    mote_load_key_error(loader, mote_item_get(item, image_key), MOTE_CODE_CONFLICTING_KEYS,
                        "\"color\" already names an image");
  }
  *image = fill->image;
  return false;
}

void mote_stage_finish_background(mote_loader *loader, const mote_item *item, void *object) {
  mote_stage_background *background = object;
  background->has_color = settle_fill(loader, item, &background->fill, "image", &background->image);
  background->has_top = has(item, "top");
  background->has_horizon = has(item, "horizon");
  background->has_bottom = has(item, "bottom");
}

void mote_stage_finish_ground(mote_loader *loader, const mote_item *item, void *object) {
  mote_stage_ground *ground = object;
  ground->has_color = settle_fill(loader, item, &ground->fill, "texture", &ground->texture);
}

void mote_stage_finish_camera(mote_loader *loader, const mote_item *item, void *object) {
  mote_stage_camera *camera = object;
  camera->has_position = has(item, "position");
  camera->has_target = has(item, "target");
  camera->has_height = has(item, "height");
  camera->has_projection = has(item, "projection") || has(item, "fov") || camera->has_height;
  if (camera->has_height && !has(item, "projection")) {
    camera->projection = MOTE_ORTHOGRAPHIC;
  }
  bool orthographic = camera->projection == MOTE_ORTHOGRAPHIC;
  const mote_item *idle = mote_item_get(item, orthographic ? "fov" : "height");
  const mote_item *deciding =
      mote_item_get(item, has(item, "projection") ? "projection" : "height");
  /* A patch may change the projection without clearing what the inherited one needed. */
  if (idle && deciding && idle->scope->depth <= deciding->scope->depth) {
    mote_load_key_error(loader, idle, MOTE_CODE_CONFLICTING_KEYS, "%s camera has no \"%s\"",
                        orthographic ? "an orthographic" : "a perspective", idle->key);
    mote_load_help(loader, "a perspective camera has \"fov\", and an orthographic one \"height\"");
  }
}

void mote_stage_finish_bloom(mote_loader *loader, const mote_item *item, void *object) {
  (void)loader;
  mote_stage_bloom *bloom = object;
  bloom->has_threshold = has(item, "threshold");
}

void mote_stage_finish_fog(mote_loader *loader, const mote_item *item, void *object) {
  (void)loader;
  mote_stage_fog *fog = object;
  fog->has_color = has(item, "color");
  if (!has(item, "mode")) {
    fog->mode = has(item, "start") || has(item, "end") ? MOTE_STAGE_FOG_LINEAR : MOTE_STAGE_FOG_EXP;
  }
}

void mote_stage_finish_model(mote_loader *loader, const mote_item *item, void *object) {
  const mote_stage_prop *model = object;
  const mote_mesh *mesh = model->mesh.mesh;
  unsigned uses = MOTE_MESH_USE_STAGE | MOTE_MESH_USE_COLORS;
  uses |= mote_value_is(&model->lit, 0) ? 0u : MOTE_MESH_USE_LIGHTING;
  uses |= model->animation ? MOTE_MESH_USE_ANIMATION : 0u;
  mote_report_mesh_warnings(loader, mote_item_get(item, "file"), model->mesh, uses);
  if (mesh && model->animation &&
      !is_among(model->animation, mesh->animation_names, mesh->animation_count)) {
    const mote_item *animation = mote_item_get(item, "animation");
    mote_load_error(loader, animation, MOTE_CODE_UNKNOWN_NAME,
                    "the model has no animation called \"%s\"", model->animation);
    mote_load_suggest(loader, animation, model->animation, mesh->animation_names,
                      mesh->animation_count);
  }
}

void mote_stage_finish_key(mote_loader *loader, const mote_item *item, void *object) {
  static const char *const names[] = {"left", "right", "up", "down", "space"};
  const mote_stage_key *key = object;
  bool single =
      strlen(key->name) == 1 && strchr("abcdefghijklmnopqrstuvwxyz0123456789", *key->name);
  if (!single && !is_among(key->name, names, MOTE_COUNT_OF(names))) {
    mote_load_key_error(loader, item, MOTE_CODE_UNKNOWN_VALUE, "unknown keyboard key \"%s\"",
                        key->name);
    mote_load_help(loader, "write left, right, up, down, space, a lower-case letter or a digit");
  }
  const mote_item *param = mote_item_get(item, "param");
  int index = param && key->param ? mote_load_find_param(loader, param, key->param) : -1;
  if (index >= 0 && loader->effect->params[index].kind != MOTE_PARAM_NUMBER) {
    mote_load_error(loader, param, MOTE_CODE_WRONG_TYPE,
                    "a key can only nudge a number, and \"%s\" is not one", key->param);
  }
}

const mote_stage_prop *mote_stage_find_model(const mote_stage_def *stage, const char *follow,
                                             const char **bone) {
  size_t length = strcspn(follow, "/");
  *bone = follow[length] ? follow + length + 1 : NULL;
  for (int i = 0; i < stage->model_count; i++) {
    const char *name = stage->models[i].name;
    if (name && strncmp(name, follow, length) == 0 && !name[length]) {
      return &stage->models[i];
    }
  }
  return NULL;
}

static void check_follow(mote_loader *loader, const mote_item *stage_item,
                         const mote_stage_def *stage, const mote_item *follow) {
  const char *bone = NULL;
  const mote_stage_prop *model = mote_stage_find_model(stage, follow->text, &bone);
  const mote_mesh *mesh = model ? model->mesh.mesh : NULL;
  if (!model) {
    mote_load_error(loader, follow, MOTE_CODE_NOT_ON_STAGE,
                    "the stage has no model for \"%s\" to follow", follow->text);
    if (stage->model_count) {
      mote_load_suggest_member(loader, follow->text, mote_item_get(stage_item, "models"));
    } else {
      mote_load_help(loader, "write \"camera\", or name one of the stage's \"models\"");
    }
  } else if (mesh && bone && !is_among(bone, mesh->bone_names, mesh->bone_count)) {
    mote_load_error(loader, follow, MOTE_CODE_UNKNOWN_NAME, "\"%s\" has no bone called \"%s\"",
                    model->name, bone);
    mote_load_suggest(loader, follow, bone, mesh->bone_names, mesh->bone_count);
  }
}

static void make_solid(mote_loader *loader, const mote_item *item, mote_stage_def *stage) {
  const mote_item *models = mote_item_get(item, "models");
  stage->solid_count = stage->ground != NULL;
  for (int i = 0; i < stage->model_count; i++) {
    mote_stage_prop *model = (mote_stage_prop *)&stage->models[i];
    if (model->solid && model->mesh.mesh && mote_load_spend(loader, models, (size_t)i / 16)) {
      const mote_item *file = mote_item_get(mote_item_get(models, model->name), "file");
      model->tree = mote_load_triangle_tree(loader, file, model->mesh);
      stage->solid_count += model->tree ? mote_prop_copy_count(model) : 0;
    }
  }
  if (stage->solid_count > MOTE_MAX_STAGE_SOLIDS) {
    mote_load_key_error(loader, mote_item_get(item, "solid"), MOTE_CODE_OUT_OF_RANGE,
                        "a stage has at most %d solid things, and this has %d",
                        MOTE_MAX_STAGE_SOLIDS, stage->solid_count);
    mote_load_help(loader, "give the models that particles do not reach \"solid\": false");
  }
}

void mote_stage_finish(mote_loader *loader, const mote_item *item, void *object) {
  mote_stage_def *stage = object;
  if (stage->solid && loader->options.load_stage) {
    make_solid(loader, item, stage);
  }
  if (stage->light_count > MOTE_MAX_STAGE_LIGHTS) {
    mote_load_key_error(loader, mote_item_get(item, "lights"), MOTE_CODE_OUT_OF_RANGE,
                        "a stage has at most %d lights, and this has %d", MOTE_MAX_STAGE_LIGHTS,
                        stage->light_count);
  }
  for (int node = 0; node < loader->effect->node_count; node++) {
    const mote_item *follow = mote_item_get(loader->node_items[node], "follow");
    if (follow && follow->text && strcmp(follow->text, "camera") != 0 &&
        mote_load_spend(loader, follow, (size_t)stage->model_count / 16)) {
      check_follow(loader, item, stage, follow);
    }
  }
}
