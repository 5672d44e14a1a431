#include "asset/gltf/gltf.h"

static const mote_gltf_placement plain = {.scale = {1, 1}};

/* NULL, with `error`, if it cannot be used. */
static const mote_image *image_of(mote_gltf *g, const cJSON *texture, mote_asset_error *error) {
  const cJSON *image = mote_gltf_follow(g, texture, "source", MOTE_GLTF_IMAGE);
  if (!image) {
    if (!g->failed) {
      mote_asset_fail(error, "one of its textures has no PNG or JPEG image");
    }
    return NULL;
  }
  const char *uri = mote_gltf_text(image, "uri", NULL);
  bool in_file = uri && !mote_starts_with(uri, "data:");
  int index = (int)mote_gltf_size(g, texture, "source");
  const char *name = in_file ? mote_builder_decode_uri(g->b, uri)
                             : mote_arena_printf(&g->b->scratch, "images[%d]", index);
  if (!name) {
    g->failed = !mote_asset_no_memory(g->b->error);
    return NULL;
  }
  const mote_image *known = mote_builder_find_image(g->b, name);
  mote_file packed = {0};
  if (!known && !in_file) {
    packed = uri ? mote_gltf_data_uri(g, uri) : mote_gltf_view(g, image);
  }
  return known || g->failed ? known : mote_builder_image(g->b, name, packed, error);
}

static mote_wrap wrap_of(size_t code) {
  enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
  return code == CLAMP_TO_EDGE     ? MOTE_WRAP_CLAMP
         : code == MIRRORED_REPEAT ? MOTE_WRAP_MIRROR
                                   : MOTE_WRAP_REPEAT;
}

/* `use` is a material's reference to a texture. */
static mote_model_map map_of(mote_gltf *g, const cJSON *use, mote_asset_error *error) {
  enum { NEAREST = 9728 };
  const cJSON *texture = mote_gltf_follow(g, use, "index", MOTE_GLTF_TEXTURE);
  const cJSON *sampler = mote_gltf_follow(g, texture, "sampler", MOTE_GLTF_SAMPLER);
  return (mote_model_map){
      image_of(g, texture, error),
      mote_gltf_size(g, sampler, "magFilter") == NEAREST ? MOTE_FILTER_NEAREST : MOTE_FILTER_LINEAR,
      {wrap_of(mote_gltf_size(g, sampler, "wrapS")), wrap_of(mote_gltf_size(g, sampler, "wrapT"))}};
}

static mote_gltf_placement placement_of(const cJSON *use) {
  const cJSON *transform = mote_gltf_extension(use, "KHR_texture_transform");
  mote_gltf_placement placement = plain;
  placement.set = mote_gltf_number(transform, "texCoord", mote_gltf_number(use, "texCoord", 0));
  placement.rotation = mote_gltf_number(transform, "rotation", 0);
  mote_gltf_numbers(transform, "offset", placement.offset, 2);
  mote_gltf_numbers(transform, "scale", placement.scale, 2);
  return placement;
}

static bool is_same_placement(mote_gltf_placement a, mote_gltf_placement b) {
  return a.set == b.set && a.rotation == b.rotation && a.offset[0] == b.offset[0] &&
         a.offset[1] == b.offset[1] && a.scale[0] == b.scale[0] && a.scale[1] == b.scale[1];
}

static const mote_image *cut(mote_gltf *g, const mote_image *image, float cutoff) {
  const mote_image *made = image && !g->failed ? mote_builder_cut_image(g->b, image, cutoff) : NULL;
  g->failed = g->failed || (image && !made);
  return made;
}

static void read_base_color(mote_gltf *g, const cJSON *json, mote_gltf_material *material) {
  const cJSON *glossy = mote_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
  const cJSON *model = glossy ? glossy : mote_gltf_member(json, "pbrMetallicRoughness");
  const cJSON *use = mote_gltf_member(model, glossy ? "diffuseTexture" : "baseColorTexture");
  mote_gltf_numbers(model, glossy ? "diffuseFactor" : "baseColorFactor", material->color, 4);
  if (use) {
    mote_model_map map = map_of(g, use, g->b->error);
    g->failed = g->failed || !map.image;
    material->part.texture = map.image;
    material->part.filter = map.filter;
    memcpy(material->part.wrap, map.wrap, sizeof map.wrap);
    material->placement = placement_of(use);
  }
}

/* Only a blended material keeps its factor's alpha, since a particle shows whatever alpha is left
 * in its vertices and image. */
