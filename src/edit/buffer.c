#include "edit/buffer.h"

#include "base/assert.h"
#include "base/file.h"
#include "base/path.h"
#include "edit/merge.h"
#include "os/heap.h"
#include "os/output.h"
#include "os/platform.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY_BYTES = 64 << 20, RESCUE_ATTEMPTS = 1000 };

#define SET_MESSAGE(member, ...) snprintf(member, sizeof member, __VA_ARGS__)

static void drop_steps_from(mote_buffer *buffer, size_t first) {
  for (; buffer->step_count > first; buffer->step_count--) {
    mote_text_destroy(&buffer->steps[buffer->step_count - 1].before);
    mote_text_destroy(&buffer->steps[buffer->step_count - 1].after);
  }
}

static void trim_history(mote_buffer *buffer) {
  size_t bytes = 0;
  for (size_t i = 0; i < buffer->step_count; i++) {
    bytes += buffer->steps[i].before.length + buffer->steps[i].after.length;
  }
  while (bytes > HISTORY_BYTES && buffer->step_count > 1) {
    mote_buffer_step oldest = buffer->steps[0];
    bytes -= oldest.before.length + oldest.after.length;
    memmove(buffer->steps, buffer->steps + 1, (buffer->step_count - 1) * sizeof oldest);
    buffer->steps[buffer->step_count - 1] = oldest;
    drop_steps_from(buffer, buffer->step_count - 1);
  }
}

static void record_step(mote_buffer *buffer, const mote_text *before, const mote_text *after) {
  MOTE_ASSERT(buffer->steps_done <= buffer->step_count);
  drop_steps_from(buffer, buffer->steps_done);
  mote_buffer_step step = {0};
  mote_bytes_assign(&step.before, before);
  mote_bytes_assign(&step.after, after);
  buffer->steps = mote_heap_grow(buffer->steps, buffer->step_count, sizeof step);
  buffer->steps[buffer->step_count++] = step;
  trim_history(buffer);
  buffer->steps_done = buffer->step_count;
}

/* What to write after the first conflict, if there are others. */
typedef struct others {
  char text[80];
} others;

static others other_conflicts(const mote_merge *merge) {
  others more = {""};
  if (merge->conflicts > 1) {
    SET_MESSAGE(more.text, " The two versions differ in %d more %s.", merge->conflicts - 1,
                merge->conflicts == 2 ? "place" : "places");
  }
  return more;
}

static void note_merged(mote_buffer *buffer, const char *action, const mote_text *mine,
                        const mote_text *theirs) {
  buffer->merged.action = action;
  mote_bytes_assign(&buffer->merged.mine, mine);
  mote_bytes_assign(&buffer->merged.theirs, theirs);
}

static void report_merge(mote_buffer *buffer, const mote_merge *merge) {
  if (merge->kept_both) {
    SET_MESSAGE(buffer->notice,
                "%s has no clear match in the other version of the file, so both are kept. Remove "
                "what you do not want; Undo brings back the version on disk.%s",
                merge->where, other_conflicts(merge).text);
  } else if (merge->conflicts) {
    SET_MESSAGE(buffer->notice,
                "%s was also changed on disk. Your value is kept; Undo brings back the other.%s",
                merge->where, other_conflicts(merge).text);
  } else {
    SET_MESSAGE(buffer->notice, "The file changed on disk meanwhile. Both changes are kept.");
  }
}

bool mote_buffer_unsaved(const mote_buffer *buffer) {
  return !mote_bytes_equal(&buffer->base, &buffer->text);
}

/* False if there are unsaved edits that do not fit onto `disk`. */
static bool merge_from_disk(mote_buffer *buffer, const mote_text *disk) {
  if (mote_bytes_equal(disk, &buffer->base)) {
    return true;
  }
  mote_text merged = {0};
  mote_bytes_assign(&merged, disk);
  mote_merge merge = {.done = true};
  if (mote_buffer_unsaved(buffer)) {
    merge = mote_merge_texts(&buffer->base, &buffer->text, true, &merged);
    if (merge.done) {
      report_merge(buffer, &merge);
      note_merged(buffer, "edit", &buffer->text, disk);
    }
  } else if (buffer->in_gesture) {
    SET_MESSAGE(buffer->notice, "The file was saved from outside. That will show when you let go.");
  }
  if (merge.done) {
    if (merge.conflicts) {
      record_step(buffer, disk, &merged);
    }
    mote_bytes_assign(&buffer->text, &merged);
    mote_bytes_assign(&buffer->base, disk);
  }
  mote_text_destroy(&merged);
  return merge.done;
}

