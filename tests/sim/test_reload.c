/* mote_world_reload, and assets that come through the host's `read_file`. */
#include "asset/assets.h"
#include "sim/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A pack whose "pack/NAME" is the scratch file NAME. */
static struct {
  size_t reads, bytes, lent;
  uint64_t stamp;
} pack;

static void give_back(void *data) {
  pack.lent--;
  free(data);
}

static bool read_pack(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  assert_ptr_equal(user, &pack);
  char *data = strncmp(path, "pack/", 5) == 0 ? test_read(test_path(path + 5), &file->size) : NULL;
  file->data = data;
  file->owner = (mote_asset_owner){data ? give_back : NULL, data};
  error->missing = !data;
  pack.reads++;
  pack.bytes += data ? file->size : 0;
  pack.lent += data != NULL;
  return data != NULL;
}

static uint64_t stamp_pack(void *user, const char *path) {
  (void)user, (void)path;
  return pack.stamp;
}

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  (void)user;
  return mote_asset_host_image(path, image, error);
}

typedef enum source { DISK, PACK, STAMPED_PACK, SOURCES } source;

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  (void)user;
  return mote_asset_host_mesh(path, mesh, error);
}

static bool load_sound(void *user, const char *path, mote_sound *sound, mote_asset_error *error) {
  (void)user;
  return mote_asset_host_sound(path, sound, error);
}

static test_heap heap;

static mote_load_options options_for(source from) {
  mote_load_options options = mote_default_load_options();
  options.allocator = test_allocator(&heap);
  options.user = &pack;
  options.load_image = load_image;
  options.load_mesh = load_mesh;
  options.load_sound = load_sound;
  options.read_file = from == DISK ? NULL : read_pack;
  options.file_stamp = from == STAMPED_PACK ? stamp_pack : NULL;
  return options;
}

static mote_effect *load(source from, const char *name) {
  mote_load_options options = options_for(from);
  mote_effect *effect = mote_effect_load(
      from == DISK ? test_path(name) : test_format("pack/%s", name), &options, NULL);
  require(effect);
  return effect;
}

static void play(source from, const char *name) {
  rig_end(NULL);
  rig.effect = load(from, name);
  rig.world = mote_world_create(NULL);
  rig.instance = mote_instance_create(rig.world, rig.effect, NULL);
}

static void save(const char *name, const char *text) {
  test_write(name, text);
  pack.stamp++;
}

/* There is exactly one load, and it is not made again. */
static void assert_reload(const char *error) {
  assert_int_equal(mote_world_reload(rig.world), 1);
  const mote_reload *result = mote_world_reloaded(rig.world, 0);
  assert_null(mote_world_reloaded(rig.world, 1));
  assert_contains(result->path, "main.json");
  assert_ptr_equal(mote_instance_effect(rig.world, rig.instance),
                   error ? result->old_effect : result->new_effect);
  if (error) {
    assert_null(result->new_effect);
    assert_contains(mote_report_diagnostic(result->report, 0)->text, error);
  }
  assert_int_equal(mote_world_reload(rig.world), 0);
}

TEST(a_save_is_played_at_the_same_instant_and_a_bad_one_is_told_once) {
  for (source from = DISK; from < SOURCES; from++) {
    remove(test_path("other.json"));
    save("base.json", "{\"release_rate\": 10, \"lifetime\": 9}");
    save("main.json", "{\"extends\": \"base.json\"}");
    play(from, "main.json");
    assert_int_equal(rig_run(2), 21);
    save("base.json", "{\"release_rate\": 20, \"lifetime\": 9}"); /* before the first look */
    assert_reload(NULL);
    assert_int_equal(rig_read(NULL), 41);
    static const char *const bad[] = {"", "{\"exten", "{\"sise\": 1}",
                                      "{\"extends\": \"other.json\"}"};
    static const char *const errors[] = {"main.json:1", "main.json:1", "sise", "other.json"};
    for (int i = 0; i < 4; i++) {
      save("main.json", bad[i]);
      assert_reload(errors[i]);
      assert_int_equal(rig_read(NULL), 41);
    }
    save("other.json", "{\"release_rate\": 30, \"lifetime\": 9}");
    assert_reload(NULL);
    assert_int_equal(rig_read(NULL), 61);
    assert_near(mote_instance_time(rig.world, rig.instance), 2, 0);
    remove(test_path("main.json"));
    pack.stamp++;
    assert_reload("cannot read");

    /* The game still has its first pointer, and nothing is playing when the next save comes. */
    mote_instance_destroy(rig.world, rig.instance);
    rig_run(30);
    save("main.json", "{\"release_rate\": 40, \"lifetime\": 9}");
    assert_int_equal(mote_world_reload(rig.world), 1);
    rig.instance = mote_world_play(rig.world, rig.effect, mote_v3(0, 0, 0));
    assert_int_equal(rig_run(1), 41);
    assert_int_equal(pack.lent, 0);
  }
}

