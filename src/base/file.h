/* Reads whole files. Paths are UTF-8, on Windows too. */
#ifndef MOTE_BASE_FILE_H
#define MOTE_BASE_FILE_H

#include "mote/mote.h"

#define MOTE_ASSET_FILE_LIMIT ((size_t)512 << 20)

/* Reads a regular file of at most `limit` bytes; a folder, FIFO or device is refused without
 * waiting. A zero follows the data. `allocator` may be NULL. On failure `file` is zeroed and
 * `error` says why, as in "it is a folder" or "it is larger than the limit of 8 MiB". */
bool mote_file_read(const mote_allocator *allocator, const char *path, size_t limit,
                    mote_file *file, mote_asset_error *error);

/* A number that a save changes: from the file's size, time and identity. Never 0. */
uint64_t mote_file_stamp(const char *path);

/* Gives any mote_file back to its owner and zeroes it. */
void mote_file_release(mote_file *file);

#endif
