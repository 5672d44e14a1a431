#include "asset/assimp/scene.h"

enum { MAX_BONES = 65536, MAX_DEPTH = 256, MAX_VERTICES = 8000000, MAX_INDICES = 3 * MAX_VERTICES };

/* The model's arrays while they are written; the model holds their counts. */
typedef struct builder {
  mote_scene *scene;
  mote_model *model;
  const struct aiNode **nodes;
  const char **names;
  mote_model_bone *bones;
  mote_model_part *parts;
  mote_model_joint *joints;
  mote_model_binding *bindings;
  mote_mesh_vertex *vertices;
  uint32_t *indices;
} builder;

typedef struct totals {
  size_t bones, parts, joints, vertices, indices;
} totals;

static bool count_node(const struct aiScene *source, const struct aiNode *node, int depth,
                       totals *sum) {
  sum->bones++;
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = source->mMeshes[node->mMeshes[i]];
    sum->parts++;
    sum->joints += 1 + (size_t)mesh->mNumBones;
    size_t corners = mesh->mNormals ? 0 : 3 * (size_t)mesh->mNumFaces;
    sum->vertices += corners > mesh->mNumVertices ? corners : mesh->mNumVertices;
    sum->indices += 3 * (size_t)mesh->mNumFaces;
  }
  bool fits = depth < MAX_DEPTH && sum->bones <= MAX_BONES && sum->vertices <= MAX_VERTICES &&
              sum->indices <= MAX_INDICES;
  for (unsigned i = 0; fits && i < node->mNumChildren; i++) {
    fits = count_node(source, node->mChildren[i], depth + 1, sum);
  }
  return fits;
}

static mote_vec3 vector_of(struct aiVector3D v) { return mote_v3(v.x, v.y, v.z); }

static mote_frame frame_of(const struct aiMatrix4x4 *m) {
  return (mote_frame){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                      {m->a4, m->b4, m->c4}};
}

static void add_bones(builder *b, const struct aiNode *node, int parent) {
  size_t index = b->model->mesh.bone_count++;
  b->nodes[index] = node;
  b->names[index] = mote_arena_string(&b->scene->asset->arena, node->mName.data);
  b->bones[index] = (mote_model_bone){parent, frame_of(&node->mTransformation)};
  for (unsigned i = 0; i < node->mNumChildren; i++) {
    add_bones(b, node->mChildren[i], (int)index);
  }
}

static void add_vertices(builder *b, const struct aiMesh *mesh, const float color[4]) {
  size_t first = b->model->mesh.vertex_count;
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    mote_mesh_vertex *vertex = &b->vertices[first + i];
    struct aiColor4D own = mesh->mColors[0] ? mesh->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
    const float parts[3] = {own.r, own.g, own.b};
    for (int c = 0; c < 3; c++) {
      vertex->color[c] = mote_unit_byte(mote_scene_channel(b->scene, parts[c] * color[c]));
    }
    vertex->color[3] = mote_unit_byte(own.a * color[3]);
    if (mesh->mTextureCoords[0]) {
      vertex->u = mote_clampf(mesh->mTextureCoords[0][i].x, -1e6f, 1e6f);
      vertex->v = mote_clampf(mesh->mTextureCoords[0][i].y, -1e6f, 1e6f);
    }
    b->bindings[first + i].position = vector_of(mesh->mVertices[i]);
    b->bindings[first + i].normal =
        mesh->mNormals ? vector_of(mesh->mNormals[i]) : mote_v3(0, 1, 0);
  }
}

/* Keeps the four heaviest. */
static void binding_add(mote_model_binding *binding, uint32_t joint, float weight) {
  int lightest = 0;
  for (int i = 1; i < 4; i++) {
    lightest = binding->weights[i] < binding->weights[lightest] ? i : lightest;
  }
  if (weight > binding->weights[lightest]) {
    binding->joints[lightest] = joint;
    binding->weights[lightest] = mote_minf(weight, 1);
  }
}

static uint32_t add_joint(builder *b, int bone, mote_frame offset) {
  b->joints[b->model->joint_count] = (mote_model_joint){bone, offset};
  return (uint32_t)b->model->joint_count++;
}

