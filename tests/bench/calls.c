#include "bench/calls.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define LINKED(name) name,
#define LOADED(name) (__typeof__(name) *)dlsym(library, #name),

call_table find_calls(const char *path) {
  if (!path) {
    return (call_table){EACH_CALL(LINKED)};
  }
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library) {
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
  }
  return (call_table){EACH_CALL(LOADED)};
}
