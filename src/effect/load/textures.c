/* Textures: one for each distinct set of images and options in an effect. */
#include "effect/load/read.h"

#include "base/builtins.h"
#include "base/hash.h"
#include "effect/tables/tables.h"

#include <string.h>

#define GRID_OF(name, columns, rows, description) {MOTE_BUILTIN_PREFIX #name, columns, rows},
static const struct {
  const char *path;
  int columns, rows;
} builtin_grids[] = {MOTE_BUILTIN_SPRITES(GRID_OF)};

/* A texture while it is read. Its arrays become the effect's only if it is a new one. */
typedef struct draft {
  mote_texture texture;
  const char *paths[MOTE_MAX_TEXTURE_FILES];
  const mote_image *images[MOTE_MAX_TEXTURE_FILES];
} draft;

static bool add_image(mote_loader *loader, draft *made, const mote_item *item, const char *path) {
  mote_image_ref ref = mote_load_image(loader, item, path);
  made->paths[made->texture.image_count] = ref.path;
  made->images[made->texture.image_count++] = ref.image;
  return ref.path;
}

static void use_builtin_grid(draft *made) {
  mote_texture *texture = &made->texture;
  texture->columns = texture->rows = 1;
  for (size_t i = 0; texture->image_count == 1 && i < MOTE_COUNT_OF(builtin_grids); i++) {
    if (strcmp(builtin_grids[i].path, made->paths[0]) == 0) {
      texture->columns = builtin_grids[i].columns;
      texture->rows = builtin_grids[i].rows;
    }
  }
}

static uint64_t texture_id(const draft *made) {
  const mote_texture *texture = &made->texture;
  int options[] = {texture->columns, texture->rows, (int)texture->filter, (int)texture->alpha};
  uint64_t id = mote_hash_bytes(0, options, sizeof options);
  for (int i = 0; i < texture->image_count; i++) {
    id = made->images[i] ? mote_hash64(id, made->images[i]->content_id)
                         : mote_hash_bytes(id, made->paths[i], strlen(made->paths[i]));
  }
  return id;
}

static bool is_same(const mote_texture *texture, const draft *made) {
  return texture->id == made->texture.id && texture->image_count == made->texture.image_count &&
         memcmp(texture->paths, made->paths, (size_t)texture->image_count * sizeof(void *)) == 0;
}

static const mote_texture *keep(mote_loader *loader, const mote_item *item, draft *made) {
  made->texture.id = texture_id(made);
  mote_load_spend(loader, item, loader->texture_count / 128);
  for (size_t i = 0; i < loader->texture_count; i++) {
    if (is_same(loader->textures[i], made)) {
      return loader->textures[i];
    }
  }
  mote_arena *arena = &loader->effect->arena;
  size_t size = (size_t)made->texture.image_count * sizeof(void *);
  mote_texture *texture = MOTE_ARENA_NEW(arena, mote_texture, 1);
  void *paths = mote_arena_array(arena, 1, size);
  void *images = mote_arena_array(arena, 1, size);
  const mote_texture **list = mote_arena_grow(arena, loader->textures, loader->texture_count,
                                              &loader->texture_capacity, sizeof(void *));
  if (!texture || !paths || !images || !list) {
    return NULL;
  }
  *texture = made->texture;
  texture->paths = memcpy(paths, made->paths, size);
  texture->images = made->images[0] ? memcpy(images, made->images, size) : NULL;
  loader->textures = list;
  list[loader->texture_count++] = texture;
  return texture;
}

const mote_texture *mote_default_texture(mote_loader *loader, const mote_field *field) {
  const mote_item *item = loader->node_items[loader->node];
  draft made;
  made.texture = (mote_texture){0};
  if (!field->default_text || !add_image(loader, &made, item, field->default_text)) {
    return NULL;
  }
  use_builtin_grid(&made);
  return keep(loader, item, &made);
}

static mote_reading reading_of_key(mote_loader *loader, const char *key) {
  return mote_reading_of(loader, mote_table_find(&mote_texture_table, key, -1));
}