static void read_coverage(mote_gltf *g, const cJSON *json, mote_gltf_material *material) {
  mote_model_part *part = &material->part;
  const char *mode = mote_gltf_text(json, "alphaMode", "OPAQUE");
  if (strcmp(mode, "BLEND") == 0) {
    part->coverage = MOTE_COVERAGE_BLEND;
    return;
  }
  if (strcmp(mode, "MASK") == 0) {
    part->coverage = MOTE_COVERAGE_MASK;
    part->cutoff =
        mote_gltf_number(json, "alphaCutoff", 0.5f) / mote_maxf(material->color[3], 1e-9f);
    part->cut_texture = cut(g, part->texture, part->cutoff);
  } else {
    part->coverage = MOTE_COVERAGE_OPAQUE;
    part->texture = cut(g, part->texture, 0);
  }
  material->color[3] = part->cutoff > 1 ? 0 : 1;
}

static void read_emission(mote_gltf *g, const cJSON *json, mote_gltf_material *material) {
  mote_model_part *part = &material->part;
  const cJSON *use = mote_gltf_member(json, "emissiveTexture");
  float strength = mote_gltf_number(mote_gltf_extension(json, "KHR_materials_emissive_strength"),
                                    "emissiveStrength", 1);
  float factor[3] = {0, 0, 0};
  mote_gltf_numbers(json, "emissiveFactor", factor, 3);
  if (use && factor[0] + factor[1] + factor[2] > 0) {
    mote_asset_error cause = {0};
    part->glow = map_of(g, use, &cause);
    part->glow.image = cut(g, part->glow.image, 0);
    if (!part->glow.image) {
      strength = 0;
      mote_builder_warn(g->b, MOTE_MESH_USE_STAGE, "mend or remove the emissive texture",
                        "it does not glow, because %s", cause.message);
    } else if (!part->texture) {
      material->placement = placement_of(use);
    } else if (!is_same_placement(material->placement, placement_of(use))) {
      mote_builder_warn(
          g->b, MOTE_MESH_USE_STAGE, "give both textures one UV set and transform",
          "the emissive texture of material \"%.60s\" is laid out as its base colour is",
          material->name);
    }
  }
  for (int c = 0; c < 3; c++) {
    part->emissive[c] = mote_srgb_of(factor[c] * strength);
  }
}

/* Every surface is lit as a matte one. glTF's default, a wholly rough metal, looks much the same.
 */
static void warn_of_lighting(mote_gltf *g, const cJSON *json, const char *name) {
  const cJSON *metal = mote_gltf_member(json, "pbrMetallicRoughness");
  const cJSON *normal = mote_gltf_member(json, "normalTexture");
  const cJSON *occlusion = mote_gltf_member(json, "occlusionTexture");
  if (normal && mote_gltf_number(normal, "scale", 1) != 0) {
    mote_builder_warn_of_map(g->b, MOTE_MESH_USE_LIGHTING, name, "normal");
  }
  if (occlusion && mote_gltf_number(occlusion, "strength", 1) != 0) {
    mote_builder_warn_of_map(g->b, MOTE_MESH_USE_LIGHTING, name, "occlusion");
  }
  float roughness = mote_gltf_number(metal, "roughnessFactor", 1);
  if (mote_gltf_member(metal, "metallicRoughnessTexture")) {
    mote_builder_warn_of_map(g->b, MOTE_MESH_USE_LIGHTING, name, "metal and roughness");
  } else if (roughness < (mote_gltf_number(metal, "metallicFactor", 1) > 0.5f ? 0.7f : 0.25f)) {
    mote_builder_warn(g->b, MOTE_MESH_USE_LIGHTING, "raise its roughness, or paint the shine in",
                      "material \"%.60s\" is shiny, and is drawn matte", name);
  }
}

const mote_gltf_material *mote_gltf_material_of(mote_gltf *g, const cJSON *primitive) {
  const cJSON *json = mote_gltf_follow(g, primitive, "material", MOTE_GLTF_MATERIAL);
  size_t index =
      json ? mote_gltf_size(g, primitive, "material") : g->lists[MOTE_GLTF_MATERIAL].count;
  mote_gltf_material *material = &g->materials[index];
  if (!material->name && !g->failed) {
    const char *number = mote_arena_printf(&g->b->scratch, "%d", (int)index);
    *material = (mote_gltf_material){.name = mote_gltf_text(json, "name", number ? number : ""),
                                     .color = {1, 1, 1, 1},
                                     .placement = plain};
    material->part.two_sided = cJSON_IsTrue(mote_gltf_member(json, "doubleSided"));
    material->part.unlit = mote_gltf_extension(json, "KHR_materials_unlit") != NULL;
    read_base_color(g, json, material);
    read_coverage(g, json, material);
    if (!material->part.unlit) {
      read_emission(g, json, material);
      warn_of_lighting(g, json, material->name);
    }
  }
  return g->failed ? NULL : material;
}
