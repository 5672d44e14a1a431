/* With MOTE_VIEW_PROBE=FILE in the environment, each frame writes the viewer's state and the places
 * of its controls to FILE, so that a test can drive the window without guessing. */
#ifndef MOTE_VIEWER_PROBE_H
#define MOTE_VIEWER_PROBE_H

#include "viewer/app.h"

/* `marks` holds the frame's controls, and is emptied. `idle` says that no other frame is due. */
void mote_probe_write(const char *path, const mote_app *app, mote_text *marks, bool idle);

#endif