static bool read_files(mote_loader *loader, const mote_item *object, draft *made) {
  const mote_item *files = mote_item_get(object, "files");
  const mote_item *other = mote_item_get(object, "file");
  other = other ? other : mote_item_get(object, "grid");
  if (other) {
    mote_load_key_error(loader, other, MOTE_CODE_CONFLICTING_KEYS,
                        "a texture with \"files\" cannot also have \"%s\"", other->key);
    mote_load_help(loader, "frames come from several whole images, or from the grid of one");
  }
  if (files->kind != MOTE_ITEM_LIST || !files->count) {
    mote_reading reading = reading_of_key(loader, "files");
    mote_report_wrong_type(&reading, files, "a list of paths");
    return false;
  }
  if (files->count > MOTE_MAX_TEXTURE_FILES) {
    mote_load_error(loader, files, MOTE_CODE_LIMIT, "the texture is past the limit of %d files",
                    MOTE_MAX_TEXTURE_FILES);
    return false;
  }
  bool read = !other;
  for (int i = 0; i < files->count; i++) {
    const mote_item *file = files->children[i];
    read = add_image(loader, made, file, mote_read_path(loader, file, "files")) && read;
  }
  return read;
}

bool mote_read_grid(mote_loader *loader, const mote_field *field, const mote_item *item,
                    int grid[2]) {
  mote_reading reading = mote_reading_of(loader, field);
  if (item->kind != MOTE_ITEM_LIST || item->count != 2) {
    mote_report_wrong_type(&reading, item, "[columns, rows]");
    return false;
  }
  double columns = 1;
  double rows = 1;
  bool read = mote_read_literal(&reading, item->children[0], &columns);
  if (!mote_read_literal(&reading, item->children[1], &rows) || !read) {
    return false;
  }
  grid[0] = (int)columns;
  grid[1] = (int)rows;
  return true;
}

static bool read_grid(mote_loader *loader, const mote_item *item, mote_texture *texture) {
  int grid[2] = {1, 1};
  bool read = mote_read_grid(loader, mote_table_find(&mote_texture_table, "grid", -1), item, grid);
  texture->columns = grid[0];
  texture->rows = grid[1];
  return read;
}

static bool check_cells(mote_loader *loader, const mote_item *grid, const draft *made) {
  const mote_image *image = made->images[0];
  if (image && (image->width < made->texture.columns || image->height < made->texture.rows)) {
    mote_load_error(loader, grid, MOTE_CODE_CONFLICTING_KEYS,
                    "the grid has more cells than the image, at %dx%d, has pixels", image->width,
                    image->height);
    mote_load_help(loader, "\"grid\" counts columns and rows, not the pixels of a cell");
    return false;
  }
  return true;
}

const mote_texture *mote_read_texture(mote_loader *loader, const mote_field *field,
                                      const mote_item *item) {
  if (item->kind != MOTE_ITEM_OBJECT) {
    mote_reading reading = mote_reading_of(loader, field);
    mote_report_wrong_type(&reading, item, "a path or an object");
    if (field->table == &mote_layer_table && mote_table_find(field->table, field->key, -1)) {
      mote_load_help(loader,
                     "a layer's keys go under its name, as in \"layers\": {\"name\": "
                     "{\"%s\": ...}}",
                     field->key);
    } else if (item->kind == MOTE_ITEM_LIST) {
      mote_load_help(loader, "several images go in {\"files\": [...]}");
    }
    return NULL;
  }
  draft made;
  made.texture = (mote_texture){0};
  mote_read_object(loader, field, item, &made.texture, 0);
  const mote_item *file = mote_item_get(item, "file");
  const char *usual = field->default_text ? field->default_text : MOTE_BUILTIN_PREFIX "soft";
  bool read = mote_item_get(item, "files")
                  ? read_files(loader, item, &made)
                  : add_image(loader, &made, file ? file : item,
                              file ? mote_read_path(loader, file, "file") : usual);
  if (read) {
    use_builtin_grid(&made);
  }
  const mote_item *grid = mote_item_get(item, "grid");
  if (grid &&
      (!read_grid(loader, grid, &made.texture) || !read || !check_cells(loader, grid, &made))) {
    return NULL;
  }
  return read ? keep(loader, item, &made) : NULL;
}
