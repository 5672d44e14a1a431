/* In place of glad's loader: the functions are imports, which package/src/core/webgl.ts gives. */
#ifndef MOTE_PORTS_WEB_RUNTIME_GLAD_GL_H
#define MOTE_PORTS_WEB_RUNTIME_GLAD_GL_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#define GLAD_API_PTR

#endif
