/* The module as the viewer's child, which reads a model on trial or runs `mote render`. */
#include "cli/options.h"
#include "project/model_trial.h"

#include <string.h>

extern const mote_command mote_command_render;

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], MOTE_MODEL_TRIAL_WORD) == 0) {
    mote_model_trial_serve(argv[2]);
  }
  int status = argc > 2 ? mote_command_run(&mote_command_render, argv + 2) : MOTE_EXIT_MISUSE;
  fflush(stdout);
  return status;
}
