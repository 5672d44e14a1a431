/* Private to asset/: what it needs from the operating system to run Assimp. */
#ifndef MOTE_ASSET_SYSTEM_H
#define MOTE_ASSET_SYSTEM_H

#include "mote/mote.h"

typedef void mote_any_function(void);

/* A function of a shared library, which then stays loaded; or NULL. */
mote_any_function *mote_system_function(const char *library, const char *name);

typedef void mote_trial(void *context, mote_asset_error *error);

/* Runs `work` in a copy of this process, and brings back its error. False if the copy dies or takes
 * over `seconds`. Where no copy can be made, nothing is run and the result is true. */
bool mote_system_try(mote_trial *work, void *context, unsigned seconds, mote_asset_error *error);

#endif
