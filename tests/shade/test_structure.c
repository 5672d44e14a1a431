/* A shader follows from a material's structure, and from none of its numbers or names. */
#include "base/text.h"
#include "shade/shaded.h"

#include <stdlib.h>
#include <string.h>

/* Each $ becomes a number from 0 to 3, each ~ one from 0 to 1, and each & a colour. */
static const char *const templates[] = {
    "{'texture': {'file': 'a.png', 'repeat': [$, $], 'offset': [$, [0, $]], 'scroll': [$, $],"
    "'angle': $}, 'flip': [~, ~], 'material': {'layers': {"
    "'a': {'use': 'warp', 'strength': $, 'repeat': $}, 'b': {'strength': $, 'mapping': 'polar'},"
    "'c': {'use': 'add', 'strength': {'keys': [$, $, $]}}, 'd': {'use': 'mask', 'offset': [$, $]}},"
    "'gradient_map': [&, &, &], 'dissolve': {'amount': ~, 'softness': ~, 'edge': ~,"
    "'edge_color': &, 'edge_intensity': $}, 'rim': {'color': &, 'intensity': $, 'power': $,"
    "'alpha': [~, ~]}, 'contact': {'width': $, 'color': &, 'intensity': $},"
    "'color': [~, ~, ~], 'alpha': ~, 'intensity': $}}",
    "{'material': {'vars': {'a': 'u ^ $ * $ + $ - v / $', 'b': '$ ? mix(u, v, ~) : mix($, $, u)',"
    "'c': 'sin($ * age + $ * u) + fract($ * time) * v % $', 'd': '$ * $ + u * ($ + $)',"
    "'e': 'curve(u, ~, $, ~, $, ~, $) + pow(v, $) + ($ && u) + ($ || v) + clamp(u, ~, $)'},"
    "'alpha': 'a + b + c + d + e + $ * life + $ * life * u + rand($, $) * v'}}",
    "{'material': {'gradient_map': {'ease': 'step', 'keys': [[0, &], ['~ * 1', &], ['~ * 1', &]]},"
    "'color': {'by': 'v', 'keys': [[0, &, [~, $, ~, $]], [0.5, &, 'back'], [1, &]]},"
    "'rim': {'color': [&, &], 'power': {'keys': [$, $]}, 'intensity': {'keys': [$, $]}},"
    "'contact': {'color': {'pick': [&, &, &]}}, 'alpha': [[0, ~, 'out'], ['~', ~], [1, ~]]}}",
    "{'mesh': {'type': 'tube', 'radius': $, 'top_radius': $, 'height': $, 'bulge': $, 'twist': $,"
    "'arc': $, 'start': '$ * age', 'fade_u': [~, ~, ~], 'fade_v': ~},"
    "'material': {'displace': '$ * noise($ * px, $ * age)'}}",
    "{'mesh': {'type': 'ring', 'radius': $, 'inner_radius': $, 'rise': $}}",
    "{'mesh': {'type': 'dome', 'radius': {'keys': [$, $]}, 'from': $, 'to': $}}",
    "{'mesh': {'type': 'helix', 'turns': $, 'width': $, 'height': $}}",
    "{'trail': {'tile': $, 'scroll': $, 'texture': {'file': 'a.png', 'scroll': [$, $]},"
    "'material': {'layers': {'a': {'file': 'a.png', 'repeat': [$, $]}}}}}",
    "{'ribbon': {'tile': $}, 'texture': {'file': 'a.png', 'scroll': [[0, $], $]}}",
    "{'beam': {'jitter': $}, 'material': {'alpha': 'fract($ * v - $ * age)'}}",
    "{'extends': 'base.json', 'set': {'a': $, 'b': $, 'tint': &, 'aim': [$, $, $]}}",
    "{'params': {'p': {'default': $}}, 'extends': 'base.json', 'set': {'a': '$ * p + $',"
    "'b': '$ * p + $', 'tint': [~, ~, '~ * p'], 'aim': ['p * $', $, '$ * time']}}"};

/* The first rounds make all of them equal. */
static mote_effect *load_filled(const char *template, uint32_t round) {
  static const char *const numbers[] = {"0", "1", "0.5", "0.37", "2", "3"};
  static const char *const colors[] = {"#000", "#fff", "#00000000", "#808080", "#f80", "#12345678"};
  mote_text text = {0};
  uint32_t seed = round;
  for (const char *at = template; *at; at++) {
    uint32_t choice = round < 6 ? round : test_random(&seed, 6);
    if (*at == '&' && at[1] != '&' && at[-1] != '&') {
      mote_text_printf(&text, "'%s'", colors[choice]);
    } else if (*at == '$' || *at == '~') {
      mote_text_add(&text, numbers[*at == '$' ? choice : choice % 4]);
    } else {
      mote_text_add_char(&text, *at);
    }
  }
  mote_effect *effect = shaded_load(mote_text_string(&text));
  mote_text_destroy(&text);
  return effect;
}

static const mote_shader *shader_of(const mote_effect *effect) {
  const mote_shader *shader = mote_effect_material(effect, 0)->shader;
  require(shader);
  return shader;
}

