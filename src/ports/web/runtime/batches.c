/* Copies a world's batches out, for a renderer of the page's own: see core/batches.ts. */
#include "base/frames.h"
#include "base/hash.h"
#include "ports/web/runtime/bridge.h"

#include <stdlib.h>

enum { TEXTURE = 1, IMAGE, MESH, SHADER };

typedef struct copying {
  uintptr_t is_known; /* the callback that says whether an id has been copied before */
  bool failed;
} copying;

static void *allocate(copying *copy, size_t size) {
  void *memory = malloc(size);
  copy->failed |= !memory;
  return memory;
}

/* Opens an object with an id, and says whether the rest of it is wanted. */
static bool open_shared(const copying *copy, const char *key, uint64_t id) {
  mote_web_open_object(key);
  mote_web_put_handle("id", id);
  mote_web_open_question();
  mote_web_put_handle("id", id);
  return !mote_web_ask(copy->is_known);
}

static void open_stream(const char *key, const void *records, size_t count, size_t stride) {
  mote_web_open_object(key);
  mote_web_put_bytes("bytes", records, count * stride);
  mote_web_put_number("stride", (double)stride);
  mote_web_open_object("attributes");
}

static void close_stream(void) {
  mote_web_close();
  mote_web_close();
}

static void put_attribute(const char *key, size_t offset, size_t size, const char *type) {
  mote_web_open_object(key);
  mote_web_put_number("offset", (double)offset);
  mote_web_put_number("size", (double)size);
  mote_web_put_text("type", type);
  mote_web_close();
}

static void put_wrap(const mote_wrap wrap[2]) {
  static const char *const names[] = {"repeat", "clamp", "mirror"};
  mote_web_open_list("wrap");
  mote_web_put_text(NULL, names[wrap[0]]);
  mote_web_put_text(NULL, names[wrap[1]]);
  mote_web_close();
}

static void put_shape(int width, int height, mote_filter filter) {
  mote_web_put_number("width", width);
  mote_web_put_number("height", height);
  mote_web_put_text("filter", filter == MOTE_FILTER_NEAREST ? "nearest" : "linear");
}

static void put_texture(copying *copy, const mote_texture *texture) {
  if (open_shared(copy, "texture", mote_hash64(TEXTURE, texture->id))) {
    int width = 1, height = 1;
    mote_texture_frame_size(texture, &width, &height);
    put_shape(width, height, texture->filter);
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = allocate(copy, size);
    mote_web_open_list("frames");
    for (int i = 0; pixels && i < mote_texture_frame_count(texture); i++) {
      mote_texture_frame_pixels(texture, i, width, height, pixels);
      mote_web_put_bytes(NULL, pixels, size);
    }
    mote_web_close();
    free(pixels);
  }
  mote_web_close();
}

static void put_mesh_image(copying *copy, const mote_mesh *mesh) {
  const mote_image *image = mesh->image;
  if (open_shared(copy, "texture",
                  mote_hash64(mote_hash64(IMAGE, mesh->filter), image->content_id))) {
    put_shape(image->width, image->height, mesh->filter);
    size_t size = (size_t)image->width * (size_t)image->height * 4;
    uint8_t *pixels = allocate(copy, size);
    mote_web_open_list("frames");
    if (pixels) {
      mote_image_premultiply(image, pixels);
      mote_web_put_bytes(NULL, pixels, size);
    }
    mote_web_close();
    free(pixels);
  }
  mote_web_close();
}

/* A mesh's content_id is of its geometry alone. */
static uint64_t mesh_id(const mote_mesh *mesh) {
  const uint64_t parts[] = {mesh->content_id, mesh->image ? mesh->image->content_id : 0,
                            mesh->filter,     mesh->wrap[0],
                            mesh->wrap[1],    mesh->two_sided};
  return mote_hash_bytes(MESH, parts, sizeof parts);
}

static void put_mesh(copying *copy, const mote_mesh *mesh) {
  if (open_shared(copy, "mesh", mesh_id(mesh))) {
    open_stream("vertices", mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices);
    put_attribute("position", offsetof(mote_mesh_vertex, position), 3, "float");
    put_attribute("normal", offsetof(mote_mesh_vertex, normal), 3, "float");
    put_attribute("uv", offsetof(mote_mesh_vertex, u), 2, "float");
    put_attribute("color", offsetof(mote_mesh_vertex, color), 4, "byte");
    close_stream();
    mote_web_put_bytes("indices", mesh->indices, mesh->index_count * sizeof *mesh->indices);
    put_wrap(mesh->wrap);
    mote_web_put_flag("twoSided", mesh->two_sided);
    if (mesh->image) {
      put_mesh_image(copy, mesh);
    }
  }
  mote_web_close();
}

static void put_source(copying *copy, const char *key, const mote_shader *shader,
                       mote_shader_stage stage) {
  size_t size = mote_shader_source(shader, MOTE_DIALECT_GLSL_ES_300, stage, NULL, 0) + 1;
  char *text = allocate(copy, size);
  if (text) {
    mote_shader_source(shader, MOTE_DIALECT_GLSL_ES_300, stage, text, size);
    mote_web_put_text(key, text);
  }
  free(text);
}

static void put_shader(copying *copy, const mote_shader *shader) {
  if (open_shared(copy, "shader", mote_hash64(SHADER, shader->id))) {
    put_source(copy, "vertex", shader, MOTE_SHADER_VERTEX);
    put_source(copy, "fragment", shader, MOTE_SHADER_FRAGMENT);
    mote_web_put_flag("hasShape", shader->has_shape);
    mote_web_put_flag("hasDisplace", shader->has_displace);
    mote_web_put_flag("readsGap", shader->reads_gap);
  }
  mote_web_close();
}

