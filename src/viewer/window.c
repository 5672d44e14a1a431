#include "viewer/window.h"

#include "asset/image.h"
#include "base/compiler.h"
#include "viewer/desktop/icon.h"
#include "viewer/fonts.h"
#include "viewer/swap.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <stdlib.h>

struct mote_window {
  GLFWwindow *glfw;
  mote_swap swap;
  mote_fonts *fonts;
  float forced_scale;
  mote_input_queue input;
  bool exposed;
  mote_strings drops;
};

static void push(GLFWwindow *glfw, mote_input_event happened) {
  mote_input_queue_push(&((mote_window *)glfwGetWindowUserPointer(glfw))->input, happened);
}

static void on_move(GLFWwindow *glfw, double x, double y) {
  push(glfw, (mote_input_event){MOTE_POINTER_MOVED, .x = x, .y = y});
}

static void on_enter(GLFWwindow *glfw, int entered) {
  double x = MOTE_NOWHERE;
  double y = x;
  bool dragging = false;
  for (int i = 0; i < MOTE_BUTTON_COUNT; i++) {
    dragging |= glfwGetMouseButton(glfw, i) == GLFW_PRESS;
  }
  if (entered || dragging) {
    glfwGetCursorPos(glfw, &x, &y);
  }
  on_move(glfw, x, y);
}

static mote_keypress with_modifiers(int modifiers) {
  return (mote_keypress){.control = modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER),
                         .shift = modifiers & GLFW_MOD_SHIFT};
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
  mote_input_event click = {MOTE_BUTTON_CHANGED, button, .time = glfwGetTime(),
                            .pressed = action == GLFW_PRESS, .key = with_modifiers(modifiers)};
  if (click.pressed) {
    glfwGetCursorPos(glfw, &click.x, &click.y);
  }
  push(glfw, click);
}

static void on_wheel(GLFWwindow *glfw, double x, double y) {
  push(glfw, (mote_input_event){MOTE_WHEEL_TURNED, .x = x, .y = y});
}

/* The modifiers that come with a modifier's own key differ between platforms. */
static int modifiers_down(GLFWwindow *glfw) {
  static const int pairs[][2] = {{GLFW_KEY_LEFT_SHIFT, GLFW_MOD_SHIFT},
                                 {GLFW_KEY_LEFT_CONTROL, GLFW_MOD_CONTROL},
                                 {GLFW_KEY_LEFT_SUPER, GLFW_MOD_SUPER}};
  int modifiers = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(pairs); i++) {
    int right = pairs[i][0] + GLFW_KEY_RIGHT_SHIFT - GLFW_KEY_LEFT_SHIFT;
    modifiers |= glfwGetKey(glfw, pairs[i][0]) || glfwGetKey(glfw, right) ? pairs[i][1] : 0;
  }
  return modifiers;
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
  (void)scancode;
  bool is_modifier = key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER;
  mote_input_event change = {MOTE_KEY_CHANGED, .pressed = action != GLFW_RELEASE,
                             .key = with_modifiers(is_modifier ? modifiers_down(glfw) : modifiers)};
  change.key.repeat = action == GLFW_REPEAT;
  if (change.pressed) {
    mote_key_identify(key, &change.key);
  }
  push(glfw, change);
}

static void on_character(GLFWwindow *glfw, unsigned codepoint) {
  push(glfw, (mote_input_event){MOTE_CHARACTER_TYPED, .code = (int)codepoint});
}

static void on_refresh(GLFWwindow *glfw) {
  ((mote_window *)glfwGetWindowUserPointer(glfw))->exposed = true;
}

static void on_resize(GLFWwindow *glfw, int width, int height) {
  (void)width, (void)height;
  on_refresh(glfw);
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths) {
  mote_window *window = glfwGetWindowUserPointer(glfw);
  for (int i = 0; i < count; i++) {
    mote_strings_add(&window->drops, paths[i]);
  }
  window->exposed = true;
}

static const char *get_clipboard(void *user) {
  (void)user;
  const char *text = glfwGetClipboardString(NULL);
  return text ? text : "";
}

static void set_clipboard(void *user, const char *text) {
  (void)user;
  glfwSetClipboardString(NULL, text);
}

static GLFWwindow *create_glfw_window(int width, int height, bool follows_screen) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, follows_screen);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "mote");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "mote");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "mote");
#endif
  return glfwCreateWindow(width, height, "mote", NULL, NULL);
}

/* Wayland and macOS ignore this, and take the icon from the desktop entry or the bundle. */
static void set_icon(GLFWwindow *glfw) {
  mote_image images[MOTE_ICON_COUNT];
  GLFWimage icons[MOTE_ICON_COUNT];
  for (int i = 0; i < MOTE_ICON_COUNT; i++) {
    if (!mote_image_decode(mote_icon_files[i].png, mote_icon_files[i].size, &images[i],
                           &(mote_asset_error){0})) {
      mote_heap_exhausted();
    }
    icons[i] = (GLFWimage){images[i].width, images[i].height, (unsigned char *)images[i].pixels};
  }
  glfwSetWindowIcon(glfw, MOTE_ICON_COUNT, icons);
  for (int i = 0; i < MOTE_ICON_COUNT; i++) {
    mote_asset_release(&images[i].owner);
  }
}

