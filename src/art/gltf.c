/* Writes a sculpt as binary glTF 2.0. The data is written as memory holds it, little end first. */
#include "art/sculpt.h"

#include <stdlib.h>

enum { BYTE = 5121, SHORT = 5123, FLOAT = 5126 };

typedef struct writer {
  const mote_sculpt *sculpt;
  mote_text json, accessors, views, data;
  int accessor_count;
} writer;

static void pad(mote_text *text, char filler) {
  mote_text_repeat(text, filler, (4 - text->length % 4) % 4);
}

/* Packs `count` items that lie `stride` apart, and gives their accessor's number. */
static int add_accessor(writer *out, const void *items, size_t count, size_t size, size_t stride,
                        int component, const char *type, const char *more) {
  const char *comma = out->accessor_count ? "," : "";
  mote_text_printf(&out->views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", comma,
                   out->data.length, count * size);
  mote_text_printf(&out->accessors,
                   "%s{\"bufferView\":%d,\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"%s}",
                   comma, out->accessor_count, component, count, type, more);
  for (size_t i = 0; i < count; i++) {
    mote_text_add_bytes(&out->data, (const char *)items + i * stride, size);
  }
  pad(&out->data, 0);
  return out->accessor_count++;
}

#define ADD_ATTRIBUTE(out, member, component, type, more)                                          \
  add_accessor(out, &(out)->sculpt->vertices[0].member, (out)->sculpt->vertex_count,               \
               sizeof(out)->sculpt->vertices[0].member, sizeof(mote_sculpt_vertex), component,     \
               type, more)

static void write_attributes(writer *out, mote_text *attributes) {
  const mote_sculpt *sculpt = out->sculpt;
  mote_vec3 low = sculpt->vertices[0].position;
  mote_vec3 high = low;
  for (size_t i = 0; i < sculpt->vertex_count; i++) {
    low = mote_v3_min(low, sculpt->vertices[i].position);
    high = mote_v3_max(high, sculpt->vertices[i].position);
  }
  mote_text box = {0};
  mote_text_printf(&box, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", low.x, low.y, low.z,
                   high.x, high.y, high.z);
  mote_text_printf(attributes, "\"POSITION\":%d",
                   ADD_ATTRIBUTE(out, position, FLOAT, "VEC3", mote_text_string(&box)));
  mote_text_printf(attributes, ",\"COLOR_0\":%d",
                   ADD_ATTRIBUTE(out, color, SHORT, "VEC4", ",\"normalized\":true"));
  if (sculpt->rig) {
    mote_text_printf(attributes, ",\"JOINTS_0\":%d", ADD_ATTRIBUTE(out, bones, BYTE, "VEC4", ""));
    mote_text_printf(attributes, ",\"WEIGHTS_0\":%d",
                     ADD_ATTRIBUTE(out, weights, FLOAT, "VEC4", ""));
  }
  mote_text_destroy(&box);
}

static void write_mesh(writer *out) {
  const mote_sculpt *sculpt = out->sculpt;
  mote_text attributes = {0};
  write_attributes(out, &attributes);
  mote_text_add(&out->json, "\"meshes\":[{\"primitives\":[");
  for (int material = 0; material < 2 && sculpt->index_counts[material]; material++) {
    int indices = add_accessor(out, sculpt->indices[material], sculpt->index_counts[material], 2, 2,
                               SHORT, "SCALAR", "");
    mote_text_printf(&out->json, "%s{\"attributes\":{%s},\"indices\":%d,\"material\":%d}",
                     material ? "," : "", mote_text_string(&attributes), indices, material);
  }
  mote_text_printf(
      &out->json,
      "]}],\"materials\":[{\"name\":\"plain\",\"pbrMetallicRoughness\":{\"metallicFactor\":0}},"
      "{\"name\":\"glowing\",\"pbrMetallicRoughness\":{\"metallicFactor\":0},\"emissiveFactor\":[%."
      "3f,%.3f,%.3f]}],",
      pow(sculpt->glow.r, 2.2), pow(sculpt->glow.g, 2.2), pow(sculpt->glow.b, 2.2));
  mote_text_destroy(&attributes);
}

