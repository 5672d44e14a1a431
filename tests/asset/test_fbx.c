/* FBX files come out in metres with +Y up, whatever the version of Assimp. */
#include "asset/model.h"
#include "support/test.h"

#include <unistd.h>

#define NUMBER(name, value) "P: \"" name "\", \"double\", \"Number\", \"\"," #value "\n"
#define AXIS(name, value) "P: \"" name "\", \"int\", \"Integer\", \"\"," #value "\n"
#define VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," values "\n"
#define MODEL(id, kind, properties)                                                                \
  "Model: " #id ", \"Model::n" #id "\", \"" kind "\" {\nProperties70: {\n" properties "}\n}\n"
#define Z_UP AXIS("UpAxis", 2) AXIS("FrontAxis", 1) AXIS("FrontAxisSign", -1)

/* The bone has moved 1000 along X since the mesh was bound to it. */
#define SKIN                                                                                       \
  MODEL(23, "LimbNode", VECTOR("Lcl Translation", "1000,0,0"))                                     \
  "Deformer: 30, \"Deformer::s\", \"Skin\" {\nVersion: 101\n}\n"                                   \
  "Deformer: 31, \"SubDeformer::c\", \"Cluster\" {\nIndexes: *3 {\na: 0,1,2\n}\n"                  \
  "Weights: *3 {\na: 1,1,1\n}\nTransform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,111,0,0,1\n}\n"        \
  "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n}\n"
#define SKIN_LINKS "C: \"OO\",23,0\nC: \"OO\",30,10\nC: \"OO\",31,30\nC: \"OO\",23,31\n"

static mote_mesh mesh_of(const char *path) {
#ifndef MOTE_HAS_ASSIMP
  skip();
#endif
  mote_mesh mesh = {0};
  mote_asset_error error = {0};
  bool loaded = mote_asset_load_mesh(NULL, path, &mesh, &error);
  assert_string_equal(error.message, "");
  require(loaded);
  return mesh;
}

/* A triangle 100 units along X and 200 along Y, whose nodes put it at (111, 7, 0). */
static const char *write_triangle(const char *settings, bool skinned) {
  static const char nodes[] =
      MODEL(20, "Mesh", VECTOR("Lcl Translation", "1,0,0") VECTOR("GeometricTranslation", "0,7,0"))
          MODEL(21, "Null", VECTOR("Lcl Translation", "10,0,0"))
              MODEL(22, "Null", VECTOR("Lcl Translation", "100,0,0"));
  return test_write(
      "t.fbx",
      test_format(
          "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: "
          "7400\n}\n"
          "GlobalSettings: {\nProperties70: {\n%s}\n}\nObjects: {\n"
          "Geometry: 10, \"Geometry::t\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,0\n}\n"
          "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n%s%s}\nConnections: {\n"
          "C: \"OO\",22,0\nC: \"OO\",21,22\nC: \"OO\",20,21\nC: \"OO\",10,20\n%s}\n",
          settings, nodes, skinned ? SKIN : "", skinned ? SKIN_LINKS : ""));
}

static void assert_box(const char *path, mote_vec3 low, mote_vec3 high, double tolerance) {
  mote_mesh mesh = mesh_of(path);
  const mote_model *model = mote_mesh_model(&mesh);
  assert_near(mote_v3_length(mote_v3_sub(model->low, low)), 0, tolerance);
  assert_near(mote_v3_length(mote_v3_sub(model->high, high)), 0, tolerance);
  mote_asset_release(&mesh.owner);
}

TEST(units_and_axes_are_the_files) {
  assert_box(write_triangle(NUMBER("UnitScaleFactor", 1), false), mote_v3(1.11f, 0.07f, 0),
             mote_v3(2.11f, 2.07f, 0), 1e-5);
  assert_box(write_triangle(NUMBER("UnitScaleFactor", 100) Z_UP, false), mote_v3(111, 0, -207),
             mote_v3(211, 0, -7), 1e-3);
}

TEST(a_skin_keeps_its_place) {
  assert_box(write_triangle(NUMBER("UnitScaleFactor", 10) Z_UP, true), mote_v3(111.1f, 0, -20.7f),
             mote_v3(121.1f, 0, -0.7f), 1e-3);
}

/* The box is that of Assimp 5.2.5, divided by 100. Left to itself, 5.4 makes another. */
TEST(a_skinned_file_from_blender_is_the_same_with_every_version) {
  static const char path[] = "/usr/share/assimp/models/FBX/animation_with_skeleton.fbx";
  if (access(path, R_OK) != 0) {
    skip();
  }
  assert_box(path, mote_v3(-36.4201f, -2.0596f, -0.9167f), mote_v3(34.7913f, 4.3850f, 0.9167f),
             1e-3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(units_and_axes_are_the_files),
      cmocka_unit_test(a_skin_keeps_its_place),
      cmocka_unit_test(a_skinned_file_from_blender_is_the_same_with_every_version),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
