/* Private to asset/: what it needs from the operating system to run Assimp. */
#ifndef MOTE_ASSET_SYSTEM_H
#define MOTE_ASSET_SYSTEM_H

#include <stdbool.h>

typedef void mote_any_function(void);

/* A function of a shared library, which then stays loaded; or NULL. */
mote_any_function *mote_system_function(const char *library, const char *name);

/* Whether `work` returns within `seconds` when run in a copy of this process. True where no copy
 * can be made. */
bool mote_system_survives(void (*work)(void *context), void *context, unsigned seconds);

#endif
