/* As much of os/platform.h, interrupt.h and process.h as the command without graphics uses. */
#define _POSIX_C_SOURCE 200809L

#include "os/platform.h"

#include "base/path.h"
#include "os/interrupt.h"
#include "os/process.h"
#include "ports/web/command/host.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void mote_platform_start(void) {
  static char buffer[4096];
  mote_paths_are_windows = mote_node_is_windows();
  setvbuf(stdout, buffer, mote_stream_is_terminal(stdout) ? _IOLBF : _IOFBF, sizeof buffer);
}

int mote_processor_count(void) { return 1; }
unsigned mote_process_id(void) { return mote_node_process_id(); }

static int64_t nanoseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

double mote_clock_seconds(void) { return (double)nanoseconds(CLOCK_MONOTONIC) * 1e-9; }
int64_t mote_clock_wall_ns(void) { return nanoseconds(CLOCK_REALTIME); }
void mote_clock_sleep(double seconds) { mote_node_sleep(seconds); }

mote_disk_entry mote_entry_at(const char *path) {
  mote_node_status status;
  if (!mote_node_succeeded(mote_node_status_of(path, -1, &status))) {
    return (mote_disk_entry){0};
  }
  mote_entry_kind kind = S_ISDIR(status.mode) ? MOTE_ENTRY_FOLDER : MOTE_ENTRY_OTHER;
  return (mote_disk_entry){.kind = S_ISREG(status.mode) ? MOTE_ENTRY_FILE : kind,
                           .size = status.size,
                           .modified_ns = status.modified_ns,
                           .changed_ns = status.changed_ns,
                           .device = status.device,
                           .inode = status.inode};
}

bool mote_folder_create(const char *path) {
  return mote_node_succeeded(mote_node_make_folder(path));
}

static char *given_path(int result, char *const *path) {
  if (!mote_node_succeeded(result)) {
    return NULL;
  }
  mote_path_use_slashes(*path);
  return *path;
}

char *mote_real_path(const char *path) {
  char *real = NULL;
  return given_path(mote_node_real_path(path, &real), &real);
}

char *mote_link_target(const char *path) {
  char *target = NULL;
  return given_path(mote_node_link_target(path, &target), &target);
}

char *mote_executable_path(void) {
  char *path = NULL;
  return given_path(mote_node_script_path(&path), &path);
}

char *mote_temporary_folder(void) {
  char *path = NULL;
  return given_path(mote_node_temporary_folder(&path), &path);
}

FILE *mote_scratch_open(const char *path, const char *like) {
  int descriptor = mote_node_open_scratch(path, like);
  if (!mote_node_succeeded(descriptor)) {
    return NULL;
  }
  FILE *file = fdopen(descriptor, "wb");
  if (!file) {
    close(descriptor);
    remove(path);
  }
  return file;
}

bool mote_scratch_sync(FILE *file) {
  return mote_node_succeeded(mote_node_sync(fileno(file))) || errno == EINVAL;
}

bool mote_scratch_rename(const char *from, const char *to) {
  return mote_node_succeeded(mote_node_rename(from, to));
}

bool mote_input_wait(double seconds) { return mote_node_input_wait(seconds); }
size_t mote_input_read(void *bytes, size_t size) { return mote_node_input_read(bytes, size); }

void mote_stream_put(FILE *stream, const char *text) { fputs(text, stream); }
bool mote_stream_is_terminal(FILE *stream) { return mote_node_is_terminal(fileno(stream)); }

/* Signals come to another thread, which cannot see this memory, so that keeps the list. */
void mote_interrupt_remember(const char *path) { mote_node_set_unfinished(path, true); }
void mote_interrupt_forget(const char *path) { mote_node_set_unfinished(path, false); }
void mote_interrupt_catch(void) { mote_node_catch_interrupts(); }
bool mote_interrupted(void) { return mote_node_interrupted(); }

/* It is called only on the way out, and the other thread then removes the files. */
bool mote_interrupt_arrive(bool may_be_caught, int (*remove_file)(const char *path)) {
  (void)may_be_caught, (void)remove_file;
  return true;
}

/* Only the trial of a model starts a process, and here a module of its own takes the place of that.
 */
bool mote_process_start(mote_process *process, const char *program, const mote_strings *words) {
  (void)process, (void)program, (void)words;
  errno = ENOSYS;
  return false;
}

int mote_process_wait(mote_process *process) {
  (void)process;
  return -1;
}

void mote_process_limit(unsigned seconds) { (void)seconds; }
