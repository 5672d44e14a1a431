#include "asset/model.h"
#include "asset/samples.h"
#include "base/builtins.h"
#include "base/memory.h"
#include "project/model_trial.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEST_MODELS "/usr/share/assimp/models/"

static mote_mesh mesh_of(mote_asset_cache *cache, const char *path) {
  mote_mesh mesh = {0};
  mote_asset_error error = {0};
  bool loaded = mote_asset_load_mesh(cache, path, &mesh, &error);
  assert_string_equal(error.message, "");
  require(loaded);
  return mesh;
}

static const char *refusal(mote_asset_cache *cache, const char *path) {
  mote_mesh mesh = {0};
  mote_asset_error error = {0};
  mote_asset_load_mesh(cache, path, &mesh, &error);
  mote_asset_release(&mesh.owner);
  return test_format("%s", error.message);
}

static void need_assimp(void) {
#ifndef MOTE_HAS_ASSIMP
  assert_contains(refusal(NULL, test_write("any.obj", "v 0 0 0")), "need Assimp");
  skip();
#endif
}

static void assert_vector(mote_vec3 actual, double x, double y, double z) {
  assert_near(actual.x, x, 1e-4);
  assert_near(actual.y, y, 1e-4);
  assert_near(actual.z, z, 1e-4);
}

/* The volume inside a closed mesh; also checks that each normal is on its triangle's front. */
static double volume_of(const mote_mesh *mesh) {
  double volume = 0;
  for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count;
       index += 3) {
    mote_vec3 a = mesh->vertices[index[0]].position;
    mote_vec3 front = mote_v3_cross(mote_v3_sub(mesh->vertices[index[1]].position, a),
                                    mote_v3_sub(mesh->vertices[index[2]].position, a));
    assert_true(mote_v3_dot(front, mesh->vertices[index[0]].normal) > 0);
    volume += mote_v3_dot(a, front) / 6;
  }
  return volume;
}

TEST(solids_have_their_volumes_and_fit_a_unit_cube) {
  static const struct {
    const char *name;
    double volume, tolerance;
  } solids[] = {{"cube", 1, 1e-6},
                {"sphere", MOTE_PI / 6, 0.035},
                {"cone", MOTE_PI / 12, 0.01},
                {"cylinder", MOTE_PI / 4, 0.025},
                {"plane", 0, 1e-6},
                {"rock", 0.2, 0.1},
                {"shard", 0.015, 0.01},
                {"torus", 2 * MOTE_PI * MOTE_PI * 0.38 * 0.12 * 0.12, 0.015}};
#define COUNT(name, description) 1,
  assert_int_equal(MOTE_COUNT_OF(solids),
                   MOTE_COUNT_OF(((const int[]){MOTE_BUILTIN_SOLIDS(COUNT)})));
  for (size_t i = 0; i < MOTE_COUNT_OF(solids); i++) {
    mote_mesh mesh = mesh_of(NULL, test_format("builtin:%s", solids[i].name));
    assert_near(volume_of(&mesh), solids[i].volume, solids[i].tolerance);
    const mote_model *model = mote_mesh_model(&mesh);
    mote_vec3 reach = mote_v3_max(model->high, mote_v3_scale(model->low, -1));
    assert_true(mote_maxf(reach.x, mote_maxf(reach.y, reach.z)) < 0.5001f);
    mote_asset_release(&mesh.owner);
  }
  assert_null(mote_mesh_model(&(mote_mesh){0}));
}

TEST(the_plane_is_one_sheet_and_no_solid_repeats_its_texture) {
#define PATH(name, description) MOTE_BUILTIN_PREFIX #name,
  static const char *const paths[] = {MOTE_BUILTIN_SOLIDS(PATH)};
  for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
    mote_mesh mesh = mesh_of(NULL, paths[i]);
    bool plane = strcmp(paths[i], "builtin:plane") == 0;
    assert_int_equal(mesh.two_sided, plane);
    assert_int_equal(mesh.index_count == 6, plane);
    assert_int_equal(mesh.back_index_count, plane ? 6 : 0);
    assert_true(mesh.wrap[0] == MOTE_WRAP_CLAMP && mesh.wrap[1] == MOTE_WRAP_CLAMP);
    assert_null(mesh.image);
    mote_asset_release(&mesh.owner);
  }
}