/* A vertex that no bone claims moves with the node that holds its mesh. */
static void add_weights(builder *b, const struct aiMesh *mesh, int node) {
  mote_model_binding *bindings = b->bindings + b->model->mesh.vertex_count;
  uint32_t rigid = add_joint(b, node, mote_frame_identity());
  for (unsigned i = 0; i < mesh->mNumBones; i++) {
    const struct aiBone *bone = mesh->mBones[i];
    int found = mote_model_find_bone(b->model, bone->mName.data);
    uint32_t joint = found < 0 ? rigid : add_joint(b, found, frame_of(&bone->mOffsetMatrix));
    for (unsigned w = 0; bone->mWeights && w < bone->mNumWeights; w++) {
      if (bone->mWeights[w].mVertexId < mesh->mNumVertices) {
        binding_add(&bindings[bone->mWeights[w].mVertexId], joint, bone->mWeights[w].mWeight);
      }
    }
  }
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    float *weights = bindings[i].weights;
    float sum = weights[0] + weights[1] + weights[2] + weights[3];
    if (sum == 0) {
      binding_add(&bindings[i], rigid, 1);
    }
    for (int k = 0; sum > 0 && k < 4; k++) {
      weights[k] /= sum;
    }
  }
}

/* A mesh without normals is flat-shaded, so each corner needs a vertex of its own. Assimp's step
 * for this goes wrong on glTF, whose vertices come already shared. */
static size_t flatten(builder *b, const mote_model_part *part, size_t shared_count, bool mirrored) {
  size_t first = b->model->mesh.vertex_count;
  mote_mesh_vertex *vertices = MOTE_ARENA_NEW(&b->scene->scratch, mote_mesh_vertex, shared_count);
  mote_model_binding *bindings =
      MOTE_ARENA_NEW(&b->scene->scratch, mote_model_binding, shared_count);
  if (!vertices || !bindings) {
    return shared_count;
  }
  memcpy(vertices, b->vertices + first, shared_count * sizeof *vertices);
  memcpy(bindings, b->bindings + first, shared_count * sizeof *bindings);
  memset(b->vertices + first, 0, shared_count * sizeof *vertices);
  memset(b->bindings + first, 0, shared_count * sizeof *bindings);
  uint32_t *indices = b->indices + part->first_index;
  for (size_t i = 0; i < part->index_count; i++) {
    b->vertices[first + i] = vertices[indices[i] - first];
    b->bindings[first + i] = bindings[indices[i] - first];
    indices[i] = (uint32_t)(first + i);
  }
  for (mote_model_binding *corner = b->bindings + first;
       corner < b->bindings + first + part->index_count; corner += 3) {
    mote_vec3 normal = mote_v3_cross(mote_v3_sub(corner[1].position, corner[0].position),
                                     mote_v3_sub(corner[2].position, corner[0].position));
    normal = mote_v3_unit(mote_v3_scale(normal, mirrored ? -1 : 1), mote_v3(0, 1, 0));
    corner[0].normal = corner[1].normal = corner[2].normal = normal;
  }
  return part->index_count;
}

static bool add_part(builder *b, const struct aiMesh *mesh, int node) {
  mote_mesh *out = &b->model->mesh;
  mote_model_part part = {.first_index = out->index_count};
  mote_frame frame = mote_model_bone_frame(b->model, -1, 0, node);
  bool mirrored = !mesh->mNumBones &&
                  mote_v3_dot(mote_v3_cross(frame.axis[0], frame.axis[1]), frame.axis[2]) < 0;
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    for (int k = 0; mesh->mFaces[i].mNumIndices == 3 && k < 3; k++) {
      b->indices[out->index_count++] =
          (uint32_t)out->vertex_count + mesh->mFaces[i].mIndices[mirrored ? 2 - k : k];
    }
  }
  part.index_count = out->index_count - part.first_index;
  float color[4];
  if (part.index_count == 0) {
    return true;
  }
  if (!mote_scene_material(b->scene, mesh->mMaterialIndex, &part, color)) {
    return false;
  }
  add_vertices(b, mesh, color);
  add_weights(b, mesh, node);
  out->vertex_count +=
      mesh->mNormals ? mesh->mNumVertices : flatten(b, &part, mesh->mNumVertices, mirrored);
  b->parts[b->model->part_count++] = part;
  return true;
}

static mote_model_track vector_track(mote_arena *arena, const struct aiVectorKey *from,
                                     size_t count, double rate) {
  mote_model_key *keys = MOTE_ARENA_NEW(arena, mote_model_key, count);
  for (size_t i = 0; keys && i < count; i++) {
    struct aiVector3D v = from[i].mValue;
    keys[i] = (mote_model_key){(float)(from[i].mTime / rate), {v.x, v.y, v.z, 0}};
  }
  return (mote_model_track){keys, count};
}

