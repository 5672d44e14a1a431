/* glslangValidator, the reference compiler, accepts every shader in both dialects.
 *
 * It compiles any number of files in one run, but links only one program, and is slow to start. So
 * every program is compiled, and some for each kind of surface are also linked. */
#include "asset/assets.h"
#include "shade/random_expression.h"
#include "shade/shaded.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static char *formulas, *common, *particle, *manual;
static const char *minimal; /* the program in the manual */
static int program_count;

static int read_hosts(void **state) {
  (void)state;
  formulas = test_read(MOTE_SOURCE_DIR "/src/gl/shaders/formulas.glsl", NULL);
  common = test_read(MOTE_SOURCE_DIR "/src/gl/shaders/common.glsl", NULL);
  particle = test_read(MOTE_SOURCE_DIR "/src/gl/shaders/particle.glsl", NULL);
  manual = test_read(MOTE_SOURCE_DIR "/docs/renderers.md", NULL);
  char *start = manual ? strstr(manual, "```glsl\n") : NULL;
  char *end = start ? strstr(start, "\n```") : NULL;
  if (!formulas || !common || !particle || !end) {
    return -1;
  }
  end[1] = '\0';
  minimal = strchr(start, '\n');
  return 0;
}

static int forget_hosts(void **state) {
  (void)state;
  free(formulas);
  free(common);
  free(particle);
  free(manual);
  return 0;
}

/* `features` are macros with spaces between, or NULL for the manual's program. */
static void write_program(const mote_shader *shader, const char *features, bool linked) {
  static const char *const versions[] = {"330 core", "300 es"};
  for (int i = 0; i < 4; i++) {
    mote_shader_stage stage = i % 2 ? MOTE_SHADER_FRAGMENT : MOTE_SHADER_VERTEX;
    mote_text text = {0};
    mote_text_printf(&text, "#version %s\n#define %s\n", versions[i / 2],
                     i % 2 ? "FRAGMENT" : "VERTEX");
    for (const char *at = features; at && *(at += strspn(at, " ")); at += strcspn(at, " ")) {
      mote_text_printf(&text, "#define %.*s\n", (int)strcspn(at, " "), at);
    }
    char *functions = shaded_source(shader, (mote_dialect)(i / 2), stage);
    mote_text_add(&text, functions);
    free(functions);
    mote_text_add(&text, features ? formulas : "");
    mote_text_add(&text, features ? common : minimal);
    mote_text_add(&text, features ? particle : "");
    test_write(test_format("%s/%d_%d.%s", linked ? "linked" : "compiled", program_count, i / 2,
                           i % 2 ? "frag" : "vert"),
               mote_text_string(&text));
    mote_text_destroy(&text);
  }
  program_count++;
}

static test_result validate(void) {
  return test_run("trap 'rm -rf compiled linked' EXIT; set -e;"
                  "glslangValidator --quiet compiled/*;"
                  "for vertex in linked/*.vert; do [ ! -e $vertex ] ||"
                  " glslangValidator --quiet -l $vertex ${vertex%%.vert}.frag; done");
}

static void expect_valid(void) {
  test_result result = validate();
  if (result.status != 0 || strstr(result.out, "WARNING")) {
    fail_msg("%s%s", result.out, result.err);
  }
}

static const char *own_features(const mote_material *material) {
  static const char *const kinds[] = {"", "MESH", "STRIP EXTRAS"};
  return test_format("MATERIAL %s%s%s%s%s", kinds[material->kind],
                     material->has_extras && material->kind != MOTE_BATCH_STRIP ? " EXTRAS" : "",
                     material->frame_blend ? " FRAME_BLEND" : "",
                     material->shader->has_shape ? " SHAPE" : "",
                     material->shader->has_displace ? " DISPLACE" : "");
}

static const char *const scenes[] = {"",
                                     "FOG LINEAR DEPTH SOFT LIT LIGHTS_1 LIGHTS_4",
                                     "HAZE DEPTH SOFT FOG",
                                     "OVERDRAW",
                                     "CUTOUT LIT LIGHTS_8",
                                     "MULTIPLY DEPTH",
                                     "SCREEN LINEAR FOG LIGHTS_2",
                                     "HAZE"};

