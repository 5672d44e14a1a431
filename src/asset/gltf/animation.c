#include "asset/gltf/gltf.h"

enum { MAX_KEYS = 16000000 };

/* An animation while its channels, which each move one thing, are gathered by bone. */
typedef struct gathering {
  mote_gltf *g;
  mote_model_channel *channels;
  size_t *channel_of_bone; /* from 1, and left over from earlier animations */
  mote_model_animation animation;
  size_t key_count; /* in all animations */
} gathering;

#define KEEP(g, type, count)                                                                       \
  ((type *)mote_gltf_array(g, &(g)->b->asset->arena, count, sizeof(type)))

static mote_model_track still_track(mote_gltf *g, const float value[4]) {
  mote_model_key *key = KEEP(g, mote_model_key, 1);
  if (key) {
    memcpy(key->value, value, sizeof key->value);
  }
  return (mote_model_track){.keys = key, .count = 1};
}

static mote_model_track read_track(gathering *a, const cJSON *sampler,
                                   const mote_gltf_accessor *times, size_t parts) {
  mote_gltf *g = a->g;
  const char *way = mote_gltf_text(sampler, "interpolation", "LINEAR");
  bool cubic = strcmp(way, "CUBICSPLINE") == 0;
  mote_gltf_accessor values = mote_gltf_accessor_of(g, sampler, "output", parts, parts);
  a->key_count += times->count;
  if (!times->count || values.count < times->count * (cubic ? 3 : 1)) {
    mote_gltf_fail(g, "an animation has no times, or fewer values than times");
  } else if (a->key_count > MAX_KEYS) {
    g->failed = !mote_asset_fail(g->b->error, "the model is past the limit of 16 million keys");
  }
  mote_model_key *keys = g->failed ? NULL : KEEP(g, mote_model_key, times->count);
  mote_model_slopes *slopes = keys && cubic ? KEEP(g, mote_model_slopes, times->count) : NULL;
  for (size_t i = 0; keys && i < times->count; i++) {
    mote_gltf_read(times, i, &keys[i].time);
    mote_gltf_read(&values, cubic ? 3 * i + 1 : i, keys[i].value);
    if (slopes) {
      mote_gltf_read(&values, 3 * i, slopes[i].in);
      mote_gltf_read(&values, 3 * i + 2, slopes[i].out);
    }
  }
  return (mote_model_track){keys, times->count, slopes, strcmp(way, "STEP") == 0};
}

/* What the animation does not move stays as the node has it. */
static mote_model_channel *channel_of(gathering *a, const cJSON *node, int bone) {
  size_t *number = &a->channel_of_bone[bone];
  if (!*number || *number > a->animation.channel_count || a->channels[*number - 1].bone != bone) {
    mote_gltf_pose pose = mote_gltf_pose_of(node);
    *number = ++a->animation.channel_count;
    a->channels[*number - 1] = (mote_model_channel){.bone = bone};
    if (!mote_gltf_member(node, "matrix")) {
      a->channels[*number - 1] =
          (mote_model_channel){bone, still_track(a->g, pose.translation),
                               still_track(a->g, pose.rotation), still_track(a->g, pose.scale)};
    }
  }
  return &a->channels[*number - 1];
}

static void add_channel(gathering *a, const cJSON *json, const mote_gltf_list *samplers,
                        const char *name) {
  mote_gltf *g = a->g;
  const cJSON *target = mote_gltf_member(json, "target");
  const cJSON *node = mote_gltf_follow(g, target, "node", MOTE_GLTF_NODE);
  const cJSON *sampler = mote_gltf_at(g, samplers, mote_gltf_member(json, "sampler"));
  const char *path = mote_gltf_text(target, "path", "");
  mote_gltf_accessor times = mote_gltf_accessor_of(g, sampler, "input", 1, 1);
  if (times.count) {
    float end = 0;
    mote_gltf_read(&times, times.count - 1, &end);
    a->animation.duration = mote_clampf(end, a->animation.duration, 1e9f);
  }
  int bone = node ? g->bone_of_node[mote_gltf_size(g, target, "node")] : -1;
  if (bone < 0) {
    return;
  }
  if (strcmp(path, "translation") == 0) {
    channel_of(a, node, bone)->position = read_track(a, sampler, &times, 3);
  } else if (strcmp(path, "rotation") == 0) {
    channel_of(a, node, bone)->rotation = read_track(a, sampler, &times, 4);
  } else if (strcmp(path, "scale") == 0) {
    channel_of(a, node, bone)->scale = read_track(a, sampler, &times, 3);
  } else if (strcmp(path, "weights") == 0) {
    mote_builder_warn_of_morphs(g->b, name);
  }
}

/* One without a name is called by its number. */
void mote_gltf_add_animations(mote_gltf *g) {
  mote_model *model = g->b->model;
  mote_arena *arena = &g->b->asset->arena;
  mote_gltf_list list = mote_gltf_list_of(g, g->root, "animations");
  mote_model_animation *animations = KEEP(g, mote_model_animation, list.count);
  const char **names = KEEP(g, const char *, list.count);
  gathering a = {.g = g, .channel_of_bone = MOTE_GLTF_NEW(g, size_t, model->mesh.bone_count)};
  for (size_t i = 0; !g->failed && i < list.count; i++) {
    const char *name = mote_gltf_text(list.items[i], "name", NULL);
    names[i] = name ? mote_arena_string(arena, name) : mote_arena_printf(arena, "%d", (int)i);
    mote_gltf_list channels = mote_gltf_list_of(g, list.items[i], "channels");
    mote_gltf_list samplers = mote_gltf_list_of(g, list.items[i], "samplers");
    a.channels = KEEP(g, mote_model_channel, channels.count);
    a.animation = (mote_model_animation){.channels = a.channels};
    for (size_t k = 0; !g->failed && names[i] && k < channels.count; k++) {
      add_channel(&a, channels.items[k], &samplers, names[i]);
    }
    animations[i] = a.animation;
  }
  model->animations = animations;
  model->mesh.animation_names = names;
  model->mesh.animation_count = list.count;
}
