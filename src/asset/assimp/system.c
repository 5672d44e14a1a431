#define _XOPEN_SOURCE 700
#include "asset/assimp/system.h"

#ifdef _WIN32

#include <windows.h>

mote_any_function *mote_system_function(const char *library, const char *name) {
  HMODULE module = LoadLibraryA(library);
  return module ? (mote_any_function *)GetProcAddress(module, name) : NULL;
}

bool mote_system_survives(void (*work)(void *context), void *context, unsigned seconds) {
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

bool mote_system_survives(void (*work)(void *context), void *context, unsigned seconds) {
  pid_t child = fork();
  if (child == 0) {
    prepare_child(seconds);
    work(context);
    _exit(0);
  }
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

#endif
