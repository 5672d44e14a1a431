/* The inline functions of mote_gl.h as symbols: see sim/exports.c. */
#define mote_gl_load_options inline_load_options
#define mote_gl_default_scene inline_default_scene
#include "mote/mote_gl.h"
#undef mote_gl_load_options
#undef mote_gl_default_scene

MOTE_API mote_load_options mote_gl_load_options(void);
MOTE_API mote_gl_scene mote_gl_default_scene(void);

mote_load_options mote_gl_load_options(void) { return inline_load_options(); }
mote_gl_scene mote_gl_default_scene(void) { return inline_default_scene(); }
