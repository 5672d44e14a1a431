#include "os/output.h"

#include "base/assert.h"
#include "base/compiler.h"
#include "base/path.h"
#include "os/heap.h"
#include "os/interrupt.h"
#include "os/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINKS = 40, MAX_NAME_TRIES = 100 };

/* With the separator. */
static int folder_length(const char *path) { return (int)(mote_path_name(path) - path); }

bool mote_folders_create(const char *path) {
  if (!*path || mote_entry_at(path).kind == MOTE_ENTRY_FOLDER) {
    return true;
  }
  int length = folder_length(path), root = (int)mote_path_root_length(path);
  if (!path[root]) {
    return false; /* a drive that is not there */
  }
  char *parent = mote_heap_format("%.*s", length > root ? length - 1 : root, path);
  bool made = mote_folders_create(parent) &&
              (mote_folder_create(path) || mote_entry_at(path).kind == MOTE_ENTRY_FOLDER);
  free(parent);
  if (!made && errno == EEXIST) {
    errno = ENOTDIR;
  }
  return made;
}

bool mote_path_is_free(const char *path) {
  char *link = mote_link_target(path);
  bool is_free = !link && mote_entry_at(path).kind == MOTE_ENTRY_MISSING;
  free(link);
  return is_free;
}

/* The file that writing to `path` would reach, which need not exist. NULL for a loop. */
static char *follow_links(const char *path) {
  char *reached = mote_heap_format("%s", path);
  for (int depth = 0; depth < MAX_LINKS; depth++) {
    char *link = mote_link_target(reached);
    if (!link) {
      return reached;
    }
    int kept = mote_path_is_absolute(link) ? 0 : folder_length(reached);
    char *next = mote_heap_format("%.*s%s", kept, reached, link);
    free(link);
    free(reached);
    reached = next;
  }
  free(reached);
  errno = ELOOP;
  return NULL;
}

static void forget_scratch(mote_output *output) {
  if (output->scratch) {
    mote_interrupt_forget(output->scratch);
    free(output->scratch);
    output->scratch = NULL;
  }
}

static void open_scratch(mote_output *output, const char *folder) {
  static atomic_uint serial;
  for (int tries = 0; tries < MAX_NAME_TRIES; tries++) {
    output->scratch = mote_heap_format("%s.mote-%u-%u.tmp", folder, mote_process_id(),
                                       atomic_fetch_add(&serial, 1));
    mote_interrupt_remember(output->scratch);
    output->stream = mote_scratch_open(output->scratch, output->target);
    if (output->stream) {
      return;
    }
    forget_scratch(output);
    if (errno != EEXIST) {
      return;
    }
  }
}

bool mote_output_open(mote_output *output, const char *path) {
  mote_entry_kind kind = mote_entry_at(path).kind;
  *output = (mote_output){.replaces = kind == MOTE_ENTRY_FILE};
  if (kind == MOTE_ENTRY_FOLDER) {
    errno = EISDIR;
    return false;
  }
  if (kind == MOTE_ENTRY_OTHER) {
    output->stream = fopen(path, "wb");
    return output->stream != NULL;
  }
  output->target = follow_links(path);
  if (output->target) {
    char *folder = mote_heap_format("%.*s", folder_length(output->target), output->target);
    if (mote_folders_create(folder)) {
      open_scratch(output, folder);
    }
    free(folder);
  }
  if (!output->stream) {
    mote_output_discard(output);
  }
  return output->stream != NULL;
}

void mote_output_discard(mote_output *output) {
  int cause = errno;
  if (output->stream) {
    fclose(output->stream);
  }
  if (output->scratch) {
    remove(output->scratch);
  }
  forget_scratch(output);
  free(output->target);
  *output = (mote_output){0};
  errno = cause;
}

bool mote_output_close(mote_output *output) {
  MOTE_ASSERT(output->stream);
  /* Waiting for the disk is slow, so do it only where a crash could lose an existing file. */
  bool written = fflush(output->stream) == 0 && !ferror(output->stream) &&
                 (!output->replaces || mote_scratch_sync(output->stream));
  if (written) {
    written = fclose(output->stream) == 0;
    output->stream = NULL;
  }
  return written;
}

bool mote_output_commit(mote_output *output) {
  bool written = (!output->stream || mote_output_close(output)) &&
                 (!output->scratch || mote_scratch_rename(output->scratch, output->target));
  if (written) {
    forget_scratch(output);
  }
  mote_output_discard(output);
  return written;
}

bool mote_output_write(const char *path, const void *data, size_t size) {
  mote_output output;
  if (!mote_output_open(&output, path)) {
    return false;
  }
  if (size > 0) {
    fwrite(data, 1, size, output.stream);
  }
  return mote_output_commit(&output);
}
