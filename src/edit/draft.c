#include "edit/draft.h"

#include "base/file.h"
#include "base/path.h"
#include "os/heap.h"
#include "os/output.h"
#include "os/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY_BYTES = 64 << 20, RESCUE_ATTEMPTS = 1000 };

#define TELL(member, ...) snprintf(member, sizeof member, __VA_ARGS__)

static void drop_steps_from(mote_draft *draft, size_t first) {
  for (; draft->step_count > first; draft->step_count--) {
    mote_text_destroy(&draft->steps[draft->step_count - 1].before);
    mote_text_destroy(&draft->steps[draft->step_count - 1].after);
  }
}

static void trim_history(mote_draft *draft) {
  size_t bytes = 0;
  for (size_t i = 0; i < draft->step_count; i++) {
    bytes += draft->steps[i].before.length + draft->steps[i].after.length;
  }
  while (bytes > HISTORY_BYTES && draft->step_count > 1) {
    mote_draft_step oldest = draft->steps[0];
    bytes -= oldest.before.length + oldest.after.length;
    memmove(draft->steps, draft->steps + 1, (draft->step_count - 1) * sizeof oldest);
    draft->steps[draft->step_count - 1] = oldest;
    drop_steps_from(draft, draft->step_count - 1);
  }
}

static void record(mote_draft *draft, const mote_text *before, const mote_text *after) {
  drop_steps_from(draft, draft->steps_done);
  mote_draft_step step = {0};
  mote_bytes_assign(&step.before, before);
  mote_bytes_assign(&step.after, after);
  draft->steps = mote_heap_grow(draft->steps, draft->step_count, sizeof step);
  draft->steps[draft->step_count++] = step;
  trim_history(draft);
  draft->steps_done = draft->step_count;
}

static void tell_of_merge(mote_draft *draft, const mote_merge *merge) {
  if (merge->conflicted) {
    TELL(draft->notice,
         "%s was also changed on disk. Your value is kept; Undo brings back the other.",
         merge->where);
  } else {
    TELL(draft->notice, "The file changed on disk meanwhile. Both changes are kept.");
  }
}

bool mote_draft_unsaved(const mote_draft *draft) {
  return !mote_bytes_equal(&draft->base, &draft->text);
}

/* False if there are unsaved edits that do not fit onto `disk`. */
static bool take_in(mote_draft *draft, const mote_text *disk) {
  if (mote_bytes_equal(disk, &draft->base)) {
    return true;
  }
  mote_text merged = {0};
  mote_bytes_assign(&merged, disk);
  mote_merge merge = {.done = true};
  if (mote_draft_unsaved(draft)) {
    merge = mote_change_merge(&draft->base, &draft->text, true, &merged);
    if (merge.done) {
      tell_of_merge(draft, &merge);
    }
  }
  if (merge.done) {
    if (merge.conflicted) {
      record(draft, disk, &merged);
    }
    mote_bytes_assign(&draft->text, &merged);
    mote_bytes_assign(&draft->base, disk);
  }
  mote_text_destroy(&merged);
  return merge.done;
}

/* Returns whether `base` is now what the disk holds. */
static bool read_disk(mote_draft *draft) {
  mote_file file;
  mote_asset_error error = {0};
  draft->readable = mote_file_read(NULL, draft->path, MOTE_SOURCE_LIMIT, &file, &error);
  if (!draft->readable) {
    TELL(draft->obstacle, "%s", error.missing ? "the file is gone" : error.message);
    return false;
  }
  mote_text disk = {0};
  mote_text_add_bytes(&disk, file.data, file.size);
  mote_file_release(&file);
  bool current = !disk.failed && take_in(draft, &disk);
  mote_text_destroy(&disk);
  if (!current) {
    TELL(draft->obstacle, "the file on disk was changed, and is not valid JSON");
  }
  return current;
}

static void write_disk(mote_draft *draft) {
  if (mote_output_write(draft->path, draft->text.data, draft->text.length)) {
    mote_bytes_assign(&draft->base, &draft->text);
    draft->readable = true;
  } else {
    TELL(draft->obstacle, "%s", strerror(errno));
  }
}

static void sync_with_disk(mote_draft *draft, bool recreate) {
  bool writable = read_disk(draft) || (recreate && !mote_entry_at(draft->path).kind);
  if (writable && mote_draft_unsaved(draft)) {
    write_disk(draft);
  }
  if (!mote_draft_unsaved(draft)) {
    draft->obstacle[0] = '\0';
  }
}

void mote_draft_sync(mote_draft *draft) { sync_with_disk(draft, false); }
void mote_draft_save(mote_draft *draft) { sync_with_disk(draft, true); }

