/* Private to asset/: puts a mote_model together, whatever format it is read from. */
#ifndef MOTE_ASSET_BUILDER_H
#define MOTE_ASSET_BUILDER_H

#include "asset/asset.h"

#include <string.h>

/* A reader counts what the file holds, reserves that, adds the bones, writes each part straight
 * into the arrays, and finishes. The model's counts say how much of each array is written. */
typedef struct mote_builder {
  mote_asset *asset;
  mote_model *model;
  const mote_asset_input *input;
  mote_asset_error *error;
  mote_arena scratch;

  const char **names;
  mote_model_bone *bones;
  mote_model_part *parts;
  mote_model_joint *joints;
  mote_model_binding *bindings;
  mote_mesh_vertex *vertices;
  uint32_t *indices;

  mote_asset_source *sources;
  mote_mesh_warning *warnings;
  size_t source_capacity, warning_capacity;
  struct mote_builder_image *images;
  size_t image_count, pixel_count;
} mote_builder;

/* ---- Readers ---- */

typedef enum mote_read_result {
  MOTE_READ_DONE,
  MOTE_READ_FAILED,
  MOTE_READ_DECLINED /* nothing was built, and Assimp should try */
} mote_read_result;

mote_read_result mote_read_gltf(mote_builder *b);
bool mote_read_with_assimp(mote_builder *b);

/* ---- Geometry ---- */

typedef struct mote_model_totals {
  size_t bones, parts, joints, vertices, indices;
} mote_model_totals;

void mote_totals_add_part(mote_model_totals *sum, size_t vertices, size_t triangles,
                          bool has_normals);
/* False, with the error, once the totals or the nesting of nodes pass a limit. */
bool mote_builder_fits(mote_builder *b, const mote_model_totals *sum, int depth);
bool mote_builder_reserve(mote_builder *b, const mote_model_totals *sum, bool animated);

/* Each gives the new one's index. */
int mote_builder_add_bone(mote_builder *b, const char *name, int parent, mote_frame rest);
uint32_t mote_builder_add_joint(mote_builder *b, int bone, mote_frame offset);

/* Where the next part is written. Its indices count from its own first vertex. A binding needs its
 * position, and its normal if the part has normals; a vertex needs its colour, u and v. */
typedef struct mote_part_draft {
  mote_mesh_vertex *vertices;
  mote_model_binding *bindings;
  uint32_t *indices;
  size_t vertex_count, index_count;
  bool has_normals;
  int bone; /* moves the vertices that have no weights */
} mote_part_draft;

mote_part_draft mote_builder_begin_part(mote_builder *b, int bone);
/* A vertex keeps its four heaviest. */
void mote_builder_add_weight(mote_builder *b, mote_model_binding *binding, uint32_t joint,
                             float weight);
/* The draft must have a triangle. `material` needs no indices. */
void mote_builder_end_part(mote_builder *b, const mote_part_draft *draft, mote_model_part material);

bool mote_builder_finish(mote_builder *b);

/* `uses` are bits of mote_mesh_use. Only the first few with the same `help` are kept. */
void mote_builder_warn(mote_builder *b, unsigned uses, const char *help, const char *format, ...)
    MOTE_PRINTF(4, 5);
/* The warnings that any format can earn. */
void mote_builder_warn_of_lines(mote_builder *b);
void mote_builder_warn_of_morphs(mote_builder *b, const char *animation);
void mote_builder_warn_of_map(mote_builder *b, unsigned uses, const char *material,
                              const char *kind);

/* ---- Files and images ---- */

/* Names the file to watch should the model fail now. */
void mote_builder_suspect(mote_builder *b, const char *path);
/* Reads a file that the model names, and records and suspects it whether or not it is there. */
bool mote_builder_read(mote_builder *b, const char *path, mote_file *file, mote_asset_error *error);
/* A relative URI as a path. NULL if memory ran out. */
char *mote_builder_decode_uri(mote_builder *b, const char *uri);

/* NULL unless it has been decoded. */
const mote_image *mote_builder_find_image(const mote_builder *b, const char *name);
/* The image called `name`, decoded once: from `packed` if that has data, or else from the file of
 * that name. It lives as long as the model. NULL, with `error`, if it cannot be used. */
const mote_image *mote_builder_image(mote_builder *b, const char *name, mote_file packed,
                                     mote_asset_error *error);
/* The image made opaque where its alpha is at least `cutoff`, and clear elsewhere. NULL, with the
 * builder's error, past a limit. */
const mote_image *mote_builder_cut_image(mote_builder *b, const mote_image *image, float cutoff);

/* Linear light as sRGB. It may pass 1. */
static inline float mote_srgb_of(float light) {
  light = mote_clampf(light, 0, 1e6f);
  return light <= 0.0031308f ? light * 12.92f : 1.055f * powf(light, 1 / 2.4f) - 0.055f;
}

#endif
