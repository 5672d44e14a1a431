/* Copies real files into a folder, and reads what arrived. */
#include "asset/assets.h"
#include "asset/image.h"
#include "project/gather.h"
#include "support/files.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static mote_load_options options;
static const char *written, *error;

static void write_image(const char *name, uint8_t grey) {
  size_t size;
  uint8_t *png = mote_png_encode(&grey, 1, 1, 1, &size);
  test_write_bytes(name, png, size);
  free(png);
}

/* The copy's name, or "". */
static const char *gather_as(const char *path, const char *folder, const char *reserved) {
  mote_gathering gathering = {
      .folder = test_path(folder), .options = &options, .reserved = reserved};
  const char *copy = mote_gather(&gathering, path);
  copy = test_format("%s", copy ? copy : "");
  error = test_format("%s", gathering.error ? gathering.error : "");
  mote_strings_sort(&gathering.written);
  written = "";
  for (size_t i = 0; i < gathering.written.count; i++) {
    written = test_format("%s%s ", written, gathering.written.items[i]);
  }
  mote_gathering_clear(&gathering);
  return copy;
}

static const char *gather(const char *name, const char *folder) {
  return gather_as(test_path(name), folder, NULL);
}

static bool loads(const char *name) {
  mote_effect *effect = mote_effect_load(test_path(name), &options, NULL);
  mote_effect_release(effect);
  return effect != NULL;
}

TEST(an_effect_brings_what_it_names_and_keeps_its_comments) {
  write_image("a/art/spark.png", 1);
  write_image("a/lib/spark.png", 2);
  test_write("a/lib/base.json", "{ \"texture\": \"spark.png\" /* its own */ }");
  test_write("a/fx/top.json",
             "{\r\n  \"$schema\": \"../s.json\",\r\n  // Two.\r\n  \"emitters\": {\r\n"
             "    \"x\": { \"extends\": \"../lib/base.json\" }, // one\r\n"
             "    \"y\": { \"texture\": { \"files\": [\"../art/spark.png\", "
             "\"builtin:soft\"] } }\r\n  }\r\n}");
  assert_string_equal(gather("a/fx/top.json", "a_out"), "top.json");
  assert_string_equal(written, "base.json textures/spark.png textures/spark_2.png top.json ");
  assert_true(file_is("a_out/top.json",
                      "{\r\n  // Two.\r\n  \"emitters\": {\r\n"
                      "    \"x\": { \"extends\": \"base.json\" }, // one\r\n"
                      "    \"y\": { \"texture\": { \"files\": [\"textures/spark.png\", "
                      "\"builtin:soft\"] } }\r\n  }\r\n}"));
  assert_true(
      file_is("a_out/base.json", "{ \"texture\": \"textures/spark_2.png\" /* its own */ }"));
  assert_int_equal(test_run("cmp a/lib/spark.png a_out/textures/spark_2.png").status, 0);

  assert_string_equal(gather("a/fx/top.json", "a_out"), "top.json");
  assert_string_equal(written, "");
}

TEST(a_different_file_is_never_replaced) {
  test_write("b/fire.json", "{}");
  test_write("b_out/fire.json", "{ \"size\": 2 }");
  test_write("b_out/FIRE_2.json", "{}");
  test_run("ln -s nowhere b_out/fire_3.json");
  assert_string_equal(gather("b/fire.json", "b_out"), "fire_4.json");
  assert_true(file_is("b_out/fire.json", "{ \"size\": 2 }"));
  assert_string_equal(gather_as(test_path("b/fire.json"), "b_out", "fire_4.json"), "fire_5.json");
}

TEST(what_is_in_the_folder_stays_where_it_is) {
  write_image("c/art/in.png", 1);
  write_image("out.png", 2);
  test_write("c/fx/whole.json", "{ \"$schema\": \"s.json\", \"texture\": \"./../art/in.png\" }");
  test_write("c/fx/linked.json", "{ \"texture\": \"../../out.png\" }");
  assert_string_equal(gather("c/fx/whole.json", "c"), "fx/whole.json");
  assert_string_equal(written, "");
  assert_string_equal(gather("c/fx/linked.json", "c"), "fx/linked_2.json");
  assert_true(file_is("c/fx/linked_2.json", "{ \"texture\": \"../textures/out.png\" }"));
}

TEST(a_base_need_not_load_by_itself) {
  write_image("d/kept.png", 1);
  test_write("d/base.json", "{ \"emitters\": { \"a\": { \"texture\": \"gone.png\", \"on_death\": "
                            "[{ \"emit\": \"b\" }] }, \"c\": { \"texture\": \"kept.png\" } } }");
  test_write("d/top.json", "{ \"extends\": \"base.json\", \"emitters\": { \"a\": { \"texture\": "
                           "\"builtin:soft\" }, \"b\": {} } }");
  assert_string_equal(gather("d/top.json", "d_out"), "top.json");
  assert_true(loads("d_out/top.json"));
}

TEST(a_model_keeps_its_files_together) {
  write_image("e/maps/wood.png", 1);
  write_image("elsewhere/iron.png", 2);
  test_write("e/m/box.obj", "mtllib box.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                            "usemtl w\nf 1/1 2/1 3/1\nusemtl i\nf 3/1 2/1 1/1\n");
  test_write("e/m/box.mtl", test_format("newmtl w\nmap_Kd ../maps/wood.png\nnewmtl i\nmap_Kd %s\n",
                                        test_path("elsewhere/iron.png")));
  test_write("e/a.json", "{ \"mesh\": \"m/box.obj\" }");
  test_write("e_out/models/box/m/box.mtl", "# another");
  assert_string_equal(gather("e/a.json", "e_out"), "a.json");
  assert_string_equal(written, "a.json models/box_2/m/box.mtl models/box_2/m/box.obj "
                               "models/box_2/m/iron.png models/box_2/maps/wood.png ");
  test_run("rm -r e elsewhere; mv e_out e_moved");
  assert_true(loads("e_moved/a.json"));
}

TEST(a_failure_names_its_cause_and_copies_nothing) {
  write_image("f/there.png", 1);
  test_write("f/a.json", "{ \"texture\": { \"files\": [\"there.png\", \"gone.png\"] } }");
  assert_string_equal(gather("f/a.json", "f_out"), "");
  assert_contains(error, "gone.png");
  assert_string_equal(written, "");
  test_write("f_out/textures", "a file");
  assert_string_equal(gather("f/there.png", "f_out"), "");
  assert_contains(error, "f_out/textures/there.png: Not a directory");
}

TEST(a_shipped_scene_loads_once_moved) {
  assert_string_equal(gather_as(MOTE_SOURCE_DIR "/effects/campfire.json", "g", NULL),
                      "campfire.json");
  assert_contains(written, "models/fire_pit.glb");
  test_run("mv g g_moved");
  assert_true(loads("g_moved/campfire.json"));
  assert_int_not_equal(test_run("grep -r '\"\\.\\./' --include=*.json g_moved").status, 0);
}

int main(void) {
  options = mote_default_load_options();
  options.load_stage = true;
  mote_asset_hooks(&options, NULL);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_effect_brings_what_it_names_and_keeps_its_comments),
      cmocka_unit_test(a_different_file_is_never_replaced),
      cmocka_unit_test(what_is_in_the_folder_stays_where_it_is),
      cmocka_unit_test(a_base_need_not_load_by_itself),
      cmocka_unit_test(a_model_keeps_its_files_together),
      cmocka_unit_test(a_failure_names_its_cause_and_copies_nothing),
      cmocka_unit_test(a_shipped_scene_loads_once_moved)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
