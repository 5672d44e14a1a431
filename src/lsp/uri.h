/* File URIs and the paths that they stand for. Results live in the arena. */
#ifndef MOTE_LSP_URI_H
#define MOTE_LSP_URI_H

#include "base/memory.h"

/* NULL if it names no file, as the URI of a buffer that was never saved does not. With `drives`,
 * as on Windows, "file:///c%3A/a" is "C:/a" and "file://host/a" is "//host/a". */
const char *mote_uri_to_path(mote_arena *arena, const char *uri, bool drives);
/* `path` is absolute, and its separators are "/". */
const char *mote_uri_from_path(mote_arena *arena, const char *path);

#endif
