/* Joins words into a line that splits into exactly those words again. Each gives text to free. */
#ifndef MOTE_OS_COMMAND_LINE_H
#define MOTE_OS_COMMAND_LINE_H

#include "os/heap.h"

/* For a user to paste: into a POSIX shell, or on Windows into the Command Prompt. */
char *mote_shell_line(const mote_strings *words);

/* As a Windows program reads it. With `for_prompt`, it goes through the Command Prompt first. */
char *mote_windows_line(const mote_strings *words, bool for_prompt);

#endif
