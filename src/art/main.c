#include "art/art.h"
#include "os/output.h"

#include <stdio.h>
#include <stdlib.h>

#define X(name) void mote_recipe_##name(void);
MOTE_RECIPE_LIST
#undef X

static const struct {
  const char *name;
  void (*run)(void);
} recipes[] = {
#define X(name) {#name, mote_recipe_##name},
    MOTE_RECIPE_LIST};

static const char *root = ".";
static long every = 1;

void mote_art_stop(const char *format, ...) {
  mote_text message = {0};
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&message, format, arguments);
  va_end(arguments);
  fprintf(stderr, "mote_art: %s\n", mote_text_string(&message));
  exit(1);
}

void *mote_art_array(size_t count, size_t item_size) {
  void *memory = calloc(count ? count : 1, item_size);
  if (!memory) {
    mote_art_stop("out of memory");
  }
  return memory;
}

bool mote_art_wants_frame(int frame) { return frame % every == 0; }

void mote_art_write(const char *path, const void *data, size_t size) {
  mote_arena arena = {0};
  char *full = mote_arena_printf(&arena, "%s/%s", root, path);
  if (!full || !mote_output_write(full, data, size)) {
    mote_art_stop("cannot write %s/%s", root, path);
  }
  printf("%s (%zu KiB)\n", full, (size + 1023) / 1024);
  mote_arena_destroy(&arena);
}

static int usage(void) {
  fputs("usage: mote_art [-o ROOT] [--every N] all | RECIPE...\n"
        "Writes the shipped art under ROOT, the current folder by default.\n"
        "--every N draws only each Nth frame of a costly sheet, for a quick look.\nRecipes:",
        stderr);
  for (size_t i = 0; i < MOTE_COUNT_OF(recipes); i++) {
    fprintf(stderr, " %s", recipes[i].name);
  }
  fputs("\n", stderr);
  return 2;
}

static bool run(const char *name) {
  bool found = false;
  for (size_t i = 0; i < MOTE_COUNT_OF(recipes); i++) {
    if (strcmp(name, "all") == 0 || strcmp(name, recipes[i].name) == 0) {
      recipes[i].run();
      found = true;
    }
  }
  return found;
}

int main(int count, char **arguments) {
  int at = 1;
  for (; at + 1 < count && arguments[at][0] == '-'; at += 2) {
    if (strcmp(arguments[at], "-o") == 0) {
      root = arguments[at + 1];
    } else if (strcmp(arguments[at], "--every") == 0) {
      every = strtol(arguments[at + 1], NULL, 10);
    } else {
      return usage();
    }
  }
  if (at == count || every < 1) {
    return usage();
  }
  for (; at < count; at++) {
    if (!run(arguments[at])) {
      return usage();
    }
  }
  return 0;
}
