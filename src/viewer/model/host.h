/* What differs when the viewer runs in a browser. */
#ifndef MOTE_VIEWER_MODEL_HOST_H
#define MOTE_VIEWER_MODEL_HOST_H

#include "base/memory.h"

/* A browser has no folders to export to, no command line, and keys of its own. */
#ifdef __EMSCRIPTEN__
#define MOTE_IN_BROWSER 1
#else
#define MOTE_IN_BROWSER 0
#endif

/* One line about the file at `path`, as it is shown. In a browser, whose folders are only mote's
 * own, the paths in it start from that file's folder. */
const char *mote_host_message(mote_arena *arena, const char *path, const char *line);

#endif
