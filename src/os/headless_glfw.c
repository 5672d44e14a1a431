/* Where there is no EGL, the context belongs to a window that is never shown. */
#include "os/headless.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

mote_headless *mote_headless_create(const char **error) {
  /* On macOS, GLFW would change the working folder and put an icon in the Dock. */
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
  if (!glfwInit()) {
    *error = "this build draws in a hidden window, and there is no desktop to open one on";
    return NULL;
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); /* macOS has no other kind */
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow *window = glfwCreateWindow(16, 16, "", NULL, NULL);
  glfwDefaultWindowHints();
  if (!window) {
    *error = "the graphics driver offers no OpenGL 3.3; install its maker's latest driver";
    return NULL;
  }
  glfwMakeContextCurrent(window);
  return (mote_headless *)window;
}

/* GLFW stays open: it is shared by every context of the process. */
void mote_headless_destroy(mote_headless *headless) { glfwDestroyWindow((GLFWwindow *)headless); }

mote_gl_function mote_headless_loader(const char *name) { return glfwGetProcAddress(name); }