/* Returns whether `base` is now what the disk holds. */
static bool read_disk(mote_buffer *buffer) {
  mote_file file;
  mote_asset_error error = {0};
  buffer->readable = mote_file_read(NULL, buffer->path, MOTE_SOURCE_LIMIT, &file, &error);
  if (!buffer->readable) {
    SET_MESSAGE(buffer->obstacle, "%s", error.missing ? "the file is gone" : error.message);
    return false;
  }
  mote_text disk = {0};
  mote_text_add_bytes(&disk, file.data, file.size);
  mote_file_release(&file);
  bool current = !disk.failed && merge_from_disk(buffer, &disk);
  mote_text_destroy(&disk);
  if (!current) {
    SET_MESSAGE(buffer->obstacle, "the file on disk was changed, and is not valid JSON");
  }
  return current;
}

static void write_disk(mote_buffer *buffer) {
  if (mote_output_write(buffer->path, buffer->text.data, buffer->text.length)) {
    mote_bytes_assign(&buffer->base, &buffer->text);
    buffer->readable = true;
  } else {
    SET_MESSAGE(buffer->obstacle, "%s", strerror(errno));
  }
}

static char *rescue_path(const char *prefix, int number) {
  return mote_heap_format("%s.unsaved-%d", prefix, number);
}

static char *rescue_into(const mote_buffer *buffer, const char *prefix) {
  for (int attempt = 1; attempt <= RESCUE_ATTEMPTS; attempt++) {
    char *path = rescue_path(prefix, attempt);
    bool taken = mote_entry_at(path).kind != MOTE_ENTRY_MISSING;
    if (!taken && mote_output_write(path, buffer->text.data, buffer->text.length)) {
      return path;
    }
    free(path);
    if (!taken) {
      break;
    }
  }
  return NULL;
}

/* For when nothing can be written beside the file. It may be NULL. */
static char *temporary_prefix(const mote_buffer *buffer) {
  char *folder = mote_temporary_folder();
  char *prefix = folder ? mote_heap_format("%s/%s", folder, mote_path_name(buffer->path)) : NULL;
  free(folder);
  return prefix;
}

static char *rescue(const mote_buffer *buffer) {
  char *path = rescue_into(buffer, buffer->path);
  char *prefix = path ? NULL : temporary_prefix(buffer);
  path = prefix ? rescue_into(buffer, prefix) : path;
  free(prefix);
  return path;
}

/* After a lost display, this is the only word of where the edits went. */
static void mention_latest_rescue(mote_buffer *buffer) {
  char *temporary = temporary_prefix(buffer);
  const char *prefixes[] = {buffer->path, temporary};
  int64_t latest = INT64_MIN;
  for (size_t i = 0; i < MOTE_COUNT_OF(prefixes) && prefixes[i]; i++) {
    for (int number = 1; number <= RESCUE_ATTEMPTS; number++) {
      char *path = rescue_path(prefixes[i], number);
      mote_disk_entry entry = mote_entry_at(path);
      if (entry.kind == MOTE_ENTRY_FILE && entry.modified_ns >= latest) {
        latest = entry.modified_ns;
        SET_MESSAGE(buffer->notice, "Edits to %s that could not be saved earlier are in %s",
                    i ? "a file of this name" : "this file", path);
      }
      free(path);
    }
  }
  free(temporary);
}

/* The copy is made at once, since a lost display or a crash leaves no chance to make it later. */
static void update_rescue(mote_buffer *buffer) {
  bool unsaved = mote_buffer_unsaved(buffer);
  if (unsaved && buffer->rescue &&
      mote_output_write(buffer->rescue, buffer->text.data, buffer->text.length)) {
    return;
  }
  char *path = unsaved ? rescue(buffer) : NULL;
  if (path || !unsaved) {
    if (buffer->rescue) {
      remove(buffer->rescue);
    }
    free(buffer->rescue);
    buffer->rescue = path;
  }
}

static void sync_with_disk(mote_buffer *buffer, bool recreate) {
  bool writable = read_disk(buffer) || (recreate && !mote_entry_at(buffer->path).kind);
  if (writable && mote_buffer_unsaved(buffer)) {
    write_disk(buffer);
  }
  if (!mote_buffer_unsaved(buffer)) {
    buffer->obstacle[0] = '\0';
  }
  update_rescue(buffer);
}

/* A file that has never had any text is made by its first edit. */
void mote_buffer_sync(mote_buffer *buffer) { sync_with_disk(buffer, !buffer->base.length); }
void mote_buffer_save(mote_buffer *buffer) { sync_with_disk(buffer, true); }

