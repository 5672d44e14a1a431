/* The parts of `mote check`. */
#ifndef MOTE_CLI_CHECK_CHECK_H
#define MOTE_CLI_CHECK_CHECK_H

#include "lint/lint.h"
#include "os/json_print.h"
#include "os/pool.h"
#include "project/find.h"
#include "project/watch.h"

typedef enum mote_check_format {
  MOTE_CHECK_TEXT,
  MOTE_CHECK_JSON,
  MOTE_CHECK_GITHUB,
  MOTE_CHECK_SARIF
} mote_check_format;

typedef struct mote_check {
  mote_check_format format;
  mote_rules flags;    /* which go over those of each file's project */
  const char *profile; /* or NULL */
  bool reports_costs;
  mote_load_options load;
  mote_pool *pool;
  mote_watch *watch; /* or NULL; told of every path that is tried */
} mote_check;

/* What --report gathers. */
typedef struct mote_cost_report {
  struct mote_cost_row *rows;
  size_t row_count;
  mote_strings used; /* the real paths of the images that the effects name */
  size_t unread;     /* files with errors, whose costs and images are not all known */
} mote_cost_report;

typedef struct mote_check_totals {
  mote_cost_report costs;
  const mote_found *found;
  size_t errors, warnings;
  size_t flawed_files; /* with a problem of their own, or of a file that they extend */
  size_t fixable;
} mote_check_totals;

/* Those that hold for one of the files. */
mote_rules mote_check_rules(const mote_check *check, const mote_found *found, size_t index);

/* `sheet` is NULL if the file has no effect. The report borrows `path`. */
void mote_cost_report_add(mote_cost_report *costs, const char *path, const mote_cost_sheet *sheet,
                          const mote_report *report);
/* As members of a JSON object, or as text if `object` is NULL. It empties `costs`. */
void mote_cost_report_end(mote_cost_report *costs, const mote_found *found, cJSON *object,
                          mote_text *text);

/* Checks the files in parallel, and prints their diagnostics in order, each once. */
mote_check_totals mote_check_files(const mote_check *check, const mote_found *found);

/* Applies the certain cures to those files that may be written, and returns an exit code. */
int mote_check_fix_files(const mote_check *check, const mote_found *found);

/* Prints on stdout in the chosen format. The start prepares `json`, and the end frees it. */
void mote_check_print_start(const mote_check *check, const mote_found *found,
                            mote_json_stream *json);
void mote_check_print_entry(const mote_check *check, const mote_entry *entry,
                            mote_json_stream *json);
void mote_check_print_end(const mote_check *check, mote_check_totals *totals,
                          mote_json_stream *json);

#endif
