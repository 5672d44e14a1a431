#include "project/file_kind.h"

#include "base/path.h"

static const char *const extensions[MOTE_FILE_OTHER][7] = {
    [MOTE_FILE_IMAGE] = {".png", ".jpg", ".jpeg", ".tga", ".bmp"},
    [MOTE_FILE_MODEL] = {".gltf", ".glb", ".obj", ".x", ".fbx", ".dae"},
    [MOTE_FILE_SOUND] = {".ogg", ".wav"},
    [MOTE_FILE_FIELD] = {".fga"},
    [MOTE_FILE_EFFECT] = {".json", ".jsonc"},
};

mote_file_kind mote_file_kind_of(const char *path) {
  for (int kind = 0; kind < MOTE_FILE_OTHER; kind++) {
    for (const char *const *extension = extensions[kind]; *extension; extension++) {
      if (mote_path_has_extension(path, *extension)) {
        return (mote_file_kind)kind;
      }
    }
  }
  return MOTE_FILE_OTHER;
}
