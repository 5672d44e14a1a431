/* glTF against the formulas of its specification. */
#include "asset/asset.h"
#include "asset/gltf_writer.h"
#include "asset/image.h"
#include "asset/samples.h"

#include <stdlib.h>
#include <string.h>

#define NORMALIZED ", 'normalized': true"
#define TEXTURES "'textures': [{'source': 0}], 'images': [{'uri': 'a.png'}], "

static mote_mesh mesh;

static const char *refusal(const char *path) {
  mote_asset_error error = {0};
  mote_asset_release(&mesh.owner);
  mesh = (mote_mesh){0};
  mote_asset_load_mesh(NULL, path, &mesh, &error);
  return test_format("%s", error.message);
}

static const mote_model *load(const char *members) {
  assert_string_equal(refusal(gltf_write(members)), "");
  require(mesh.vertices);
  return mote_mesh_model(&mesh);
}

static const mote_mesh_vertex *corner(size_t index) {
  require(index < mesh.index_count);
  return &mesh.vertices[mesh.indices[index]];
}

#define assert_vector(vector, a, b, c)                                                             \
  do {                                                                                             \
    mote_vec3 seen = (vector);                                                                     \
    assert_near(seen.x, a, 1e-5);                                                                  \
    assert_near(seen.y, b, 1e-5);                                                                  \
    assert_near(seen.z, c, 1e-5);                                                                  \
  } while (0)
#define assert_bytes(bytes, ...) assert_memory_equal(bytes, ((const uint8_t[4]){__VA_ARGS__}), 4)

static mote_vec3 front_of(size_t first) {
  mote_vec3 a = corner(first)->position;
  return mote_v3_cross(mote_v3_sub(corner(first + 1)->position, a),
                       mote_v3_sub(corner(first + 2)->position, a));
}

static void write_png(const char *name, const uint8_t *pixels, int width) {
  size_t size = 0;
  uint8_t *png = mote_png_encode(pixels, width, 1, 4, &size);
  test_write_bytes(name, png, size);
  free(png);
}

TEST(uris_are_percent_encoded_or_hold_their_data) {
  gltf_begin();
  sample_write_grey("caf\xc3\xa9 100%.png", 90, 2);
  load(GLTF_NODE GLTF_MESH("", ", 'material': 0") ", 'textures': [{'source': 0}],"
                                                  "'images': [{'uri': 'caf%C3%A9%20100%25.png'}],"
                                                  "'materials': [{'pbrMetallicRoughness': "
                                                  "{'baseColorTexture': {'index': 0}}}]");
  require(mesh.image && mesh.other_path_count == 2);
  assert_int_equal(mesh.image->pixels[0], 90);
  assert_string_equal(mesh.other_paths[0], test_path("m data.bin"));
  /* The bytes 0 0 0, 2 0 0, 0 3 0, which KHR_mesh_quantization allows. */
  assert_string_equal(
      refusal(test_write(
          "d.gltf",
          "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
          "\"extensionsRequired\":[\"KHR_mesh_quantization\"],"
          "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
          "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"type\":\"VEC3\",\"count\":3}],"
          "\"bufferViews\":[{\"buffer\":0,\"byteLength\":12,\"byteStride\":4}],\"buffers\":[{"
          "\"byteLength\":12,\"uri\":\"data:application/gltf-buffer;base64,AAAAAAIAAAAAAwAA\"}]}")),
      "");
  assert_vector(front_of(0), 0, 0, 6);
}

TEST(vertex_colours_are_linear_and_multiply_the_factor) {
  static const char file[] = GLTF_NODE GLTF_MESH(
      ", 'COLOR_0': 1", ", 'material': 0") ", 'materials':"
                                           "[{'alphaMode': 'BLEND', 'pbrMetallicRoughness': "
                                           "{'baseColorFactor': [0.5, 1, 1, 0.6]}}]";
  gltf_begin();
  gltf_floats("VEC3", 3, 0.431721f, 1, 0, 0, 0, 0, 0, 0, 0);
  load(file);
  assert_bytes(corner(0)->color, 128, 255, 0, 153);
  gltf_begin();
  gltf_bytes("VEC4", 3, NORMALIZED, 0, 0, 0, 0, 110, 55, 255, 85, 0, 0, 0, 0);
  load(file);
  assert_bytes(corner(1)->color, 128, 128, 255, 51);
}

