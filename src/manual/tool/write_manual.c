/* Rewrites the generated files, from the root of the repository. */
#include "manual/manual.h"
#include "os/output.h"
#include "os/terminal.h"

int main(void) {
  for (const mote_generated_file *file = mote_generated_files; file->path; file++) {
    mote_text text = {0};
    file->write(&text);
    bool written = !text.failed && mote_output_write(file->path, text.data, text.length);
    mote_text_destroy(&text);
    if (!written) {
      return mote_fail_to_write(file->path);
    }
  }
  return MOTE_EXIT_OK;
}
