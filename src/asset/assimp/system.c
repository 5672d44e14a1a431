#define _XOPEN_SOURCE 700
#include "asset/assimp/system.h"

#ifdef _WIN32

#include <windows.h>

mote_any_function *mote_system_function(const char *library, const char *name) {
  HMODULE module = LoadLibraryA(library);
  return module ? (mote_any_function *)GetProcAddress(module, name) : NULL;
}

bool mote_system_try(mote_trial *work, void *context, unsigned seconds, mote_asset_error *error) {
  (void)error;
  (void)work;
  (void)context;
  (void)seconds;
  return true;
}

#else

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

mote_any_function *mote_system_function(const char *library, const char *name) {
  void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  void *address = handle ? dlsym(handle, name) : NULL;
  mote_any_function *function = NULL;
  memcpy(&function, &address, sizeof function);
  return function;
}

/* A crash here must be silent, leave no core file and run none of the parent's handlers. */
static void prepare_child(unsigned seconds) {
  static const int fatal[] = {SIGALRM, SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
    signal(fatal[i], SIG_DFL);
  }
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  alarm(seconds);
}

bool mote_system_try(mote_trial *work, void *context, unsigned seconds, mote_asset_error *error) {
  int ends[2];
  if (pipe(ends) != 0) {
    return true;
  }
  pid_t child = fork();
  if (child == 0) {
    prepare_child(seconds);
    work(context, error);
    _exit(write(ends[1], error, sizeof *error) < 0);
  }
  close(ends[1]);
  while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
  }
  bool survived = child < 0 || read(ends[0], error, sizeof *error) == (ssize_t)sizeof *error;
  close(ends[0]);
  return survived;
}

#endif
