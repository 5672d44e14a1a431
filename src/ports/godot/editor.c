/* An extension's own plug-in is always on. One in GDScript alone would have to be enabled, and a
 * game that was exported without it would lack its effects' files. */
#include "ports/godot/editor.h"

#include "ports/godot/engine/classes.h"

#include <stdlib.h>
#include <string.h>

#define PLUGIN "MoteEditorPlugin"

static char *path_in_addon(const char *file) {
  gd_String library;
  gd_api.get_library_path(gd_library, &library);
  char *whole = gd_take_String(library), *local = gd_ProjectSettings_localize_path(whole);
  const char *name = strrchr(local, '/');
  char *path = gd_format("%.*s/../editor/%s", name ? (int)(name - local) : 0, local, file);
  gd_String text = gd_make_String(path);
  free(whole);
  free(local);
  free(path);
  path = gd_String_simplify_path(&text);
  gd_free_String(&text);
  return path;
}

static void notify(GDExtensionClassInstancePtr self, int32_t what, GDExtensionBool reversed) {
  (void)reversed;
  if (what == GD_Node_NOTIFICATION_READY) {
    char *path = path_in_addon("plugin.gd");
    gd_Object script = gd_ResourceLoader_load(path, "", GD_ResourceLoader_CACHE_MODE_REUSE);
    if (script) {
      gd_Object plugin = gd_create("EditorPlugin");
      gd_Variant value = gd_variant_Object(script);
      gd_Object_set(plugin, "script", value);
      gd_free_Variant(&value);
      gd_Node_add_child(*(gd_Object *)self, plugin, false, GD_Node_INTERNAL_MODE_DISABLED);
    }
    gd_release(script);
    free(path);
  }
}

static GDExtensionObjectPtr create(void *user, GDExtensionBool notifies) {
  (void)user;
  gd_Object *self = gd_allocate(sizeof(gd_Object));
  *self = gd_create_base(PLUGIN, "EditorPlugin", self);
  if (notifies) {
    gd_Object_notification(*self, GD_Object_NOTIFICATION_POSTINITIALIZE, false);
  }
  return *self;
}

static void destroy(void *user, GDExtensionClassInstancePtr self) {
  (void)user;
  free(self);
}

static void load_help(const char *file) {
  char *path = path_in_addon(file), *text = gd_FileAccess_get_file_as_string(path);
  gd_api.editor_help_load_xml_from_utf8_chars(text);
  free(path);
  free(text);
}

static void switch_plugin(void (*change)(GDExtensionConstStringNamePtr name)) {
  gd_StringName name = gd_make_StringName(PLUGIN);
  change(&name);
  gd_free_StringName(&name);
}

void mote_editor_start(void) {
  if (gd_Engine_is_editor_hint()) {
    load_help("MoteEffect2D.xml");
    load_help("MoteEffect3D.xml");
    gd_add_class(PLUGIN, "EditorPlugin",
                 &(GDExtensionClassCreationInfo5){.notification_func = notify,
                                                  .create_instance_func = create,
                                                  .free_instance_func = destroy});
    switch_plugin(gd_api.editor_add_plugin);
  }
}

void mote_editor_end(void) {
  if (gd_Engine_is_editor_hint()) {
    switch_plugin(gd_api.editor_remove_plugin);
  }
}
