#include "export/batch.h"

#include "os/platform.h"
#include "os/terminal.h"

#include <stdlib.h>

int mote_file_batch_add(mote_file_batch *batch, const char *path, const void *data, size_t size) {
  mote_output output;
  if (!mote_output_open(&output, path)) {
    return mote_fail_to_write(path);
  }
  fwrite(data, 1, size, output.stream);
  if (!mote_output_close(&output)) {
    mote_output_discard(&output);
    return mote_fail_to_write(path);
  }
  batch->outputs = mote_heap_grow(batch->outputs, batch->count, sizeof output);
  batch->outputs[batch->count++] = output;
  return MOTE_EXIT_OK;
}

int mote_file_batch_commit(mote_file_batch *batch) {
  mote_interrupt_catch();
  int status = MOTE_EXIT_OK;
  for (size_t i = 0; i < batch->count && status == MOTE_EXIT_OK; i++) {
    mote_output *output = &batch->outputs[i];
    char *path = mote_heap_format("%s", output->target ? output->target : "");
    status = mote_output_commit(output) ? MOTE_EXIT_OK : mote_fail_to_write(path);
    free(path);
  }
  return status;
}

void mote_file_batch_release(mote_file_batch *batch) {
  for (size_t i = 0; i < batch->count; i++) {
    mote_output_discard(&batch->outputs[i]);
  }
  free(batch->outputs);
  *batch = (mote_file_batch){0};
}
