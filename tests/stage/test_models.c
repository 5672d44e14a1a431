/* glTF materials on the stage, and the framing of mesh particles. */
#include "gl/offscreen.h"

#include <string.h>

#define BASE "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}"
#define UNLIT "'file': 'quad.gltf', 'lit': 0"

/* A square from -1 to 1 that faces +Z, with u from 0 to 2. Texture 0 is left red and right green,
 * with the alphas 0.2 and 0.6. Texture 1 is left black and right blue. */
static void write_quad(const char *material, int wrap) {
  static const float data[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 1, 2, 1, 0, 0, 2, 0};
  test_write_bytes("quad.bin", data, sizeof data);
  offscreen_write_png("a.png", (const uint8_t[]){255, 0, 0, 51, 0, 255, 0, 153}, 2, 1);
  offscreen_write_png("b.png", (const uint8_t[]){0, 0, 0, 255, 0, 0, 255, 0}, 2, 1);
  char text[2048];
  const char *made = test_format(
      "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'mode': 5,"
      "'material': 0}]}], 'materials': [{%s}], 'images': [{'uri': 'a.png'}, {'uri': 'b.png'}],"
      "'textures': [{'source': 0, 'sampler': 0}, {'source': 1, 'sampler': 0}],"
      "'samplers': [{'magFilter': 9728, 'wrapS': %d}],"
      "'buffers': [{'uri': 'quad.bin', 'byteLength': 80}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': 80}],"
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
      "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC2'}]}",
      material, wrap);
  memcpy(text, made, strlen(made) + 1);
  for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  test_write("quad.gltf", text);
}

enum { REPEAT = 10497, CLAMP = 33071, MIRROR = 33648 };

static void shoot(const char *material, int wrap, const char *model) {
  write_quad(material, wrap);
  offscreen_shoot(test_format("{'release_rate': 0, 'stage': {'background': '#00f', " FRONT
                              ", 'models': {'m': {%s}}}}",
                              model),
                  0.5);
}

TEST(alpha_modes) {
  shoot(BASE "}", REPEAT, UNLIT);
  assert_rgb(offscreen_at(-0.75, 0), 255, 0, 0, 1);
  shoot(BASE "}, 'alphaMode': 'MASK'", REPEAT, UNLIT);
  assert_rgb(offscreen_at(-0.75, 0), 0, 0, 255, 1);
  assert_rgb(offscreen_at(-0.25, 0), 0, 255, 0, 1);
  shoot(BASE "}, 'alphaMode': 'MASK', 'alphaCutoff': 0.15", REPEAT, UNLIT);
  assert_rgb(offscreen_at(-0.75, 0), 255, 0, 0, 1);
  shoot(BASE ", 'baseColorFactor': [1, 1, 1, 0.5]}, 'alphaMode': 'MASK'", REPEAT, UNLIT);
  assert_rgb(offscreen_at(-0.25, 0), 0, 0, 255, 1);
  shoot(BASE ", 'baseColorFactor': [1, 1, 1, 0.5]}, 'alphaMode': 'BLEND'", REPEAT, UNLIT);
  assert_rgb(offscreen_at(-0.75, 0), 25.5, 0, 229.5, 1.5);
  assert_rgb(offscreen_at(-0.25, 0), 0, 76.5, 178.5, 1.5);
}

TEST(blended_parts_are_drawn_from_the_back_and_show_the_sides_they_should) {
  static const char copies[] =
      UNLIT ", 'copies': [{'position': [0, 0, 1]}, {'rotation': [0, 180, 0]}]";
  shoot(BASE "}, 'alphaMode': 'BLEND', 'doubleSided': true", REPEAT, copies);
  assert_rgb(offscreen_at(-0.25, 0), 255 * 0.2 * 0.4, 255 * 0.6, 255 * 0.8 * 0.4, 1.5);
  shoot(BASE "}, 'alphaMode': 'BLEND'", REPEAT, copies);
  assert_rgb(offscreen_at(-0.25, 0), 0, 255 * 0.6, 255 * 0.4, 1.5);
}

