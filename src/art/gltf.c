/* Writes a sculpt as binary glTF 2.0. The data is written as memory holds it, little end first. */
#include "art/sculpt.h"

#include "os/json_print.h"

#include <stdlib.h>

enum { BYTE = 5121, SHORT = 5123, FLOAT = 5126 };
enum { EXACT = 0 }; /* in place of a number of digits */

typedef struct writer {
  const mote_sculpt *sculpt;
  cJSON *root, *accessors, *views;
  mote_text json, data;
  int accessor_count;
} writer;

static void pad(mote_text *text, char filler) {
  mote_text_repeat(text, filler, (4 - text->length % 4) % 4);
}

static cJSON *append_object(cJSON *list) { return mote_put_object(list, NULL); }

static void put_vector(cJSON *object, const char *key, mote_vec3 vector, int digits) {
  cJSON *list = mote_put_list(object, key);
  const float parts[] = {vector.x, vector.y, vector.z};
  for (size_t i = 0; i < MOTE_COUNT_OF(parts); i++) {
    mote_put_number(list, NULL,
                    digits ? mote_number_rounded(parts[i], digits) : mote_number_float(parts[i]));
  }
}

/* Packs `count` items that lie `stride` apart, and gives their accessor's number. */
static int add_accessor(writer *out, const void *items, size_t count, size_t size, size_t stride,
                        int component, const char *type) {
  cJSON *view = append_object(out->views);
  mote_put_int(view, "buffer", 0);
  mote_put_count(view, "byteOffset", out->data.length);
  mote_put_count(view, "byteLength", count * size);
  cJSON *accessor = append_object(out->accessors);
  mote_put_int(accessor, "bufferView", out->accessor_count);
  mote_put_int(accessor, "componentType", component);
  mote_put_count(accessor, "count", count);
  mote_put_text(accessor, "type", type);
  for (size_t i = 0; i < count; i++) {
    mote_text_add_bytes(&out->data, (const char *)items + i * stride, size);
  }
  pad(&out->data, 0);
  return out->accessor_count++;
}

static cJSON *last_accessor(const writer *out) {
  return cJSON_GetArrayItem(out->accessors, out->accessor_count - 1);
}

#define ADD_ATTRIBUTE(out, member, component, type)                                                \
  add_accessor(out, &(out)->sculpt->vertices[0].member, (out)->sculpt->vertex_count,               \
               sizeof(out)->sculpt->vertices[0].member, sizeof(mote_sculpt_vertex), component,     \
               type)

static cJSON *write_attributes(writer *out) {
  const mote_sculpt *sculpt = out->sculpt;
  mote_vec3 low = sculpt->vertices[0].position;
  mote_vec3 high = low;
  for (size_t i = 0; i < sculpt->vertex_count; i++) {
    low = mote_v3_min(low, sculpt->vertices[i].position);
    high = mote_v3_max(high, sculpt->vertices[i].position);
  }
  cJSON *attributes = mote_put_object(NULL, NULL);
  mote_put_int(attributes, "POSITION", ADD_ATTRIBUTE(out, position, FLOAT, "VEC3"));
  put_vector(last_accessor(out), "min", low, EXACT);
  put_vector(last_accessor(out), "max", high, EXACT);
  mote_put_int(attributes, "COLOR_0", ADD_ATTRIBUTE(out, color, SHORT, "VEC4"));
  mote_put_bool(last_accessor(out), "normalized", true);
  if (sculpt->rig) {
    mote_put_int(attributes, "JOINTS_0", ADD_ATTRIBUTE(out, bones, BYTE, "VEC4"));
    mote_put_int(attributes, "WEIGHTS_0", ADD_ATTRIBUTE(out, weights, FLOAT, "VEC4"));
  }
  return attributes;
}

