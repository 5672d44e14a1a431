/* Private to asset/: what it needs from the operating system to open Assimp. */
#ifndef MOTE_ASSET_SYSTEM_H
#define MOTE_ASSET_SYSTEM_H

typedef void mote_any_function(void);

/* A function of a shared library, which then stays loaded; or NULL. */
mote_any_function *mote_system_function(const char *library, const char *name);

#endif
