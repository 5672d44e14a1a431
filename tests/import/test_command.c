/* `mote import` as a user runs it. */
#include "imported.h"

#include <string.h>

TEST(a_damaged_file_does_not_stop_the_batch) {
  test_write("cut.plist", "<plist><dict><key>speed");
  test_result run = test_run("mote import cut.plist '" SOURCES "arc.p' -o batch/new");
  assert_int_equal(run.status, 1);
  assert_contains(run.err, "cut.plist:1:");
  assert_contains(run.out, "-> batch/new/arc.json");
  assert_string_equal(test_run("ls batch/new").out, "arc.json\n");
}

TEST(an_editors_own_keys_and_a_full_pool_draw_no_warning) {
  write_png("dot.png", 2, 2, 0xffffffff);
  test_write(
      "full.json",
      "{\"maxParticles\": 40, \"particleLifespan\": 0.5, \"particleLifespanVariance\": 4, "
      "\"duration\": -1, \"startParticleSize\": 9, \"startColorAlpha\": 1, \"startColorRed\": 1, "
      "\"textureFileName\": \"dot.png\", \"sourcePositionx\": 160, \"yCoordFlipped\": 1, "
      "\"metaData\": {\"version\": 2}}");
  test_result run = test_run("mote import full.json -o quiet && mote check --strict quiet");
  assert_string_equal(run.err, "");
  assert_int_equal(run.status, 0);
  assert_contains(test_run("cat quiet/full.json").out, "\"when_full\": \"skip\"");
}

TEST(misuse_is_exit_2) {
  assert_int_equal(test_run("mote import . -o misuse").status, 2);
  assert_int_equal(test_run("mote import absent.p -o misuse").status, 2);
  assert_int_equal(test_run("mote import '" SOURCES "arc.p'").status, 2);
  assert_int_equal(test_run("mote import '" SOURCES "arc.p' -o misuse --texture no.png").status, 2);
  assert_int_equal(test_run("mote import '" SOURCES "arc.p' -o misuse --pixels-per-meter 0").status,
                   2);
  assert_int_not_equal(test_run("ls misuse").status, 0);
}

TEST(only_force_replaces_an_effect) {
  test_write("force/arc.json", "{}");
  write_png("given.png", 2, 2, 0xff0000ff);
  test_result run = test_run("mote import '" SOURCES "arc.p' --texture given.png -o force");
  assert_int_equal(run.status, 1);
  assert_contains(run.err, "--force");
  assert_string_equal(test_run("ls force; cat force/arc.json").out, "arc.json\n{}");
  run = test_run("mote import '" SOURCES "arc.p' --texture given.png -o force --force");
  assert_int_equal(run.status, 0);
  assert_contains(test_run("cat force/arc.json").out, "\"given.png\"");
}

TEST(force_spares_what_is_not_an_effect) {
  test_write("data/arc.json", "{\"chapters\": []}");
  test_result run = test_run("mote import '" SOURCES "arc.p' -o data --force");
  assert_int_equal(run.status, 1);
  assert_contains(run.err, "it is not an effect");
  assert_string_equal(test_run("cat data/*").out, "{\"chapters\": []}");
}

TEST(a_source_or_a_link_is_never_replaced) {
  test_run("mkdir own && cp '" SOURCES "pixi_old.json' own && ln -s ../outside own/arc.json");
  test_result run = test_run("mote import own/pixi_old.json '" SOURCES "arc.p' -o own --force");
  assert_int_equal(run.status, 1);
  assert_contains(run.err, "another tool's effect");
  assert_contains(run.err, "it is a link");
  assert_int_equal(
      test_run("cmp own/pixi_old.json '" SOURCES "pixi_old.json' && test ! -e outside").status, 0);
}

TEST(namesakes_are_all_kept_and_equal_textures_shared) {
  static const uint32_t colors[] = {0xff0000ff, 0x00ff00ff, 0xff0000ff};
  for (int i = 0; i < 3; i++) {
    write_png(test_format("set%d/spark.png", i), 2, 2, colors[i]);
    test_write(test_format("set%d/fire.pex", i), edited_source("plume.pex", "", ""));
  }
  assert_int_equal(test_run("mote import set?/fire.pex -o sets").status, 0);
  assert_string_equal(test_run("cd sets; LC_ALL=C ls; grep -l spark-2 *").out,
                      "fire-2.json\nfire-3.json\nfire.json\nspark-2.png\nspark.png\nfire-2.json\n");
}

TEST(options_set_the_scale_and_the_search) {
  write_png("art/deep/spark.png", 2, 2, 0xff0000ff);
  test_result run = test_run("mote import '" SOURCES "swirl.plist' --texture-dir art/deep "
                             "--pixels-per-meter 10 -o scaled && cat scaled/swirl.json");
  assert_string_equal(run.err, "");
  assert_contains(run.out, "\"gravity\": [1, -6]");
  assert_contains(run.out, "\"texture\": \"spark.png\"");
}

TEST(the_corpus_imports_and_passes_check) {
  test_result run = test_run("find '%s' \\( -name '*.p' -o -name '*.pex' -o -name '*.plist' -o "
                             "-path '*/pd-json/*.json' -o "
                             "-path '*/pixi/*.json' ! -name config.json ! -path '*/images/*' \\) "
                             "-exec mote import -o corpus {} +",
                             test_corpus(""));
  assert_int_equal(run.status, 0);
  assert_contains(run.err, "imported 76 of 76 files");
  assert_null(strstr(run.err, "builtin:soft"));
  assert_null(strstr(run.err, "not a known setting"));
  assert_int_equal(test_run("mote fmt --check corpus").status, 0);
  /* That one releases nothing in its editor either. */
  assert_int_equal(test_run("rm corpus/blank.json && mote check --strict corpus").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_damaged_file_does_not_stop_the_batch),
      cmocka_unit_test(an_editors_own_keys_and_a_full_pool_draw_no_warning),
      cmocka_unit_test(misuse_is_exit_2),
      cmocka_unit_test(only_force_replaces_an_effect),
      cmocka_unit_test(force_spares_what_is_not_an_effect),
      cmocka_unit_test(a_source_or_a_link_is_never_replaced),
      cmocka_unit_test(namesakes_are_all_kept_and_equal_textures_shared),
      cmocka_unit_test(options_set_the_scale_and_the_search),
      cmocka_unit_test(the_corpus_imports_and_passes_check),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
