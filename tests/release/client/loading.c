/* Loading through a game's own hooks, reports, and what an effect holds. */
#include "client.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct game {
  size_t allocations, live_bytes;
  int assets_given, assets_back;
} game;

static void *allocate(void *user, size_t size) {
  ((game *)user)->allocations++;
  ((game *)user)->live_bytes += size;
  return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
  ((game *)user)->live_bytes -= size;
  free(memory);
}

static void take_back(void *handle) { ((game *)handle)->assets_back++; }

static mote_asset_owner lend(game *host) {
  host->assets_given++;
  return (mote_asset_owner){take_back, host};
}

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  if (strcmp(path, "pack/hit.json") != 0) {
    error->missing = true;
    return false;
  }
  const char *text = json("{'name': 'Hit', 'description': 'A blow', 'params': {"
                          " 'power': {'default': 2, 'min': 1, 'max': 3, 'description': 'How hard'},"
                          " 'aim': {'default': [1, 2, 3]}, 'tint': {'default': '#ff000000'}},"
                          "'emitters': {'dust': {'texture': {'file': 'dust.png', 'grid': [2, 1],"
                          "  'filter': 'nearest', 'alpha': 'premultiplied'}},"
                          " 'more': {'emitters': {'chips': {'mesh': 'chip.glb'}}}},"
                          "'stage': {'music': 'tune.ogg', 'models':"
                          " {'it': {'file': 'chip.glb', 'animation': 'walk'}}}}");
  *file = (mote_file){lend(user), text, strlen(text)};
  return true;
}

static const uint8_t dust[8] = {1, 2, 3, 4, 5, 6, 7, 8};

static bool load_image(void *user, const char *path, mote_image *image, mote_asset_error *error) {
  if (strcmp(path, "pack/dust.png") != 0) {
    strcpy(error->message, "it is scratched");
    strcpy(error->other_path, "pack/palette");
    return false;
  }
  *image = (mote_image){lend(user), 11, dust, 2, 1, true};
  return true;
}

static bool load_mesh(void *user, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  static const mote_mesh_vertex vertices[] = {{{0, 0, 0}, {0, 0, 1}, 0, 0, {9, 9, 9, 9}},
                                              {{1, 0, 0}, {0, 0, 1}, 1, 0, {9, 9, 9, 9}},
                                              {{0, 1, 0}, {0, 0, 1}, 0, 1, {9, 9, 9, 9}}};
  static const uint32_t indices[] = {0, 1, 2};
  static const char *const names[] = {"walk", "hand", "pack/chip.bin"};
  assert_string_equal(path, "pack/chip.glb");
  assert_false(error->missing);
  *mesh =
      (mote_mesh){lend(user), 12, vertices, indices, 3, 3, names, names + 1, names + 2, 1, 1, 1};
  return true;
}

static int sounds;

static bool load_sound(void *user, const char *path, mote_sound *sound, mote_asset_error *error) {
  assert_string_equal(path, "pack/tune.ogg");
  assert_false(error->missing);
  *sound = (mote_sound){lend(user), 13};
  sounds++;
  return true;
}

static mote_load_options *options_of(game *host) {
  mote_load_options *options = fenced(sizeof *options);
  mote_load_options_init(options, sizeof *options);
  assert_int_equal(options->struct_size, sizeof *options);
  assert_false(options->load_stage);
  options->allocator = (mote_allocator){allocate, release, host};
  options->user = host;
  options->read_file = read_file;
  options->load_image = load_image;
  options->load_mesh = load_mesh;
  options->load_sound = load_sound;
  return options;
}

static bool tried(const mote_report *report, const char *path) {
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    if (strcmp(mote_report_path(report, i), path) == 0) {
      return true;
    }
  }
  return false;
}

TEST(the_major_version_is_the_same) { assert_memory_equal(mote_version(), "1.", 2); }

TEST(hooks_lend_memory_and_assets_and_get_them_back) {
  game host = {0};
  mote_load_options *options = options_of(&host);
  options->load_stage = true;
  mote_report *report = NULL;
  mote_effect *effect = mote_effect_load("pack/hit.json", options, &report);
  assert_int_equal(mote_report_count(report), 0);
  assert_true(tried(report, "pack/hit.json") && tried(report, "pack/chip.bin"));
  assert_int_equal(sounds, 1);
  mote_report_destroy(report);
  assert_ptr_equal(mote_effect_retain(effect), effect);
  mote_effect_release(effect);
  assert_true(host.live_bytes > 0 && host.assets_back < host.assets_given);
  mote_effect_release(effect);
  assert_int_equal(host.live_bytes, 0);
  assert_int_equal(host.assets_back, host.assets_given);
}

static const mote_param *param_of(const mote_effect *effect, int index, const char *name) {
  const mote_param *param = mote_effect_param(effect, index);
  require(param);
  assert_string_equal(param->name, name);
  return param;
}

