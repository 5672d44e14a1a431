/* Finds the effect files that a command's paths stand for. */
#ifndef MOTE_PROJECT_FIND_H
#define MOTE_PROJECT_FIND_H

#include "os/heap.h"
#include "project/project_file.h"
#include "project/recognise.h"

#include <stdbool.h>

/* The result of a search. Zeroed is empty. It remembers what it made of each file, so that a search
 * which is repeated into it reads only the files that have changed. */
typedef struct mote_found {
  mote_strings files;           /* effects, and what may be effects */
  mote_strings skipped_files;   /* plainly something else */
  mote_strings skipped_folders; /* dependencies */
  mote_strings excluded;        /* files and folders that a project file leaves out */
  mote_strings images;          /* in the folders that were searched */
  mote_strings roots;           /* the real paths of what was asked for */
  const mote_project **owners;  /* for each of `files`: the project that it is in, or NULL */
  mote_project **projects;      /* each that was met */
  size_t project_count;
  struct mote_visits *visits;
} mote_found;

/* Replaces what `found` holds. Its files are in the order of the paths, each once. A path to a file
 * is taken whatever it is. A folder gives its *.json and *.jsonc files at any depth, sorted,
 * without hidden entries, editors' backups, schemas and what is skipped or excluded; loops of links
 * end. The errors of project files are left to the caller.
 *
 * Returns an exit code: MOTE_EXIT_MISUSE if a path does not exist, else MOTE_EXIT_FAILED if a
 * folder cannot be read or nothing was found. What could be found is there in any case, and each
 * cause is printed unless `quiet`. */
int mote_find_effects(const char *const *paths, size_t count, bool quiet, mote_found *found);
/* The same, but a link to a file is an effect of its own, as it is to a game that loads by name. */
int mote_find_every_name(const char *const *paths, size_t count, bool quiet, mote_found *found);
void mote_found_clear(mote_found *found);

/* Prints the errors of the project files on stderr, and returns an exit code. */
int mote_found_print_project_errors(const mote_found *found);
/* Says so if the project of some file lacks the profile, which may be NULL. Returns an exit code.
 */
int mote_found_check_profile(const mote_found *found, const char *profile);

/* Why one of `files` must not be written, or NULL if it may be. */
const char *mote_found_refusal(const mote_found *found, size_t index, mote_verdict verdict);
/* Appends the end of a summary, such as "; skipped 2 other JSON files", or nothing. */
void mote_found_add_skipped(const mote_found *found, mote_text *summary);

#endif
