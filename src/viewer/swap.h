/* Hands finished frames to the screen, and knows when nobody could see one. */
#ifndef MOTE_VIEWER_SWAP_H
#define MOTE_VIEWER_SWAP_H

#include <stdbool.h>

struct GLFWwindow;

typedef struct mote_swap {
  struct GLFWwindow *glfw;
  struct wl_surface *surface;  /* NULL except on Wayland */
  struct wl_callback *awaited; /* until the compositor wants another frame */
} mote_swap;

/* The window's context must be current. */
void mote_swap_start(mote_swap *swap, struct GLFWwindow *glfw);
void mote_swap_stop(mote_swap *swap);
void mote_swap_present(mote_swap *swap);
/* It changes only while events are gathered, and a change ends the wait for them. */
bool mote_swap_wants_frame(const mote_swap *swap);

#endif
