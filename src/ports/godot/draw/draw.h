/* Draws a mote_world through Godot's RenderingServer, in 3D or on a canvas.
 *
 * Call everything on the main thread. A `void *` is one of Godot's objects, and a uint64_t an RID.
 * What a draw leaves in the server stays there until the next draw, so draw once in every frame,
 * after the cameras have moved. */
#ifndef MOTE_GODOT_DRAW_H
#define MOTE_GODOT_DRAW_H

#include "mote/mote.h"

/* Shaders, textures and meshes, shared by their ids among all worlds. */
typedef struct mote_draw_cache mote_draw_cache;

mote_draw_cache *mote_draw_cache_create(void);        /* NULL if memory ran out */
void mote_draw_cache_destroy(mote_draw_cache *cache); /* after its drawings; accepts NULL */
/* Makes what an effect needs now, so that its first frame does not have to. */
void mote_draw_cache_prepare(mote_draw_cache *cache, const mote_effect *effect, bool on_canvas);
/* Call once in a frame. It frees what has long been unused, once there is much of that. */
void mote_draw_cache_trim(mote_draw_cache *cache);

/* Where the instances of one mote layer are drawn. Give each instance a layer of its own, which it
 * keeps for its life: that is how a batch is traced to its node. The numbers set no order. */
typedef struct mote_draw_place {
  /* In 3D. */
  mote_vec3 position;     /* by which Godot sorts it among other transparent things */
  float sorting_offset;   /* as VisualInstance3D's; default 0 */
  uint32_t render_layers; /* default 1 */
  bool casts_shadows;     /* its opaque particles do; default false */
  /* In 2D. The batches become children of this, so they take its z order, modulation, visibility
   * and clipping, but not its transform: the world is in the coordinates of the canvas. */
  uint64_t canvas_item;
  uint32_t light_mask; /* default 1 */
  bool linear;         /* its viewport has `use_hdr_2d` on; default false */
} mote_draw_place;

/* Changes `place`, which holds the defaults. False hides the layer. It must not use the world. */
typedef bool mote_draw_locate(void *user, int layer, mote_draw_place *place);

/* What one world has in the server. Use each for 3D or for 2D, and not for both. */
typedef struct mote_godot_drawing mote_godot_drawing;

/* NULL if memory ran out. */
mote_godot_drawing *mote_drawing_create(mote_draw_cache *cache, mote_draw_locate *locate,
                                        void *user);
void mote_drawing_destroy(mote_godot_drawing *drawing); /* accepts NULL */

enum { MOTE_DRAW_MAX_CAMERAS = 8 };

/* `world_3d` is the World3D to draw in, and `cameras` the Camera3D of each viewport that shows it.
 * Each has batches culled and sorted for it, up to the limit above. Any other camera sees those of
 * the nearest. With none, nothing is culled. */
void mote_drawing_draw_3d(mote_godot_drawing *drawing, mote_world *world, void *world_3d,
                          void *const *cameras, int camera_count);

/* A point (x, y) of the canvas is at mote_point_2d(x, y, pixels_per_metre) in the world. `seen` is
 * the left, top, width and height of all that the viewports show, or NULL to cull nothing. */
void mote_drawing_draw_2d(mote_godot_drawing *drawing, mote_world *world, float pixels_per_metre,
                          const float *seen);

/* What a Camera3D sees in this frame, as for mote_world_build_lights. */
mote_camera mote_draw_camera_of(void *camera_3d);

#endif
