/* What the commands say: exit codes, messages, diagnostics and progress. Control characters in
 * what is printed are shown as escapes, since it may come from any file. */
#ifndef MOTE_OS_TERMINAL_H
#define MOTE_OS_TERMINAL_H

#include "mote/mote.h"
#include "os/heap.h"

#include <stdio.h>

enum {
  MOTE_EXIT_OK = 0,
  MOTE_EXIT_FAILED = 1, /* the input has errors, or the work could not be done */
  MOTE_EXIT_MISUSE = 2  /* wrong arguments, or a path that does not exist */
};

/* One message on stderr; the line break is added. mote_fail prints "mote: error: ..." and returns
 * `status`; mote_fail_to_write adds the cause in errno and returns MOTE_EXIT_FAILED. */
int mote_fail(int status, const char *format, ...) MOTE_PRINTF(2, 3);
int mote_fail_to_write(const char *path);
void mote_warn(const char *format, ...) MOTE_PRINTF(1, 2);
void mote_say(const char *format, ...) MOTE_PRINTF(1, 2);

/* Prints text from outside, keeping its line breaks and tabs. */
void mote_print_text(FILE *stream, const char *text);
/* In colour where the stream has it. */
void mote_print_diagnostic(FILE *stream, const mote_diagnostic *diagnostic);
void mote_print_report(FILE *stream, const mote_report *report);

/* One line on stderr, shown only on a terminal and once the work has taken a moment. The printers
 * above clear it. Use it from one thread at a time. */
typedef struct mote_progress {
  const char *label;
  size_t total;
  double began, shown;
} mote_progress;

mote_progress mote_progress_begin(const char *label, size_t total);
void mote_progress_update(mote_progress *progress, size_t done);
void mote_progress_clear(void);

#endif
