/* What a double-click starts. It runs `mote view` with no console, on any files that were dropped
 * on it, and shows in a dialog what that says if it fails. */
#include "base/path.h"
#include "os/platform.h"
#include "os/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int complain(const char *message) {
  MessageBoxA(NULL, message, "mote", MB_ICONERROR | MB_SETFOREGROUND);
  return 1;
}

static char last_error[1024] = "mote stopped unexpectedly.";

static DWORD WINAPI read_errors(void *output) {
  char line[sizeof last_error];
  while (fgets(line, sizeof line, output)) {
    if (mote_starts_with(line, "mote: error: ")) {
      memcpy(last_error, line, sizeof line);
    }
  }
  return 0;
}

/* The output may not end with the viewer, if the system has started a program that inherited it.
 * The reader is then still in the C library, whose own exit would wait for it. */
static _Noreturn void end_with(const mote_process *viewer) {
  DWORD code = 1;
  HANDLE reader = CreateThread(NULL, 0, read_errors, viewer->output, 0, NULL);
  WaitForSingleObject(viewer->handle, INFINITE);
  GetExitCodeProcess(viewer->handle, &code);
  if (code != 0) {
    WaitForSingleObject(reader, 1000);
    complain(last_error);
  }
  TerminateProcess(GetCurrentProcess(), code);
  abort();
}

int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, char *line, int show) {
  (void)instance, (void)previous, (void)line, (void)show;
  /* Windows shows a busy pointer until a program has taken its first message. */
  PostThreadMessageA(GetCurrentThreadId(), WM_NULL, 0, 0);
  GetMessageA(&(MSG){0}, NULL, 0, 0);

  mote_arena arena = {0};
  const char *self = mote_executable_path();
  const char *tool = self ? mote_path_beside(&arena, self, MOTE_TOOL) : NULL;
  if (!tool || mote_entry_at(tool).kind != MOTE_ENTRY_FILE) {
    return complain(MOTE_TOOL " is not beside this program. Unpack the whole zip file first, and "
                              "keep its folders together.");
  }
  mote_strings words = {0};
  mote_strings_add(&words, "mote");
  mote_strings_add(&words, "view");
  mote_strings_add(&words, "--desktop");
  for (int i = 1; i < __argc; i++) {
    mote_strings_add(&words, __argv[i]);
  }
  mote_process viewer;
  if (!mote_process_start(&viewer, tool, &words)) {
    return complain(mote_heap_format("Cannot run %s: %s.", tool, strerror(errno)));
  }
  end_with(&viewer);
}
