#include "support/files.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

bool file_is(const char *name, const char *text) {
  char *found = test_read(test_path(name), NULL);
  bool same = found && strcmp(found, text) == 0;
  free(found);
  return same;
}

bool file_has(const char *name, const char *part) {
  char *found = test_read(test_path(name), NULL);
  bool has = found && strstr(found, part);
  free(found);
  return has;
}
