#include "project/shipped.h"

#include "os/heap.h"
#include "os/platform.h"

#include <stdlib.h>
#include <string.h>

/* A build folder has a file beside the tool that names the source folder. */
static char *data_folder(const char *tool_folder) {
  char *pointer_path = mote_heap_format("%s/mote-data-folder.txt", tool_folder);
  FILE *pointer = fopen(pointer_path, "rb");
  free(pointer_path);
  if (!pointer) {
    return mote_heap_format("%s/%s", tool_folder, MOTE_INSTALLED_DATA);
  }
  char folder[FILENAME_MAX];
  size_t length = fread(folder, 1, sizeof folder, pointer);
  fclose(pointer);
  return mote_heap_format("%.*s", (int)length, folder);
}

char *mote_shipped_path(const char *name) {
  char *tool = mote_executable_path();
  char *slash = tool ? strrchr(tool, '/') : NULL;
  char *real = NULL;
  if (slash) {
    *slash = '\0';
    char *folder = data_folder(tool);
    char *path = mote_heap_format("%s/%s", folder, name);
    real = mote_real_path(path);
    free(path);
    free(folder);
  }
  free(tool);
  return real;
}

bool mote_is_shipped(const char *path) {
  static const char *const names[] = {"presets", "effects"};
  char *real = mote_real_path(path);
  bool shipped = false;
  for (size_t i = 0; real && i < sizeof names / sizeof *names; i++) {
    char *folder = mote_shipped_path(names[i]);
    shipped |= folder && mote_starts_with(real, folder) && real[strlen(folder)] == '/';
    free(folder);
  }
  free(real);
  return shipped;
}
