/* Reads a command's arguments by its option table. */
#ifndef MOTE_CLI_OPTIONS_H
#define MOTE_CLI_OPTIONS_H

#include "cli/command.h"

/* The command's own options and then the shared ones; NULL past the end. */
const mote_option *mote_command_option(const mote_command *command, size_t index);

/* "N", "text|json" or "", to free. */
char *mote_option_value_name(const mote_option *option, const char *separator);

/* Parses the words, which end with NULL, and runs the command. Returns an exit code. */
int mote_command_run(const mote_command *command, char *const *words);

#endif
