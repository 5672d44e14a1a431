/* The tool's manifest makes UTF-8 its code page, so the narrow functions take any path. */
#include "os/interrupt.h"
#include "os/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { PATH_BYTES = 4096 };

/* Always false, to be returned. */
static bool failed(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME: errno = ENOENT; break;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
  case ERROR_ACCESS_DENIED:
  case ERROR_SHARING_VIOLATION: errno = EACCES; break;
  case ERROR_DISK_FULL: errno = ENOSPC; break;
  default: errno = EIO; break;
  }
  return false;
}

static BOOL WINAPI on_control(DWORD event) {
  bool may_be_caught = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  return !mote_interrupt_arrive(may_be_caught, remove);
}

static HANDLE handle_of(FILE *stream) { return (HANDLE)_get_osfhandle(_fileno(stream)); }

static void prepare_stream(FILE *stream) {
  DWORD mode = 0;
  if (GetConsoleMode(handle_of(stream), &mode)) {
    SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  } else {
    _setmode(_fileno(stream), _O_BINARY);
  }
}

void mote_platform_start(void) {
  SetConsoleCtrlHandler(on_control, TRUE);
  SetConsoleOutputCP(CP_UTF8);
  prepare_stream(stdout);
  prepare_stream(stderr);
}

/* Windows counts in 100 ns. */
static int64_t ticks_of(FILETIME time) {
  return (int64_t)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

static int64_t since_1970(int64_t ticks) {
  return (int64_t)((uint64_t)(ticks - 116444736000000000) * 100);
}

double mote_clock_seconds(void) {
  LARGE_INTEGER count;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

/* GetThreadTimes moves only every 16 ms, which is useless for timing one step. */
double mote_clock_thread_seconds(void) { return mote_clock_seconds(); }

int64_t mote_clock_wall_ns(void) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  return since_1970(ticks_of(now));
}

void mote_clock_sleep(double seconds) { Sleep(seconds > 0 ? (DWORD)(seconds * 1000 + 0.5) : 0); }

int mote_processor_count(void) {
  SYSTEM_INFO info;
  GetSystemInfo(&info);
  return (int)info.dwNumberOfProcessors;
}

static HANDLE open_attributes(const char *path) {
  return CreateFileA(path, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

mote_disk_entry mote_entry_at(const char *path) {
  HANDLE file = open_attributes(path);
  if (file == INVALID_HANDLE_VALUE) {
    failed();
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

bool mote_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
  char pattern[PATH_BYTES];
  snprintf(pattern, sizeof pattern, "%s/*", path);
  WIN32_FIND_DATAA found;
  HANDLE search = FindFirstFileA(pattern, &found);
  if (search == INVALID_HANDLE_VALUE) {
    return failed();
  }
  do {
    if (strcmp(found.cFileName, ".") != 0 && strcmp(found.cFileName, "..") != 0) {
      visit(user, found.cFileName);
    }
  } while (FindNextFileA(search, &found));
  FindClose(search);
  return true;
}

bool mote_folder_create(const char *path) { return CreateDirectoryA(path, NULL) || failed(); }

/* `length` is what the call that filled the buffer returned. */
static char *portable_path(char *path, DWORD length) {
  if (length == 0 || length >= PATH_BYTES) {
    failed();
    return NULL;
  }
  for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
    *at = '/';
  }
  if (strncmp(path, "//?/UNC/", 8) == 0) {
    path[6] = '/';
    return _strdup(path + 6);
  }
  return _strdup(strncmp(path, "//?/", 4) == 0 ? path + 4 : path);
}

char *mote_real_path(const char *path) {
  HANDLE file = open_attributes(path);
  if (file == INVALID_HANDLE_VALUE) {
    failed();
    return NULL;
  }
  char real[PATH_BYTES];
  DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, FILE_NAME_NORMALIZED);
  CloseHandle(file);
  return portable_path(real, length);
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

FILE *mote_scratch_open(const char *path, const char *like) {
  DWORD attributes = GetFileAttributesA(like);
  if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY)) {
    errno = EACCES;
    return NULL;
  }
  /* Shared for deletion, so that an interrupt can remove it while it is open. */
  HANDLE file = CreateFileA(path, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) {
    failed();
    return NULL;
  }
  return _fdopen(_open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY), "wb");
}

bool mote_scratch_sync(FILE *file) { return FlushFileBuffers(handle_of(file)) || failed(); }

bool mote_scratch_rename(const char *from, const char *to) {
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) || failed();
}

unsigned mote_process_id(void) { return GetCurrentProcessId(); }

void mote_interrupt_when_abandoned(void) {}

/* A pipe cannot be waited on, only asked. What is no pipe, or is closed, is ready. */
bool mote_input_wait(double seconds) {
  double end = mote_clock_seconds() + seconds;
  DWORD count = 0;
  while (PeekNamedPipe(handle_of(stdin), NULL, 0, NULL, &count, NULL) && !count) {
    if (mote_clock_seconds() >= end) {
      return false;
    }
    Sleep(2);
  }
  return true;
}

size_t mote_input_read(void *bytes, size_t size) {
  DWORD count = 0;
  return ReadFile(handle_of(stdin), bytes, (DWORD)size, &count, NULL) ? count : 0;
}

bool mote_stream_is_terminal(FILE *stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode);
}
