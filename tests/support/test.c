#include "support/test.h"

#include "base/folder.h"
#include "base/hash.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <process.h>
#include <windows.h>

/* Paths are UTF-8, which the narrow functions take only in a program with the tool's manifest. */
static const wchar_t *wide(const char *path) {
  static wchar_t converted[4096];
  require(MultiByteToWideChar(CP_UTF8, 0, path, -1, converted, 4096));
  return converted;
}

#define mkdir(path, mode) _wmkdir(wide(path))
#define fopen(path, mode) _wfopen(wide(path), L##mode)
#else
#include <ftw.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { BUFFER_COUNT = 64, BUFFER_SIZE = 16384 };

void test_stop(const char *what, const char *file, int line) {
  _assert_true(0, what, file, line);
  abort();
}

void test_near(double actual, double expected, double tolerance, const char *what, const char *file,
               int line) {
  if (!(fabs(actual - expected) <= tolerance)) {
    test_stop(test_format("%s is %.9g, not %.9g within %g", what, actual, expected, tolerance),
              file, line);
  }
}

void test_contains(const char *text, const char *part, const char *file, int line) {
  if (!text || !strstr(text, part)) {
    test_stop(test_format("\"%s\" is not in: %.4000s", part, text ? text : "(null)"), file, line);
  }
}

uint32_t test_random(uint32_t *seed, uint32_t below) {
  *seed += MOTE_HASH_GOLDEN;
  return (uint32_t)(((uint64_t)mote_hash(*seed) * below) >> 32);
}

double test_uniform(uint32_t *seed, double low, double high) {
  return low + (high - low) * test_random(seed, 1u << 30) * 0x1p-30;
}

static const char *format_list(const char *format, va_list arguments) {
  static char buffers[BUFFER_COUNT][BUFFER_SIZE];
  static unsigned next;
  char *buffer = buffers[next++ % BUFFER_COUNT];
  int length = vsnprintf(buffer, BUFFER_SIZE, format, arguments);
  require(length >= 0 && length < BUFFER_SIZE);
  return buffer;
}

const char *test_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = format_list(format, arguments);
  va_end(arguments);
  return text;
}

static int scratch_owner;

#ifdef _WIN32
static char scratch[FILENAME_MAX];

static void remove_entry(void *folder, const char *name) {
  char path[FILENAME_MAX];
  if (snprintf(path, sizeof path, "%s/%s", (char *)folder, name) > 0 && _wremove(wide(path)) != 0) {
    mote_folder_list(path, remove_entry, path);
    _wrmdir(wide(path));
  }
}

static void remove_scratch(void) {
  mote_folder_list(scratch, remove_entry, scratch);
  _wrmdir(wide(scratch));
}

static bool make_scratch(void) {
  snprintf(scratch, sizeof scratch, "%s/mote-test-%d", MOTE_BUILD_DIR, getpid());
  remove_scratch(); /* of a test that crashed, and had the same number */
  return mkdir(scratch, 0700) == 0;
}
#else
static char scratch[] = "/tmp/mote-test-XXXXXX";

static bool make_scratch(void) { return mkdtemp(scratch) != NULL; }

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
  (void)info, (void)kind, (void)walk;
  return remove(path);
}

static void remove_scratch(void) {
  if (getpid() == scratch_owner) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  }
}
#endif

const char *test_path(const char *name) {
  if (!scratch_owner) {
    require(make_scratch());
    scratch_owner = getpid();
    require(atexit(remove_scratch) == 0);
  }
  return test_format("%s/%s", scratch, name);
}

const char *test_write_bytes(const char *name, const void *data, size_t size) {
  for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
    mkdir(test_path(test_format("%.*s", (int)(slash - name), name)), 0700);
  }
  const char *path = test_path(name);
  FILE *file = fopen(path, "wb");
  require(file);
  size_t written = fwrite(data, 1, size, file);
  require(fclose(file) == 0 && written == size);
  return path;
}

const char *test_write(const char *name, const char *text) {
  return test_write_bytes(name, text, strlen(text));
}

char *test_read(const char *path, size_t *size) {
  struct stat info;
  FILE *file = fopen(path, "rb");
  if (!file) {
    return NULL;
  }
  require(fstat(fileno(file), &info) == 0);
  char *text = calloc((size_t)info.st_size + 1, 1);
  require(text);
  size_t length = fread(text, 1, (size_t)info.st_size, file);
  fclose(file);
  if (size) {
    *size = length;
  }
  return text;
}

const char *test_corpus(const char *name) {
  const char *path = test_format("%s/../shared/corpus/%s", MOTE_SOURCE_DIR, name);
  if (stat(path, &(struct stat){0}) != 0) {
    print_message("There is no corpus at %s\n", path); /* .ci/tally looks for these words */
    skip();
  }
  return path;
}

#ifndef _WIN32
test_result test_run(const char *format, ...) {
  static char *out;
  static char *err;
  va_list arguments;
  va_start(arguments, format);
  const char *command = format_list(format, arguments);
  va_end(arguments);
  int status = system(test_format("PATH=\"$(dirname '%s'):$PATH\"; cd '%s' && (%s\n) >.out 2>.err",
                                  MOTE_TOOL_PATH, test_path(""), command));
  free(out);
  free(err);
  out = test_read(test_path(".out"), NULL);
  err = test_read(test_path(".err"), NULL);
  require(out && err);
  return (test_result){WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, err};
}
#endif

static void *heap_allocate(void *user, size_t size) {
  test_heap *heap = user;
  void *memory = ++heap->allocations == heap->fail_at ? NULL : malloc(size);
  heap->live_bytes += memory ? size : 0;
  return memory;
}

static void heap_release(void *user, void *memory, size_t size) {
  ((test_heap *)user)->live_bytes -= size;
  free(memory);
}

mote_allocator test_allocator(test_heap *heap) {
  return (mote_allocator){heap_allocate, heap_release, heap};
}
