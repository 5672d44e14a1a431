/* Files saved with release 1.0 look the same in `mote render`. A stage is slow to draw without a
 * GPU, so these are a few that between them use its parts. */
#include "release/pictures.h"
#include "release/shots.h"

#include <stb/stb_image.h>

static bool renders_alike(const char *name, double time) {
  test_result result = test_run("mote render '" RELEASE_FILES "/%s.json' -o still.png --time %g"
                                " --size 64x48 --supersample 4",
                                name, time);
  assert_string_equal(result.status ? result.err : "", "");
  picture still = {0};
  uint8_t *pixels = stbi_load(test_path("still.png"), &still.width, &still.height, NULL, 4);
  require(pixels);
  still.pixels = pixels;
  bool same = picture_has_same_look(test_format("stages/%s", name), still);
  stbi_image_free(pixels);
  return same;
}

TEST(ground_models_and_lights) { assert_true(renders_alike("effects/campfire", 2)); }
TEST(sky_fog_billboards_and_hdr) { assert_true(renders_alike("effects/death_hill", 2)); }
TEST(bloom_and_haze) { assert_true(renders_alike("presets/shockwave", 0.2)); }
TEST(automatic_framing) { assert_true(renders_alike("presets/fire", 2)); }
TEST(an_orthographic_view) { assert_true(renders_alike("presets/pixel_fire", 2)); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ground_models_and_lights), cmocka_unit_test(sky_fog_billboards_and_hdr),
      cmocka_unit_test(bloom_and_haze),           cmocka_unit_test(automatic_framing),
      cmocka_unit_test(an_orthographic_view),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
