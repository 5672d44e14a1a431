#include "viewer/model/file_list.h"

#include "asset/image.h"
#include "base/assert.h"
#include "base/builtins.h"
#include "base/file.h"
#include "base/path.h"
#include "edit/values.h"
#include "os/background.h"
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
    [MOTE_FILE_LIST_IMAGES] = {sprites, "presets", {".png", ".jpg", ".jpeg", ".tga", ".bmp"}},
    [MOTE_FILE_LIST_MODELS] = {solids, NULL, {".gltf", ".glb", ".obj", ".x", ".fbx", ".dae"}},
    [MOTE_FILE_LIST_SOUNDS] = {NULL, NULL, {".ogg", ".wav"}},
    [MOTE_FILE_LIST_FIELDS] = {NULL, NULL, {".fga"}},
    [MOTE_FILE_LIST_EFFECTS] = {NULL, "presets", {".json", ".jsonc"}},
};

typedef struct sheet {
  const char *path;
  int columns, rows;
  const struct sheet *next;
} sheet;

/* The thread fills `items` in order, and raises `count` after each. An item never changes once it
 * is counted, so the window reads them without the lock. */
struct mote_file_list {
  mote_file_list_kind kind;
  void (*wake)(void);
  mote_background background;
  mote_arena arena;
  const char *effect, *home;
  mote_strings found; /* real paths */
  const sheet *sheets;
  int folders;
  atomic_int count;
  mote_file_list_item items[MOTE_FILE_LIST_CAPACITY];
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

static void offer(mote_file_list *file_list, const char *path, const char *name) {
  int count = file_list->count;
  for (int i = 0; i < count; i++) {
    if (strcmp(file_list->items[i].name, name) == 0) {
      return;
    }
  }
  if (count == MOTE_FILE_LIST_CAPACITY || file_list->background.stopping) {
    return;
  }
  mote_file_list_item item = {.name = mote_heap_format("%s", name)};
  const sheet *known = file_list->sheets;
  while (known && strcmp(known->path, path) != 0) {
    known = known->next;
  }
  if (known) {
    item.columns = known->columns;
    item.rows = known->rows;
  }
  if (file_list->kind == MOTE_FILE_LIST_IMAGES) {
    item.pixels = thumbnail_of(path, known ? item.columns : 1, known ? item.rows : 1);
  }
  file_list->items[count] = item;
  file_list->count = count + 1;
  file_list->wake();
}

static int grid_side(const cJSON *grid, int index) {
  double side = cJSON_GetNumberValue(cJSON_GetArrayItem(grid, index));
  return side >= 1 && side <= LARGEST_GRID ? (int)side : 1;
}

static void note_sheets(mote_file_list *file_list, const char *effect, const cJSON *value) {
  const char *file = cJSON_GetStringValue(mote_json_member(value, "file"));
  const cJSON *grid = mote_json_member(value, "grid");
  sheet *found = file && grid ? MOTE_ARENA_NEW(&file_list->arena, sheet, 1) : NULL;
  const char *path = found ? mote_path_beside(&file_list->arena, effect, file) : NULL;
  if (path) {
    *found = (sheet){path, grid_side(grid, 0), grid_side(grid, 1), file_list->sheets};
    file_list->sheets = found;
  }
  for (const cJSON *child = value->child; child; child = child->next) {
    note_sheets(file_list, effect, child);
  }
}

/* An image does not say that it is a sheet, but the effects that use it do. */
static void read_grids(mote_file_list *file_list, const char *effect) {
  mote_file file;
  mote_asset_error error = {0};
  if (mote_file_read(NULL, effect, LARGEST_EFFECT, &file, &error)) {
    mote_arena scratch = {0};
    const cJSON *root = mote_json_parse(&scratch, effect, file.data, file.size, NULL).root;
    if (root) {
      note_sheets(file_list, effect, root);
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

static bool is_wanted(const mote_file_list *file_list, const char *path) {
  for (const char *const *extension = kinds[file_list->kind].extensions; *extension; extension++) {
    if (mote_path_has_extension(path, *extension)) {
      return strcmp(path, file_list->effect) != 0;
    }
  }
  return false;
}

static void search(mote_file_list *file_list, const char *folder, int depth) {
  mote_strings names = {0};
  mote_folder_list(folder, note_name, &names);
  mote_strings_sort(&names);
  for (size_t i = 0; i < names.count && !file_list->background.stopping; i++) {
    const char *path = mote_keep_format(&file_list->arena, "%s/%s", folder, names.items[i]);
    mote_entry_kind kind = mote_entry_at(path).kind;
    if (kind == MOTE_ENTRY_FOLDER && depth > 0 && file_list->folders++ < FOLDER_LIMIT) {
      search(file_list, path, depth - 1);
    } else if (kind == MOTE_ENTRY_FILE && is_wanted(file_list, path)) {
      mote_strings_add(&file_list->found, path);
    } else if (file_list->kind == MOTE_FILE_LIST_IMAGES && mote_path_has_extension(path, ".json")) {
      read_grids(file_list, path);
    }
  }
  mote_strings_clear(&names);
}

static void run(void *context) {
  mote_file_list *file_list = context;
  for (const char *const *name = kinds[file_list->kind].builtins; name && *name; name++) {
    offer(file_list, *name, *name);
  }
  search(file_list, file_list->home, FOLDER_DEPTH);
  char *shipped =
      kinds[file_list->kind].shipped ? mote_shipped_path(kinds[file_list->kind].shipped) : NULL;
  if (shipped) {
    file_list->folders = 0;
    search(file_list, shipped, FOLDER_DEPTH);
    free(shipped);
  }
  for (size_t i = 0; i < file_list->found.count; i++) {
    const char *name =
        mote_path_relative(&file_list->arena, file_list->home, file_list->found.items[i]);
    offer(file_list, file_list->found.items[i], name ? name : file_list->found.items[i]);
  }
  mote_strings_clear(&file_list->found);
}

mote_file_list *mote_file_list_start(mote_file_list_kind kind, const char *effect_path,
                                     void (*wake)(void)) {
  mote_file_list *file_list = mote_heap_array(1, sizeof *file_list);
  file_list->kind = kind;
  file_list->wake = wake;
  const char *folder = mote_path_folder(&file_list->arena, effect_path);
  char *home = folder ? mote_real_path(folder) : NULL;
  file_list->home = mote_keep_format(&file_list->arena, "%s", home ? home : ".");
  file_list->effect =
      mote_keep_format(&file_list->arena, "%s/%s", file_list->home, mote_path_name(effect_path));
  free(home);
  mote_background_init(&file_list->background);
  mote_background_start(&file_list->background, run, file_list);
  return file_list;
}

void mote_file_list_stop(mote_file_list *file_list) {
  if (!file_list) {
    return;
  }
  mote_background_stop(&file_list->background);
  for (int i = 0; i < file_list->count; i++) {
    free(file_list->items[i].name);
    free(file_list->items[i].pixels);
  }
  mote_arena_destroy(&file_list->arena);
  free(file_list);
}

const mote_file_list_item *mote_file_list_at(mote_file_list *file_list, int index) {
  MOTE_ASSERT(index >= 0);
  return index < file_list->count ? &file_list->items[index] : NULL;
}
