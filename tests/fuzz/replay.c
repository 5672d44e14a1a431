/* Runs a fuzz target on the files given, whole and cut short, without libFuzzer. */
#include "fuzz.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CUTS = 64, LARGEST_SEED = 16 << 20 };

/* A block of the exact size lets a sanitizer see a read past the end. */
static void run(const void *data, size_t size) {
  uint8_t *copy = malloc(size ? size : 1);
  if (!copy) {
    abort();
  }
  memcpy(copy, data, size);
  LLVMFuzzerTestOneInput(copy, size);
  free(copy);
}

int main(int count, char **arguments) {
  if (count < 2) {
    fputs("no seeds to replay\n", stderr);
    return 1;
  }
  for (int i = 1; i < count; i++) {
    mote_file file;
    mote_asset_error error = {0};
    if (!mote_file_read(NULL, arguments[i], LARGEST_SEED, &file, &error)) {
      fprintf(stderr, "%s: %s\n", arguments[i], error.message);
      return 1;
    }
    fprintf(stderr, "%s\n", arguments[i]);
    for (size_t size = 0; size < file.size; size += file.size / CUTS + 1) {
      run(file.data, size);
    }
    run(file.data, file.size);
    mote_file_release(&file);
  }
  return 0;
}
