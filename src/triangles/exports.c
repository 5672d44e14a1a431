/* The inline function of mote_triangles.h as a symbol: see sim/exports.c. */
#define mote_default_triangles_def inline_default_def
#include "mote/mote_triangles.h"
#undef mote_default_triangles_def

MOTE_API mote_triangles_def mote_default_triangles_def(void);

mote_triangles_def mote_default_triangles_def(void) { return inline_default_def(); }