static void write_mesh(writer *out) {
  const mote_sculpt *sculpt = out->sculpt;
  cJSON *attributes = write_attributes(out);
  cJSON *primitives =
      mote_put_list(append_object(mote_put_list(out->root, "meshes")), "primitives");
  for (int material = 0; material < 2 && sculpt->index_counts[material]; material++) {
    cJSON *primitive = append_object(primitives);
    mote_put(primitive, "attributes", cJSON_Duplicate(attributes, true));
    mote_put_int(primitive, "indices",
                 add_accessor(out, sculpt->indices[material], sculpt->index_counts[material], 2, 2,
                              SHORT, "SCALAR"));
    mote_put_int(primitive, "material", material);
  }
  cJSON_Delete(attributes);
}

static cJSON *add_material(cJSON *materials, const char *name) {
  cJSON *material = append_object(materials);
  mote_put_text(material, "name", name);
  mote_put_int(mote_put_object(material, "pbrMetallicRoughness"), "metallicFactor", 0);
  return material;
}

static void write_materials(writer *out) {
  cJSON *materials = mote_put_list(out->root, "materials");
  add_material(materials, "plain");
  cJSON *factor = mote_put_list(add_material(materials, "glowing"), "emissiveFactor");
  const double glow[] = {out->sculpt->glow.r, out->sculpt->glow.g, out->sculpt->glow.b};
  for (size_t i = 0; i < MOTE_COUNT_OF(glow); i++) {
    mote_put_number(factor, NULL, mote_number_double(round(pow(glow[i], 2.2) * 1000) / 1000));
  }
}

/* Bone i is node i + 1. */
static void write_bones(cJSON *nodes, const mote_rig *rig) {
  for (int i = 0; i < rig->bone_count; i++) {
    const mote_rig_bone *bone = &rig->bones[i];
    mote_vec3 step = i ? mote_v3_sub(bone->joint, rig->bones[bone->parent].joint) : bone->joint;
    cJSON *node = append_object(nodes);
    mote_put_text(node, "name", bone->name);
    put_vector(node, "translation", step, 6);
    cJSON *children = NULL;
    for (int child = i + 1; child < rig->bone_count; child++) {
      if (rig->bones[child].parent == i) {
        children = children ? children : mote_put_list(node, "children");
        mote_put_int(children, NULL, child + 1);
      }
    }
  }
}

static void write_skin(writer *out, const mote_rig *rig) {
  float(*inverses)[16] = mote_art_array((size_t)rig->bone_count, sizeof *inverses);
  cJSON *skin = append_object(mote_put_list(out->root, "skins"));
  cJSON *joints = mote_put_list(skin, "joints");
  for (int i = 0; i < rig->bone_count; i++) {
    mote_vec3 joint = rig->bones[i].joint;
    const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -joint.x, -joint.y, -joint.z, 1};
    memcpy(inverses[i], matrix, sizeof matrix);
    mote_put_int(joints, NULL, i + 1);
  }
  mote_put_int(skin, "inverseBindMatrices",
               add_accessor(out, inverses, (size_t)rig->bone_count, sizeof *inverses,
                            sizeof *inverses, FLOAT, "MAT4"));
  free(inverses);
}

/* Moves one property of a bone through the values of `output`, at the times of `input`. */
static void add_channel(cJSON *animation, int bone, const char *property, int input, int output) {
  cJSON *samplers = cJSON_GetObjectItemCaseSensitive(animation, "samplers");
  cJSON *channel = append_object(cJSON_GetObjectItemCaseSensitive(animation, "channels"));
  mote_put_int(channel, "sampler", cJSON_GetArraySize(samplers));
  cJSON *target = mote_put_object(channel, "target");
  mote_put_int(target, "node", bone + 1);
  mote_put_text(target, "path", property);
  cJSON *sampler = append_object(samplers);
  mote_put_int(sampler, "input", input);
  mote_put_int(sampler, "output", output);
}

