/* Limits, cut-off files and failing allocations. */
#include "effect/fixture.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define MEMORY_CAP ((size_t)1 << 30)

static size_t bytes_in_use;

static void *capped_allocate(void *user, size_t size) {
  (void)user;
  void *memory = size <= MEMORY_CAP - bytes_in_use ? malloc(size) : NULL;
  bytes_in_use += memory ? size : 0;
  return memory;
}

static void capped_release(void *user, void *memory, size_t size) {
  (void)user;
  bytes_in_use -= size;
  free(memory);
}

static const mote_document *load_capped(const char *text) {
  mote_load_options options = fixture_options();
  options.allocator = (mote_allocator){capped_allocate, capped_release, NULL};
  return try_load_with(text, &options);
}

static void expect_refusal(const char *text, const char *part) {
  const mote_document *document = load_capped(text);
  assert_null(document->effect);
  assert_int_equal(mote_report_count(document->report), 1);
  assert_contains(mote_report_diagnostic(document->report, 0)->message, part);
}

/* `each` may hold one %d, which counts from 0. The text lasts until the next call. */
static const char *repeated(const char *head, const char *each, int count, const char *tail) {
  static mote_text text;
  const char *mark = strstr(each, "%d");
  mote_text_truncate(&text, 0);
  mote_text_add(&text, head);
  for (int i = 0; i < count; i++) {
    if (mark) {
      mote_text_printf(&text, "%.*s%d%s", (int)(mark - each), each, i, mark + 2);
    } else {
      mote_text_add(&text, each);
    }
  }
  mote_text_add(&text, tail);
  return mote_text_string(&text);
}

TEST(a_file_has_8_mib_and_64_levels) {
  assert_non_null(load_capped(repeated("{", "        ", (1 << 20) - 1, "      }"))->effect);
  expect_refusal(repeated("{", "        ", 1 << 20, "}"), "8 MiB");
  expect_refusal(repeated("{'size': ", "[", 100000, ""), "64");
}

static void add_chain(int length, const char *each) {
  for (int i = 1; i < length; i++) {
    mote_text text = {0};
    for (const char *c = each; *c; c++) {
      mote_text_add(&text, *c == '@' ? test_format("'%d.json'", i + 1) : test_format("%c", *c));
    }
    add_file(test_format("%d.json", i), text.data);
    mote_text_destroy(&text);
  }
  add_file(test_format("%d.json", length), "{}");
}

TEST(extends_goes_16_deep) {
  add_chain(16, "{'extends': @}");
  load("{'extends': '1.json'}");
  add_chain(17, "{'extends': @}");
  expect_refusal("{'extends': '1.json'}", "16 deep");
}

TEST(an_effect_has_4096_emitters) {
  assert_int_equal(load(repeated("{'emitters': {", "'e%d': {},", 4096, "}}"))->emitter_count, 4096);
  expect_refusal(repeated("{'emitters': {", "'e%d': {},", 4097, "}}"), "4,096 emitters");
}

TEST(expansion_that_multiplies_ends_early) {
  add_chain(15, "{'emitters': {'a': {'extends': @}, 'b': {'extends': @}, 'c': {'extends': @},"
                "'d': {'extends': @}, 'e': {'extends': @}}}");
  expect_refusal("{'extends': '1.json'}", "4,096 emitters");
  /* With no emitter at the bottom, only the amount of work is past a limit. */
  add_file("15.json", "{'emitters': {}}");
  expect_refusal("{'extends': '1.json'}", "2 million values");
  add_file("1.json", repeated("{'forces': [", "{'type': 'sway'},", 20000, "]}"));
  expect_refusal(repeated("{'emitters': {", "'e%d': {'extends': '1.json'},", 4000, "}}"),
                 "2 million values");
}

