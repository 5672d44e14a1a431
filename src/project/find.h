/* Finds the effect files that a command's paths stand for. */
#ifndef MOTE_PROJECT_FIND_H
#define MOTE_PROJECT_FIND_H

#include "os/heap.h"

#include <stdbool.h>

/* Adds to `found`, in the order of the paths, each file once. A path to a file is taken whatever
 * its name. A folder gives its *.json and *.jsonc files at any depth, sorted, without hidden
 * entries, editors' backups and schemas; loops of links end.
 *
 * Returns an exit code: MOTE_EXIT_MISUSE if a path does not exist, else MOTE_EXIT_FAILED if a
 * folder cannot be read or nothing was found. What could be found is there in any case, and each
 * cause is printed unless `quiet`. */
int mote_find_effects(const char *const *paths, size_t count, bool quiet, mote_strings *found);

#endif
