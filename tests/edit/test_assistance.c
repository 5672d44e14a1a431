/* What the inspector works out without a window: searches, defaults, completions and plots. */
#include "edit/completion.h"
#include "edit/curve_shapes.h"
#include "edit/defaults.h"
#include "edit/key_search.h"
#include "edit/layers.h"
#include "edit/override.h"
#include "edit/plot.h"
#include "edit/values.h"
#include "effect/expr/functions.h"
#include "effect/tables/tables.h"
#include "support/test.h"

#include <string.h>

static mote_arena arena;
static mote_document *document;

static int forget(void **state) {
  (void)state;
  mote_document_destroy(document);
  mote_arena_destroy(&arena);
  document = NULL;
  arena = (mote_arena){0};
  return 0;
}

/* The tests write ' for ". */
static const char *json_of(const char *text) {
  char *json = mote_arena_string(&arena, text);
  for (char *at = strchr(json, '\''); at; at = strchr(at, '\'')) {
    *at = '"';
  }
  return json;
}

static void load(const char *text) {
  mote_document_destroy(document);
  document = mote_document_load_memory(json_of(text), strlen(text), test_path("open.json"), NULL);
}

/* The row at a path of an emitter's keys. An entry's name or index is passed over. */
static const mote_field *row_at(const char *rest) {
  const mote_field *field = NULL;
  for (bool entry = false; *rest; rest += strcspn(rest, "/"), rest += *rest == '/') {
    const char *key = test_format("%.*s", (int)strcspn(rest, "/"), rest);
    field = entry    ? field
            : !field ? mote_node_field(key, false)
                     : mote_table_find(field->table, key, -1);
    require(field);
    entry = !entry && (field->kind == MOTE_FIELD_LIST || field->kind == MOTE_FIELD_MAP ||
                       field->kind == MOTE_FIELD_VARS);
  }
  return field;
}

/* ---- Search ---- */

static const char *best_hit(const char *key, const char *search, mote_key_match expected) {
  mote_key_hits hits =
      mote_key_search(mote_node_table_of(key, false), mote_node_field(key, false), NULL, search);
  const mote_key_hit *hit = &hits.items[0];
  assert_int_equal(hits.count ? hit->match : MOTE_MATCH_NONE, expected);
  const char *way = "";
  for (int i = 0; hits.count && i < hit->depth; i++) {
    const mote_field *row = hit->rows[i];
    way = test_format("%s%s%s", way, i ? "/" : "", row->key);
    if (hit->types[i] >= 0) {
      way = test_format("%s:%s", way, row->table->fields[0].choices[hit->types[i]].name);
    }
  }
  return way;
}

TEST(a_search_finds_nested_keys_other_words_and_help) {
  assert_string_equal(best_hit("material", "dissolve", MOTE_MATCH_NAME), "material/dissolve");
  assert_string_equal(best_hit("erosion_over_life", "dissolve", MOTE_MATCH_HELP),
                      "erosion_over_life");
  assert_string_equal(best_hit("material", "noise", MOTE_MATCH_OTHER_WORD), "material/layers");
  assert_string_equal(best_hit("forces", "Curl", MOTE_MATCH_OTHER_WORD), "forces:turbulence");
  assert_string_equal(best_hit("texture", "panner", MOTE_MATCH_OTHER_WORD), "texture");
  assert_string_equal(best_hit("release_rate", "rate over t", MOTE_MATCH_OTHER_WORD),
                      "release_rate");
  assert_string_equal(best_hit("mesh", "inner radius", MOTE_MATCH_NAME), "mesh:ring/inner_radius");
  assert_string_equal(best_hit("distortion", "haze heat", MOTE_MATCH_HELP), "distortion");
  assert_string_equal(best_hit("distortion", "aze", MOTE_MATCH_NONE), "");
}

/* ---- Defaults ---- */

static const char *default_in(const char *text, const char *path) {
  load(text);
  mote_key_place place = mote_key_place_at(document, path);
  const char *json = mote_default_at(&arena, &place, row_at(place.rest));
  return json ? json : "";
}