TEST(bindings_that_double_stay_small) {
  add_chain(15, "{'params': {'p': {'default': 1}}, 'emitters': {'a': {'extends': @, 'set': {'p':"
                "'sin(p) * cos(p) + p * p'}}}}");
  add_file("15.json", "{'params': {'p': {'default': 1}}, 'size': 'p'}");
  load("{'extends': '1.json'}");
  assert_true(bytes_in_use < 1 << 20);
}

TEST(a_full_file_of_one_thing_is_refused_under_the_cap) {
  expect_refusal(repeated("{'size': [", "0,", 4000000, "]}"), "2 million values");
  expect_refusal(repeated("{'bursts': [", "{},", 1900000, "]}"), "2 million values");
  expect_refusal(repeated("{'params': {", "'p%d': {'default': 1},", 100000, "}}"), "256 params");
  expect_refusal(repeated("{'vars': {", "'v%d': 1,", 17, "}}"), "16 vars");
  expect_refusal(repeated("{'emitters': {", "'e%d': {'emitters': {}},", 9000, "}}"),
                 "8,192 groups");
  assert_null(load_capped(repeated("{", "'key%d': 1,", 300000, "}"))->effect);
}

TEST(curves_and_expressions_have_their_lengths) {
  load(repeated("{'size_over_life': [", "%d,", 256, "]}"));
  load(repeated("{'color_over_life': [", "'#f00', '#00f0ff00',", 128, "]}"));
  load(repeated("{'size_over_life': [", "[0.5, [0, %d]],", 256, "]}"));
  expect_refusal(repeated("{'size_over_life': [", "1,", 257, "]}"), "256");
  load(repeated("{'size': '", "1+", 2047, "10'}"));
  expect_refusal(repeated("{'size': '", "1+", 2048, "1'}"), "096");
}

TEST(numbers_have_their_limits) {
  load("{'step_rate': 15, 'prewarm': 120, 'max_particles': 32000000}");
  expect_refusal("{'step_rate': 14}", "limit of 15");
  expect_refusal("{'step_rate': 241}", "limit of 240");
  expect_refusal("{'prewarm': 120.5}", "limit of 120 s");
  expect_refusal("{'max_particles': 32000001}", "limit of 32000000");
  expect_refusal("{'release_rate': 1e300}", "limit of 1000000000");
}

static const char RICH[] =
    "{'extends': 'base.json', 'set': {'a': 'b * 2'}, 'params': {'b': {'default': 1}},"
    "'stage': {'background': '#123', 'models': {'m': {'file': 'm.obj'}}, 'keys': {'left': {'param':"
    "'b'}}}, 'emitters': {'x': {'texture': {'files': ['a.png', 'b.png']}, 'flipbook': {'start':"
    "'random'}, 'vars': {'v': [0, 'b']}, 'color': {'pick': ['#f00', ['#000', '#fff']]},"
    "'on_death': [{'emit': 'y'}], 'trail': true, 'follow': 'm', 'velocity': [1, 2]}}}";

static void add_base(void) {
  add_file("base.json",
           repeated("{'params': {'a': {'default': 1, 'max': 3}}, 'emitters': {'x': {'size': 'a'},",
                    "'e%d': {'shape': {'type': 'line', 'points': [[0, 0, 0], [0, 'a', 0]]},"
                    "'color_over_life': ['#f00', '#00f', '#fff'], 'texture': 'c.png'},",
                    12,
                    "'y': {'shape': {'type': 'image', 'file': 'a.png'}, 'bounds': {}, 'forces': "
                    "[{'type': 'custom', 'acceleration': ['-x', 'noise(age)', 0]}]}}}"));
}