void mote_draft_open(mote_draft *draft, const char *path) {
  *draft = (mote_draft){.path = mote_heap_format("%s", path)};
  mote_draft_sync(draft);
}

static char *rescue_into(const mote_draft *draft, const char *prefix) {
  for (int attempt = 1; attempt <= RESCUE_ATTEMPTS; attempt++) {
    char *path = mote_heap_format("%s.unsaved-%d", prefix, attempt);
    bool taken = mote_entry_at(path).kind != MOTE_ENTRY_MISSING;
    if (!taken && mote_output_write(path, draft->text.data, draft->text.length)) {
      return path;
    }
    free(path);
    if (!taken) {
      break;
    }
  }
  return NULL;
}

static char *rescue(const mote_draft *draft) {
  char *path = rescue_into(draft, draft->path);
  char *folder = path ? NULL : mote_temporary_folder();
  if (folder) {
    char *prefix = mote_heap_format("%s/%s", folder, mote_path_name(draft->path));
    path = rescue_into(draft, prefix);
    free(prefix);
    free(folder);
  }
  return path;
}

char *mote_draft_close(mote_draft *draft) {
  if (mote_draft_unsaved(draft)) {
    mote_draft_sync(draft);
  }
  char *rescued = mote_draft_unsaved(draft) ? rescue(draft) : NULL;
  drop_steps_from(draft, 0);
  free(draft->steps);
  free(draft->path);
  mote_text_destroy(&draft->base);
  mote_text_destroy(&draft->text);
  mote_text_destroy(&draft->gesture_base);
  mote_text_destroy(&draft->gesture_text);
  *draft = (mote_draft){0};
  return rescued;
}

bool mote_draft_preview(mote_draft *draft, const mote_change *change) {
  if (!draft->in_gesture) {
    mote_bytes_assign(&draft->gesture_base, &draft->text);
    mote_bytes_assign(&draft->gesture_text, &draft->text);
  }
  const char *failure = mote_change_apply(change, &draft->gesture_text);
  if (failure) {
    TELL(draft->notice, "Not changed: %s.", failure);
  }
  draft->in_gesture = !failure;
  return !failure;
}

void mote_draft_shown(const mote_draft *draft, mote_text *out) {
  mote_bytes_assign(out, &draft->text);
  if (draft->in_gesture &&
      !mote_change_merge(&draft->gesture_base, &draft->gesture_text, true, out).done) {
    mote_bytes_assign(out, &draft->gesture_text);
  }
}

void mote_draft_cancel(mote_draft *draft) { draft->in_gesture = false; }

void mote_draft_commit(mote_draft *draft) {
  if (!draft->in_gesture) {
    return;
  }
  draft->in_gesture = false;
  read_disk(draft);
  mote_text merged = {0};
  mote_bytes_assign(&merged, &draft->text);
  mote_merge merge = mote_change_merge(&draft->gesture_base, &draft->gesture_text, true, &merged);
  if (!merge.done) {
    /* The disk holds something half written. The edit waits, to be merged when that is mended. */
    mote_bytes_assign(&draft->base, &draft->gesture_base);
    mote_bytes_assign(&draft->text, &draft->gesture_base);
    mote_bytes_assign(&merged, &draft->gesture_text);
  } else if (!mote_bytes_equal(&draft->gesture_base, &draft->text)) {
    tell_of_merge(draft, &merge);
  }
  if (!mote_bytes_equal(&merged, &draft->text)) {
    record(draft, &draft->text, &merged);
    mote_bytes_assign(&draft->text, &merged);
  }
  mote_text_destroy(&merged);
  mote_draft_sync(draft);
}

static bool retrace(mote_draft *draft, const mote_text *from, const mote_text *to) {
  mote_merge merge = mote_change_merge(from, to, false, &draft->text);
  if (!merge.done) {
    TELL(draft->notice, "Not changed: the file on disk is not valid JSON.");
  } else if (merge.conflicted) {
    TELL(draft->notice, "%s has been changed on disk since, so it stays as it is.", merge.where);
  }
  return merge.done;
}

void mote_draft_undo(mote_draft *draft) {
  mote_draft_cancel(draft);
  read_disk(draft);
  if (draft->steps_done > 0) {
    const mote_draft_step *step = &draft->steps[draft->steps_done - 1];
    draft->steps_done -= retrace(draft, &step->after, &step->before);
  }
  mote_draft_sync(draft);
}

void mote_draft_redo(mote_draft *draft) {
  mote_draft_cancel(draft);
  read_disk(draft);
  if (draft->steps_done < draft->step_count) {
    const mote_draft_step *step = &draft->steps[draft->steps_done];
    draft->steps_done += retrace(draft, &step->before, &step->after);
  }
  mote_draft_sync(draft);
}