static void put_samplers(copying *copy, const mote_shader *shader) {
  mote_web_open_list("samplers");
  for (int i = 0; shader && i < shader->sampler_count; i++) {
    const mote_sampler *sampler = shader->samplers[i];
    if (!sampler) {
      mote_web_put_text(NULL, NULL);
      continue;
    }
    mote_web_open_object(NULL);
    if (sampler->texture) {
      put_texture(copy, sampler->texture);
    }
    put_wrap(sampler->wrap);
    mote_web_close();
  }
  mote_web_close();
}

static void put_settings(const mote_material *material) {
  static const char *const blends[] = {"alpha", "additive", "multiply", "screen", "opaque"};
  static const char *const facings[] = {"camera", "upright", "ground", "velocity", "oriented"};
  static const char *const sides[] = {"any", "front", "back", "both"};
  mote_web_put_text("blend", blends[material->blend]);
  mote_web_put_text("facing", facings[material->facing]);
  mote_web_put_text("sides", sides[material->sides]);
  mote_web_put_number("frameCount", material->frame_count);
  mote_web_put_flag("frameBlend", material->frame_blend);
  mote_web_put_flag("frameLoop", material->frame_loop);
  mote_web_put_number("rowLength", material->row_length);
  mote_web_put_number("rowFrames", material->row_frames);
  mote_web_put_flag("repeat", material->repeat);
  mote_web_put_floats("pivot", material->pivot, 2);
  mote_web_put_number("stretch", material->stretch);
  mote_web_put_number("softness", material->softness);
  mote_web_put_number("nearFade", material->near_fade);
  mote_web_put_number("depthOffset", material->depth_offset);
  mote_web_put_number("lit", material->lit);
  mote_web_put_number("distortion", material->distortion);
}

static void put_material(copying *copy, const mote_material *material) {
  const mote_shader *shader = material->shader;
  mote_web_open_object("material");
  put_settings(material);
  if (material->texture) {
    put_texture(copy, material->texture);
  }
  if (material->kind == MOTE_BATCH_MESHES && material->mesh) {
    put_mesh(copy, material->mesh);
  }
  if (shader) {
    put_shader(copy, shader);
  }
  put_samplers(copy, shader);
  mote_web_put_floats("numbers", material->numbers,
                      shader ? (shader->number_count + 3) / 4 * 4 : 0);
  mote_web_close();
}

static void put_items(const mote_batch *batch) {
  open_stream("items", batch->items, batch->count, batch->item_stride);
  if (batch->kind == MOTE_BATCH_STRIP) {
    put_attribute("position", offsetof(mote_strip_vertex, position), 3, "float");
    put_attribute("uv", offsetof(mote_strip_vertex, u), 2, "float");
    put_attribute("color", offsetof(mote_strip_vertex, color), 4, "byte");
    put_attribute("intensity", offsetof(mote_strip_vertex, intensity), 1, "float");
    put_attribute("additive", offsetof(mote_strip_vertex, additive), 1, "float");
    put_attribute("erosion", offsetof(mote_strip_vertex, erosion), 1, "float");
  } else {
    put_attribute("position", offsetof(mote_sprite, position), 3, "float");
    put_attribute("size", offsetof(mote_sprite, width), 2, "float");
    put_attribute("angle", offsetof(mote_sprite, angle), 1, "float");
    put_attribute("color", offsetof(mote_sprite, color), 4, "byte");
    put_attribute("frame", offsetof(mote_sprite, frame), 1, "float");
  }
  close_stream();
}

static void put_extras(const mote_batch *batch) {
  open_stream("extras", batch->extras, batch->count, batch->extra_stride);
  put_attribute("orientation", offsetof(mote_sprite_extra, orientation), 4, "float");
  put_attribute("intensity", offsetof(mote_sprite_extra, intensity), 1, "float");
  put_attribute("additive", offsetof(mote_sprite_extra, additive), 1, "float");
  put_attribute("erosion", offsetof(mote_sprite_extra, erosion), 1, "float");
  put_attribute("thickness", offsetof(mote_sprite_extra, thickness), 1, "float");
  close_stream();
}

static void put_batch(copying *copy, const mote_batch *batch) {
  static const char *const kinds[] = {"sprites", "meshes", "strip"};
  mote_web_open_object(NULL);
  mote_web_put_text("kind", kinds[batch->kind]);
  mote_web_put_text("emitter", mote_effect_emitter_path(batch->effect, batch->emitter));
  mote_web_put_number("layer", batch->layer);
  mote_web_put_number("count", (double)batch->count);
  put_material(copy, batch->material);
  put_items(batch);
  if (batch->extras) {
    put_extras(batch);
  }
  if (batch->values) {
    open_stream("values", batch->values, batch->count, batch->value_stride);
    put_attribute("values", 0, batch->value_stride / sizeof(float), "float");
    close_stream();
  }
  mote_web_close();
}

/* False if memory ran out. */
bool EXPORT(world_batches)(mote_world *world, uintptr_t is_known) {
  mote_camera camera = mote_web_take_camera();
  copying copy = {.is_known = is_known};
  size_t count = mote_world_build_batches(world, &camera);
  mote_web_open_list("batches");
  for (size_t i = 0; i < count; i++) {
    put_batch(&copy, mote_world_batch(world, i));
  }
  mote_web_close();
  return !copy.failed;
}
