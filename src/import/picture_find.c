/* Looks for textures in the folders where games keep them. A source's own names only ever pick
 * among the files listed there, so they cannot reach anything else. */
#include "import/atlas.h"

#include "base/file.h"
#include "base/path.h"
#include "os/platform.h"
#include "json/json.h"

#include <stdlib.h>
#include <string.h>

#define IMAGE_FILE_LIMIT ((size_t)256 << 20)
#define INDEX_FILE_LIMIT ((size_t)2 << 20)

enum { PLACEHOLDER_SIZE = 64 };

/* A file near the source, read when it is first needed. */
typedef struct neighbour {
  const char *path;
  int rank; /* of its folder; lower is searched first */
  bool opened;
  mote_picture *picture;
  const char *why;   /* it is no picture */
  const cJSON *json; /* an atlas or a texture map */
  const char *text;  /* a libGDX atlas */
} neighbour;

typedef struct mote_picture_library {
  mote_arena *arena;
  neighbour *files;
  size_t count, capacity;
  const char *folder; /* the one being listed */
  int rank;
} library;

enum { RANK_GIVEN, RANK_FOLDER, RANK_BESIDE };

static void add_file(library *all, const char *path) {
  neighbour *files =
      mote_arena_grow(all->arena, all->files, all->count, &all->capacity, sizeof *files);
  if (files && path) {
    all->files = files;
    files[all->count++] = (neighbour){.path = path, .rank = all->rank};
  }
}

static bool is_index_name(const char *name) {
  return mote_path_has_extension(name, ".json") || mote_path_has_extension(name, ".atlas") ||
         mote_path_has_extension(name, ".pack");
}

static void visit_name(void *user, const char *name) {
  library *all = user;
  if (mote_import_is_image_name(name) || is_index_name(name)) {
    add_file(all, mote_arena_printf(all->arena, "%s/%s", all->folder, name));
  }
}

static void add_folder(library *all, const char *folder, int rank) {
  all->folder = folder;
  all->rank = rank;
  if (folder) {
    mote_folder_list(folder, visit_name, all);
  }
}

static int compare_neighbours(const void *left, const void *right) {
  const neighbour *a = left, *b = right;
  return a->rank != b->rank ? a->rank - b->rank : strcmp(a->path, b->path);
}

static void list_neighbours(mote_importer *im, library *all) {
  static const char *const folders[] = {".",  "images",    "textures",    "img",
                                        "..", "../images", "../textures", "../img"};
  const mote_import_options *options = im->options;
  for (size_t i = 0; i < options->texture_count; i++) {
    add_file(all, options->textures[i]);
  }
  size_t given = all->count;
  add_folder(all, options->texture_folder, RANK_FOLDER);
  for (size_t i = 0; i < MOTE_COUNT_OF(folders); i++) {
    add_folder(all, mote_path_beside(im->arena, im->source->path, folders[i]),
               RANK_BESIDE + (int)i);
  }
  if (im->arena->failed) {
    mote_importer_need(im, NULL);
  }
  if (all->count > given) {
    qsort(all->files + given, all->count - given, sizeof *all->files, compare_neighbours);
  }
}

static library *open_library(mote_importer *im) {
  if (!im->library) {
    im->library = MOTE_IMPORTER_NEW(im, library, 1);
    im->library->arena = im->arena;
    if (!im->options->self_contained) {
      list_neighbours(im, im->library);
    }
  }
  return im->library;
}

/* The bytes are in the arena, and end in a zero. */
static bool read_file(mote_importer *im, const char *path, size_t limit, mote_file *file,
                      const char **why) {
  mote_allocator allocator = mote_importer_text(im).allocator;
  mote_asset_error error = {0};
  bool read = mote_file_read(&allocator, path, limit, file, &error);
  *why = mote_importer_printf(im, "%s", error.message);
  return read;
}

static mote_picture *read_picture(mote_importer *im, const char *path, const char **why) {
  mote_file file;
  return read_file(im, path, IMAGE_FILE_LIMIT, &file, why)
             ? mote_picture_decode(im, mote_path_name(path), file.data, file.size, why)
             : NULL;
}

