/* Wayland never says that a window is hidden. It only stops asking for frames, and a swap that
 * waits for the screen then waits until the window is shown again. So there the swap does not wait,
 * and we listen for the compositor's request ourselves. */
#include "viewer/swap.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#ifdef MOTE_HAS_WAYLAND
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3native.h>

static struct wl_surface *surface_of(GLFWwindow *glfw) { return glfwGetWaylandWindow(glfw); }

static void on_request(void *swap, struct wl_callback *callback, uint32_t time) {
  (void)callback, (void)time;
  mote_swap_stop(swap);
}

static void await_request(mote_swap *swap) {
  static const struct wl_callback_listener listener = {on_request};
  if (swap->surface && !swap->awaited) {
    swap->awaited = wl_surface_frame(swap->surface);
    wl_callback_add_listener(swap->awaited, &listener, swap);
  }
}

void mote_swap_stop(mote_swap *swap) {
  if (swap->awaited) {
    wl_callback_destroy(swap->awaited);
    swap->awaited = NULL;
  }
}
#else
static struct wl_surface *surface_of(GLFWwindow *glfw) { return (void)glfw, NULL; }
static void await_request(mote_swap *swap) { (void)swap; }
void mote_swap_stop(mote_swap *swap) { (void)swap; }
#endif

void mote_swap_start(mote_swap *swap, GLFWwindow *glfw) {
  *swap = (mote_swap){.glfw = glfw, .surface = surface_of(glfw)};
  glfwSwapInterval(swap->surface ? 0 : 1);
}

void mote_swap_present(mote_swap *swap) {
  await_request(swap);
  glfwSwapBuffers(swap->glfw);
}

bool mote_swap_wants_frame(const mote_swap *swap) {
  return !swap->awaited && !glfwGetWindowAttrib(swap->glfw, GLFW_ICONIFIED);
}
