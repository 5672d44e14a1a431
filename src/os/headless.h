/* An OpenGL 3.3 core context that shows nothing. Through EGL it needs no display, and is on a GPU
 * if there is one. Without EGL it is a hidden window's, so only the main thread may make one. */
#ifndef MOTE_OS_HEADLESS_H
#define MOTE_OS_HEADLESS_H

#include "mote/mote_gl.h"

typedef struct mote_headless mote_headless;

/* Makes it current on this thread. On NULL, `error` is a static sentence that says what to do. */
mote_headless *mote_headless_create(const char **error);
void mote_headless_destroy(mote_headless *headless); /* accepts NULL */

/* For mote_painter_create and mote_gl_create. */
mote_gl_function mote_headless_loader(const char *name);

#endif