static mote_model_track rotation_track(mote_arena *arena, const struct aiQuatKey *from,
                                       size_t count, double rate) {
  mote_model_key *keys = MOTE_ARENA_NEW(arena, mote_model_key, count);
  for (size_t i = 0; keys && i < count; i++) {
    struct aiQuaternion q = from[i].mValue;
    keys[i] = (mote_model_key){(float)(from[i].mTime / rate), {q.x, q.y, q.z, q.w}};
  }
  return (mote_model_track){keys, count};
}

static mote_model_animation animation_of(builder *b, const struct aiAnimation *from) {
  mote_arena *arena = &b->scene->asset->arena;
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
static void add_animations(builder *b) {
  const struct aiScene *source = b->scene->source;
  mote_arena *arena = &b->scene->asset->arena;
  mote_model_animation *animations =
      MOTE_ARENA_NEW(arena, mote_model_animation, source->mNumAnimations);
  const char **names = MOTE_ARENA_NEW(arena, const char *, source->mNumAnimations);
  for (unsigned i = 0; animations && names && i < source->mNumAnimations; i++) {
    const char *name = source->mAnimations[i]->mName.data;
    names[i] = name[0] ? mote_arena_string(arena, name) : mote_arena_printf(arena, "%u", i);
    animations[i] = animation_of(b, source->mAnimations[i]);
  }
  b->model->animations = animations;
  b->model->mesh.animation_names = names;
  b->model->mesh.animation_count = source->mNumAnimations;
}

static bool allocate(builder *b, const totals *sum) {
  mote_scene *scene = b->scene;
  mote_arena *arena = &scene->asset->arena;
  mote_model *model = b->model;
  scene->textures =
      MOTE_ARENA_NEW(&scene->scratch, mote_scene_texture, scene->source->mNumMaterials);
  b->nodes = MOTE_ARENA_NEW(&scene->scratch, const struct aiNode *, sum->bones);
  model->mesh.bone_names = b->names = MOTE_ARENA_NEW(arena, const char *, sum->bones);
  model->bones = b->bones = MOTE_ARENA_NEW(arena, mote_model_bone, sum->bones);
  model->parts = b->parts = MOTE_ARENA_NEW(arena, mote_model_part, sum->parts);
  model->joints = b->joints = MOTE_ARENA_NEW(arena, mote_model_joint, sum->joints);
  model->bindings = b->bindings = MOTE_ARENA_NEW(
      scene->source->mNumAnimations ? arena : &scene->scratch, mote_model_binding, sum->vertices);
  model->mesh.vertices = b->vertices = MOTE_ARENA_NEW(arena, mote_mesh_vertex, sum->vertices);
  model->mesh.indices = b->indices = MOTE_ARENA_NEW(arena, uint32_t, sum->indices);
  return !arena->failed && !scene->scratch.failed;
}

bool mote_scene_convert(mote_scene *scene) {
  const struct aiScene *source = scene->source;
  builder b = {.scene = scene, .model = &scene->asset->model};
  totals sum = {0};
  if (source->mRootNode && !count_node(source, source->mRootNode, 0, &sum)) {
    return mote_asset_fail(
        scene->error,
        "the model is past a limit: 8 million vertices or triangles, 65,536 nodes, or nesting 256");
  }
  if (sum.indices == 0) {
    return mote_asset_fail(scene->error, "the model has no triangles");
  }
  if (allocate(&b, &sum)) {
    add_bones(&b, source->mRootNode, -1);
  }
  if (scene->asset->arena.failed || scene->scratch.failed) {
    return mote_asset_no_memory(scene->error);
  }
  for (size_t node = 0; node < sum.bones; node++) {
    for (unsigned i = 0; i < b.nodes[node]->mNumMeshes; i++) {
      if (!add_part(&b, source->mMeshes[b.nodes[node]->mMeshes[i]], (int)node)) {
        return false;
      }
    }
  }
  add_animations(&b);
  if (scene->asset->arena.failed || scene->scratch.failed ||
      !mote_model_skin(b.model, -1, 0, b.vertices)) {
    return mote_asset_no_memory(scene->error);
  }
  b.model->bindings = source->mNumAnimations ? b.bindings : NULL;
  return mote_model_finish(scene->asset, scene->error);
}
