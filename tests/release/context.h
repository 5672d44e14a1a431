/* An OpenGL 3.3 context with no display, made as a game would make it: with none of our code. */
#ifndef MOTE_TESTS_RELEASE_CONTEXT_H
#define MOTE_TESTS_RELEASE_CONTEXT_H

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <stdbool.h>

/* Makes it current, with a framebuffer of that size that has colour and depth. */
bool context_open(int width, int height);
void context_close(void);

#endif
