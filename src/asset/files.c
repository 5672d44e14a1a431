#include "asset/asset.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/source.h"

#include <string.h>

typedef struct spelling_search {
  mote_arena *arena;
  const char *name, *found;
} spelling_search;

static void compare_spelling(void *user, const char *entry) {
  spelling_search *search = user;
  if (mote_equal_ignoring_case(entry, search->name) &&
      (!search->found || strcmp(entry, search->name) == 0)) {
    search->found = mote_arena_string(search->arena, entry);
  }
}

/* The entry of `folder` that is `name` but for letter case; `name` itself if that is there. */
static const char *spelling_in(mote_arena *arena, const char *folder, const char *name) {
  if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) {
    return name;
  }
  spelling_search search = {arena, name, NULL};
  mote_folder_list(folder, compare_spelling, &search);
  return search.found;
}

/* The path as the disk spells it, or NULL. `differs` gets the offset of the first name to differ.
 */
static const char *true_spelling(mote_arena *arena, const char *path, size_t *differs) {
  char *spelled = mote_arena_string(arena, path);
  *differs = SIZE_MAX;
  for (size_t at = strspn(path, "/"); spelled && path[at]; at += strspn(path + at, "/")) {
    size_t length = strcspn(path + at, "/");
    const char *folder = at ? mote_arena_text(arena, spelled, at) : ".";
    const char *name = mote_arena_text(arena, path + at, length);
    const char *found = folder && name ? spelling_in(arena, folder, name) : NULL;
    if (!found) {
      return NULL;
    }
    if (*differs == SIZE_MAX && strcmp(found, name) != 0) {
      *differs = at;
    }
    memcpy(spelled + at, found, length);
    at += length;
  }
  return *differs == SIZE_MAX ? NULL : spelled;
}

static bool explain_failure(const char *path, mote_asset_error *error) {
  mote_arena arena = {0};
  size_t differs = 0;
  const char *spelled = error->missing ? true_spelling(&arena, path, &differs) : NULL;
  if (spelled) {
    mote_asset_fail(error, "the letter case differs: on disk it is \"%s\"", spelled + differs);
  }
  mote_arena_destroy(&arena);
  return false;
}

bool mote_asset_read(mote_file_reader *read, const char *path, mote_file *file,
                     mote_asset_error *error) {
  bool found = read ? read(path, file, error)
                    : mote_file_read(NULL, path, MOTE_ASSET_FILE_LIMIT, file, error);
  return found || explain_failure(path, error);
}

bool mote_asset_read_effect(void *cache, const char *path, mote_file *file,
                            mote_asset_error *error) {
  (void)cache;
  return mote_file_read(NULL, path, mote_source_limit(path), file, error) ||
         explain_failure(path, error);
}
