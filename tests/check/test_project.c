/* The project file and the report, through the commands. */
#include "support/files.h"
#include "support/test.h"

#include <string.h>

#define UNTIDY "{\"release_rate\":100,\"lifetime\":2}" /* 200 particles */

static void write_project(void) {
  test_write(
      "game/.mote.json",
      "// Ours.\n{\"include\": [\"fx\"], \"exclude\": [\"old\"], \"ignore\": [\"unused-param\"],"
      " \"budget\": {\"particles\": 150}, \"profiles\": {\"pc\": {\"budget\": {\"particles\": "
      "300}}, \"mobile\": {\"quality\": 0.5}}}");
  test_write("game/fx/fire/a.json", UNTIDY);
  test_write("game/fx/b.json", "{\"release_rate\": 1, \"params\": {\"p\": {\"default\": 1}}}");
  test_write("game/fx/old/c.json", "{\"release_rate\":\"oops\"}");
  test_write("game/data/d.json", "{\"release_rate\":\"oops\"}");
}

TEST(rules_come_from_the_project_then_a_profile_then_the_flags) {
  write_project();
  static const struct {
    const char *command, *says;
    int status;
  } runs[] = {
      {"mote check game", "reaches 200 particles, but the project allows 150", 1},
      {"mote check game", "2 files checked: 1 error, 0 warnings", 1},
      {"cd game/fx/fire && mote check a.json", "the project allows 150", 1},
      {"cd game/fx && mote check --strict --profile pc .", "leaves out 1 path", 0},
      {"mote check --strict --profile mobile game", "0 errors", 0},
      {"mote check --profile mobile --quality 1 game", "the project allows 150", 1},
      {"mote check --max-particles 200 game", "0 errors", 0},
      {"mote check --profile pc --max-particles 199 game", "--max-particles is 199", 1},
      {"mote check game/fx/old/c.json", "oops", 1},
      {"mote check --profile phone game 2>&1", "has no profile \"phone\"; it has pc, mobile", 2},
      {"echo {} >lone.json; mote check --profile pc lone.json 2>&1", "there is no .mote.json", 2}};
  for (size_t i = 0; i < sizeof runs / sizeof runs[0]; i++) {
    test_result result = test_run("%s", runs[i].command);
    assert_contains(result.out, runs[i].says);
    assert_int_equal(result.status, runs[i].status);
  }
  test_write("game/fx/fire/.mote.json", "{}");
  assert_int_equal(test_run("mote check game && rm game/fx/fire/.mote.json").status, 0);
}

TEST(fmt_follows_it_and_writes_nothing_while_it_is_broken) {
  write_project();
  assert_string_equal(test_run("mote fmt --check game").out,
                      "game/fx/b.json\ngame/fx/fire/a.json\n");
  test_write("game/.mote.json", "{\n  \"exlude\": [\"old\"],\n  \"ignore\": [\"unknown-key\", 3],\n"
                                "  \"profiles\": {\"m\": {\"quality\": 2}}}");
  test_result result = test_run("mote fmt game");
  assert_int_equal(result.status, 1);
  assert_true(file_is("game/fx/fire/a.json", UNTIDY));
  result = test_run("mote check game/.mote.json");
  assert_int_equal(result.status, 1);
  assert_contains(result.out, "game/.mote.json:2:3: error: unknown key \"exlude\"");
  assert_contains(result.out, "the closest key is \"exclude\"");
  assert_contains(result.out, "3:14: error: \"unknown-key\" stops a file from loading");
  assert_contains(result.out, "each item of \"ignore\" must be text, not a number");
  assert_contains(result.out, "\"quality\" is 2, but must be from 0 to 1");
}

TEST(the_report_has_the_worst_first_and_the_images_that_nothing_uses) {
  test_run("mkdir -p r/fx/more r/ui && cp \"$(ls " MOTE_SOURCE_DIR
           "/presets/textures/*.png | head -1)\""
           " r/fx/used.png && for f in fx/spare fx/more/spare ui/logo; do cp r/fx/used.png "
           "r/$f.png; done");
  test_write("r/fx/light.json",
             "{\"bursts\": [{\"count\": 3}], \"variance\": 9, \"texture\": \"used.png\"}");
  test_write("r/fx/many.json",
             "{\"bursts\": [{\"count\": 9000}], \"size\": 0.001, \"variance\": 9}");
  assert_string_equal(
      test_run("mote check --report --format json r | jq -c '[.costs[] | [.file, .particles, "
               ".triangles, .draw_calls]], .costs[0].worst, .unused_textures'")
          .out,
      "[[\"r/fx/many.json\",9000,18000,1],[\"r/fx/light.json\",3,6,1]]\n\"particles\"\n"
      "[\"r/fx/more/spare.png\",\"r/fx/spare.png\"]\n");
  assert_contains(test_run("mote check --report --max-triangles 10 r").out, "18000! ");
}

TEST(a_command_that_plays_a_ruinous_effect_says_so_first) {
  test_write("wide.json", "{\"bursts\": [{\"time\": 1, \"count\": 200000}], \"size\": 50}");
  assert_string_equal(test_run("mote simulate wide.json --time 0").err, "");
  test_write("late.json", "{\"bursts\": [{\"time\": 1, \"count\": 3000000}]}");
  assert_contains(test_run("mote simulate late.json --time 0").err, "3 million particles");
  assert_string_equal(test_run("mote simulate late.json --time 0 --quality 0.1").err, "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rules_come_from_the_project_then_a_profile_then_the_flags),
      cmocka_unit_test(fmt_follows_it_and_writes_nothing_while_it_is_broken),
      cmocka_unit_test(the_report_has_the_worst_first_and_the_images_that_nothing_uses),
      cmocka_unit_test(a_command_that_plays_a_ruinous_effect_says_so_first)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
