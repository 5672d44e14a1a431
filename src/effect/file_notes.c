#include "effect/file_notes.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/text.h"

#include <string.h>

enum { SMALL_FILE = 64 << 10, COST_OF_OPENING = 8 << 10 };

bool mote_read_with(const mote_load_options *options, const char *path, size_t limit,
                    mote_file *file, mote_asset_error *error) {
  *file = (mote_file){0};
  bool read = options->read_file ? options->read_file(options->user, path, file, error)
                                 : mote_file_read(&options->allocator, path, limit, file, error);
  error->message[sizeof error->message - 1] = '\0';
  *file = read ? *file : (mote_file){0};
  return read;
}

static uint64_t hash_of(bool read, const mote_file *file) {
  return read ? mote_hash_bytes(0, file->data, file->size) : 0;
}

static uint64_t stamp_of(const mote_file_note *note, const mote_load_options *options) {
  return note->stamp_kind == MOTE_HOST_STAMP ? options->file_stamp(options->user, note->path)
                                             : mote_file_stamp(note->path);
}

/* One path has two notes if both `read_file` and the disk were asked for it. */
static mote_file_note *find_or_add(mote_arena *arena, const mote_file_note **notes,
                                   const mote_load_options *options, const char *path) {
  mote_stamp_kind kind = !options->read_file   ? MOTE_DISK_STAMP
                         : options->file_stamp ? MOTE_HOST_STAMP
                                               : MOTE_NO_STAMP;
  for (const mote_file_note *note = *notes; note; note = note->next) {
    if (note->stamp_kind == kind && strcmp(note->path, path) == 0) {
      return (mote_file_note *)note;
    }
  }
  mote_file_note *added = MOTE_ARENA_NEW(arena, mote_file_note, 1);
  const char *copy = mote_arena_string(arena, path);
  if (!added || !copy) {
    return NULL;
  }
  *added = (mote_file_note){.next = *notes, .path = copy, .stamp_kind = kind};
  if (kind != MOTE_NO_STAMP) {
    added->stamp = stamp_of(added, options);
  }
  *notes = added;
  return added;
}

/* The stamp is taken first, so a save during the read counts as a change. */
bool mote_read_and_note(mote_arena *arena, const mote_file_note **notes,
                        const mote_load_options *options, const char *path, size_t limit,
                        mote_file *file, mote_asset_error *error) {
  mote_file_note *note = find_or_add(arena, notes, options, path);
  bool read = mote_read_with(options, path, limit, file, error);
  if (note && !note->has_hash &&
      (note->stamp_kind == MOTE_NO_STAMP ||
       (note->stamp_kind == MOTE_DISK_STAMP && file->size <= SMALL_FILE))) {
    note->has_hash = true;
    note->hash = hash_of(read, file);
  }
  return read;
}

void mote_note_file(mote_arena *arena, const mote_file_note **notes,
                    const mote_load_options *options, const char *path) {
  const mote_load_options disk = {0};
  if (options->read_file && options->file_stamp) {
    find_or_add(arena, notes, options, path);
  } else if (!options->read_file || !options->read_file_only) {
    find_or_add(arena, notes, &disk, path);
  }
}

const mote_file_note *mote_copy_notes(mote_arena *arena, const mote_file_note *notes) {
  const mote_file_note *copies = NULL;
  for (; notes; notes = notes->next) {
    mote_file_note *copy = MOTE_ARENA_NEW(arena, mote_file_note, 1);
    const char *path = mote_arena_string(arena, notes->path);
    if (copy && path) {
      *copy = *notes;
      copy->next = copies;
      copy->path = path;
      copies = copy;
    }
  }
  return copies;
}

bool mote_stamps_differ(const mote_file_note *notes, const mote_load_options *options) {
  for (const mote_file_note *note = notes; note; note = note->next) {
    if (note->stamp_kind != MOTE_NO_STAMP && stamp_of(note, options) != note->stamp) {
      return true;
    }
  }
  return false;
}

bool mote_contents_differ(const mote_file_note *notes, const mote_load_options *options,
                          size_t *cost) {
  const mote_load_options disk = {.allocator = options->allocator};
  bool differ = false;
  for (const mote_file_note *note = notes; note && !differ; note = note->next) {
    bool on_disk = note->stamp_kind == MOTE_DISK_STAMP;
    if (note->has_hash) {
      mote_file file;
      mote_asset_error error = {0};
      bool read = mote_read_with(on_disk ? &disk : options, note->path, SMALL_FILE, &file, &error);
      differ = hash_of(read, &file) != note->hash;
      *cost += COST_OF_OPENING + file.size;
      mote_file_release(&file);
    }
  }
  return differ;
}
