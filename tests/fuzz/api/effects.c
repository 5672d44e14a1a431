/* Calls that load, inspect and replace effects. */
#include "game.h"

#include "base/hash.h"

#include <stdio.h>

static mote_effect *load_file(unsigned file, const mote_load_options *options,
                              mote_report **report) {
  char path[16];
  snprintf(path, sizeof path, "%u.json", file);
  return mote_effect_load(path, options, report);
}

void load(fuzzed_game *g) {
  unsigned file = pick(g, FILES);
  mote_report *report = NULL;
  mote_effect_release(g->effects[file]);
  g->effects[file] = load_file(file, &g->options, &report);
  CHECK(g->effects[file] || g->ran_out || mote_report_count(report));
  CHECK(g->effects[file] || g->ran_out || saved[file] >= FILES - 2);
  CHECK(!mote_report_diagnostic(report, mote_report_count(report)));
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    see(g, strlen(mote_report_path(report, i)));
  }
  mote_report_destroy(report);
}

/* Loading is slow, so a file that the input has not loaded comes as it first was. */
static mote_effect *originals[FILES];

void restore_files(const fuzzed_game *g) {
  mote_load_options options = g->options;
  options.allocator = (mote_allocator){0};
  options.user = NULL;
  for (unsigned file = 0; file < FILES; file++) {
    saved[file] = (uint8_t)file;
    if (!originals[file] && file < FILES - 1) {
      originals[file] = load_file(file, &options, NULL);
      CHECK(originals[file]);
    }
  }
}

mote_effect *pick_effect(fuzzed_game *g) {
  unsigned file = pick(g, FILES);
  return g->effects[file] ? g->effects[file] : originals[file];
}

void unload(fuzzed_game *g) {
  mote_effect **picked = &g->effects[pick(g, FILES)];
  mote_effect_release(*picked);
  *picked = NULL;
}

static void see_text(fuzzed_game *g, const char *text) { see(g, text ? strlen(text) + 1 : 0); }

/* Each list has an entry exactly below its count. */
void inspect(fuzzed_game *g) {
  mote_effect *e = mote_effect_retain(pick_effect(g));
  int i = pick_emitter(g);
  see_text(g, mote_effect_description(e));
  const char *path = mote_effect_emitter_path(e, i);
  const mote_texture *texture = mote_effect_texture(e, i);
  const mote_material *material = mote_effect_material(e, i);
  CHECK((path != NULL) == (i >= 0 && i < mote_effect_emitter_count(e)));
  CHECK(mote_effect_find_emitter(e, path) == (path ? i : -1));
  CHECK((mote_effect_param(e, i) != NULL) == (i >= 0 && i < mote_effect_param_count(e)));
  CHECK((mote_effect_sound_path(e, i) != NULL) == (i >= 0 && i < mote_effect_sound_count(e)));
  CHECK(!mote_effect_sound(e, i)); /* there is no hook for it */
  CHECK((texture != NULL) == (i >= 0 && i < mote_effect_texture_count(e)));
  CHECK((material != NULL) == (i >= 0 && i < mote_effect_material_count(e)));
  if (texture) {
    uint8_t pixels[3 * 5 * 4];
    int width, height;
    mote_texture_frame_size(texture, &width, &height);
    CHECK(width > 0 && height > 0 && mote_texture_frame_count(texture) > 0);
    mote_texture_frame_pixels(texture, (int)pick(g, 7) - 1, 3, 5, pixels);
    see(g, mote_hash_bytes(0, pixels, sizeof pixels));
  }
  if (material && material->shader) {
    char text[64];
    mote_shader_source(material->shader, MOTE_DIALECT_GLSL_330, MOTE_SHADER_FRAGMENT, text,
                       sizeof text);
    see_text(g, text);
  }
  mote_effect_release(e);
}

static void count_replay(fuzzed_game *g) {
  for (int i = 0; i < HANDLES; i++) {
    g->seconds += fmin(mote_instance_time(g->world, g->handles[i]), 60);
  }
}

void replace(fuzzed_game *g) {
  mote_instance instance = *pick_handle(g);
  double time = mote_instance_time(g->world, instance);
  mote_effect *fresh = pick_effect(g);
  size_t count =
      mote_world_replace_effect(g->world, mote_instance_effect(g->world, instance), fresh);
  CHECK(count <= mote_world_instance_count(g->world));
  CHECK(mote_instance_time(g->world, instance) == time);
  CHECK(!fresh || !count || g->ran_out || mote_instance_effect(g->world, instance) == fresh);
  count_replay(g);
}

void save_and_reload(fuzzed_game *g) {
  unsigned file = pick(g, FILES);
  saved[file] = (uint8_t)pick(g, FILES);
  size_t count = mote_world_reload(g->world);
  for (size_t i = 0; i < count; i++) {
    const mote_reload *result = mote_world_reloaded(g->world, i);
    CHECK(strstr(result->path, ".json") && mote_effect_name(result->old_effect));
    CHECK(result->new_effect || g->ran_out || mote_report_count(result->report));
  }
  CHECK(mote_world_reload(g->world) == 0 || g->ran_out);
  count_replay(g);
}