/* Arenas hide most allocations, so padding of each size moves the one that fails. */
static void fail_each_allocation(const char *text, bool is_valid) {
  for (int padding = 0; padding < 8192; padding += 400) {
    add_file("main.json", repeated(text, " ", padding, ""));
    for (size_t fail_at = 1;; fail_at++) {
      test_heap heap = {.fail_at = fail_at};
      mote_load_options options = fixture_options();
      options.allocator = test_allocator(&heap);
      mote_report *report = NULL;
      mote_effect *effect = mote_effect_load("main.json", &options, &report);
      bool failed = heap.allocations >= fail_at;
      assert_true(failed ? !effect || is_valid : !effect == !is_valid);
      if (!effect && report && is_valid) {
        assert_string_equal(mote_report_diagnostic(report, mote_report_count(report) - 1)->code,
                            "out-of-memory");
      }
      mote_effect_release(effect);
      mote_report_destroy(report);
      assert_true(heap.live_bytes == 0 && assets_held() == 0);
      if (!failed) {
        break;
      }
    }
  }
}

TEST(each_allocation_may_fail) {
  add_base();
  fail_each_allocation(RICH, true);
  fail_each_allocation(
      "{'extends': 'base.json', 'maxParticles': 1, 'set': {'z': 1}, 'emitters': {'x':"
      "{'size': {'min': 1, 'max': 2}, 'texture': 'a\\\\b', 'blend': 'q', 'on_birth':"
      "[{'emit': 'x'}], 'shape': {'radius': 1}}, 'w': {'extends': 'main.json'}}}",
      false);
}

static void cut_at_every_length(const char *path, const char *text, size_t size) {
  size_t whole = (size_t)(strrchr(text, '}') - text) + 1;
  for (size_t length = 0; length <= size; length++) {
    test_heap heap = {0};
    mote_load_options options = fixture_options();
    options.read_file = NULL;
    options.allocator = test_allocator(&heap);
    char *cut = malloc(length + !length);
    require(cut);
    memcpy(cut, text, length);
    mote_report *report = NULL;
    mote_effect *effect = mote_effect_load_memory(cut, length, path, &options, &report);
    free(cut);
    assert_int_equal(effect != NULL, length >= whole);
    assert_true(effect || mote_report_count(report));
    mote_effect_release(effect);
    mote_report_destroy(report);
    assert_true(heap.live_bytes == 0 && assets_held() == 0);
  }
}

TEST(a_file_cut_at_any_length_is_an_error) {
  static const char *const paths[] = {MOTE_SOURCE_DIR "/tests/fuzz/seeds/loader/emitter.json",
                                      MOTE_SOURCE_DIR "/effects/campfire.json",
                                      MOTE_SOURCE_DIR "/presets/fire.json"};
  for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
    size_t size = 0;
    char *text = test_read(paths[i], &size);
    require(text);
    cut_at_every_length(paths[i], text, size);
    free(text);
  }
}

TEST(a_decimal_comma_locale_changes_nothing) {
  test_run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  setenv("LOCPATH", test_path(""), 1);
  if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
    skip();
  }
  assert_string_equal(localeconv()->decimal_point, ",");
  const mote_emitter *emitter = load_emitter("{'size': 1.5, 'speed': '2.5', 'spin': '0.5 * 0.5'}");
  assert_near(value_of(&emitter->size) + value_of(&emitter->speed) + value_of(&emitter->spin), 4.25,
              0);
  expect("{'size': -0.5}", "out-of-range", "is -0.5");
  setlocale(LC_NUMERIC, "C");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      LOADER_TEST(a_file_has_8_mib_and_64_levels),
      LOADER_TEST(extends_goes_16_deep),
      LOADER_TEST(an_effect_has_4096_emitters),
      LOADER_TEST(expansion_that_multiplies_ends_early),
      LOADER_TEST(bindings_that_double_stay_small),
      LOADER_TEST(a_full_file_of_one_thing_is_refused_under_the_cap),
      LOADER_TEST(curves_and_expressions_have_their_lengths),
      LOADER_TEST(numbers_have_their_limits),
      LOADER_TEST(each_allocation_may_fail),
      LOADER_TEST(a_file_cut_at_any_length_is_an_error),
      LOADER_TEST(a_decimal_comma_locale_changes_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
