/* Backgrounds, fog, light, models and billboards. */
#include "gl/offscreen.h"

#include <string.h>

#define NOTHING "'release_rate': 0, "
#define PERSPECTIVE "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0]}"
#define OVERHEAD "'camera': {'position': [0, 5, 0], 'target': [0, 0, 0], 'height': 2}"

static void shoot_stage(const char *stage) {
  offscreen_shoot(test_format("{" NOTHING "'stage': {%s}}", stage), 0.5);
}

TEST(backgrounds) {
  shoot_stage("'background': '#123456'");
  assert_rgb(offscreen_at(0, 0), 0x12, 0x34, 0x56, 0);
  shoot_stage("'background': {'top': '#f00', 'bottom': '#00f'}");
  assert_rgb(offscreen_at(0, 0.5), 189, 0, 66, 3);
  shoot_stage("'background': {'top': '#f00', 'horizon': '#0f0'},"
              "'camera': {'position': [0, 0, 0], 'target': [0, 1, -2], 'fov': 90}");
  assert_rgb(offscreen_at(0, 0.5), 255, 0, 0, 1);
  assert_rgb(offscreen_at(0, -0.55), 0, 255, 0, 1);

  const uint8_t tall[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255};
  offscreen_write_png("tall.png", tall, 1, 4);
  shoot_stage("'background': 'tall.png'");
  assert_rgb(offscreen_at(0, 0.9), 0, 255, 0, 1);
  shoot_stage("'background': {'image': 'tall.png', 'color': '#888'}");
  assert_rgb(offscreen_at(0, 0), 0, 0x88, 0, 1);
}

TEST(a_particles_light_falls_on_the_ground_as_a_stage_light_does) {
  const char *dark = "'ground': '#fff', 'sun': {'intensity': 0, 'ambient': '#000'}, " OVERHEAD;
  const char *blue = "{'position': [0, 1, 0], 'color': '#00f', 'radius': 2, 'intensity': 3}";
  offscreen_shoot(test_format("{'bursts': [{'count': 1}], 'size': 0, 'position': [0, 1, 0],"
                              "'color': '#f00', 'light': {'radius': 2, 'intensity': 3},"
                              "'stage': {%s, 'lights': [%s]}}",
                              dark, blue),
                  0.5);
  assert_rgb(offscreen_at(0, 0), 255 * 0.75, 0, 255 * 0.75, 3);
}

TEST(fog_follows_its_formulas_on_particles_and_scenery) {
  const char *fogs[] = {"'start': 1, 'end': 11", "'mode': 'exp', 'density': 0.15",
                        "'mode': 'exp2', 'density': 0.15"};
  const double left[] = {0.6, exp(-0.75), exp(-0.75 * 0.75)};
  for (int i = 0; i < 3; i++) {
    const char *stage =
        test_format("'background': '#000', 'fog': {'color': '#00f', %s}, " PERSPECTIVE, fogs[i]);
    offscreen_shoot(test_format("{" SQUARE "'color': '#f00', 'stage': {%s}}", stage), 0.5);
    assert_rgb(offscreen_at(0, 0), 255 * left[i], 0, 255 * (1 - left[i]), 1.5);
    offscreen_shoot(
        test_format("{" SQUARE "'color': '#f00', 'blend': 'additive', 'stage': {%s}}", stage), 0.5);
    assert_rgb(offscreen_at(0, 0), 255 * left[i], 0, 0, 1.5);
    shoot_stage(test_format("%s, 'models': {'box': {'file': 'builtin:cube', 'color': '#f00',"
                            "'lit': 0, 'position': [0, 0, -0.5]}}",
                            stage));
    assert_rgb(offscreen_at(0, 0), 255 * left[i], 0, 255 * (1 - left[i]), 1.5);
  }
}

TEST(stage_values_follow_params_and_time) {
  offscreen_shoot("{" NOTHING "'params': {'dread': {'default': 0.2}},"
                  "'stage': {'background': ['dread', 'time', 0]}}",
                  0.5);
  assert_rgb(offscreen_at(0, 0), 51, 127.5, 0, 1);
  mote_instance_set_number(mote_stage_world(offscreen.stage), mote_stage_instance(offscreen.stage),
                           "dread", 0.8f);
  offscreen_draw();
  assert_near(offscreen_at(0, 0).r, 204, 1);
}

TEST(the_ground_is_lit_by_sun_sky_and_lamps) {
  shoot_stage("'ground': '#fff', " OVERHEAD ", 'sun': {'direction': [1.7320508, -1, 0],"
              "'color': '#f00', 'ambient': '#030'},"
              "'lights': [{'position': [0, 1, 0], 'radius': 2, 'color': '#00f', 'intensity': 2}]");
  assert_rgb(offscreen_at(0, 0), 127.5, 51, 127.5, 1.5);
}

