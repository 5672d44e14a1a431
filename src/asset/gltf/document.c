/* The container, the JSON in it, and its extensions. */
#include "asset/gltf/gltf.h"

#include <stdio.h>

bool mote_gltf_fail(mote_gltf *g, const char *format, ...) {
  char cause[160];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  if (!g->failed) {
    mote_asset_fail(g->b->error, "the model is damaged: %s", cause);
  }
  g->failed = true;
  return false;
}

void *mote_gltf_array(mote_gltf *g, mote_arena *arena, size_t count, size_t item_size) {
  void *items = mote_arena_array(arena, count ? count : 1, item_size);
  if (!items) {
    g->failed = !mote_asset_no_memory(g->b->error);
  }
  return items;
}

const cJSON *mote_gltf_extension(const cJSON *object, const char *name) {
  return mote_gltf_member(mote_gltf_member(object, "extensions"), name);
}

const char *mote_gltf_text(const cJSON *object, const char *key, const char *fallback) {
  const char *text = cJSON_GetStringValue(mote_gltf_member(object, key));
  return text && *text ? text : fallback;
}

float mote_gltf_number(const cJSON *object, const char *key, float fallback) {
  const cJSON *item = mote_gltf_member(object, key);
  return cJSON_IsNumber(item) ? (float)item->valuedouble : fallback;
}

void mote_gltf_numbers(const cJSON *object, const char *key, float *values, size_t count) {
  const cJSON *list = mote_gltf_member(object, key);
  const cJSON *item = list ? list->child : NULL;
  for (size_t i = 0; item && i < count; i++, item = item->next) {
    values[i] = cJSON_IsNumber(item) ? (float)item->valuedouble : values[i];
  }
}

static bool is_size(const cJSON *item) {
  return cJSON_IsNumber(item) && item->valueint >= 0 && item->valueint == item->valuedouble;
}

size_t mote_gltf_size(mote_gltf *g, const cJSON *object, const char *key) {
  const cJSON *item = mote_gltf_member(object, key);
  if (item && !is_size(item)) {
    mote_gltf_fail(g, "a \"%s\" is not a whole number from 0", key);
  }
  return item && is_size(item) ? (size_t)item->valueint : 0;
}

mote_gltf_list mote_gltf_list_of(mote_gltf *g, const cJSON *object, const char *key) {
  const cJSON *array = mote_gltf_member(object, key);
  mote_gltf_list list = {key, MOTE_GLTF_NEW(g, const cJSON *, (size_t)cJSON_GetArraySize(array)),
                         0};
  for (const cJSON *item = array ? array->child : NULL; item && list.items; item = item->next) {
    list.items[list.count++] = item;
  }
  return list;
}

const cJSON *mote_gltf_at(mote_gltf *g, const mote_gltf_list *list, const cJSON *index) {
  if (!index || g->failed) {
    return NULL;
  }
  if (!cJSON_IsNumber(index)) {
    mote_gltf_fail(g, "it names one of its %s by something other than a number", list->key);
    return NULL;
  }
  if (!is_size(index) || (size_t)index->valueint >= list->count) {
    mote_gltf_fail(g, "it names %s[%d], and has %d of them", list->key, index->valueint,
                   (int)list->count);
    return NULL;
  }
  return list->items[index->valueint];
}

/* Gives a .glb's JSON, and notes its binary chunk. */
static mote_file open_glb(mote_gltf *g, const uint8_t *data, size_t size) {
  enum { HEADER = 12, CHUNK_HEADER = 8 };
  mote_file json = {0};
  size_t end = mote_le32(data + 8);
  if (end > size) {
    mote_gltf_fail(g, "the file is cut short");
  }
  for (size_t at = HEADER; !g->failed && at + CHUNK_HEADER <= end;) {
    mote_file chunk = {.data = data + at + CHUNK_HEADER, .size = mote_le32(data + at)};
    if (chunk.size > end - at - CHUNK_HEADER) {
      mote_gltf_fail(g, "a chunk runs past the end of the file");
    } else if (memcmp(data + at + 4, "JSON", 4) == 0) {
      json = chunk;
    } else if (memcmp(data + at + 4, "BIN", 4) == 0) {
      g->chunk = chunk;
    }
    at += CHUNK_HEADER + (chunk.size + 3) / 4 * 4;
  }
  return json;
}