void mote_buffer_open(mote_buffer *buffer, const char *path) {
  *buffer = (mote_buffer){.path = mote_heap_format("%s", path)};
  mote_buffer_sync(buffer);
  mention_latest_rescue(buffer);
}

char *mote_buffer_close(mote_buffer *buffer) {
  if (mote_buffer_unsaved(buffer)) {
    mote_buffer_sync(buffer);
  }
  char *rescued = buffer->rescue;
  drop_steps_from(buffer, 0);
  free(buffer->steps);
  free(buffer->path);
  mote_text_destroy(&buffer->base);
  mote_text_destroy(&buffer->text);
  mote_text_destroy(&buffer->gesture_base);
  mote_text_destroy(&buffer->gesture_text);
  mote_text_destroy(&buffer->merged.mine);
  mote_text_destroy(&buffer->merged.theirs);
  *buffer = (mote_buffer){0};
  return rescued;
}

void mote_buffer_rewind(mote_buffer *buffer) {
  if (!buffer->in_gesture) {
    mote_bytes_assign(&buffer->gesture_base, &buffer->text);
  }
  mote_bytes_assign(&buffer->gesture_text, &buffer->gesture_base);
  buffer->in_gesture = true;
}

bool mote_buffer_preview(mote_buffer *buffer, const mote_change *change) {
  if (!buffer->in_gesture) {
    mote_buffer_rewind(buffer);
  }
  const char *failure = mote_change_apply(change, &buffer->gesture_text);
  if (failure) {
    SET_MESSAGE(buffer->notice, "Not changed: %s.", failure);
  }
  buffer->in_gesture = !failure;
  return !failure;
}

const mote_text *mote_buffer_shown(const mote_buffer *buffer) {
  return buffer->in_gesture ? &buffer->gesture_text : &buffer->text;
}

void mote_buffer_cancel(mote_buffer *buffer) { buffer->in_gesture = false; }

void mote_buffer_commit(mote_buffer *buffer) {
  if (!buffer->in_gesture) {
    return;
  }
  buffer->in_gesture = false;
  read_disk(buffer);
  mote_text merged = {0};
  mote_bytes_assign(&merged, &buffer->text);
  mote_merge merge = mote_merge_texts(&buffer->gesture_base, &buffer->gesture_text, true, &merged);
  if (!merge.done) {
    /* The disk holds something half written. Keep the edit, and merge it once the file is valid. */
    mote_bytes_assign(&buffer->base, &buffer->gesture_base);
    mote_bytes_assign(&buffer->text, &buffer->gesture_base);
    mote_bytes_assign(&merged, &buffer->gesture_text);
  } else if (!mote_bytes_equal(&buffer->gesture_base, &buffer->text)) {
    report_merge(buffer, &merge);
    note_merged(buffer, "edit", &buffer->gesture_text, &buffer->text);
  }
  if (!mote_bytes_equal(&merged, &buffer->text)) {
    record_step(buffer, &buffer->text, &merged);
    mote_bytes_assign(&buffer->text, &merged);
  }
  mote_text_destroy(&merged);
  mote_buffer_sync(buffer);
}

/* Repeats the change from `from` to `to`, except where the text has changed since. */
static bool replay_step(mote_buffer *buffer, const char *action, const mote_text *from,
                        const mote_text *to) {
  if (!mote_bytes_equal(from, &buffer->text)) {
    note_merged(buffer, action, to, &buffer->text);
  }
  mote_merge merge = mote_merge_texts(from, to, false, &buffer->text);
  if (!merge.done) {
    SET_MESSAGE(buffer->notice, "Not changed: the file on disk is not valid JSON.");
  } else if (merge.conflicts) {
    SET_MESSAGE(buffer->notice, "%s has been changed on disk since, so it stays as it is.%s",
                merge.where, other_conflicts(&merge).text);
  }
  return merge.done;
}

void mote_buffer_undo(mote_buffer *buffer) {
  mote_buffer_cancel(buffer);
  read_disk(buffer);
  if (buffer->steps_done > 0) {
    const mote_buffer_step *step = &buffer->steps[buffer->steps_done - 1];
    buffer->steps_done -= replay_step(buffer, "undo", &step->after, &step->before);
  }
  mote_buffer_sync(buffer);
}

void mote_buffer_redo(mote_buffer *buffer) {
  mote_buffer_cancel(buffer);
  read_disk(buffer);
  if (buffer->steps_done < buffer->step_count) {
    const mote_buffer_step *step = &buffer->steps[buffer->steps_done];
    buffer->steps_done += replay_step(buffer, "redo", &step->before, &step->after);
  }
  mote_buffer_sync(buffer);
}
