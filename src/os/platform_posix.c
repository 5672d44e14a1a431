#include "os/heap.h"
#include "os/interrupt.h"
#include "os/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static void on_signal(int number) {
  if (mote_interrupt_arrive(number != SIGPIPE, unlink)) {
    signal(number, SIG_DFL);
    raise(number);
  }
}

void mote_platform_start(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigfillset(&action.sa_mask);
  for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
    struct sigaction inherited;
    if (sigaction(numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
      sigaction(numbers[i], &action, NULL);
    }
  }
  /* Passing a file size limit is then a failed write, like a full disk. */
  signal(SIGXFSZ, SIG_IGN);
}

static pid_t first_parent;

static void *await_abandonment(void *unused) {
  struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLHUP};
  while (poll(&output, 1, -1) < 0 && errno == EINTR) {
  }
  if (output.revents & (POLLERR | POLLHUP)) {
    /* A reader such as `head` may leave early from a pipeline that still wants the files. */
    while (getppid() == first_parent) {
      mote_clock_sleep(0.1);
    }
    kill(getpid(), SIGTERM);
  }
  return unused;
}

void mote_interrupt_when_abandoned(void) {
  struct stat info;
  pthread_t thread;
  first_parent = getppid();
  if (fstat(STDOUT_FILENO, &info) == 0 && S_ISFIFO(info.st_mode) &&
      pthread_create(&thread, NULL, await_abandonment, NULL) == 0) {
    pthread_detach(thread);
  }
}

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double mote_clock_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double mote_clock_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void mote_clock_sleep(double seconds) {
  if (seconds > 0) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
  }
}

int mote_processor_count(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 1 ? (int)count : 1;
}

static int64_t nanoseconds(struct timespec time) {
  return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

int64_t mote_clock_wall_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return nanoseconds(now);
}

mote_disk_entry mote_entry_at(const char *path) {
  struct stat info;
  if (stat(path, &info) != 0) {
    return (mote_disk_entry){0};
  }
  mote_entry_kind kind = S_ISDIR(info.st_mode) ? MOTE_ENTRY_FOLDER : MOTE_ENTRY_OTHER;
  return (mote_disk_entry){.kind = S_ISREG(info.st_mode) ? MOTE_ENTRY_FILE : kind,
                           .size = (uint64_t)info.st_size,
                           .modified_ns = nanoseconds(info.st_mtim),
                           .changed_ns = nanoseconds(info.st_ctim),
                           .device = (uint64_t)info.st_dev,
                           .inode = (uint64_t)info.st_ino};
}

bool mote_folder_create(const char *path) { return mkdir(path, 0777) == 0; }
bool mote_folder_enter(const char *path) { return chdir(path) == 0; }

char *mote_real_path(const char *path) { return realpath(path, NULL); }

char *mote_link_target(const char *path) {
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof target);
  return length > 0 ? strndup(target, (size_t)length) : NULL;
}

char *mote_executable_path(void) {
#ifdef __APPLE__
  char path[PATH_MAX];
  uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? mote_real_path(path) : NULL;
#else
  return mote_real_path("/proc/self/exe");
#endif
}

char *mote_temporary_folder(void) {
  const char *folder = getenv("TMPDIR");
  return strdup(folder && *folder ? folder : "/tmp");
}

char *mote_home_folder(void) {
  const char *folder = getenv("HOME");
  return folder ? strdup(folder) : NULL;
}

char *mote_documents_folder(void) {
  char *home = mote_home_folder();
  char *documents = home ? mote_heap_format("%s/Documents", home) : NULL;
  bool exists = documents && mote_entry_at(documents).kind == MOTE_ENTRY_FOLDER;
  free(exists ? home : documents);
  return exists ? documents : home;
}

FILE *mote_temporary_file(void) { return tmpfile(); }

FILE *mote_scratch_open(const char *path, const char *like) {
  struct stat old;
  bool replaces = stat(like, &old) == 0;
  if (replaces && access(like, W_OK) != 0) {
    return NULL;
  }
  int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor < 0) {
    return NULL;
  }
  if (replaces) {
    /* Only root may give a file away, but a member of its group may keep that. */
    bool owned = fchown(descriptor, geteuid() == 0 ? old.st_uid : (uid_t)-1, old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (owned ? 07777 : 0777));
  }
  FILE *file = fdopen(descriptor, "wb");
  if (!file) {
    close(descriptor);
    unlink(path);
  }
  return file;
}

bool mote_scratch_sync(FILE *file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }
bool mote_scratch_rename(const char *from, const char *to) { return rename(from, to) == 0; }
unsigned mote_process_id(void) { return (unsigned)getpid(); }

bool mote_input_wait(double seconds) {
  struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, seconds > 0 ? (int)(seconds * 1000) + 1 : 0) > 0;
}

size_t mote_input_read(void *bytes, size_t size) {
  ssize_t count = read(STDIN_FILENO, bytes, size);
  return count > 0 ? (size_t)count : 0;
}

void mote_stream_put(FILE *stream, const char *text) { fputs(text, stream); }
bool mote_stream_is_terminal(FILE *stream) { return isatty(fileno(stream)) == 1; }
