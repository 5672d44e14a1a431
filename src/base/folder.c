#include "base/folder.h"

#include <string.h>

static bool is_own_entry(const char *name) {
  return strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <wchar.h>
#include <windows.h>

/* The wide functions, because a game's code page need not be UTF-8. */
bool mote_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
  enum { LONGEST_PATH = 4096 };
  wchar_t pattern[LONGEST_PATH + 2];
  int size = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, pattern, LONGEST_PATH);
  WIN32_FIND_DATAW found;
  HANDLE search = INVALID_HANDLE_VALUE;
  if (size > 1) {
    /* "D:" is the drive's working folder, and "D:/" its root. */
    wcscpy(pattern + size - 1, pattern[size - 2] == L':' ? L"*" : L"/*");
    search = FindFirstFileW(pattern, &found);
  }
  if (search == INVALID_HANDLE_VALUE) {
    DWORD cause = size > 1 ? GetLastError() : ERROR_INVALID_NAME;
    errno = cause == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    return cause == ERROR_FILE_NOT_FOUND; /* an empty drive has not even a "." */
  }
  do {
    char name[3 * MAX_PATH];
    if (WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, sizeof name, NULL, NULL) &&
        is_own_entry(name)) {
      visit(user, name);
    }
  } while (FindNextFileW(search, &found));
  FindClose(search);
  return true;
}
#else
#include <dirent.h>

bool mote_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user) {
  DIR *folder = opendir(path);
  if (!folder) {
    return false;
  }
  for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
    if (is_own_entry(entry->d_name)) {
      visit(user, entry->d_name);
    }
  }
  closedir(folder);
  return true;
}
#endif
