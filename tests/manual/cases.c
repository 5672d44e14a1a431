#include "manual/cases.h"

#include "support/test.h"

#include <string.h>

/* The first type that has the row, or -1 in an untyped table. */
static int type_with(const mote_field_path *path) {
  int type = path->table->typed ? 0 : -1;
  while (!mote_field_applies(path->table, path->field, type)) {
    type++;
  }
  return type;
}

/* The members that an object must have besides this row. */
static const char *companions(const mote_field_path *path) {
  const mote_table *table = path->table;
  int type = type_with(path);
  const char *members =
      table == &mote_group_table && path->field != table->fields ? "\"emitters\": {}, " : "";
  for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) {
    const mote_field *field = rows.field;
    if (field == path->field || (field->instead && !strcmp(field->instead, path->field->key))) {
      continue;
    }
    if (field == table->fields && table->typed) {
      members = test_format("\"type\": \"%s\", ", field->choices[type].name);
    } else if (field->flags & MOTE_FIELD_REQUIRED) {
      members = test_format("%s\"%s\": %s, ", members, field->key,
                            field->example ? field->example : "\"p\"");
    }
  }
  return members;
}

static const char *object_with(const mote_field_path *path, const char *value) {
  const char *object = test_format("{%s\"%s\": %s}", companions(path), path->field->key, value);
  if (!path->parent) {
    return object;
  }
  mote_field_kind kind = path->parent->field->kind;
  if (kind == MOTE_FIELD_LIST) {
    object = test_format("[%s]", object);
  } else if (kind == MOTE_FIELD_MAP || kind == MOTE_FIELD_PARAMS) {
    object = test_format("{\"p\": %s}", object);
  }
  return object_with(path->parent, object);
}

const char *case_text(const mote_field_path *path, const char *value) {
  static const char PARAM[] = "\"params\": {\"p\": {\"default\": 1}}";
  const char *object = object_with(path, value);
  while (path->parent) {
    path = path->parent;
  }
  if (path->table != &mote_root_table) {
    const char *base = strcmp(path->field->key, "set") == 0 ? "\"extends\": \"base.json\", " : "";
    return test_format("{%s, \"emitters\": {\"it\": {%s%s, \"sparks\": {}, \"flash\": {}, "
                       "\"splash\": {}, \"smoke\": {}, \"comet\": {}, "
                       "\"impact\": {\"duration\": 1}}}",
                       PARAM, base, object + 1);
  }
  return path->field->kind == MOTE_FIELD_PARAMS ? object
                                                : test_format("{%s, %s", PARAM, object + 1);
}

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  static const char base[] = "{\"params\": {\"height\": {\"default\": 1}}}";
  (void)user, (void)error;
  const char *text = strstr(path, ".fga") ? "1,1,1, 0,0,0, 1,1,1, 0,1,0" : base;
  *file = (mote_file){.data = text, .size = strlen(text)};
  return true;
}

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  (void)user, (void)path, (void)error;
  *image = (mote_image){.width = 256, .height = 256};
  return true;
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  static const mote_mesh_vertex vertices[3] = {[1].position.x = 1, [2].position.y = 1};
  static const uint32_t indices[3] = {0, 1, 2};
  (void)user, (void)path, (void)error;
  *mesh =
      (mote_mesh){.vertices = vertices, .indices = indices, .vertex_count = 3, .index_count = 3};
  return true;
}

mote_report *case_report(const char *text) {
  mote_load_options options = mote_default_load_options();
  options.read_file = read_file;
  options.load_image = load_image;
  options.load_mesh = load_mesh;
  mote_report *report = NULL;
  mote_effect_release(mote_effect_load_memory(text, strlen(text), "case.json", &options, &report));
  require(report);
  return report;
}
