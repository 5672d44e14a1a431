/* Which driver `render` takes, with EGL replaced by machines that are made up here. */
#include "support/test.h"

#include "os/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

typedef struct mock_driver {
  const char *renderer; /* NULL if it cannot be opened */
  const char *extensions;
} mock_driver;

static mock_driver surfaceless, devices[4];
static const mock_driver *current;
static int open_contexts;

static EGLBoolean query_devices(EGLint most, EGLDeviceEXT *found, EGLint *count) {
  for (*count = 0; *count < most && devices[*count].extensions; ++*count) {
    found[*count] = &devices[*count];
  }
  return EGL_TRUE;
}

static const char *describe(EGLDeviceEXT device, EGLint name) {
  return name == EGL_EXTENSIONS ? ((mock_driver *)device)->extensions : NULL;
}

static const char *get_string(unsigned name) { return name == 0x1F01 ? current->renderer : NULL; }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
mote_gl_function eglGetProcAddress(const char *name) {
  return strcmp(name, "eglQueryDevicesEXT") == 0        ? (mote_gl_function)query_devices
         : strcmp(name, "eglQueryDeviceStringEXT") == 0 ? (mote_gl_function)describe
         : strcmp(name, "glGetString") == 0             ? (mote_gl_function)get_string
                                                        : NULL;
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *device, const EGLAttrib *wishes) {
  (void)wishes;
  return platform == EGL_PLATFORM_DEVICE_EXT ? device : &surfaceless;
}

EGLBoolean eglInitialize(EGLDisplay display, EGLint *major, EGLint *minor) {
  (void)major, (void)minor;
  return ((mock_driver *)display)->renderer != NULL;
}

EGLBoolean eglTerminate(EGLDisplay display) { return display != NULL; }
EGLBoolean eglBindAPI(EGLenum api) { return api == EGL_OPENGL_API; }

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                            const EGLint *wishes) {
  (void)config, (void)shared, (void)wishes;
  open_contexts++;
  return display;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
  open_contexts--;
  return display == context;
}

EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read,
                          EGLContext context) {
  (void)display, (void)draw, (void)read;
  current = context;
  return EGL_TRUE;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static const mock_driver none = {0}, gpu = {"GeForce", "EGL_EXT_device_drm"},
                         forbidden = {NULL, "EGL_EXT_device_drm"},
                         console = {"llvmpipe on a console", "EGL_EXT_device_drm"},
                         software = {"llvmpipe device", "EGL_MESA_device_software"};

static const char *chosen(const char *of_surfaceless, mock_driver a, mock_driver b, mock_driver c) {
  surfaceless.renderer = of_surfaceless;
  devices[0] = a, devices[1] = b, devices[2] = c;
  const char *error = NULL;
  mote_headless *headless = mote_headless_create(&error);
  const char *name = headless ? current->renderer : error;
  mote_headless_destroy(headless);
  assert_int_equal(open_contexts, 0);
  return name;
}

TEST(a_gpu_comes_first_wherever_it_is_listed) {
  assert_string_equal(chosen("llvmpipe", gpu, software, none), "GeForce");
  assert_string_equal(chosen("llvmpipe", software, forbidden, gpu), "GeForce");
  assert_string_equal(chosen("llvmpipe", console, gpu, none), "GeForce");
}

TEST(software_is_the_last_resort) {
  assert_string_equal(chosen("llvmpipe", console, forbidden, software), "llvmpipe");
  assert_string_equal(chosen("llvmpipe", none, none, none), "llvmpipe");
  assert_string_equal(chosen(NULL, forbidden, software, none), "llvmpipe device");
  assert_contains(chosen(NULL, forbidden, none, none), "install libegl-mesa0");
}

TEST(software_can_be_asked_for) {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  assert_string_equal(chosen("llvmpipe", gpu, software, none), "llvmpipe");
  unsetenv("LIBGL_ALWAYS_SOFTWARE");
}

int main(void) {
  unsetenv("LIBGL_ALWAYS_SOFTWARE");
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_gpu_comes_first_wherever_it_is_listed),
                                     cmocka_unit_test(software_is_the_last_resort),
                                     cmocka_unit_test(software_can_be_asked_for)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
