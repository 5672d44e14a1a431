#define _POSIX_C_SOURCE 200809L

#include "base/file.h"

#include "base/compiler.h"
#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#ifndef S_ISREG /* Visual Studio has neither */
#define S_ISREG(mode) (((mode)&_S_IFMT) == _S_IFREG)
#define S_ISDIR(mode) (((mode)&_S_IFMT) == _S_IFDIR)
#endif

static int open_for_reading(const char *path) {
  wchar_t wide[4096];
  if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MOTE_COUNT_OF(wide))) {
    errno = ENOENT;
    return -1;
  }
  DWORD attributes = GetFileAttributesW(wide);
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY)) {
    errno = EISDIR;
    return -1;
  }
  /* It is shared in every way, so that reading never stops an editor from saving. An editor that is
   * saving may not share it, and is given a moment to finish. */
  for (int tries = 0;; tries++) {
    HANDLE file =
        CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, OPEN_EXISTING, 0, NULL);
    if (file != INVALID_HANDLE_VALUE) {
      return _open_osfhandle((intptr_t)file, _O_RDONLY | _O_BINARY);
    }
    DWORD cause = GetLastError();
    if (cause != ERROR_SHARING_VIOLATION || tries == 20) {
      errno = cause == ERROR_SHARING_VIOLATION ? EBUSY
              : cause == ERROR_ACCESS_DENIED   ? EACCES
                                               : ENOENT;
      return -1;
    }
    Sleep(10);
  }
}

uint64_t mote_file_stamp(const char *path) {
  wchar_t wide[4096];
  WIN32_FILE_ATTRIBUTE_DATA facts;
  if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, MOTE_COUNT_OF(wide)) ||
      !GetFileAttributesExW(wide, GetFileExInfoStandard, &facts)) {
    return 1;
  }
  const DWORD parts[] = {facts.nFileSizeLow, facts.nFileSizeHigh,
                         facts.ftLastWriteTime.dwLowDateTime, facts.ftLastWriteTime.dwHighDateTime};
  return mote_hash_bytes(0, parts, sizeof parts) | 1;
}
#else
#include <unistd.h>

/* Without O_NONBLOCK, opening a FIFO waits for a writer. */
static int open_for_reading(const char *path) {
  return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
}

uint64_t mote_file_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    return 1;
  }
#ifdef __APPLE__
  long nanoseconds = status.st_mtimensec;
#else
  long nanoseconds = status.st_mtim.tv_nsec;
#endif
  const int64_t parts[] = {status.st_size, status.st_mtime, nanoseconds, (int64_t)status.st_ino};
  return mote_hash_bytes(0, parts, sizeof parts) | 1;
}
#endif

typedef struct file_block {
  mote_allocator allocator;
  size_t size; /* of the whole block */
  mote_most_aligned data[];
} file_block;

static void release_block(void *handle) {
  file_block *block = handle;
  mote_allocator allocator = block->allocator;
  mote_release(&allocator, block, block->size);
}

/* strerror is neither thread-safe nor the same in every language. */
static bool refuse(mote_asset_error *error, int number) {
  const char *cause = "the system could not read it";
  switch (number) {
  case ENOENT:
  case ENOTDIR: cause = "there is no such file"; break;
  case EISDIR: cause = "it is a folder"; break;
  case EACCES:
  case EPERM: cause = "permission is denied"; break;
  case EBUSY: cause = "another program holds it open"; break;
  case ELOOP: cause = "its links form a loop"; break;
  case ENAMETOOLONG: cause = "its name is too long"; break;
  case ENXIO: cause = "it is not a regular file"; break;
  case ENOMEM: cause = "memory ran out"; break;
  default: break;
  }
  error->missing = number == ENOENT || number == ENOTDIR;
  snprintf(error->message, sizeof error->message, "%s", cause);
  return false;
}

static bool refuse_size(mote_asset_error *error, size_t limit) {
  bool whole = limit % (1u << 20) == 0;
  snprintf(error->message, sizeof error->message, "it is larger than the limit of %llu %s",
           (unsigned long long)(whole ? limit >> 20 : limit), whole ? "MiB" : "bytes");
  return false;
}

static bool read_open_file(const mote_allocator *allocator, int descriptor, size_t limit,
                           mote_file *file, mote_asset_error *error) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) {
    return refuse(error, errno);
  }
  if (!S_ISREG(status.st_mode)) {
    return refuse(error, S_ISDIR(status.st_mode) ? EISDIR : ENXIO);
  }
  if ((uint64_t)status.st_size > limit) {
    return refuse_size(error, limit);
  }
  size_t size = (size_t)status.st_size, done = 0;
  file_block *block = mote_allocate(allocator, sizeof *block + size + 1);
  if (!block) {
    return refuse(error, ENOMEM);
  }
  block->allocator = allocator ? *allocator : (mote_allocator){0};
  block->size = sizeof *block + size + 1;
  char *data = (char *)block->data;
  while (done < size) {
    unsigned piece = size - done < 1u << 30 ? (unsigned)(size - done) : 1u << 30;
    long got = (long)read(descriptor, data + done, piece);
    if (got > 0) {
      done += (size_t)got;
    } else if (got == 0) {
      break; /* it shrank while being read */
    } else if (errno != EINTR) {
      release_block(block);
      return refuse(error, EIO);
    }
  }
  data[done] = '\0';
  *file = (mote_file){{release_block, block}, data, done};
  return true;
}

bool mote_file_read(const mote_allocator *allocator, const char *path, size_t limit,
                    mote_file *file, mote_asset_error *error) {
  *file = (mote_file){0};
  error->missing = false;
  int descriptor = open_for_reading(path);
  if (descriptor < 0) {
    return refuse(error, errno);
  }
  bool ok = read_open_file(allocator, descriptor, limit, file, error);
  close(descriptor);
  return ok;
}

void mote_file_release(mote_file *file) {
  if (file->owner.release) {
    file->owner.release(file->owner.handle);
  }
  *file = (mote_file){0};
}