static void listen_to(mote_window *window) {
  GLFWwindow *glfw = window->glfw;
  glfwSetWindowUserPointer(glfw, window);
  glfwSetCursorPosCallback(glfw, on_move);
  glfwSetCursorEnterCallback(glfw, on_enter);
  glfwSetMouseButtonCallback(glfw, on_button);
  glfwSetScrollCallback(glfw, on_wheel);
  glfwSetKeyCallback(glfw, on_key);
  glfwSetCharCallback(glfw, on_character);
  glfwSetWindowRefreshCallback(glfw, on_refresh);
  glfwSetFramebufferSizeCallback(glfw, on_resize);
  glfwSetDropCallback(glfw, on_drop);
  on_enter(glfw, glfwGetWindowAttrib(glfw, GLFW_HOVERED));
}

/* Left to itself GLFW tries Wayland first, which complains aloud where there is none, and takes the
 * desktop's compositor even when DISPLAY names another screen. */
static void choose_platform(void) {
#ifdef GLFW_PLATFORM
  if (glfwPlatformSupported(GLFW_PLATFORM_WAYLAND) && glfwPlatformSupported(GLFW_PLATFORM_X11)) {
    const char *wayland = getenv("WAYLAND_DISPLAY");
    glfwInitHint(GLFW_PLATFORM, wayland && *wayland ? GLFW_ANY_PLATFORM : GLFW_PLATFORM_X11);
  }
#endif
}

mote_window *mote_window_open(int width, int height, float scale, char *error, size_t error_size) {
  choose_platform();
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  float factor = scale > 0 ? scale : 1;
  GLFWwindow *glfw = glfwInit() ? create_glfw_window((int)((float)width * factor),
                                                     (int)((float)height * factor), scale <= 0)
                                : NULL;
  if (glfw) {
    glfwMakeContextCurrent(glfw);
  }
  if (!glfw || !mote_im_create("#version 330 core", get_clipboard, set_clipboard)) {
    const char *cause = NULL;
    glfwGetError(&cause);
    snprintf(error, error_size, "%s", cause ? cause : "OpenGL 3.3 is not available");
    glfwTerminate();
    return NULL;
  }
  mote_window *window = mote_heap_array(1, sizeof *window);
  window->glfw = glfw;
  window->forced_scale = scale;
  window->exposed = true;
  window->fonts = mote_fonts_create();
  mote_swap_start(&window->swap, glfw);
  set_icon(glfw);
  listen_to(window);
  return window;
}

void mote_window_close(mote_window *window) {
  mote_im_destroy();
  mote_swap_stop(&window->swap);
  glfwDestroyWindow(window->glfw);
#ifndef MOTE_KEEP_DRIVER
  glfwTerminate();
#endif
  mote_fonts_destroy(window->fonts);
  mote_strings_clear(&window->drops);
  free(window);
}

mote_gl_function mote_window_loader(const char *name) { return glfwGetProcAddress(name); }

void mote_window_set_title(mote_window *window, const char *title) {
  glfwSetWindowTitle(window->glfw, title);
}

double mote_window_refresh_rate(void) {
  int count = 0;
  int fastest = 60;
  GLFWmonitor **monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; i++) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
    fastest = mode && mode->refreshRate > fastest ? mode->refreshRate : fastest;
  }
  return fastest;
}

static atomic_bool woken;

bool mote_window_wait(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return atomic_exchange(&woken, false);
}

void mote_window_wake(void) {
  woken = true;
  glfwPostEmptyEvent();
}

bool mote_window_has_input(const mote_window *window) {
  return window->exposed || mote_input_queue_wants_frame(&window->input);
}

bool mote_window_is_closing(const mote_window *window) {
  return glfwWindowShouldClose(window->glfw);
}

bool mote_window_wants_frame(const mote_window *window) {
  return mote_swap_wants_frame(&window->swap);
}

bool mote_window_key_is_down(const mote_window *window, char place, mote_keypress *name) {
  *name = (mote_keypress){0};
  bool down = glfwGetKey(window->glfw, place) == GLFW_PRESS;
  if (down) {
    mote_key_identify(place, name);
  }
  return down;
}

mote_input_frame mote_window_take_input(mote_window *window, bool keep_events) {
  mote_window_size size;
  int width;
  glfwGetFramebufferSize(window->glfw, &size.pixel_width, &size.pixel_height);
  glfwGetWindowContentScale(window->glfw, &size.scale, NULL);
  glfwGetWindowSize(window->glfw, &width, NULL);
  size.scale = window->forced_scale > 0 ? window->forced_scale : size.scale > 0 ? size.scale : 1;
  size.pointer_width = width;
  mote_fonts_install(window->fonts, size.scale);
  window->exposed = false;
  return mote_input_queue_take(&window->input, size, keep_events);
}

bool mote_window_may_sound(const mote_window *window) { return (void)window, true; }
const char *mote_window_clipboard(void) { return get_clipboard(NULL); }
void mote_window_set_clipboard(const char *text) { set_clipboard(NULL, text); }
mote_strings *mote_window_drops(mote_window *window) { return &window->drops; }
void mote_window_present(mote_window *window) { mote_swap_present(&window->swap); }
