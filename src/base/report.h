/* Collects diagnostics. Everything here accepts a NULL report or entry, and copies what it is
 * given, so sources need not outlive the report. Users' text in a message is made safe to print. */
#ifndef MOTE_BASE_REPORT_H
#define MOTE_BASE_REPORT_H

#include "base/codes.h"
#include "base/source.h"

/* Entries kept of each severity. One "too-many-problems" stands for the rest. */
enum { MOTE_REPORT_LIMIT = 100 };

/* Replaces bytes start..end of the decoded text of the diagnostic's file. */
typedef struct mote_fix {
  size_t start, end;
  const char *replacement;
  const struct mote_fix *next; /* another edit of the same cure */
} mote_fix;

typedef struct mote_entry {
  mote_diagnostic diagnostic;
  mote_code code;
  int end_line, end_column; /* just past the span */
  const mote_fix *fix;      /* NULL unless the cure is certain */
  /* The report's own. */
  mote_report *report;
  const char *head, *notes;
} mote_entry;

/* `allocator` may be NULL. Returns NULL when memory runs out. */
mote_report *mote_report_create(const mote_allocator *allocator);
mote_allocator mote_report_allocator(const mote_report *report);

/* Returns NULL if it repeats an earlier entry, is past the limit, or memory ran out. */
mote_entry *mote_report_add(mote_report *report, mote_code code, mote_span span, const char *format,
                            ...) MOTE_PRINTF(4, 5);
mote_entry *mote_report_vadd(mote_report *report, mote_code code, mote_span span,
                             const char *format, va_list arguments) MOTE_PRINTF(4, 0);
/* About a whole file, or one with no text to show: it is placed at 1:1. */
mote_entry *mote_report_add_file(mote_report *report, mote_code code, const char *path,
                                 const char *format, ...) MOTE_PRINTF(4, 5);
/* The error for a damaged source, at the first place that could not be decoded. */
mote_entry *mote_report_encoding(mote_report *report, const mote_source *source);

void mote_entry_help(mote_entry *entry, const char *format, ...) MOTE_PRINTF(2, 3);
void mote_entry_pointer(mote_entry *entry, const char *pointer);
/* Adds a "= note:" line, led by the span's file, line and column if it has a source. */
void mote_entry_note(mote_entry *entry, mote_span span, const char *format, ...) MOTE_PRINTF(3, 4);
/* An edit for --fix, in the entry's own file. Call it again if the cure needs several. */
void mote_entry_fix(mote_entry *entry, mote_span span, const char *replacement);

/* Records a path that a load tried, once. */
void mote_report_add_path(mote_report *report, const char *path);
/* Ends the report with an "out-of-memory" error. This needs no memory; a report that fails to
 * allocate does it by itself. */
void mote_report_out_of_memory(mote_report *report);

/* Errors added so far, counting repeats and those dropped: compare before and after a stage. */
size_t mote_report_error_count(const mote_report *report);
/* True once further errors would be dropped, so that costly suggestions can be skipped. */
bool mote_report_is_full(const mote_report *report);
/* Takes out the entries whose codes are marked. */
void mote_report_drop(mote_report *report, const bool codes[MOTE_CODE_COUNT]);
/* Orders by file, as first met, and then by line and column. */
void mote_report_sort(mote_report *report);
/* The entry behind mote_report_diagnostic. Its `text` ends in a line break. */
const mote_entry *mote_report_entry(const mote_report *report, size_t index);

#endif
