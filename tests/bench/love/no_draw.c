/* Preloaded into LÖVE so that its draw calls do nothing: rasterising is not what is compared. */
#include <dlfcn.h>
#include <string.h>

static void do_nothing(void) {}

typedef void gl_function(void);

__attribute__((visibility("default"))) gl_function *SDL_GL_GetProcAddress(const char *name) {
  if (strncmp(name, "glDrawElements", 14) == 0 || strncmp(name, "glDrawArrays", 12) == 0) {
    return do_nothing;
  }
  gl_function *(*real)(const char *);
  void *symbol = dlsym(RTLD_NEXT, "SDL_GL_GetProcAddress");
  memcpy(&real, &symbol, sizeof real);
  return real(name);
}
