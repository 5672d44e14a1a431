/* The entry point that mote.gdextension names. */
#include "ports/godot/editor.h"
#include "ports/godot/engine/classes.h"
#include "ports/godot/nodes/class.h"
#include "ports/godot/nodes/settings.h"
#include "ports/godot/nodes/sounds.h"
#include "ports/godot/nodes/spawn.h"

static void initialize(void *user, GDExtensionInitializationLevel level) {
  (void)user;
  if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    mote_settings_start();
    mote_class_register(false);
    mote_class_register(true);
  } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    mote_editor_start();
  }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
  (void)user;
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    mote_editor_end();
  } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
    mote_spawn_end();
    mote_sounds_end();
    mote_shared_end();
    mote_library_clear();
    gd_remove_classes();
  }
}

MOTE_API GDExtensionBool mote_godot_start(GDExtensionInterfaceGetProcAddress find,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization *initialization) {
  gd_connect(find, library);
  *initialization =
      (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
  return true;
}
