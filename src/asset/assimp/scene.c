#include "asset/assimp/scene.h"

static bool count_node(mote_ai_scene *scene, const struct aiNode *node, int depth,
                       mote_model_totals *sum) {
  sum->bones++;
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = scene->source->mMeshes[node->mMeshes[i]];
    mote_totals_add_part(sum, mesh->mNumVertices, mesh->mNumFaces, mesh->mNormals != NULL);
    sum->joints += mesh->mNumBones;
  }
  bool fits = mote_builder_fits(scene->b, sum, depth);
  for (unsigned i = 0; fits && i < node->mNumChildren; i++) {
    fits = count_node(scene, node->mChildren[i], depth + 1, sum);
  }
  return fits;
}

static mote_vec3 vector_of(struct aiVector3D v) { return mote_v3(v.x, v.y, v.z); }

static mote_frame frame_of(const struct aiMatrix4x4 *m) {
  return (mote_frame){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                      {m->a4, m->b4, m->c4}};
}

static void add_bones(mote_ai_scene *scene, const struct aiNode *node, int parent) {
  mote_frame rest =
      scene->is_fbx && parent < 0 ? mote_fbx_root(scene->source) : frame_of(&node->mTransformation);
  int bone = mote_builder_add_bone(scene->b, node->mName.data, parent, rest);
  scene->nodes[bone] = node;
  for (unsigned i = 0; i < node->mNumChildren; i++) {
    add_bones(scene, node->mChildren[i], bone);
  }
}

static void add_vertices(const mote_ai_scene *scene, const struct aiMesh *mesh,
                         const float color[4], const mote_part_draft *draft) {
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    mote_mesh_vertex *vertex = &draft->vertices[i];
    struct aiColor4D own = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
    const float parts[3] = {own.r, own.g, own.b};
    for (int c = 0; c < 3; c++) {
      vertex->color[c] = mote_unit_byte(mote_ai_channel(scene, parts[c] * color[c]));
    }
    vertex->color[3] = mote_unit_byte(own.a * color[3]);
    if (mesh->mTextureCoords[0]) {
      vertex->u = mote_clampf(mesh->mTextureCoords[0][i].x, -1e6f, 1e6f);
      vertex->v = mote_clampf(mesh->mTextureCoords[0][i].y, -1e6f, 1e6f);
    }
    draft->bindings[i].position = vector_of(mesh->mVertices[i]);
    draft->bindings[i].normal = mesh->mNormals ? vector_of(mesh->mNormals[i]) : mote_v3(0, 1, 0);
  }
}

/* A bone that is not among the nodes holds its vertices still on the node that has the mesh. */
static void add_weights(const mote_ai_scene *scene, const struct aiMesh *mesh,
                        const mote_part_draft *draft) {
  mote_builder *b = scene->b;
  for (unsigned i = 0; i < mesh->mNumBones; i++) {
    const struct aiBone *bone = mesh->mBones[i];
    int found = mote_model_find_bone(b->model, bone->mName.data);
    mote_frame offset = frame_of(&bone->mOffsetMatrix);
    if (scene->is_fbx) {
      mote_frame correction = mote_fbx_offset_correction(b, draft->bone);
      offset = mote_frame_mul(&offset, &correction);
    }
    uint32_t joint = found < 0 ? mote_builder_add_joint(b, draft->bone, mote_frame_identity())
                               : mote_builder_add_joint(b, found, offset);
    for (unsigned w = 0; bone->mWeights && w < bone->mNumWeights; w++) {
      const struct aiVertexWeight *weight = &bone->mWeights[w];
      if (weight->mVertexId < mesh->mNumVertices) {
        mote_builder_add_weight(b, &draft->bindings[weight->mVertexId], joint, weight->mWeight);
      }
    }
  }
}

static bool add_part(mote_ai_scene *scene, const struct aiMesh *mesh, int bone) {
  mote_part_draft draft = mote_builder_begin_part(scene->b, bone);
  draft.vertex_count = mesh->mNumVertices;
  draft.has_normals = mesh->mNormals != NULL;
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    for (int k = 0; mesh->mFaces[i].mNumIndices == 3 && k < 3; k++) {
      draft.indices[draft.index_count++] = mesh->mFaces[i].mIndices[k];
    }
  }
  if (draft.index_count < 3 * (size_t)mesh->mNumFaces) {
    mote_builder_warn_of_lines(scene->b);
  }
  if (draft.index_count == 0) {
    return true;
  }
  mote_model_part material = {0};
  float color[4];
  if (!mote_ai_material(scene, mesh->mMaterialIndex, &material, color)) {
    return false;
  }
  add_vertices(scene, mesh, color, &draft);
  add_weights(scene, mesh, &draft);
  mote_builder_end_part(scene->b, &draft, material);
  return true;
}

