/* The console, the clocks and standard input. files_windows.c has the rest of platform.h. */
#include "os/interrupt.h"
#include "os/platform.h"
#include "os/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#ifdef __MINGW32__
/* Windows' shells leave "*.json" for the program to expand. */
int _dowildcard = -1;
#endif

bool mote_windows_failed(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME:
  case ERROR_NOT_READY:
  case ERROR_INVALID_NAME: errno = ENOENT; break;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
  case ERROR_ACCESS_DENIED: errno = EACCES; break;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION:
  case ERROR_USER_MAPPED_FILE: errno = EBUSY; break;
  case ERROR_WRITE_PROTECT: errno = EROFS; break;
  case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
  case ERROR_DISK_FULL: errno = ENOSPC; break;
  default: errno = EIO; break;
  }
  return false;
}

HANDLE mote_windows_handle(FILE *stream) { return (HANDLE)_get_osfhandle(_fileno(stream)); }

static UINT first_code_page;

/* The console outlives this program, and the next one expects it as it was. */
static void restore_console(void) { SetConsoleOutputCP(first_code_page); }

static BOOL WINAPI on_control(DWORD event) {
  bool may_be_caught = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  bool ends = mote_interrupt_arrive(may_be_caught, remove);
  if (ends) {
    restore_console();
  }
  return !ends;
}

/* Binary for a console too, so that the C library passes UTF-8 on as it is. */
static void prepare_stream(FILE *stream) {
  DWORD mode = 0;
  if (GetConsoleMode(mote_windows_handle(stream), &mode)) {
    SetConsoleMode(mote_windows_handle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  _setmode(_fileno(stream), _O_BINARY);
}

void mote_platform_start(void) {
  SetConsoleCtrlHandler(on_control, TRUE);
  mote_windows_listen_to_parent();
  first_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_console);
  prepare_stream(stdout);
  prepare_stream(stderr);
}

double mote_clock_seconds(void) {
  LARGE_INTEGER count;
  LARGE_INTEGER rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

/* It moves only every 16 ms. */
double mote_clock_thread_seconds(void) {
  FILETIME unused, kernel = {0}, user = {0};
  GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
  return ldexp((double)kernel.dwHighDateTime + user.dwHighDateTime, 32) * 1e-7 +
         ((double)kernel.dwLowDateTime + user.dwLowDateTime) * 1e-7;
}

void mote_clock_sleep(double seconds) { Sleep(seconds > 0 ? (DWORD)(seconds * 1000 + 0.5) : 0); }

int mote_processor_count(void) {
  SYSTEM_INFO info;
  GetSystemInfo(&info);
  return (int)info.dwNumberOfProcessors;
}

unsigned mote_process_id(void) { return GetCurrentProcessId(); }

/* A pipe cannot be waited on, only asked. What is no pipe, or is closed, is ready. */
bool mote_input_wait(double seconds) {
  double end = mote_clock_seconds() + seconds;
  DWORD count = 0;
  while (PeekNamedPipe(mote_windows_handle(stdin), NULL, 0, NULL, &count, NULL) && !count) {
    if (mote_clock_seconds() >= end) {
      return false;
    }
    Sleep(2);
  }
  return true;
}

size_t mote_input_read(void *bytes, size_t size) {
  DWORD count = 0;
  return ReadFile(mote_windows_handle(stdin), bytes, (DWORD)size, &count, NULL) ? count : 0;
}

void mote_stream_put(FILE *stream, const char *text) {
  if (mote_stream_is_terminal(stream)) {
    fflush(stream);
    WriteFile(mote_windows_handle(stream), text, (DWORD)strlen(text), &(DWORD){0}, NULL);
  } else {
    fputs(text, stream);
  }
}

bool mote_stream_is_terminal(FILE *stream) {
  DWORD mode = 0;
  return GetConsoleMode(mote_windows_handle(stream), &mode);
}
