/* Reads files through Godot, so from a pack too, and notices when they change. */
#ifndef MOTE_GODOT_FILES_H
#define MOTE_GODOT_FILES_H

#include "mote/mote.h"
#include "ports/godot/engine/engine.h"

/* A file as it was when it was read, or found to be missing. */
typedef struct mote_seen_file {
  char *path;
  bool exists;
  int64_t size, modified;
  uint32_t hash;
  bool settled; /* it has been looked at since the second in which it was written */
} mote_seen_file;

/* All that one load has asked for. */
typedef struct mote_seen_files {
  mote_seen_file *items;
  size_t count;
  bool only_project; /* refuse what is not in res://, since an exported game would lack it */
} mote_seen_files;

/* The path that a node's `file` stands for, which may be a uid or relative to res://. Free it. */
char *mote_files_resolve(const char *file);
bool mote_files_in_project(const char *path);
/* libmote shortens "res://" to "res:/". This gives new text with that undone. */
char *mote_files_restore_schemes(const char *text);

/* The `read_file` hook, whose user is a mote_seen_files. */
bool mote_files_read(void *seen, const char *path, mote_file *file, mote_asset_error *error);
bool mote_files_changed(mote_seen_files *seen);
void mote_files_forget(mote_seen_files *seen);

/* Godot's own, so that its monitors count mote's memory. */
extern const mote_allocator mote_engine_allocator;

#endif
