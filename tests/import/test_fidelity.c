/* Imported effects against players of their own formats. With MOTE_FIDELITY_SAMPLES=N it takes
 * about N particles a moment, and prints every measure. */
#include "census.h"

#include <stdlib.h>
#include <string.h>

static void compare_all(const char *folder, const char *tests, int expected,
                        void (*play)(const subject *s, census *c)) {
  static char paths[16384];
  strncpy(paths, test_run("find '%s' -type f \\( %s \\) | sort", folder, tests).out,
          sizeof paths - 1);
  int files = 0, disagreements = 0;
  char *rest = NULL;
  for (char *path = strtok_r(paths, "\n", &rest); path; path = strtok_r(NULL, "\n", &rest)) {
    disagreements += count_disagreements(path, play);
    files++;
  }
  assert_true(files >= expected);
  assert_int_equal(disagreements, 0);
}

TEST(designer_sources) {
  compare_all(SOURCES, "-name '*.plist' -o -name '*.pex' -o -name 'designer*'", 4, play_designer);
}

TEST(gdx_sources) { compare_all(SOURCES, "-name '*.p'", 3, play_gdx); }

TEST(pixi_sources) { compare_all(SOURCES, "-name 'pixi*'", 4, play_pixi); }

TEST(designer_corpus) {
  compare_all(test_corpus(""), "-name '*.plist' -o -name '*.pex' -o -path '*/pd-json/*.json'", 27,
              play_designer);
}

TEST(gdx_corpus) { compare_all(test_corpus("libgdx"), "-name '*.p'", 17, play_gdx); }

TEST(pixi_corpus) {
  compare_all(test_corpus("pixi"), "-name '*.json' ! -name config.json ! -path '*/images/*'", 32,
              play_pixi);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(designer_sources), cmocka_unit_test(gdx_sources),
      cmocka_unit_test(pixi_sources),     cmocka_unit_test(designer_corpus),
      cmocka_unit_test(gdx_corpus),       cmocka_unit_test(pixi_corpus)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
