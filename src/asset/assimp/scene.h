/* Private to asset/: turns the scene that Assimp read into a mote_model. */
#ifndef MOTE_ASSET_SCENE_H
#define MOTE_ASSET_SCENE_H

#include "asset/builder.h"

#include <assimp/scene.h>

typedef struct mote_ai_scene {
  mote_builder *b;
  const struct aiScene *source;
  bool is_gltf, is_fbx;
  const struct aiNode **nodes; /* by bone */
} mote_ai_scene;

/* Fills in the part's material, and gives its colour as the file has it. */
bool mote_ai_material(mote_ai_scene *scene, unsigned index, mote_model_part *part, float color[4]);

/* A colour channel as the file has it, in sRGB. */
float mote_ai_channel(const mote_ai_scene *scene, float value);

/* Takes an FBX file's units and axes to metres, with +Y up and +Z to the front. */
mote_frame mote_fbx_root(const struct aiScene *source);
/* What this version of Assimp leaves out of the bone offsets of the FBX mesh that `bone` holds. */
mote_frame mote_fbx_offset_correction(const mote_builder *b, int bone);

bool mote_ai_convert(mote_ai_scene *scene);

#endif
