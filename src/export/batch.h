/* Files that belong together, such as a sheet and its atlas. Each is written under a temporary
 * name, and then all are put in place, or none. Functions return an exit code, as writers do. */
#ifndef MOTE_EXPORT_BATCH_H
#define MOTE_EXPORT_BATCH_H

#include "os/output.h"

typedef struct mote_file_batch {
  mote_output *outputs;
  size_t count;
} mote_file_batch;

int mote_file_batch_add(mote_file_batch *batch, const char *path, const void *data, size_t size);
/* From here on an interrupt no longer ends the program, which is about to end by itself. */
int mote_file_batch_commit(mote_file_batch *batch);
/* Ends every batch. Whatever was not committed is removed. */
void mote_file_batch_release(mote_file_batch *batch);

#endif
