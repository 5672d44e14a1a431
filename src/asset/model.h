/* The full model behind a mote_mesh: parts, bones and animations. It is immutable. */
#ifndef MOTE_ASSET_MODEL_H
#define MOTE_ASSET_MODEL_H

#include "asset/assets.h"
#include "base/vector.h"

/* What alpha means on the stage. */
typedef enum mote_coverage {
  MOTE_COVERAGE_STENCIL, /* cut out where the texture is less than half opaque */
  MOTE_COVERAGE_OPAQUE,
  MOTE_COVERAGE_MASK, /* cut out where the texture's alpha times the vertex's is below `cutoff` */
  MOTE_COVERAGE_BLEND
} mote_coverage;

/* An image, or NULL, and how it is sampled. */
typedef struct mote_model_map {
  const mote_image *image;
  mote_filter filter;
  mote_wrap wrap[2];
} mote_model_map;

/* A run of the mesh's indices with one material. The material's colour is already multiplied into
 * the vertices' colours, so a renderer needs only those and the texture. */
typedef struct mote_model_part {
  size_t first_index, index_count;
  const mote_image *texture; /* or NULL */
  mote_filter filter;
  mote_wrap wrap[2];
  mote_coverage coverage;
  float cutoff;
  const mote_image *cut_texture; /* for a mask: `texture` with the cutoff applied */
  float emissive[3];             /* sRGB, added after lighting */
  mote_model_map glow;           /* multiplies `emissive` */
  bool two_sided, unlit;
  mote_vec3 middle; /* of a box round it in the rest pose; a file's parts are sorted by it */
} mote_model_part;

/* Every node of the file is a bone. Parents come before children. */
typedef struct mote_model_bone {
  int parent;      /* -1 for the root */
  mote_frame rest; /* relative to the parent */
} mote_model_bone;

typedef struct mote_model_key {
  float time;     /* seconds */
  float value[4]; /* a vector, or a quaternion */
} mote_model_key;

/* How fast a value changes on each side of a key, a second. */
typedef struct mote_model_slopes {
  float in[4], out[4];
} mote_model_slopes;

typedef struct mote_model_track {
  const mote_model_key *keys;
  size_t count;
  const mote_model_slopes *slopes; /* one a key, for a cubic spline; or NULL */
  bool stepped;                    /* each key holds until the next */
} mote_model_track;

typedef struct mote_model_channel {
  int bone;
  mote_model_track position, rotation, scale;
} mote_model_channel;

typedef struct mote_model_animation {
  float duration; /* seconds */
  const mote_model_channel *channels;
  size_t channel_count;
} mote_model_animation;

/* Takes bind-pose vertices into a bone's frame. */
typedef struct mote_model_joint {
  int bone;
  mote_frame offset;
} mote_model_joint;

typedef struct mote_model_binding {
  mote_vec3 position, normal; /* in the bind pose */
  uint32_t joints[4];
  float weights[4]; /* they sum to 1 */
} mote_model_binding;

typedef struct mote_model {
  mote_mesh mesh;      /* in the rest pose; it has the counts and names of bones and animations */
  mote_vec3 low, high; /* a box around the rest pose */
  const mote_model_part *parts;
  const mote_model_bone *bones;
  const mote_model_animation *animations;
  const mote_model_joint *joints;
  const mote_model_binding *bindings; /* one a vertex; NULL without animations */
  size_t part_count, joint_count;
} mote_model;

/* NULL if some other hook than mote_asset_load_mesh made the mesh. It lives as long as the mesh. */
const mote_model *mote_mesh_model(const mote_mesh *mesh);

/* An index, or -1. */
int mote_model_find_bone(const mote_model *model, const char *name);
int mote_model_find_animation(const mote_model *model, const char *name);

/* Writes the frame of each of mesh.bone_count bones, in the model's space, `time` seconds into a
 * looping animation. Animation -1 is the rest pose. */
void mote_model_pose(const mote_model *model, int animation, double time, mote_frame *pose);

/* One bone of that pose, without working out the others. */
mote_frame mote_model_bone_frame(const mote_model *model, int animation, double time, int bone);

/* Writes mesh.vertex_count vertices in that pose. False if memory ran out. */
bool mote_model_skin(const mote_model *model, int animation, double time,
                     mote_mesh_vertex *vertices);

#endif
