/* What viewer/window.h leaves to the browser's side. Call these on the viewer's thread. */
#ifndef MOTE_PORTS_WEB_STUDIO_WINDOW_H
#define MOTE_PORTS_WEB_STUDIO_WINDOW_H

#include "viewer/window.h"

#include <cjson/cJSON.h>

/* On the canvas that this thread was given. NULL if there is no WebGL 2. */
mote_window *mote_window_on_canvas(void);
/* Takes a message of the canvas's size or input. */
void mote_window_receive(mote_window *window, const cJSON *message);
/* It wants no frame while its context is lost. */
void mote_window_set_lost(mote_window *window, bool lost);

#endif