TEST(a_default_that_depends_on_other_keys_is_a_value) {
  static const char *const cases[][3] = {
      {"{}", "release_rate", "20"},
      {"{'bursts': [{'count': 1}]}", "release_rate", "0"},
      {"{'emitters': {'a': {'on_death': [{'emit': 'b'}]}, 'b': {}}}", "emitters/b/release_rate",
       "0"},
      {"{'stretch': 0.1}", "facing", "'velocity'"},
      {"{'blend': 'additive'}", "sort", "'none'"},
      {"{'flipbook': {'fps': 9}}", "flipbook/loop", "true"},
      {"{'texture': {'grid': [3, 2]}, 'flipbook': {}}", "flipbook/frames", "6"},
      {"{'texture': {'scroll': [1, 0]}}", "texture/wrap", "['repeat', 'clamp']"},
      {"{'trail': {'material': {'layers': {'n': {}}}}}", "trail/material/layers/n/wrap",
       "'repeat'"},
      {"{'flat': true, 'forces': [{'type': 'orbit'}]}", "forces/0/axis", "[0, 0, 1]"},
      {"{'stage': {'bloom': 1, 'hdr': true}}", "stage/bloom/threshold", "1"},
      {"{'stage': {'fog': {'end': 9}}}", "stage/fog/mode", "'linear'"},
      {"{}", "duration", ""}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    assert_string_equal(default_in(cases[i][0], cases[i][1]), json_of(cases[i][2]));
  }
}

/* ---- Completion ---- */

static const char RICH[] =
    "{'params': {'heat': {'default': 2}, 'aim': {'default': [1, 2, 3]}, 'tint': {'default': "
    "'#f80'}}, 'emitters': {'e': {'lifetime': 4, 'vars': {'early': [1, 3], 'late': 5}, "
    "'bursts': [{'count': 1}], 'mesh': {'type': 'ring'}, 'texture': {}, 'trail': {'material': "
    "{'vars': {'tv': "
    "1}}}, 'material': {'vars': {'wave': 1, 'swell': [[0, 0], [1, 8]]}, 'layers': {'cells': {}, "
    "'bend': {'use': 'warp'}, 'top': {}}}}}}";

/* `text` has a | for the caret. */
static mote_completion complete(const char *rest, const char *text) {
  mote_key_place place =
      mote_key_place_at(document, mote_keep_format(&arena, "emitters/e/%s", rest));
  int caret = (int)strcspn(text, "|");
  return mote_complete(&arena, &place, row_at(rest),
                       test_format("%.*s%s", caret, text, text + caret + 1), (size_t)caret);
}

static const char *offers(const char *rest, const char *text) {
  mote_completion completion = complete(rest, text);
  const char *list = "";
  for (size_t i = 0; i < completion.count; i++) {
    list = test_format("%s%s ", list, completion.items[i].insert);
  }
  return list;
}

static bool loads_with(const char *rest, const char *expression) {
  mote_change change = {MOTE_CHANGE_SET, test_format("emitters/e/%s", rest),
                        mote_quoted(&arena, expression)};
  change = mote_override_resolve(&arena, document, &change);
  mote_text text = {0};
  mote_text_add(&text, json_of(RICH));
  assert_null(mote_change_apply(&change, &text));
  mote_effect *effect = mote_effect_load_memory(text.data, text.length, "a.json", NULL, NULL);
  mote_text_destroy(&text);
  mote_effect_release(effect);
  return effect != NULL;
}

static void compare_with_loader(const char *rest, const char *name, const char *expression) {
  bool offered = complete(rest, test_format("%s|", name)).is_whole;
  if (offered != loads_with(rest, expression)) {
    fail_msg("%s is wrongly %s in %s", name, offered ? "offered" : "left out", rest);
  }
}

TEST(exactly_the_names_that_the_loader_takes_are_offered) {
  static const char *const places[] = {"release_rate",
                                       "bursts/0/count",
                                       "size",
                                       "vars/early",
                                       "vars/late",
                                       "size_over_life",
                                       "mesh/radius",
                                       "texture/angle",
                                       "material/alpha",
                                       "material/vars/wave",
                                       "material/layers/top/angle",
                                       "material/layers/bend/angle",
                                       "trail/width_over_length",
                                       "trail/material/alpha"};
  static const char *const names[] = {"heat",    "early", "late", "wave", "tv",
                                      "cells",   "bend",  "top",  "u",    "v",
                                      "fresnel", "px",    "gap",  "base", "pi"};
  load(RICH);
  for (size_t i = 0; i < MOTE_COUNT_OF(places); i++) {
    for (size_t n = 0; n < MOTE_COUNT_OF(names); n++) {
      compare_with_loader(places[i], names[n], names[n]);
    }
    for (const mote_named_input *named = mote_named_inputs; named->name; named++) {
      compare_with_loader(places[i], named->name, named->name);
    }
    assert_int_equal(mote_starts_with(offers(places[i], "rand|"), "rand("),
                     loads_with(places[i], "rand()"));
  }
}

