#include "base/path.h"

#include "base/text.h"

#include <string.h>

#ifdef _WIN32
enum { WINDOWS = 1 };
#elif defined __EMSCRIPTEN__
bool mote_paths_are_windows;
#define WINDOWS mote_paths_are_windows
#else
enum { WINDOWS = 0 };
#endif

bool mote_path_is_separator(char c) { return c == '/' || (WINDOWS && c == '\\'); }

void mote_path_use_slashes(char *path) {
  for (; *path; path++) {
    *path = (char)(mote_path_is_separator(*path) ? '/' : *path);
  }
}

static size_t part_length(const char *path) {
  size_t length = 0;
  while (path[length] && !mote_path_is_separator(path[length])) {
    length++;
  }
  return length;
}

static bool is_parent(const char *part) {
  return part[0] == '.' && part[1] == '.' && (!part[2] || mote_path_is_separator(part[2]));
}

static const char *next_part(const char *path) {
  path += part_length(path);
  return *path ? path + 1 : path;
}

size_t mote_path_root_length(const char *path) {
  if (WINDOWS && mote_is_letter(path[0]) && path[1] == ':') {
    return mote_path_is_separator(path[2]) ? 3 : 2;
  }
  if (WINDOWS && mote_path_is_separator(path[0]) && mote_path_is_separator(path[1])) {
    return (size_t)(next_part(next_part(path + 2)) - path);
  }
  return mote_path_is_separator(path[0]);
}

static bool is_same(const char *a, const char *b, size_t length) {
  for (size_t i = 0; i < length; i++) {
    if (WINDOWS ? mote_to_lower(a[i]) != mote_to_lower(b[i]) : a[i] != b[i]) {
      return false;
    }
  }
  return true;
}

bool mote_path_is_absolute(const char *path) { return mote_path_root_length(path) > 0; }

char *mote_path_normalise(mote_arena *arena, const char *path) {
  char *out = MOTE_ARENA_NEW(arena, char, strlen(path) + 2);
  if (!out) {
    return NULL;
  }
  size_t root = mote_path_root_length(path), length = 0, names = 0;
  for (; length < root; length++) {
    out[length] = (char)(mote_path_is_separator(path[length]) ? '/' : path[length]);
  }
  /* A share is one root, with or without its last separator. */
  bool add_slash = root > 2 && out[root - 1] != '/';
  path += root;
  if (add_slash) {
    out[length++] = '/';
    root++;
  }
  bool is_top = root && out[root - 1] == '/'; /* "D:" is a working folder, which has a parent */
  for (; *path; path = next_part(path)) {
    size_t size = part_length(path);
    if (is_parent(path) && names) {
      while (length > root && out[--length] != '/') {
      }
      names--;
    } else if (size > (size_t)(path[0] == '.') && !(is_parent(path) && is_top)) {
      if (length > root) {
        out[length++] = '/';
      }
      memcpy(out + length, path, size);
      length += size;
      names += !is_parent(path);
    }
  }
  if (!length) {
    out[length++] = '.';
  }
  out[length] = '\0';
  return out;
}

char *mote_path_join(mote_arena *arena, const char *folder, const char *path) {
  if (*folder && !mote_path_is_absolute(path)) {
    size_t length = strlen(folder);
    bool separated = mote_path_is_separator(folder[length - 1]) ||
                     (length == 2 && mote_path_root_length(folder) == 2);
    path = mote_arena_printf(arena, "%s%s%s", folder, separated ? "" : "/", path);
  }
  return path ? mote_path_normalise(arena, path) : NULL;
}

char *mote_path_folder(mote_arena *arena, const char *path) {
  const char *folder = mote_arena_text(arena, path, (size_t)(mote_path_name(path) - path));
  return folder ? mote_path_normalise(arena, folder) : NULL;
}

char *mote_path_beside(mote_arena *arena, const char *file, const char *path) {
  const char *folder = mote_path_folder(arena, file);
  return folder ? mote_path_join(arena, folder, path) : NULL;
}

char *mote_path_relative(mote_arena *arena, const char *folder, const char *path) {
  const char *from = mote_path_normalise(arena, folder);
  char *whole = mote_path_normalise(arena, path);
  if (!from || !whole) {
    return NULL;
  }
  size_t root = mote_path_root_length(from);
  if (root != mote_path_root_length(whole) || !is_same(from, whole, root)) {
    return whole;
  }
  from += strcmp(from, ".") == 0 ? 1 : root;
  const char *to = whole + root;
  while (*from && part_length(from) == part_length(to) && is_same(from, to, part_length(from))) {
    from = next_part(from);
    to = next_part(to);
  }
  if (is_parent(from)) {
    return whole;
  }
  mote_text way = {.allocator = arena->allocator};
  for (; *from; from = next_part(from)) {
    mote_text_add(&way, "../");
  }
  mote_text_add(&way, to);
  const char *joined = mote_text_finish(&way, arena);
  return joined ? mote_path_normalise(arena, joined) : NULL;
}

const char *mote_path_name(const char *path) {
  const char *name = path + mote_path_root_length(path);
  for (const char *at = name; *at; at++) {
    name = mote_path_is_separator(*at) ? at + 1 : name;
  }
  return name;
}

const char *mote_path_extension(const char *path) {
  const char *name = mote_path_name(path), *dot = strrchr(name, '.');
  return dot && dot != name && !is_parent(name) ? dot : name + strlen(name);
}

char *mote_path_stem(mote_arena *arena, const char *path) {
  const char *name = mote_path_name(path);
  return mote_arena_text(arena, name, (size_t)(mote_path_extension(path) - name));
}

bool mote_path_has_extension(const char *path, const char *extension) {
  return mote_equal_ignoring_case(mote_path_extension(path), extension);
}