/* Bone i is node i + 1. */
static void write_bones(writer *out, const mote_rig *rig) {
  for (int i = 0; i < rig->bone_count; i++) {
    const mote_rig_bone *bone = &rig->bones[i];
    mote_vec3 step = i ? mote_v3_sub(bone->joint, rig->bones[bone->parent].joint) : bone->joint;
    mote_text_printf(&out->json, ",{\"name\":\"%s\",\"translation\":[%g,%g,%g]", bone->name, step.x,
                     step.y, step.z);
    int children = 0;
    for (int child = i + 1; child < rig->bone_count; child++) {
      if (rig->bones[child].parent == i) {
        mote_text_printf(&out->json, children++ ? ",%d" : ",\"children\":[%d", child + 1);
      }
    }
    mote_text_add(&out->json, children ? "]}" : "}");
  }
}

static void write_skin(writer *out, const mote_rig *rig) {
  float(*inverses)[16] = mote_art_array((size_t)rig->bone_count, sizeof *inverses);
  mote_text_add(&out->json, "\"skins\":[{\"joints\":[");
  for (int i = 0; i < rig->bone_count; i++) {
    mote_vec3 joint = rig->bones[i].joint;
    const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -joint.x, -joint.y, -joint.z, 1};
    memcpy(inverses[i], matrix, sizeof matrix);
    mote_text_printf(&out->json, i ? ",%d" : "%d", i + 1);
  }
  mote_text_printf(&out->json, "],\"inverseBindMatrices\":%d}],",
                   add_accessor(out, inverses, (size_t)rig->bone_count, sizeof *inverses,
                                sizeof *inverses, FLOAT, "MAT4", ""));
  free(inverses);
}

static void write_animation(writer *out, const mote_rig *rig) {
  enum { KEYS = MOTE_RIG_KEYS };
  float times[KEYS];
  mote_vec3 places[KEYS];
  for (int key = 0; key < KEYS; key++) {
    times[key] = rig->duration * (float)key / (KEYS - 1);
    places[key] = mote_v3_add(rig->bones[0].joint, rig->shift((float)key / (KEYS - 1)));
  }
  mote_text text = {0};
  mote_text_printf(&text, ",\"min\":[0],\"max\":[%.9g]", times[KEYS - 1]);
  int input = add_accessor(out, times, KEYS, sizeof *times, sizeof *times, FLOAT, "SCALAR",
                           mote_text_string(&text));
  mote_text_truncate(&text, 0);
  mote_text_printf(
      &out->json, "\"animations\":[{\"name\":\"%s\",\"samplers\":[{\"input\":%d,\"output\":%d}",
      rig->animation, input,
      add_accessor(out, places, KEYS, sizeof *places, sizeof *places, FLOAT, "VEC3", ""));
  for (int bone = 0; bone < rig->bone_count; bone++) {
    mote_quat turns[KEYS];
    for (int key = 0; key < KEYS; key++) {
      mote_vec3 turn = rig->turn(bone, (float)key / (KEYS - 1));
      turns[key] = mote_quat_from_euler(turn.x, turn.y, turn.z);
    }
    mote_text_printf(
        &out->json, ",{\"input\":%d,\"output\":%d}", input,
        add_accessor(out, turns, KEYS, sizeof *turns, sizeof *turns, FLOAT, "VEC4", ""));
    mote_text_printf(&text, ",{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"rotation\"}}",
                     bone + 1, bone + 1);
  }
  mote_text_printf(
      &out->json,
      "],\"channels\":[{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"translation\"}}%s]}],",
      mote_text_string(&text));
  mote_text_destroy(&text);
}

static void write_json(writer *out, const char *name) {
  const mote_rig *rig = out->sculpt->rig;
  mote_text_printf(&out->json,
                   "{\"asset\":{\"version\":\"2.0\",\"generator\":\"mote_art\"},\"scene\":0,"
                   "\"scenes\":[{\"nodes\":[0%s]}],\"nodes\":[{\"name\":\"%s\",\"mesh\":0%s}",
                   rig ? ",1" : "", name, rig ? ",\"skin\":0" : "");
  if (rig) {
    write_bones(out, rig);
  }
  mote_text_add(&out->json, "],");
  write_mesh(out);
  if (rig) {
    write_skin(out, rig);
    write_animation(out, rig);
  }
  mote_text_printf(
      &out->json, "\"accessors\":[%s],\"bufferViews\":[%s],\"buffers\":[{\"byteLength\":%zu}]}",
      mote_text_string(&out->accessors), mote_text_string(&out->views), out->data.length);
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
  mote_text *texts[] = {&out.json, &out.accessors, &out.views, &out.data, &file, &path};
  for (size_t i = 0; i < MOTE_COUNT_OF(texts); i++) {
    if (texts[i]->failed) {
      mote_art_stop("out of memory");
    }
    mote_text_destroy(texts[i]);
  }
  free(sculpt);
}
