#include "project/model_trial.h"

#include "base/file.h"
#include "base/hash.h"
#include "os/process.h"

#include <stdlib.h>
#include <string.h>

enum { TRIAL_SECONDS = 10 }; /* as MOTE_ASSIMP_CRASHED says */

/* The last bytes that the child prints. */
typedef struct verdict {
  uint64_t hash; /* of the file as the child found it */
  mote_asset_error error;
} verdict;

static const char *trial_program;

void mote_model_trial_use(const char *program) { trial_program = program; }

/* False unless the child ended well. Assimp may have printed before the verdict. */
static bool await_verdict(mote_process *child, verdict *result) {
  char tail[2 * sizeof *result];
  size_t length = 0;
  while ((length += fread(tail + length, 1, sizeof tail - length, child->output)) == sizeof tail) {
    length = sizeof *result;
    memcpy(tail, tail + length, length);
  }
  if (mote_process_wait(child) != 0 || length < sizeof *result) {
    return false;
  }
  memcpy(result, tail + length - sizeof *result, sizeof *result);
  return true;
}

bool mote_try_model(const char *path, const void *data, size_t size, mote_asset_error *error) {
  mote_strings words = {0};
  mote_strings_add(&words, "mote");
  mote_strings_add(&words, MOTE_MODEL_TRIAL_WORD);
  mote_strings_add(&words, path);
  mote_process child;
  bool started = trial_program && mote_process_start(&child, trial_program, &words);
  mote_strings_clear(&words);
  if (!started) {
    return true;
  }
  verdict result;
  if (!await_verdict(&child, &result)) {
    snprintf(error->message, sizeof error->message, MOTE_ASSIMP_CRASHED);
  } else if (result.hash != mote_hash_bytes(0, data, size)) {
    snprintf(error->message, sizeof error->message,
             "the model changed as it was read; is it still being saved?");
  } else if (result.error.message[0]) {
    *error = result.error; /* Assimp leaks when it fails, so a failure is not repeated here */
  } else {
    return true;
  }
  return false;
}

void mote_model_trial_serve(const char *path) {
  mote_process_limit(TRIAL_SECONDS);
  static verdict result;
  mote_file file;
  if (mote_file_read(NULL, path, MOTE_ASSET_FILE_LIMIT, &file, &result.error)) {
    result.hash = mote_hash_bytes(0, file.data, file.size);
    mote_model_decode(path, file.data, file.size, &(mote_mesh){0}, &result.error);
  }
  fflush(stdout);
  _Exit(fwrite(&result, sizeof result, 1, stdout) != 1 || fflush(stdout) != 0);
}