static mote_model_track vector_track(mote_arena *arena, const struct aiVectorKey *from,
                                     size_t count, double rate) {
  mote_model_key *keys = MOTE_ARENA_NEW(arena, mote_model_key, count);
  for (size_t i = 0; keys && i < count; i++) {
    struct aiVector3D v = from[i].mValue;
    keys[i] = (mote_model_key){(float)(from[i].mTime / rate), {v.x, v.y, v.z, 0}};
  }
  return (mote_model_track){.keys = keys, .count = count};
}

static mote_model_track rotation_track(mote_arena *arena, const struct aiQuatKey *from,
                                       size_t count, double rate) {
  mote_model_key *keys = MOTE_ARENA_NEW(arena, mote_model_key, count);
  for (size_t i = 0; keys && i < count; i++) {
    struct aiQuaternion q = from[i].mValue;
    keys[i] = (mote_model_key){(float)(from[i].mTime / rate), {q.x, q.y, q.z, q.w}};
  }
  return (mote_model_track){.keys = keys, .count = count};
}

static mote_model_animation animation_of(mote_builder *b, const struct aiAnimation *from) {
  mote_arena *arena = &b->asset->arena;
  double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25;
  mote_model_channel *channels = MOTE_ARENA_NEW(arena, mote_model_channel, from->mNumChannels);
  size_t count = 0;
  for (unsigned i = 0; channels && i < from->mNumChannels; i++) {
    const struct aiNodeAnim *keys = from->mChannels[i];
    int bone = mote_model_find_bone(b->model, keys->mNodeName.data);
    if (bone >= 0) {
      channels[count++] = (mote_model_channel){
          bone, vector_track(arena, keys->mPositionKeys, keys->mNumPositionKeys, rate),
          rotation_track(arena, keys->mRotationKeys, keys->mNumRotationKeys, rate),
          vector_track(arena, keys->mScalingKeys, keys->mNumScalingKeys, rate)};
    }
  }
  return (mote_model_animation){mote_clampf((float)(from->mDuration / rate), 0, 1e9f), channels,
                                count};
}

/* One without a name is called by its number. */
static void add_animations(mote_builder *b, const struct aiScene *source) {
  mote_arena *arena = &b->asset->arena;
  mote_model_animation *animations =
      MOTE_ARENA_NEW(arena, mote_model_animation, source->mNumAnimations);
  const char **names = MOTE_ARENA_NEW(arena, const char *, source->mNumAnimations);
  for (unsigned i = 0; animations && names && i < source->mNumAnimations; i++) {
    const char *name = source->mAnimations[i]->mName.data;
    names[i] = name[0] ? mote_arena_string(arena, name) : mote_arena_printf(arena, "%u", i);
    animations[i] = animation_of(b, source->mAnimations[i]);
    if (names[i] && source->mAnimations[i]->mNumMorphMeshChannels) {
      mote_builder_warn_of_morphs(b, names[i]);
    }
  }
  b->model->animations = animations;
  b->model->mesh.animation_names = names;
  b->model->mesh.animation_count = source->mNumAnimations;
}

bool mote_ai_convert(mote_ai_scene *scene) {
  const struct aiScene *source = scene->source;
  mote_builder *b = scene->b;
  mote_model_totals sum = {0};
  if (!source->mRootNode) {
    return mote_asset_fail(b->error, "the model has no triangles");
  }
  if (!count_node(scene, source->mRootNode, 0, &sum) ||
      !mote_builder_reserve(b, &sum, source->mNumAnimations > 0)) {
    return false;
  }
  scene->nodes = MOTE_ARENA_NEW(&b->scratch, const struct aiNode *, sum.bones);
  if (!scene->nodes) {
    return mote_asset_no_memory(b->error);
  }
  add_bones(scene, source->mRootNode, -1);
  for (size_t bone = 0; bone < sum.bones; bone++) {
    for (unsigned i = 0; i < scene->nodes[bone]->mNumMeshes; i++) {
      if (!add_part(scene, source->mMeshes[scene->nodes[bone]->mMeshes[i]], (int)bone)) {
        return false;
      }
    }
  }
  add_animations(b, source);
  return mote_builder_finish(b);
}
