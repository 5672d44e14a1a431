#include "ports/godot/nodes/rays.h"

#include "ports/godot/nodes/place.h"
#include "ports/godot/nodes/settings.h"

static void begin(mote_ray_caster *caster) {
  gd_Variant threaded = gd_ProjectSettings_get_setting_with_override(
      caster->is_2d ? "physics/2d/run_on_separate_thread" : "physics/3d/run_on_separate_thread");
  caster->refused = gd_to_bool(&threaded);
  gd_free_Variant(&threaded);
  if (caster->refused) {
    gd_warning("mote: `host` colliders hit nothing while the project setting \"Run on Separate "
               "Thread\" is on for physics");
  }
  caster->position_key = gd_variant_text("position");
  caster->normal_key = gd_variant_text("normal");
  if (caster->is_2d) {
    caster->query = gd_create("PhysicsRayQueryParameters2D");
    gd_PhysicsRayQueryParameters2D_set_collision_mask(caster->query,
                                                      mote_settings.collision_mask_2d);
  } else {
    caster->query = gd_create("PhysicsRayQueryParameters3D");
    gd_PhysicsRayQueryParameters3D_set_collision_mask(caster->query,
                                                      mote_settings.collision_mask_3d);
  }
}

static gd_Dictionary ask(const mote_ray_caster *caster, mote_vec3 from, mote_vec3 to) {
  if (caster->is_2d) {
    gd_Object state = gd_PhysicsServer2D_space_get_direct_state(caster->space);
    gd_PhysicsRayQueryParameters2D_set_from(caster->query, mote_place_to_pixels(from));
    gd_PhysicsRayQueryParameters2D_set_to(caster->query, mote_place_to_pixels(to));
    return state ? gd_PhysicsDirectSpaceState2D_intersect_ray(state, caster->query)
                 : gd_new_Dictionary();
  }
  gd_Object state = gd_PhysicsServer3D_space_get_direct_state(caster->space);
  gd_PhysicsRayQueryParameters3D_set_from(caster->query, (gd_Vector3){from.x, from.y, from.z});
  gd_PhysicsRayQueryParameters3D_set_to(caster->query, (gd_Vector3){to.x, to.y, to.z});
  return state ? gd_PhysicsDirectSpaceState3D_intersect_ray(state, caster->query)
               : gd_new_Dictionary();
}

bool mote_rays_cast(void *user, mote_vec3 from, mote_vec3 to, mote_hit *hit) {
  mote_ray_caster *caster = user;
  if (!caster->query) {
    begin(caster);
  }
  /* A 2D body reaches without end along Z. */
  mote_vec3 ray = {to.x - from.x, to.y - from.y, caster->is_2d ? 0 : to.z - from.z};
  float square = ray.x * ray.x + ray.y * ray.y + ray.z * ray.z;
  if (caster->refused || !(square > 0)) {
    return false;
  }
  gd_Dictionary answer = ask(caster, from, to);
  bool found = !gd_Dictionary_is_empty(&answer);
  if (found) {
    gd_Vector3 p = gd_to_Vector3(gd_api.dictionary_operator_index(&answer, &caster->position_key));
    gd_Vector3 n = gd_to_Vector3(gd_api.dictionary_operator_index(&answer, &caster->normal_key));
    mote_vec3 at =
        caster->is_2d ? mote_place_to_metres((gd_Vector2){p.x, p.y}) : (mote_vec3){p.x, p.y, p.z};
    hit->fraction =
        ((at.x - from.x) * ray.x + (at.y - from.y) * ray.y + (at.z - from.z) * ray.z) / square;
    hit->normal = (mote_vec3){n.x, caster->is_2d ? -n.y : n.y, n.z};
  }
  gd_free_Dictionary(&answer);
  return found;
}

void mote_rays_free(mote_ray_caster *caster) {
  gd_release(caster->query);
  gd_free_Variant(&caster->position_key);
  gd_free_Variant(&caster->normal_key);
}
