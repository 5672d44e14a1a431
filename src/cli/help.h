/* The text of --help. */
#ifndef MOTE_CLI_HELP_H
#define MOTE_CLI_HELP_H

#include "cli/command.h"

void mote_help_overview(FILE *stream);
void mote_help_command(FILE *stream, const mote_command *command);

#endif
