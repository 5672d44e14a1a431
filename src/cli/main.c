#include "base/text.h"
#include "cli/help.h"
#include "cli/lacks.h"
#include "cli/options.h"
#include "os/platform.h"
#include "project/model_trial.h"

#include <stdlib.h>
#include <string.h>

static int refuse_command(const char *name) {
  if (!MOTE_HAS_GRAPHICS &&
      (strcmp(name, "view") == 0 || strcmp(name, "render") == 0 || strcmp(name, "gallery") == 0)) {
    return mote_fail(MOTE_EXIT_MISUSE, "%s needs graphics, and " MOTE_LACKS_GRAPHICS, name);
  }
  mote_closest guess = {.word = name + strspn(name, "-")};
  mote_closest_offer(&guess, "help");
  mote_closest_offer(&guess, "version");
  for (const mote_command *const *command = mote_commands; *command; command++) {
    mote_closest_offer(&guess, (*command)->name);
  }
  if (guess.best) {
    return mote_fail(MOTE_EXIT_MISUSE, "unknown command \"%s\"; the closest is \"%s\"", name,
                     guess.best);
  }
  if (mote_entry_at(name).kind != MOTE_ENTRY_MISSING) {
    return mote_fail(MOTE_EXIT_MISUSE, "a command comes first, as in: mote %s %s",
                     MOTE_HAS_GRAPHICS ? "view" : "check", name);
  }
  return mote_fail(MOTE_EXIT_MISUSE, "unknown command \"%s\"; \"mote --help\" lists them", name);
}

static bool is_word(const char *word, const char *name, const char *letter) {
  return strcmp(word + (strncmp(word, "--", 2) == 0 ? 2 : 0), name) == 0 ||
         strcmp(word, letter) == 0;
}

static int dispatch(char *const *words) {
  if (!words[0]) {
    mote_help_overview(stderr);
    return MOTE_EXIT_MISUSE;
  }
  if (is_word(words[0], "version", "-V")) {
    printf("mote %d.%d.%d\n", MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH);
    return MOTE_EXIT_OK;
  }
  bool wants_help = is_word(words[0], "help", "-h");
  const char *name = words[wants_help];
  if (!name || is_word(name, "help", "-h")) {
    mote_help_overview(stdout);
    return MOTE_EXIT_OK;
  }
  for (const mote_command *const *command = mote_commands; *command; command++) {
    if (strcmp((*command)->name, name) == 0) {
      return mote_command_run(*command, wants_help ? (char *[]){"--help", NULL} : words + 1);
    }
  }
  return refuse_command(name);
}

int main(int argc, char **argv) {
  mote_platform_start();
  if (argc == 3 && strcmp(argv[1], MOTE_MODEL_TRIAL_WORD) == 0) {
    mote_model_trial_serve(argv[2]);
  }
  char *program = mote_executable_path();
  mote_model_trial_use(program);
  int status = dispatch(argv + (argc > 0));
  free(program);
  mote_progress_clear();
  if (fflush(stdout) != 0 || ferror(stdout)) {
    return mote_fail_to_write("the output");
  }
  return status;
}