TEST(a_texture_repeats_only_along_an_axis_that_leaves_it) {
  need_assimp();
  sample_write_grey("bricks.png", 77, 2);
  test_write("wall.mtl", "newmtl m\nmap_Kd bricks.png\n");
  mote_mesh mesh = mesh_of(NULL, test_write("wall.obj", "mtllib wall.mtl\nusemtl m\n"
                                                        "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
                                                        "vt 0 0\nvt 3 0\nvt 0 1\nf 1/1 2/2 3/3\n"));
  assert_true(mesh.wrap[0] == MOTE_WRAP_REPEAT && mesh.wrap[1] == MOTE_WRAP_CLAMP);
  require(mesh.image && mesh.part_count == 1);
  assert_int_equal(mesh.image->pixels[0], 77);
  assert_memory_equal(mesh.parts[0].wrap, mesh.wrap, sizeof mesh.wrap);
  mote_asset_release(&mesh.owner);
}

/* A triangle on two bones. In 2 s the elbow, at (0, 1, 0), turns 120 degrees about Z. */
static const char *write_arm(void) {
  static const struct {
    float positions[9], weights[12], inverse_binds[32], times[2], turns[8];
    uint8_t joints[12];
  } data = {{0, 0, 0, 1, 1, 0, 0, 2, 0},
            {1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0},
            {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
            {0, 2},
            {0, 0, 0, 1, 0, 0, 0.8660254f, 0.5f},
            {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}};
  test_write_bytes("arm.bin", &data, sizeof data);
  char text[] = "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0,1]}],"
                "'nodes':[{'mesh':0,'skin':0},{'name':'shoulder','children':[2]},"
                "{'name':'elbow','translation':[0,1,0]}],"
                "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':5},'"
                "material':0}]}],"
                "'materials':[{'doubleSided':true,'emissiveFactor':[1,0,0],"
                "'pbrMetallicRoughness':{'baseColorFactor':[0.2158605,1,0,1]}}],"
                "'skins':[{'joints':[1,2],'inverseBindMatrices':2}],"
                "'animations':[{'name':'bend','samplers':[{'input':3,'output':4}],"
                "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}],"
                "'buffers':[{'uri':'arm.bin','byteLength':264}],'bufferViews':[{'buffer':0,'"
                "byteLength':264}],"
                "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
                "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC4'},"
                "{'bufferView':0,'byteOffset':84,'componentType':5126,'count':2,'type':'MAT4'},"
                "{'bufferView':0,'byteOffset':212,'componentType':5126,'count':2,'type':'SCALAR'},"
                "{'bufferView':0,'byteOffset':220,'componentType':5126,'count':2,'type':'VEC4'},"
                "{'bufferView':0,'byteOffset':252,'componentType':5121,'count':3,'type':'VEC4'}]}";
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  return test_write("arm.gltf", text);
}

TEST(a_skinned_pose_is_the_closed_form) {
  mote_mesh mesh = mesh_of(NULL, write_arm());
  const mote_model *model = mote_mesh_model(&mesh);
  int bend = mote_model_find_animation(model, "bend");
  int elbow = mote_model_find_bone(model, "elbow");
  require(bend == 0 && elbow > 0 && mesh.vertex_count == 3);
  assert_int_equal(mote_model_find_bone(model, "knee"), -1);
  static const double times[][2] = {{0, 0}, {0.5, 30}, {1.5, 90}, {2000001.5, 90}, {-1.5, 30}};
  for (size_t i = 0; i < MOTE_COUNT_OF(times); i++) {
    double c = cos(times[i][1] * MOTE_PI / 180);
    double s = sin(times[i][1] * MOTE_PI / 180);
    mote_mesh_vertex posed[3];
    require(mote_model_skin(model, bend, times[i][0], posed));
    assert_vector(posed[0].position, 0, 0, 0);
    assert_vector(posed[1].position, (1 + c) / 2, 1 + s / 2, 0);
    assert_vector(posed[2].position, -s, 1 + c, 0);
    assert_vector(posed[2].normal, 0, 0, 1);
    mote_frame frame = mote_model_bone_frame(model, bend, times[i][0], elbow);
    assert_vector(frame.origin, 0, 1, 0);
    assert_vector(frame.axis[0], c, s, 0);
  }
  /* glTF's colours are linear, and ours are sRGB. */
  assert_memory_equal(mesh.vertices[0].color, ((const uint8_t[]){128, 255, 0, 255}), 4);
  assert_true(model->parts[0].two_sided);
  assert_near(model->parts[0].emissive[0], 1, 1e-6);
  mote_asset_release(&mesh.owner);
}

TEST(a_change_to_any_file_of_a_model_counts) {
  need_assimp();
  mote_asset_cache *cache = mote_asset_cache_create(1 << 24);
  const char *obj =
      "mtllib tile.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nf 1/1 2/1 3/1\n";
  test_write("m/tile.mtl", "newmtl m\nKd 1 0.2 0\nmap_Kd C:\\art\\tile.png\n");
  assert_contains(refusal(cache, test_write("m/tile.obj", obj)), "tile.png\" cannot be used");
  mote_mesh before = {0};
  for (uint8_t round = 0; round < 4; round++) {
    sample_write_grey("m/tile.png", round / 2, 2);
    mote_mesh mesh = mesh_of(cache, test_path("m/tile.obj"));
    assert_int_equal(mote_mesh_model(&mesh)->parts[0].texture->pixels[0], round / 2);
    assert_int_equal(mesh.vertices[0].color[1], 51);
    assert_near(mesh.vertices[0].v, 0.75, 1e-6);
    assert_string_equal(mesh.other_paths[0], test_path("m/tile.mtl"));
    assert_string_equal(mesh.other_paths[mesh.other_path_count - 1], test_path("m/tile.png"));
    assert_int_equal(mesh.vertices == before.vertices, round % 2); /* from the cache */
    mote_asset_release(&before.owner);
    before = mesh;
  }
  mote_asset_release(&before.owner);
  mote_asset_cache_destroy(cache);
}

static mote_asset_cache *isolated_cache(size_t max_bytes) {
  mote_asset_cache *cache = mote_asset_cache_create(max_bytes);
  mote_model_trial_use(MOTE_TOOL_PATH);
  mote_asset_cache_isolate(cache, mote_try_model);
  return cache;
}

static void assert_tried(const char *model, const char *path) {
  mote_load_options options = mote_default_load_options();
  mote_asset_cache *cache = isolated_cache(1 << 24);
  mote_asset_hooks(&options, cache);
  mote_report *report = NULL;
  const char *effect = test_write("w/fx.json", test_format("{\"mesh\": \"%s\"}", model));
  assert_null(mote_effect_load(effect, &options, &report));
  bool tried = false;
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    tried = tried || strcmp(mote_report_path(report, i), test_path(path)) == 0;
  }
  mote_report_destroy(report);
  mote_asset_cache_destroy(cache);
  assert_true(tried);
}

