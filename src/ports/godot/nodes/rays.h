/* Makes `host` colliders hit Godot's physics bodies. */
#ifndef MOTE_GODOT_RAYS_H
#define MOTE_GODOT_RAYS_H

#include "mote/mote.h"
#include "ports/godot/engine/engine.h"

/* Set the first two; the first ray fills in the rest. */
typedef struct mote_ray_caster {
  bool is_2d;
  gd_RID space;
  gd_Object query;
  gd_Variant position_key, normal_key;
  bool refused;
} mote_ray_caster;

/* The `raycast` hook, whose user is a mote_ray_caster. */
bool mote_rays_cast(void *caster, mote_vec3 from, mote_vec3 to, mote_hit *hit);
void mote_rays_free(mote_ray_caster *caster);

#endif
