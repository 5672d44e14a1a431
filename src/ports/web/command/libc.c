/* The C library's calls that name a file, which a module with no JavaScript of Emscripten's lacks.
 * A path goes to Node as it is, so it may be a Windows one. */
#define _POSIX_C_SOURCE 200809L

#include "ports/web/command/host.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)

/* Under both open and fopen. What is opened to write is made, or emptied. */
int __syscall_openat(int folder, intptr_t path, int flags, ...) {
  (void)folder;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return mote_node_open((const char *)path, (flags & O_ACCMODE) != O_RDONLY, !(flags & O_NONBLOCK));
}

static int describe(const char *path, int descriptor, struct stat *info) {
  enum { BILLION = 1000000000 };
  mote_node_status status;
  if (!mote_node_succeeded(mote_node_status_of(path, descriptor, &status))) {
    return -1;
  }
  *info =
      (struct stat){.st_mode = (mode_t)status.mode,
                    .st_size = (off_t)status.size,
                    .st_mtim = {status.modified_ns / BILLION, (long)(status.modified_ns % BILLION)},
                    .st_ino = status.inode};
  return 0;
}

int stat(const char *restrict path, struct stat *restrict info) { return describe(path, -1, info); }
int fstat(int descriptor, struct stat *info) { return describe(NULL, descriptor, info); }
int remove(const char *path) { return mote_node_succeeded(mote_node_remove(path)) ? 0 : -1; }

/* Names on Windows and macOS may take more bytes than a dirent has room for. */
struct __dirstream {
  char *names, *next;
  union {
    struct dirent entry;
    char room[offsetof(struct dirent, d_name) + 1024];
  };
};

DIR *opendir(const char *path) {
  DIR *folder = calloc(1, sizeof *folder);
  if (!folder || !mote_node_succeeded(mote_node_list(path, &folder->names))) {
    free(folder);
    return NULL;
  }
  folder->next = folder->names;
  return folder;
}

struct dirent *readdir(DIR *folder) {
  size_t length = strcspn(folder->next, "/"), start = offsetof(struct dirent, d_name);
  if (length == 0) {
    return NULL;
  }
  snprintf(folder->room + start, sizeof folder->room - start, "%.*s", (int)length, folder->next);
  folder->next += length + 1;
  return &folder->entry;
}

int closedir(DIR *folder) {
  free(folder->names);
  free(folder);
  return 0;
}

char *__real_strerror(int number);

/* Where musl's words differ from those of the command on Linux. */
const char *__wrap_strerror(int number) {
  switch (number) {
  case EBUSY: return "Device or resource busy";
  case EDQUOT: return "Disk quota exceeded";
  case EIO: return "Input/output error";
  case ELOOP: return "Too many levels of symbolic links";
  case EMFILE: return "Too many open files";
  case ENAMETOOLONG: return "File name too long";
  case ENOMEM: return "Cannot allocate memory";
  case EXDEV: return "Invalid cross-device link";
  default: return __real_strerror(number);
  }
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
