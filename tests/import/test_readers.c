/* Each format's quirks, and what damaged files are told. */
#include "imported.h"

#include "json/format.h"

#include <stdlib.h>
#include <string.h>

static const char *const sources[] = {"swirl.plist",   "plume.pex",      "designer_orbit.json",
                                      "pixi_fan.json", "pixi_path.json", "pair.p"};

static imported import_edited(const char *name, const char *from, const char *to) {
  return import_text("edited", edited_source(name, from, to));
}

static void assert_refused(imported result, const char *message) {
  assert_null(result.text);
  assert_contains(result.messages, message);
}

static imported import_pixi(const char *behaviors) {
  return import_text("config", test_format("{lifetime: {min: 2, max: 2}, frequency: 10,\n"
                                           "behaviors: [%s]}",
                                           behaviors));
}

TEST(results_are_formatted_flat_and_orthographic) {
  for (size_t i = 0; i < MOTE_COUNT_OF(sources); i++) {
    imported result = import_edited(sources[i], "", "");
    require(result.text);
    mote_text again = {0};
    assert_true(mote_json_format_text(result.text, strlen(result.text), &again));
    assert_string_equal(again.data, result.text);
    mote_text_destroy(&again);
    assert_contains(result.text, "\"flat\": true");
    assert_contains(result.text, "\"orthographic\"");
  }
}

TEST(plain_values_stay_plain) {
  mote_import_options options = {.pixels_per_meter = 100};
  imported result = import_path(SOURCES "swirl.plist", &options);
  assert_contains(result.text, "\"speed\": [0.8, 1.6]");
  assert_contains(result.text, "\"direction\": [0.866, 0.5]");
  assert_contains(result.text, "\"spread\": 25");
  assert_contains(result.text, "\"gravity\": [0.1, -0.6]");
}

TEST(the_stage_suits_the_effect) {
  assert_null(strstr(import_edited("plume.pex", "", "").text, "\"height\""));
  assert_contains(import_edited("plume.pex", "\"90\"", "\"9000\"").text, "\"height\": 1200");
  assert_contains(import_pixi("{type: 'colorStatic', config: {color: '101010'}}").text,
                  "\"background\"");
}

TEST(a_random_delay_is_approximated_aloud) {
  imported result = import_edited("pulse.p", "lowMax: 300", "lowMax: 700");
  assert_contains(result.text, "\"loop_delay\": 0.5");
  assert_contains(result.messages, "edited:2:1: warning: this random time");
}

TEST(a_pex_may_be_y_up) {
  assert_true(first_particle(import_path(SOURCES "plume.pex", NULL).effect, 1).position.y > 20);
  mote_import_options options = {.pixels_per_meter = 1, .pex_y_up = true};
  assert_true(first_particle(import_path(SOURCES "plume.pex", &options).effect, 1).position.y <
              -20);
}

TEST(blend_factors) {
  static const struct {
    int source, destination;
    const char *expected;
    bool exact;
  } cases[] = {{1, 1, "\"additive\"", true},      {770, 772, "\"additive\"", false},
               {775, 1, "\"screen\"", true},      {774, 771, "\"multiply\"", true},
               {771, 772, "\"additive\"", false}, {772, 771, "newest_on_top", false},
               {1, 771, "newest_on_top", true}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    imported result = import_text("blend", test_format("{particleLifespan: 1, blendFuncSource: %d, "
                                                       "blendFuncDestination: %d}",
                                                       cases[i].source, cases[i].destination));
    assert_contains(result.text, cases[i].expected);
    assert_int_equal(!strstr(result.messages, "no blend has"), cases[i].exact);
  }
}

TEST(an_unknown_setting_is_a_warning_at_its_place) {
  imported result = import_edited("plume.pex", "<speed ", "<wobble value=\"2\"/><speed ");
  assert_contains(result.messages, "edited:10:3: warning: \"wobble\" is left out");
  result = import_edited("arc.p", "behind: false", "behind: false\nwobble: 1");
  assert_contains(result.messages, "\"wobble\" is left out");
  result = import_pixi("{type: 'wobble', config: {}}, {type: 'alphaStatic', config: {glow: 1}}");
  assert_contains(result.messages, "config:2:14: warning: the behaviour \"wobble\" is left out");
  assert_contains(result.messages, "\"glow\" is left out");
  result = import_pixi("{type: 'scaleStatic', config: {min: -1, max: 1}}");
  assert_contains(result.messages, "mirrors");
  result =
      import_text("two", "a = {lifetime: {min: 1, max: 1}};\nb = {lifetime: {min: 2, max: 2}};");
  assert_contains(result.messages, "two:2:6: warning: only a file's first config");
  assert_non_null(result.text);
}

