/* Shows particles' lights as Godot's omni lights, or its 2D point lights. */
#ifndef MOTE_GODOT_LIGHTS_H
#define MOTE_GODOT_LIGHTS_H

#include "mote/mote.h"
#include "ports/godot/engine/engine.h"

struct mote_shared_world;

typedef struct mote_pooled_light {
  gd_RID light, instance; /* a 2D light has no instance */
} mote_pooled_light;

typedef struct mote_light_pool {
  mote_pooled_light *items;
  size_t count, lit;
  gd_RID glow; /* the texture of the 2D ones */
} mote_light_pool;

/* Shows those that matter most to `camera`, which may be NULL. */
void mote_lights_show(struct mote_shared_world *world, const mote_camera *camera);
void mote_lights_free(mote_light_pool *pool);

#endif
