/* Private to asset/: turns the scene that Assimp read into a mote_model. */
#ifndef MOTE_ASSET_SCENE_H
#define MOTE_ASSET_SCENE_H

#include "asset/asset.h"

#include <assimp/scene.h>

typedef struct mote_scene_texture {
  const char *name;
  const mote_image *image;
} mote_scene_texture;

typedef struct mote_scene {
  mote_asset *asset;
  const mote_asset_input *input;
  mote_asset_error *error;
  const struct aiScene *source;
  mote_arena scratch;
  bool linear_colors; /* as in glTF */
  mote_asset_source *sources;
  size_t source_capacity;
  mote_scene_texture *textures; /* room for one a material */
  size_t texture_count;
} mote_scene;

/* Names the file to watch should the import fail now. */
void mote_scene_suspect(mote_scene *scene, const char *path);
/* Reads a file that the model names, and records and suspects it whether or not it is there. */
bool mote_scene_read(mote_scene *scene, const char *path, mote_file *file, mote_asset_error *error);

/* Fills in the part's material, and gives its colour as the file has it. */
bool mote_scene_material(mote_scene *scene, unsigned index, mote_model_part *part, float color[4]);

/* A colour channel as the file has it, in sRGB. */
float mote_scene_channel(const mote_scene *scene, float value);

bool mote_scene_convert(mote_scene *scene);

#endif