TEST(a_texture_is_read_at_its_own_uv_set_transform_and_sampler) {
  gltf_begin();
  gltf_floats("VEC2", 3, 9, 9, 9, 9, 9, 9);
  gltf_bytes("VEC2", 3, NORMALIZED, 0, 0, 255, 0, 0, 51);
  sample_write_grey("a.png", 90, 2);
  load(GLTF_NODE GLTF_MESH(
      ", 'TEXCOORD_0': 1, 'TEXCOORD_1': 2",
      ", 'material': 0") ","
                         "'textures': [{'source': 0, 'sampler': 0}], 'images': [{'uri': 'a.png'}],"
                         "'samplers': [{'magFilter': 9728, 'wrapS': 33648, 'wrapT': 33071}],"
                         "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, "
                         "'texCoord': 1,"
                         "'extensions': {'KHR_texture_transform':"
                         "{'offset': [3, 4], 'scale': [2, 5], 'rotation': 1.5707963}}}}}]");
  static const float uvs[3][2] = {{3, 4}, {3, 2}, {4, 4}};
  for (size_t i = 0; i < 3; i++) {
    assert_near(corner(i)->u, uvs[i][0], 1e-5);
    assert_near(corner(i)->v, uvs[i][1], 1e-5);
  }
  assert_true(mesh.wrap[0] == MOTE_WRAP_MIRROR && mesh.wrap[1] == MOTE_WRAP_CLAMP);
  assert_int_equal(mesh.filter, MOTE_FILTER_NEAREST);
}

TEST(a_particle_gets_the_alpha_that_the_mode_leaves) {
  static const struct {
    const char *mode;
    uint8_t vertex, texels[2];
  } cases[] = {{"OPAQUE", 255, {255, 255}}, {"MASK", 255, {0, 255}}, {"BLEND", 204, {60, 70}}};
  gltf_begin();
  write_png("a.png", (const uint8_t[]){9, 9, 9, 60, 9, 9, 9, 70}, 2);
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    load(test_format(
        GLTF_NODE TEXTURES GLTF_MESH(
            "",
            ", 'material': 0") ", 'materials': [{"
                               "'alphaMode': '%s', 'alphaCutoff': 0.2, 'pbrMetallicRoughness': {"
                               "'baseColorTexture': {'index': 0}, 'baseColorFactor': [1, 1, 1, "
                               "0.8]}}]",
        cases[i].mode));
    require(mesh.image);
    assert_int_equal(corner(0)->color[3], cases[i].vertex);
    assert_bytes(mesh.image->pixels, 9, 9, 9, cases[i].texels[0]);
    assert_int_equal(mesh.image->pixels[7], cases[i].texels[1]);
  }
}

TEST(strips_and_fans_keep_their_winding_even_when_mirrored) {
  for (int i = 0; i < 4; i++) {
    bool fan = i % 2;
    gltf_begin();
    gltf_floats("VEC3", 5, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, -1, 1, 0);
    gltf_bytes("SCALAR", 4, "", 0, 1, 2, 3);
    gltf_bytes("SCALAR", 5, "", 0, 1, 3, 2, 4);
    load(test_format(GLTF_SCENE
                     "'nodes': [{'mesh': 0, 'scale': [%d, 1, 1]}], 'meshes': [{'primitives':"
                     "[{'attributes': {'POSITION': 1}, 'mode': %d, 'indices': %d}]}]",
                     i < 2 ? 1 : -1, 5 + fan, 2 + fan));
    assert_int_equal(mesh.index_count, fan ? 9 : 6);
    for (size_t first = 0; first < mesh.index_count; first += 3) {
      assert_vector(front_of(first), 0, 0, 1);
      assert_vector(corner(first)->normal, 0, 0, 1);
    }
  }
}

TEST(sparse_morph_targets_take_the_nodes_weights_or_else_the_meshs) {
  gltf_begin();
  gltf_bytes("SCALAR", 1, "", 2);
  gltf_floats("VEC3", 1, 0, 0, 4);
  gltf_floats("VEC3", 3, 8, 0, 0, 8, 0, 0, 8, 0, 0);
  gltf_add_accessor(
      "{'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1,"
      "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 2}}}");
  load("'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [1, 0]}],"
       "'meshes': [{'weights': [0.5, 0.25], 'primitives': [{'attributes': {'POSITION': 0},"
       "'targets': [{'POSITION': 4}, {'POSITION': 3}]}]}]");
  assert_vector(corner(1)->position, 3, 0, 0);
  assert_vector(corner(2)->position, 2, 1, 2);
  assert_vector(corner(5)->position, 0, 1, 4);
  assert_vector(corner(5)->normal, 0, -4 / sqrt(17), 1 / sqrt(17));
}

