#include "asset/assimp/scene.h"
#include "asset/image.h"
#include "base/path.h"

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

float mote_scene_channel(const mote_scene *scene, float value) {
  value = mote_clampf(value, 0, 1);
  if (!scene->linear_colors) {
    return value;
  }
  return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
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

/* Exporters often write the path that the texture had on the artist's own disk, so the model's
 * folder is the second place to look. */
static bool texture_read(mote_scene *scene, const char *name, mote_file *file,
                         mote_asset_error *error) {
  char *path = mote_arena_string(&scene->scratch, name);
  for (char *at = path ? strchr(path, '\\') : NULL; at; at = strchr(at, '\\')) {
    *at = '/';
  }
  const char *written = path ? mote_path_beside(&scene->scratch, scene->input->path, path) : NULL;
  const char *beside =
      path ? mote_path_beside(&scene->scratch, scene->input->path, mote_path_name(path)) : NULL;
  if (!written || !beside) {
    return mote_asset_no_memory(error);
  }
  mote_asset_error ignored = {0};
  if (mote_scene_read(scene, written, file, error) ||
      mote_scene_read(scene, beside, file, &ignored)) {
    return true;
  }
  mote_scene_suspect(scene, mote_path_is_absolute(path) ? beside : written);
  return false;
}

static bool texture_decode(mote_scene *scene, const char *name, mote_image *image,
                           mote_asset_error *error) {
  const struct aiTexture *packed = packed_texture(scene->source, name);
  if (packed) {
    return packed->mHeight == 0 ? mote_image_decode(packed->pcData, packed->mWidth, image, error)
                                : mote_asset_fail(error, "it is not a PNG, JPEG, TGA or BMP image");
  }
  mote_file file = {0};
  bool decoded = texture_read(scene, name, &file, error) &&
                 mote_image_decode(file.data, file.size, image, error);
  mote_asset_release(&file.owner);
  return decoded;
}

static const mote_image *texture_get(mote_scene *scene, const char *name) {
  for (size_t i = 0; i < scene->texture_count; i++) {
    if (strcmp(scene->textures[i].name, name) == 0) {
      return scene->textures[i].image;
    }
  }
  mote_image decoded = {0};
  mote_asset_error error = {0};
  if (!texture_decode(scene, name, &decoded, &error) || !decoded.pixels) {
    mote_asset_fail(scene->error, "its texture \"%.80s\" cannot be used: %s", name, error.message);
    return NULL;
  }
  size_t size = (size_t)decoded.width * (size_t)decoded.height * 4;
  mote_image *image = MOTE_ARENA_NEW(&scene->asset->arena, mote_image, 1);
  uint8_t *pixels = MOTE_ARENA_NEW(&scene->asset->arena, uint8_t, size);
  if (image && pixels) {
    *image = decoded;
    image->owner = (mote_asset_owner){0};
    image->pixels = memcpy(pixels, decoded.pixels, size);
    scene->textures[scene->texture_count++] = (mote_scene_texture){name, image};
  } else {
    mote_asset_no_memory(scene->error);
  }
  mote_asset_release(&decoded.owner);
  return pixels ? image : NULL;
}

bool mote_scene_material(mote_scene *scene, unsigned index, mote_model_part *part, float color[4]) {
  const struct aiMaterial *material = scene->source->mMaterials[index];
  const struct aiMaterialProperty *name = property(material, "?mat.name", 0);
  const struct aiMaterialProperty *file = property(material, "$tex.file", aiTextureType_DIFFUSE);
  const struct aiMaterialProperty *two_sided = property(material, "$mat.twosided", 0);
  /* A string property is a 32-bit length, then the text and a zero. */
  const size_t text_at = sizeof(uint32_t);
  color[0] = color[1] = color[2] = color[3] = 1;
  /* Assimp's stand-in for no material is grey, which would darken every tint. */
  if (!name || name->mType != aiPTI_String ||
      strcmp(name->mData + text_at, AI_DEFAULT_MATERIAL_NAME) != 0) {
    read_floats(material, "$clr.diffuse", color, scene->linear_colors ? 4 : 3);
  }
  if (!scene->linear_colors) {
    read_floats(material, "$mat.opacity", &color[3], 1);
  }
  read_floats(material, "$clr.emissive", part->emissive, 3);
  for (int c = 0; c < 3; c++) {
    part->emissive[c] = mote_scene_channel(scene, part->emissive[c]);
  }
  part->two_sided = two_sided && two_sided->mDataLength && two_sided->mData[0];
  if (file && file->mType == aiPTI_String && file->mData[text_at]) {
    part->texture = texture_get(scene, file->mData + text_at);
    return part->texture != NULL;
  }
  return true;
}