TEST(samplers_wrap_and_filter) {
  static const int cases[][3] = {{REPEAT, 255, 0}, {MIRROR, 0, 255}, {CLAMP, 0, 0}};
  for (int i = 0; i < 3; i++) {
    shoot(BASE "}", cases[i][0], UNLIT);
    assert_rgb(offscreen_at(0.45, 0), cases[i][1], 255 - cases[i][1], 0, 1);
    assert_rgb(offscreen_at(0.55, 0), cases[i][2], 255 - cases[i][2], 0, 1);
  }
}

TEST(emission_is_the_factor_times_its_texture_times_its_strength) {
  shoot(BASE "}, 'emissiveFactor': [1, 1, 0.1079303], 'emissiveTexture': {'index': 1},"
             "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 2}}",
        REPEAT, UNLIT);
  assert_rgb(offscreen_at(-0.75, 0), 255, 0, 0, 1);
  assert_rgb(offscreen_at(-0.25, 0), 0, 255, 128, 1.5);
}

TEST(an_unlit_material_takes_no_light) {
  shoot(BASE "}", REPEAT, "'file': 'quad.gltf'");
  assert_true(offscreen_at(-0.75, 0).r < 220);
  shoot(BASE "}, 'extensions': {'KHR_materials_unlit': {}}", REPEAT, "'file': 'quad.gltf'");
  assert_rgb(offscreen_at(-0.75, 0), 255, 0, 0, 1);
}

TEST(the_plane_shows_once_from_both_sides_under_every_blend) {
  static const struct {
    const char *blend;
    double level;
  } cases[] = {
      {"alpha", 0.4}, {"opaque", 0.4}, {"additive", 0.6}, {"multiply", 0.08}, {"screen", 0.52}};
  for (int i = 0; i < 10; i++) {
    offscreen_shoot(
        test_format("{" ONE "'mesh': 'builtin:plane', 'size': 1, 'color': '#666', 'blend': '%s',"
                    "'stage': {'background': '#333', 'camera': {'position': [0, %d, 2], 'target': "
                    "[0, 0, 0]}}}",
                    cases[i / 2].blend, i % 2 ? -3 : 3),
        0.5);
    assert_near(offscreen_at(0, 0).r, 255 * cases[i / 2].level, 1.5);
  }
}

TEST(framing_holds_all_of_a_mesh_however_large_or_turned) {
  static const char *const cases[] = {"'size': 1", "'size': 30, 'pivot': [4, -2]",
                                      "'size': 1, 'angle': 45",
                                      "'size': 1, 'rotation': [0, 0, 90], 'pivot': [1, 0]"};
  write_quad("'doubleSided': true", REPEAT);
  for (int i = 0; i < 4; i++) {
    offscreen_shoot(
        test_format("{" ONE "'mesh': 'quad.gltf', %s, 'stage': {'background': '#000'}}", cases[i]),
        0.5);
    blot drawn = offscreen_blot();
    assert_true(drawn.left > -0.97 && drawn.right < 0.97 && drawn.bottom > -0.97 &&
                drawn.top < 0.97);
    assert_true(drawn.count > SIDE * SIDE / (i < 3 ? 5 : 12));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(alpha_modes),
      OFFSCREEN_TEST(blended_parts_are_drawn_from_the_back_and_show_the_sides_they_should),
      OFFSCREEN_TEST(samplers_wrap_and_filter),
      OFFSCREEN_TEST(emission_is_the_factor_times_its_texture_times_its_strength),
      OFFSCREEN_TEST(an_unlit_material_takes_no_light),
      OFFSCREEN_TEST(the_plane_shows_once_from_both_sides_under_every_blend),
      OFFSCREEN_TEST(framing_holds_all_of_a_mesh_however_large_or_turned),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