static cJSON *parse(mote_gltf *g, mote_file json) {
  const char *text = json.data;
  const char *stop = text;
  mote_cjson_lock();
  cJSON *root = cJSON_ParseWithLengthOpts(text, json.size, &stop, false);
  mote_cjson_unlock();
  if (!root) {
    int line = 1;
    for (; text && text < stop; text++) {
      line += *text == '\n';
    }
    mote_gltf_fail(g, "its JSON is wrong or cut short at line %d", line);
  }
  return root;
}

/* The extensions that a model can be shown with. One that has `uses` changes those, and is not
 * drawn. The first row whose name starts the extension's counts. */
static const struct {
  const char *name;
  unsigned uses;
} extensions[] = {{"KHR_texture_transform", 0},
                  {"KHR_mesh_quantization", 0},
                  {"KHR_materials_unlit", 0},
                  {"KHR_materials_emissive_strength", 0},
                  {"KHR_materials_pbrSpecularGlossiness", 0},
                  {"KHR_materials_specular", 0},
                  {"KHR_materials_ior", 0},
                  {"KHR_materials_variants", 0},
                  {"KHR_materials_transmission", MOTE_MESH_USE_COLORS},
                  {"KHR_materials_", MOTE_MESH_USE_LIGHTING},
                  {"KHR_technique", MOTE_MESH_USE_COLORS},
                  {"KHR_lights_punctual", MOTE_MESH_USE_STAGE},
                  {"KHR_animation_pointer", MOTE_MESH_USE_ANIMATION},
                  {"KHR_node_visibility", MOTE_MESH_USE_GEOMETRY},
                  {"EXT_mesh_gpu_instancing", MOTE_MESH_USE_GEOMETRY}};

static bool lists_extension(const mote_gltf *g, const char *key, const char *name) {
  const cJSON *item = NULL;
  cJSON_ArrayForEach(item, mote_gltf_member(g->root, key)) {
    if (cJSON_IsString(item) && strcmp(item->valuestring, name) == 0) {
      return true;
    }
  }
  return false;
}

static void check_extensions(mote_gltf *g, const char *key, bool required) {
  const cJSON *item = NULL;
  cJSON_ArrayForEach(item, mote_gltf_member(g->root, key)) {
    const char *name = cJSON_IsString(item) ? item->valuestring : "";
    size_t row = 0;
    while (row < MOTE_COUNT_OF(extensions) && !mote_starts_with(name, extensions[row].name)) {
      row++;
    }
    if (row < MOTE_COUNT_OF(extensions) && extensions[row].uses) {
      mote_builder_warn(g->b, extensions[row].uses, "export it without that extension",
                        "what it does with %.60s is not drawn", name);
    } else if (row == MOTE_COUNT_OF(extensions) && required && !g->failed) {
      g->failed = !mote_asset_fail(
          g->b->error, "it needs the glTF extension %.60s: export it without that", name);
    }
  }
}

static bool is_among(const char *word, const char *words) {
  size_t length = strlen(word);
  for (const char *at = words; length && (at = strstr(at, word)); at++) {
    if (at[-1] == ' ' && at[length] == ' ') {
      return true;
    }
  }
  return false;
}

