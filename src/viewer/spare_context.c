#include "viewer/spare_context.h"

#include "viewer/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdlib.h>

struct mote_spare_context {
  GLFWwindow *glfw;
  mote_painter *painter;
};

/* The window's own hints still stand, so this is the same kind of context. The painter is made
 * here because that loads the GL functions, which the window's thread must not be calling. */
mote_spare_context *mote_spare_context_create(void) {
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "offscreen");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "offscreen");
  mote_spare_context *spare = mote_heap_array(1, sizeof *spare);
  spare->glfw = glfwCreateWindow(16, 16, "", NULL, NULL);
  if (spare->glfw) {
    GLFWwindow *shown = glfwGetCurrentContext();
    glfwMakeContextCurrent(spare->glfw);
    spare->painter = mote_painter_create(mote_window_loader);
    glfwMakeContextCurrent(shown);
  }
  if (!spare->painter) {
    mote_spare_context_destroy(spare);
    return NULL;
  }
  return spare;
}

void mote_spare_context_destroy(mote_spare_context *spare) {
  if (spare && spare->glfw) {
    GLFWwindow *shown = glfwGetCurrentContext();
    glfwMakeContextCurrent(spare->glfw);
    mote_painter_destroy(spare->painter);
    glfwMakeContextCurrent(shown);
    glfwDestroyWindow(spare->glfw);
  }
  free(spare);
}

mote_painter *mote_spare_context_enter(mote_spare_context *spare) {
  glfwMakeContextCurrent(spare->glfw);
  return spare->painter;
}

void mote_spare_context_leave(void) { glfwMakeContextCurrent(NULL); }
