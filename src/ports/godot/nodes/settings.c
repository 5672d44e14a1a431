#include "ports/godot/nodes/settings.h"

#include "ports/godot/engine/classes.h"

mote_godot_settings mote_settings;

static void put(gd_Dictionary *dictionary, const char *key, gd_Variant value) {
  gd_Variant name = gd_variant_text(key);
  *(gd_Variant *)gd_api.dictionary_operator_index(dictionary, &name) = value;
  gd_free_Variant(&name);
}

static int64_t add_setting(const char *name, int64_t initial, int64_t least, int64_t hint,
                           const char *hint_text) {
  if (!gd_ProjectSettings_has_setting(name)) {
    gd_ProjectSettings_set_setting(name, gd_variant_int(initial));
  }
  gd_ProjectSettings_set_initial_value(name, gd_variant_int(initial));
  gd_ProjectSettings_set_as_basic(name, true);
  gd_ProjectSettings_set_restart_if_changed(name, true);
  gd_Dictionary info = gd_new_Dictionary();
  put(&info, "name", gd_variant_text(name));
  put(&info, "type", gd_variant_int(GD_TYPE_INT));
  put(&info, "hint", gd_variant_int(hint));
  put(&info, "hint_string", gd_variant_text(hint_text));
  gd_ProjectSettings_add_property_info(info);
  gd_free_Dictionary(&info);

  gd_Variant value = gd_ProjectSettings_get_setting_with_override(name);
  int64_t number = gd_to_int(&value);
  gd_free_Variant(&value);
  return number < least ? initial : number;
}

void mote_settings_start(void) {
  mote_godot_settings *s = &mote_settings;
  s->pixels_per_metre = add_setting("mote/effects/pixels_per_meter", 100, 1, GD_PROPERTY_HINT_RANGE,
                                    "1,1000,1,or_greater");
  s->max_lights =
      add_setting("mote/effects/max_lights", 8, 0, GD_PROPERTY_HINT_RANGE, "0,64,1,or_greater");
  s->max_sounds =
      add_setting("mote/effects/max_sounds", 32, 0, GD_PROPERTY_HINT_RANGE, "0,128,1,or_greater");
  s->collision_mask_2d = add_setting("mote/effects/collision_mask_2d", UINT32_MAX, 0,
                                     GD_PROPERTY_HINT_LAYERS_2D_PHYSICS, "");
  s->collision_mask_3d = add_setting("mote/effects/collision_mask_3d", UINT32_MAX, 0,
                                     GD_PROPERTY_HINT_LAYERS_3D_PHYSICS, "");
  s->in_editor = gd_Engine_is_editor_hint();
}
