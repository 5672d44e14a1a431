/* Windows has no signal for one process, so each child gets an event that is named for it. */
#include "os/command_line.h"
#include "os/interrupt.h"
#include "os/platform.h"
#include "os/process.h"
#include "os/win32.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <tlhelp32.h>

#define STOP_EVENT "Local\\mote-stop-%lu"

/* The child inherits `output` and nothing else: it must not hold another thread's file open. */
static bool create_suspended(const char *program, char *line, HANDLE output,
                             PROCESS_INFORMATION *child) {
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(NULL, 1, 0, &size);
  STARTUPINFOEXA start = {.StartupInfo = {.cb = sizeof start,
                                          .dwFlags = STARTF_USESTDHANDLES,
                                          .hStdOutput = output,
                                          .hStdError = output},
                          .lpAttributeList = mote_heap_array(size, 1)};
  if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) {
    mote_heap_exhausted();
  }
  bool created =
      (SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
       UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                 &output, sizeof output, NULL, NULL) &&
       CreateProcessA(program, line, NULL, NULL, TRUE,
                      CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL,
                      NULL, &start.StartupInfo, child)) ||
      mote_windows_failed();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  free(start.lpAttributeList);
  return created;
}

bool mote_process_start(mote_process *process, const char *program, const mote_strings *words) {
  HANDLE reading, writing;
  if (!CreatePipe(&reading, &writing, NULL, 0)) {
    return mote_windows_failed();
  }
  char *line = mote_windows_line(words, false);
  PROCESS_INFORMATION child;
  bool created = create_suspended(program, line, writing, &child);
  free(line);
  CloseHandle(writing);
  if (!created) {
    CloseHandle(reading);
    return false;
  }
  char *name = mote_heap_format(STOP_EVENT, child.dwProcessId);
  *process = (mote_process){
      .id = (int)child.dwProcessId,
      .handle = child.hProcess,
      .stop = CreateEventA(NULL, TRUE, FALSE, name),
      .output = _fdopen(_open_osfhandle((intptr_t)reading, _O_RDONLY | _O_BINARY), "rb")};
  free(name);
  if (!process->stop || !process->output) {
    mote_heap_exhausted();
  }
  ResumeThread(child.hThread);
  CloseHandle(child.hThread);
  return true;
}

void mote_process_interrupt(const mote_process *process) {
  if (process->stop) {
    SetEvent(process->stop);
  }
}

int mote_process_wait(mote_process *process) {
  DWORD code = MAXDWORD;
  WaitForSingleObject(process->handle, INFINITE);
  GetExitCodeProcess(process->handle, &code);
  CloseHandle(process->handle);
  CloseHandle(process->stop);
  fclose(process->output);
  *process = (mote_process){0};
  return code <= 255 ? (int)code : -1;
}

/* ---- In the child ---- */

static HANDLE stop_event;

static void end_now(void) { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

static void CALLBACK on_stop(void *unused, BOOLEAN timed_out) {
  (void)unused;
  (void)timed_out;
  if (mote_interrupt_arrive(true, remove)) {
    end_now();
  }
}

static void stop_at(HANDLE object) {
  HANDLE wait;
  if (object) {
    RegisterWaitForSingleObject(&wait, object, on_stop, NULL, INFINITE, WT_EXECUTEONLYONCE);
  }
}

void mote_windows_listen_to_parent(void) {
  char *name = mote_heap_format(STOP_EVENT, GetCurrentProcessId());
  stop_event = OpenEventA(SYNCHRONIZE, FALSE, name);
  free(name);
  stop_at(stop_event);
}

static DWORD parent_id(void) {
  HANDLE list = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32W entry = {.dwSize = sizeof entry};
  bool found = Process32FirstW(list, &entry);
  while (found && entry.th32ProcessID != GetCurrentProcessId()) {
    found = Process32NextW(list, &entry);
  }
  CloseHandle(list);
  return found ? entry.th32ParentProcessID : 0;
}

void mote_interrupt_when_abandoned(void) {
  if (stop_event) {
    stop_at(OpenProcess(SYNCHRONIZE, FALSE, parent_id()));
  }
}

static LONG WINAPI on_crash(EXCEPTION_POINTERS *unused) {
  (void)unused;
  end_now();
  return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int unused) {
  (void)unused;
  end_now();
}

void mote_process_limit(unsigned seconds) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(on_crash);
  _set_error_mode(_OUT_TO_STDERR);
  signal(SIGABRT, on_abort);
  HANDLE timer;
  CreateTimerQueueTimer(&timer, NULL, on_stop, NULL, seconds * 1000, 0, WT_EXECUTEONLYONCE);
}
