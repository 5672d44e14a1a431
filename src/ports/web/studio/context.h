/* WebGL 2 contexts. Each belongs to the thread that made it. */
#ifndef MOTE_PORTS_WEB_STUDIO_CONTEXT_H
#define MOTE_PORTS_WEB_STUDIO_CONTEXT_H

#include <stdbool.h>

/* Makes one on the page's canvas, and makes it current. os/headless.h has those that show nothing.
 */
bool mote_canvas_context_create(void);

#endif
