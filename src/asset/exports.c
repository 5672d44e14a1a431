/* The inline function of mote_assets.h as a symbol: see sim/exports.c. */
#define mote_assets_load_options inline_load_options
#include "mote/mote_assets.h"
#undef mote_assets_load_options

MOTE_API mote_load_options mote_assets_load_options(void);

mote_load_options mote_assets_load_options(void) { return inline_load_options(); }
