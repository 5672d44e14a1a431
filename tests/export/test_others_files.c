/* Only the file that -o names is replaced unasked, and not even that if the effect needs it. */
#include "support/test.h"

#define SMALL " --size 8x8 --duration 0.1"

TEST(an_atlas_replaces_only_an_atlas_of_ours) {
  test_write("a/fire.json", "{}");
  assert_int_equal(
      test_run("cd a && for n in 1 2; do mote render fire.json -o s.png --sheet ${n}x1" SMALL
               "; done; grep -q s_0001 s.json && test ! -e s.sheet.json")
          .status,
      0);
  assert_string_equal(test_run("mote check a").out,
                      "1 file checked: 0 errors, 0 warnings; skipped 1 other JSON file\n");
  test_write("a/fire.sheet.json", "{\"frames\": {}, \"meta\": {\"app\": \"aseprite\"}}");
  test_result result = test_run("cd a && mote render fire.json -o fire.png --sheet 2x1" SMALL);
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "neither is one of mote's");
  assert_int_equal(test_run("grep -q aseprite a/fire.sheet.json && test ! -e a/fire.png").status,
                   0);
  assert_int_equal(
      test_run("cd a && ln -s ../outside.json l.json && mote render fire.json -o l.png "
               "--sheet 2x1" SMALL " && test ! -e ../outside.json")
          .status,
      0);
}

TEST(a_sequence_spares_the_frames_of_a_flipbook_and_a_still_the_stage) {
  test_write("b/plain.json", "{}");
  test_write("b/smoke.json", "{\"texture\": {\"files\": [\"f_1.png\"]}, "
                             "\"stage\": {\"background\": \"sky.png\"}}");
  test_run(
      "cd b && mote render plain.json -o sky.png --size 4x4; cp sky.png f_1.png; cp sky.png kept");
  assert_int_equal(test_run("cd b && mote render smoke.json -o f_%%d.png" SMALL).status, 2);
  assert_int_equal(test_run("cd b && mote render smoke.json -o sky.png --size 8x8").status, 2);
  assert_int_equal(
      test_run("cd b && cmp kept f_1.png && cmp kept sky.png && test ! -e f_0.png").status, 0);
}

TEST(a_gallery_replaces_only_a_gallery) {
  test_write("c/fx/fire.json", "{}");
  test_write("c/fx/package.json", "{\"name\": \"game\"}");
  test_write("c/site/index.html", "mine");
  test_result result = test_run("cd c && mote gallery fx -o site" SMALL);
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "--force");
  assert_string_equal(test_run("cat c/site/index.html").out, "mine");
  result = test_run("cd c && mote gallery fx -o site --force" SMALL);
  assert_int_equal(result.status, 0);
  assert_contains(result.err, "skipped 1 other JSON file");

  test_write("c/shop/previews/fire.webp", "mine");
  result = test_run(
      "cd c && for n in 1 2; do mote gallery fx -o shop" SMALL " >&2 || exit; done; "
      "ls shop/previews; grep -o 'previews/[^\"]*' shop/index.html; cat shop/previews/fire.webp");
  assert_string_equal(result.out, "fire-2.webp\nfire.webp\npreviews/fire-2.webp\nmine");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_atlas_replaces_only_an_atlas_of_ours),
      cmocka_unit_test(a_sequence_spares_the_frames_of_a_flipbook_and_a_still_the_stage),
      cmocka_unit_test(a_gallery_replaces_only_a_gallery)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
