#include "viewer/model/shelf.h"

#include "asset/image.h"
#include "base/path.h"
#include "effect/builtins.h"
#include "host/platform.h"
#include "host/shipped.h"
#include "viewer/model/print.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDER_DEPTH = 2, FOLDER_LIMIT = 200 };

#define BUILTIN(name, ...) MOTE_BUILTIN_PREFIX #name,

static const char *const sprites[] = {MOTE_BUILTIN_SPRITES(BUILTIN) NULL};
static const char *const solids[] = {MOTE_BUILTIN_SOLIDS(BUILTIN) NULL};

static const struct {
  const char *const *builtins;
  const char *shipped;
  const char *extensions[8];
} kinds[] = {
    [MOTE_SHELF_IMAGES] = {sprites, "presets", {".png", ".jpg", ".jpeg", ".tga", ".bmp"}},
    [MOTE_SHELF_MODELS] = {solids, NULL, {".gltf", ".glb", ".obj", ".x", ".fbx", ".dae"}},
    [MOTE_SHELF_SOUNDS] = {NULL, NULL, {".ogg", ".wav"}},
    [MOTE_SHELF_EFFECTS] = {NULL, "presets", {".json", ".jsonc"}},
};

struct mote_shelf {
  mote_shelf_kind kind;
  void (*wake)(void);
  mote_thread *thread;
  mote_arena arena;
  const char *effect, *home;
  int folders;
  atomic_bool stopping;
  atomic_int count;
  mote_shelf_item items[MOTE_SHELF_CAPACITY];
};

static uint8_t *thumbnail_of(const char *path) {
  mote_image image = {0};
  mote_asset_error error = {0};
  if (!mote_asset_load_image(NULL, path, &image, &error)) {
    return NULL;
  }
  const mote_image *images[] = {&image};
  mote_texture texture = {.images = images, .image_count = 1, .columns = 1, .rows = 1};
  uint8_t *pixels = mote_heap_array((size_t)MOTE_THUMBNAIL_SIDE * MOTE_THUMBNAIL_SIDE, 4);
  mote_texture_frame_pixels(&texture, 0, MOTE_THUMBNAIL_SIDE, MOTE_THUMBNAIL_SIDE, pixels);
  mote_asset_release(&image.owner);
  for (int i = 0; i < MOTE_THUMBNAIL_SIDE * MOTE_THUMBNAIL_SIDE * 4; i++) {
    int alpha = pixels[i | 3];
    if (i % 4 < 3 && alpha > 0) {
      pixels[i] = (uint8_t)(pixels[i] < alpha ? pixels[i] * 255 / alpha : 255);
    }
  }
  return pixels;
}

static void offer(mote_shelf *shelf, const char *path, const char *name) {
  int count = shelf->count;
  for (int i = 0; i < count; i++) {
    if (strcmp(shelf->items[i].name, name) == 0) {
      return;
    }
  }
  if (count < MOTE_SHELF_CAPACITY && !shelf->stopping) {
    shelf->items[count] = (mote_shelf_item){
        mote_heap_format("%s", name), shelf->kind == MOTE_SHELF_IMAGES ? thumbnail_of(path) : NULL};
    shelf->count = count + 1;
    shelf->wake();
  }
}

static void note_name(void *names, const char *name) {
  if (name[0] != '.') {
    mote_strings_add(names, name);
  }
}

static bool is_wanted(const mote_shelf *shelf, const char *path) {
  for (const char *const *extension = kinds[shelf->kind].extensions; *extension; extension++) {
    if (mote_path_has_extension(path, *extension)) {
      return strcmp(path, shelf->effect) != 0;
    }
  }
  return false;
}

static void search(mote_shelf *shelf, const char *folder, int depth) {
  mote_strings names = {0};
  mote_folder_list(folder, note_name, &names);
  mote_strings_sort(&names);
  for (size_t i = 0; i < names.count && !shelf->stopping; i++) {
    const char *path = mote_keep_format(&shelf->arena, "%s/%s", folder, names.items[i]);
    mote_entry_kind kind = mote_entry_at(path).kind;
    if (kind == MOTE_ENTRY_FOLDER && depth > 0 && shelf->folders++ < FOLDER_LIMIT) {
      search(shelf, path, depth - 1);
    } else if (kind == MOTE_ENTRY_FILE && is_wanted(shelf, path)) {
      const char *name = mote_path_relative(&shelf->arena, shelf->home, path);
      offer(shelf, path, name ? name : path);
    }
  }
  mote_strings_clear(&names);
}

static void run(void *context) {
  mote_shelf *shelf = context;
  for (const char *const *name = kinds[shelf->kind].builtins; name && *name; name++) {
    offer(shelf, *name, *name);
  }
  search(shelf, shelf->home, FOLDER_DEPTH);
  char *shipped = kinds[shelf->kind].shipped ? mote_shipped_path(kinds[shelf->kind].shipped) : NULL;
  if (shipped) {
    shelf->folders = 0;
    search(shelf, shipped, FOLDER_DEPTH);
    free(shipped);
  }
}

mote_shelf *mote_shelf_start(mote_shelf_kind kind, const char *effect_path, void (*wake)(void)) {
  mote_shelf *shelf = mote_heap_array(1, sizeof *shelf);
  shelf->kind = kind;
  shelf->wake = wake;
  const char *folder = mote_path_folder(&shelf->arena, effect_path);
  char *home = folder ? mote_real_path(folder) : NULL;
  shelf->home = mote_keep_format(&shelf->arena, "%s", home ? home : ".");
  shelf->effect =
      mote_keep_format(&shelf->arena, "%s/%s", shelf->home, mote_path_name(effect_path));
  free(home);
  shelf->thread = mote_thread_start(run, shelf);
  return shelf;
}

void mote_shelf_stop(mote_shelf *shelf) {
  if (!shelf) {
    return;
  }
  shelf->stopping = true;
  mote_thread_join(shelf->thread);
  for (int i = 0; i < shelf->count; i++) {
    free(shelf->items[i].name);
    free(shelf->items[i].pixels);
  }
  mote_arena_destroy(&shelf->arena);
  free(shelf);
}

const mote_shelf_item *mote_shelf_at(mote_shelf *shelf, int index) {
  return index < shelf->count ? &shelf->items[index] : NULL;
}