TEST(the_ground_tiles_and_fades) {
  const uint8_t stripes[] = {255, 0, 0, 255, 0, 255, 0, 255};
  offscreen_write_png("stripes.png", stripes, 2, 1);
  const char *stage =
      "'ground': {'texture': 'stripes.png', 'tile': 0.5, 'filter': 'nearest', %s},"
      "'background': '#00f', 'sun': {'color': '#000', 'ambient': '#fff'}, " OVERHEAD;
  shoot_stage(test_format(stage, ""));
  assert_rgb(offscreen_at(0.1, 0), 255, 0, 0, 1);
  assert_rgb(offscreen_at(0.4, 0), 0, 255, 0, 1);
  assert_rgb(offscreen_at(0.6, 0), 255, 0, 0, 1);
  shoot_stage(test_format(stage, "'radius': 0.9"));
  assert_rgb(offscreen_at(0.95, 0), 0, 0, 255, 1);
  assert_near(offscreen_at(0.54, 0).b, 127, 15);
}

TEST(a_shadow_falls_away_from_the_sun) {
  shoot_stage(
      "'ground': '#fff', " OVERHEAD ", 'models': {'box': {'file': 'builtin:cube',"
      "'scale': 0.4, 'position': [0, 0.6, 0]}},"
      "'sun': {'direction': [1, -1, 0], 'color': '#fff', 'ambient': '#000', 'shadows': 0.75}");
  assert_near(offscreen_at(-0.6, 0).r, 180, 2);
  assert_near(offscreen_at(0, 0).r, 180, 2);
  assert_near(offscreen_at(0.6, 0).r, 45, 2);
}

TEST(copies_are_placed_inside_their_model) {
  shoot_stage(FRONT ", 'models': {'box': {'file': 'builtin:cube', 'lit': 0, 'scale': 0.25,"
                    "'position': [0, 0.5, 0], 'rotation': [0, 0, -90],"
                    "'copies': [{}, {'position': [4, 0, 0], 'scale': 2}]}}");
  assert_box(-0.25, 0.25, -0.75, 0.625);
  assert_int_equal(offscreen_blot().count, 8 * 8 + 16 * 16);
}

TEST(a_billboard_stands_cut_out_and_faces_the_camera) {
  const uint8_t post[] = {0, 0, 0, 0, 0, 255, 0, 255};
  offscreen_write_png("post.png", post, 1, 2);
  shoot_stage("'camera': {'position': [5, 0, 0], 'target': [0, 0, 0], 'height': 2},"
              "'billboards': {'post': {'file': 'post.png', 'height': 1, 'lit': 0}}");
  assert_box(-0.25, 0.25, 0, 0.5);
  assert_rgb(offscreen_at(0, 0.45), 0, 255, 0, 1);
}

/* A post 0.2 m wide, from y = -0.5 to 0.5. Its top is bound to a bone that slides 1 m/s along X. */
static void write_post(void) {
  const struct {
    float positions[4][3], weights[4][4], times[2], slide[2][3], binds[2][16];
    uint8_t joints[4][4];
  } data = {{{-0.1f, -0.5f, 0}, {0.1f, -0.5f, 0}, {-0.1f, 0.5f, 0}, {0.1f, 0.5f, 0}},
            {{1}, {1}, {1}, {1}},
            {0, 2},
            {{0, 0.5f, 0}, {2, 0.5f, 0}},
            {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
             {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -0.5f, 0, 1}},
            {{0}, {0}, {1}, {1}}};
  test_write_bytes("post.bin", &data, sizeof data);
  char gltf[] =
      "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1]}],"
      "'nodes': [{'name': 'post', 'mesh': 0, 'skin': 0}, {'name': 'foot', 'children': [2]},"
      " {'name': 'tip', 'translation': [0, 0.5, 0]}],"
      "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}],"
      "'meshes': [{'primitives': [{'mode': 5,"
      " 'attributes': {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': 5}}]}],"
      "'animations': [{'name': 'lean', 'samplers': [{'input': 2, 'output': 3}],"
      " 'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}],"
      "'buffers': [{'uri': 'post.bin', 'byteLength': 288}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': 288}], 'accessors': ["
      " {'bufferView': 0, 'byteOffset': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
      " {'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC4'},"
      " {'bufferView': 0, 'byteOffset': 112, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
      " {'bufferView': 0, 'byteOffset': 120, 'componentType': 5126, 'count': 2, 'type': 'VEC3'},"
      " {'bufferView': 0, 'byteOffset': 144, 'componentType': 5126, 'count': 2, 'type': 'MAT4'},"
      " {'bufferView': 0, 'byteOffset': 272, 'componentType': 5121, 'count': 4, 'type': 'VEC4'}]}";
  for (char *quote = strchr(gltf, '\''); quote; quote = strchr(quote, '\'')) {
    *quote = '"';
  }
  test_write("post.gltf", gltf);
}

