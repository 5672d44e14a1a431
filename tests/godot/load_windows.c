/* load_windows DLL: succeeds if Windows can load it and find the add-on's entry point. */
#include <windows.h>

int main(int count, char **arguments) {
  HMODULE library = count == 2 ? LoadLibraryA(arguments[1]) : NULL;
  return library && GetProcAddress(library, "mote_godot_start") && FreeLibrary(library) ? 0 : 1;
}
