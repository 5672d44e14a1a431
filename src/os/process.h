/* Another program, run in the background. */
#ifndef MOTE_OS_PROCESS_H
#define MOTE_OS_PROCESS_H

#include "os/heap.h"

#include <stdio.h>

typedef struct mote_process {
  int id;
  void *handle, *stop; /* on Windows: the process, and the event that asks it to end */
  FILE *output;        /* its stdout and stderr together */
} mote_process;

/* No shell is involved. `words` starts with the name that the program is to see as its own. False
 * leaves the cause in errno. */
bool mote_process_start(mote_process *process, const char *program, const mote_strings *words);
/* Asks it to end, as Ctrl+C would. On Windows only another mote listens. */
void mote_process_interrupt(const mote_process *process);
/* Waits for its end, and closes `output`. Returns its exit code, or -1 if it crashed or was ended.
 */
int mote_process_wait(mote_process *process);

/* For a child that may crash or hang: it ends after `seconds`, and a crash leaves no core file and
 * opens no dialog. */
void mote_process_limit(unsigned seconds);

#endif