/* In our program, in each scene by turns; and in the manual's. Shaders that repeat are left out. */
static int write_effect(mote_effect *effect) {
  static uint64_t written[4096];
  static size_t count;
  int shaders = 0;
  require(effect);
  for (int i = 0; i < mote_effect_material_count(effect); i++) {
    const mote_material *material = mote_effect_material(effect, i);
    bool is_new = material->shader;
    for (size_t n = 0; is_new && n < count; n++) {
      is_new = written[n] != material->shader->id;
    }
    if (is_new) {
      require(count < MOTE_COUNT_OF(written));
      written[count++] = material->shader->id;
      const char *scene = scenes[count % MOTE_COUNT_OF(scenes)];
      write_program(material->shader, test_format("%s %s", own_features(material), scene), false);
      write_program(material->shader, NULL, false);
      shaders++;
    }
  }
  mote_effect_release(effect);
  return shaders;
}

#define RICH                                                                                       \
  "'texture': {'file': 'a.png', 'grid': [2, 2], 'mapping': 'polar', 'angle': [0, 90]},"            \
  "'flipbook': {'blend': true}, 'flip': [0.5, 0.5], 'material': {'layers': {"                      \
  "'a': {'use': 'warp', 'mapping': 'world', 'scroll': [1, 2]}, 'b': {'mapping': 'screen'}},"       \
  "'gradient_map': {'ease': 'step', 'keys': ['#f00', '#00f']}, 'dissolve': {'edge': 0.1},"         \
  "'rim': {}, 'contact': {}, 'vars': {'w': {'by': 'base + px', 'ease': 'step', 'keys': [0, 1]}},"  \
  "'alpha': 'w', 'displace': 'w * fresnel + b'}"

TEST(every_surface_in_every_scene) {
  static const char *const surfaces[] = {"", "'intensity': 2,", "'mesh': 'builtin:rock',",
                                         "'mesh': {'type': 'tube'},", "'ribbon': {},"};
  for (size_t i = 0; i < MOTE_COUNT_OF(surfaces); i++) {
    mote_effect *effect = shaded_load(test_format("{%s" RICH "}", surfaces[i]));
    const mote_material *material = mote_effect_material(effect, 0);
    for (size_t n = 0; n < MOTE_COUNT_OF(scenes); n++) {
      write_program(material->shader, test_format("%s %s", own_features(material), scenes[n]),
                    n == 1 || n == 2 + i);
    }
    write_program(material->shader, NULL, i == 0);
    mote_effect_release(effect);
  }
  expect_valid();
}

TEST(random_expressions_in_both_stages) {
  for (int first = 0; first < random_expression_count(); first += 5) {
    mote_text text = {0};
    mote_text_add(&text, "{'mesh': {'type': 'surface', 'segments': [1, 1], 'z': ");
    random_expression_add(&text, first);
    mote_text_add(&text, "}, 'material': {'alpha': 'a + b + c + d + e', 'displace':"
                         "'a + b + c + d + e', 'vars': {");
    for (int i = 0; i < 5; i++) {
      mote_text_printf(&text, "%s'%c': ", i ? ", " : "", 'a' + i);
      random_expression_add(&text, first + i);
    }
    mote_text_add(&text, "}}}");
    assert_int_equal(write_effect(shaded_load(mote_text_string(&text))), 1);
    mote_text_destroy(&text);
  }
  expect_valid();
}

TEST(all_that_is_shipped) {
  glob_t files;
  require(!glob(MOTE_SOURCE_DIR "/tests/fuzz/seeds/loader/material*.json", 0, NULL, &files) &&
          !glob(MOTE_SOURCE_DIR "/presets/*.json", GLOB_APPEND, NULL, &files) &&
          !glob(MOTE_SOURCE_DIR "/effects/*.json", GLOB_APPEND, NULL, &files));
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, NULL);
  int shaders = 0;
  for (size_t i = 0; i < files.gl_pathc; i++) {
    shaders += write_effect(mote_effect_load(files.gl_pathv[i], &options, NULL));
  }
  globfree(&files);
  print_message("%d different shaders\n", shaders);
  expect_valid();
}

TEST(the_validator_refuses_a_wrong_program) {
  mote_effect *effect = shaded_load("{'material': {}}");
  const mote_shader *shader = mote_effect_material(effect, 0)->shader;
  write_program(shader, "MATERIAL MESH SHAPE", false);
  assert_contains(validate().out, "mote_shape");
  write_program(shader, NULL, false);
  test_write("linked/a.vert", "#version 330\nout vec2 a; void main() { a = vec2(0); }");
  test_write("linked/a.frag", "#version 330\nin vec3 a; out vec3 b; void main() { b = a; }");
  assert_int_not_equal(validate().status, 0);
  mote_effect_release(effect);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_surface_in_every_scene),
      cmocka_unit_test(random_expressions_in_both_stages),
      cmocka_unit_test(all_that_is_shipped),
      cmocka_unit_test(the_validator_refuses_a_wrong_program),
  };
  return cmocka_run_group_tests(tests, read_hosts, forget_hosts);
}
