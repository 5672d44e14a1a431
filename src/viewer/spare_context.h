/* An OpenGL context with no visible window, for a thread that draws beside the window's. */
#ifndef MOTE_VIEWER_SPARE_CONTEXT_H
#define MOTE_VIEWER_SPARE_CONTEXT_H

#include "stage/painter.h"

typedef struct mote_spare_context mote_spare_context;

/* Call these two on the window's thread, while the window is open and no thread has entered the
 * context. NULL if the driver has no more contexts. */
mote_spare_context *mote_spare_context_create(void);
void mote_spare_context_destroy(mote_spare_context *spare); /* accepts NULL */

/* Makes it current on this thread, which must not be the window's, and returns its painter. In
 * a browser that is NULL if there are no more contexts. */
mote_painter *mote_spare_context_enter(mote_spare_context *spare);
void mote_spare_context_leave(void);

#endif