TEST(a_texture_that_stops_a_model_from_loading_is_among_the_paths_to_watch) {
  need_assimp();
  test_write("w/a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  test_write("w/a.mtl", "newmtl m\nmap_Kd art/skin.png\n");
  assert_tried("a.obj", "w/art/skin.png");
  test_write("w/skin.png", "half saved");
  assert_tried("a.obj", "w/skin.png");
}

TEST(a_model_without_normals_or_a_material_is_flat_and_white) {
  need_assimp();
  mote_mesh mesh = mesh_of(
      NULL, test_write("corner.obj",
                       "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"));
  assert_near(volume_of(&mesh), 1.0 / 6, 1e-6);
  assert_vector(mesh.vertices[mesh.indices[0]].normal, 0, 0, -1);
  assert_vector(mesh.vertices[mesh.indices[3]].normal, 0, -1, 0);
  assert_int_equal(mesh.vertices[0].color[0], 255);
  mote_asset_release(&mesh.owner);
  assert_contains(refusal(NULL, test_write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nl 1 2\n")),
                  "no triangles");
  assert_contains(refusal(NULL, test_write("scene.blend", "BLENDER")), "must be a .gltf");
}

TEST(the_walker_keeps_its_feet_on_the_ground) {
  mote_mesh mesh = mesh_of(NULL, MOTE_SOURCE_DIR "/effects/models/walker.glb");
  const mote_model *model = mote_mesh_model(&mesh);
  mote_mesh_vertex *posed = test_calloc(mesh.vertex_count, sizeof *posed);
  for (int step = 0; step < 12; step++) {
    require(mote_model_skin(model, mote_model_find_animation(model, "walk"), step * 0.1, posed));
    float lowest = 1;
    for (size_t i = 0; i < mesh.vertex_count; i++) {
      lowest = mote_minf(lowest, posed[i].position.y);
    }
    assert_near(lowest, 0, 0.05);
  }
  int foot = mote_model_find_bone(model, "left_foot");
  float stride = mote_model_bone_frame(model, 0, 0, foot).origin.z -
                 mote_model_bone_frame(model, 0, 0.6, foot).origin.z;
  assert_near(stride / 0.6, 1, 0.25);
  test_free(posed);
  mote_asset_release(&mesh.owner);
}

static void need_test_models(void) {
  need_assimp();
  if (access(TEST_MODELS, R_OK) != 0) {
    skip();
  }
}

TEST(other_peoples_models_load) {
  static const struct {
    const char *path;
    size_t triangles; /* 0 is not checked */
    bool textured, animated;
  } files[] = {{"OBJ/box.obj", 12, false, false},
               {"OBJ/spider.obj", 1368, true, false},
               {"glTF2/BoxTextured-glTF/BoxTextured.gltf", 12, true, false},
               {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", 12, true, false},
               {"glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", 12, true, false},
               {"glTF2/simple_skin/simple_skin.gltf", 8, false, true},
               {"X/test.x", 12, true, false},
               {"X/BCN_Epileptic.X", 0, false, true},
               {"X/Testwuson.X", 0, false, true},
               {"FBX/box.fbx", 12, false, false},
               {"Collada/duck.dae", 4212, true, false},
               {"PLY/cube.ply", 12, false, false},
               {"STL/triangle.stl", 1, false, false}};
  need_test_models();
  for (size_t i = 0; i < MOTE_COUNT_OF(files); i++) {
    mote_mesh mesh = mesh_of(NULL, test_format(TEST_MODELS "%s", files[i].path));
    const mote_model *model = mote_mesh_model(&mesh);
    assert_int_equal(files[i].triangles ? mesh.index_count / 3 : 0, files[i].triangles);
    assert_int_equal(model->parts[0].texture != NULL, files[i].textured);
    mote_mesh_vertex *posed = test_calloc(mesh.vertex_count, sizeof *posed);
    require(mote_model_skin(model, 0, 0.4, posed));
    assert_int_equal(memcmp((const char *)posed, (const char *)mesh.vertices,
                            mesh.vertex_count * sizeof *posed) != 0,
                     files[i].animated);
    test_free(posed);
    mote_asset_release(&mesh.owner);
  }
}

TEST(damaged_models_are_refused) {
  static const char *const invalid[] = {"invalid/empty.obj",
                                        "invalid/empty.x",
                                        "invalid/malformed.obj",
                                        "glTF2/IndexOutOfRange/AllIndicesOutOfRange.gltf",
                                        "glTF2/MissingBin/BoxTextured.gltf",
                                        "glTF2/RecursiveNodes/RecursiveNodes.gltf",
                                        "glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb"};
  need_test_models();
  mote_asset_cache *cache = isolated_cache(0);
  for (size_t i = 0; i < MOTE_COUNT_OF(invalid); i++) {
    const char *path = test_format(TEST_MODELS "%s", invalid[i]);
    require(access(path, R_OK) == 0);
    assert_string_not_equal(refusal(cache, path), "");
  }
  static const char *const whole[] = {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
                                      "X/test_cube_binary.x", "X/test_cube_compressed.x",
                                      "X/test.x"};
  for (size_t i = 0; i < MOTE_COUNT_OF(whole); i++) {
    size_t size = 0;
    char *data = test_read(test_format(TEST_MODELS "%s", whole[i]), &size);
    require(data);
    for (size_t length = 1; length < size / 2; length += 1 + length / 2) {
      assert_string_not_equal(
          refusal(cache, test_write_bytes(i ? "cut.x" : "cut.glb", data, length)), "");
    }
    free(data);
  }
  mote_asset_cache_destroy(cache);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(solids_have_their_volumes_and_fit_a_unit_cube),
      cmocka_unit_test(the_plane_is_one_sheet_and_no_solid_repeats_its_texture),
      cmocka_unit_test(a_texture_repeats_only_along_an_axis_that_leaves_it),
      cmocka_unit_test(a_skinned_pose_is_the_closed_form),
      cmocka_unit_test(a_change_to_any_file_of_a_model_counts),
      cmocka_unit_test(a_texture_that_stops_a_model_from_loading_is_among_the_paths_to_watch),
      cmocka_unit_test(a_model_without_normals_or_a_material_is_flat_and_white),
      cmocka_unit_test(the_walker_keeps_its_feet_on_the_ground),
      cmocka_unit_test(other_peoples_models_load),
      cmocka_unit_test(damaged_models_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
