/* The add-on's entries in the Project Settings. */
#ifndef MOTE_GODOT_SETTINGS_H
#define MOTE_GODOT_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct mote_godot_settings {
  int64_t pixels_per_metre;
  int64_t max_lights, max_sounds;
  int64_t collision_mask_2d, collision_mask_3d;
  bool in_editor;
} mote_godot_settings;

extern mote_godot_settings mote_settings;

/* Adds them to the project, and reads them. */
void mote_settings_start(void);

#endif
