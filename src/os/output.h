/* Writes files by rename, so that a failure or an interrupt leaves the old file whole and nothing
 * else behind. Permissions and symbolic links are kept, and missing folders are made. A function
 * that fails prints nothing and leaves the cause in errno. */
#ifndef MOTE_OS_OUTPUT_H
#define MOTE_OS_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* A file being written. The bytes go to `scratch`, a temporary file in the same folder, which the
 * commit renames to `target`. A device or pipe is written directly, and has neither. */
typedef struct mote_output {
  FILE *stream; /* write here; errors are noticed by the commit */
  char *target, *scratch;
  bool replaces;
} mote_output;

bool mote_output_open(mote_output *output, const char *path);
/* Finishes writing, and leaves only the rename to the commit. The commit does this if need be. */
bool mote_output_close(mote_output *output);
/* One of these ends every output that opened. Discarding an ended output does nothing. */
bool mote_output_commit(mote_output *output);
void mote_output_discard(mote_output *output);

bool mote_output_write(const char *path, const void *data, size_t size);

/* Whether nothing is there, not even a broken link, through which a write would land elsewhere. */
bool mote_path_is_free(const char *path);

/* Makes a folder and its parents, unless they exist. */
bool mote_folders_create(const char *path);

#endif
