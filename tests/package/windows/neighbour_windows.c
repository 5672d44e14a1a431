/* Plays the other programs on a user's machine, round a command line.
 *
 *   neighbour hold SHARING FILE LINE   an editor that has the file open; SHARING is FILE_SHARE_
 * bits neighbour console LINE             a console; prints what it then shows, and its code page
 *   neighbour interrupt FILE LINE      a console in which Ctrl+C is pressed once FILE is there
 *   neighbour close                    a click on the viewer's close button
 *   neighbour kill                     the Task Manager, which ends the viewer */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { FAILED = 99, COLUMNS = 200, ROWS = 20 };

static HANDLE start(wchar_t *line, HANDLE output) {
  STARTUPINFOW given = {.cb = sizeof given,
                        .dwFlags = output ? STARTF_USESTDHANDLES : 0,
                        .hStdOutput = output,
                        .hStdError = output};
  PROCESS_INFORMATION child;
  if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &given, &child)) {
    ExitProcess(FAILED);
  }
  return child.hProcess;
}

static int finish(HANDLE child) {
  DWORD code = FAILED;
  WaitForSingleObject(child, INFINITE);
  GetExitCodeProcess(child, &code);
  return (int)code;
}

static HANDLE open_console(void) {
  FreeConsole();
  AllocConsole();
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
  return CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                     &inherited, OPEN_EXISTING, 0, NULL);
}

static int in_console(wchar_t *line) {
  HANDLE screen = open_console();
  SetConsoleOutputCP(437);
  int code = finish(start(line, screen));
  wchar_t shown[COLUMNS * ROWS];
  char text[3 * COLUMNS * ROWS];
  DWORD count = 0;
  ReadConsoleOutputCharacterW(screen, shown, COLUMNS * ROWS, (COORD){0, 0}, &count);
  int size = WideCharToMultiByte(CP_UTF8, 0, shown, (int)count, text, sizeof text, NULL, NULL);
  _setmode(_fileno(stdout), _O_BINARY);
  printf("%.*s\ncode page %u\n", size, text, GetConsoleOutputCP());
  return code;
}

static BOOL WINAPI carry_on(DWORD event) { return event == CTRL_C_EVENT; }

static int interrupt(const wchar_t *pattern, wchar_t *line) {
  HANDLE screen = open_console();
  SetConsoleCtrlHandler(NULL, FALSE);
  SetConsoleCtrlHandler(carry_on, TRUE);
  HANDLE child = start(line, screen);
  while (FindFirstFileW(pattern, &(WIN32_FIND_DATAW){0}) == INVALID_HANDLE_VALUE) {
    if (WaitForSingleObject(child, 20) != WAIT_TIMEOUT) {
      return FAILED;
    }
  }
  GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
  return WaitForSingleObject(child, 60000) == WAIT_OBJECT_0 ? 0 : FAILED;
}

static BOOL CALLBACK end_if_viewer(HWND window, LPARAM by_force) {
  wchar_t name[16];
  DWORD id = 0;
  if (IsWindowVisible(window) && GetClassNameW(window, name, 16) && wcscmp(name, L"GLFW30") == 0) {
    GetWindowThreadProcessId(window, &id);
    return by_force ? TerminateProcess(OpenProcess(PROCESS_TERMINATE, FALSE, id), 1)
                    : PostMessageW(window, WM_CLOSE, 0, 0);
  }
  return TRUE;
}

int wmain(int count, wchar_t **words) {
  if (count == 2) {
    return !EnumWindows(end_if_viewer, wcscmp(words[1], L"kill") == 0);
  }
  if (count == 5 && wcscmp(words[1], L"hold") == 0) {
    HANDLE file =
        CreateFileW(words[3], GENERIC_READ, (DWORD)_wtoi(words[2]), NULL, OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? FAILED : finish(start(words[4], NULL));
  }
  if (count == 3 && wcscmp(words[1], L"console") == 0) {
    return in_console(words[2]);
  }
  return count == 4 && wcscmp(words[1], L"interrupt") == 0 ? interrupt(words[2], words[3]) : FAILED;
}
