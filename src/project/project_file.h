/* The project file, which holds one set of rules for the effects in its folder and below. */
#ifndef MOTE_PROJECT_PROJECT_FILE_H
#define MOTE_PROJECT_PROJECT_FILE_H

#include "base/report.h"
#include "os/heap.h"
#include "project/rules.h"

#define MOTE_PROJECT_FILE ".mote.json"

typedef struct mote_profile {
  const char *name;
  mote_rules rules; /* its own, which go over the project's */
} mote_profile;

/* One project file, read. After errors it holds what could be understood. It never changes, so
 * threads may share it. */
typedef struct mote_project {
  const char *path;    /* for messages */
  const char *folder;  /* its real path */
  mote_report *report; /* its errors; it has no warnings */
  mote_strings include, exclude;
  mote_rules rules;
  mote_profile *profiles;
  size_t profile_count;
  mote_arena arena;
} mote_project;

/* Reads the file, or `text` in its place unless that is NULL. Never NULL. */
mote_project *mote_project_load(const char *path, const char *text);
/* The path of the nearest project file in a folder or above it, to free, or NULL. It is relative if
 * the folder's is. */
char *mote_project_locate(const char *folder);
/* Loads the nearest one to a file, which need not exist. NULL if there is none. */
mote_project *mote_project_of(const char *file);

/* In the rest, `project` may be NULL. */
void mote_project_destroy(mote_project *project);
bool mote_project_is_broken(const mote_project *project);

/* The way from its folder to another folder, such as "fx/magic/" or "", to free. */
char *mote_project_way_to(const mote_project *project, const char *folder);
/* `way` is from its folder. Only `exclude` has a say about folders and images. */
bool mote_project_excludes(const mote_project *project, const char *way);
bool mote_project_includes(const mote_project *project, const char *way);
/* Whether a search would take the effect at `file`. */
bool mote_project_covers(const mote_project *project, const char *file);

/* Its rules, with those of a profile unless that is NULL. They borrow from the project. */
mote_rules mote_project_rules(const mote_project *project, const char *profile);
/* NULL if it has the profile or none is asked for, and else a message to free. */
char *mote_project_lacks(const mote_project *project, const char *profile);

#endif
