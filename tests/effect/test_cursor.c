/* Which row of the field table an offset is on. */
#include "fixture.h"

#include "effect/cursor.h"

#include <string.h>

static mote_cursor cursor;

static const char *path_of(const mote_field_path *row) {
  return !row ? "" : test_format("%s/%s", path_of(row->parent), row->field->key);
}

/* | marks the offset. Gives the rows' keys, and then any unknown key after a "?". */
static const char *rows_at(const char *text) {
  size_t offset = strcspn(text, "|");
  mote_document_at(try_load(test_format("%.*s%s", (int)offset, text, text + offset + 1)), offset,
                   &cursor);
  return test_format("%s%s%s", path_of(cursor.row), cursor.unknown ? "?" : "",
                     cursor.unknown ? cursor.unknown->key : "");
}

static const char *type_name(void) {
  return cursor.type < 0 ? "" : cursor.table->fields[0].choices[cursor.type].name;
}

TEST(rows_are_found_through_objects_lists_maps_and_emitters) {
  assert_string_equal(rows_at("{'si|ze': 1}"), "/size");
  assert_string_equal(rows_at("{'size': [1, |2]}"), "/size");
  assert_string_equal(rows_at("{'size_over_life': {'ke|ys': [0, 1]}}"), "/size_over_life");
  assert_string_equal(rows_at("{'bursts': [{}, {'count': |3}]}"), "/bursts/count");
  assert_string_equal(rows_at("{'params': {'si|ze': {'default': 1}}}"), "/params");
  assert_string_equal(rows_at("{'params': {'size': {'def|ault': 1}}}"), "/params/default");
  assert_string_equal(rows_at("{'texture': {'fi|le': 'a.png'}}"), "/texture/file");
  assert_string_equal(rows_at("{'emitters': {'si|ze': {}}}"), "/emitters");
  assert_string_equal(rows_at("{'emitters': {'g': {'emitters': {'a': {'spe|ed': 1}}}}}"), "/speed");
  assert_ptr_equal(cursor.table, &mote_emitter_table);
  assert_string_equal(rows_at("{'emitters': {'g': { | 'emitters': {'a': {}}}}}"), "");
  assert_ptr_equal(cursor.table, &mote_group_table);
  assert_string_equal(cursor.object->key, "g");
  assert_string_equal(rows_at("{} |"), "");
  assert_null(cursor.table);
}

TEST(a_type_chooses_between_rows_of_one_key) {
  rows_at("{'shape': {'fi|le': 'a.png', 'type': 'image'}}");
  assert_int_equal(cursor.row->field->kind, MOTE_FIELD_IMAGE);
  rows_at("{'shape': {'file': |,\n 'type': 'mesh'");
  assert_int_equal(cursor.row->field->kind, MOTE_FIELD_MESH);
  assert_string_equal(rows_at("{'shape': {'type': 'box', 'rad|ius': 1}}"), "/shape?radius");
}

TEST(a_type_may_be_inherited_even_in_a_file_with_errors) {
  add_file("base.json", "{'shape': {'type': 'box'}}");
  assert_string_equal(rows_at("{'extends': 'base.json', 'shape': {'size': |}}"), "/shape/size");
  assert_string_equal(type_name(), "box");
  assert_string_equal(rows_at("{'extends': 'base.json', 'shape': {'size': |"), "/shape/size");
  assert_string_equal(type_name(), "");
  rows_at("{'shape': {|");
  assert_string_equal(type_name(), "point");
}

TEST(a_half_typed_key_knows_the_keys_that_could_go_there) {
  assert_string_equal(rows_at("{'forces': [{\n'oct|\n'type': 'turbulence'}]}"), "/forces?oct");
  assert_int_equal(cursor.spot.part, MOTE_JSON_IN_KEY);
  assert_string_equal(type_name(), "turbulence");
  assert_non_null(mote_table_find(cursor.table, "octaves", cursor.type));
  assert_string_equal(rows_at("{'shap': {'si|ze': 1}}"), "?shap");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(rows_are_found_through_objects_lists_maps_and_emitters),
      LOADER_TEST(a_type_chooses_between_rows_of_one_key),
      LOADER_TEST(a_type_may_be_inherited_even_in_a_file_with_errors),
      LOADER_TEST(a_half_typed_key_knows_the_keys_that_could_go_there)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
