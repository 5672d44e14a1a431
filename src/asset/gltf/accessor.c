/* Buffers, views of them, and the numbers in those. */
#include "asset/gltf/gltf.h"
#include "base/base64.h"
#include "base/path.h"

enum { INT8 = 5120, UINT8, INT16, UINT16, UINT32 = 5125, FLOAT };
/* Accessors may be used any number of times, so a small file could otherwise ask for any work. */
enum { MAX_WORK = 200000000 };

mote_file mote_gltf_data_uri(mote_gltf *g, const char *uri) {
  const char *text = strstr(uri, ";base64,");
  uint8_t *bytes = text ? MOTE_GLTF_NEW(g, uint8_t, strlen(text)) : NULL;
  mote_file file = {.data = bytes};
  if (!bytes || !mote_base64_decode(text + strlen(";base64,"), bytes, &file.size)) {
    mote_gltf_fail(g, "a \"data:\" URI is not base64");
    return (mote_file){0};
  }
  return file;
}

static mote_file read_buffer(mote_gltf *g, const cJSON *buffer) {
  const char *uri = mote_gltf_text(buffer, "uri", NULL);
  if (!uri) {
    return g->chunk;
  }
  if (mote_starts_with(uri, "data:")) {
    return mote_gltf_data_uri(g, uri);
  }
  mote_builder *b = g->b;
  const char *name = mote_builder_decode_uri(b, uri);
  const char *path = name ? mote_path_beside(&b->scratch, b->input->path, name) : NULL;
  mote_file file = {0};
  mote_asset_error cause = {0};
  if (!path) {
    g->failed = !mote_asset_no_memory(b->error);
  } else if (!mote_builder_read(b, path, &file, &cause)) {
    g->failed =
        !mote_asset_fail(b->error, "its buffer \"%.80s\" cannot be read: %s", name, cause.message);
  }
  return file;
}

mote_file mote_gltf_view(mote_gltf *g, const cJSON *object) {
  const cJSON *view = mote_gltf_follow(g, object, "bufferView", MOTE_GLTF_VIEW);
  const cJSON *buffer = mote_gltf_follow(g, view, "buffer", MOTE_GLTF_BUFFER);
  if (!buffer) {
    mote_gltf_fail(g, "a \"bufferView\" or its \"buffer\" is missing");
    return (mote_file){0};
  }
  size_t index = mote_gltf_size(g, view, "buffer");
  mote_file *file = &g->buffers[index];
  if (!file->data) {
    *file = read_buffer(g, buffer);
  }
  size_t offset = mote_gltf_size(g, view, "byteOffset");
  size_t length = mote_gltf_size(g, view, "byteLength");
  if (g->failed || !file->data || offset > file->size || length > file->size - offset) {
    mote_gltf_fail(g, "buffers[%d] is cut short", (int)index);
    return (mote_file){0};
  }
  return (mote_file){.data = (const uint8_t *)file->data + offset, .size = length};
}

static size_t size_of_type(size_t type) {
  return type == INT8 || type == UINT8     ? 1
         : type == INT16 || type == UINT16 ? 2
         : type == UINT32 || type == FLOAT ? 4
                                           : 0;
}

static size_t parts_of_type(const char *type) {
  static const char *const names[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    if (strcmp(type, names[i]) == 0) {
      return i + 1;
    }
  }
  return strcmp(type, "MAT4") == 0 ? 16 : 0;
}

/* The items at an object's "bufferView" and "byteOffset". */
static mote_gltf_run run_of(mote_gltf *g, const cJSON *object, size_t count, size_t type,
                            size_t parts) {
  mote_file view = mote_gltf_view(g, object);
  size_t size = parts * size_of_type(type);
  size_t offset = mote_gltf_size(g, object, "byteOffset");
  size_t stride =
      mote_gltf_size(g, mote_gltf_follow(g, object, "bufferView", MOTE_GLTF_VIEW), "byteStride");
  stride = stride ? stride : size;
  if (!view.data || !size || !count || offset + (uint64_t)(count - 1) * stride + size > view.size) {
    mote_gltf_fail(g, "an accessor does not fit its buffer view");
    return (mote_gltf_run){0};
  }
  return (mote_gltf_run){(const uint8_t *)view.data + offset, count, stride, type};
}

