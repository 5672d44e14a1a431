#include "project/paths.h"

#include "base/path.h"
#include "os/heap.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

static const char *needed(const char *text) {
  if (!text) {
    mote_heap_exhausted();
  }
  return text;
}

const char *mote_path_real(mote_arena *arena, const char *path) {
  char *folder = mote_real_path(needed(mote_path_folder(arena, path)));
  const char *real = needed(folder ? mote_path_join(arena, folder, mote_path_name(path))
                                   : mote_arena_string(arena, path));
  free(folder);
  return real;
}

const char *mote_path_from(mote_arena *arena, const char *folder, const char *path) {
  path = mote_path_real(arena, path);
  size_t top = 1 + strcspn(path + 1, "/") + 1;
  bool related = strncmp(needed(mote_arena_printf(arena, "%s/", folder)), path, top) == 0;
  return related ? needed(mote_path_relative(arena, folder, path)) : path;
}

const char *mote_path_moved(mote_arena *arena, const char *path, const char *from, const char *to) {
  const char *old = needed(mote_path_folder(arena, mote_path_real(arena, from)));
  const char *folder = needed(mote_path_folder(arena, mote_path_real(arena, to)));
  return !*path || mote_path_is_absolute(path) || strcmp(old, folder) == 0
             ? path
             : mote_path_from(arena, folder, needed(mote_path_join(arena, old, path)));
}
