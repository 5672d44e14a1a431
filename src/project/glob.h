/* Matches paths against the patterns of a project file. */
#ifndef MOTE_PROJECT_GLOB_H
#define MOTE_PROJECT_GLOB_H

#include <stdbool.h>

/* Why a pattern cannot be used, or NULL. */
const char *mote_glob_problem(const char *pattern);

/* As in .gitignore: `*` and `?` stay within a name, and `**` is any number of folders. A pattern
 * with no "/" before its end may match at any depth, and one that matches a folder matches all that
 * is in it. `path` is relative, and has "/" between its names. */
bool mote_glob_matches(const char *pattern, const char *path);

#endif