mote_gltf_accessor mote_gltf_accessor_of(mote_gltf *g, const cJSON *object, const char *key,
                                         size_t least, size_t most) {
  const cJSON *json = mote_gltf_follow(g, object, key, MOTE_GLTF_ACCESSOR);
  const cJSON *sparse = mote_gltf_member(json, "sparse");
  size_t type = mote_gltf_size(g, json, "componentType");
  mote_gltf_accessor made = {.count = mote_gltf_size(g, json, "count"),
                             .parts = parts_of_type(mote_gltf_text(json, "type", "")),
                             .normalized = cJSON_IsTrue(mote_gltf_member(json, "normalized"))};
  if (json && (made.parts < least || made.parts > most || !size_of_type(type))) {
    mote_gltf_fail(g, "accessors[%d] has the wrong type for \"%s\"",
                   (int)mote_gltf_size(g, object, key), key);
  }
  if (made.count && mote_gltf_member(json, "bufferView")) {
    made.dense = run_of(g, json, made.count, type, made.parts);
  }
  if (sparse) {
    const cJSON *indices = mote_gltf_member(sparse, "indices");
    size_t count = mote_gltf_size(g, sparse, "count");
    made.sparse_indices = run_of(g, indices, count, mote_gltf_size(g, indices, "componentType"), 1);
    made.sparse_values = run_of(g, mote_gltf_member(sparse, "values"), count, type, made.parts);
  }
  g->work += g->failed ? 0 : made.count;
  if (g->work > MAX_WORK && !g->failed) {
    g->failed = !mote_asset_fail(g->b->error, "the model is past the limit of 200 million values");
  }
  return g->failed ? (mote_gltf_accessor){0} : made;
}

static double number_at(const mote_gltf_run *run, size_t index, size_t part, bool normalized) {
  if (!run->data) {
    return 0;
  }
  const uint8_t *at = run->data + index * run->stride + part * size_of_type(run->type);
  switch (run->type) {
  case INT8: return normalized ? fmax((int8_t)*at / 127.0, -1) : (int8_t)*at;
  case UINT8: return *at / (normalized ? 255.0 : 1);
  case INT16:
    return normalized ? fmax((int16_t)mote_le16(at) / 32767.0, -1) : (int16_t)mote_le16(at);
  case UINT16: return mote_le16(at) / (normalized ? 65535.0 : 1);
  case UINT32: return mote_le32(at);
  default: break;
  }
  uint32_t bits = mote_le32(at);
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/* The run that holds an item, which may be a sparse replacement, and the item's place in it. */
static const mote_gltf_run *locate(const mote_gltf_accessor *accessor, size_t *index) {
  for (size_t low = 0, high = accessor->sparse_indices.count; low < high;) {
    size_t middle = low + (high - low) / 2;
    double replaced = number_at(&accessor->sparse_indices, middle, 0, false);
    if (replaced == (double)*index) {
      *index = middle;
      return &accessor->sparse_values;
    }
    if (replaced < (double)*index) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return &accessor->dense;
}

void mote_gltf_read(const mote_gltf_accessor *accessor, size_t index, float *values) {
  const mote_gltf_run *run = locate(accessor, &index);
  for (size_t part = 0; part < accessor->parts; part++) {
    values[part] = (float)number_at(run, index, part, accessor->normalized);
  }
}

uint32_t mote_gltf_read_index(const mote_gltf_accessor *accessor, size_t index) {
  const mote_gltf_run *run = locate(accessor, &index);
  double value = number_at(run, index, 0, false);
  return value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}