TEST(completion_reads_the_text_round_the_caret) {
  load(RICH);
  assert_string_equal(offers("size", "2 * he|"), "heat ");
  assert_string_equal(offers("size", "ai|"), "aim. ");
  assert_string_equal(offers("size", "aim.|"), "x y z ");
  assert_string_equal(offers("material/alpha", "1 - cells.|"), "r g b a ");
  assert_string_equal(offers("color", "tin|"), "tint ");
  assert_string_equal(offers("size", "ste|"), "step( smoothstep( ");
  assert_string_equal(offers("size", "smoo|(0, 1, 2)"), "smoothstep ");
  assert_string_equal(offers("lifetime", "fore|"), "forever ");
  assert_string_equal(offers("lifetime", "2 * fore|"), "");
  assert_string_equal(offers("size", "1.|"), "");
  assert_string_equal(offers("size", "1e|"), "");
  assert_string_equal(offers("color", "#e|"), "");
  mote_completion inside = complete("size", "mix(1, (sin(2) + he|lp), 3)");
  assert_true(inside.start == 17 && inside.end == 21);
  assert_string_equal(inside.usage, "mix(a, b, t)");
  assert_null(complete("size", "sin(2) |").usage);

  load("{'params': {'heat': {'default': 2}}, 'emitters': {'e': {'size': 'he', 'sise': 1}}}");
  assert_null(document->effect);
  assert_string_equal(offers("size", "he|"), "heat ");
}

/* ---- Plots ---- */

static mote_plot plot;

static bool plots(const char *path, const char *text, const float *params) {
  mote_key_place place = mote_key_place_at(document, path);
  return mote_plot_expression(&place, row_at(place.rest), text, params, &plot);
}

static double plotted(int particle, double life) {
  return plot.values[particle][(int)(life * (MOTE_PLOT_SAMPLES - 1))];
}

TEST(a_plot_has_the_values_that_a_particle_would) {
  load(RICH);
  assert_true(plots("emitters/e/size_over_life", "heat * sin(180 * life) + age + aim.z", NULL));
  assert_near(plotted(0, 0.25), sqrt(2) + 1 + 3, 1e-4);
  assert_true(plot.follows_life && plot.particles == 1 && !*plot.held);
  assert_true(plots("emitters/e/size_over_life", "heat * life", (float[12]){10}));
  assert_near(plot.high, 10, 1e-6);

  assert_true(plots("emitters/e/alpha_over_life", "4 * life - 1", NULL)); /* held to 0..1 */
  assert_true(plot.low == 0 && plot.high == 1 && plotted(0, 0.375) == 0.5);

  assert_true(plots("emitters/e/size_over_life", "early * life + late", NULL));
  assert_int_equal(plot.particles, MOTE_PLOT_PARTICLES);
  assert_true(plotted(0, 1) != plotted(1, 1) && plot.low == 5 && plot.high > 6 && plot.high <= 8);

  assert_true(plots("emitters/e/material/intensity", "swell * v * v + speed", NULL));
  assert_near(plotted(0, 0.5), 1, 1e-6);
  assert_string_equal(plot.held, "v = 0.5, speed = 0");

  assert_false(plots("emitters/e/size_over_life", "life *", NULL));
  assert_false(plots("emitters/e/size_over_life", "life * u", NULL));
  assert_true(plots("emitters/e/size_over_life", "time", NULL) && !plot.follows_life);
}

TEST(an_inherited_expression_is_plotted_with_what_its_params_are_set_to) {
  test_write("base.json",
             json_of("{'params': {'k': {'default': 1}}, 'size_over_life': 'k * life'}"));
  load("{'emitters': {'e': {'extends': 'base.json', 'set': {'k': 7}}}}");
  assert_true(plots("emitters/e/size_over_life", "k * life", NULL));
  assert_near(plot.high, 7, 1e-6);
}

static bool holds_channels(const char *path) {
  require(document->effect);
  mote_key_place place = mote_key_place_at(document, path);
  mote_text text = {0};
  mote_item_json(mote_item_find(document->root, path), &text);
  return mote_holds_channels(&place, mote_value_parse(&arena, mote_keep(&arena, &text)));
}

