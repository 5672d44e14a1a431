/* How a mote_material is drawn: the assets that it takes, and the numbers that its shader is given.
 */
#ifndef MOTE_GODOT_DRAW_LOOK_H
#define MOTE_GODOT_DRAW_LOOK_H

#include "ports/godot/draw/programs.h"

/* An Environment's fog; all zeros is none. One of the two densities is 0. */
typedef struct mote_draw_fog {
  float density, depth_density, height, height_density;
  float depth_begin, depth_end, depth_curve, unused;
  float color[3], energy;
} mote_draw_fog;

/* What batches are drawn into. */
typedef struct mote_draw_target {
  float pixels_per_metre; /* 0 in 3D */
  int camera;
  mote_draw_fog fog;
  bool alters_colors; /* between a shader and the blending, so that white would not multiply by 1 */
} mote_draw_target;

/* `settings` in inputs.glsl. */
typedef struct mote_draw_settings {
  float facing, pivot[2], stretch;
  float near_fade, depth_offset, least_additive, lit;
  float last_frame[3], least_pixels;
  float hardness, distortion, sides, two_sided;
  float slot, camera, pixels_per_metre, linear_canvas;
  mote_draw_fog fog;
} mote_draw_settings;

/* Leaves `slot` and `linear_canvas` at 0. */
mote_draw_settings mote_draw_settings_of(const mote_material *material,
                                         const mote_draw_target *target);

/* All that one of Godot's materials keeps from one batch to the next. */
typedef struct mote_draw_look {
  unsigned features;
  int number_count; /* padded to a multiple of four */
  mote_draw_asset *program, *mesh, *textures[MOTE_MAX_SHADER_SAMPLERS];
  float sampling[MOTE_MAX_SHADER_SAMPLERS][4]; /* as in inputs.glsl */
  bool is_whole;                               /* every asset could be made */
} mote_draw_look;

/* Equal for equal looks. */
uint64_t mote_draw_look_key(const mote_material *material, const mote_draw_target *target);
mote_draw_look mote_draw_look_take(mote_draw_cache *cache, const mote_material *material,
                                   const mote_draw_target *target);
void mote_draw_look_give_back(mote_draw_cache *cache, const mote_draw_look *look);

#endif