/* The text of the effect's one diagnostic, or "". */
static const char *diagnosis(const char *json) {
  mote_report *report = NULL;
  mote_effect_release(offscreen_try_load(json, &report));
  assert_true(mote_report_count(report) <= 1);
  const mote_diagnostic *found = mote_report_diagnostic(report, 0);
  const char *text = found ? test_format("%s %s", found->pointer, found->text) : "";
  mote_report_destroy(report);
  return text;
}

static void need_post(void) {
  write_post();
  if (strstr(diagnosis("{'stage': {'models': {'m': {'file': 'post.gltf'}}}}"), "Assimp")) {
    skip();
  }
}

TEST(a_skinned_pose_and_an_emitter_on_its_bone) {
  need_post();
  const char *json =
      "{" SQUARE "'size': 0.1, 'color': '#f00', 'space': 'local', 'offset': [0, 0.2, 0],"
      "'follow': 'post/tip', 'stage': {" FRONT ", 'models': {'post': {'lit': 0,"
      "'file': 'post.gltf', 'animation': 'lean', 'animation_speed': 0.5,"
      "'position': [-0.25, 0, 0]}}}}";
  offscreen_shoot(json, 1.5);
  assert_box(-0.35, 0.6, -0.5, 0.75);
  assert_true(offscreen_at(0.125, 0).g > 150);
  assert_true(offscreen_at(-0.25, 0.4).g < 60);
  assert_rgb(offscreen_at(0.5, 0.7), 255, 0, 0, 0);
}

TEST(wrong_names_in_a_model_are_reported_at_their_key) {
  need_post();
  const char *text =
      diagnosis("{'stage': {'models': {'m': {'file': 'post.gltf', 'animation': 'leen'}}}}");
  assert_contains(text, "/stage/models/m/animation ");
  assert_contains(text, "\"lean\"");
  text = diagnosis("{'follow': 'm/tup', 'stage': {'models': {'m': {'file': 'post.gltf'}}}}");
  assert_contains(text, "/follow ");
  assert_contains(text, "\"tip\"");
}

TEST(other_mistakes_are_reported_at_their_key) {
  const char *cases[][2] = {
      {"{'follow': 'ghost'}", "[not-on-stage]"},
      {"{'stage': {'models': {'m': {'file': 'no.obj'}}}}", "/stage/models/m/file "},
      {"{'stage': {'background': 'no.png'}}", "[missing-file]"},
      {"{'stage': {'music': 'no.ogg'}}", "/stage/music "},
      {"{'stage': {'keys': {'left': {'param': 'wind'}}}}", "/stage/keys/left/param "},
      {"{'params': {'p': {'default': 1}}, 'stage': {'keys': {'lft': {'param': 'p'}}}}", "keyboard"},
      {"{'params': {'p': {'default': '#fff'}}, 'stage': {'keys': {'a': {'param': 'p'}}}}", "nudge"},
      {"{'stage': {'camera': {'fov': 30, 'height': 2}}}", "[conflicting-keys]"},
      {"{'stage': {'lights': [{}, {}, {}, {}, {}, {}, {}, {}, {}]}}", "at most 8"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_contains(diagnosis(cases[i][0]), cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      OFFSCREEN_TEST(backgrounds),
      OFFSCREEN_TEST(a_particles_light_falls_on_the_ground_as_a_stage_light_does),
      OFFSCREEN_TEST(fog_follows_its_formulas_on_particles_and_scenery),
      OFFSCREEN_TEST(stage_values_follow_params_and_time),
      OFFSCREEN_TEST(the_ground_is_lit_by_sun_sky_and_lamps),
      OFFSCREEN_TEST(the_ground_tiles_and_fades),
      OFFSCREEN_TEST(a_shadow_falls_away_from_the_sun),
      OFFSCREEN_TEST(copies_are_placed_inside_their_model),
      OFFSCREEN_TEST(a_billboard_stands_cut_out_and_faces_the_camera),
      OFFSCREEN_TEST(a_skinned_pose_and_an_emitter_on_its_bone),
      OFFSCREEN_TEST(wrong_names_in_a_model_are_reported_at_their_key),
      OFFSCREEN_TEST(other_mistakes_are_reported_at_their_key),
  };
  return cmocka_run_group_tests(tests, offscreen_open, offscreen_close);
}
