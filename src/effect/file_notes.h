/* What a load saw of each file that it tried, so that a change can be told later. */
#ifndef MOTE_EFFECT_FILE_NOTES_H
#define MOTE_EFFECT_FILE_NOTES_H

#include "base/memory.h"

typedef enum mote_stamp_kind { MOTE_NO_STAMP, MOTE_DISK_STAMP, MOTE_HOST_STAMP } mote_stamp_kind;

/* A file on disk has a stamp, as has one from a host that gives `file_stamp`. Others are known by
 * their contents. So are small ones on disk, which can be saved twice in one tick of its clock. */
typedef struct mote_file_note {
  const struct mote_file_note *next;
  const char *path;
  mote_stamp_kind stamp_kind;
  bool has_hash;
  uint64_t stamp, hash; /* the hash is 0 if it could not be read */
} mote_file_note;

/* Reads through `read_file`, or else up to `limit` bytes from disk. */
bool mote_read_with(const mote_load_options *options, const char *path, size_t limit,
                    mote_file *file, mote_asset_error *error);
/* The same, and it adds a note to the list. */
bool mote_read_and_note(mote_arena *arena, const mote_file_note **notes,
                        const mote_load_options *options, const char *path, size_t limit,
                        mote_file *file, mote_asset_error *error);
/* For a file that a hook may read by itself. */
void mote_note_file(mote_arena *arena, const mote_file_note **notes,
                    const mote_load_options *options, const char *path);
const mote_file_note *mote_copy_notes(mote_arena *arena, const mote_file_note *notes);

/* These take the options that the notes were made with. */
bool mote_stamps_differ(const mote_file_note *notes, const mote_load_options *options);
/* Adds to `cost` the bytes that it read, and some for opening each file. */
bool mote_contents_differ(const mote_file_note *notes, const mote_load_options *options,
                          size_t *cost);

#endif
