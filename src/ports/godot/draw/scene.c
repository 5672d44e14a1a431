#include "ports/godot/draw/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

mote_camera mote_draw_camera_of(void *camera_3d) {
  mote_camera camera = mote_default_camera();
  /* This has no scale, so its inverse is its transpose. */
  gd_Transform3D place = gd_Camera3D_get_camera_transform(camera_3d);
  const float eye[3] = {place.origin.x, place.origin.y, place.origin.z};
  for (int axis = 0; axis < 3; axis++) {
    for (int i = 0; i < 3; i++) {
      camera.view[4 * i + axis] = place.basis.rows[i][axis];
      camera.view[12 + axis] -= place.basis.rows[i][axis] * eye[i];
    }
  }
  memcpy(camera.projection, gd_Camera3D_get_camera_projection(camera_3d).columns,
         sizeof camera.projection);
  /* A headset has projections of its own. */
  camera.cull = !gd_Viewport_is_using_xr(gd_Node_get_viewport(camera_3d));
  return camera;
}

mote_draw_lens mote_draw_lens_of(const mote_camera *camera) {
  const float *v = camera->view;
  float eye[3];
  for (size_t i = 0; i < 3; i++) {
    eye[i] = -(v[4 * i] * v[12] + v[4 * i + 1] * v[13] + v[4 * i + 2] * v[14]);
  }
  return (mote_draw_lens){{eye[0], eye[1], eye[2]},
                          fabsf(camera->projection[0]),
                          {v[2], v[6], v[10]},
                          fabsf(camera->projection[5])};
}

typedef enum godot_renderer { NOT_YET_KNOWN, FORWARD_PLUS, MOBILE, COMPATIBILITY } godot_renderer;

static godot_renderer renderer(void) {
  static godot_renderer known;
  if (!known) {
    char *name = gd_RenderingServer_get_current_rendering_method();
    known = !strcmp(name, "mobile")             ? MOBILE
            : !strcmp(name, "gl_compatibility") ? COMPATIBILITY
                                                : FORWARD_PLUS;
    free(name);
  }
  return known;
}

/* To be released; or NULL. */
static gd_Object environment_of(gd_Object world_3d, gd_Object camera_3d) {
  gd_Object found = camera_3d ? gd_Camera3D_get_environment(camera_3d) : NULL;
  found = found ? found : gd_World3D_get_environment(world_3d);
  return found ? found : gd_World3D_get_fallback_environment(world_3d);
}

static mote_draw_fog fog_of(gd_Object environment) {
  float density = (float)gd_Environment_get_fog_density(environment);
  bool by_depth = gd_Environment_get_fog_mode(environment) == GD_Environment_FOG_MODE_DEPTH;
  gd_Color color = gd_Environment_get_fog_light_color(environment);
  return (mote_draw_fog){.color = {color.r, color.g, color.b},
                         .energy = (float)gd_Environment_get_fog_light_energy(environment),
                         .density = by_depth ? 0 : density,
                         .depth_density = by_depth ? density : 0,
                         .height = (float)gd_Environment_get_fog_height(environment),
                         .height_density =
                             (float)gd_Environment_get_fog_height_density(environment),
                         .depth_begin = (float)gd_Environment_get_fog_depth_begin(environment),
                         .depth_end = (float)gd_Environment_get_fog_depth_end(environment),
                         .depth_curve = (float)gd_Environment_get_fog_depth_curve(environment)};
}

/* Compatibility tone-maps each surface before it is blended, or else scales it down to leave room
 * for glow. */
static bool alters_colors(gd_Object environment) {
  return gd_Environment_is_glow_enabled(environment) ||
         gd_Environment_get_tonemap_exposure(environment) != 1 ||
         gd_Environment_get_tonemapper(environment) != GD_Environment_TONE_MAPPER_LINEAR;
}

mote_draw_target mote_draw_target_of(gd_Object world_3d, gd_Object camera_3d) {
  gd_Object environment = environment_of(world_3d, camera_3d);
  /* Mobile always scales colours down. */
  mote_draw_target target = {
      .alters_colors = renderer() == MOBILE ||
                       (renderer() == COMPATIBILITY && environment && alters_colors(environment))};
  if (environment && gd_Environment_is_fog_enabled(environment)) {
    target.fog = fog_of(environment);
  }
  gd_release(environment);
  return target;
}