/* An uncompressed grey TGA, of which the first `share` is written. */
static void save_image(const char *name, int side, uint8_t grey, double share) {
  size_t size = 18 + (size_t)(side * side);
  uint8_t *data = memset(malloc(size), grey, size);
  const uint8_t low = (uint8_t)side, high = (uint8_t)(side >> 8);
  memcpy(data, (uint8_t[18]){[2] = 3, [12] = low, high, low, high, 8}, 18);
  test_write_bytes(name, data, (size_t)((double)size * share));
  free(data);
  pack.stamp++;
}

static int grey_in_use(void) {
  return mote_effect_texture(mote_instance_effect(rig.world, rig.instance), 0)
      ->images[0]
      ->pixels[0];
}

TEST(a_texture_is_reloaded_once_it_is_whole) {
  for (source from = DISK; from < SOURCES; from++) {
    save_image("a.tga", 300, 10, 1);
    save("main.json", "{\"texture\": \"a.tga\"}");
    play(from, "main.json");
    save_image("a.tga", 300, 20, 0.5);
    assert_reload("cut short");
    assert_int_equal(grey_in_use(), 10);
    save_image("a.tga", 300, 20, 1);
    assert_reload(NULL);
    assert_int_equal(grey_in_use(), 20);
  }
}

TEST(looking_reads_nothing_with_stamps_and_a_bounded_share_without) {
  enum { EFFECTS = 12, SIDE = 600 };
  save_image("big.tga", SIDE, 1, 1);
  for (source from = PACK; from < SOURCES; from++) {
    save("main.json", "{}");
    play(from, "main.json");
    for (int i = 0; i < EFFECTS; i++) {
      save(test_format("%d.json", i), "{\"texture\": \"big.tga\"}");
    }
    mote_world_reload(rig.world);
    for (int i = 0; i < EFFECTS; i++) {
      mote_effect *effect = load(from, test_format("%d.json", i));
      mote_world_play(rig.world, effect, mote_v3(0, 0, 0));
      mote_effect_release(effect);
    }
    pack.bytes = 0;
    assert_int_equal(mote_world_reload(rig.world), 0);
    assert_true(from == PACK ? pack.bytes < (1 << 20) + SIDE * SIDE + 999 : pack.bytes == 0);
    for (int i = 0; from == PACK && i < EFFECTS; i++) {
      save(test_format("%d.json", i), "{}");
    }
    size_t loads = 0;
    for (int call = 0; call < EFFECTS; call++) {
      loads += mote_world_reload(rig.world);
    }
    assert_int_equal(loads, from == PACK ? EFFECTS : 0);
  }
}

TEST(a_reload_that_runs_out_of_memory_is_made_later) {
  for (size_t fail_at = 1;; fail_at++) {
    save("main.json", "{\"release_rate\": 10}");
    play(PACK, "main.json");
    save("main.json", "{\"name\": \"new\"}");
    heap.allocations = 0;
    heap.fail_at = fail_at;
    mote_world_reload(rig.world);
    bool failed = heap.allocations >= fail_at;
    heap.fail_at = 0;
    mote_world_reload(rig.world);
    assert_string_equal(mote_effect_name(mote_instance_effect(rig.world, rig.instance)), "new");
    rig_end(NULL);
    assert_int_equal(heap.live_bytes, 0);
    if (!failed) {
      break;
    }
  }
}

