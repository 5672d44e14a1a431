#include "support/test.h"

#include <string.h>

static test_result make_gallery(const char *folder) {
  return test_run("mote gallery %s -o out/%s --size 32x24 --duration 0.2", folder, folder);
}

TEST(a_card_has_its_facts_and_users_text_stays_text) {
  test_write("odd/\"><svg onload=x>.json",
             "// </pre><u>\n{\"name\": \"<script>alert(1)</script>\", \"description\": \"<i>&\","
             " \"params\": {\"heat\": {\"default\": 0.5, \"min\": 0, \"max\": 2,"
             " \"description\": \"<em>\"}}, \"size\": \"heat\", \"bursts\": [{\"count\": 7}]}");
  assert_int_equal(make_gallery("odd").status, 0);
  const char *page = test_run("cat out/odd/index.html").out;
  static const char *const markup[] = {"<script>alert", "<svg", "<i>", "<em>", "<u>"};
  for (size_t i = 0; i < sizeof markup / sizeof markup[0]; i++) {
    assert_null(strstr(page, markup[i]));
  }
  assert_contains(page, "&#60;script&#62;alert(1)&#60;/script&#62;</a></h2>");
  assert_contains(page, "<b>heat</b> 0.5 (0 to 2)");
  assert_contains(page, ">7 particles<");
  assert_contains(page, "one-shot, 2.0 s");
  assert_contains(page, "// &#60;/pre&#62;");
}

TEST(equal_names_get_their_own_previews_and_a_broken_file_a_card) {
  test_write("mixed/a/fire.json", "{\"variance\": 1}");
  test_write("mixed/b/Fire.json", "{\"variance\": 2}");
  test_write("mixed/broken.json", "{\"lifetme\": 1}");
  assert_int_equal(make_gallery("mixed").status, 1);
  assert_contains(test_run("cat out/mixed/index.html").out, "unknown key &#34;lifetme&#34;");
  assert_string_equal(test_run("cd out/mixed; for f in $(grep -o 'previews/[^\"]*' index.html);"
                               "do grep -l ANMF $f; done")
                          .out,
                      "previews/fire.webp\npreviews/fire-2.webp\n");
}

TEST(no_effects_is_an_error_that_writes_nothing) {
  test_write("empty/notes.txt", "");
  assert_int_equal(make_gallery("empty").status, 1);
  assert_int_equal(make_gallery("absent").status, 2);
  assert_int_not_equal(test_run("ls -d out/empty || ls -d out/absent").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_card_has_its_facts_and_users_text_stays_text),
      cmocka_unit_test(equal_names_get_their_own_previews_and_a_broken_file_a_card),
      cmocka_unit_test(no_effects_is_an_error_that_writes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
