#include "effect/fixture.h"

#include "sim/kernels/expr.h"
#include "json/fix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 64, MOST_PARAMS = 8 };

static struct {
  mote_arena arena;
  const char *paths[MOST_FILES], *texts[MOST_FILES];
  int file_count, loaded, held;
  mote_document *document;
  float params[4 * MOST_PARAMS];
} fixture;

static char *swapped(const char *text, char from, char to) {
  char *copy = mote_arena_string(&fixture.arena, text);
  require(copy);
  for (char *c = strchr(copy, from); c; c = strchr(c + 1, from)) {
    *c = to;
  }
  return copy;
}

static int find_file(const char *path) {
  int index = 0;
  while (index < fixture.file_count && strcmp(fixture.paths[index], path) != 0) {
    index++;
  }
  return index;
}

void add_file(const char *path, const char *text) {
  int index = find_file(path);
  require(index < MOST_FILES);
  fixture.file_count += index == fixture.file_count;
  fixture.paths[index] = mote_arena_string(&fixture.arena, path);
  fixture.texts[index] = swapped(text, '\'', '"');
}

static void give_back(void *handle) {
  (void)handle;
  fixture.held--;
}

static mote_asset_owner lend(void) {
  fixture.held++;
  return (mote_asset_owner){give_back, NULL};
}

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  (void)user;
  int index = find_file(path);
  error->missing = index == fixture.file_count;
  if (!error->missing) {
    *file = (mote_file){lend(), fixture.texts[index], strlen(fixture.texts[index])};
  }
  return !error->missing;
}

static bool can_load(const char *path, mote_asset_error *error) {
  error->missing = strstr(path, "missing");
  if (strstr(path, "broken")) {
    snprintf(error->message, sizeof error->message, "it is cut off");
  }
  fixture.loaded++;
  return !error->missing && !error->message[0];
}

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  (void)user;
  static const uint8_t pixels[64 * 32 * 4];
  if (!can_load(path, error)) {
    return false;
  }
  /* Files of one name have equal pixels, in any folder. */
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  *image = (mote_image){lend(), mote_hash_text(0, name), pixels, 64, 32, true};
  return true;
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  (void)user;
  static const mote_mesh_vertex vertices[3];
  static const uint32_t indices[] = {0, 1, 2};
  static const char *const others[] = {"model.mtl"};
  if (!can_load(path, error)) {
    return false;
  }
  *mesh = (mote_mesh){.owner = lend(),
                      .vertices = vertices,
                      .indices = indices,
                      .vertex_count = 3,
                      .index_count = 3,
                      .other_paths = others,
                      .other_path_count = 1};
  return true;
}

mote_load_options fixture_options(void) {
  mote_load_options options = mote_default_load_options();
  options.read_file = read_file;
  options.load_image = load_image;
  options.load_mesh = load_mesh;
  return options;
}

int assets_loaded(void) { return fixture.loaded; }
int assets_held(void) { return fixture.held; }

const mote_document *try_load_with(const char *text, const mote_load_options *options) {
  mote_document_destroy(fixture.document);
  fixture.loaded = 0;
  add_file("main.json", text);
  fixture.document = mote_document_load("main.json", options);
  require(fixture.document);
  const mote_effect *effect = fixture.document->effect;
  for (int i = 0; i < mote_effect_param_count(effect) && i < MOST_PARAMS; i++) {
    memcpy(&fixture.params[4 * i], effect->params[i].default_value, 4 * sizeof(float));
  }
  return fixture.document;
}

const mote_document *try_load(const char *text) {
  mote_load_options options = fixture_options();
  return try_load_with(text, &options);
}

static void require_count(const char *text, const mote_report *report, size_t count) {
  if (mote_report_count(report) != count) {
    fprintf(stderr, "%.300s\n", text);
    for (size_t i = 0; i < mote_report_count(report); i++) {
      fputs(mote_report_diagnostic(report, i)->text, stderr);
    }
  }
  require(mote_report_count(report) == count);
}

const mote_effect *load(const char *text) {
  const mote_document *document = try_load(text);
  require_count(text, document->report, 0);
  require(document->effect);
  return document->effect;
}

const mote_emitter *load_emitter(const char *text) { return load(text)->emitters; }

const mote_diagnostic *expect(const char *text, const char *code, const char *part) {
  const mote_document *document = try_load(text);
  require_count(text, document->report, 1);
  const mote_diagnostic *diagnostic = mote_report_diagnostic(document->report, 0);
  assert_contains(diagnostic->text, test_format("[%s]", code));
  assert_contains(diagnostic->text, swapped(part, '\'', '"'));
  assert_int_equal(!document->effect, diagnostic->severity == MOTE_SEVERITY_ERROR);
  return diagnostic;
}

const char *fixed(const char *text) {
  const mote_document *document = try_load(text);
  const mote_entry *entries[MOTE_REPORT_LIMIT];
  size_t count = mote_report_count(document->report);
  require(count > 0 && count <= MOTE_REPORT_LIMIT);
  for (size_t i = 0; i < count; i++) {
    entries[i] = mote_report_entry(document->report, i);
  }
  mote_text out = {0};
  bool changed = mote_json_fix(document->json.source, entries, count, &out);
  const char *result = changed ? swapped(mote_text_string(&out), '"', '\'') : text;
  mote_text_destroy(&out);
  return result;
}

double sample(const mote_value *value, uint32_t particle, double life) {
  static mote_expr_scratch scratch;
  uint32_t seed = mote_hash(particle);
  float life_column = (float)life;
  float ten = 10;
  float zero = 0;
  mote_uniforms uniforms = {.params = fixture.params};
  mote_varyings varyings = {.seed = &seed};
  for (int i = 0; i < MOTE_MAX_VARS; i++) {
    varyings.vars[i] = &ten;
  }
  for (int i = 0; i < MOTE_INPUT_COUNT; i++) {
    varyings.input[i] = i == MOTE_INPUT_LIFE ? &life_column : &zero;
  }
  float result = 0;
  return *WIDE_NAME(mote_value_block)(value, &uniforms, &varyings, 1, &result, &scratch);
}

double value_of(const mote_value *value) {
  mote_uniforms uniforms = {.params = fixture.params};
  require(!mote_value_varies(value));
  return mote_value_uniform(value, &uniforms);
}

void set_param(int index, float value) { fixture.params[4 * index] = value; }

int end_test(void **state) {
  (void)state;
  mote_document_destroy(fixture.document);
  int leaked = fixture.held;
  mote_arena_destroy(&fixture.arena);
  memset(&fixture, 0, sizeof fixture);
  return leaked;
}