TEST(the_default_scene_shows_or_else_the_first) {
  gltf_begin();
  for (int named = 0; named < 2; named++) {
    load(test_format("%s 'scenes': [{'nodes': [0]}, {'nodes': [1]}],"
                     "'nodes': [{'mesh': 0}, {'mesh': 0, 'matrix': [2,0,0,0, 0,0,1,0, 0,-1,0,0, "
                     "5,0,0,1]}]," GLTF_MESH("", ""),
                     named ? "'scene': 1," : ""));
    assert_int_equal(mesh.index_count, 3);
    assert_vector(corner(2)->position, 5 * named, !named, named);
  }
}

TEST(a_skin_ignores_its_own_node_and_tells_joints_of_one_name_apart) {
  gltf_begin();
  gltf_bytes("VEC4", 3, "", 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
  gltf_bytes("VEC4", 3, NORMALIZED, 255, 0, 0, 0, 255, 0, 0, 0, 51, 0, 0, 0);
  gltf_bytes("VEC4", 3, "", 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0);
  gltf_bytes("VEC4", 3, NORMALIZED, 0, 0, 0, 0, 0, 0, 0, 0, 204, 0, 0, 0);
  load("'scenes': [{'nodes': [0, 1, 2]}], 'skins': [{'joints': [1, 2]}],"
       "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [7, 7, 7]}, {'name': 'Bone'},"
       "{'name': 'Bone', 'translation': [0, 0, 5]}]," GLTF_MESH(
           ", 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 3, 'WEIGHTS_1': 4", ""));
  assert_vector(corner(0)->position, 0, 0, 0);
  assert_vector(corner(1)->position, 1, 0, 5);
  assert_vector(corner(2)->position, 0, 1, 4);
}

static mote_frame animated(const char *path, const char *way, double time) {
  const mote_model *model = load(
      test_format(GLTF_SCENE "'nodes': [{'mesh': 0, 'scale': [1, 1, -1]}]," GLTF_MESH(
                      "", "") ", 'animations': [{"
                              "'samplers': [{'input': 1, 'output': 2, 'interpolation': '%s'}],"
                              "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '%s'}}]}]",
                  way, path));
  return mote_model_bone_frame(model, mote_model_find_animation(model, "0"), time, 0);
}

TEST(animations_step_and_follow_their_splines) {
  gltf_begin();
  gltf_floats("SCALAR", 3, 1, 2, 3);
  gltf_floats("VEC3", 3, 1, 0, 0, 4, 0, 0, 9, 0, 0);
  assert_vector(animated("translation", "LINEAR", 1.5).origin, 2.5, 0, 0);
  assert_vector(animated("translation", "LINEAR", 1.5).axis[2], 0, 0, -1);
  assert_vector(animated("translation", "STEP", 0.5).origin, 1, 0, 0);
  assert_vector(animated("translation", "STEP", 1.99).origin, 1, 0, 0);
  assert_vector(animated("translation", "STEP", 2).origin, 4, 0, 0);
  /* With the values and slopes of t^3, the spline is t^3. */
  gltf_begin();
  gltf_floats("SCALAR", 2, 1, 3);
  gltf_floats("VEC3", 6, 99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0);
  assert_vector(animated("translation", "CUBICSPLINE", 1.5).origin, 3.375, 0, 0);
  /* A quarter of the way, the parts are 5 to 27 before they are normalised. */
  gltf_begin();
  gltf_floats("SCALAR", 2, 0, 4);
  gltf_floats("VEC4", 6, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0);
  double angle = 2 * atan2(5, 27);
  assert_vector(animated("rotation", "CUBICSPLINE", 1).axis[0], cos(angle), sin(angle), 0);
}

/* The messages of an effect that uses m.gltf. */
static const char *warnings_of(const char *effect) {
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  options.load_stage = true;
  mote_report *report = NULL;
  mote_effect *loaded = mote_effect_load(test_write("fx.json", effect), &options, &report);
  assert_non_null(loaded);
  const char *all = "";
  for (size_t i = 0; i < mote_report_count(report); i++) {
    assert_string_equal(mote_report_diagnostic(report, i)->code, "model-differs");
    all = test_format("%s%s\n", all, mote_report_diagnostic(report, i)->message);
  }
  mote_report_destroy(report);
  mote_effect_release(loaded);
  return all;
}

#define MATERIAL(members)                                                                          \
  GLTF_MESH("", ", 'material': 0") ", 'materials': [{'name': 'skin', " members "}]"

TEST(a_warning_comes_only_where_the_difference_shows) {
  static const char *const uses[] = {
      "{\"shape\": {\"type\": \"mesh\", \"file\": \"m.gltf\"}}",
      "{\"shape\": {\"type\": \"mesh\", \"file\": \"m.gltf\", \"colors\": true}}",
      "{\"mesh\": \"m.gltf\"}",
      "{\"mesh\": \"m.gltf\", \"texture\": \"builtin:soft\", \"lit\": 1}",
      "{\"stage\": {\"models\": {\"m\": {\"file\": \"m.gltf\"}}}}",
      ("{\"stage\": {\"models\": {\"m\": "
       "{\"file\": \"m.gltf\", \"lit\": 0, \"animation\": \"0\"}}}}")};
  static const struct {
    const char *where, *says, *members, *channels;
  } cases[] = {
      {"......", "",
       MATERIAL("'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0.5}"), ""},
      {"...xx.", "normal map of material \"skin\"", MATERIAL("'normalTexture': {'index': 0}"), ""},
      {"......", "", MATERIAL("'normalTexture': {'index': 0, 'scale': 0}"), ""},
      {"...xx.", "occlusion", MATERIAL("'occlusionTexture': {'index': 0}"), ""},
      {"...xx.", "metal and",
       MATERIAL("'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}}"), ""},
      {"...xx.", "shiny", MATERIAL("'pbrMetallicRoughness': {'roughnessFactor': 0.3}"), ""},
      {"..xx..", "emissive colour", MATERIAL("'emissiveFactor': [1, 0, 0]"), ""},
      {"......", "", MATERIAL("'emissiveFactor': [1, 0, 0], 'emissiveTexture': {'index': 0}"), ""},
      {"....xx", "laid out",
       MATERIAL("'emissiveFactor': [1, 0, 0], 'emissiveTexture': {'index': 0, 'texCoord': 1},"
                "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"),
       ""},
      {"..xx..", "fades", GLTF_MESH(", 'COLOR_0': 2", ", 'material': 0") ", 'materials': [{}]", ""},
      {"......", "", GLTF_MESH(", 'COLOR_0': 2", ""), ""},
      {"xxxxxx", "points and lines", GLTF_MESH("", "}, {'attributes': {'POSITION': 0}, 'mode': 3"),
       ""},
      {"..x...", "differ in texture",
       GLTF_MESH("", "}, {'attributes': {'POSITION': 0}, 'material': 0") ", 'materials': "
                                                                         "[{'pbrMetallicRoughness':"
                                                                         " {'baseColorTexture': "
                                                                         "{'index': 0}}}]",
       ""},
      {".xx.xx", "KHR_materials_transmission",
       GLTF_MESH("", "") ", 'extensionsUsed': ['KHR_materials_transmission']", ""},
      {"......", "", GLTF_MESH("", "") ", 'extensionsUsed': ['KHR_materials_ior', 'ACME_notes']",
       ""},
      {".....x", "morph", GLTF_MESH("", ""),
       "{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}"}};
  gltf_begin();
  gltf_floats("SCALAR", 2, 0, 1);
  gltf_floats("VEC4", 3, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  sample_write_grey("a.png", 0, 2);
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    gltf_write(test_format(GLTF_NODE TEXTURES "%s, 'animations': [{'channels': [%s],"
                                              "'samplers': [{'input': 1, 'output': 1}]}]",
                           cases[i].members, cases[i].channels));
    for (size_t use = 0; use < MOTE_COUNT_OF(uses); use++) {
      const char *said = warnings_of(uses[use]);
      if (cases[i].where[use] == 'x') {
        assert_contains(said, cases[i].says);
      } else {
        assert_string_equal(said, "");
      }
    }
  }
}

TEST(what_cannot_be_read_is_refused_with_its_cause) {
  static const char *const cases[][2] = {
      {GLTF_NODE GLTF_MESH("", "") ", 'extensionsRequired': ['EXT_meshopt_compression']",
       "needs the glTF extension EXT_meshopt_compression"},
      {GLTF_NODE GLTF_MESH("", ", 'material': 4"), "materials[4]"},
      {GLTF_NODE GLTF_MESH(", 'NORMAL': 1", ""), "fewer values for NORMAL"},
      {GLTF_NODE GLTF_MESH(", 'TEXCOORD_0': 0", ""), "accessors[0] has the wrong type"},
      {GLTF_NODE GLTF_MESH(", 'NORMAL': 2", ""), "does not fit"},
      {GLTF_NODE GLTF_MESH("", ", 'indices': 3"), "past a limit"},
      {GLTF_NODE GLTF_MESH("", ", 'mode': 0"), "no triangles"},
      {GLTF_SCENE "'nodes': [{'children': [0]}]", "hold themselves"},
      {GLTF_NODE MATERIAL("'doubleSided': 'yes'"), "\"doubleSided\" is not true or false"},
      {GLTF_NODE "]", "line 2"}};
  gltf_begin();
  gltf_floats("VEC3", 1, 0, 0, 1);
  gltf_floats("VEC3", 3, 0, 0, 1);
  gltf_add_accessor("{'componentType': 5125, 'type': 'SCALAR', 'count': 90000000}");
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_contains(refusal(gltf_write(cases[i][0])), cases[i][1]);
  }
}

