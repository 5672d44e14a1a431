/* Finds the files that come with the tool, from a build folder or under any install prefix. */
#ifndef MOTE_PROJECT_SHIPPED_H
#define MOTE_PROJECT_SHIPPED_H

#include <stdbool.h>

/* The real path of "presets", "effects/campfire.json", "schemas/effect.schema.json" or the like,
 * to be freed. NULL if it is not there. */
char *mote_shipped_path(const char *name);
/* Whether this is a file among the presets and effects, or one that they use. */
bool mote_is_shipped(const char *path);

#endif
