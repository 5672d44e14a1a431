#include "viewer/model/host.h"

#include "base/path.h"
#include "edit/values.h"

#include <string.h>

const char *mote_host_message(mote_arena *arena, const char *path, const char *line) {
  size_t folder = MOTE_IN_BROWSER && path ? (size_t)(mote_path_name(path) - path) : 0;
  if (!folder) {
    return line;
  }
  mote_text shown = {0};
  for (const char *c = line; *c;) {
    bool starts_word = c == line || c[-1] == '"' || c[-1] == ' ';
    if (starts_word && strncmp(c, path, folder) == 0) {
      c += folder;
    } else {
      mote_text_add_bytes(&shown, c++, 1);
    }
  }
  return mote_keep(arena, &shown);
}