/* Under the sanitizers, this also shows that no wrong number leads outside a buffer. */
TEST(any_wrong_number_is_refused_or_gives_a_sound_mesh) {
  static const char *const wrong[] = {"0",   "1",    "2",     "5",    "-1",
                                      "0.5", "5125", "70000", "1e99", "{}"};
  gltf_begin();
  gltf_bytes("SCALAR", 3, "", 0, 1, 2);
  gltf_bytes("VEC4", 3, "", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  gltf_floats("VEC4", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
  gltf_floats("MAT4", 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  gltf_floats("SCALAR", 1, 1);
  gltf_add_accessor(
      "{'componentType': 5126, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 2,"
      "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 0}}}");
  sample_write_grey("a.png", 9, 2);
  load("'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'skin': 0, 'children': [1],"
       "'weights': [1]}, {'scale': [1, 2, 1]}], 'skins': [{'joints': [1], 'inverseBindMatrices': "
       "4}]," TEXTURES
       "'materials': [{'emissiveFactor': [1], 'emissiveTexture': {'index': 0, 'texCoord': 0}}],"
       "'animations': [{'samplers': [{'input': 5, 'output': 3, 'interpolation': 'CUBICSPLINE'}],"
       "'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'rotation'}}]}]," GLTF_MESH(
           ", 'JOINTS_0': 2, 'WEIGHTS_0': 3, 'COLOR_0': 3",
           ", 'indices': 1, 'mode': 4, 'material': 0, 'targets': [{'POSITION': 6}]"));
  char *text = test_read(test_path("m.gltf"), NULL);
  require(text);
  int refused = 0, loaded = 0;
  for (const char *at = text + 1; *at; at++) {
    bool starts_number = mote_is_digit(*at) && strchr(" [", at[-1]);
    for (size_t i = 0; starts_number && i < MOTE_COUNT_OF(wrong); i++) {
      const char *changed =
          test_format("%.*s%s%s", (int)(at - text), text, wrong[i], at + strspn(at, "0123456789"));
      bool failed = *refusal(test_write("wrong.gltf", changed));
      assert_int_equal(failed, mesh.index_count == 0);
      refused += failed;
      loaded += !failed;
      for (size_t k = 0; k < mesh.index_count; k++) {
        assert_true(mesh.indices[k] < mesh.vertex_count);
      }
      mote_mesh_vertex posed[3];
      require(mesh.vertex_count <= 3);
      assert_true(failed || mote_model_skin(mote_mesh_model(&mesh), 0, 0.5, posed));
    }
  }
  free(text);
  assert_true(refused > 100 && loaded > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(uris_are_percent_encoded_or_hold_their_data),
      cmocka_unit_test(vertex_colours_are_linear_and_multiply_the_factor),
      cmocka_unit_test(a_texture_is_read_at_its_own_uv_set_transform_and_sampler),
      cmocka_unit_test(a_particle_gets_the_alpha_that_the_mode_leaves),
      cmocka_unit_test(strips_and_fans_keep_their_winding_even_when_mirrored),
      cmocka_unit_test(sparse_morph_targets_take_the_nodes_weights_or_else_the_meshs),
      cmocka_unit_test(the_default_scene_shows_or_else_the_first),
      cmocka_unit_test(a_skin_ignores_its_own_node_and_tells_joints_of_one_name_apart),
      cmocka_unit_test(animations_step_and_follow_their_splines),
      cmocka_unit_test(a_warning_comes_only_where_the_difference_shows),
      cmocka_unit_test(any_wrong_number_is_refused_or_gives_a_sound_mesh),
      cmocka_unit_test(what_cannot_be_read_is_refused_with_its_cause),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  mote_asset_release(&mesh.owner);
  return failed;
}
