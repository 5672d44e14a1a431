#include "gl/driver.h"

#include <stdio.h>
#include <string.h>

static bool has_extension(const char *name) {
  GLint count = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &count);
  for (GLint i = 0; i < count; i++) {
    const char *offered = (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i);
    if (offered && strcmp(offered, name) == 0) {
      return true;
    }
  }
  return false;
}

/* A NULL suffix says that the driver lacks it, since some loaders give a stub for any name. */
static mote_gl_function find(mote_gl_loader loader, const char *name, const char *suffix) {
  char whole[64];
  snprintf(whole, sizeof whole, "%s%s", name, suffix ? suffix : "");
  return suffix ? loader(whole) : NULL;
}

static const char *blending_suffix(bool es, int version) {
  if (version >= (es ? GLAD_MAKE_VERSION(3, 2) : GLAD_MAKE_VERSION(4, 0))) {
    return "";
  }
  return has_extension("GL_ARB_draw_buffers_blend")     ? "ARB"
         : has_extension("GL_OES_draw_buffers_indexed") ? "OES"
         : has_extension("GL_EXT_draw_buffers_indexed") ? "EXT"
                                                        : NULL;
}

static void find_blending(mote_gl_driver *driver, mote_gl_loader loader, int version) {
  bool es = driver->profile == MOTE_GL_ES;
  const char *suffix = blending_suffix(es, version), *of_switches = es ? suffix : "";
  driver->enable = (PFNGLENABLEIPROC)find(loader, "glEnablei", of_switches);
  driver->disable = (PFNGLENABLEIPROC)find(loader, "glDisablei", of_switches);
  if (driver->enable && driver->disable) {
    driver->is_enabled = (PFNGLISENABLEDIPROC)find(loader, "glIsEnabledi", of_switches);
  }
  driver->blend_equation = (mote_gl_blend_equation)find(loader, "glBlendEquationSeparatei", suffix);
  if (driver->blend_equation) {
    driver->blend_function = (mote_gl_blend_function)find(loader, "glBlendFuncSeparatei", suffix);
  }
}

bool mote_gl_driver_load(mote_gl_driver *driver, mote_gl_loader loader) {
  PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
  const char *name = get_string ? (const char *)get_string(GL_VERSION) : NULL;
  bool es = name && strncmp(name, "OpenGL ES", 9) == 0;
  int version = !name ? 0 : es ? mote_gladLoadGLES2(loader) : mote_gladLoadGL(loader);
  if (version < (es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3))) {
    return false;
  }
  GLint profile = 0, buffers = 1;
  if (!es) {
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
  }
  glGetIntegerv(GL_MAX_DRAW_BUFFERS, &buffers);
  *driver = (mote_gl_driver){
      .profile = es                                               ? MOTE_GL_ES
                 : profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT ? MOTE_GL_COMPATIBILITY
                                                                  : MOTE_GL_CORE,
      .has_clip_control = (!es && version >= GLAD_MAKE_VERSION(4, 5)) ||
                          has_extension(es ? "GL_EXT_clip_control" : "GL_ARB_clip_control"),
      .draw_buffers =
          (GLuint)(buffers < MOTE_GL_MAX_DRAW_BUFFERS ? buffers : MOTE_GL_MAX_DRAW_BUFFERS)};
  find_blending(driver, loader, version);
  return true;
}