static mote_picture *open_picture(mote_importer *im, neighbour *file, mote_span span) {
  if (!file->opened) {
    file->opened = true;
    file->picture = read_picture(im, file->path, &file->why);
  }
  if (!file->picture) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_TEXTURE, span, "cannot read \"%s\": %s",
                    file->path, file->why);
  }
  return file->picture;
}

static void open_index(mote_importer *im, neighbour *file) {
  mote_file bytes;
  if (file->opened || !is_index_name(file->path)) {
    return;
  }
  file->opened = true;
  if (!read_file(im, file->path, INDEX_FILE_LIMIT, &bytes, &file->why)) {
    return;
  }
  if (!mote_path_has_extension(file->path, ".json")) {
    file->text = bytes.data;
  } else if (strstr(bytes.data, "\"frames\"") || strstr(bytes.data, "\"images\"")) {
    file->json = mote_json_parse(im->arena, file->path, bytes.data, bytes.size, NULL).root;
  }
}

static mote_picture *find_frame(mote_importer *im, neighbour *atlas, const char *name,
                                mote_span span) {
  mote_atlas_frame frame;
  open_index(im, atlas);
  if (!(atlas->json && mote_atlas_find_json(atlas->json, name, &frame)) &&
      !(atlas->text && mote_atlas_find_gdx(im, atlas->text, name, &frame))) {
    return NULL;
  }
  const char *page_name = mote_import_file_name(frame.page);
  if (!atlas->picture || strcmp(atlas->picture->name, page_name) != 0) {
    char *path = mote_importer_need(im, mote_path_beside(im->arena, atlas->path, page_name));
    atlas->picture = read_picture(im, path, &atlas->why);
  }
  mote_picture *picture =
      atlas->picture ? mote_atlas_cut(im, atlas->picture, &frame, mote_import_file_name(name))
                     : NULL;
  if (!picture) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_TEXTURE, span, "cannot cut this from \"%s\": %s",
                    atlas->path, atlas->picture ? "it lies outside the image" : atlas->why);
  }
  return picture;
}

/* The exact name is better than one that differs in letter case or extension. */
static neighbour *find_image(const library *all, const char *name, bool beside) {
  neighbour *similar = NULL;
  for (size_t i = 0; i < all->count; i++) {
    neighbour *file = &all->files[i];
    if ((beside && file->rank > RANK_BESIDE) || (similar && file->rank > similar->rank)) {
      break;
    }
    if (is_index_name(file->path) || !mote_import_names_match(file->path, name)) {
      continue;
    }
    if (!strcmp(mote_path_name(file->path), mote_import_file_name(name))) {
      return file;
    }
    similar = similar ? similar : file;
  }
  return similar;
}

mote_picture *mote_picture_find(mote_importer *im, const char *name, mote_span span, bool beside) {
  library *all = open_library(im);
  if (!*name) {
    return NULL;
  }
  neighbour *image = find_image(all, name, beside);
  for (size_t i = 0; i < all->count && !beside; i++) {
    bool wanted = !image || all->files[i].rank == RANK_GIVEN;
    mote_picture *frame = wanted ? find_frame(im, &all->files[i], name, span) : NULL;
    if (frame) {
      return frame;
    }
  }
  return image ? open_picture(im, image, span) : NULL;
}

void mote_pictures_add(mote_importer *im, mote_pictures *pictures, mote_picture *picture,
                       mote_span span) {
  if (pictures->count == MOTE_PICTURE_MAX_FRAMES) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED, span,
                    "textures after the first %d are left out", MOTE_PICTURE_MAX_FRAMES);
  } else if (picture) {
    pictures->items[pictures->count++] = picture;
  }
}