static void expect_same_shader(const mote_effect *a, const mote_effect *b) {
  for (int i = 0; i < 4; i++) {
    mote_dialect dialect = i < 2 ? MOTE_DIALECT_GLSL_330 : MOTE_DIALECT_GODOT;
    char *first = shaded_source(shader_of(a), dialect, (mote_shader_stage)(i % 2));
    char *second = shaded_source(shader_of(b), dialect, (mote_shader_stage)(i % 2));
    assert_string_equal(first, second);
    free(first);
    free(second);
  }
  assert_true(shader_of(a)->id == shader_of(b)->id);
}

TEST(no_number_colour_or_set_value_changes_a_shader) {
  test_write("base.json",
             "{\"params\": {\"a\": {\"default\": 1}, \"b\": {\"default\": 2}, \"tint\":"
             "{\"default\": \"#f00\"}, \"aim\": {\"default\": [0, 1, 0]}}, \"material\": {"
             "\"color\": \"tint\", \"gradient_map\": [\"tint\", \"#fff\"], \"intensity\": \"a\","
             "\"alpha\": \"u ^ a * b + mix(a, b, v) + aim.x * u + aim.y * v + aim.z * tint.r\"}}");
  uint64_t ids[MOTE_COUNT_OF(templates)];
  for (size_t i = 0; i < MOTE_COUNT_OF(templates); i++) {
    mote_effect *first = load_filled(templates[i], 3);
    for (uint32_t round = 0; round < 40; round++) {
      mote_effect *other = load_filled(templates[i], round);
      if (shader_of(first)->id != shader_of(other)->id) {
        print_error("round %u of %s\n", round, templates[i]);
      }
      expect_same_shader(first, other);
      mote_effect_release(other);
    }
    ids[i] = shader_of(first)->id;
    for (size_t n = 0; n < i; n++) {
      assert_true(ids[n] != ids[i]);
    }
    mote_effect_release(first);
  }
}

TEST(no_name_reaches_the_text) {
  static const char *const names[][4] = {{"zebra", "yak", "wolf", "vole"},
                                         {"main", "discard", "gl_FragCoord", "mote_pixel"}};
  mote_effect *effects[2];
  for (int i = 0; i < 2; i++) {
    const char *const *n = names[i];
    effects[i] = shaded_load(
        test_format("{'name': '*/ #error', 'params': {'%s': {'default': 1}}, 'vars': {'%s': 1},"
                    "'material': {'layers': {'%s': '%s;}.png'}, 'vars': {'%s': '%s.r * %s'},"
                    "'alpha': '%s * %s'}}",
                    n[0], n[1], n[2], n[0], n[3], n[2], n[0], n[3], n[1]));
  }
  expect_same_shader(effects[0], effects[1]);
  mote_effect_release(effects[0]);
  mote_effect_release(effects[1]);
}

static int count_of(const char *text, const char *part) {
  int count = 0;
  for (; (text = strstr(text, part)); text++) {
    count++;
  }
  return count;
}

TEST(godot_has_one_source_for_both_stages) {
  mote_effect *effect =
      shaded_load("{'mesh': {'type': 'dome'}, 'texture': 'builtin:noise', 'material':"
                  "{'displace': 'noise(u)', 'alpha': 'noise(v)'}}");
  char *vertex = shaded_source(shader_of(effect), MOTE_DIALECT_GODOT, MOTE_SHADER_VERTEX);
  char *fragment = shaded_source(shader_of(effect), MOTE_DIALECT_GODOT, MOTE_SHADER_FRAGMENT);
  assert_string_equal(vertex, fragment);
  static const char *const once[] = {"struct mote_surface",  "float mote_noise(",
                                     "vec4 mote_read(",      "vec3 mote_shape(",
                                     "float mote_displace(", "vec4 mote_pixel("};
  for (size_t i = 0; i < sizeof once / sizeof *once; i++) {
    assert_int_equal(count_of(vertex, once[i]), 1);
  }
  /* RenderingServer.shader_set_code has no preprocessor. */
  assert_null(strchr(vertex, '#'));
  free(vertex);
  free(fragment);
  mote_effect_release(effect);
}

TEST(source_is_cut_short_as_snprintf_cuts_it) {
  mote_effect *effect = shaded_load("{'material': {'alpha': 'noise(u)'}}");
  const mote_shader *shader = shader_of(effect);
  char *whole = shaded_source(shader, MOTE_DIALECT_GLSL_ES_300, MOTE_SHADER_FRAGMENT);
  for (size_t size = 1; size <= strlen(whole) + 1; size += 13) {
    char *part = malloc(size);
    require(part);
    assert_int_equal(
        mote_shader_source(shader, MOTE_DIALECT_GLSL_ES_300, MOTE_SHADER_FRAGMENT, part, size),
        strlen(whole));
    assert_int_equal(strlen(part), size - 1);
    assert_memory_equal(part, whole, size - 1);
    free(part);
  }
  assert_int_equal(mote_shader_source(shader, (mote_dialect)99, MOTE_SHADER_VERTEX, whole, 9), 0);
  assert_int_equal(mote_shader_source(NULL, MOTE_DIALECT_GLSL_330, MOTE_SHADER_VERTEX, whole, 9),
                   0);
  free(whole);
  mote_effect_release(effect);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_number_colour_or_set_value_changes_a_shader),
      cmocka_unit_test(no_name_reaches_the_text),
      cmocka_unit_test(godot_has_one_source_for_both_stages),
      cmocka_unit_test(source_is_cut_short_as_snprintf_cuts_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
