/* The tool's manifest makes UTF-8 its code page, so the narrow functions take any path. */
#include "base/path.h"
#include "os/platform.h"
#include "os/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { PATH_BYTES = 4096, SAVE_TRIES = 25, SAVE_PAUSE_MS = 20 };

/* Windows counts in 100 ns. */
static int64_t ticks_of(FILETIME time) {
  return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

static int64_t since_1970(int64_t ticks) {
  return (int64_t)((uint64_t)(ticks - 116444736000000000) * 100);
}

int64_t mote_clock_wall_ns(void) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  return since_1970(ticks_of(now));
}

static HANDLE open_attributes(const char *path) {
  return CreateFileA(path, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

mote_disk_entry mote_entry_at(const char *path) {
  HANDLE file = open_attributes(path);
  if (file == INVALID_HANDLE_VALUE) {
    mote_windows_failed();
    return (mote_disk_entry){0};
  }
  mote_disk_entry entry = {.kind = MOTE_ENTRY_OTHER};
  BY_HANDLE_FILE_INFORMATION info;
  if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info)) {
    bool is_folder = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    entry.kind = is_folder ? MOTE_ENTRY_FOLDER : MOTE_ENTRY_FILE;
    entry.size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    entry.modified_ns = entry.changed_ns = since_1970(ticks_of(info.ftLastWriteTime));
    entry.device = info.dwVolumeSerialNumber;
    entry.inode = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow;
    FILE_BASIC_INFO basic;
    if (GetFileInformationByHandleEx(file, FileBasicInfo, &basic, sizeof basic)) {
      entry.changed_ns = since_1970(basic.ChangeTime.QuadPart);
    }
  }
  CloseHandle(file);
  return entry;
}

bool mote_folder_create(const char *path) {
  return CreateDirectoryA(path, NULL) || mote_windows_failed();
}

bool mote_folder_enter(const char *path) {
  return SetCurrentDirectoryA(path) || mote_windows_failed();
}

/* `length` is what the call that filled the buffer returned. */
static char *portable_path(char *path, DWORD length) {
  if (length == 0 || length >= PATH_BYTES) {
    mote_windows_failed();
    return NULL;
  }
  mote_path_use_slashes(path);
  if (strncmp(path, "//?/UNC/", 8) == 0) {
    path[6] = '/';
    return _strdup(path + 6);
  }
  return _strdup(strncmp(path, "//?/", 4) == 0 ? path + 4 : path);
}

char *mote_real_path(const char *path) {
  HANDLE file = open_attributes(path);
  if (file == INVALID_HANDLE_VALUE) {
    mote_windows_failed();
    return NULL;
  }
  char real[PATH_BYTES];
  DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, FILE_NAME_NORMALIZED);
  CloseHandle(file);
  /* Some virtual drives cannot tell. */
  return portable_path(real, length ? length : GetFullPathNameA(path, sizeof real, real, NULL));
}

char *mote_link_target(const char *path) {
  WIN32_FIND_DATAA found;
  HANDLE search = FindFirstFileA(path, &found);
  if (search == INVALID_HANDLE_VALUE) {
    return NULL;
  }
  FindClose(search);
  bool is_link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                 found.dwReserved0 == IO_REPARSE_TAG_SYMLINK;
  return is_link ? mote_real_path(path) : NULL;
}

char *mote_executable_path(void) {
  char path[PATH_BYTES];
  return portable_path(path, GetModuleFileNameA(NULL, path, sizeof path));
}

char *mote_temporary_folder(void) {
  char path[PATH_BYTES];
  return portable_path(path, GetTempPathA(sizeof path, path));
}

char *mote_home_folder(void) {
  char path[PATH_BYTES];
  return portable_path(path, GetEnvironmentVariableA("USERPROFILE", path, sizeof path));
}

