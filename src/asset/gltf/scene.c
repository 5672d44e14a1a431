/* The default scene's nodes, and the skins and meshes that they use. */
#include "asset/gltf/gltf.h"

#include <stdio.h>

mote_gltf_pose mote_gltf_pose_of(const cJSON *node) {
  mote_gltf_pose pose = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
  mote_gltf_numbers(node, "translation", pose.translation, 3);
  mote_gltf_numbers(node, "rotation", pose.rotation, 4);
  mote_gltf_numbers(node, "scale", pose.scale, 3);
  return pose;
}

static mote_vec3 vector_of(const float *parts) { return mote_v3(parts[0], parts[1], parts[2]); }

static mote_frame frame_of_matrix(const float m[16]) {
  return (mote_frame){{vector_of(m), vector_of(m + 4), vector_of(m + 8)}, vector_of(m + 12)};
}

#define IDENTITY                                                                                   \
  { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

static mote_frame frame_of_node(const cJSON *node) {
  if (mote_gltf_member(node, "matrix")) {
    float matrix[16] = IDENTITY;
    mote_gltf_numbers(node, "matrix", matrix, 16);
    return frame_of_matrix(matrix);
  }
  mote_gltf_pose pose = mote_gltf_pose_of(node);
  const float *q = pose.rotation;
  return mote_frame_make(vector_of(pose.translation),
                         mote_quat_unit((mote_quat){q[0], q[1], q[2], q[3]}),
                         vector_of(pose.scale));
}

/* `indices` is a list of nodes, or NULL. */
static void count_nodes(mote_gltf *g, const cJSON *indices, int depth, mote_model_totals *sum) {
  for (const cJSON *index = indices ? indices->child : NULL; index && !g->failed;
       index = index->next) {
    const cJSON *node = mote_gltf_at(g, &g->lists[MOTE_GLTF_NODE], index);
    const cJSON *mesh = mote_gltf_follow(g, node, "mesh", MOTE_GLTF_MESH);
    const cJSON *primitive = NULL;
    sum->bones++;
    cJSON_ArrayForEach(primitive, mote_gltf_member(mesh, "primitives")) {
      mote_gltf_count_primitive(g, primitive, sum);
    }
    g->failed = g->failed || !mote_builder_fits(g->b, sum, depth);
    count_nodes(g, mote_gltf_member(node, "children"), depth + 1, sum);
  }
}

static void add_bones(mote_gltf *g, const cJSON *indices, int parent, const cJSON **node_of_bone) {
  const cJSON *index = NULL;
  cJSON_ArrayForEach(index, indices) {
    const cJSON *node = mote_gltf_at(g, &g->lists[MOTE_GLTF_NODE], index);
    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "nodes[%d]", index->valueint);
    int bone = mote_builder_add_bone(g->b, mote_gltf_text(node, "name", unnamed), parent,
                                     frame_of_node(node));
    node_of_bone[bone] = node;
    g->bone_of_node[index->valueint] = bone;
    add_bones(g, mote_gltf_member(node, "children"), bone, node_of_bone);
  }
}

/* Gives the instance's `first_joint` and `joint_count`. */
static mote_gltf_instance add_skin(mote_gltf *g, const cJSON *skin) {
  mote_gltf_instance made = {.first_joint = (uint32_t)g->b->model->joint_count};
  mote_gltf_accessor inverses = mote_gltf_accessor_of(g, skin, "inverseBindMatrices", 16, 16);
  const cJSON *index = NULL;
  cJSON_ArrayForEach(index, mote_gltf_member(skin, "joints")) {
    const cJSON *node = mote_gltf_at(g, &g->lists[MOTE_GLTF_NODE], index);
    int bone = node ? g->bone_of_node[index->valueint] : -1;
    float matrix[16] = IDENTITY;
    if (bone >= 0 && made.joint_count < inverses.count) {
      mote_gltf_read(&inverses, made.joint_count, matrix);
    }
    if (bone < 0) {
      mote_builder_warn(g->b, MOTE_MESH_USE_GEOMETRY, "export the skeleton with the mesh",
                        "some of its joints are not in its scene, so they do not move the skin");
    }
    mote_builder_add_joint(g->b, bone < 0 ? 0 : bone, frame_of_matrix(matrix));
    made.joint_count++;
  }
  return made;
}

/* `skins` remembers those that were added. */
static void add_mesh(mote_gltf *g, const cJSON *node, int bone, mote_gltf_instance *skins) {
  const cJSON *mesh = mote_gltf_follow(g, node, "mesh", MOTE_GLTF_MESH);
  const cJSON *skin = mesh ? mote_gltf_follow(g, node, "skin", MOTE_GLTF_SKIN) : NULL;
  mote_gltf_instance instance = {0};
  if (skin) {
    mote_gltf_instance *known = &skins[mote_gltf_size(g, node, "skin")];
    instance = *known = known->joint_count ? *known : add_skin(g, skin);
  }
  instance.bone = bone;
  instance.weights = mote_gltf_member(mote_gltf_member(node, "weights") ? node : mesh, "weights");
  const cJSON *primitive = NULL;
  cJSON_ArrayForEach(primitive, mote_gltf_member(mesh, "primitives")) {
    mote_gltf_add_primitive(g, primitive, &instance);
  }
}

/* The list of the scene's top nodes. A file that names no scene shows its first. */
static const cJSON *top_nodes(mote_gltf *g) {
  const mote_gltf_list *scenes = &g->lists[MOTE_GLTF_SCENE];
  const cJSON *scene = mote_gltf_follow(g, g->root, "scene", MOTE_GLTF_SCENE);
  if (!g->failed && !scenes->count) {
    g->failed = !mote_asset_fail(g->b->error, "the model has no scene");
  }
  return g->failed ? NULL : mote_gltf_member(scene ? scene : scenes->items[0], "nodes");
}

void mote_gltf_add_scene(mote_gltf *g) {
  const mote_gltf_list *skins = &g->lists[MOTE_GLTF_SKIN];
  const cJSON *top = top_nodes(g);
  bool needs_root = cJSON_GetArraySize(top) != 1;
  mote_model_totals sum = {.bones = needs_root};
  count_nodes(g, top, needs_root, &sum);
  for (size_t i = 0; i < skins->count; i++) {
    sum.joints += (size_t)cJSON_GetArraySize(mote_gltf_member(skins->items[i], "joints"));
  }
  bool animated = mote_gltf_member(g->root, "animations") != NULL;
  g->failed = g->failed || !mote_builder_reserve(g->b, &sum, animated);
  const cJSON **node_of_bone = MOTE_GLTF_NEW(g, const cJSON *, sum.bones);
  mote_gltf_instance *added_skins = MOTE_GLTF_NEW(g, mote_gltf_instance, skins->count);
  g->bone_of_node = MOTE_GLTF_NEW(g, int, g->lists[MOTE_GLTF_NODE].count);
  if (g->failed) {
    return;
  }
  memset(g->bone_of_node, -1, g->lists[MOTE_GLTF_NODE].count * sizeof *g->bone_of_node);
  add_bones(g, top,
            needs_root ? mote_builder_add_bone(g->b, "ROOT", -1, mote_frame_identity()) : -1,
            node_of_bone);
  for (size_t bone = 0; bone < sum.bones; bone++) {
    add_mesh(g, node_of_bone[bone], (int)bone, added_skins);
  }
}
