/* Another program, run in the background. Only the viewer needs it, so it is POSIX alone. */
#ifndef MOTE_OS_PROCESS_H
#define MOTE_OS_PROCESS_H

#include "os/heap.h"

#include <stdio.h>

typedef struct mote_process {
  int id;
  FILE *output; /* its stdout and stderr together */
} mote_process;

/* No shell is involved. `words` starts with the name that the program is to see as its own. False
 * leaves the cause in errno. */
bool mote_process_start(mote_process *process, const char *program, const mote_strings *words);
/* Asks it to end, as Ctrl+C would. */
void mote_process_interrupt(const mote_process *process);
/* Waits for its end, and closes `output`. Returns its exit code, or -1 if a signal ended it. */
int mote_process_wait(mote_process *process);

/* The words as a line that a POSIX shell splits into exactly those words; to free. */
char *mote_shell_line(const mote_strings *words);

#endif
