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

/* Sparse, brief and falling effects, in which Cocos2d's whole frames show. */
TEST(designer_frames) {
  static const struct {
    double cap, duration, life, variance, speed, gravity;
  } cases[] = {{4, -1, 2, 0, 100, 0},
               {90, 0.08, 0.12, 0.1, 500, 0},
               {12, 0.3, 0.2, 0.4, 0, 0},
               {15, -1, 1, 6, 50, -200},
               {1500, -1, 0.25, 0.05, 0, 900}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    const char *text =
        test_format("{\"maxParticles\": %g, \"duration\": %g, \"particleLifespan\": %g,\n"
                    "\"particleLifespanVariance\": %g, \"speed\": %g, \"gravityy\": %g,\n"
                    "\"startParticleSize\": 20, \"finishParticleSize\": 5, \"startColorAlpha\": 1}",
                    cases[i].cap, cases[i].duration, cases[i].life, cases[i].variance,
                    cases[i].speed, cases[i].gravity);
    char path[1024] = {0};
    strncpy(path, test_write(test_format("frames%zu.json", i), text), sizeof path - 1);
    assert_int_equal(count_disagreements(path, play_designer), 0);
  }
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
      cmocka_unit_test(designer_sources), cmocka_unit_test(designer_frames),
      cmocka_unit_test(gdx_sources),      cmocka_unit_test(pixi_sources),
      cmocka_unit_test(designer_corpus),  cmocka_unit_test(gdx_corpus),
      cmocka_unit_test(pixi_corpus)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
