#include "os/process.h"

#include "thread/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it.

/* Returns an error number, or 0. */
static int spawn(pid_t *id, const char *program, char *const *arguments, int output) {
  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
  if (posix_spawn_file_actions_init(&files) != 0 || posix_spawnattr_init(&attributes) != 0 ||
      posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) != 0 ||
      posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO) != 0) {
    mote_heap_exhausted();
  }
  /* It must end when it is asked to, or when nobody is left to read it, whatever we inherited. */
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  int error = posix_spawn(id, program, &files, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

static bool start(mote_process *process, const char *program, const mote_strings *words) {
  int ends[2];
  if (pipe(ends) != 0) {
    return false;
  }
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  FILE *output = fdopen(ends[0], "r");
  if (!output) {
    mote_heap_exhausted();
  }
  char **arguments = mote_heap_array(words->count + 1, sizeof *arguments);
  memcpy(arguments, words->items, words->count * sizeof *arguments);
  pid_t id = 0;
  int error = spawn(&id, program, arguments, ends[1]);
  free(arguments);
  close(ends[1]);
  if (error) {
    fclose(output);
    errno = error;
    return false;
  }
  *process = (mote_process){.id = id, .output = output};
  return true;
}

bool mote_process_start(mote_process *process, const char *program, const mote_strings *words) {
  /* A child of another thread must not inherit the pipe before it is marked. */
  static mote_lock lock = MOTE_LOCK_INIT;
  mote_lock_acquire(&lock);
  bool started = start(process, program, words);
  mote_lock_release(&lock);
  return started;
}

void mote_process_interrupt(const mote_process *process) {
  if (process->id > 0) {
    kill(process->id, SIGTERM);
  }
}

int mote_process_wait(mote_process *process) {
  int status = 0;
  pid_t ended = 0;
  do {
    ended = waitpid(process->id, &status, 0);
  } while (ended < 0 && errno == EINTR);
  fclose(process->output);
  *process = (mote_process){0};
  return ended > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void mote_process_limit(unsigned seconds) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(SIGALRM, SIG_DFL);
  alarm(seconds);
}
