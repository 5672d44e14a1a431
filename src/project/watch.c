#include "project/watch.h"

#include "base/assert.h"
#include "base/file.h"
#include "base/hash.h"
#include "os/heap.h"
#include "os/platform.h"

#include <stdlib.h>

/* File times are coarse, two seconds on FAT, so a second save of the same size can hide behind the
 * stamp of the first. For that long after a stamp appears, the contents are compared too. */
#define STAMP_GRAIN 2.1
#define HASHED_BYTES_A_SECOND 20e6
#define HASHED_SIZE_LIMIT ((size_t)16 << 20)
/* Files are stamped from a clock that lags the wall clock by up to a scheduler tick. */
#define STAMP_LAG_NS 10000000

/* One path. Its stamp is the size, times and identity that the file system reports for it. */
typedef struct watched {
  char *path;
  mote_disk_entry stamp;
  uint64_t contents;
  double stamp_seen; /* negative until the next poll */
  double next_hash;
  bool compare_contents;    /* the stamp is so recent that another save could leave it the same */
  bool changed_during_load; /* so the next poll reports a change */
  bool wanted;              /* it has been added since mote_watch_begin */
} watched;

/* The watched paths, and where they stand in a save: after any change the watch is settling, until
 * nothing has changed for MOTE_WATCH_PATIENCE. */
struct mote_watch {
  watched *files;
  size_t count;
  int64_t began_ns;
  double last_change;
  bool settling;
  bool adding; /* between mote_watch_begin and mote_watch_end */
};

mote_watch *mote_watch_create(void) { return mote_heap_array(1, sizeof(mote_watch)); }

void mote_watch_destroy(mote_watch *watch) {
  if (watch) {
    mote_watch_begin(watch);
    mote_watch_end(watch);
    free(watch->files);
    free(watch);
  }
}

static uint64_t hash_contents(const char *path) {
  mote_file file;
  mote_asset_error error = {0};
  if (!mote_file_read(NULL, path, HASHED_SIZE_LIMIT, &file, &error)) {
    return 0;
  }
  uint64_t hash = mote_hash_bytes(1, file.data, file.size);
  mote_file_release(&file);
  return hash;
}

static bool same_stamp(const mote_disk_entry *a, const mote_disk_entry *b) {
  return a->kind == b->kind && a->size == b->size && a->modified_ns == b->modified_ns &&
         a->changed_ns == b->changed_ns && a->device == b->device && a->inode == b->inode;
}

static void take_stamp(watched *file, mote_disk_entry stamp, bool is_recent) {
  file->stamp = stamp;
  file->compare_contents = is_recent && stamp.kind == MOTE_ENTRY_FILE;
  file->contents = file->compare_contents ? hash_contents(file->path) : 0;
  file->stamp_seen = -1;
}

void mote_watch_begin(mote_watch *watch) {
  watch->adding = true;
  watch->began_ns = mote_clock_wall_ns();
  for (size_t i = 0; i < watch->count; i++) {
    watch->files[i].wanted = false;
  }
}

void mote_watch_add(mote_watch *watch, const char *path) {
  MOTE_ASSERT(watch->adding);
  if (mote_starts_with(path, "builtin:")) {
    return;
  }
  for (size_t i = 0; i < watch->count; i++) {
    if (strcmp(watch->files[i].path, path) == 0) {
      watch->files[i].wanted = true;
      return;
    }
  }
  mote_disk_entry stamp = mote_entry_at(path);
  int64_t touched = stamp.changed_ns > stamp.modified_ns ? stamp.changed_ns : stamp.modified_ns;
  watched file = {.path = mote_heap_format("%s", path), .wanted = true};
  file.changed_during_load = touched > watch->began_ns - STAMP_LAG_NS;
  take_stamp(&file, stamp, (double)(watch->began_ns - touched) < STAMP_GRAIN * 1e9);
  watch->files = mote_heap_grow(watch->files, watch->count, sizeof *watch->files);
  watch->files[watch->count++] = file;
}

void mote_watch_add_report(mote_watch *watch, const mote_report *report) {
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    mote_watch_add(watch, mote_report_path(report, i));
  }
}

void mote_watch_end(mote_watch *watch) {
  watch->adding = false;
  size_t kept = 0;
  for (size_t i = 0; i < watch->count; i++) {
    if (watch->files[i].wanted) {
      watch->files[kept++] = watch->files[i];
    } else {
      free(watch->files[i].path);
    }
  }
  watch->count = kept;
}

static bool contents_changed(watched *file, double now) {
  if (file->stamp_seen < 0) {
    file->stamp_seen = now;
  }
  bool last_look = now - file->stamp_seen > STAMP_GRAIN;
  if (!file->compare_contents || (now < file->next_hash && !last_look)) {
    return false;
  }
  uint64_t before = file->contents;
  file->contents = hash_contents(file->path);
  file->next_hash = now + (double)file->stamp.size / HASHED_BYTES_A_SECOND;
  file->compare_contents = !last_look;
  return file->contents != before;
}

static bool file_changed(watched *file, double now) {
  bool changed_during_load = file->changed_during_load;
  file->changed_during_load = false;
  mote_disk_entry stamp = mote_entry_at(file->path);
  if (same_stamp(&stamp, &file->stamp)) {
    return contents_changed(file, now) || changed_during_load;
  }
  take_stamp(file, stamp, true);
  return true;
}

mote_watch_event mote_watch_poll(mote_watch *watch, double now) {
  bool changed = false;
  for (size_t i = 0; i < watch->count; i++) {
    changed |= file_changed(&watch->files[i], now);
  }
  if (changed) {
    watch->last_change = now;
    watch->settling = true;
    return MOTE_WATCH_CHANGED;
  }
  if (watch->settling && now - watch->last_change >= MOTE_WATCH_PATIENCE) {
    watch->settling = false;
    return MOTE_WATCH_SETTLED;
  }
  return MOTE_WATCH_QUIET;
}
