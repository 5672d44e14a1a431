/* Neither a file's layout nor the program's locale changes the effect. */
#include "document.h"

#include "base/number.h"
#include "json/format.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state_hash(const char *text) {
  mote_effect *effect = mote_effect_load_memory(text, strlen(text), NULL, NULL, NULL);
  if (!effect) {
    fail_msg("cannot load:\n%s", text);
  }
  mote_world *world = mote_world_create(NULL);
  mote_instance instance = mote_instance_create(world, effect, NULL);
  mote_instance_seek(world, instance, 0.5);
  assert_true(mote_instance_stats(world, instance, MOTE_ALL_EMITTERS)->live > 0);
  uint64_t hash = mote_instance_hash(world, instance);
  mote_world_destroy(world);
  mote_effect_release(effect);
  return hash;
}

/* "_" stands for white space or a comment, and "N" for a number. */
static void random_effect(uint32_t *seed, mote_text *out) {
  static const char shape[] =
      "_{_\"emitters\"_:_{\"b\":_{_\"lifetime\":_[_1,_1.5_,_],_\"velocity\":_[N,_[0,_N],_N]_,_"
      "\"size\":_\"N * (1 + rand(0, N))\",_\"drag\":_\"N\"_},_\"a\":{_\"bursts\":_[_{_\"count\":_9}"
      "_],\"speed\"_:_N,_\"size_over_life\":_[[0,_N],_[1,_N]_],_\"forces\":[_{\"type\":_"
      "\"turbulence\",_\"strength\":N_,}_]_}_}_,_}_";
  static const char *const gaps[] = {"", " ", "\n", "\t", "\r\n\r\n", " // a\n", "/* b */", " "};
  for (const char *at = shape; *at; at++) {
    if (*at == '_' && !(at > shape && mote_is_letter(at[-1]) && mote_is_letter(at[1]))) {
      mote_text_add(out, gaps[test_random(seed, MOTE_COUNT_OF(gaps))]);
    } else if (*at == 'N') {
      mote_text_printf(out, "%u.%03u%s", (unsigned)test_random(seed, 3),
                       (unsigned)test_random(seed, 1000), test_random(seed, 4) ? "" : "E-1");
    } else {
      mote_text_add_char(out, *at);
    }
  }
}

TEST(formatting_keeps_the_state_hash) {
  uint64_t previous = 0;
  for (uint32_t seed = 4, round = 0; round < 200; round++) {
    mote_text text = {0}, formatted = {0};
    random_effect(&seed, &text);
    require(mote_json_format_text(text.data, text.length, &formatted));
    uint64_t hash = state_hash(text.data);
    assert_true(hash == state_hash(formatted.data) && hash != previous);
    previous = hash;
    mote_text_destroy(&text);
    mote_text_destroy(&formatted);
  }
}

/* Built from a source of its own, since few systems have such a locale installed. */
static bool use_decimal_point(const char *name, unsigned point) {
  mote_text map = {0};
  mote_text_add(&map,
                "<code_set_name> TEST\n<escape_char> /\n<mb_cur_min> 1\n<mb_cur_max> 2\nCHARMAP\n");
  for (int c = 0; c < 128; c++) {
    mote_text_printf(&map, "<U%04X> /x%02x\n", (unsigned)c, (unsigned)c);
  }
  mote_text_add(&map, "<U066B> /xd9/xab\nEND CHARMAP\n");
  test_write("map", map.data);
  mote_text_destroy(&map);
  test_write("source",
             test_format("LC_NUMERIC\ndecimal_point \"<U%04X>\"\nthousands_sep \"<U002E>\"\n"
                         "grouping 3\nEND LC_NUMERIC\n",
                         point));
  test_run("localedef -c -f ./map -i ./source ./%s", name);
  setenv("LOCPATH", test_path("."), 1);
  return setlocale(LC_NUMERIC, name) != NULL;
}

static void assert_locale_changes_nothing(const char *name, unsigned point, const char *half) {
  uint32_t seed = 5;
  mote_text text = {0};
  random_effect(&seed, &text);
  const char *effect = test_format("%s", text.data);
  mote_text_destroy(&text);
  uint64_t hash = state_hash(effect);
  if (!use_decimal_point(name, point)) {
    skip();
  }
  assert_string_equal(test_format("%.1f", 0.5), half);
  assert_true(state_hash(effect) == hash);
  assert_true(parse("1.2345678901234567e-20")->json.root->valuedouble == 1.2345678901234567e-20);
  assert_string_equal(mote_number_double(1234.5).text, "1234.5");
  const char *wrong = "{\"lit\": 1.5}";
  mote_report *report = NULL;
  assert_null(mote_effect_load_memory(wrong, strlen(wrong), NULL, NULL, &report));
  assert_contains(mote_report_diagnostic(report, 0)->message, "1.5");
  mote_report_destroy(report);
  setlocale(LC_NUMERIC, "C");
}

TEST(a_decimal_comma_locale_changes_nothing) { assert_locale_changes_nothing("comma", ',', "0,5"); }

/* As in Pashto. cJSON by itself reads no fraction under it. */
TEST(a_decimal_point_of_two_bytes_changes_nothing) {
  assert_locale_changes_nothing("wide", 0x66b,
                                "0\xd9\xab"
                                "5");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(formatting_keeps_the_state_hash),
      cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
      cmocka_unit_test(a_decimal_point_of_two_bytes_changes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
