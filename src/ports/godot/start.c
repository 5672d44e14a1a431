/* The entry point that mote.gdextension names. */
#include "mote/mote.h"
#include "ports/godot/engine/engine.h"

static void initialize(void *user, GDExtensionInitializationLevel level) {
  (void)user;
  (void)level;
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
  (void)user;
  (void)level;
}

MOTE_API GDExtensionBool mote_godot_start(GDExtensionInterfaceGetProcAddress find,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *initialization) {
  gd_connect(find, library);
  *initialization =
      (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
  return true;
}
