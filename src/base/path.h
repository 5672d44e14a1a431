/* UTF-8 paths as text: nothing here looks at the disk. Results use "/" and live in the arena, or
 * are NULL when memory runs out. On Windows "\" also separates, a drive or a share starts a
 * path, and letter case does not tell names apart. */
#ifndef MOTE_BASE_PATH_H
#define MOTE_BASE_PATH_H

#include "base/memory.h"

#ifdef __EMSCRIPTEN__
/* One module runs on every system, so its host says which, before any path is used. */
extern bool mote_paths_are_windows;
#endif

bool mote_path_is_separator(char c);
/* Turns each separator into "/". */
void mote_path_use_slashes(char *path);
/* The length of the "/" that starts it, or on Windows of "C:/" or "//server/share/"; or 0. */
size_t mote_path_root_length(const char *path);
bool mote_path_is_absolute(const char *path);
/* Removes "." and doubled separators, and folds "name/..". Nothing left gives ".". */
char *mote_path_normalise(mote_arena *arena, const char *path);
/* Normalised; an absolute `path` ignores the folder. */
char *mote_path_join(mote_arena *arena, const char *folder, const char *path);
/* `path` as the file `file` means it: joined to that file's folder. */
char *mote_path_beside(mote_arena *arena, const char *file, const char *path);
/* "." for a bare name. */
char *mote_path_folder(mote_arena *arena, const char *path);
/* The way from `folder` to `path`. Give both as absolute, or both from one folder; where the text
 * alone cannot tell the way, the result is `path`. */
char *mote_path_relative(mote_arena *arena, const char *folder, const char *path);
/* The name without its extension. */
char *mote_path_stem(mote_arena *arena, const char *path);

/* These point into `path`. The extension includes its dot, or is empty. */
const char *mote_path_name(const char *path);
const char *mote_path_extension(const char *path);
/* `extension` is like ".png"; letter case is ignored. */
bool mote_path_has_extension(const char *path, const char *extension);

#endif
