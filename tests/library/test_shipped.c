/* The shipped presets and effects, through the command as a user would meet them. */
#include "asset/assets.h"
#include "support/test.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define PRESETS MOTE_SOURCE_DIR "/presets"
#define EFFECTS MOTE_SOURCE_DIR "/effects"

static glob_t shipped;

static int list_shipped(void **state) {
  (void)state;
  return glob(PRESETS "/*.json", 0, NULL, &shipped) ||
         glob(EFFECTS "/*.json", GLOB_APPEND, NULL, &shipped);
}

static int forget_shipped(void **state) {
  (void)state;
  globfree(&shipped);
  return 0;
}

typedef struct player {
  mote_world *world;
  mote_effect *effect;
  mote_instance instance;
} player;

static player start(const char *path, mote_simd simd) {
  mote_world_def def = mote_default_world_def();
  def.simd = simd;
  mote_load_options options = mote_default_load_options();
  options.load_mesh = mote_asset_load_mesh; /* colliders need their triangles */
  player p = {mote_world_create(&def), mote_effect_load(path, &options, NULL), {0}};
  require(p.world && p.effect);
  p.instance = mote_instance_create(p.world, p.effect, NULL);
  return p;
}

static void advance(const player *p, int frames, double fps) {
  for (int frame = 0; frame < frames; frame++) {
    mote_world_update(p->world, 1 / fps);
  }
}

static mote_stats stats_of(const player *p, const char *emitter) {
  int index = mote_effect_find_emitter(p->effect, emitter);
  require(index >= 0);
  return *mote_instance_stats(p->world, p->instance, index);
}

static void finish(const player *p) {
  mote_world_destroy(p->world);
  mote_effect_release(p->effect);
}

TEST(all_pass_a_strict_check_and_are_formatted) {
  test_result result = test_run("mote check --strict '%s' '%s' && mote fmt --check '%s' '%s'",
                                PRESETS, EFFECTS, PRESETS, EFFECTS);
  if (result.status != 0) {
    fail_msg("%s%s", result.out, result.err);
  }
}

TEST(each_is_described_and_in_the_gallery) {
  char *gallery = test_read(MOTE_SOURCE_DIR "/docs/gallery.md", NULL);
  for (size_t i = 0; i < shipped.gl_pathc; i++) {
    player p = start(shipped.gl_pathv[i], MOTE_SIMD_BEST);
    assert_true(strlen(mote_effect_description(p.effect)) > 10);
    assert_contains(gallery, shipped.gl_pathv[i] + strlen(MOTE_SOURCE_DIR));
    finish(&p);
  }
  free(gallery);
}

/* One hash for the state a sixth of a second in, while one-shots are alive, and after 1.5 s. */
static uint64_t hash_of(const char *path, mote_simd simd, int fps) {
  player p = start(path, simd);
  advance(&p, fps / 6, fps);
  uint64_t early = mote_instance_hash(p.world, p.instance);
  advance(&p, fps * 4 / 3, fps);
  uint64_t late = mote_instance_hash(p.world, p.instance);
  assert_true(mote_instance_stats(p.world, p.instance, MOTE_ALL_EMITTERS)->born > 0);
  finish(&p);
  return early * 31 + late;
}

TEST(each_gives_one_hash_on_every_width_and_frame_rate) {
  for (size_t i = 0; i < shipped.gl_pathc; i++) {
    const char *path = shipped.gl_pathv[i];
    uint64_t expected = hash_of(path, MOTE_SIMD_BEST, 60);
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
      if (mote_simd_available(simd) && hash_of(path, simd, simd % 2 ? 24 : 144) != expected) {
        fail_msg("%s differs on width %d", path, (int)simd);
      }
    }
  }
}

/* tests/package/packed.sh compares the pictures too. */
TEST(a_packed_copy_of_each_gives_the_same_hash) {
  assert_int_equal(
      test_run("mote pack '%s'/*.json '%s'/*.json -o packed && mv packed moved", PRESETS, EFFECTS)
          .status,
      0);
  for (size_t i = 0; i < shipped.gl_pathc; i++) {
    const char *path = shipped.gl_pathv[i];
    player both[] = {start(path, MOTE_SIMD_BEST),
                     start(test_path(test_format("moved%s", strrchr(path, '/'))), MOTE_SIMD_BEST)};
    advance(&both[0], 12, 60);
    advance(&both[1], 12, 60);
    assert_true(mote_instance_hash(both[0].world, both[0].instance) ==
                mote_instance_hash(both[1].world, both[1].instance));
    finish(&both[0]);
    finish(&both[1]);
  }
}

TEST(the_classic_system_holds_500_and_200) {
  player p = start(EFFECTS "/classic_smoke_and_fire.json", MOTE_SIMD_BEST);
  advance(&p, 300, 60);
  for (int frame = 0; frame < 300; frame++) {
    advance(&p, 1, 60);
    assert_int_equal(stats_of(&p, "smoke").live, 500);
    assert_int_equal(stats_of(&p, "fire").live, 200);
  }
  finish(&p);
}

TEST(the_wind_leaves_the_campfires_glow_over_the_fire) {
  assert_string_equal(
      test_run("mote simulate '%s' --time 10 --format csv | grep ^glow | cut -d, -f5",
               EFFECTS "/campfire.json")
          .out,
      "0\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_pass_a_strict_check_and_are_formatted),
      cmocka_unit_test(each_is_described_and_in_the_gallery),
      cmocka_unit_test(each_gives_one_hash_on_every_width_and_frame_rate),
      cmocka_unit_test(a_packed_copy_of_each_gives_the_same_hash),
      cmocka_unit_test(the_classic_system_holds_500_and_200),
      cmocka_unit_test(the_wind_leaves_the_campfires_glow_over_the_fire),
  };
  return cmocka_run_group_tests(tests, list_shipped, forget_shipped);
}