/* It is often not under the home folder, as when OneDrive keeps it. */
char *mote_documents_folder(void) {
  char path[PATH_BYTES];
  bool found = SHGetFolderPathA(NULL, CSIDL_PERSONAL, NULL, SHGFP_TYPE_CURRENT, path) == S_OK;
  return found ? portable_path(path, (DWORD)strlen(path)) : mote_home_folder();
}

/* The C library's tmpfile writes in the root of the drive, where most users may not. */
FILE *mote_temporary_file(void) {
  wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
  HANDLE file = GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"mote", 0, path)
                    ? CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                                  FILE_FLAG_DELETE_ON_CLOSE, NULL)
                    : INVALID_HANDLE_VALUE;
  if (file == INVALID_HANDLE_VALUE) {
    mote_windows_failed();
    return NULL;
  }
  return _fdopen(_open_osfhandle((intptr_t)file, _O_RDWR | _O_BINARY), "w+b");
}

FILE *mote_scratch_open(const char *path, const char *like) {
  DWORD attributes = GetFileAttributesA(like);
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY)) {
    errno = EACCES;
    return NULL;
  }
  /* Shared for deletion, so that an interrupt can remove it while it is open. */
  HANDLE file = CreateFileA(path, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) {
    mote_windows_failed();
    return NULL;
  }
  return _fdopen(_open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY), "wb");
}

bool mote_scratch_sync(FILE *file) {
  return FlushFileBuffers(mote_windows_handle(file)) || mote_windows_failed();
}

static bool set_size(HANDLE file, LARGE_INTEGER size) {
  return SetFileInformationByHandle(file, FileEndOfFileInfo, &(FILE_END_OF_FILE_INFO){size},
                                    sizeof(FILE_END_OF_FILE_INFO));
}

/* The size comes first, so that a full disk or a locked file is met while nothing has changed. */
static bool copy_contents(HANDLE from, HANDLE to) {
  LARGE_INTEGER size;
  OVERLAPPED whole = {0};
  if (!GetFileSizeEx(from, &size) ||
      !LockFileEx(to, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, MAXDWORD, MAXDWORD,
                  &whole) ||
      !UnlockFileEx(to, 0, MAXDWORD, MAXDWORD, &whole) || !set_size(to, size)) {
    return false;
  }
  char bytes[1 << 16];
  for (DWORD count = 1, written = 0; count > 0;) {
    if (!ReadFile(from, bytes, sizeof bytes, &count, NULL) ||
        (count > 0 && !WriteFile(to, bytes, count, &written, NULL))) {
      return false;
    }
  }
  return FlushFileBuffers(to);
}

static bool overwrite(const char *from, const char *to) {
  HANDLE source = CreateFileA(from, GENERIC_READ, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
  if (source == INVALID_HANDLE_VALUE) {
    return mote_windows_failed();
  }
  HANDLE target = CreateFileA(to, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
  bool copied =
      (target != INVALID_HANDLE_VALUE && copy_contents(source, target)) || mote_windows_failed();
  if (target != INVALID_HANDLE_VALUE) {
    CloseHandle(target);
  }
  CloseHandle(source);
  if (copied) {
    DeleteFileA(from);
  }
  return copied;
}

/* A file that is open cannot be replaced. A virus scanner or an indexer soon lets go of it. An
 * editor may hold it for hours, but most let others write. */
bool mote_scratch_rename(const char *from, const char *to) {
  char *real = mote_real_path(to); /* so that the name keeps its letter case */
  const char *target = real ? real : to;
  bool saved = false;
  for (int tries = 0; !saved && tries < SAVE_TRIES; tries++) {
    Sleep(tries ? SAVE_PAUSE_MS : 0);
    saved = MoveFileExA(from, target, MOVEFILE_REPLACE_EXISTING) || mote_windows_failed();
    if (!saved && errno != EACCES && errno != EBUSY) {
      break;
    }
    saved = saved || (real && tries > 0 && overwrite(from, target));
  }
  free(real);
  return saved;
}
