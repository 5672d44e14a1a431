#include "viewer/model/shelf.h"

#include "asset/image.h"
#include "base/file.h"
#include "base/path.h"
#include "edit/print.h"
#include "effect/builtins.h"
#include "os/platform.h"
#include "project/shipped.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDER_DEPTH = 2, FOLDER_LIMIT = 200, LARGEST_GRID = 256, LARGEST_EFFECT = 1 << 18 };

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

typedef struct sheet {
  const char *path;
  int columns, rows;
  const struct sheet *next;
} sheet;

struct mote_shelf {
  mote_shelf_kind kind;
  void (*wake)(void);
  mote_thread *thread;
  mote_arena arena;
  const char *effect, *home;
  mote_strings found; /* real paths */
  const sheet *sheets;
  int folders;
  atomic_bool stopping;
  atomic_int count;
  mote_shelf_item items[MOTE_SHELF_CAPACITY];
};

static uint8_t *thumbnail_of(const char *path, int columns, int rows) {
  mote_image image = {0};
  mote_asset_error error = {0};
  if (!mote_asset_load_image(NULL, path, &image, &error)) {
    return NULL;
  }
  const mote_image *images[] = {&image};
  mote_texture texture = {.images = images, .image_count = 1, .columns = columns, .rows = rows};
  uint8_t *pixels = mote_heap_array((size_t)MOTE_THUMBNAIL_SIDE * MOTE_THUMBNAIL_SIDE, 4);
  mote_texture_frame_pixels(&texture, columns * rows / 3, MOTE_THUMBNAIL_SIDE, MOTE_THUMBNAIL_SIDE,
                            pixels);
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
  if (count == MOTE_SHELF_CAPACITY || shelf->stopping) {
    return;
  }
  mote_shelf_item item = {.name = mote_heap_format("%s", name)};
  const sheet *known = shelf->sheets;
  while (known && strcmp(known->path, path) != 0) {
    known = known->next;
  }
  if (known) {
    item.columns = known->columns;
    item.rows = known->rows;
  }
  if (shelf->kind == MOTE_SHELF_IMAGES) {
    item.pixels = thumbnail_of(path, known ? item.columns : 1, known ? item.rows : 1);
  }
  shelf->items[count] = item;
  shelf->count = count + 1;
  shelf->wake();
}

static int grid_side(const cJSON *grid, int index) {
  double side = cJSON_GetNumberValue(cJSON_GetArrayItem(grid, index));
  return side >= 1 && side <= LARGEST_GRID ? (int)side : 1;
}

static void note_sheets(mote_shelf *shelf, const char *effect, const cJSON *value) {
  const char *file = cJSON_GetStringValue(mote_json_member(value, "file"));
  const cJSON *grid = mote_json_member(value, "grid");
  sheet *found = file && grid ? MOTE_ARENA_NEW(&shelf->arena, sheet, 1) : NULL;
  const char *path = found ? mote_path_beside(&shelf->arena, effect, file) : NULL;
  if (path) {
    *found = (sheet){path, grid_side(grid, 0), grid_side(grid, 1), shelf->sheets};
    shelf->sheets = found;
  }
  for (const cJSON *child = value->child; child; child = child->next) {
    note_sheets(shelf, effect, child);
  }
}

/* An image does not say that it is a sheet, but the effects that use it do. */
static void learn_from(mote_shelf *shelf, const char *effect) {
  mote_file file;
  mote_asset_error error = {0};
  if (mote_file_read(NULL, effect, LARGEST_EFFECT, &file, &error)) {
    mote_arena scratch = {0};
    const cJSON *root = mote_json_parse(&scratch, effect, file.data, file.size, NULL).root;
    if (root) {
      note_sheets(shelf, effect, root);
    }
    mote_arena_destroy(&scratch);
    mote_file_release(&file);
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
      mote_strings_add(&shelf->found, path);
    } else if (shelf->kind == MOTE_SHELF_IMAGES && mote_path_has_extension(path, ".json")) {
      learn_from(shelf, path);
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
  for (size_t i = 0; i < shelf->found.count; i++) {
    const char *name = mote_path_relative(&shelf->arena, shelf->home, shelf->found.items[i]);
    offer(shelf, shelf->found.items[i], name ? name : shelf->found.items[i]);
  }
  mote_strings_clear(&shelf->found);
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
