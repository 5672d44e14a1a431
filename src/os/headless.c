#include "os/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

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

/* Drivers other than Mesa's offer devices, and not the surfaceless platform. */
static bool open_on_device(mote_headless *headless) {
  enum { MAX_DEVICES = 16 };
  PFNEGLQUERYDEVICESEXTPROC query =
      (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint count = 0;
  if (!query || !query(MAX_DEVICES, devices, &count)) {
    return false;
  }
  for (EGLint i = 0; i < count; i++) {
    if (open_on(headless, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
      return true;
    }
  }
  return false;
}

mote_headless *mote_headless_create(const char **error) {
  mote_headless *headless = malloc(sizeof *headless);
  if (!headless) {
    *error = "out of memory";
    return NULL;
  }
  if (open_on(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL) || open_on_device(headless)) {
    return headless;
  }
  *error = "EGL offers no OpenGL 3.3 without a display; on Debian or Ubuntu, install libegl-mesa0 "
           "and libgl1-mesa-dri";
  free(headless);
  return NULL;
}

void mote_headless_destroy(mote_headless *headless) {
  if (headless) {
    /* The display stays open: it is shared by every context of the process. */
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
    free(headless);
  }
}

mote_gl_function mote_headless_loader(const char *name) { return eglGetProcAddress(name); }
