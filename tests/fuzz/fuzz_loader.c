/* The loader, and the shaders and a few steps of whatever it accepts. Any file that it extends is
 * a small preset, except "self.json", which is the input again. */
#include "fuzz.h"

#include "effect/cursor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A world that is refused memory skips births, which keeps absurd rates quick. */
enum { STEPS = 4, WORLD_BYTES = 2 << 20 };

static const char BASE[] = "{\"params\": {\"height\": {\"default\": 2, \"min\": 1, \"max\": 5}},"
                           "\"speed\": \"height\", \"shape\": {\"type\": \"disc\", \"radius\": 1},"
                           "\"vars\": {\"v\": [0, 1]}, \"texture\": {\"file\": \"a.png\"}}";

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  (void)error;
  mote_file base = {.data = BASE, .size = sizeof BASE - 1};
  *file = strcmp(path, "self.json") == 0 ? *(const mote_file *)user : base;
  return true;
}

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  (void)user;
  static const uint8_t pixels[4 * 4 * 4] = {255, 0, 0, 255, 0, 255, 0, 128};
  *image = (mote_image){.pixels = pixels, .width = 4, .height = 4, .has_alpha = true};
  error->missing = path[0] == 'm';
  return !error->missing;
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  (void)user;
  static const mote_mesh_vertex vertices[] = {
      {.position = {0, 0, 0}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
  static const uint32_t indices[] = {0, 1, 2};
  *mesh =
      (mote_mesh){.vertices = vertices, .indices = indices, .vertex_count = 3, .index_count = 3};
  error->missing = path[0] == 'm';
  return !error->missing;
}

static void *allocate(void *user, size_t size) {
  size_t *left = user;
  void *memory = size <= *left ? malloc(size) : NULL;
  *left -= memory ? size : 0;
  return memory;
}

static void release(void *user, void *memory, size_t size) {
  *(size_t *)user += size;
  free(memory);
}

static void print_shaders(const mote_effect *effect) {
  for (int i = 0; i < 6 * mote_effect_material_count(effect) && i < 96; i++) {
    const mote_shader *shader = mote_effect_material(effect, i / 6)->shader;
    mote_dialect dialect = (mote_dialect)(i % 3);
    mote_shader_stage stage = i & 1 ? MOTE_SHADER_FRAGMENT : MOTE_SHADER_VERTEX;
    size_t length = mote_shader_source(shader, dialect, stage, NULL, 0);
    char *text = malloc(length + 1);
    if (!text || mote_shader_source(shader, dialect, stage, text, length + 1) != length ||
        strlen(text) != length || strchr(text, '$')) {
      abort();
    }
    free(text);
  }
}

/* Every value that a shader would be given is a number. */
static void check_batch(const mote_batch *batch) {
  const mote_shader *shader = batch->material->shader;
  for (int i = 0; shader && i < shader->number_count; i++) {
    if (isnan(batch->material->numbers[i])) {
      abort();
    }
  }
  for (size_t i = 0; i < batch->count * batch->value_stride / sizeof(float); i++) {
    if (batch->kind != MOTE_BATCH_STRIP && isnan(batch->values[i])) {
      abort();
    }
  }
}

static void play(mote_effect *effect) {
  size_t left = WORLD_BYTES;
  mote_world_def def = mote_default_world_def();
  def.allocator = (mote_allocator){allocate, release, &left};
  mote_world *world = mote_world_create(&def);
  if (!world) {
    abort();
  }
  mote_instance instance = mote_instance_create(world, effect, NULL);
  mote_camera camera = mote_default_camera();
  for (int step = 0; step < STEPS; step++) {
    mote_instance_move(world, instance, mote_transform_at((float)step, 0, 0));
    mote_world_update(world, 1.0 / 50);
    for (size_t i = mote_world_build_batches(world, &camera); i-- > 0;) {
      check_batch(mote_world_batch(world, i));
    }
  }
  mote_vec3 low, high;
  mote_instance_bounds(world, instance, &low, &high);
  mote_world_destroy(world);
  if (left != WORLD_BYTES) {
    abort();
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  mote_file input = {.data = data, .size = size};
  mote_load_options options = mote_default_load_options();
  options.user = &input;
  options.read_file = read_file;
  options.load_image = load_image;
  options.load_mesh = load_mesh;
  options.load_stage = true;
  mote_document *document = mote_document_load_memory(data, size, "main.json", &options);
  if (!document || (!document->effect && !mote_report_count(document->report))) {
    abort();
  }
  for (size_t i = 1; i < 8; i++) {
    mote_cursor cursor;
    mote_document_at(document, size * i / 8, &cursor);
  }
  /* The effect must need nothing of the document. */
  mote_effect *effect = document->effect;
  document->effect = NULL;
  mote_document_destroy(document);
  if (effect) {
    print_shaders(effect);
    play(effect);
  }
  mote_effect_release(effect);
  return 0;
}
