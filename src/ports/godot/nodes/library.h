/* The effect files that have been loaded, each once for all of its nodes. */
#ifndef MOTE_GODOT_LIBRARY_H
#define MOTE_GODOT_LIBRARY_H

#include "ports/godot/nodes/files.h"

typedef struct mote_library_entry {
  struct mote_library_entry *next;
  char *path;
  mote_effect *effect; /* from the last good load, or NULL */
  mote_report *report; /* from the last load */
  bool broken;         /* the last load failed */
  bool printed;        /* its report has gone to Godot's output */
  mote_seen_files files;
  int users; /* with none, it may be dropped in the next mote_library_check */
} mote_library_entry;

/* The entry for a node's `file`, whether or not that loads. NULL if `file` is empty. */
mote_library_entry *mote_library_find(const char *file);

/* One line for each error and warning, with its file, line and column. */
void mote_library_add_problems(const mote_library_entry *entry, gd_PackedStringArray *lines);
/* Prints the errors of each load once. The editor shows them on the nodes instead. */
void mote_library_print_problems(mote_library_entry *entry);

/* Loads again the entries whose files have changed. `old` is the effect that the entry had. */
typedef void mote_library_listener(mote_library_entry *entry, const mote_effect *old);
void mote_library_check(mote_library_listener *reloaded);
void mote_library_clear(void);

#endif
