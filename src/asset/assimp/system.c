#include "asset/assimp/system.h"

#ifdef _WIN32

#include <windows.h>

mote_any_function *mote_system_function(const char *library, const char *name) {
  HMODULE module = LoadLibraryA(library);
  return module ? (mote_any_function *)GetProcAddress(module, name) : NULL;
}

#else

#include <dlfcn.h>
#include <string.h>

mote_any_function *mote_system_function(const char *library, const char *name) {
  void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  void *address = handle ? dlsym(handle, name) : NULL;
  mote_any_function *function = NULL;
  memcpy(&function, &address, sizeof function);
  return function;
}

#endif