TEST(an_effect_tells_what_it_holds) {
  game host = {0};
  mote_effect *effect = mote_effect_load("pack/hit.json", options_of(&host), NULL);
  assert_string_equal(mote_effect_name(effect), "Hit");
  assert_string_equal(mote_effect_description(effect), "A blow");
  assert_int_equal(mote_effect_emitter_count(effect), 2);
  assert_string_equal(mote_effect_emitter_path(effect, 0), "dust");
  assert_int_equal(mote_effect_find_emitter(effect, "more/chips"), 1);
  assert_int_equal(mote_effect_find_emitter(effect, "chips"), -1);

  assert_int_equal(mote_effect_param_count(effect), 3);
  const mote_param *power = param_of(effect, 0, "power");
  assert_string_equal(power->description, "How hard");
  assert_true(power->kind == MOTE_PARAM_NUMBER && power->default_value[0] == 2);
  assert_true(power->min == 1 && power->max == 3);
  const mote_param *aim = param_of(effect, 1, "aim");
  assert_true(aim->kind == MOTE_PARAM_VECTOR && aim->default_value[2] == 3 && isinf(aim->max));
  assert_int_equal(param_of(effect, 2, "tint")->kind, MOTE_PARAM_COLOR);
  assert_null(mote_effect_param(effect, 3));

  assert_int_equal(mote_effect_texture_count(effect), 1);
  const mote_texture *texture = mote_effect_texture(effect, 0);
  assert_string_equal(texture->paths[0], "pack/dust.png");
  assert_true(texture->id && texture->image_count == 1);
  assert_true(texture->columns == 2 && texture->rows == 1);
  assert_true(texture->filter == MOTE_FILTER_NEAREST && texture->alpha == MOTE_ALPHA_PREMULTIPLIED);
  const mote_image *image = texture->images[0];
  assert_true(image->content_id == 11 && image->pixels == dust && image->has_alpha);
  assert_true(image->width == 2 && image->height == 1);
  mote_effect_release(effect);
}

static mote_report *report_on(const char *text, const mote_load_options *options) {
  mote_report *report = NULL;
  mote_effect_release(
      mote_effect_load_memory(json(text), strlen(text), "pack/a.json", options, &report));
  assert_int_equal(mote_report_count(report), 1);
  assert_null(mote_report_diagnostic(report, 1));
  return report;
}

TEST(a_mistake_has_its_place_and_its_code) {
  mote_load_options options = mote_default_load_options();
  mote_report *report = report_on("{\n  'lifetme': 1}", &options);
  const mote_diagnostic *found = mote_report_diagnostic(report, 0);
  assert_true(found->severity == MOTE_SEVERITY_ERROR && found->line == 2 && found->column == 3);
  assert_string_equal(found->code, "unknown-key");
  assert_string_equal(found->file, "pack/a.json");
  assert_string_equal(found->pointer, "/lifetme");
  assert_true(strstr(found->message, "lifetme") && strstr(found->help, "lifetime"));
  assert_non_null(strstr(found->text, "pack/a.json:2:3: error"));
  mote_report_destroy(report);

  report = report_on("{'size': [2, 1]}", NULL);
  assert_int_equal(mote_report_diagnostic(report, 0)->severity, MOTE_SEVERITY_WARNING);
  mote_report_destroy(report);
}

TEST(a_hook_says_why_it_failed) {
  game host = {0};
  mote_report *report = report_on("{'texture': 'other.png'}", options_of(&host));
  assert_string_equal(mote_report_diagnostic(report, 0)->code, "bad-asset");
  assert_non_null(strstr(mote_report_diagnostic(report, 0)->text, "it is scratched"));
  assert_true(tried(report, "pack/palette"));
  mote_report_destroy(report);

  report = report_on("{'extends': 'gone.json', 'texture': 'dust.png'}", options_of(&host));
  assert_string_equal(mote_report_diagnostic(report, 0)->code, "missing-file");
  mote_report_destroy(report);
}

/* These structs have no struct_size, and here it is the game that makes room for them. */
TEST(the_decoders_fill_only_the_old_structs) {
  static const uint8_t tga[] = {0, 0, 2, 0, 0, 0,  0, 0,  0,  0,  0,
                                0, 1, 0, 1, 0, 32, 8, 30, 20, 10, 40};
  mote_image *image = fenced(sizeof *image);
  mote_asset_error *error = fenced(sizeof *error);
  require(mote_gl_decode_image(tga, sizeof tga, image, error));
  assert_memory_equal(image->pixels, ((uint8_t[]){10, 20, 30, 40}), 4);
  image->owner.release(image->owner.handle);
  assert_false(mote_gl_decode_image("text", 4, fenced(sizeof *image), error));
  assert_true(error->message[0] && !error->missing);

  mote_load_options *options = fenced(sizeof *options);
  mote_load_options_init(options, sizeof *options);
  mote_gl_set_load_hooks(options);
  image = fenced(sizeof *image);
  require(options->load_image(NULL, "builtin:disc", image, error));
  assert_true(image->width > 1 && image->width == image->height);
  image->owner.release(image->owner.handle);
  mote_mesh *mesh = fenced(sizeof *mesh);
  require(options->load_mesh(NULL, "builtin:cube", mesh, error));
  assert_int_equal(mesh->index_count, 36);
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    assert_about(fabsf(mesh->vertices[i].position.x), 0.5f);
  }
  mesh->owner.release(mesh->owner.handle);
  assert_false(options->load_sound(NULL, "no such file.ogg", fenced(sizeof(mote_sound)), error));
  assert_true(error->missing);
}

int test_loading(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_major_version_is_the_same),
      cmocka_unit_test(hooks_lend_memory_and_assets_and_get_them_back),
      cmocka_unit_test(an_effect_tells_what_it_holds),
      cmocka_unit_test(a_mistake_has_its_place_and_its_code),
      cmocka_unit_test(a_hook_says_why_it_failed),
      cmocka_unit_test(the_decoders_fill_only_the_old_structs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
