#include "asset/assimp/scene.h"

#include <stdlib.h>

static const struct aiMaterialProperty *property(const struct aiMaterial *material, const char *key,
                                                 unsigned semantic) {
  for (unsigned i = 0; i < material->mNumProperties; i++) {
    const struct aiMaterialProperty *item = material->mProperties[i];
    if (item->mSemantic == semantic && item->mIndex == 0 && strcmp(item->mKey.data, key) == 0) {
      return item;
    }
  }
  return NULL;
}

/* Overwrites as many of `values` as the material has. */
static void read_floats(const struct aiMaterial *material, const char *key, float *values,
                        size_t count) {
  const struct aiMaterialProperty *item = property(material, key, 0);
  if (item && item->mType == aiPTI_Float) {
    size_t size = count * sizeof *values;
    memcpy(values, item->mData, item->mDataLength < size ? item->mDataLength : size);
  }
}

float mote_ai_channel(const mote_ai_scene *scene, float value) {
  value = mote_clampf(value, 0, 1);
  return scene->is_gltf ? mote_srgb_of(value) : value;
}

/* Packed textures are named "*N", or by the file that they were. */
static const struct aiTexture *packed_texture(const struct aiScene *source, const char *name) {
  for (unsigned i = 0; i < source->mNumTextures; i++) {
    if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                       : strcmp(source->mTextures[i]->mFilename.data, name) == 0) {
      return source->mTextures[i];
    }
  }
  return NULL;
}

static const mote_image *texture_get(mote_ai_scene *scene, const char *name) {
  mote_builder *b = scene->b;
  const struct aiTexture *packed = packed_texture(scene->source, name);
  mote_file file = {0};
  if (packed) {
    /* One with a height is raw pixels, which then fail to decode. */
    file = (mote_file){.data = packed->pcData, .size = packed->mHeight ? 0 : packed->mWidth};
  }
  const char *decoded = scene->is_gltf ? mote_builder_decode_uri(b, name) : NULL;
  return mote_builder_image(b, decoded ? decoded : name, file, b->error);
}

/* A string property is a 32-bit length, then the text and a zero. */
static const char *text_of(const struct aiMaterial *material, const char *key, unsigned semantic) {
  const struct aiMaterialProperty *item = property(material, key, semantic);
  return item && item->mType == aiPTI_String ? item->mData + sizeof(uint32_t) : "";
}

static void warn_of_maps(mote_ai_scene *scene, const struct aiMaterial *material,
                         const char *name) {
  static const struct {
    unsigned semantic, uses;
    const char *kind;
  } maps[] = {{aiTextureType_NORMALS, MOTE_MESH_USE_LIGHTING, "normal"},
              {aiTextureType_HEIGHT, MOTE_MESH_USE_LIGHTING, "bump"},
              {aiTextureType_LIGHTMAP, MOTE_MESH_USE_LIGHTING, "occlusion"},
              {aiTextureType_EMISSIVE, MOTE_MESH_USE_COLORS, "emissive"},
              {aiTextureType_OPACITY, MOTE_MESH_USE_COLORS, "opacity"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(maps); i++) {
    const char *file = text_of(material, "$tex.file", maps[i].semantic);
    /* The base colour's own alpha is read already. */
    bool read = maps[i].semantic == aiTextureType_OPACITY &&
                strcmp(file, text_of(material, "$tex.file", aiTextureType_DIFFUSE)) == 0;
    if (*file && !read) {
      mote_builder_warn_of_map(scene->b, maps[i].uses, name, maps[i].kind);
    }
  }
}

bool mote_ai_material(mote_ai_scene *scene, unsigned index, mote_model_part *part, float color[4]) {
  const struct aiMaterial *material = scene->source->mMaterials[index];
  const char *name = text_of(material, "?mat.name", 0);
  const char *file = text_of(material, "$tex.file", aiTextureType_DIFFUSE);
  const struct aiMaterialProperty *two_sided = property(material, "$mat.twosided", 0);
  color[0] = color[1] = color[2] = color[3] = 1;
  /* Assimp's stand-in for no material is grey, which would darken every tint. */
  if (strcmp(name, AI_DEFAULT_MATERIAL_NAME) != 0) {
    read_floats(material, "$clr.diffuse", color, scene->is_gltf ? 4 : 3);
  }
  if (!scene->is_gltf) {
    read_floats(material, "$mat.opacity", &color[3], 1);
  }
  read_floats(material, "$clr.emissive", part->emissive, 3);
  for (int c = 0; c < 3; c++) {
    part->emissive[c] = mote_ai_channel(scene, part->emissive[c]);
  }
  part->two_sided = two_sided && two_sided->mDataLength && two_sided->mData[0];
  warn_of_maps(scene, material, name);
  if (*file) {
    part->texture = texture_get(scene, file);
    return part->texture != NULL;
  }
  return true;
}