TEST(a_list_of_channels_is_told_from_a_gradient_by_its_form) {
  static const char params[] = "'params': {'k': {'default': 1}, 'tint': {'default': '#f00'}}";
  static const struct {
    const char *list;
    bool channels;
  } cases[] = {{"['life', 0, 1]", true},
               {"['k', 'k', 'k', 'k']", true},
               {"[[0, 1], 0.5, 1]", true},
               {"['tint', '#fff', '#000']", false},
               {"['#fff', 'tint', '#000']", false},
               {"[[1, 0, 0], 'tint', [0, 0, 1]]", false},
               {"[[0, '#fff'], [0.5, '#f00'], [1, '#000']]", false},
               {"['#fff', '#000']", false}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    const char *text = test_format("{%s, 'color_over_life': %s}", params, cases[i].list);
    load(text);
    assert_int_equal(holds_channels("color_over_life"), cases[i].channels);
    test_write("base.json", json_of(text));
    load("{'emitters': {'e': {'extends': 'base.json', 'set': {'k': 0.5, 'tint': '#00f'}}}}");
    assert_int_equal(holds_channels("emitters/e/color_over_life"), cases[i].channels);
  }
}

/* ---- Curves ---- */

static mote_keyframes curve;

static void read_curve(const char *text) {
  require(mote_keyframes_read(mote_value_parse(&arena, json_of(text)), false, &curve));
}

static double value_at(double time) {
  double share;
  const mote_keyframe *key = &curve.keys[mote_keyframes_locate(&curve, time, &share)];
  double from = key->value->valuedouble;
  return share == 0 ? from : from + (key[1].value->valuedouble - from) * share;
}

#define assert_curve(text) assert_string_equal(mote_keyframes_text(&arena, &curve), json_of(text))

TEST(the_handles_of_a_word_draw_the_same_curve) {
  int with_handles = 0;
  for (const mote_choice *word = mote_eases; word->name; word++) {
    double h[4];
    read_curve(test_format("[[0, 0, '%s'], [1, 1]]", word->name));
    if (!mote_keyframes_handles(&curve, 0, h)) {
      continue;
    }
    with_handles++;
    for (int i = 1; i < 10; i++) {
      double s = i / 10.0, a = 3 * s * (1 - s) * (1 - s), b = 3 * s * s * (1 - s);
      assert_near(value_at(a * h[0] + b * h[2] + s * s * s), a * h[1] + b * h[3] + s * s * s, 1e-5);
    }
  }
  assert_int_equal(with_handles, 5);
}

TEST(a_handle_writes_a_bezier_or_the_word_that_it_is_near) {
  read_curve("[1, 0]");
  mote_keyframes_bend(&arena, &curve, 0, (double[]){-0.2, 1.456, 2.0 / 3, 2.0 / 3});
  assert_curve("[[0, 1, [0, 1.46, 0.67, 0.67]], [1, 0]]");
  mote_keyframes_bend(&arena, &curve, 0, (double[]){0.34, 0.01, 0.67, 1});
  assert_curve("[[0, 1, 'smooth'], [1, 0]]");
  mote_keyframes_bend(&arena, &curve, 0, (double[]){0.33, 0.33, 0.67, 0.67});
  assert_curve("[1, 0]");
  mote_keyframes_move_midpoint(&arena, &curve, 0, 0.2);
  assert_near(value_at(0.2), 0.5, 1e-4);
  assert_near(mote_keyframes_midpoint(&curve, 0), 0.2, 1e-3);
}

TEST(a_reversed_curve_is_its_mirror_image) {
  read_curve("{'keys': [[0, 0], [0.3, 2, [0.1, 0.7, 0.4, 1.2]], [0.9, 1], [1, 3]], 'ease': 'in'}");
  double before[21];
  for (int i = 0; i <= 20; i++) {
    before[i] = value_at(i / 20.0);
  }
  assert_true(mote_keyframes_reverse(&arena, &curve));
  for (int i = 0; i <= 20; i++) {
    assert_near(value_at(1 - i / 20.0), before[i], 1e-4);
  }
  read_curve("[1, 2, 3, 4]");
  assert_true(mote_keyframes_reverse(&arena, &curve));
  assert_curve("[4, 3, 2, 1]");
  read_curve("[[0, 0, 'bounce'], [1, 1]]");
  assert_false(mote_keyframes_reverse(&arena, &curve));
}

