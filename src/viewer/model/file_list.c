#include "viewer/model/file_list.h"

#include "asset/image.h"
#include "base/assert.h"
#include "base/builtins.h"
#include "base/compiler.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "edit/values.h"
#include "os/background.h"
#include "os/platform.h"
#include "project/recognise.h"
#include "project/shipped.h"

#include <stdlib.h>
#include <string.h>

enum { FOLDER_DEPTH = 2, FOLDER_LIMIT = 200, LARGEST_GRID = 256, LARGEST_EFFECT = 1 << 18 };
/* Each folder has its own limit, so that a crowded one cannot push the shipped files out. */
enum { MOST_IMAGES = 300, MOST_IN_A_FOLDER = 2000, CAPACITY = 4 * MOST_IN_A_FOLDER };

#define BUILTIN(name, ...) MOTE_BUILTIN_PREFIX #name,

static const char *const sprites[] = {MOTE_BUILTIN_SPRITES(BUILTIN) NULL};
static const char *const solids[] = {MOTE_BUILTIN_SOLIDS(BUILTIN) NULL};

typedef struct sheet {
  const char *path;
  int columns, rows;
  const struct sheet *next;
} sheet;

/* The thread fills `items` in order, and raises `count` after each. An item never changes once it
 * is counted, so the window reads them without the lock. */
struct mote_file_list {
  mote_file_kind kind;
  void (*wake)(void);
  mote_background background;
  mote_arena arena;
  const char *effect, *home;
  const sheet *sheets;
  int folders;
  atomic_int count;
  mote_file_list_item items[CAPACITY];
};

uint8_t *mote_swatch_of(const mote_texture *texture) {
  uint8_t *pixels = mote_heap_array((size_t)MOTE_SWATCH_SIDE * MOTE_SWATCH_SIDE, 4);
  mote_texture_frame_pixels(texture, mote_texture_frame_count(texture) / 3, MOTE_SWATCH_SIDE,
                            MOTE_SWATCH_SIDE, pixels);
  for (int i = 0; i < MOTE_SWATCH_SIDE * MOTE_SWATCH_SIDE * 4; i++) {
    int alpha = pixels[i | 3];
    if (i % 4 < 3 && alpha > 0) {
      pixels[i] = (uint8_t)(pixels[i] < alpha ? pixels[i] * 255 / alpha : 255);
    }
  }
  return pixels;
}

static void describe_image(const mote_file_list *file_list, mote_file_list_item *item) {
  const sheet *known = file_list->sheets;
  while (known && strcmp(known->path, item->path) != 0) {
    known = known->next;
  }
  item->columns = known ? known->columns : 0;
  item->rows = known ? known->rows : 0;
  mote_image image = {0};
  mote_asset_error error = {0};
  if (mote_asset_load_image(NULL, item->path, &image, &error)) {
    const mote_image *images[] = {&image};
    mote_texture texture = {.images = images, .image_count = 1, .columns = 1, .rows = 1};
    if (known && known->columns <= image.width && known->rows <= image.height) {
      texture.columns = known->columns;
      texture.rows = known->rows;
    }
    item->pixels = mote_swatch_of(&texture);
    item->id = mote_hash64(image.content_id, (uint64_t)(item->columns << 16 | item->rows));
    mote_asset_release(&image.owner);
  }
}

/* NULL if it is too large, or is not JSON. */
static const cJSON *read_json(mote_arena *arena, const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, LARGEST_EFFECT, &file, &error)) {
    return NULL;
  }
  const cJSON *root = mote_json_parse(arena, path, file.data, file.size, NULL).root;
  mote_file_release(&file);
  return root;
}

static const char *description_of(mote_file_list *file_list, const char *path) {
  mote_arena scratch = {0};
  const char *text =
      cJSON_GetStringValue(mote_json_member(read_json(&scratch, path), "description"));
  text = mote_keep_format(&file_list->arena, "%s", text ? text : "");
  mote_arena_destroy(&scratch);
  return text;
}