TEST(line_ends_boms_and_decimal_commas_change_nothing) {
  static const char *const edits[][2] = {
      {"pair.p", "sed 's/$/\\r/'"},
      {"pair.p", "sed 's/ -$/ - /; s/0\\.\\([0-9]\\)/0,\\1/'"},
      {"pair.p", "tr '\\n' '\\r'"},
      {"swirl.plist", "iconv -t UTF-16"},
      {"swirl.plist", "sed '1s/^/\\n\\n/; s/real/string/g'"},
      {"plume.pex", "sed '1s/^/\\xef\\xbb\\xbf/; s/0\\.\\([0-9]\\)/0,\\1/; s/speed/SPEED/'"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(edits); i++) {
    const char *expected = test_format("%s", import_edited(edits[i][0], "", "").text);
    assert_int_equal(test_run("%s < '" SOURCES "%s' > edited", edits[i][1], edits[i][0]).status, 0);
    imported result = import_path(test_path("edited"), NULL);
    require(result.text);
    assert_string_equal(result.text, expected);
  }
}

TEST(a_config_is_found_in_a_script_or_a_page) {
  write_png("dot.png", 10, 20, 0xffffffff);
  imported result = import_text(
      "page.html", "<html><script>if (a) { b(); }\nnew Emitter(stage, { pos: {x: +3, y: .5},\n"
                   "  lifetime: {min: 1, max: 1}, /* slow */ frequency: 2, behaviors: [\n"
                   "  {type: 'colorStatic', config: {color: 0xff0000}},\n"
                   "  {type: 'textureSingle', config: {texture: PIXI.Texture.from('a/dot.png')}},\n"
                   "]});</script>");
  assert_string_equal(result.messages, "");
  mote_particle p = first_particle(result.effect, 0.5);
  assert_near(p.position.x, 3, 1e-5);
  assert_near(p.position.y, -0.5, 1e-5);
  assert_near(p.width, 10, 1e-4);
  assert_near(p.height, 20, 1e-4);
  assert_near(p.color[0] - p.color[1], 1, 1e-5);
  assert_refused(import_pixi("{type: 'alphaStatic', config: {alpha: 1 / n}}"),
                 "JavaScript is not run");
}

TEST(paths_follow_javascript) {
  static const struct {
    const char *path;
    double at_fifty;
  } cases[] = {{"sin(x/10)*20", -19.178}, {"-x*-2 - (3+x)", 47},          {"Math.pow(x,2)/100", 25},
               {"atan(x/50)*PI", 2.4674}, {"ceil(x/7) + hypot(3,4)", 13}, {"import(x)", 0}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    imported result = import_pixi(test_format(
        "{type: 'movePath', config: {path: '%s', speed: {start: 50, end: 50}}}", cases[i].path));
    require(result.effect);
    mote_particle p = first_particle(result.effect, 1);
    assert_near(p.position.x, 50, 0.01);
    assert_near(p.position.y, -cases[i].at_fifty, 0.01);
    assert_int_equal(!strstr(result.messages, "path is left out"), cases[i].at_fifty != 0);
  }
}

TEST(emitters_get_plain_unique_names) {
  imported result = import_edited("pair.p", "Beam", "../\"Beam\"");
  assert_string_equal(mote_effect_emitter_path(result.effect, 0), "beam");
  assert_string_equal(mote_effect_emitter_path(result.effect, 1), "beam_2");
  assert_int_equal(mote_effect_emitter_count(import_edited("pair.p", "Beam", "").effect), 2);
}

TEST(damage_is_named) {
  assert_refused(import_edited("swirl.plist", "</dict>", ""), "the XML is damaged");
  assert_refused(import_edited("plume.pex", "\"90\"", "\"fast\""), "\"speed\" must be a number");
  assert_refused(import_edited("arc.p", "timelineCount: 1", "timelineCount: 2000000000"),
                 "from 1 to 256");
  assert_refused(import_edited("pixi_old.json", "#ff8000", "orange"), "six hex digits");
  assert_refused(import_edited("pixi_old.json", "320,", "320"), "expected a comma");
  assert_refused(import_text("a", "<!DOCTYPE p [<!ENTITY a \"aa\">]><plist>&a;</plist>"),
                 "entities");
  assert_refused(import_text("a", "bplist00"), "plutil");
  assert_refused(import_text("a", ""), "empty");
  assert_refused(import_text("a", "{\"frames\": {}}"), "atlas");
  assert_refused(import_text("a", "{\"lifetime\": 2}"), "[import-format]");
  char deep[200] = "{a:";
  memset(deep + 3, '[', 100);
  assert_refused(import_text("a", deep), "limit of 64");
}

static bool converts(const char *text, size_t size, test_heap *heap) {
  mote_import_options options = {test_allocator(heap), 100, .self_contained = true};
  mote_report *report = mote_report_create(NULL);
  mote_import_result result = mote_import("source", text, size, &options, report);
  bool converted = result.effect != NULL;
  assert_int_equal(converted, mote_report_error_count(report) == 0);
  mote_report_destroy(report);
  mote_arena_destroy(&result.arena);
  assert_int_equal(heap->live_bytes, 0);
  return converted;
}

TEST(a_file_cut_anywhere_before_its_options_is_an_error) {
  for (size_t i = 0; i < MOTE_COUNT_OF(sources); i++) {
    const char *text = test_format("%s", edited_source(sources[i], "", ""));
    const char *options = strstr(text, "- Options -");
    size_t whole = options ? (size_t)(options - text) : strlen(text) - 1;
    for (size_t size = 0; size < whole; size++) {
      assert_false(converts(text, size, &(test_heap){0}));
    }
  }
}

TEST(any_allocation_may_fail) {
  for (size_t i = 0; i < MOTE_COUNT_OF(sources); i++) {
    const char *text = edited_source(sources[i], "", "");
    test_heap counted = {0};
    assert_true(converts(text, strlen(text), &counted));
    for (size_t n = 1; n <= counted.allocations; n++) {
      converts(text, strlen(text), &(test_heap){.fail_at = n});
    }
  }
}

TEST(json_and_javascript_read_alike) {
  static const char config[] =
      "{\"lifetime\": {\"min\": 0.5, \"max\": 2}, \"frequency\": 1e-1,\n"
      "\"addAtBack\": true, \"pos\": null, \"behaviors\": [], \"\\ud83d\\udd25\": 1}";
  imported json = import_text("config", test_format("{\"emitter\":\n%s}", config));
  require(json.text);
  const char *text = test_format("%s", json.text), *messages = test_format("%s", json.messages);
  assert_contains(text, "\"lifetime\": [0.5, 2]");
  assert_contains(messages, ":3:50: warning: \"🔥\" is left out");
  imported script = import_text("config", test_format("var config =\n%s;", config));
  assert_string_equal(script.text, text);
  assert_contains(script.messages, ":3:50: warning: \"🔥\" is left out");
}

TEST(a_source_in_a_code_page_is_refused_and_still_known_for_an_effect) {
  static const char config[] =
      "{lifetime: {min: 2, max: 2}, frequency: 10, behaviors: []}\n// \xb3";
  imported result = import_text("config", config);
  assert_refused(result, ":2:4: error: these bytes are not UTF-8");
  assert_true(mote_import_is_foreign(config, strlen(config)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(results_are_formatted_flat_and_orthographic),
      cmocka_unit_test(plain_values_stay_plain),
      cmocka_unit_test(the_stage_suits_the_effect),
      cmocka_unit_test(a_random_delay_is_approximated_aloud),
      cmocka_unit_test(a_pex_may_be_y_up),
      cmocka_unit_test(blend_factors),
      cmocka_unit_test(an_unknown_setting_is_a_warning_at_its_place),
      cmocka_unit_test(line_ends_boms_and_decimal_commas_change_nothing),
      cmocka_unit_test(a_config_is_found_in_a_script_or_a_page),
      cmocka_unit_test(paths_follow_javascript),
      cmocka_unit_test(emitters_get_plain_unique_names),
      cmocka_unit_test(json_and_javascript_read_alike),
      cmocka_unit_test(a_source_in_a_code_page_is_refused_and_still_known_for_an_effect),
      cmocka_unit_test(damage_is_named),
      cmocka_unit_test(a_file_cut_anywhere_before_its_options_is_an_error),
      cmocka_unit_test(any_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
