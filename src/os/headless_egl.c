#include "os/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

struct mote_headless {
  EGLDisplay display;
  EGLContext context;
};

static bool open_on(mote_headless *headless, EGLenum platform, void *native) {
  static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                   3,
                                   EGL_CONTEXT_MINOR_VERSION,
                                   3,
                                   EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                   EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                   EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(platform, native, NULL);
  if (!display || !eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
    return false;
  }
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
    *headless = (mote_headless){display, context};
    return true;
  }
  eglTerminate(display);
  return false;
}

static void close_context(const mote_headless *headless) {
  /* The display stays open: it is shared by every context of the process. */
  eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(headless->display, headless->context);
}

/* Mesa falls back on software for a card that it cannot drive, such as a server's console. */
static bool draws_in_software(void) {
  enum { RENDERER = 0x1F01 };
  const char *(*get_string)(unsigned) = (const char *(*)(unsigned))eglGetProcAddress("glGetString");
  const char *name = get_string ? get_string(RENDERER) : NULL;
  return !name || strstr(name, "llvmpipe") || strstr(name, "softpipe");
}

static bool open_on_gpu(mote_headless *headless, EGLDeviceEXT device) {
  PFNEGLQUERYDEVICESTRINGEXTPROC describe =
      (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
  const char *extensions = describe ? describe(device, EGL_EXTENSIONS) : NULL;
  if ((extensions && strstr(extensions, "EGL_MESA_device_software")) ||
      !open_on(headless, EGL_PLATFORM_DEVICE_EXT, device)) {
    return false;
  }
  bool is_gpu = !draws_in_software();
  if (!is_gpu) {
    close_context(headless);
  }
  return is_gpu;
}

static bool wants_software(void) {
  const char *wish = getenv("LIBGL_ALWAYS_SOFTWARE");
  return wish && (strcmp(wish, "1") == 0 || strcmp(wish, "true") == 0);
}

/* The surfaceless platform is Mesa's, which is software on a machine with NVIDIA's driver. */
static bool open_on_best(mote_headless *headless) {
  enum { MAX_DEVICES = 16 };
  PFNEGLQUERYDEVICESEXTPROC query =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint count = 0;
  if (!query || !query(MAX_DEVICES, devices, &count)) {
    count = 0;
  }
  bool opened = false;
  for (EGLint i = 0; i < count && !opened && !wants_software(); i++) {
    opened = open_on_gpu(headless, devices[i]);
  }
  opened = opened || open_on(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL);
  for (EGLint i = 0; i < count && !opened; i++) {
    opened = open_on(headless, EGL_PLATFORM_DEVICE_EXT, devices[i]);
  }
  return opened;
}

mote_headless *mote_headless_create(const char **error) {
  mote_headless *headless = malloc(sizeof *headless);
  if (!headless) {
    *error = "out of memory";
    return NULL;
  }
  if (open_on_best(headless)) {
    return headless;
  }
  *error = "EGL offers no OpenGL 3.3 without a display; on Debian or Ubuntu, install libegl-mesa0 "
           "and libgl1-mesa-dri";
  free(headless);
  return NULL;
}

void mote_headless_destroy(mote_headless *headless) {
  if (headless) {
    close_context(headless);
    free(headless);
  }
}

mote_gl_function mote_headless_loader(const char *name) { return eglGetProcAddress(name); }