/* A member of the wrong type would be read as if it were absent, so all are checked first. */
static void check_types(mote_gltf *g, const cJSON *parent) {
  static const struct {
    int types;
    const char *noun, *keys;
  } kinds[] = {{cJSON_Object, "an object",
                " attributes sparse pbrMetallicRoughness baseColorTexture emissiveTexture "
                "KHR_texture_transform "},
               {cJSON_Array, "a list",
                " nodes children primitives targets weights joints animations channels samplers "
                "matrix translation baseColorFactor emissiveFactor offset "},
               {cJSON_Number, "a number", " alphaCutoff texCoord emissiveStrength "},
               {cJSON_Number | cJSON_Array, "numbers", " rotation scale "},
               {cJSON_String, "text", " uri alphaMode interpolation path "},
               {cJSON_True | cJSON_False, "true or false", " doubleSided normalized "}};
  for (const cJSON *item = parent->child; item; item = item->next) {
    const char *key = item->string ? item->string : "";
    for (size_t i = 0; *key > ' ' && i < MOTE_COUNT_OF(kinds); i++) {
      if (!(item->type & kinds[i].types) && is_among(key, kinds[i].keys)) {
        mote_gltf_fail(g, "a \"%s\" is not %s", key, kinds[i].noun);
      }
    }
    bool extension = parent->string && strcmp(parent->string, "extensions") == 0;
    if (extension ? strcmp(key, "KHR_texture_transform") == 0 : strcmp(key, "extras") != 0) {
      check_types(g, item);
    }
  }
}

static void read_document(mote_gltf *g) {
  static const char *const keys[MOTE_GLTF_KIND_COUNT] = {
      "accessors", "buffers",  "bufferViews", "images", "materials", "meshes",
      "nodes",     "samplers", "scenes",      "skins",  "textures"};
  check_types(g, g->root);
  check_extensions(g, "extensionsRequired", true);
  check_extensions(g, "extensionsUsed", false);
  for (int kind = 0; kind < MOTE_GLTF_KIND_COUNT; kind++) {
    g->lists[kind] = mote_gltf_list_of(g, g->root, keys[kind]);
  }
  g->buffers = MOTE_GLTF_NEW(g, mote_file, g->lists[MOTE_GLTF_BUFFER].count);
  g->materials = MOTE_GLTF_NEW(g, mote_gltf_material, g->lists[MOTE_GLTF_MATERIAL].count + 1);
  if (!g->failed) {
    mote_gltf_add_scene(g);
  }
  if (!g->failed) {
    mote_gltf_add_animations(g);
  }
  for (size_t i = 0; g->buffers && i < g->lists[MOTE_GLTF_BUFFER].count; i++) {
    mote_asset_release(&g->buffers[i].owner);
  }
}

static mote_read_result decline(mote_builder *b, const char *reason) {
  mote_builder_warn(b, MOTE_MESH_USE_GEOMETRY, "export it as glTF 2.0, without compression",
                    "it is %s, so alpha modes, samplers, morph weights, interpolation and "
                    "extensions are not read",
                    reason);
  return MOTE_READ_DECLINED;
}

mote_read_result mote_read_gltf(mote_builder *b) {
  const uint8_t *data = b->input->data;
  mote_gltf g = {.b = b};
  mote_file json = {.data = data, .size = b->input->size};
  if (json.size >= 12 && memcmp(data, "glTF", 4) == 0) {
    if (mote_le32(data + 4) == 1) {
      return decline(b, "glTF 1.0");
    }
    json = open_glb(&g, data, json.size);
  }
  cJSON *root = g.failed ? NULL : parse(&g, json);
  g.root = root;
  const char *version = mote_gltf_text(mote_gltf_member(root, "asset"), "version", "");
  mote_read_result result = MOTE_READ_FAILED;
  if (version[0] == '1' || cJSON_IsObject(mote_gltf_member(root, "meshes"))) {
    result = decline(b, "glTF 1.0");
  } else if (lists_extension(&g, "extensionsRequired", "KHR_draco_mesh_compression")) {
    result = decline(b, "compressed with Draco");
  } else if (version[0] != '2') {
    mote_gltf_fail(&g, "it does not say that it is glTF 2");
  } else {
    read_document(&g);
    result = !g.failed && mote_builder_finish(b) ? MOTE_READ_DONE : MOTE_READ_FAILED;
  }
  cJSON_Delete(root);
  return result;
}