TEST(every_ready_shape_loads_and_keeps_its_peak) {
  for (const mote_curve_shape *shape = mote_curve_shapes; shape->name; shape++) {
    read_curve("[1, 0]");
    mote_keyframes_reshape(&arena, &curve, shape, 3);
    double highest = 0;
    for (int i = 0; i < curve.count; i++) {
      highest = fmax(highest, value_at(curve.keys[i].time));
    }
    assert_near(highest, 3, 0);
    load(test_format("{'size_over_life': %s}", mote_keyframes_text(&arena, &curve)));
    assert_non_null(document->effect);
  }
  for (const mote_curve_shape *shape = mote_gradient_shapes; shape->name; shape++) {
    read_curve("{'by': 'v', 'keys': ['#000', '#fff']}");
    mote_keyframes_reshape(&arena, &curve, shape, 1);
    load(test_format("{'material': {'color': %s}}", mote_keyframes_text(&arena, &curve)));
    assert_true(document->effect && mote_item_find(document->root, "material/color/by"));
  }
}

/* ---- Layers ---- */

TEST(a_layer_moves_only_among_those_of_its_own_file) {
  test_write("layered.json", json_of("{'material': {'layers': {'old': {}}}}"));
  load("{'extends': 'layered.json', 'material': {'layers': {'a': {}, 'b': {}, 'c': {}}}}");
  const mote_item *layers = mote_item_find(document->root, "material/layers");
  mote_changes changes = {0};
  mote_layers_move(&changes, layers, "/material/layers/c", 3, 0);
  mote_text text = {0};
  mote_text_add(&text, document->json.source->text);
  for (size_t i = 0; i < changes.count; i++) {
    assert_null(mote_change_apply(&changes.items[i], &text));
  }
  assert_contains(text.data, json_of("{'c': {}, 'a': {}, 'b': {}}"));
  assert_int_equal(mote_layers_reach(layers, 0, 2), 0);
  mote_text_destroy(&text);
  mote_changes_clear(&changes);
}

/* The textures that the picture depends on. */
static const char *read_alone(const char *path) {
  mote_effect *effect = mote_layer_alone(document, path, NULL);
  const char *list = "";
  for (int i = 0; effect && i < effect->emitters[0].surface.layer_count; i++) {
    const mote_layer *layer = &effect->emitters[0].surface.layers[i];
    list = layer->is_read ? test_format("%s%s ", list, layer->sampler.texture->paths[0] + 8) : list;
  }
  assert_true(!effect || mote_value_is(&effect->emitters[0].color.part[1], 1));
  mote_effect_release(effect);
  return list;
}

TEST(a_layer_alone_reads_only_itself_and_its_warps) {
  test_write("look.json",
             json_of("{'color': '#f00', 'texture': {'file': 'builtin:star', 'grid': [2, 2]}, "
                     "'flipbook': {'frames': 3}, 'material': {'alpha': 'b', 'dissolve': {'by': "
                     "'a'}, 'layers': {'a': 'builtin:cells', 'w': {'use': 'warp'}, 'b': {'file': "
                     "'builtin:bolts', 'use': 'add', 'strength': 'a'}}}}"));
  load("{'emitters': {'e': {'extends': 'look.json'}}}");
  assert_string_equal(read_alone("emitters/e/material/layers/a"), "square cells ");
  assert_string_equal(read_alone("emitters/e/material/layers/b"), "square noise bolts ");
  assert_string_equal(read_alone("emitters/e/texture"), "star noise ");
  assert_string_equal(read_alone("emitters/e/material/layers/gone"), "");
}

#define CASE(name) cmocka_unit_test_teardown(name, forget)

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(a_search_finds_nested_keys_other_words_and_help),
      CASE(a_default_that_depends_on_other_keys_is_a_value),
      CASE(exactly_the_names_that_the_loader_takes_are_offered),
      CASE(completion_reads_the_text_round_the_caret),
      CASE(a_plot_has_the_values_that_a_particle_would),
      CASE(an_inherited_expression_is_plotted_with_what_its_params_are_set_to),
      CASE(a_list_of_channels_is_told_from_a_gradient_by_its_form),
      CASE(the_handles_of_a_word_draw_the_same_curve),
      CASE(a_handle_writes_a_bezier_or_the_word_that_it_is_near),
      CASE(a_reversed_curve_is_its_mirror_image),
      CASE(every_ready_shape_loads_and_keeps_its_peak),
      CASE(a_layer_moves_only_among_those_of_its_own_file),
      CASE(a_layer_alone_reads_only_itself_and_its_warps)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
