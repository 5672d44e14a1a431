/* How a file should spell the path of another. Results live in the arena, and are never NULL. */
#ifndef MOTE_PROJECT_PATHS_H
#define MOTE_PROJECT_PATHS_H

#include "base/memory.h"

/* With the links in its folder resolved, if that exists. The file itself need not. */
const char *mote_path_real(mote_arena *arena, const char *path);
/* The way from a real folder to a file. Where they share only the root, the whole path is kept, so
 * that the file which writes it can be moved. */
const char *mote_path_from(mote_arena *arena, const char *folder, const char *path);
/* What the file `from` writes as `path`, as the file `to` must write it. Within one folder, and for
 * an absolute path, that is `path` itself. */
const char *mote_path_moved(mote_arena *arena, const char *path, const char *from, const char *to);

#endif