static void report_missing(mote_importer *im, const char *name, mote_span span,
                           const char *result) {
  mote_entry *entry;
  if (*name) {
    entry = mote_report_add(im->report, MOTE_CODE_IMPORT_TEXTURE, span,
                            "cannot find the texture \"%.120s\"%s", name, result);
  } else {
    entry = mote_report_add(im->report, MOTE_CODE_IMPORT_TEXTURE, span,
                            "there is no texture to use%s", result);
  }
  mote_entry_help(entry, "name an image with --texture, or its folder with --texture-dir");
}

void mote_pictures_add_named(mote_importer *im, mote_pictures *pictures, const char *name,
                             mote_span span) {
  bool full = pictures->count == MOTE_PICTURE_MAX_FRAMES;
  if (++im->texture_searches > MOTE_PICTURE_MAX_FRAMES * 16) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, span,
                       "the file names more than the limit of %d textures",
                       MOTE_PICTURE_MAX_FRAMES * 16);
  }
  mote_picture *picture = full ? NULL : mote_picture_find(im, name, span, false);
  if (!picture && !full) {
    report_missing(im, name, span, "");
  }
  mote_pictures_add(im, pictures, picture, span);
}

bool mote_pictures_add_given(mote_importer *im, mote_pictures *pictures) {
  library *all = open_library(im);
  mote_span start = mote_importer_span(im, 0, 0);
  for (size_t i = 0; i < all->count && all->files[i].rank == RANK_GIVEN; i++) {
    if (is_index_name(all->files[i].path)) {
      continue;
    }
    neighbour *file = &all->files[i];
    if (!file->picture) {
      file->picture = read_picture(im, file->path, &file->why);
      file->opened = true;
    }
    if (!file->picture) {
      mote_importer_fail(im, MOTE_CODE_UNREADABLE_FILE, start, "cannot read --texture \"%s\": %s",
                         file->path, file->why);
    }
    mote_pictures_add(im, pictures, file->picture, start);
  }
  return pictures->count > 0;
}

static void add_mapped(mote_importer *im, mote_pictures *pictures, const cJSON *map) {
  const cJSON *emitter, *id;
  cJSON_ArrayForEach(emitter, mote_json_member(map, "emitters")) {
    const char *config = cJSON_GetStringValue(mote_json_member(emitter, "config"));
    if (pictures->count || !config || !mote_import_names_match(config, im->source->path)) {
      continue;
    }
    cJSON_ArrayForEach(id, mote_json_member(emitter, "images")) {
      const char *key = cJSON_IsString(id) ? id->valuestring : "";
      const char *path =
          cJSON_GetStringValue(mote_json_member(mote_json_member(map, "images"), key));
      mote_pictures_add_named(im, pictures, path ? path : key, mote_importer_span(im, 0, 0));
    }
  }
}

void mote_pictures_add_implied(mote_importer *im, mote_pictures *pictures) {
  library *all = open_library(im);
  for (size_t i = 0; i < all->count && !pictures->count; i++) {
    if (!strcmp(mote_path_name(all->files[i].path), "config.json")) {
      open_index(im, &all->files[i]);
      add_mapped(im, pictures, all->files[i].json);
    }
  }
  if (pictures->count) {
    return;
  }
  mote_span start = mote_importer_span(im, 0, 0);
  const char *stem = mote_importer_need(im, mote_path_stem(im->arena, im->source->path));
  for (int n = 0; n == pictures->count || n == pictures->count + 1; n++) {
    const char *name = n ? mote_importer_printf(im, "%s-%d", stem, n) : stem;
    mote_pictures_add(im, pictures, mote_picture_find(im, name, start, true), start);
    if (n == 0 && pictures->count) {
      break;
    }
  }
}

void mote_pictures_ensure(mote_importer *im, mote_pictures *pictures, const char *name,
                          mote_span span) {
  if (pictures->count) {
    return;
  }
  report_missing(im, name, span, ", so \"builtin:soft\" stands in");
  mote_picture *placeholder = MOTE_IMPORTER_NEW(im, mote_picture, 1);
  *placeholder = (mote_picture){"", NULL, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE, 1, "builtin:soft"};
  mote_pictures_add(im, pictures, placeholder, span);
}