static void copy_in(const char *name, const char *shipped) {
  size_t size;
  char *data = test_read(test_format(MOTE_SOURCE_DIR "/%s", shipped), &size);
  require(data);
  test_write_bytes(name, data, size);
  free(data);
}

TEST(every_kind_of_asset_comes_through_read_file) {
  static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  test_write_bytes("m/a.bin", corners, sizeof corners);
  save(
      "m/a.gltf",
      "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 36}],"
      "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"accessors\": [{\"bufferView\": 0,"
      "\"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}], \"meshes\": [{\"primitives\":"
      "[{\"attributes\": {\"POSITION\": 0}}]}], \"nodes\": [{\"mesh\": 0}],"
      "\"scenes\": [{\"nodes\": [0]}], \"scene\": 0}");
  save_image("a.tga", 4, 1, 1);
  copy_in("a.ogg", "effects/sounds/coin.ogg");
  copy_in("a.fga", "effects/fields/whirlwind.fga");
  save("main.json", "{}");
  play(PACK, "main.json");
  save("main.json",
       "{\"texture\": \"a.tga\", \"mesh\": \"m/a.gltf\", \"cues\": [{\"sound\": \"a.ogg\"}],"
       "\"forces\": [{\"type\": \"field\", \"file\": \"a.fga\"}]}");
  assert_reload(NULL);
  remove(test_path("m/a.bin"));
  assert_reload("a.bin");
  assert_int_equal(pack.lent, 0);
}

/* As a game might have it that keeps one effect in its code, and the textures on disk. */
static bool read_any_as_main(void *user, const char *path, mote_file *file,
                             mote_asset_error *error) {
  (void)path;
  return read_pack(user, "pack/main.json", file, error);
}

TEST(a_read_file_for_effects_alone_leaves_textures_to_the_disk) {
  save("main.json", test_format("{\"texture\": \"%s\"}", test_path("a.tga")));
  for (int heeds_path = 0; heeds_path < 2; heeds_path++) {
    mote_load_options options = options_for(PACK);
    options.read_file = heeds_path ? read_pack : read_any_as_main;
    save_image("a.tga", 4, 10, 1);
    rig_end(NULL);
    rig.effect = mote_effect_load("pack/main.json", &options, NULL);
    require(rig.effect);
    rig.world = mote_world_create(NULL);
    rig.instance = mote_instance_create(rig.world, rig.effect, NULL);
    assert_int_equal(grey_in_use(), 10);
    assert_int_equal(mote_world_reload(rig.world), 0);
    save_image("a.tga", 4, 20, 1);
    assert_reload(NULL);
    assert_int_equal(grey_in_use(), 20);
    options.read_file_only = true;
    assert_null(mote_effect_load("pack/main.json", &options, NULL));
  }
  assert_int_equal(pack.lent, 0);
}

TEST(each_effect_is_reloaded_as_it_was_loaded) {
  save_image("a.tga", 4, 10, 1);
  save("main.json", "{\"texture\": \"a.tga\"}");
  play(PACK, "main.json");
  mote_effect *bare = mote_effect_load(test_path("main.json"), NULL, NULL);
  mote_instance other = mote_instance_create(rig.world, bare, NULL);
  mote_effect_release(bare);
  save("main.json", "{\"texture\": \"a.tga\", \"size\": 2}");
  assert_int_equal(mote_world_reload(rig.world), 2);
  assert_int_equal(grey_in_use(), 10);
  assert_null(mote_effect_texture(mote_instance_effect(rig.world, other), 0)->images);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_save_is_played_at_the_same_instant_and_a_bad_one_is_told_once),
      cmocka_unit_test(a_texture_is_reloaded_once_it_is_whole),
      cmocka_unit_test(looking_reads_nothing_with_stamps_and_a_bounded_share_without),
      cmocka_unit_test(a_reload_that_runs_out_of_memory_is_made_later),
      cmocka_unit_test(every_kind_of_asset_comes_through_read_file),
      cmocka_unit_test(a_read_file_for_effects_alone_leaves_textures_to_the_disk),
      cmocka_unit_test(each_effect_is_reloaded_as_it_was_loaded),
  };
  return cmocka_run_group_tests(tests, NULL, rig_end);
}
