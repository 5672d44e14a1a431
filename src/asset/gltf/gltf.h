/* Private to asset/: reads glTF 2.0. Assimp is not used for it, because what Assimp makes of
 * packed attributes, morph weights, interpolation and repeated names is wrong, or differs from one
 * version to the next. */
#ifndef MOTE_ASSET_GLTF_H
#define MOTE_ASSET_GLTF_H

#include "asset/builder.h"

#include <cjson/cJSON.h>

/* The document's lists that other parts name by index. */
typedef enum mote_gltf_kind {
  MOTE_GLTF_ACCESSOR,
  MOTE_GLTF_BUFFER,
  MOTE_GLTF_VIEW,
  MOTE_GLTF_IMAGE,
  MOTE_GLTF_MATERIAL,
  MOTE_GLTF_MESH,
  MOTE_GLTF_NODE,
  MOTE_GLTF_SAMPLER,
  MOTE_GLTF_SCENE,
  MOTE_GLTF_SKIN,
  MOTE_GLTF_TEXTURE,
  MOTE_GLTF_KIND_COUNT
} mote_gltf_kind;

typedef struct mote_gltf_list {
  const char *key;
  const cJSON **items;
  size_t count;
} mote_gltf_list;

/* Which UV set a texture is read at, and KHR_texture_transform's change to it. */
typedef struct mote_gltf_placement {
  float set, rotation, offset[2], scale[2];
} mote_gltf_placement;

typedef struct mote_gltf_material {
  const char *name; /* NULL until it is read */
  mote_model_part part;
  float color[4]; /* linear; to be multiplied into the vertices' */
  mote_gltf_placement placement;
} mote_gltf_material;

/* A file while it is read. The first failure is kept, and after it lookups give NULL and accessors
 * are empty, so callers need only check `failed` before they rely on what they got. */
typedef struct mote_gltf {
  mote_builder *b;
  const cJSON *root;
  mote_gltf_list lists[MOTE_GLTF_KIND_COUNT];
  mote_file chunk;               /* the binary part of a .glb */
  mote_file *buffers;            /* each is read when it is first used */
  mote_gltf_material *materials; /* likewise; the last is the default one */
  int *bone_of_node;             /* -1 for a node that is not in the scene */
  size_t work;                   /* accessor items used so far, which is limited */
  bool failed;
} mote_gltf;

/* ---- document.c ---- */

/* Says "the model is damaged: ...", and gives false. */
bool mote_gltf_fail(mote_gltf *g, const char *format, ...) MOTE_PRINTF(2, 3);
void *mote_gltf_array(mote_gltf *g, mote_arena *arena, size_t count, size_t item_size);
#define MOTE_GLTF_NEW(g, type, count)                                                              \
  ((type *)mote_gltf_array(g, &(g)->b->scratch, count, sizeof(type)))

/* These take NULL for an object, as one with no members. */
#define mote_gltf_member cJSON_GetObjectItemCaseSensitive
const cJSON *mote_gltf_extension(const cJSON *object, const char *name);
const char *mote_gltf_text(const cJSON *object, const char *key, const char *fallback);
float mote_gltf_number(const cJSON *object, const char *key, float fallback);
/* Overwrites as many of `values` as the list has. */
void mote_gltf_numbers(const cJSON *object, const char *key, float *values, size_t count);
/* A count, offset or code; 0 if absent. */
size_t mote_gltf_size(mote_gltf *g, const cJSON *object, const char *key);

mote_gltf_list mote_gltf_list_of(mote_gltf *g, const cJSON *object, const char *key);
/* The item that `index` names. NULL if `index` is; naming nothing is a failure. */
const cJSON *mote_gltf_at(mote_gltf *g, const mote_gltf_list *list, const cJSON *index);
static inline const cJSON *mote_gltf_follow(mote_gltf *g, const cJSON *object, const char *key,
                                            mote_gltf_kind kind) {
  return mote_gltf_at(g, &g->lists[kind], mote_gltf_member(object, key));
}

/* ---- accessor.c ---- */

/* The bytes of a "data:" URI, or of the view that an object's "bufferView" names. No data after a
 * failure. */
mote_file mote_gltf_data_uri(mote_gltf *g, const char *uri);
mote_file mote_gltf_view(mote_gltf *g, const cJSON *object);

typedef struct mote_gltf_run {
  const uint8_t *data; /* NULL is all zeros */
  size_t count, stride, type;
} mote_gltf_run;

typedef struct mote_gltf_accessor {
  size_t count, parts;
  bool normalized;
  mote_gltf_run dense, sparse_indices, sparse_values;
} mote_gltf_accessor;

/* The accessor that an object's `key` names, checked to lie in its buffer and to have from `least`
 * to `most` parts. Its count is 0 if the key is absent. */
mote_gltf_accessor mote_gltf_accessor_of(mote_gltf *g, const cJSON *object, const char *key,
                                         size_t least, size_t most);
/* Writes the accessor's `parts` numbers. */
void mote_gltf_read(const mote_gltf_accessor *accessor, size_t index, float *values);
uint32_t mote_gltf_read_index(const mote_gltf_accessor *accessor, size_t index);

/* ---- The model ---- */

typedef struct mote_gltf_pose {
  float translation[4], rotation[4], scale[4];
} mote_gltf_pose;

mote_gltf_pose mote_gltf_pose_of(const cJSON *node);
/* NULL after a failure. */
const mote_gltf_material *mote_gltf_material_of(mote_gltf *g, const cJSON *primitive);

/* A node's use of a mesh. */
typedef struct mote_gltf_instance {
  int bone;
  const cJSON *weights; /* of morph targets, or NULL */
  uint32_t first_joint, joint_count;
} mote_gltf_instance;

void mote_gltf_count_primitive(mote_gltf *g, const cJSON *primitive, mote_model_totals *sum);
void mote_gltf_add_primitive(mote_gltf *g, const cJSON *primitive,
                             const mote_gltf_instance *instance);
void mote_gltf_add_scene(mote_gltf *g);
void mote_gltf_add_animations(mote_gltf *g);

#endif