static void offer(mote_file_list *file_list, mote_file_list_item item) {
  int count = file_list->count;
  for (int i = 0; item.origin == MOTE_FILE_SHIPPED && i < count; i++) {
    if (strcmp(file_list->items[i].path, item.path) == 0) {
      return;
    }
  }
  bool is_effect = file_list->kind == MOTE_FILE_EFFECT;
  if (file_list->background.stopping || (is_effect && mote_is_plainly_other(item.path))) {
    return;
  }
  MOTE_ASSERT(count < CAPACITY);
  item.description = is_effect ? description_of(file_list, item.path) : "";
  if (file_list->kind == MOTE_FILE_IMAGE) {
    describe_image(file_list, &item);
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
  mote_arena scratch = {0};
  const cJSON *root = read_json(&scratch, effect);
  if (root) {
    note_sheets(file_list, effect, root);
  }
  mote_arena_destroy(&scratch);
}

static void note_name(void *names, const char *name) {
  if (name[0] != '.') {
    mote_strings_add(names, name);
  }
}

static void search(mote_file_list *file_list, const char *folder, int depth, mote_strings *found) {
  mote_strings names = {0};
  mote_folder_list(folder, note_name, &names);
  mote_strings_sort(&names);
  for (int folders = 0; folders < 2; folders++) {
    for (size_t i = 0; i < names.count && !file_list->background.stopping; i++) {
      const char *path = mote_keep_format(&file_list->arena, "%s/%s", folder, names.items[i]);
      if (mote_entry_at(path).kind != (folders ? MOTE_ENTRY_FOLDER : MOTE_ENTRY_FILE)) {
        continue;
      }
      mote_file_kind kind = mote_file_kind_of(path);
      if (folders && depth > 0 && file_list->folders++ < FOLDER_LIMIT) {
        search(file_list, path, depth - 1, found);
      } else if (!folders && kind == file_list->kind && strcmp(path, file_list->effect) != 0) {
        mote_strings_add(found, path);
      } else if (!folders && kind == MOTE_FILE_EFFECT && file_list->kind == MOTE_FILE_IMAGE) {
        read_grids(file_list, path);
      }
    }
  }
  mote_strings_clear(&names);
}

static void offer_folder(mote_file_list *file_list, const char *folder, mote_file_origin origin,
                         bool needs_copy) {
  mote_strings found = {0};
  file_list->folders = 0;
  search(file_list, folder, FOLDER_DEPTH, &found);
  size_t most = file_list->kind == MOTE_FILE_IMAGE ? MOST_IMAGES : MOST_IN_A_FOLDER;
  for (size_t i = 0; i < found.count && i < most; i++) {
    const char *path = mote_keep_format(&file_list->arena, "%s", found.items[i]);
    const char *name = mote_path_relative(&file_list->arena, file_list->home, path);
    offer(file_list, (mote_file_list_item){.path = path,
                                           .name = name ? name : path,
                                           .origin = origin,
                                           .needs_copy = needs_copy});
  }
  mote_strings_clear(&found);
}

static bool is_inside(const char *path, const char *folder) {
  return folder && mote_starts_with(path, folder) && path[strlen(folder)] == '/';
}

/* The scenes' images and models are offered, but not the scenes, whose stage a child would lose. */
static void run(void *context) {
  mote_file_list *file_list = context;
  mote_file_kind kind = file_list->kind;
  const char *const *name = kind == MOTE_FILE_IMAGE   ? sprites
                            : kind == MOTE_FILE_MODEL ? solids
                                                      : NULL;
  for (; name && *name; name++) {
    offer(file_list, (mote_file_list_item){.path = *name, .name = *name});
  }
  offer_folder(file_list, file_list->home, MOTE_FILE_NEARBY, false);
  char *presets = mote_shipped_path("presets"), *scenes = mote_shipped_path("effects");
  bool is_shipped = is_inside(file_list->effect, presets) || is_inside(file_list->effect, scenes);
  if (presets) {
    offer_folder(file_list, presets, MOTE_FILE_SHIPPED, !is_shipped);
  }
  if (scenes && kind != MOTE_FILE_EFFECT) {
    offer_folder(file_list, scenes, MOTE_FILE_SHIPPED, !is_shipped);
  }
  free(presets);
  free(scenes);
}

mote_file_list *mote_file_list_start(mote_file_kind kind, const char *effect_path,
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
    free(file_list->items[i].pixels);
  }
  mote_arena_destroy(&file_list->arena);
  free(file_list);
}

const mote_file_list_item *mote_file_list_at(mote_file_list *file_list, int index) {
  MOTE_ASSERT(index >= 0);
  return index < file_list->count ? &file_list->items[index] : NULL;
}