static void write_animation(writer *out, const mote_rig *rig) {
  enum { KEYS = MOTE_RIG_KEYS };
  float times[KEYS];
  mote_vec3 places[KEYS];
  for (int key = 0; key < KEYS; key++) {
    times[key] = rig->duration * (float)key / (KEYS - 1);
    places[key] = mote_v3_add(rig->bones[0].joint, rig->shift((float)key / (KEYS - 1)));
  }
  int input = add_accessor(out, times, KEYS, sizeof *times, sizeof *times, FLOAT, "SCALAR");
  mote_put_int(mote_put_list(last_accessor(out), "min"), NULL, 0);
  mote_put_number(mote_put_list(last_accessor(out), "max"), NULL,
                  mote_number_float(times[KEYS - 1]));
  cJSON *animation = append_object(mote_put_list(out->root, "animations"));
  mote_put_text(animation, "name", rig->animation);
  mote_put_list(animation, "samplers");
  mote_put_list(animation, "channels");
  add_channel(animation, 0, "translation", input,
              add_accessor(out, places, KEYS, sizeof *places, sizeof *places, FLOAT, "VEC3"));
  for (int bone = 0; bone < rig->bone_count; bone++) {
    mote_quat turns[KEYS];
    for (int key = 0; key < KEYS; key++) {
      mote_vec3 turn = rig->turn(bone, (float)key / (KEYS - 1));
      turns[key] = mote_quat_from_euler(turn.x, turn.y, turn.z);
    }
    add_channel(animation, bone, "rotation", input,
                add_accessor(out, turns, KEYS, sizeof *turns, sizeof *turns, FLOAT, "VEC4"));
  }
}

static void write_scene(writer *out, const char *name) {
  const mote_rig *rig = out->sculpt->rig;
  mote_put_int(out->root, "scene", 0);
  cJSON *tops = mote_put_list(append_object(mote_put_list(out->root, "scenes")), "nodes");
  mote_put_int(tops, NULL, 0);
  cJSON *nodes = mote_put_list(out->root, "nodes");
  cJSON *body = append_object(nodes);
  mote_put_text(body, "name", name);
  mote_put_int(body, "mesh", 0);
  if (rig) {
    mote_put_int(tops, NULL, 1);
    mote_put_int(body, "skin", 0);
    write_bones(nodes, rig);
  }
}

static void write_json(writer *out, const char *name) {
  out->root = mote_put_object(NULL, NULL);
  out->accessors = mote_put_list(NULL, NULL);
  out->views = mote_put_list(NULL, NULL);
  cJSON *asset = mote_put_object(out->root, "asset");
  mote_put_text(asset, "version", "2.0");
  mote_put_text(asset, "generator", "mote_art");
  write_scene(out, name);
  write_mesh(out);
  write_materials(out);
  if (out->sculpt->rig) {
    write_skin(out, out->sculpt->rig);
    write_animation(out, out->sculpt->rig);
  }
  mote_put(out->root, "accessors", out->accessors);
  mote_put(out->root, "bufferViews", out->views);
  mote_put_count(append_object(mote_put_list(out->root, "buffers")), "byteLength",
                 out->data.length);
  mote_json_print(out->root, MOTE_JSON_ONE_LINE, &out->json);
  pad(&out->json, ' ');
}

static void add_chunk(mote_text *file, const char kind[4], const mote_text *body) {
  uint32_t length = (uint32_t)body->length;
  mote_text_add_bytes(file, &length, 4);
  mote_text_add_bytes(file, kind, 4);
  mote_text_add_bytes(file, body->data, body->length);
}

void mote_sculpt_save(mote_sculpt *sculpt, const char *name) {
  writer out = {.sculpt = sculpt};
  write_json(&out, name);
  const uint32_t header[2] = {2, (uint32_t)(28 + out.json.length + out.data.length)};
  mote_text file = {0};
  mote_text path = {0};
  mote_text_add(&file, "glTF");
  mote_text_add_bytes(&file, header, sizeof header);
  add_chunk(&file, "JSON", &out.json);
  add_chunk(&file, "BIN", &out.data);
  mote_text_printf(&path, "effects/models/%s.glb", name);
  mote_art_write(mote_text_string(&path), file.data, file.length);
  mote_text *texts[] = {&out.json, &out.data, &file, &path};
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
    if (texts[i]->failed) {
      mote_art_stop("out of memory");
    }
    mote_text_destroy(texts[i]);
  }
  free(sculpt);
}
